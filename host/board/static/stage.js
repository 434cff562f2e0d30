// What is happening now: the card, its rule, the round or the recap, whose turn it is, and the host's last words.

import { cardBack, cardFace, ringOfCards, rulePicture, signalPicture } from "./art.js";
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
  if (page.short_handed) return ["", "It takes three. Who's joining, or back?"];
  if (page.table_referees) return ["", "Too loud to judge. Who drinks?"];
  if (state.expects === "draw") return [state.asked, state.card ? "draws next" : "draws first"];
  return [state.asked, (state.expects === "player" && PICKS[page.task]) || WANTED[state.expects]];
}

export const callLine = ([who, what]) => [who && h("b", {}, who), " ", h("span", {}, what)];

// The picture, the line above, the title and the explanation.
function headline({ state, page: { card, cup } }) {
  if (state.round) {
    const { kind, topic } = state.round;
    return [kind, kind === "rhyme" ? "Rhyme with" : "The category is", topic, ""];
  }
  if (cup) return ["kings-cup", state.over ? "That's the game" : `${card.drawer}'s ${card.name}`, cup, ""];
  if (state.over) return ["kings-cup", "Kings Cup", "That's the game", ""];
  if (!card) return ["social", "Welcome to", "Kings Cup", "Any drink will do, and any sip may be skipped."];
  const all = (part, between) => card.rules.map((each) => each[part]).join(between);
  return [card.rules[0].rule, `${card.drawer}'s ${card.name}`, all("title", " + "), all("text", " ")];
}

function answers({ answers: given }) {
  const answer = ({ player, text, sure }) =>
    h("li", {}, h("small", {}, player), " ", text, !sure && h("span", { title: "As the host heard it" }, "?"));
  const list = { class: "answers", reversed: "", "aria-label": "Answers, latest first" };
  return given.length > 0 && h("ol", list, given.map(answer).reverse());
}

function showClock(round) {
  const clock = $("clock");
  clock.hidden = round?.seconds == null;
  $("ring").classList.toggle("timed", !clock.hidden);
  if (clock.hidden) return;
  clock.textContent = round.seconds;
  clock.style.setProperty("--share", round.seconds / round.allowed);
  clock.classList.toggle("urgent", round.seconds <= URGENT_S);
}

function confetti() {
  const piece = (_, n) => h("i", { "--x": (n * 37) % 100, "--y": (n * 59 + 7) % 96, "--n": n });
  return h("div", { class: "confetti", "aria-hidden": "true" }, Array.from({ length: CONFETTI }, piece));
}

export function showStage(picture) {
  const { state, page, heard } = picture;
  const { card, recap, speaker } = page;
  const [rule, above, title, explanation] = headline(picture);
  const call = callFor(picture);
  const said = recap.length ? picture.said.split(recap[0])[0] : picture.said; // the recap has its own place
  update($("left"), state.cards_left, () => `${counted(state.cards_left, "card")} left`);
  update($("deck"), [card?.name, state.cards_left, state.over], () => [
    ringOfCards(state.cards_left),
    card ? cardFace(card) : cardBack(),
    state.over && confetti(),
  ]);
  showClock(page.round);
  update($("rule"), [rule, above, title], () => [
    h("span", { class: "medal" }, rulePicture(rule)),
    h("div", {}, h("p", { class: "above" }, above), h("h2", {}, title)),
  ]);
  update($("explanation"), explanation, () => explanation);
  update($("round"), page.round?.answers, () => page.round && answers(page.round));
  update($("recap"), recap, () => recap.length > 0 && h("ul", {}, recap.map((line) => h("li", {}, line))));
  update($("call"), call, () => h("p", { class: "call" }, callLine(call)));
  update(
    $("signal"),
    [page.signal, said],
    () => page.signal && h("span", { class: "medal" }, signalPicture(page.signal)),
  );
  const whose = speaker && [" ", h("span", {}, "Sounded like ", h("b", {}, speaker))];
  update($("heard"), [heard, speaker], () => heard && ["Last heard ", h("q", {}, heard), whose]);
  if (update($("said"), said, () => said)) $("words").scrollTop = 0;
}
