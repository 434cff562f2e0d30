// Building the page. Strings become text nodes, so nothing that a player types is ever read as markup.

export const $ = (id) => document.getElementById(id);

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  element.append(...present(children));
  return element;
}

export const h = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const button = (label, onclick, attributes = {}) =>
  h("button", { type: "button", onclick, ...attributes }, label);

export const put = (element, ...children) => element.replaceChildren(...present(children));

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

const shown = new WeakMap();
const labelOf = (control) => control.getAttribute("aria-label") ?? control.textContent;

// Rebuilds a part only when its facts change, so that half-typed text, focus and animations survive other updates.
export function update(element, facts, build) {
  const key = JSON.stringify([facts]);
  if (shown.get(element) === key) return false;
  shown.set(element, key);
  const focused = element.contains(document.activeElement) && document.activeElement;
  put(element, build());
  element.scrollTop = 0;
  if (focused) {
    const controls = [...element.querySelectorAll("button, input, select")];
    const same = controls.find((each) => each.tagName === focused.tagName && labelOf(each) === labelOf(focused));
    (same ?? controls.find((each) => each.tagName === focused.tagName))?.focus({ preventScroll: true });
  }
  return true;
}

// One line of text and its button. `submit` says whether the text was taken; if not, it stays to be corrected.
export function textForm(label, action, submit, { value = "", maxlength = 300 } = {}) {
  const input = h("input", {
    "aria-label": label,
    placeholder: label,
    value,
    maxlength,
    required: "",
    autocomplete: "off",
  });
  async function onsubmit(event) {
    event.preventDefault();
    const text = input.value;
    if ((await submit(text)) && input.value === text) input.value = "";
  }
  return h("form", { class: "line", onsubmit }, input, h("button", { class: "primary" }, action));
}

const TOAST_MS = 5000;
const toastLine = $("toast");
let toastTimer;

export function toast(text) {
  ($("sheet").open ? $("sheet") : document.body).append(toastLine); // an open dialog covers all else
  toastLine.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toastLine.textContent = ""), TOAST_MS);
}
