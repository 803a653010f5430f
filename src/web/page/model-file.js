// Opens a model's file, to play against it.

import { BadInput, ask } from "./api.js";
import { button, byId } from "./dom.js";
import { Latest } from "./latest.js";
import { counted } from "./words.js";

/** @import { PlayView } from "./play.js" */

/** No model is larger. */
const MOST_MEBIBYTES = 128;

/** @param {PlayView} play */
export function setUpModelFile(play) {
  const files = byId("play-model", HTMLInputElement);
  const opening = new Latest(byId("play-error", HTMLElement));

  button("play-open", () => files.click());
  for (const change of ["click", "input"]) {
    byId("play-view", HTMLElement).addEventListener(change, () => opening.forgetError(), true);
  }

  files.addEventListener("change", () => {
    const file = files.files?.[0];
    files.value = "";
    if (!file) return;

    opening.start(async (signal) => {
      if (file.size > MOST_MEBIBYTES * 2 ** 20) {
        throw new BadInput(`this is no model, since a model takes at most ${MOST_MEBIBYTES} MiB`);
      }
      const { board, player, games } = await ask("model", file, signal);
      const guest = {
        board,
        player,
        title: `The model ${file.name}, after ${counted(games, "game")}`,
      };

      play.takeOver({ board, moves: [], side: "x", guest, opponent: player });
    });
  });
}
