// Names and seat order, before the game and during it.

import { openBook } from "./book.js";
import { $, button, h, textForm, update } from "./dom.js";
import { send } from "./link.js";
import { openSheet } from "./sheet.js";
import { hold } from "./steady.js";

const MAX_NAME = 40;

function seatList({ state: { over }, page: { started, seats, grouped } }) {
  const names = seats.map((seat) => seat.name);
  const row = ({ name, away, group }, place) => {
    const small = (face, label, move, fields = { players: [name] }, more = {}) =>
      button(face, () => send(move, fields), { class: "small", "aria-label": label, ...more });
    const swap = (face, way, other) => {
      const players = names.map((each, n) => (n === place ? names[other] : n === other ? name : each));
      return small(face, `Move ${name} ${way}`, "seat", { players }, { disabled: !names[other] && "" });
    };
    const toggle = (face, move, on) => small(face, `${name}: ${face}`, move, undefined, { "aria-pressed": String(on) });
    const states = [
      started && !over && toggle("away", away ? "back" : "away", away),
      grouped && ["guys", "girls"].map((each) => toggle(each, each, group === each)),
    ];
    const order = [swap("↑", "up", place - 1), swap("↓", "down", place + 1), small("×", `Remove ${name}`, "leave")];
    return h("li", {}, h("b", {}, name), h("span", {}, states, order));
  };
  return h("ol", { class: "seats" }, seats.map(row));
}

const seatFacts = ({ state, page }) => [
  state.over,
  page.grouped,
  page.seats.map(({ name, away, group }) => [name, away, group]),
];

// It is made once, so that a half-typed name outlasts the names that others add meanwhile.
const form = textForm("A player's name", "Add", (text) => send("join", { text }), { maxlength: MAX_NAME });

export function openSeats() {
  openSheet("Seats", (now) => [seatList(now), form], { facts: seatFacts, pauses: true });
}

export function showSetup(picture) {
  const { page } = picture;
  const cards = (label, move, on) => button(label, () => send(move), { "aria-pressed": String(on) });
  const changed = update(
    $("setup"),
    [page.started, page.real_cards, seatFacts(picture)],
    () =>
      !page.started && [
        h("h3", {}, "Seats: youngest first, then to the left"),
        seatList(picture),
        form,
        h(
          "div",
          { class: "row" },
          cards("The host deals", "host-cards", !page.real_cards),
          cards("Real cards", "real-cards", page.real_cards),
        ),
        h("div", { class: "row" }, button("Rules and variants", openBook)),
      ],
  );
  if (changed && !page.started) hold($("setup").querySelector(".seats"));
}
