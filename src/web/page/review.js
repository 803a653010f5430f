// The Review view: a game, move by move, along its win chance.

import { ask, listen } from "./api.js";
import { BoardPicker } from "./board-picker.js";
import { BoardView } from "./board.js";
import { Choices } from "./choices.js";
import { Curve } from "./curve.js";
import { TYPING_MILLISECONDS, button, byId, html, pause, setText } from "./dom.js";
import { YOU } from "./game.js";
import { Latest } from "./latest.js";
import { remember } from "./memory.js";
import {
  CLASSIC,
  FIVE_IN_A_ROW,
  PASS,
  boardName,
  cellNames,
  positionAfter,
  sideAfter,
} from "./notation.js";
import { readRecord, saveRecord } from "./records.js";
import { chanceCurve, inWords } from "./review-curve.js";
import { LAST_STEP, Stepper } from "./stepper.js";
import { sentence } from "./words.js";

/** @import { Catalogue, GameRecord, Review, ReviewedMove } from "./api.js" */
/** @import { PlayView } from "./play.js" */
/** @import { PracticeView } from "./practice.js" */
/** @import { StudyView } from "./study.js" */

const INVITATION = "Press Review under a game in Play, paste a record, or open a file.";

export class ReviewView {
  #choices = new Choices("review-form", (name) => this.#follow(name));
  #board = new BoardView(byId("review-board", HTMLElement));
  #stepper = new Stepper("review", "Move", () => this.#render());
  #curve = new Curve(byId("review-curve", HTMLElement), (turn) => this.#stepper.goTo(turn));
  #mistakes = byId("review-mistakes", HTMLElement);
  #latest = new Latest(byId("review-error", HTMLElement));
  #opening = new Latest(byId("review-error", HTMLElement));
  #next = button("review-next", () => this.#goToNextMistake());
  #resume = button("review-resume", () => this.#playOn());
  #save = button("review-save", () => this.#saveGame());
  #study = button("review-study", () => this.#openInStudy());
  #practise = button("review-practise", () => this.#views.practice.open(this.#missedWins()));
  #picker;
  #play;
  #views;

  /** @type {{ name: string, bytes: number[] } | null} A file that the text field cannot show. */
  #file = null;
  /** The board that Play had when the record came, for a bare list of moves. */
  #usualBoard = "";
  /** @type {GameRecord | null} */
  #record = null;
  /** @type {Review | null} */
  #review = null;

