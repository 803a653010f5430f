// A game between the person and a player on the server, which also knows the rules.

import { ask, listen } from "./api.js";
import { BoardView } from "./board.js";
import { pause } from "./dom.js";
import { Latest } from "./latest.js";
import { CLASSIC, PASS, cellNames, positionAfter, sideAfter } from "./notation.js";
import { instruction, offersSides } from "./swap2.js";

/** @import { Mark, Move, Position, Swap2, Thought } from "./api.js" */
/** @import { Picture } from "./board.js" */
/** @import { Ghost } from "./cell.js" */
/** @import { Origin } from "./notation.js" */
/** @import { Sides } from "./swap2.js" */

/**
 * @typedef {object} Setup
 * @property {string} board
 * @property {Mark | null} side The person's. With none, two people play. In swap2, X offers.
 * @property {Origin} [from] Unless it is the empty board.
 * @property {boolean} [isSwap2]
 * @property {() => string} player The opponent's name. It throws if a field is wrong.
 * @property {() => string} title The same, as a person would say it.
 * @property {number[]} [script] A game that the opponent keeps to, as long as the person does.
 *
 * The moves, and who made each. A later choice of opponent does not change that.
 * @typedef {{ moves: number[], movers: string[], sides?: Sides }} Story
 *
 * What an engine thought of its latest turn. A slip is a move without a thought.
 * @typedef {{ side: Mark, thought?: Thought, move?: Move }} Thinking
 */

/** A reply that came at once would be hard to follow, and an engine's line takes longer to see. */
const REPLY_MILLISECONDS = 300;
const THOUGHT_MILLISECONDS = 600;

const MOST_GHOSTS = 7;

export const YOU = "You";

/** @type {Story} */
export const NEW_GAME = { moves: [], movers: [] };

export class Game {
  /** @type {Setup} */
  setup = { board: CLASSIC, side: "x", player: () => "net", title: () => "" };
  story = NEW_GAME;
  /** @type {Position | null} The position after the moves, once the server has judged it. */
  state = null;
  /** @type {Swap2 | null} How far swap2 has come there, until the sides are settled. */
  swap2 = null;
  /** @type {Thinking | null} */
  thinking = null;

  #parts;
  #latest;
  #isStalled = false;
  /** @type {number[]} The person's moves that came before their turn. */
  #waiting = [];
  /** Why the person's last move was not made. */
  #objection = "";

  /**
   * @param {object} parts
   * @param {HTMLElement} parts.board
   * @param {HTMLElement} parts.status
   * @param {HTMLElement} parts.alert
   * @param {() => void} parts.onChange
   * @param {() => boolean} [parts.showsLine] Whether an engine's line is drawn while it thinks.
   * @param {() => Partial<Picture>} [parts.extras] What else the board shows.
   * @param {(cell: number) => void} [parts.onPick] In place of playing the cell.
   * @param {(signal: AbortSignal) => Promise<number>} [parts.reply] In place of the player's move.
   */
  constructor(parts) {
    this.#parts = parts;
    this.#latest = new Latest(parts.alert);
    this.view = new BoardView(parts.board, parts.onPick ?? ((cell) => this.play(cell)));
  }

  get moves() {
    return this.story.moves;
  }

  /** The position in hand, as the server takes it. It makes a forced pass by itself. */
  get question() {
    const { board, from } = this.setup;
    return { board, ...from, moves: this.moves.filter((cell) => cell !== PASS) };
  }

  get position() {
    return positionAfter(this.setup.board, this.moves, this.setup.from);
  }

  get mover() {
    return this.#sideAt(this.moves.length);
  }

  /** The person's side. Swap2 may have changed it. */
  get side() {
    return this.story.sides?.side ?? this.setup.side;
  }

  /** Whether swap2 now leaves the choice of sides to the person. */
  get isChoosing() {
    return this.isPersonsTurn && this.swap2 !== null && offersSides(this.swap2);
  }

  /** The names of X and O: those who have moved for each, or else the one who is about to. */
  get players() {
    return /** @type {Mark[]} */ (["x", "o"]).map((side) => {
      const names = this.moversOf(side);
      if (names.length > 1) return names.map((name) => name || "A person").join(", then ");

      return names[0] ?? this.#seated(side);
    });
  }

  /** @param {Mark} side */
  moversOf(side) {
    const isSides = (/** @type {number} */ turn) =>
      !this.#isOpening(turn) && this.#sideAt(turn) === side;
    return [...new Set(this.story.movers.filter((_, turn) => isSides(turn)))];
  }

