// The Study view: any position, its best moves, and the variations that are tried from it.

import { listen } from "./api.js";
import { BoardPicker } from "./board-picker.js";
import { candidateRow, moveButtons, overlaysOf, threatParts } from "./candidates.js";
import { Choices } from "./choices.js";
import { button, byId, html, setText } from "./dom.js";
import { Game } from "./game.js";
import { onShortcut } from "./keys.js";
import { Latest } from "./latest.js";
import { remember } from "./memory.js";
import { FIVE_IN_A_ROW, parseBoard, positionAfter, sideAfter, withMark } from "./notation.js";
import { startsWith, withLine } from "./variations.js";
import { counted } from "./words.js";

/** @import { Catalogue, Comparison } from "./api.js" */
/** @import { Option } from "./choices.js" */
/** @import { Origin } from "./notation.js" */

/**
 * A position that was set up, what was tried from it, and where the person stands in that.
 * @typedef {{ board: string, from: Origin, lines: number[][], moves: number[] }} Sheet
 */

const MOST_EARLIER_SHEETS = 50;

/** @type {Option[]} */
const COUNTS = ["1", "3", "5", "10"].map((count) => [count, count]);
/** @type {Option[]} */
const TIMES = ["1", "4", "20"].map((seconds) => [seconds, `${seconds} s`]);

/** @type {Comparison} */
const NOTHING = { candidates: [], threat: null, nodes: null };

export class StudyView {
  #view = byId("study-view", HTMLElement);
  #choices = new Choices("study-form", () => this.#follow());
  #tools = new Choices("study-tools", () => this.#game.draw());
  #back = button("study-back", () => this.#step(-1));
  #next = button("study-next", () => this.#step(1));
  #undo = button("study-undo", () => this.#show(this.#earlier.pop() ?? this.#sheet));
  #analysing = new Latest(byId("study-alert", HTMLElement));
  #picker;

