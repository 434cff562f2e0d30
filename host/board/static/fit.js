// Text that is too much for its box is set smaller, down to a floor that the style sheets keep. Nobody can scroll a
// TV, so there a box that is still too full turns its own pages.

const STEP = 0.06;
const SMALLEST = 0.25;
const PAGE_MS = 5000;
const PAGE_OVERLAP = 0.2;

const boxes = () => document.querySelectorAll("[data-fit]");
const tooTall = (box) => box.scrollHeight > box.clientHeight + 1;
const tooFull = (box) => tooTall(box) || box.scrollWidth > box.clientWidth + 1;

// Boxes share their room, so all that are too full give way together.
function shrink() {
  const scaleOf = (box) => Number(box.style.getPropertyValue("--fit"));
  const canGiveWay = (box) => scaleOf(box) - STEP > SMALLEST && tooFull(box);
  for (let full; (full = [...boxes()].filter(canGiveWay)).length > 0; ) {
    for (const box of full) box.style.setProperty("--fit", scaleOf(box) - STEP);
  }
}

export function fit() {
  const places = new Map([...boxes()].map((box) => [box, box.scrollTop]));
  document.body.classList.add("fitting"); // no word breaks meanwhile, so one that is too wide shows as too wide
  for (const box of boxes()) {
    box.style.setProperty("--fit", 1);
    box.classList.remove("tight");
  }
  shrink();
  document.body.classList.remove("fitting");
  shrink(); // names that may now wrap take room from the boxes above them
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