  get hasOwnMoves() {
    return this.#lastOwnMove() >= 0 || this.story.sides?.isOwnChoice === true;
  }

  get isOver() {
    return this.state !== null && this.state.result !== "ongoing";
  }

  get isPersonsTurn() {
    const asked = this.swap2?.asked ?? this.mover;
    return this.state?.result === "ongoing" && (this.side ?? asked) === asked;
  }

  /** The rest of the script, or null if the game has left it. */
  get scripted() {
    const { script } = this.setup;
    const keepsToIt = script && this.moves.every((cell, turn) => cell === script[turn]);

    return keepsToIt ? script.slice(this.moves.length) : null;
  }

  /**
   * @param {Setup} setup
   * @param {Story} story
   */
  start(setup, story) {
    [this.setup, this.thinking, this.#waiting, this.#objection] = [setup, null, [], ""];
    this.#goTo(story);
  }

  /** Stops waiting for the opponent, and leaves the board to others. */
  leave() {
    this.#latest.cancel();
    this.state = null;
  }

  /** @param {number} cell */
  play(cell) {
    if (!this.#takesMoves() || this.moves.includes(cell) || this.#waiting.includes(cell)) return;
    this.#objection = "";

    if (this.isPersonsTurn) return this.#playOwn(cell);

    this.#waiting.push(cell);
    this.draw();
  }

  /** @param {Mark} side The person's choice in swap2. */
  take(side) {
    const sides = { side, stones: this.moves.length, isOwnChoice: true };
    if (this.isChoosing) this.#goTo({ ...this.story, sides });
  }

  /** Takes back the person's last move or choice, and the reply to it. */
  undo() {
    if (this.#waiting.length > 0) {
      this.#waiting.pop();
      this.draw();
    } else if (this.hasOwnMoves) {
      const [{ moves, movers, sides }, own] = [this.story, this.#lastOwnMove()];
      const reopens = sides !== undefined && own < sides.stones;
      const turns = reopens && sides.isOwnChoice ? sides.stones : own;

      this.start(this.setup, {
        moves: moves.slice(0, turns),
        movers: movers.slice(0, turns),
        sides: reopens ? undefined : sides,
      });
    }
  }

  draw() {
    const next = this.#isOpening() ? this.mover : (this.side ?? this.mover);

    this.view.show({
      position: this.position,
      winning_line: this.state?.winning_line,
      forbidden: this.state?.forbidden,
      moves: this.moves,
      takes: this.#takesMoves() ? next : undefined,
      ghosts: this.#ghosts(),
      ...this.#parts.extras?.(),
    });

    const headline = this.#headline();
    if (this.#parts.status.textContent !== headline) this.#parts.status.textContent = headline;
    this.#parts.onChange();
  }

  #takesMoves() {
    return !this.#isStalled && !this.isOver && this.swap2?.step !== "choose";
  }

  /** @param {number} turn From 0. */
  #sideAt(turn) {
    return sideAfter(turn, this.setup.from?.to_move);
  }

  /** Whether a turn comes before swap2 has settled the sides. */
  #isOpening(turn = this.moves.length) {
    return this.setup.isSwap2 === true && turn < (this.story.sides?.stones ?? Infinity);
  }

  #lastOwnMove() {
    const [{ moves, movers }, { side }] = [this.story, this];

    return moves.findLastIndex((cell, turn) => {
      if (this.#isOpening(turn)) return movers[turn] === YOU;
      return cell !== PASS && (side === null || this.#sideAt(turn) === side);
    });
  }

  /** @param {Mark} side */
  #seated(side) {
    return this.side === null ? "" : this.side === side ? YOU : this.setup.title();
  }

  /** @param {number} cell */
  #playOwn(cell) {
    const name = cellNames(this.setup.board, [cell]);
    const foul = this.state?.forbidden.find((it) => it.cell === cell);

    if (foul) this.#objection = `X may not play ${name}: ${foul.reason}. `;
    else if (this.moves.includes(cell)) this.#objection = `Cell ${name} was taken first. `;
    else return this.#add([cell]);

    this.#waiting = [];
    this.draw();
  }

  /**
   * @param {number[]} cells
   * @param {Sides} [sides]
   */
  #add(cells, sides = this.story.sides) {
    const { moves, movers } = this.story;
    const mover = this.#seated(this.swap2?.asked ?? this.mover);

