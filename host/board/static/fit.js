// Text that is too much for its box is set smaller, down to a floor that the style sheets keep. Nobody can scroll a
// TV, so there a box that is still too full turns its own pages.

const STEP = 0.06;
const SMALLEST = 0.25;
const PAGE_MS = 5000;
const PAGE_OVERLAP = 0.2;

const boxes = () => document.querySelectorAll("[data-fit]");
const tooTall = (box) => box.scrollHeight > box.clientHeight + 1;
const tooFull = (box) => tooTall(box) || box.scrollWidth > box.clientWidth + 1;

export function fit() {
  const places = new Map([...boxes()].map((box) => [box, box.scrollTop]));
  document.body.classList.add("fitting"); // no word breaks meanwhile, so one that is too wide shows as too wide
  for (const box of boxes()) {
    box.style.setProperty("--fit", 1);
    box.classList.remove("tight");
  }
  // Boxes share their room, so all that are too full give way together.
  for (let scale = 1 - STEP; scale > SMALLEST; scale -= STEP) {
    for (const box of [...boxes()].filter(tooFull)) box.style.setProperty("--fit", scale);
  }
  document.body.classList.remove("fitting");
  for (const box of [...boxes()].filter(tooTall)) box.classList.add("tight");
  for (const [box, place] of places) box.scrollTop = place;
}

function turnPages() {
  for (const box of [...boxes()].filter(tooTall)) {
    const atEnd = box.scrollTop + box.clientHeight >= box.scrollHeight - 1;
    box.scrollTo({ top: atEnd ? 0 : box.scrollTop + box.clientHeight * (1 - PAGE_OVERLAP), behavior: "smooth" });
  }
}

if (location.pathname === "/tv") setInterval(turnPages, PAGE_MS);
addEventListener("resize", fit);
document.fonts.addEventListener("loadingdone", fit);
