// The banter dial: where it stands, and the buttons that turn it.

import { $, button, h, update } from "./dom.js";
import { send } from "./link.js";

const LEVELS = { off: "No banter", some: "Some banter", lots: "Lots of banter" };

export function showBanter({ page: { banter } }) {
  update($("banter"), banter, () => LEVELS[banter]);
  update(dial, banter, () =>
    Object.entries(LEVELS).map(([text, label]) =>
      button(label, () => send("banter", { text }), { "aria-pressed": String(text === banter) }),
    ),
  );
}

// It is made once and kept up to date, so that turning it rebuilds no sheet.
export const dial = h("div", { class: "row", role: "group", "aria-label": "Banter" });
