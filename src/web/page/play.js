// The Play view: the choice of board, opponent and side around a game.

import { BoardPicker } from "./board-picker.js";
import { byId, chosen, html, onShortcut } from "./dom.js";
import { Game } from "./game.js";
import { Insight } from "./insight.js";

/** @import { BuiltIn } from "./api.js" */
/** @import { Stage } from "./stage.js" */

const PLAYERS = [
  ["rules", "The paper’s rules"],
  ["random", "Random moves"],
  ["minimax", "Minimax"],
  ["alphabeta", "Alpha-beta, to a depth"],
  ["mcts", "Monte Carlo search"],
];

export class PlayView {
  #form = byId("play-form", HTMLFormElement);
  #opponent = byId("play-opponent", HTMLSelectElement);
  #depth = byId("play-depth", HTMLInputElement);
  #playouts = byId("play-playouts", HTMLInputElement);
  #models;
  #picker;
  /** @type {Stage | null} The learner that was brought over from the Learn view. */
  #guest = null;

  #game = new Game({
    board: byId("play-board", HTMLElement),
    status: byId("play-status", HTMLElement),
    alert: byId("play-error", HTMLElement),
    undo: byId("play-undo", HTMLButtonElement),
    onChange: () => this.#insight.update(),
  });

  /** @type {Insight} */
  #insight = new Insight(this.#game, () => this.#scorer());

  /** @param {BuiltIn[]} models */
  constructor(models) {
    this.#models = models;
    this.#picker = new BoardPicker(byId("play-picker", HTMLElement), models);

    this.#form.addEventListener("submit", (event) => event.preventDefault());
    this.#form.addEventListener("change", () => this.#apply());
    byId("play-new", HTMLElement).addEventListener("click", () => this.#restart());
    onShortcut(byId("play-view", HTMLElement), (key) => this.#useKey(key));

    this.#apply();
  }

  /** The game's position, and how many marks in a row win it. */
  current() {
    return { position: this.#game.state?.position ?? "", k: this.#game.setup.board.slice(-1) };
  }

  /**
   * Starts a game against a stage of a training run, with its scores showing.
   * @param {Stage} stage
   */
  meet(stage) {
    this.#guest = stage;
    this.#picker.value = stage.board;
    this.#listOpponents(stage.board);

    this.#insight.switchOn();
    this.#apply();
    this.#restart();
  }

  #restart() {
    this.#game.start(this.#game.setup);
  }

  /** Another opponent takes over the game in hand. Another board or side starts a new one. */
  #apply() {
    const [board, side] = [this.#picker.value, chosen(this.#form, "side")];
    const before = this.#game.setup;
    if (this.#opponent.dataset.board !== board) this.#listOpponents(board);

    let player = this.#opponent.value;
    byId("play-depth-field", HTMLElement).hidden = player !== "alphabeta";
    byId("play-playouts-field", HTMLElement).hidden = player !== "mcts";

    if (player === "alphabeta") player += `:${this.#depth.value}`;
    if (player === "mcts") player += `:${this.#playouts.value}`;

    const goesOn = board === before.board && side === before.side;
    this.#game.start({ board, player, side }, goesOn ? this.#game.moves : []);
  }

  /** @param {string} board */
  #listOpponents(board) {
    const nets = this.#models
      .filter((model) => model.board === board)
      .sort((first, second) => first.name.length - second.name.length)
      .map(
        ({ name }, index) => new Option(index === 0 ? "The built-in net" : `The net ${name}`, name),
      );

    if (this.#guest?.board === board)
      nets.unshift(new Option(this.#guest.title, this.#guest.player));
    const others = PLAYERS.map(([player, title]) => new Option(title, player));

    this.#opponent.dataset.board = board;
    this.#opponent.replaceChildren(
      ...(nets.length > 0 ? [html("optgroup", { label: "Trained" }, ...nets)] : []),
      html("optgroup", { label: "Programmed" }, ...others),
    );
    this.#opponent.selectedIndex = 0;
  }

  /** The opponent if it is trained, else the first trained player for this board, if any. */
  #scorer() {
    const nets = [...this.#opponent.options].filter((option) => option.closest("[label=Trained]"));
    const net = nets.find((option) => option.selected) ?? nets.at(0);

    return net && { player: net.value, title: net.text };
  }

  /** @param {string} key */
  #useKey(key) {
    const cells = this.current().position.replaceAll("/", "").length;

    if (key.startsWith("Arrow")) return this.#game.view.focus();
    else if (key.toLowerCase() === "u") this.#game.undo();
    else if (key.toLowerCase() === "n") this.#restart();
    else if (cells <= 9 && Number(key) >= 1 && Number(key) <= cells) this.#game.play(Number(key));
    else return false;

    return true;
  }
}
