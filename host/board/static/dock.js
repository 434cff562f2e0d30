// The moves, within reach of a thumb: what the game is waiting for, and below it what can be done at any time.

import { $, button, h, textForm, update } from "./dom.js";
import { send } from "./link.js";
import { askWho, nameButtons, openMore, openRealCard, openReports, presentPlayers } from "./menus.js";
import { openSeats } from "./seats.js";
import { callFor, callLine } from "./stage.js";
import { hold } from "./steady.js";

// Two people who see one mistake both reach for Undo, and the slower would take back a good move.
const UNDO_SETTLE_MS = 1200;
const FEW = 6; // any more names would bury the game, so they get a sheet
const PROMPTS = { word: "A word", category: "A category", answer: "The answer", rule: "The rule", name: "Their name" };
const REPLIES = { "too-few": ["End the game", "Wait"] }; // any other question takes a yes or a no

const move = (label, name, fields, look) => button(label, () => send(name, fields), { class: look });
const primary = (label, name, fields) => move(label, name, fields, "primary");
const row = (...buttons) => h("div", { class: "row" }, buttons);

function names(title, players, name, fields) {
  const chosen = (player) => send(name, { ...fields, players: [player] });
  if (players.length <= FEW) return nameButtons(players, chosen);
  return row(button(title, () => askWho(title, chosen, { among: players, forThisTurn: true }), { class: "name" }));
}

function choosing({ state, page }, players) {
  if (page.table_referees) return [names("Who lost?", players, "report", { what: "lost" }), row(move("Skip", "skip"))];
  const ask = (title, chosen) => askWho(title, chosen, { forThisTurn: true });
  const split = () =>
    ask("One each: the first", (first) => ask("And the second", (second) => send("choose", { players: [first, second] })));
  const others = players.filter((player) => player !== state.asked);
  return [
    names("Pick a player", page.task === "mate" || page.task === "kings-cup" ? others : players, "choose"),
    page.task === "give" && row(button("One each for two players", split)),
    page.task === "kings-cup" && row(move("Nobody", "choose")),
  ];
}

function drawing({ page }, players) {
  return [
    page.awaits_report && [
      players.length <= FEW && h("p", { class: "above" }, "Who lost? Tap a name, or just draw."),
      names("Who lost?", players, "report", { what: "lost" }),
    ],
    row(page.real_cards ? button("Name the card", openRealCard, { class: "primary" }) : primary("Draw", "draw")),
  ];
}

// The host has heard a forbidden word, and may have a guess at whose it was.
function blaming(guess, players) {
  const report = (player) => send("report", { what: "rule", players: [player] });
  if (!guess) return [names("Who was it?", players, "report", { what: "rule" }), row(move("Nobody", "no"))];
  const other = button("Someone else", () => askWho("Who was it?", report, { forThisTurn: true }));
  return row(other, primary("Yes", "yes"), move("No", "no", {}, "primary other"));
}

function wanted(picture, players) {
  const { state, page } = picture;
  if (state.paused) return row(primary("Resume", "resume"));
  if (state.question?.kind === "broke-rule") return blaming(state.question.text, players);
  if (state.question) {
    const [yes, no] = REPLIES[state.question.kind] ?? ["Yes", "No"];
    return row(primary(yes, "yes"), move(no, "no", {}, "primary other"));
  }
  if (state.over) return row(button("Seats", openSeats), primary("New game", "new-game"));
  if (!page.started) return row(primary("Start the game", "start"));
  if (state.expects === "name") return row(move("Skip", "skip"));
  if (page.short_handed) return row(button("Seats", openSeats, { class: "primary" }));
  switch (state.expects) {
    case "draw":
      return drawing(picture, players);
    case "player":
      return choosing(picture, players);
    case "statement":
      return row(
        button("Someone has", () => askWho("Who has?", (name) => send("report", { what: "has", players: [name] }))),
        primary("Next", "statement"),
      );
    case "answer":
      return row(move("Give up", "pass"), move("Challenge", "challenge"), move("A repeat", "repeat"));
    case "rule":
      return h(
        "div",
        { class: "choices" },
        state.house_rules.map((_, n) => move(`Cancel rule ${n + 1}`, "cancel-rule", { number: n + 1 })),
      );
  }
}

// The box lasts as long as the turn that it is for, and so does what has been typed in it.
function showBox({ state, page }) {
  const prompt = page.started && PROMPTS[state.expects];
  $("typed").hidden = !prompt;
  const build = () => textForm(prompt, state.expects === "name" ? "Join" : "Say", (text) => send("answer", { text }));
  if (prompt) update($("typed"), [prompt, page.owed], build);
  else if (!page.owed) update($("typed"), null, () => null);
}

const [objection, undo, pause] = [move("Object", "objection"), move("Undo", "undo"), move("Pause", "pause")];
const tools = [button("Report", openReports), objection, undo, pause, button("More", openMore)];
let shownAt;

export function showDock(picture) {
  const { state, page } = picture;
  const call = callFor(picture);
  const players = presentPlayers(picture);
  const facts = [call, players, state.expects, state.cards_left, page.owed, page.awaits_report, page.real_cards];
  update($("prompt"), call, () => callLine(call));
  showBox(picture);
  if (update($("moves"), facts, () => wanted(picture, players))) hold($("moves"));
  update($("tools"), page.started, () => page.started && tools);
  pause.disabled = state.over; // not hidden, or Undo would move under a thumb
  if (shownAt && shownAt !== picture.at) {
    hold(objection);
    hold(undo, UNDO_SETTLE_MS);
  }
  shownAt = picture.at;
}

// The page leaves room for the dock, whose height changes with the moves on offer.
new ResizeObserver(() => document.body.style.setProperty("--dock", `${$("dock").offsetHeight}px`)).observe($("dock"));
