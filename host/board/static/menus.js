// The sheets behind the dock's buttons.

import { suitPicture } from "./art.js";
import { dial } from "./banter.js";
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
  return h(
    "div",
    { class: "names" },
    players.map((player) => button(player, () => chosen(player), { class: "name" })),
  );
}

// For a sheet that must not outlast the turn on which it was opened.
function turnEnded() {
  const turn = ({ state, page }) => JSON.stringify([state.cards_left, page.owed, page.awaits_report]);
  const opened = turn(picture);
  return (now) => turn(now) !== opened && "Someone got there first.";
}

// `chosen` says whether that settled it.
export function askWho(title, chosen, { among, forThisTurn } = {}) {
  const facts = (now) => presentPlayers(now).filter((player) => among?.includes(player) ?? true);
  openSheet(title, (now) => nameButtons(facts(now), closing(chosen)), { facts, lapsed: forThisTurn ? turnEnded() : null });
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

// A card that is gone can still be tapped, since the host may have miscounted. It then asks whether the table is sure.
export function openRealCard() {
  const { cards, drawn } = picture.page;
  const options = { lapsed: turnEnded() };
  const left = (rank) => Object.keys(SUITS).length - drawn.filter((card) => card.replace(/[HDCS]$/, "") === rank).length;
  const choice = (name, face, note, gone, onclick, look = "") =>
    button([h("b", {}, face), h("small", {}, gone ? "gone" : note)], onclick, {
      class: `${look} ${gone ? "gone" : ""}`,
      "aria-label": gone ? `${name}, gone` : name,
    });
  const suit = (rank, [letter, name]) => {
    const draw = closing(() => send("draw", { card: rank + letter }));
    const gone = drawn.includes(rank + letter) || left(rank) <= 0;
    return choice(name, [rank, suitPicture(letter)], name, gone, draw, `suit-${letter}`);
  };
  const picker = (title, buttons) => openSheet(title, () => h("div", { class: "picker" }, buttons), options);
  const suits = (rank) =>
    picker(
      "Which suit?",
      Object.entries(SUITS).map((each) => suit(rank, each)),
    );
  picker(
    "Which card?",
    cards.map(([rank]) => choice(rank, rank, `${left(rank)} left`, left(rank) <= 0, () => suits(rank))),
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
      !state.over && move("Skip this card", "skip"),
      button("Seats", openSeats),
      button("Rules and variants", openBook),
      page.real_cards ? move("Let the host deal", "host-cards") : move("Use real cards", "real-cards"),
      move("New game", "new-game"),
      !state.over && move("End game", "end-game"),
    ),
    dial,
  ]);
}
