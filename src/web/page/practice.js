// The Practice view: a missed win comes back as a puzzle, and the page defends.

import { ask } from "./api.js";
import { button, byId, pause, setText } from "./dom.js";
import { Game, NEW_GAME } from "./game.js";
import { onShortcut } from "./keys.js";
import { Latest } from "./latest.js";
import { remember } from "./memory.js";
import { CLASSIC, cellNames, positionAfter } from "./notation.js";
import { Puzzles } from "./puzzles.js";
import { count, roughly } from "./words.js";

/** @import { Standing } from "./api.js" */
/** @import { Puzzle } from "./puzzles.js" */
/** @import { StudyView } from "./study.js" */

/** The verdict on a move is to be seen before the answer to it. */
const DEFENCE_MILLISECONDS = 400;

const INVITATION =
  "Play a game and press Review. Each win that you missed then comes back here, to be played out.";

export class PracticeView {
  #puzzles = new Puzzles();
  #undo = button("practice-undo", () => this.#game.undo());
  #hint = button("practice-hint", () => this.#hinting.start((signal) => this.#giveHint(signal)));
  #next = button("practice-next", () => this.#goOn());
  #forget = button("practice-forget", () => this.#drop());
  #hinting = new Latest(byId("practice-error", HTMLElement));
  #study;

  /** @type {Game} */
  #game = new Game({
    board: byId("practice-board", HTMLElement),
    status: byId("practice-status", HTMLElement),
    alert: byId("practice-error", HTMLElement),
    onChange: () => this.#render(),
    reply: (signal) => this.#defend(signal),
  });

  /** @type {Puzzle | undefined} */
  #puzzle;
  /** @type {Record<string, Standing | undefined>} The defender's, by the moves that lead to it. */
  #standings = {};
  /** Whether it has taken neither a hint nor a move without a proved win. */
  #isClean = true;

  /** @param {StudyView} study */
  constructor(study) {
    this.#study = button("practice-study", () => {
      const { setup, position, mover } = this.#game;
      study.open(setup.board, { start: position, to_move: mover });
    });
    onShortcut(byId("practice-view", HTMLElement), (key) => {
      if (key.startsWith("Arrow")) this.#game.view.focus();
      return key.startsWith("Arrow");
    });

    const stored = remember("practice", () => ({
      puzzle: this.#puzzle,
      story: this.#game.story,
      standings: this.#standings,
      isClean: this.#isClean,
    }));
    this.#pose(stored.puzzle, stored);
  }

  /** @param {Puzzle[]} puzzles */
  add(puzzles) {
    this.#puzzles.add(puzzles);
  }

  /** @param {Puzzle[]} puzzles */
  open(puzzles) {
    this.add(puzzles);
    this.#pose(puzzles[0]);
    location.hash = "practice";
  }

  refresh() {
    if (this.#puzzle) this.#render();
    else this.#pose(this.#puzzles.next);
  }

  /** @param {Puzzle | undefined} puzzle */
  #pose(puzzle, { story = NEW_GAME, standings = {}, isClean = true } = {}) {
    [this.#puzzle, this.#standings, this.#isClean] = [puzzle, standings, isClean];

    if (puzzle) {
      const { board, start, to_move } = puzzle;
      const nobody = () => "";
      const setup = {
        board,
        from: { start, to_move },
        side: to_move,
        player: nobody,
        title: nobody,
      };
      return this.#game.start(setup, story);
    }
    this.#game.leave();
    this.#game.view.show({ position: positionAfter(CLASSIC) });

    setText("practice-status", "No puzzles yet");
    this.#render();
  }

  #goOn() {
    if (this.#puzzle) this.#puzzles.putBack(this.#puzzle);
    this.#pose(this.#puzzles.next);
  }

  #drop() {
    if (this.#puzzle) this.#puzzles.forget(this.#puzzle);
    this.#pose(this.#puzzles.next);
  }

  /** @param {AbortSignal} signal */
  async #defend(signal) {
    const { question, moves } = this.#game;
    const { move, ...standing } = await ask("assess", question, signal);

    this.#standings[String(moves)] = standing;
    this.#isClean &&= standing.value === "loss";
    this.#render();

    await pause(DEFENCE_MILLISECONDS);
    return move;
  }

  /** @param {AbortSignal} signal */
  async #giveHint(signal) {
    const { question, setup, view } = this.#game;
    this.#isClean = false;
    this.#say("Looking for the win…", "");

    const { value, move } = await ask("assess", question, signal);
    if (value !== "win") return this.#say("No win was proved from here.", "Undo your last move.");

    this.#say(`${cellNames(setup.board, [move])} wins.`, "That is proved.");
    view.overlay(new Map([[move, { heat: 1, star: "it wins" }]]));
  }

  #render() {
    const [puzzle, { state, hasOwnMoves, isPersonsTurn }] = [this.#puzzle, this.#game];
    const isWon = puzzle !== undefined && state?.result === puzzle.to_move;

    this.#hinting.cancel();
    if (isWon) this.#puzzles.putBack(puzzle, this.#isClean);

    this.#undo.disabled = !puzzle || !hasOwnMoves;
    this.#hint.disabled = !isPersonsTurn;
    this.#next.disabled = this.#forget.disabled = this.#study.disabled = !puzzle;

    const { all } = this.#puzzles;
    const solved = all.filter(({ isSolved }) => isSolved).length;
    setText(
      "practice-count",
      puzzle ? `Solved without help: ${count(solved)} of ${count(all.length)}.` : "",
    );
    setText("practice-story", puzzle?.story ?? "");

    if (!puzzle) this.#say("Practise your missed wins", INVITATION);
    else if (!isWon) this.#judge(puzzle);
    else
      this.#say(
        "Solved!",
        this.#isClean ? "" : "It took a hint or a second try, so it will come back.",
      );
  }

  /** @param {Puzzle} puzzle */
  #judge({ board, to_move }) {
    const { moves, isOver } = this.#game;
    const goal = `${to_move.toUpperCase()} to move and win`;

    if (moves.length === 0)
      return this.#say(goal, "The page defends, and says whether each move still wins.");
    if (isOver) return this.#say("The win is gone.", "Undo, and try another move.", true);

    // The person's moves are the first, the third, and so on.
    const own = moves.slice(0, moves.length - ((moves.length + 1) % 2));
    const [name, standing] = [cellNames(board, own.slice(-1)), this.#standings[String(own)]];

    if (!standing) return this.#say(`Does ${name} still win?`, "");
    if (standing.value === "loss") return this.#say(`✓ ${name} still wins.`, "That is proved.");

    if (standing.value) {
      const fate = standing.value === "draw" ? "a draw" : "a loss";
      return this.#say(
        `✗ ${name} lets the win go.`,
        `It is ${fate} now, and that is proved.`,
        true,
      );
    }
    const estimate =
      standing.win_chance === null
        ? ""
        : `The engine gives you ${roughly(1 - standing.win_chance)}. `;
    this.#say(`No win was proved after ${name}.`, `${estimate}Undo, or play on.`, true);
  }

  /**
   * @param {string} verdict
   * @param {string} detail
   */
  #say(verdict, detail, isAlarming = false) {
    setText("practice-verdict", verdict);
    setText("practice-detail", detail);
    byId("practice-narration", HTMLElement).classList.toggle("alarming", isAlarming);
  }
}
