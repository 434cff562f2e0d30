// The table's rules, edited in the shape of a rules file. The host checks them, and says what is wrong.

import { button, h, put, toast } from "./dom.js";
import { changes, merge, withParts } from "./draft.js";
import { request, send } from "./link.js";
import { closing, openSheet } from "./sheet.js";

const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const NAMED_RANKS = { A: "Ace", J: "Jack", Q: "Queen", K: "King" };
const OWN = "own";
const MOST_RULES = 8; // on one card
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

function placeName(place) {
  const [section, key] = place.split(".");
  if (section === "cards") return `The ${NAMED_RANKS[key] ?? key}`;
  return NUMBERS[key] ?? Object.keys(SWITCHES).find((label) => SWITCHES[label][0] === key) ?? "The book";
}

function cardRow(rank, draft, titles, edit) {
  const rules = (draft.cards[rank] = [draft.cards[rank]].flat());
  const entry = (rule, place) => {
    const own = typeof rule !== "string";
    const pick = (name) =>
      name ? (rules[place] = name === OWN ? { title: "", say: "", drinks: "nobody" } : name) : rules.splice(place, 1);
    const free = Object.entries(titles).filter(([name]) => name === rule || !rules.includes(name));
    const options = { ...Object.fromEntries(free), [OWN]: "Our own card…", ...(rules.length > 1 && { "": "Take this rule off" }) };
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
  const disabled = rules.length >= MOST_RULES && "";
  const add = button("+", another, { class: "small", "aria-label": `Add a rule to ${rank}`, disabled });
  return h("li", { "data-place": `cards.${rank}` }, h("b", {}, rank), h("div", {}, rules.map(entry)), add);
}

// These outlast the sheet, so that closing it loses nothing.
let base, draft; // the host's rules as last seen, and the same with this phone's changes
let clashes = [];

// Brings in what others have changed. Gives what the host sent, and whether that clashes anew.
async function refresh() {
  const latest = await (await request("/api/page/books"))?.json();
  if (!latest) return null;
  const merged = merge(base ?? latest.rules, draft ?? latest.rules, latest.rules);
  [base, draft] = [latest.rules, merged.rules];
  clashes = changes(base, draft).filter((place) => [...clashes, ...merged.clashes].includes(place));
  return { ...latest, clashed: merged.clashes.length > 0 };
}

function editor({ books, titles, aside }) {
  const form = h("div", { class: "sheet-body editor" });
  const choices = { ...titles, "waterfall-drawer-last": `${titles["waterfall-drawer-last"]}, drawer last` };

  const edit = (change) => (value) => {
    const focused = document.activeElement.getAttribute("aria-label");
    change(value);
    draw();
    [...form.querySelectorAll("[aria-label]")].find((each) => each.getAttribute("aria-label") === focused)?.focus();
  };
  const book = (name) => {
    const choose = edit(() => (draft = merge(books[draft.extends], draft, books[name]).rules)); // the table's own stay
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
    h(
      "label",
      { class: "setting", "data-place": `options.${name}` },
      label,
      field(draft.options, name, { inputmode: "decimal", maxlength: 5 }),
    );

  function clash() {
    const theirs = (place) => {
      const [section, key] = place.split(".");
      const values = [key ? base[section][key] : base[section]].flat();
      return `${placeName(place)} is now ${values.map((each) => each?.title ?? choices[each] ?? each).join(" + ")}.`;
    };
    const keep = edit(() => ([draft, clashes] = [withParts(draft, clashes, base), []]));
    return h(
      "div",
      { class: "clash", role: "alert" },
      h("p", {}, "Someone else has saved. ", clashes.map(theirs).join(" "), " Saving puts yours in its place."),
      button("Keep theirs", keep),
    );
  }

  function point(place, why) {
    const row = form.querySelector(`[data-place="${place}"]`);
    row?.scrollIntoView({ block: "center" });
    row?.querySelector("input")?.focus({ preventScroll: true });
    toast(`${placeName(place)}: ${why}`);
  }

  // The host names a mistake's place as it would in a rules file.
  function refused(reason) {
    const [, place, why] = reason.match(/^((?:cards|options)\.\w+)[\w.]*: (.*)/) ?? [];
    if (place) point(place, why);
    else toast(reason);
  }

  async function save() {
    const untitled = RANKS.find((rank) => draft.cards[rank].some((rule) => rule.title?.trim() === ""));
    if (untitled) return point(`cards.${untitled}`, "your own card needs a title.");
    const latest = await refresh();
    draw();
    if (!latest || latest.clashed) return false;
    const saved = await send("rules", { at: latest.at, rules: draft }, refused);
    if (saved) [base, clashes] = [structuredClone(draft), []];
    return saved;
  }
  let saving;
  const saveOnce = () => (saving ??= save().finally(() => (saving = null)));

  function draw() {
    const start = (label, rules) =>
      button(
        label,
        edit(() => ([draft, clashes] = [structuredClone(rules()), []])),
      );
    put(
      form,
      ...(aside ? [h("p", {}, `The host's rules file holds other rules than these. Saving keeps it as ${aside}.`)] : []),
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
      h(
        "div",
        { class: "row" },
        start("Drop my changes", () => base),
        start("Back to the plain book", () => ({ ...books[draft.extends], groups: draft.groups })),
      ),
      h(
        "div",
        { class: "save" },
        clashes.length > 0 && clash(),
        button("Save and play by these", closing(saveOnce), { class: "primary" }),
      ),
    );
  }
  draw();
  return form;
}

export async function openBook() {
  const latest = await refresh();
  if (!latest) return;
  const form = editor(latest);
  const unsaved = () => changes(base, draft).length > 0;
  const onclose = () => unsaved() && toast("Not saved. Your changes are waiting in Rules and variants.");
  openSheet("Rules and variants", () => form, { pauses: true, onclose });
  if (unsaved()) toast("These include your unsaved changes.");
}
