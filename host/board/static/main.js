import { showBanter } from "./banter.js";
import { showDock } from "./dock.js";
import { $, h, put } from "./dom.js";
import { fit } from "./fit.js";
import { showForbidden, showHearing } from "./hearing.js";
import { showJackRules } from "./jack.js";
import { follow } from "./link.js";
import { showSetup } from "./seats.js";
import { showSheet } from "./sheet.js";
import { showStage } from "./stage.js";
import { showStandings } from "./standings.js";

const PARTS = [showStage, showStandings, showJackRules, showForbidden, showBanter, showSetup, showDock, showSheet];
const PENNANTS = 28;
let fitted;

function mode({ state, page }) {
  if (!page.started) return "setup";
  if (state.over) return "over";
  return state.round ? "round" : "play";
}

document.body.classList.toggle("tv", location.pathname === "/tv");
put(
  $("bunting"),
  Array.from({ length: PENNANTS }, () => h("i")),
);

follow((picture) => {
  Object.assign(document.body.dataset, { mode: mode(picture), at: picture.at });
  document.body.classList.toggle("asking", Boolean(picture.state.question));
  document.body.classList.toggle("climax", Boolean(picture.page.cup) && !picture.state.round);
  for (const show of PARTS) show(picture);
  const words = JSON.stringify([picture.at, picture.heard, picture.page.speaker, picture.said]); // not the clock
  if (words !== fitted) fit();
  fitted = words;
}, showHearing);