  /** @type {Game} */
  #game = new Game({
    board: byId("study-board", HTMLElement),
    status: byId("study-status", HTMLElement),
    alert: byId("study-error", HTMLElement),
    onChange: () => this.#render(),
    onPick: (cell) => this.#pick(cell),
    extras: () => {
      const mark = this.#markToSet();
      return mark ? { takes: mark, isEditable: true } : { isNumbered: true };
    },
  });

  #sheet = blank(FIVE_IN_A_ROW);
  /** @type {Sheet[]} Those that a new set-up has replaced, for Undo to bring back. */
  #earlier = [];
  /** @type {number[]} The variation that Next follows. */
  #track = [];
  /** What the analysis on show is about. */
  #subject = "";

  /**
   * @param {Catalogue} catalogue
   * @param {() => { board: string, moves: number[] }} gameInPlay
   */
  constructor(catalogue, gameInPlay) {
    this.#picker = new BoardPicker("study-picker", this.#choices, catalogue);

    const stored = remember("study", () => ({
      wishes: this.#choices.wishes,
      sheet: this.#sheet,
      earlier: this.#earlier,
    }));
    this.#choices.wish(stored.wishes);
    this.#earlier = stored.earlier ?? [];

    button("study-clear", () => this.#replace(blank(this.#sheet.board)));
    button("study-turn", () => this.#setUp(this.#game.position, sideAfter(1, this.#game.mover)));
    button("study-fetch", () => {
      const { board, moves } = gameInPlay();
      this.#replace({ ...blank(board), moves });
    });
    onShortcut(this.#view, (key) => {
      const by = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[key];
      if (by) this.#step(by);
      return by !== undefined;
    });

    // It thinks only while it is in sight.
    new MutationObserver(() => this.#analyse()).observe(this.#view, {
      attributeFilter: ["hidden"],
    });
    this.#show(stored.sheet ?? this.#sheet);
  }

  get shown() {
    return { board: this.#sheet.board, position: this.#game.position, side: this.#game.mover };
  }

  /**
   * @param {string} board
   * @param {Origin} from
   */
  open(board, from) {
    this.#tools.wish({ tool: "move" });
    this.#replace({ ...blank(board), from });
    location.hash = "study";
  }

  /** Another rule or k keeps the marks. */
  #follow() {
    const [board, { position, mover }] = [this.#picker.fit(), this.#game];
    const keepsSize = positionAfter(board) === positionAfter(this.#sheet.board);

    if (board === this.#sheet.board) this.#render();
    else if (!keepsSize) this.#replace(blank(board));
    else this.#replace({ ...blank(board), from: { start: position, to_move: mover } });
  }

  #markToSet() {
    const tool = this.#tools.value("tool", "move");
    return tool === "x" || tool === "o" ? tool : undefined;
  }

  /** @param {number} cell */
  #pick(cell) {
    const [mark, { position, mover }] = [this.#markToSet(), this.#game];
    if (!mark) return this.#game.play(cell);

    const held = position.replaceAll("/", "")[cell - 1];
    const start = withMark(position, cell, held === mark ? "." : mark);

    // On a small board, the side with fewer marks is to move.
    const [x, o] = ["x", "o"].map((side) => start.split(side).length);
    const isFree = x === o || parseBoard(this.#sheet.board).isLarge;
    this.#setUp(start, isFree ? mover : x > o ? "o" : "x");
  }

  /**
   * @param {string} start
   * @param {Origin["to_move"]} to_move
   */
  #setUp(start, to_move) {
    this.#replace({ ...blank(this.#sheet.board), from: { start, to_move } });
  }

  /** @param {Sheet} sheet */
  #replace(sheet) {
    this.#earlier = [...this.#earlier, this.#sheet].slice(-MOST_EARLIER_SHEETS);
    this.#show(sheet);
  }

  /** @param {Sheet} sheet */
  #show(sheet) {
    const { board, from, moves } = sheet;
    const nobody = () => "";

    [this.#sheet, this.#track] = [sheet, this.#sheet.from === from ? this.#track : []];
    this.#picker.choose(board);
    this.#picker.fit();
    this.#game.start(
      { board, from, side: null, player: nobody, title: nobody },
      { moves, movers: moves.map(nobody) },
    );
  }

  /** @param {number[]} moves */
  #goTo(moves) {
    this.#show({ ...this.#sheet, moves });
  }

  /** @param {number} by */
  #step(by) {
    this.#goTo(this.#track.slice(0, Math.max(0, this.#game.moves.length + by)));
  }

  #render() {
    const { moves } = this.#game;
    const lines = withLine(this.#sheet.lines, moves);

    this.#sheet = { ...this.#sheet, lines, moves };
    this.#track =
      [this.#track, ...lines].find((line) => line.length > 0 && startsWith(line, moves)) ?? moves;

    this.#back.disabled = moves.length === 0;
    this.#next.disabled = moves.length === this.#track.length;
    this.#undo.disabled = this.#earlier.length === 0;

    this.#listLines();
    this.#analyse();
  }

  #listLines() {
    const { board, from, lines, moves } = this.#sheet;

    const rows = lines.map((line) => {
      const follow = (/** @type {number[]} */ part) => {
        this.#track = line;
        this.#goTo(part);
      };
      const buttons = moveButtons(line, { board, mover: from.to_move, follow });

      if (startsWith(line, moves)) buttons[moves.length - 1]?.setAttribute("aria-current", "step");
      return html("li", {}, html("span", {}, ...buttons));
    });

    byId("study-tried", HTMLElement).hidden = lines.length === 0;
    byId("study-lines", HTMLElement).replaceChildren(...rows);
  }

  #analyse() {
    const { question, isPersonsTurn, isOver } = this.#game;
    const top = Number(this.#choices.offer("top", COUNTS, "5"));
    const seconds = Number(this.#choices.offer("seconds", TIMES));

    const isWanted = isPersonsTurn && !this.#view.hidden;
    const subject = JSON.stringify([question, top, seconds, isWanted, isOver]);
    if (subject === this.#subject) return;

    this.#subject = subject;
    this.#analysing.cancel();
    this.#compare(NOTHING, isOver ? "The game is over." : isWanted ? "Thinking…" : "");
    if (!isWanted) return;

    const analyse = async (/** @type {AbortSignal} */ signal) => {
      const hear = (/** @type {Comparison} */ early) =>
        this.#compare(early, `${this.#basis(early)} Thinking…`);
      const last = await listen("analyze", { ...question, top, seconds }, signal, hear);
      this.#compare(last, this.#basis(last));
    };
    this.#analysing.start(analyse, () => this.#compare(NOTHING, ""));
  }

  /** @param {Comparison} comparison */
  #basis({ nodes, candidates }) {
    const side = this.#game.mover.toUpperCase();
    const hasGaps = candidates.some(({ win_chance }) => win_chance === null);

    if (nodes === null)
      return `For ${side}, with perfect play.${hasGaps ? " A ? was out of reach." : ""}`;
    return `For ${side}. ≈ is the engine’s estimate, after ${counted(nodes, "position")}; the rest is proved.`;
  }

  /**
   * @param {Comparison} comparison
   * @param {string} basis
   */
  #compare(comparison, basis) {
    const { moves, mover, setup, view } = this.#game;
    const follow = (/** @type {number[]} */ line) => this.#goTo([...moves, ...line]);
    const outset = { board: setup.board, mover, follow };

    const rows = comparison.candidates.map((candidate) => candidateRow(candidate, outset));
    byId("study-candidates", HTMLElement).replaceChildren(...rows);

    // The next round of the search must not close what the person has opened.
    const threat = byId("study-threat", HTMLElement);
    const isOpen = threat.querySelector("[open]") !== null;
    threat.replaceChildren(...threatParts(comparison, outset, isOpen));

    setText("study-basis", basis);
    view.overlay(overlaysOf(comparison.candidates));
  }
}

/**
 * @param {string} board
 * @returns {Sheet}
 */
function blank(board) {
  return { board, from: { start: positionAfter(board), to_move: "x" }, lines: [], moves: [] };
}
