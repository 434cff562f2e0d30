// What is happening now: the card, its rule, the round, whose turn it is, and the host's last words.

import { cardBack, cardFace, drawing, ringOfCards, rulePicture, signalPicture } from "./art.js";
import { $, counted, h, update } from "./dom.js";

const URGENT_S = 3; // as the host ticks aloud
const CONFETTI = 36;
const WANTED = {
  player: "names a player",
  word: "gives a word to rhyme with",
  category: "names a category",
  answer: "is up",
  rule: "makes a rule",
  statement: "has never ever…",
};
const PICKS = { mate: "picks a mate", you: "picks who drinks", give: "hands out two", "kings-cup": "picks a partner" };

// Who is called on, and for what.
export function callFor({ state, page }) {
  if (state.paused) return ["Paused", ""];
  if (state.question) return ["", page.question];
  if (state.over) return ["", "That's the game."];
  if (!page.started) return ["", "Names, please: youngest first."];
  if (state.expects === "name") return ["", "Who's joining?"];
  if (page.table_referees) return ["", "Too loud to judge. Who drinks?"];
  if (state.expects === "draw") return [state.asked, state.card ? "draws next" : "draws first"];
  return [state.asked, (state.expects === "player" && PICKS[page.task]) || WANTED[state.expects]];
}

function heading(picture, above, title, text) {
  const widest = Math.max(title.length / 1.8, ...title.split(" ").map((word) => word.length)); // on two lines at most
  return h(
    "div",
    { class: "heading" },
    h("span", { class: "medal" }, picture),
    h("div", {}, h("p", { class: "above" }, above), h("h2", { "--letters": widest }, title)),
    h("p", { class: "explanation" }, text),
  );
}

function rule(card, wordings) {
  if (!card)
    return heading(drawing("cheers"), "Welcome to", "Kings Cup", "Any drink will do, and any sip may be skipped.");
  const titles = wordings.map((each) => each.title).join(" + ");
  const texts = wordings.map((each) => each.text).join(" ");
  return heading(rulePicture(wordings[0].rule), `${card.drawer}'s ${card.name}`, titles, texts);
}

function round({ kind, topic }, answers) {
  const said = answers.map(({ player, text, sure }) =>
    h("li", {}, h("small", {}, player), " ", text, !sure && h("span", { title: "As the host heard it" }, "?")),
  );
  return [
    h("div", {}, h("p", { class: "above" }, kind === "rhyme" ? "Rhyme with" : "The category is"), h("h2", {}, topic)),
    h("div", { id: "clock", role: "timer", "aria-label": "Seconds left" }),
    h("ol", { class: "answers", reversed: "", "aria-label": "Answers, latest first" }, said.reverse()),
  ];
}

function showClock({ seconds, allowed }) {
  const clock = $("clock");
  clock.hidden = seconds === null;
  clock.textContent = seconds;
  clock.style.setProperty("--share", seconds / allowed);
  clock.classList.toggle("urgent", seconds <= URGENT_S);
}

function confetti() {
  const piece = (_, n) => h("i", { "--x": (n * 37) % 100, "--y": (n * 59 + 7) % 96, "--n": n });
  return h("div", { class: "confetti", "aria-hidden": "true" }, Array.from({ length: CONFETTI }, piece));
}

export function showStage(picture) {
  const { state, page, heard, said } = picture;
  const { card } = page;
  const wordings = card && new Map(page.cards).get(card.rank);
  const [who, what] = callFor(picture);
  update($("left"), state.cards_left, () => `${counted(state.cards_left, "card")} left`);
  update($("ring"), [card, state.cards_left, state.over], () => [
    ringOfCards(state.cards_left),
    card ? cardFace(card) : cardBack(),
    state.over && confetti(),
  ]);
  update($("rule"), [card, wordings], () => rule(card, wordings));
  update($("round"), [state.round, page.round?.answers], () => state.round && round(state.round, page.round.answers));
  if (state.round) showClock(page.round);
  update($("call"), [who, what], () => h("p", { class: "call" }, who && h("b", {}, who), " ", what));
  update(
    $("signal"),
    [page.signal, said],
    () => page.signal && h("span", { class: "medal" }, signalPicture(page.signal)),
  );
  update($("heard"), heard, () => heard && ["Last heard ", h("q", {}, heard)]);
  update($("said"), said, () => said);
}
