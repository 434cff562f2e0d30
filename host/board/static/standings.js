// What lasts from card to card: the players, the Kings, the Jack rules and the book.

import { drawing, rulePicture } from "./art.js";
import { $, button, counted, h, textForm, toast, update } from "./dom.js";
import { request, send } from "./link.js";
import { closing, openSheet } from "./sheet.js";

const KINGS = 4;
const ROOMY_SEATS = 6; // any more are set in columns
const HUE_STEP = 67; // so that neighbours differ

// In seat order and never ranked: the host crowns nobody for drinking.
function players(seats, up, direction) {
  const seat = ({ name, away, drinks, roles, drinks_with }, place) => {
    const notes = [...roles, ...drinks_with.map((partner) => `${partner}'s mate`), ...(away ? ["Away"] : [])];
    return h(
      "li",
      { "aria-current": name === up && "true", class: away && "away", "--hue": 330 + place * HUE_STEP },
      h("span", { class: "initial", "aria-hidden": "true" }, [...name][0]),
      h(
        "span",
        { class: "who" },
        h("b", {}, name),
        notes.map((note) => h("small", {}, note)),
      ),
      h("span", { class: "tally", role: "img", "aria-label": counted(drinks, "drink") }, drinks),
    );
  };
  return [
    h("h3", {}, direction > 0 ? "Players" : "Players, in reverse", h("span", {}, "Drinks")),
    h("ol", { class: seats.length > ROOMY_SEATS && "crowd" }, seats.map(seat)),
  ];
}

function kings(pours, centre) {
  const king = (_, place) => {
    const pour = pours[place];
    const who = pour
      ? [h("b", {}, pour.player), pour.amount && h("small", {}, pour.amount)]
      : h("span", { class: "unseen" }, "To come");
    return h("li", { class: pour && "poured" }, drawing("crown"), who);
  };
  return [
    h("h3", {}, centre === "can" ? "Kings under the tab" : "Kings in the cup"),
    h("ol", {}, Array.from({ length: Math.max(KINGS, pours.length) }, king)),
  ];
}

let speaker;

async function playRecording(number) {
  speaker ??= new AudioContext(); // during the tap, which is when a phone allows it
  const response = await request(`/api/page/recordings/${number}`);
  if (!response) return;
  const sound = new AudioBufferSourceNode(speaker, {
    buffer: await speaker.decodeAudioData(await response.arrayBuffer()),
  });
  sound.connect(speaker.destination);
  sound.start();
  toast("Playing on this device.");
}

function openJackRule({ player, text, recorded }, number) {
  const amend = closing((text) => send("amend-rule", { number, text }));
  openSheet(`Rule ${number}, by ${player}`, () => [
    h(
      "div",
      { class: "choices" },
      button("Hear it from the host", () => send("read-rule", { number })),
      recorded && button("Hear it here", () => playRecording(number)),
    ),
    textForm("The rule's text", "Correct", amend, { value: text }),
  ]);
}

function jackRules(rules) {
  const item = (rule, place) =>
    h(
      "li",
      {},
      button([h("span", {}, rule.text), " ", h("small", {}, rule.player)], () => openJackRule(rule, place + 1)),
    );
  return rules.length > 0 && [h("h3", {}, "House rules"), h("ol", {}, rules.map(item))];
}

function book(cards, current) {
  const item = ([rank, wordings]) => {
    const title = wordings.map((each) => each.title).join(" + ");
    const explain = () => openSheet(`${rank}: ${title}`, () => wordings.map((each) => h("p", {}, each.text)));
    const face = [h("b", {}, rank), " ", rulePicture(wordings[0].rule), h("span", {}, title)];
    return h("li", { "aria-current": rank === current && "true" }, button(face, explain));
  };
  return [h("h3", {}, "The cards"), h("ol", {}, cards.map(item))];
}

function invitation({ address, code }) {
  return [
    h("img", { src: `/api/page/qr.svg?${address}`, alt: "QR code that opens the board" }),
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
  update($("jack-rules"), page.jack_rules, () => jackRules(page.jack_rules));
  update($("book"), [page.cards, page.card?.rank], () => book(page.cards, page.card?.rank));
  update($("invitation"), page.invitation, () => page.invitation && invitation(page.invitation));
}
