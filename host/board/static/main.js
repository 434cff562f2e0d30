import { showDock } from "./dock.js";
import { $, h, put } from "./dom.js";
import { follow } from "./link.js";
import { showSetup } from "./seats.js";
import { showSheet } from "./sheet.js";
import { showStage } from "./stage.js";
import { showStandings } from "./standings.js";

const PENNANTS = 28;
const FIT_STEP = 0.05;
const SMALLEST_FIT = 0.5;

function mode({ state, page }) {
  if (!page.started) return "setup";
  return state.round ? "round" : "play";
}

// Nobody can scroll a TV, so a column that holds too much is set smaller. Only wide.css heeds this.
function fit() {
  for (const column of [$("centre"), $("side")]) {
    let scale = 1;
    do column.style.setProperty("--fit", scale);
    while (column.scrollHeight > column.clientHeight + 1 && (scale -= FIT_STEP) > SMALLEST_FIT);
  }
}

document.body.classList.toggle("tv", location.pathname === "/tv");
put(
  $("bunting"),
  Array.from({ length: PENNANTS }, () => h("i")),
);

follow((picture) => {
  document.body.dataset.mode = mode(picture);
  document.body.classList.toggle("asking", Boolean(picture.state.question));
  for (const show of [showStage, showStandings, showSetup, showDock, showSheet]) show(picture);
  fit();
});
addEventListener("resize", fit);
