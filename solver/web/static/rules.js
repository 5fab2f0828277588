// Choosing the rules of Klondike.

import { memory, rebuild, remember, select } from "./dom.js";

const BUILDS = { alternate: "Red on black", "same-suit": "Same suit", "any-suit": "Any suit" };
const EMPTIES = { king: "Kings fill gaps", any: "Any card fills gaps", none: "Gaps stay empty" };
const STANDARD = { build: "alternate", empty: "king" }; // which a position leaves unsaid
const RULES = {
  draw: ["Cards turned by a draw", [1, 2, 3], (count) => `Draw ${count}`],
  passes: [
    "Trips through the stock",
    [null, 1, 2, 3],
    (count) => (count ? `${count} ${count > 1 ? "passes" : "pass"}` : "Any passes"),
  ],
  worry_back: [
    "Taking cards back from the foundations",
    [true, false],
    (may) => (may ? "Cards may leave foundations" : "Cards stay on foundations"),
  ],
  build: ["What a card may lie on", Object.keys(BUILDS), (name) => BUILDS[name]],
  empty: ["What may fill an empty pile", Object.keys(EMPTIES), (name) => EMPTIES[name]],
};

// Those of the next game.
memory.rules ??= { draw: 3, passes: null, worry_back: true };

function keep(rules) {
  Object.assign(memory.rules, rules);
  remember();
}

// Without `onChange`, the rules are shown but can't be changed.
export function showRules(element, given, onChange) {
  const rules = { ...STANDARD, ...given };
  const choosers = Object.entries(RULES).map(([name, [label, usual, words]]) => {
    const choices = Object.fromEntries([...usual, rules[name]].map((value) => [JSON.stringify(value), words(value)]));
    const chooser = select(label, choices, JSON.stringify(rules[name]), (value) =>
      onChange({ ...rules, [name]: JSON.parse(value) }),
    );
    return Object.assign(chooser, { disabled: !onChange });
  });
  rebuild(element, choosers);
}

export const chooseRules = (element) => showRules(element, memory.rules, keep);
