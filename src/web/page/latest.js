// Work that only counts while it is the newest, and its errors.

import { BadInput } from "./api.js";
import { html } from "./dom.js";
import { sentence } from "./words.js";

/** Does one task at a time. A new one ends the last, here and on the server. */
export class Latest {
  #controller = new AbortController();
  #message = html("p", { class: "error" });
  #alert;

  /** @param {HTMLElement} alert Where a task's error is shown, with a button if trying again may help. */
  constructor(alert) {
    this.#alert = alert;
  }

  cancel() {
    this.#controller.abort();
    this.forgetError();
  }

  /** For when its cause has gone. A task that is under way goes on. */
  forgetError() {
    this.#message.remove();
  }

  /**
   * @param {(signal: AbortSignal) => Promise<void>} task
   * @param {(error: unknown) => Node | void} [onError] What it gives is shown under the message.
   */
  start(task, onError) {
    this.cancel();
    this.#controller = new AbortController();
    const { signal } = this.#controller;

    task(signal).catch((error) => {
      if (signal.aborted) return;

      const retry = html("button", { type: "button" }, "Try again");
      retry.addEventListener("click", () => this.start(task, onError));

      const text = sentence(error instanceof Error ? error.message : String(error));
      const remedy = error instanceof BadInput ? "" : retry;

      this.#message.replaceChildren(`${text} `, remedy, onError?.(error) ?? "");
      this.#alert.append(this.#message);
    });
  }
}