    this.#goTo({
      moves: [...moves, ...cells],
      movers: [...movers, ...cells.map(() => mover)],
      sides,
    });
  }

  /** @param {Story} story */
  #goTo(story) {
    this.story = story;

    const stall = () => {
      [this.#isStalled, this.#waiting] = [true, []];
      this.draw();
    };
    this.#latest.start((signal) => this.#advance(signal), stall);
  }

  /** @param {AbortSignal} signal */
  async #advance(signal) {
    const { question } = this;

    [this.state, this.swap2, this.#isStalled] = [null, null, false];
    this.draw();

    const swap2 = this.#isOpening() ? await ask("swap2", question, signal) : null;
    [this.state, this.swap2] = [await ask("position", question, signal), swap2];

    if (!this.isOver && this.state.to_move !== this.mover) return this.#add([PASS]);

    // A move that was made ahead of time is not an answer to an offer.
    if (this.isOver || (swap2 && offersSides(swap2))) this.#waiting = [];
    const early = this.isPersonsTurn ? this.#waiting.shift() : undefined;
    if (early) return this.#playOwn(early);

    this.draw();
    if (this.isPersonsTurn || this.isOver) return;
    if (swap2) return this.#answerSwap2(signal);

    const cell = await (this.#parts.reply?.(signal) ?? this.#reply(signal));
    if (!signal.aborted) this.#add([cell]);
  }

  #questionForPlayer() {
    const seed = Math.floor(Math.random() * 2 ** 32);
    return { ...this.question, player: this.setup.player(), seed };
  }

  /** @param {AbortSignal} signal */
  async #answerSwap2(signal) {
    const asked = ask("swap2", this.#questionForPlayer(), signal);
    const [{ answer }] = await Promise.all([asked, pause(THOUGHT_MILLISECONDS)]);
    if (signal.aborted || !answer) return;

    const stones = this.moves.length;
    const sides = answer.side && { side: sideAfter(1, answer.side), stones, isOwnChoice: false };
    this.#add(answer.stones, sides ?? undefined);
  }

  /** @param {AbortSignal} signal */
  async #reply(signal) {
    const question = this.#questionForPlayer();

    if (!question.player.startsWith("engine")) {
      const asked = ask("move", { ...question, prefer: this.scripted?.[0] }, signal);
      return (await Promise.all([asked, pause(REPLY_MILLISECONDS)]))[0].move;
    }

    /** @type {Thinking} */
    const thinking = { side: this.mover };
    const heard = listen("think", question, signal, (thought) => {
      this.thinking = Object.assign(thinking, { thought });
      this.draw();
    });

    const [move] = await Promise.all([heard, pause(THOUGHT_MILLISECONDS)]);
    signal.throwIfAborted();
    this.thinking = { ...thinking, move };
    return move.move;
  }

  #ghosts() {
    const { thought, move } = this.thinking ?? {};
    const showsLine = thought && !move && !this.#isStalled && this.#parts.showsLine?.();

    const [line, before] = showsLine
      ? [thought.line.slice(0, MOST_GHOSTS), 0]
      : [this.scripted ?? [], this.moves.length];

    /** @type {Map<number, Ghost>} */
    const ghosts = new Map();
    line.forEach((cell, index) =>
      ghosts.set(cell, { mark: sideAfter(index, this.mover), turn: before + index + 1 }),
    );

    const { side } = this;
    if (side && !this.#isOpening())
      this.#waiting.forEach((cell) => ghosts.set(cell, { mark: side }));
    return ghosts;
  }

  #headline() {
    const [{ side, mover, swap2 }, { sides }, result] = [this, this.story, this.state?.result];
    const letter = mover.toUpperCase();

    if (this.#isStalled) return "The game is paused";
    if (result === "draw") return "A draw";
    if (result === "x" || result === "o") {
      return this.story.movers.at(-1) === YOU ? "You win!" : `${result.toUpperCase()} wins`;
    }

    if (this.#isOpening()) {
      if (!swap2) return "Swap2…";
      return this.isPersonsTurn ? instruction(swap2) : "Your opponent is thinking…";
    }
    if (side === null) return `${this.#objection}${letter} to move`;
    if (mover !== side) return `${letter} is thinking…`;

    const isNews = sides?.isOwnChoice === false && this.moves.length <= sides.stones + 1;
    const news = isNews ? `Your opponent took ${sideAfter(1, side).toUpperCase()}. ` : "";
    return `${this.#objection || news}Your move, as ${letter}`;
  }
}
