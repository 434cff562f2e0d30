// What lasts from card to card: the players, the Kings, the roles and the book.

import { drawing, rulePicture } from "./art.js";
import { $, button, counted, h, update } from "./dom.js";
import { openSheet } from "./sheet.js";

const KINGS = 4;
const HUE_STEP = 67; // so that neighbours differ
const [SHORT_NAME, ROW_LETTERS, TALLY_LETTERS] = [9, 96, 5]; // in letters, at the smallest size
const SHORT_TITLE = 15;
const SIZES = [1.9, 1.6, 1.45, 1.3, 1.2]; // of a name, in rem, by the number of rows

// On a wide screen: even rows, and as few as the names allow.
function arrangement(seats) {
  const longest = (parts) => Math.max(...parts.map((part) => part.length));
  const names = seats.map(({ name }) => name);
  const room = Math.floor(ROW_LETTERS / (longest(names.flatMap((name) => name.split(/[ -]/))) + TALLY_LETTERS));
  const most = Math.min(longest(names) <= SHORT_NAME ? 5 : 4, room);
  const rows = Math.ceil(seats.length / most);
  return { "--columns": Math.ceil(seats.length / rows), "--size": `${SIZES[rows - 1] ?? 1}rem` };
}

// In seat order and never ranked: the host crowns nobody for drinking.
function players(seats, up, direction) {
  const seat = ({ name, away, drinks }, place) =>
    h(
      "li",
      { "aria-current": name === up && "true", class: away && "away", "--hue": 330 + place * HUE_STEP },
      h("span", { class: "who" }, h("b", {}, name), away && [" ", h("small", {}, "away")]),
      h("span", { class: "tally", role: "img", "aria-label": counted(drinks, "drink") }, drinks),
    );
  return [
    h("h3", {}, direction > 0 ? "Players and their drinks" : "Players and their drinks, playing in reverse"),
    h("ol", arrangement(seats), seats.map(seat)),
  ];
}

function kings(pours, centre) {
  const king = (_, place) => {
    const pour = pours[place];
    const who = pour && h("span", {}, h("b", {}, pour.player), pour.amount && [" ", h("small", {}, pour.amount)]);
    return h("li", { class: pour && "poured", "aria-label": !pour && "To come" }, drawing("crown"), who);
  };
  return [
    h("h3", {}, centre === "can" ? "Kings under the tab" : "Kings in the cup"),
    h("ol", {}, Array.from({ length: Math.max(KINGS, pours.length) }, king)),
  ];
}

function roles(held, mates) {
  const line = (rule, ...words) => h("li", {}, h("span", { class: "medal" }, rulePicture(rule)), h("span", {}, words));
  const name = (player) => h("b", {}, player);
  const pair = ([partner, mate], place) => {
    const returned = mates.findIndex(([from, to]) => from === mate && to === partner);
    if (returned < 0) return line("mate", name(mate), " drinks with ", name(partner));
    return place < returned && line("mate", name(partner), " and ", name(mate), " drink together");
  };
  const lines = [...held.map(({ rule, title, player }) => line(rule, `${title} `, name(player))), ...mates.map(pair)];
  return lines.length > 0 && h("ul", {}, lines);
}

function book(cards, current) {
  const item = ([rank, wordings]) => {
    const title = wordings.map((each) => each.title).join(" + ");
    const explain = () => openSheet(`${rank}: ${title}`, () => wordings.map((each) => h("p", {}, each.text)));
    const name = h("span", { class: title.length > SHORT_TITLE && "long" }, title);
    const face = [h("b", {}, rank), " ", rulePicture(wordings[0].rule), name];
    return h("li", { "aria-current": rank === current && "true" }, button(face, explain));
  };
  return [h("h3", {}, "The cards"), h("ol", {}, cards.map(item))];
}

function invitation({ address, code }) {
  const src = `/api/page/qr.svg?${address}-${code}`; // a browser reuses the picture of an address that it has seen
  return [
    h("img", { src, alt: "QR code that opens the board" }),
    h("div", {}, h("h3", {}, "Scan to join"), h("p", {}, address), h("p", {}, "Code ", h("b", {}, code))),
  ];
}

export function showStandings({ state, page }) {
  const up = state.asked;
  update(
    $("players"),
    [page.seats, up, page.direction],
    () => page.seats.length > 0 && players(page.seats, up, page.direction),
  );
  update($("kings"), [page.started, page.pours, page.centre], () => page.started && kings(page.pours, page.centre));
  update($("roles"), [page.roles, state.mates], () => roles(page.roles, state.mates));
  update($("book"), [page.cards, page.card?.rank], () => book(page.cards, page.card?.rank));
  update($("invitation"), page.invitation, () => page.invitation && invitation(page.invitation));
}
