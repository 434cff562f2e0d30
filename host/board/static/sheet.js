// The panel that slides up for anything that takes more than one tap.

import { $, button, h, put, toast, update } from "./dom.js";
import { picture } from "./link.js";

const sheet = $("sheet");
let redraw;

// With `facts`, the sheet is rebuilt whenever those facts of the picture change.
export function openSheet(title, build, facts = () => null) {
  const body = h("div", { class: "sheet-body" });
  const close = button("×", () => sheet.close(), { "aria-label": "Close", class: "small" });
  put(sheet, h("div", { class: "sheet-head" }, h("h2", { id: "sheet-title" }, title), close), body);
  redraw = () => update(body, facts(picture), () => build(picture));
  redraw();
  if (!sheet.open) sheet.showModal();
  close.focus();
  toast("");
}

export function showSheet() {
  if (sheet.open) redraw();
}

// The sheet closes if the action succeeds.
export function closing(action) {
  return async (...given) => {
    const done = await action(...given);
    if (done) sheet.close();
    return done;
  };
}

sheet.addEventListener("click", (event) => event.target === sheet && sheet.close()); // a tap on the backdrop
