// The table's rules, edited in the shape of a rules file. The host checks them, and says what is wrong.

import { button, h, put } from "./dom.js";
import { request, send } from "./link.js";
import { closing, openSheet } from "./sheet.js";

const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const OWN = "own";
const DRINKERS = {
  nobody: "Nobody drinks",
  everyone: "Everyone drinks",
  drawer: "The drawer drinks",
  chosen: "The drawer picks who drinks",
  left: "The player on the left drinks",
  right: "The player on the right drinks",
};
const CARD_VARIANTS = {
  "Guys and Girls": { 5: "guys", 6: "girls" },
  "Never Have I Ever on the Jack": { J: "never-have-i-ever" },
  "Thumb Master on the Queen": { Q: "thumb-master" },
  "Social on the Ten": { 10: "social" },
};
// The option, and its value when off and when on.
const SWITCHES = {
  "Waterfalls stop at five": ["waterfall_count", 0, 5],
  "The cup may be split": ["split_cup", false, true],
  "A can in place of the cup": ["centre", "cup", "can"],
  "Play the whole deck": ["ends", "fourth-king", "last-card"],
  "Breaking the ring costs a drink": ["ring_penalty", false, true],
  "Exact rhymes only": ["rhymes", "near", "exact"],
  "Mates last all game": ["mates", "latest", "chain"],
  "Mates go both ways": ["mutual_mates", false, true],
};
const NUMBERS = {
  rhyme_seconds: "Seconds for a rhyme",
  category_seconds: "Seconds in Categories",
  rule_penalty: "Drinks for breaking a rule",
};

function select(label, options, value, changed) {
  const option = ([name, text]) => h("option", { value: name, selected: name === value && "" }, text);
  return h(
    "select",
    { "aria-label": label, onchange: (event) => changed(event.target.value) },
    Object.entries(options).map(option),
  );
}

const field = (holder, name, attributes) =>
  h("input", { value: holder[name], oninput: (event) => (holder[name] = event.target.value), ...attributes });

const tick = (label, on, changed) =>
  h(
    "label",
    { class: "setting" },
    label,
    h("input", {
      type: "checkbox",
      "aria-label": label,
      checked: on && "",
      onchange: (event) => changed(event.target.checked),
    }),
  );

function cardRow(rank, draft, titles, edit) {
  const rules = (draft.cards[rank] = [draft.cards[rank]].flat());
  const entry = (rule, place) => {
    const own = typeof rule !== "string";
    const pick = (name) =>
      name ? (rules[place] = name === OWN ? { title: "", say: "", drinks: "nobody" } : name) : rules.splice(place, 1);
    const options = { ...titles, [OWN]: "Our own card…", ...(rules.length > 1 && { "": "Take this rule off" }) };
    return [
      select(`Rule ${place + 1} on ${rank}`, options, own ? OWN : rule, edit(pick)),
      own && [
        field(rule, "title", { "aria-label": `Title for ${rank}`, placeholder: "Title", maxlength: 40 }),
        field(rule, "say", {
          "aria-label": `What the host says for ${rank}`,
          placeholder: "What the host says",
          maxlength: 300,
        }),
        select(`Who drinks on ${rank}`, DRINKERS, rule.drinks, (name) => (rule.drinks = name)),
      ],
    ];
  };
  const another = edit(() => rules.push(Object.keys(titles).find((name) => !rules.includes(name))));
  const add = button("+", another, { class: "small", "aria-label": `Add a rule to ${rank}` });
  return h("li", {}, h("b", {}, rank), h("div", {}, rules.map(entry)), add);
}

function editor({ rules, books, titles }) {
  const form = h("div", { class: "sheet-body editor" });
  const choices = { ...titles, "waterfall-drawer-last": `${titles["waterfall-drawer-last"]}, drawer last` };
  let draft = rules;

  const edit = (change) => (value) => {
    const focused = document.activeElement.getAttribute("aria-label");
    change(value);
    draw();
    [...form.querySelectorAll("[aria-label]")].find((each) => each.getAttribute("aria-label") === focused)?.focus();
  };
  const book = (name) => {
    const choose = edit(() => (draft = { ...structuredClone(books[name]), groups: draft.groups }));
    return button(name, choose, { "aria-label": `The ${name} book`, "aria-pressed": String(draft.extends === name) });
  };
  const variant = ([label, cards]) => {
    const ranks = Object.keys(cards);
    const plain = (rank) =>
      [books[draft.extends], books.official].map((each) => each.cards[rank]).find((rule) => rule !== cards[rank]);
    const set = (on) => ranks.forEach((rank) => (draft.cards[rank] = on ? cards[rank] : plain(rank)));
    return tick(
      label,
      ranks.every((rank) => [draft.cards[rank]].flat().includes(cards[rank])),
      edit(set),
    );
  };
  const option = ([label, [name, off, on]]) =>
    tick(label, draft.options[name] !== off, (ticked) => (draft.options[name] = ticked ? on : off));
  const number = ([name, label]) =>
    h("label", { class: "setting" }, label, field(draft.options, name, { inputmode: "decimal", maxlength: 5 }));

  function draw() {
    put(
      form,
      h("h3", {}, "Book"),
      h("div", { class: "row books" }, Object.keys(books).map(book)),
      h("h3", {}, "Variants"),
      h(
        "div",
        {},
        Object.entries(CARD_VARIANTS).map(variant),
        Object.entries(SWITCHES).map(option),
        Object.entries(NUMBERS).map(number),
      ),
      h("h3", {}, "Cards"),
      h(
        "ol",
        {},
        RANKS.map((rank) => cardRow(rank, draft, choices, edit)),
      ),
      button(
        "Save and play by these",
        closing(() => send("rules", { rules: draft })),
        { class: "primary save" },
      ),
    );
  }
  draw();
  return form;
}

export async function openBook() {
  const response = await request("/api/page/books");
  if (!response) return;
  const form = editor(await response.json());
  openSheet("Rules and variants", () => form);
}
