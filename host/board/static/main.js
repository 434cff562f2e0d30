import { showDock } from "./dock.js";
import { $, h, put } from "./dom.js";
import { follow } from "./link.js";
import { showSetup } from "./seats.js";
import { showSheet } from "./sheet.js";
import { showStage } from "./stage.js";
import { showStandings } from "./standings.js";

const PENNANTS = 28;

function mode({ state, page }) {
  if (!page.started) return "setup";
  return state.round ? "round" : "play";
}

document.body.classList.toggle("tv", location.pathname === "/tv");
put($("bunting"), Array.from({ length: PENNANTS }, () => h("i")));

follow((picture) => {
  document.body.dataset.mode = mode(picture);
  document.body.classList.toggle("asking", Boolean(picture.state.question));
  for (const show of [showStage, showStandings, showSetup, showDock, showSheet]) show(picture);
});
