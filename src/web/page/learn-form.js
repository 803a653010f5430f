// The fields of a training run. They offer only what goes together.

import { BoardPicker } from "./board-picker.js";
import { Choices } from "./choices.js";
import { CLASSIC, parseBoard } from "./notation.js";

/** @import { Catalogue } from "./api.js" */
/** @import { Option } from "./choices.js" */

/** @type {Record<string, Option[]>} */
const OPTIONS = {
  learner: [
    ["perceptron", "Perceptron"],
    ["classic", "Classic rule"],
    ["paths", "Path memory"],
    ["q", "Q-learning (afterstates, symmetry)"],
  ],
  teacher: [
    ["minimax", "Minimax"],
    ["alphabeta:2", "Alpha-beta 2"],
    ["alphabeta:4", "Alpha-beta 4"],
    ["alphabeta:6", "Alpha-beta 6"],
    ["mcts:30", "MCTS 30"],
    ["mcts:1000", "MCTS 1,000"],
    ["none", "None"],
  ],
  without: [
    ["", "Nothing"],
    ["detectors", "The detectors"],
    ["symmetry", "The symmetry"],
    ["detectors symmetry", "Both"],
  ],
  init: [
    ["random", "Random"],
    ["rules", "The paper’s rules"],
  ],
  seconds: [
    ["10", "10 seconds"],
    ["30", "30 seconds"],
    ["60", "1 minute"],
    ["180", "3 minutes"],
    ["600", "10 minutes"],
    ["1800", "30 minutes"],
    ["3600", "1 hour"],
  ],
};

/** @type {Record<string, Record<string, Option[]> | undefined>} What a learner leaves no choice in. */
const FIXED = {
  paths: {
    without: [["", "Nothing"]],
    init: [["rules", "The paper’s rules"]],
    hidden: [["", "None"]],
  },
  classic: {
    without: [["detectors symmetry", "Both"]],
    init: [["rules", "Zero"]],
    hidden: [["", "None"]],
  },
  q: {
    teacher: [["none", "None"]],
    without: [["detectors", "The detectors"]],
    init: [["rules", "Zero"]],
    hidden: [["", "None"]],
  },
};

const CLASSIC_WIDTHS = ["0", "2", "4", "8", "16", "32", "64", "128"];
const LARGER_WIDTHS = ["0", "8", "16", "32", "48", "64"];

export class LearnForm {
  #picker;

  /**
   * @param {Catalogue} catalogue
   * @param {() => void} onChange
   * @param {() => void} onSubmit
   */
  constructor(catalogue, onChange, onSubmit) {
    this.choices = new Choices("learn-form", onChange, onSubmit);
    this.#picker = new BoardPicker("learn-picker", this.choices, catalogue);
  }

  /** Brings the fields up to date, and gives what they say, less the seed. */
  fit() {
    const { choices } = this;
    const board = this.#picker.fit();
    const { isLarge } = parseBoard(board);

    choices.value("seed", "1");
    choices.show(isLarge, "seconds");
    choices.show(!isLarge, "learner", "teacher", "without", "init", "hidden");

    const seconds = Number(choices.offer("seconds", OPTIONS.seconds, "60"));
    return isLarge ? { board, seconds } : { board, ...this.#fitWay(board === CLASSIC) };
  }

  /** What the fields say of the learning, as a sentence without its full stop. */
  method() {
    const settings = this.fit();
    if (!("learner" in settings)) return "Teacher: its own engine";

    const [learner, teacher, init] = ["learner", "teacher", "init"].map((name) =>
      this.choices.shown(name),
    );
    const parts = [
      learner,
      `teacher: ${teacher}`,
      !settings.detectors && "no detectors",
      !settings.symmetry && "no symmetry",
      `initial weights: ${init.toLowerCase()}`,
    ];
    return parts.filter(Boolean).join("; ");
  }

  /** @param {boolean} isClassic */
  #fitWay(isClassic) {
    const learners = OPTIONS.learner.filter(([name]) => isClassic || name !== "classic");
    const learner = this.choices.offer("learner", learners);

    const offer = (/** @type {string} */ name, /** @type {Option[]} */ options) =>
      this.choices.offer(name, FIXED[learner]?.[name] ?? options);

    const needsTeacher = learner === "classic" || (learner === "perceptron" && !isClassic);
    const teachers = OPTIONS.teacher.filter(([name]) => !needsTeacher || name !== "none");
    const without = offer("without", isClassic ? OPTIONS.without : OPTIONS.without.slice(0, 1));

    /** @type {Option[]} */
    const widths = (isClassic ? CLASSIC_WIDTHS : LARGER_WIDTHS).map((width) => [width, width]);
    const hidden = offer("hidden", [["", "Default"], ...widths]);

    return {
      learner,
      teacher: offer("teacher", teachers),
      detectors: !without.includes("detectors"),
      symmetry: !without.includes("symmetry"),
      init: offer("init", OPTIONS.init),
      hidden: hidden ? Number(hidden) : null,
    };
  }
}
