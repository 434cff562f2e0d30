// The sign that the host is hearing the room: bars that follow the microphone.

import { $, h, put } from "./dom.js";

const BARS = 7; // as many as the host's meter has steps
const LABELS = { listening: "Listening", talking: "Speaking", deaf: "Can't hear" };
const bars = Array.from({ length: BARS }, (_, n) => h("i", { "--n": n }));
const label = h("span");
put($("hearing"), h("span", { class: "bars", "aria-hidden": "true" }, bars), label);

// There is no sign in a typed game, or while the host is out of reach.
export function showHearing(hearing) {
  const { status, level } = hearing ?? {};
  $("hearing").hidden = !(status in LABELS);
  $("hearing").dataset.status = status;
  label.textContent = LABELS[status];
  bars.forEach((bar, n) => bar.classList.toggle("lit", n < level));
}
