// Playing cards, the ring and the pictures. The shapes are in art.svg.

import { svg } from "./dom.js";

const use = (name, attributes) => svg("use", { href: `/static/art.svg#${name}`, ...attributes });

// Each pip's column (-1 to 1) and row (-1 to 1).
const sides = (...rows) =>
  rows.flatMap((row) => [
    [-1, row],
    [1, row],
  ]);
const middle = (...rows) => rows.map((row) => [0, row]);
const PIPS = {
  2: middle(-1, 1),
  3: middle(-1, 0, 1),
  4: sides(-1, 1),
  5: [...sides(-1, 1), ...middle(0)],
  6: sides(-1, 0, 1),
  7: [...sides(-1, 0, 1), ...middle(-0.5)],
  8: [...sides(-1, 0, 1), ...middle(-0.5, 0.5)],
  9: [...sides(-1, -1 / 3, 1 / 3, 1), ...middle(0)],
  10: [...sides(-1, -1 / 3, 1 / 3, 1), ...middle(-2 / 3, 2 / 3)],
};
const HALF_TURN = "rotate(180 125 175)";

function pip(suit, x, y, size, inverted = false) {
  const transform = `translate(${x} ${y}) rotate(${inverted ? 180 : 0}) scale(${size / 100}) translate(-50 -50)`;
  return use(suit, { transform, fill: "currentColor" });
}

function middleOf(rank, suit) {
  if (!suit) return svg("text", { x: 125, y: 225, class: "rank-alone" }, rank); // a real card, said without its suit
  if (rank === "A") return pip(suit, 125, 175, 130);
  if (PIPS[rank]) return PIPS[rank].map(([x, y]) => pip(suit, 125 + 43 * x, 175 + 104 * y, 52, y > 0));
  const half = (transform) => svg("g", { transform }, use(`court-${rank}`, { class: "court" }), pip(suit, 71, 54, 28));
  return [svg("rect", { x: 52, y: 32, width: 146, height: 286, rx: 6, class: "frame" }), half(null), half(HALF_TURN)];
}

export function cardFace({ rank, suit, name }) {
  const corner = (transform) =>
    svg(
      "g",
      { transform },
      svg("text", { x: 28, y: 48, class: `index rank-${rank}` }, rank),
      suit && pip(suit, 28, 72, 28),
    );
  return svg(
    "svg",
    { viewBox: "0 0 250 350", class: `card suit-${suit}`, role: "img", "aria-label": name },
    svg("rect", { width: 250, height: 350, rx: 18, class: "paper" }),
    corner(null),
    corner(HALF_TURN),
    middleOf(rank, suit),
  );
}

export function cardBack() {
  return svg(
    "svg",
    { viewBox: "0 0 250 350", class: "card", role: "img", "aria-label": "No card drawn yet" },
    svg("rect", { width: 250, height: 350, rx: 18, class: "paper" }),
    svg("rect", { x: 13, y: 13, width: 224, height: 324, rx: 10, class: "back" }),
    svg("rect", { x: 27, y: 27, width: 196, height: 296, rx: 6, class: "stitches" }),
    svg("image", { href: "/static/icon.svg", x: 60, y: 110, width: 130, height: 130 }),
  );
}

const DECK = 52;
const SCATTER = 21; // shares no factor with 52, so the ring thins evenly. It says nothing of which cards are left

export function ringOfCards(left) {
  const places = Array.from({ length: DECK }, (_, place) => {
    const transform = `rotate(${(place * 360) / DECK}) translate(0 -88) rotate(18)`;
    return (
      (place * SCATTER) % DECK < left && svg("rect", { x: -6.5, y: -9, width: 13, height: 18, rx: 1.6, transform })
    );
  });
  return svg("svg", { viewBox: "-100 -100 200 200", class: "ring", "aria-hidden": "true" }, places);
}

const PICTURES = {
  waterfall: ["waterfall", "waterfall-drawer-last"],
  you: ["you", "give"],
  mug: ["me", "take"],
  cheers: ["social", "guys", "girls"],
  floor: ["floor", "floor-master"],
  heaven: ["heaven", "heaven-master"],
  thumb: ["thumb-master"],
  nose: ["nose"],
  mate: ["mate"],
  rhyme: ["rhyme"],
  list: ["categories", "never-have-i-ever"],
  gavel: ["make-a-rule"],
  answered: ["question-master", "questions"],
  crown: ["kings-cup"],
  reverse: ["reverse"],
};
const SIGNALS = {
  ring: "a circle cut through",
  floor: "a finger pointed at the floor",
  thumb: "a finger pointed at the table",
  heaven: "a finger pointed at the ceiling",
  nose: "a finger on the nose",
  answered: "a finger on the lips",
  waterfall: "fingers falling",
  crown: "a crown",
  foul: "a whistle",
};

export function drawing(name, label = { "aria-hidden": "true" }) {
  return svg("svg", { viewBox: "-4 -4 108 108", class: "drawing", ...label }, use(name));
}

export const suitPicture = (suit) =>
  svg("svg", { viewBox: "0 0 100 100", "aria-hidden": "true" }, use(suit, { fill: "currentColor" }));

export const signalPicture = (name) => drawing(name, { role: "img", "aria-label": `Signal: ${SIGNALS[name]}` });

export const rulePicture = (rule) =>
  drawing(Object.keys(PICTURES).find((name) => PICTURES[name].includes(rule)) ?? "star");
