// A form's state. The person's wishes are kept apart from what the fields show, so that a wish
// which does not fit for now comes back later, and every field shows the value that is used.

import { BadInput } from "./api.js";
import { byId, html } from "./dom.js";

/** @typedef {Record<string, string | undefined>} Wishes By the fields' names. */
/** @typedef {[value: string, title: string, group?: string]} Option */

const MOST_SHOWN_LINES = 4;

export class Choices {
  /** @type {Wishes} */
  wishes = {};
  #form;

  /**
   * @param {string} id The form's.
   * @param {(name: string) => void} onWish
   * @param {() => void} [onSubmit]
   */
  constructor(id, onWish, onSubmit) {
    this.#form = byId(id, HTMLFormElement);

    // `change` would also come when a field loses the focus, in the middle of a click elsewhere.
    this.#form.addEventListener("input", (event) => {
      const { name, value, type, checked } = /** @type {HTMLInputElement} */ (event.target);
      if (!name) return;

      this.wishes[name] = type === "checkbox" ? String(checked) : value;
      onWish(name);
    });
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      onSubmit?.();
    });
  }

  /** @param {Wishes | undefined} wishes */
  wish(wishes) {
    this.wishes = { ...this.wishes, ...wishes };
  }

  /**
   * Shows the wish in a text field, a fixed list or radio buttons, and gives it.
   * @param {string} name
   * @param {string} usual
   */
  value(name, usual = "") {
    const value = this.wishes[name] ?? usual;
    const field = /** @type {HTMLInputElement} */ (this.#form.elements.namedItem(name));

    if (field.value !== value) field.value = value;
    if (field instanceof HTMLTextAreaElement) {
      field.rows = Math.min(MOST_SHOWN_LINES, value.split("\n").length);
    }
    return value;
  }

  /**
   * The same for a number. An empty field that may be empty is null.
   * @param {string} name
   */
  number(name) {
    const field = /** @type {HTMLInputElement} */ (this.#field(name));

    if (!field.validity.valid) {
      const [least, most] = [field.min, field.max].map((it) => Number(it).toLocaleString("en"));
      const label = field.labels?.[0].textContent.trim();
      throw new BadInput(`${label}: give a whole number from ${least} to ${most}`);
    }
    return field.value === "" ? null : field.valueAsNumber;
  }

  /**
   * Lists the options, and gives the one that is shown: the wish, the usual one or the first.
   * @param {string} name
   * @param {Option[]} options With only one, the field is locked.
   * @param {string} [usual]
   */
  offer(name, options, usual) {
    const select = /** @type {HTMLSelectElement} */ (this.#field(name));
    const values = options.map(([value]) => value);

    if (select.dataset.options !== String(options)) {
      select.dataset.options = String(options);
      select.replaceChildren(...grouped(options));
    }

    const wanted = [this.wishes[name], usual].find((it) => it !== undefined && values.includes(it));
    select.value = wanted ?? values[0];
    select.disabled = options.length === 1;
    return select.value;
  }

  /**
   * The title of the option that a list shows.
   * @param {string} name
   */
  shown(name) {
    return /** @type {HTMLSelectElement} */ (this.#field(name)).selectedOptions[0].text;
  }

  /**
   * @param {boolean} areShown
   * @param {string[]} names
   */
  show(areShown, ...names) {
    for (const field of names.map((name) => this.#field(name))) {
      const frame = field.closest("fieldset") ?? field.closest("label");
      if (frame) frame.hidden = !areShown;
    }
  }

  /** @param {string} name */
  #field(name) {
    const field = this.#form.querySelector(`[name="${name}"]`);
    if (!field) throw new Error(`the form has no field ${name}`);
    return field;
  }
}

/** @param {Option[]} options */
function grouped(options) {
  return [...new Set(options.map(([, , group]) => group))].flatMap((label) => {
    const members = options.filter(([, , group]) => group === label);

    /** @type {HTMLElement[]} */
    const elements = members.map(([value, title]) => html("option", { value }, title));
    return label ? [html("optgroup", { label }, ...elements)] : elements;
  });
}
