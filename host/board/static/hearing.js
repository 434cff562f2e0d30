// The signs that the host is hearing the room: bars that follow the microphone, and the words that it listens for.

import { $, h, put, update } from "./dom.js";
import { fit } from "./fit.js";

const BARS = 7; // as many as the host's meter has steps
const LABELS = { listening: "Hearing you", talking: "Speaking", unsure: "Say again?", deaf: "Can't hear" };
const bars = Array.from({ length: BARS }, (_, n) => h("i", { "--n": n }));
const label = h("span");
put($("hearing"), h("span", { class: "bars", "aria-hidden": "true" }, bars), label);

// There is no sign in a typed game, or while the host is out of reach.
export function showHearing(hearing) {
  const { status, level } = hearing ?? {};
  const wasHidden = $("hearing").hidden;
  $("hearing").hidden = !(status in LABELS);
  $("hearing").dataset.status = status;
  label.textContent = LABELS[status];
  bars.forEach((bar, n) => bar.classList.toggle("lit", n < level));
  if ($("hearing").hidden !== wasHidden) fit();
}

export function showForbidden({ state, page }) {
  const words = state.over ? [] : page.listening_for;
  update($("forbidden"), words, () => words.length > 0 && ["Listening for ", h("b", {}, words.join(", "))]);
}
