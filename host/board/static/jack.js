// The Jack rules: their list, and the sheet on which one is heard or corrected.

import { $, button, h, textForm, toast, update } from "./dom.js";
import { picture, request, send } from "./link.js";
import { closing, openSheet } from "./sheet.js";

const GONE = "Someone has cancelled or changed that rule.";
let speaker;

async function playRecording(clip) {
  speaker ??= new AudioContext(); // during the tap, which is when a phone allows it
  const response = await request(`/api/page/recordings/${clip}`);
  if (!response) return;
  const sound = new AudioBufferSourceNode(speaker, {
    buffer: await speaker.decodeAudioData(await response.arrayBuffer()),
  });
  sound.connect(speaker.destination);
  sound.start();
  toast("Playing on this device.");
}

// A rule's number changes when an earlier one is cancelled, so it is looked up at each tap.
function openRule(rule) {
  const same = (other) => ["player", "text", "clip"].every((part) => other[part] === rule[part]);
  const number = () => picture.page.jack_rules.findIndex(same) + 1;
  const move = (name, fields) => (number() ? send(name, { number: number(), ...fields }) : toast(GONE));
  const amend = closing((text) => move("amend-rule", { text }));
  openSheet(`${rule.player}'s rule`, () => [
    h(
      "div",
      { class: "choices" },
      button("Hear it from the host", () => move("read-rule")),
      rule.clip && button("Hear it here", () => playRecording(rule.clip)),
    ),
    textForm("The rule's text", "Correct", amend, { value: rule.text }),
  ]);
}

export function showJackRules({ page }) {
  const rules = page.jack_rules;
  const item = (rule) =>
    h(
      "li",
      {},
      button([h("span", {}, rule.text), " ", h("small", {}, rule.player)], () => openRule(rule)),
    );
  update($("jack-rules"), rules, () => rules.length > 0 && [h("h3", {}, "House rules"), h("ol", {}, rules.map(item))]);
}
