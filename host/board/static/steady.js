// Taps that nobody meant: the second of a double tap, and one that was on its way when the buttons changed.

export const DOUBLE_TAP_MS = 450;
const SETTLE_MS = 700;
const holds = new WeakMap();

// Whatever is in the element ignores taps for a while. Unlike `disabled`, this keeps the focus.
export function hold(element, ms = SETTLE_MS) {
  const count = (change) => holds.set(element, (holds.get(element) ?? 0) + change).get(element);
  count(1);
  element.setAttribute("aria-disabled", "true");
  setTimeout(() => count(-1) || element.removeAttribute("aria-disabled"), ms);
}

function filter(event) {
  const { target } = event;
  if (target.type === "submit" && !event.detail) return; // the Enter key, in a field
  if (target.closest("[aria-disabled]")) {
    event.preventDefault();
    event.stopPropagation();
  } else if (target.closest("button, [type=checkbox]")) hold(document.body, DOUBLE_TAP_MS);
}

addEventListener("click", filter, true);
