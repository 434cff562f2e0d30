// The sheets behind the dock's buttons.

import { openBook } from "./book.js";
import { button, h, textForm } from "./dom.js";
import { picture, send } from "./link.js";
import { openSeats } from "./seats.js";
import { closing, openSheet } from "./sheet.js";

const REPORTS = {
  lost: "Was last, or lost",
  thumb: "Last thumb",
  floor: "Last to the floor",
  heaven: "Last to point up",
  answered: "Answered a question",
  rule: "Broke a rule",
  has: "Has done it",
  ring: "Broke the ring",
  can: "Opened the can",
  toilet: "Used the pass",
};
const SUITS = { H: "hearts", D: "diamonds", C: "clubs", S: "spades" };

const choices = (...buttons) => h("div", { class: "choices" }, buttons);
const move = (label, name, fields) =>
  button(
    label,
    closing(() => send(name, fields)),
  );

export const presentPlayers = ({ page }) => page.seats.filter((seat) => !seat.away).map((seat) => seat.name);

export function nameButtons(players, chosen) {
  const longest = Math.max(0, ...players.map((player) => player.length));
  return h(
    "div",
    { class: "names", "--letters": longest },
    players.map((player) => button(player, () => chosen(player), { class: "name" })),
  );
}

// `chosen` says whether that settled it.
export function askWho(title, chosen) {
  openSheet(title, (now) => nameButtons(presentPlayers(now), closing(chosen)), presentPlayers);
}

export function openReports() {
  const { page, state } = picture;
  // Tied to this moment, so that two people who open this for one sighting make one report. A second tap insists.
  let { at } = picture;
  const report = (what) =>
    askWho(`${REPORTS[what]}: who?`, async (name) => {
      const made = await send("report", { at, what, players: [name] });
      at = picture.at;
      return made;
    });
  const reassign = () => askWho("Whose was it?", (name) => send("reassign", { players: [name] }));
  const offered = [
    ...page.reports.map((what) => button(REPORTS[what], () => report(what))),
    (page.ruling || state.round) && button("That was someone else", reassign),
  ].filter(Boolean);
  const poured = page.pours.length > 0 && page.centre === "cup";
  openSheet("Report", () => [
    choices(offered),
    poured &&
      textForm(
        `How much ${page.pours.at(-1).player} poured`,
        "Note",
        closing((text) => send("poured", { text })),
      ),
    !offered.length && !poured && h("p", {}, "There is nothing to report yet."),
  ]);
}

export function openRealCard() {
  const { at, page } = picture;
  const suits = (rank) =>
    openSheet(`${rank} of…`, () =>
      choices(Object.entries(SUITS).map(([suit, name]) => move(name, "draw", { at, card: rank + suit }))),
    );
  openSheet("Which card?", () =>
    h(
      "div",
      { class: "choices ranks" },
      page.cards.map(([rank]) => button(rank, () => suits(rank))),
    ),
  );
}

export function openMore() {
  const { page, state } = picture;
  openSheet("More", () => [
    textForm(
      "Anything you would say",
      "Say",
      closing((text) => send("say", { text })),
    ),
    choices(
      move("Skip this card", "skip"),
      button("Seats", openSeats),
      button("Rules and variants", openBook),
      page.real_cards ? move("Let the host deal", "host-cards") : move("Use real cards", "real-cards"),
      move("New game", "new-game"),
      !state.over && move("End game", "end-game"),
    ),
  ]);
}