  /**
   * @param {Catalogue} catalogue
   * @param {PlayView} play
   * @param {{ study: StudyView, practice: PracticeView }} views
   */
  constructor(catalogue, play, views) {
    this.#play = play;
    this.#views = views;
    this.#picker = new BoardPicker("review-picker", this.#choices, catalogue, [
      ["", "As the record says"],
    ]);

    const files = byId("review-file", HTMLInputElement);
    button("review-open", () => files.click());
    files.addEventListener("change", () => {
      const file = files.files?.[0];
      if (file) this.#opening.start(() => this.#openFile(file));
      files.value = "";
    });

    const stored = remember("review", () => ({
      wishes: this.#choices.wishes,
      file: this.#file,
      usualBoard: this.#usualBoard,
      review: this.#review,
      taken: this.#stepper.taken,
    }));
    this.#choices.wish(stored.wishes);
    [this.#file, this.#usualBoard] = [stored.file ?? null, stored.usualBoard ?? play.game.board];
    this.#load({ taken: stored.taken, known: stored.review });
  }

  /** @param {string} record */
  open(record) {
    this.#file = null;
    this.#start(record);
  }

  /** The game on show. */
  get sgf() {
    return this.#record?.sgf ?? null;
  }

  /** Before a record is given, the empty board is Play's. */
  refresh() {
    this.#render();
    if (this.#file || this.#choices.wishes.record) this.#bringIntoSight();
  }

  /** On a phone, the form would leave no room for the findings. */
  #bringIntoSight() {
    const { bottom } = byId("review-form", HTMLElement).getBoundingClientRect();
    if (getComputedStyle(byId("review-table", HTMLElement)).position === "sticky")
      scrollBy(0, bottom);
  }

  /** @param {File} file */
  async #openFile(file) {
    const content = await readRecord(file);

    this.#file = typeof content === "string" ? null : { name: file.name, bytes: content };
    this.#start(typeof content === "string" ? content : "");
    this.#bringIntoSight();
  }

  /** @param {string} record */
  #start(record) {
    this.#choices.wish({ record, game: "1", board: "" });
    this.#usualBoard = this.#play.game.board;
    this.#load({});
  }

  /** @param {string} name */
  #follow(name) {
    if (name === "record") {
      [this.#file, this.#usualBoard] = [null, this.#play.game.board];
      this.#choices.wish({ game: "1" });
    }
    this.#load({ delay: name === "record" ? TYPING_MILLISECONDS : 0 });
  }

  /** @param {{ delay?: number, taken?: number, known?: Review | null }} how */
  #load({ delay = 0, taken = LAST_STEP, known }) {
    const [choices, file] = [this.#choices, this.#file];
    const [text, board] = [choices.value("record"), this.#picker.fit() || null];

    choices.show(choices.value("game", "1") !== "1" || (this.#record?.games ?? 1) > 1, "game");
    byId("review-text", HTMLTextAreaElement).placeholder = file?.name ?? "SGF, .psq, or h8 i9 j10";

    this.#record = null;
    this.#setReview(null);
    this.#stepper.reset(taken);
    this.#opening.cancel();

    const review = async (/** @type {AbortSignal} */ signal) => {
      const isGiven = file !== null || text.trim() !== "";
      setText("review-summary", isGiven ? "Reading…" : INVITATION);
      if (!isGiven) return;

      await pause(delay);
      const game = choices.number("game");
      const usual_board = boardForList(text, this.#usualBoard);
      const source = { record: file?.bytes ?? text, game, board, usual_board };

      const record = await ask("record", source, signal);
      this.#setRecord(record);

      const tell = (/** @type {{ done: number }} */ { done }) =>
        setText("review-summary", `Reviewing, from the end: ${done} of ${record.moves.length}…`);
      this.#setReview(known ?? (await listen("review", source, signal, tell)));
      if (!known && record.players.some(isOwn)) this.#views.practice.add(this.#missedWins());
    };
    this.#latest.start(review, () => setText("review-summary", ""));
  }

  /** @param {GameRecord} record */
  #setRecord(record) {
    this.#record = record;
    this.#choices.show(record.games > 1, "game");
    setText("review-games", `of ${record.games}`);
    this.#stepper.load(record.moves.length);
  }

  /** @param {Review | null} review */
  #setReview(review) {
    this.#review = review;
    const notes = review?.notes?.map(sentence) ?? [];
    setText("review-summary", [...(review?.summary ?? []), ...notes].join(" "));

    const mistakes = review?.moves.filter(({ mistake }) => mistake) ?? [];
    this.#mistakes.replaceChildren(
      ...mistakes.map((move) => {
        const link = html("button", { type: "button" }, this.#title(move));
        link.addEventListener("click", () => this.#stepper.goTo(move.number));
        return link;
      }),
    );
    this.#next.disabled = mistakes.length === 0;
    this.#practise.disabled = this.#missedWins().length === 0;
    this.#render();
  }

  /** The person's, or else both sides'. */
  #missedWins() {
    const record = this.#record;
    if (!record) return [];

    const { board, players } = record;
    const counts = (/** @type {ReviewedMove} */ { missed_win, side }) =>
      missed_win && (isOwn(players[side === "x" ? 0 : 1]) || !players.some(isOwn));

    return (this.#review?.moves.filter(counts) ?? []).map(({ number, side, played }) => ({
      board,
      start: positionAfter(board, this.#moves(number - 1), record),
      to_move: side,
      story: `Move ${number} of ${titleOf(record)}. The game went on with ${cellNames(board, [played ?? PASS])}.`,
    }));
  }

  /** @param {number} turns */
  #moves(turns) {
    return this.#record?.moves.slice(0, turns).map((cell) => cell ?? PASS) ?? [];
  }

  /** Once there is a review, the file holds its remarks and lines. */
  #saveGame() {
    if (this.#record)
      saveRecord({ ...this.#record, ...(this.#review && { sgf: this.#review.sgf }) });
  }

  /** After a mistake, or a forbidden move, it is the position before. */
  #turnsToRetry() {
    const { taken } = this.#stepper;
    const move = this.#review?.moves[taken - 1];

    return move?.mistake || move?.foul ? taken - 1 : taken;
  }

  #openInStudy() {
    const [record, turns] = [this.#record, this.#turnsToRetry()];
    if (!record) return;

    const start = positionAfter(record.board, this.#moves(turns), record);
    this.#views.study.open(record.board, { start, to_move: sideAfter(turns, record.to_move) });
  }

  #goToNextMistake() {
    const mistakes = this.#review?.moves.filter(({ mistake }) => mistake) ?? [];
    const next = mistakes.find(({ number }) => number > this.#stepper.taken) ?? mistakes[0];

    this.#stepper.goTo(next.number);
  }

  /** After a mistake, the person gets to try that move again. */
  #playOn() {
    if (!this.#record) return;

    const turns = this.#turnsToRetry();
    const moves = this.#moves(turns);
    const { board, players } = this.#record;
    const movers = moves.map((_, turn) => players[turn % 2]);

    this.#play.takeOver({ board, moves, movers, side: sideAfter(turns) });
    location.hash = "play";
  }

  #render() {
    const [record, review, { taken }] = [this.#record, this.#review, this.#stepper];
    const board = record?.board ?? this.#play.game.board;
    const moves = this.#moves(taken);
    const move = review?.moves[taken - 1];

    this.#board.show({
      position: positionAfter(board, moves, record ?? undefined),
      winning_line: taken === record?.moves.length ? record.winning_line : [],
      moves,
      isNumbered: true,
    });

    const better = move?.mistake ? move.best : null;
    this.#board.overlay(new Map(better ? [[better, { heat: 1, star: "the better move" }]] : []));

    // Play starts from the empty board, with X, and knows only forced passes.
    const isPlayable = record?.to_move === "x" && record.start === positionAfter(board);
    this.#resume.disabled = !isPlayable || moves.includes(PASS);
    this.#resume.textContent = move?.mistake ? "Try it again" : "Play from here";
    this.#save.disabled = this.#study.disabled = !record;

    setText("review-title", record ? titleOf(record) : "Review a game");
    this.#narrate(move, review?.standings[taken] ? inWords(review.standings[taken]) : "");
    this.#curve.show(chanceCurve(review, record?.moves.length, taken));
  }

  /**
   * @param {ReviewedMove | undefined} move
   * @param {string} standing
   */
  #narrate(move, standing) {
    const title = move ? `${this.#title(move)}${move.mistake ? ": a mistake" : ""}` : "The start";

    setText("review-move", this.#review ? title : "Where was the game decided?");
    setText("review-remark", [move?.remark && sentence(move.remark), standing].join(" "));
    byId("review-narration", HTMLElement).classList.toggle("alarming", move?.mistake ?? false);
  }

  /** @param {ReviewedMove} move */
  #title({ number, side, played }) {
    return `${number}. ${side.toUpperCase()} ${cellNames(this.#record?.board ?? "", [played ?? PASS])}`;
  }
}

/**
 * Play's board, unless that is 3×3 and the moves name a column that it lacks.
 * @param {string} text
 * @param {string} board
 */
function boardForList(text, board) {
  return board === CLASSIC && /[d-t]\d/i.test(text) ? FIVE_IN_A_ROW : board;
}

/** @param {string} player */
function isOwn(player) {
  return player.split(", then ").includes(YOU);
}

/** @param {GameRecord} record */
function titleOf({ players, board }) {
  const [x, o] = ["X", "O"].map((side, index) =>
    players[index] ? `${players[index]} (${side})` : side,
  );
  return `${x} against ${o} · ${boardName(board)}`;
}
