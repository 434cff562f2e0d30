// The panel that slides up for anything that takes more than one tap.

import { $, button, h, put, toast, update } from "./dom.js";
import { picture, send } from "./link.js";
import { DOUBLE_TAP_MS, hold } from "./steady.js";

const sheet = $("sheet");
const clockLine = h("div", { id: "sheet-clock" });
let current; // the open sheet's redrawing, and its options
let ownPause = null; // if a sheet has paused the game: "asked", then "seen"

// `facts`: the sheet is rebuilt whenever these facts of the picture change.
// `lapsed`: why there is no longer anything for the sheet to do, which closes it.
// `pauses`: it takes a while, so a round waits until it is closed.
export function openSheet(title, build, { facts = () => null, lapsed, pauses, onclose } = {}) {
  const body = h("div", { class: "sheet-body" });
  const close = button("×", () => sheet.close(), { "aria-label": "Close", class: "small" });
  put(sheet, h("div", { class: "sheet-head" }, h("h2", { id: "sheet-title" }, title), close, clockLine), body);
  current = { redraw: () => update(body, facts(picture), () => build(picture)) && body, lapsed, onclose };
  current.redraw();
  showClock();
  if (!sheet.open) sheet.showModal();
  hold(document.body, DOUBLE_TAP_MS);
  close.focus();
  toast("");
  if (pauses && picture.state.round && !picture.state.paused) {
    ownPause = "asked";
    send("pause").then((made) => made || (ownPause = null));
  }
}

// The sheet hides the round's clock, so it has its own.
function showClock() {
  const { state, page } = picture;
  const running = page.round?.seconds != null && !state.paused;
  update(clockLine, [running, ownPause], () => {
    if (running) return [h("span", { role: "timer" }), button("Pause", () => send("pause"))];
    return ownPause && "Paused until you close this.";
  });
  if (running) clockLine.firstChild.textContent = `${state.asked} has ${page.round.seconds} s`;
}

function endOwnPause() {
  if (!ownPause) return;
  if (picture.state.paused) ownPause = "seen";
  else if (ownPause === "seen") ownPause = null;
  if (ownPause === "seen" && !sheet.open) send("resume", {}, () => {}); // if it is refused, a newer picture is coming
}

export function showSheet() {
  endOwnPause();
  if (!sheet.open) return;
  const reason = current.lapsed?.(picture);
  if (reason) {
    sheet.close();
    return toast(reason);
  }
  showClock();
  const changed = current.redraw();
  if (changed) hold(changed);
}

// The sheet closes if the action succeeds.
export function closing(action) {
  return async (...given) => {
    const opened = current;
    const { lapsed } = opened;
    opened.lapsed = null; // its own move does not overtake it
    const done = await action(...given);
    if (done && current === opened) sheet.close();
    else opened.lapsed = lapsed;
    return done;
  };
}

sheet.addEventListener("click", (event) => event.target === sheet && sheet.close()); // a tap on the backdrop
sheet.addEventListener("close", () => {
  if (sheet.open) return; // another has opened since
  hold(document.body, DOUBLE_TAP_MS); // the dock was beneath it
  document.body.append($("toast"));
  current.onclose?.();
  endOwnPause();
});
