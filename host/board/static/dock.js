// The moves, within reach of a thumb: what the game is waiting for, and below it what can be done at any time.

import { $, button, h, textForm, update } from "./dom.js";
import { send } from "./link.js";
import { askWho, nameButtons, openMore, openRealCard, openReports, presentPlayers } from "./menus.js";
import { callFor } from "./stage.js";

// A finger already on its way to the old buttons must not press the new ones: that would be a second draw.
const SETTLE_MS = 700;
const PROMPTS = { word: "A word", category: "A category", answer: "The answer", rule: "The rule" };

const move = (label, name, fields, look) => button(label, () => send(name, fields), { class: look });
const primary = (label, name, fields) => move(label, name, fields, "primary");
const row = (...buttons) => h("div", { class: "row" }, buttons);
const names = (players, name, fields) => nameButtons(players, (player) => send(name, { ...fields, players: [player] }));

function choosing({ state, page }, players) {
  if (page.table_referees) return [names(players, "report", { what: "lost" }), row(move("Skip", "skip"))];
  const split = () =>
    askWho("One each: the first", (first) =>
      askWho("And the second", (second) => send("choose", { players: [first, second] })),
    );
  const others = players.filter((player) => player !== state.asked);
  return [
    names(page.task === "mate" || page.task === "kings-cup" ? others : players, "choose"),
    page.task === "give" && row(button("One each for two players", split)),
    page.task === "kings-cup" && row(move("Nobody", "choose")),
  ];
}

function drawing({ page }, players) {
  return [
    page.awaits_report && [
      h("p", { class: "above" }, "Who lost? Tap a name, or just draw."),
      names(players, "report", { what: "lost" }),
    ],
    row(page.real_cards ? button("Name the card", openRealCard, { class: "primary" }) : primary("Draw", "draw")),
  ];
}

function wanted(picture, players) {
  const { state, page } = picture;
  const typed = () => textForm(PROMPTS[state.expects], "Say", (text) => send("answer", { text }));
  if (state.paused) return row(primary("Resume", "resume"));
  if (state.question) return row(primary("Yes", "yes"), move("No", "no", {}, "primary other"));
  if (state.over) return row(primary("New game", "new-game"));
  if (!page.started) return row(primary("Start the game", "start"));
  switch (state.expects) {
    case "draw":
      return drawing(picture, players);
    case "player":
      return choosing(picture, players);
    case "name":
      return [textForm("Their name", "Join", (text) => send("answer", { text })), row(move("Skip", "skip"))];
    case "statement":
      return row(
        button("Someone has", () => askWho("Who has?", (name) => send("report", { what: "has", players: [name] }))),
        primary("Next", "statement"),
      );
    case "answer":
      return [typed(), row(move("Give up", "pass"), move("Challenge", "challenge"), move("A repeat", "repeat"))];
    case "rule":
      return [
        typed(),
        h(
          "div",
          { class: "choices" },
          state.house_rules.map((_, n) => move(`Cancel rule ${n + 1}`, "cancel-rule", { number: n + 1 })),
        ),
      ];
    default:
      return typed();
  }
}

function tools(started) {
  const always = started
    ? [button("Report", openReports), move("Object", "objection"), move("Undo", "undo"), move("Pause", "pause")]
    : [];
  return row(always, started && button("More", openMore));
}

function settle(element) {
  const buttons = element.querySelectorAll("button[type=button]");
  buttons.forEach((each) => each.setAttribute("aria-disabled", "true")); // unlike `disabled`, this keeps the focus
  setTimeout(() => buttons.forEach((each) => each.removeAttribute("aria-disabled")), SETTLE_MS);
}

export function showDock(picture) {
  const { state, page } = picture;
  const [who, what] = callFor(picture);
  const players = presentPlayers(picture);
  const facts = [
    who,
    what,
    players,
    state.expects,
    state.cards_left,
    state.round,
    page.task,
    page.awaits_report,
    page.real_cards,
  ];
  const build = () => [h("p", { class: "call" }, who && h("b", {}, who), " ", what), wanted(picture, players)];
  if (update($("moves"), facts, build)) settle($("moves"));
  update($("tools"), page.started, () => tools(page.started));
}

$("moves").addEventListener(
  "click",
  (event) => event.target.closest("[aria-disabled]") && event.stopPropagation(),
  true,
);
// The page leaves room for the dock, whose height changes with the moves on offer.
new ResizeObserver(() => document.body.style.setProperty("--dock", `${$("dock").offsetHeight}px`)).observe($("dock"));
