// Choosing the rules. Each choice changes only its own rule, of whatever the rules are when its turn comes.

import { button, make } from "./dom.js";

/** @import {Game, Rules} from "./types.js" */
/** @typedef {Pick<Game, "rules" | "goal" | "level">} Terms */

const STANDARD = { passes: null, worry_back: true, build: "alternate", empty: "king" };

/** @type {[name: string, detail: string, goal: Game["goal"], rules: Rules][]} */
const PRESETS = [
  ["Draw 3", "three cards at a time", "win", { draw: 3 }],
  ["Draw 1", "one card at a time", "win", { draw: 1 }],
  ["Vegas, draw 3", "2 redeals, for money", "cards", { draw: 3, passes: 3 }],
  ["Vegas, draw 1", "no redeal, for money", "cards", { draw: 1, passes: 1 }],
];
const VARIANTS = [
  ["shuffle", "Discards are shuffled", "to make a new stock when it runs out"],
  ["choice", "Cards go under the stock", "and you choose when there are two ways to take three"],
  ["contest", "No choices (contest rules)", "cards go under the stock, and you take the first three that fit"],
];

/** The first pass through the stock needs no redeal. @param {Rules[string]} passes */
const redeals = (passes) => (passes ? String(Number(passes) - 1 || "None") : "No limit");

/** @type {[name: string, label: string, choices: [Rules[string], string][]][]} */
const CHOICES = [
  ["draw", "Cards drawn at a time", [1, 2, 3].map((count) => [count, String(count)])],
  ["passes", "Redeals (turning the waste over)", [null, 1, 2, 3, 4, 5].map((passes) => [passes, redeals(passes)])],
  [
    "worry_back",
    "Cards may come back from a foundation",
    [
      [true, "Yes"],
      [false, "No"],
    ],
  ],
  [
    "build",
    "A card goes on",
    [
      ["alternate", "The other colour"],
      ["same-suit", "Its own suit"],
      ["any-suit", "Any suit"],
    ],
  ],
  [
    "empty",
    "An empty pile takes",
    [
      ["king", "A king"],
      ["any", "Any card"],
      ["none", "No card"],
    ],
  ],
  [
    "goal",
    "Play for",
    [
      ["win", "The win"],
      ["cards", "Money: $5 a card"],
    ],
  ],
];

/**
 * @param {Terms} terms
 * @param {(change: (terms: Terms) => Terms) => void} onChange
 */
export function rulesForm({ rules, goal }, onChange, isFolded = false) {
  const option = (/** @type {[string, string, boolean, Terms]} */ [name, detail, isChosen, terms]) => {
    const element = button(name, () => onChange(() => terms), { "aria-pressed": String(isChosen) });
    element.append(make("small", {}, detail));
    return element;
  };
  const group = (/** @type {Element[]} */ options) => make("div", { class: "presets" }, ...options);
  if ("variant" in rules) {
    const variants = VARIANTS.map(([variant, name, detail]) =>
      option([name, detail, variant === rules.variant, { rules: { variant }, goal }]),
    );
    return make("section", { id: "rules", class: "variants", "aria-label": "Rules" }, group(variants));
  }

  /** @type {Rules} */
  const values = { ...STANDARD, ...rules, goal };
  const presets = PRESETS.map(([name, detail, goal, own]) => {
    const terms = { rules: { ...STANDARD, ...own }, goal };
    const isChosen = Object.entries({ ...terms.rules, goal }).every(([rule, value]) => values[rule] === value);
    return option([name, detail, isChosen, terms]);
  });
  const selects = CHOICES.map(([name, label, usual]) => {
    const choices = new Map(usual);
    if (!choices.has(values[name])) choices.set(values[name], (name === "passes" ? redeals : String)(values[name]));
    const options = [...choices].map(([value, words]) =>
      make("option", { value: JSON.stringify(value), selected: value === values[name] }, words),
    );
    const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => {
      const value = JSON.parse(target.value);
      onChange((terms) =>
        name === "goal" ? { ...terms, goal: value } : { ...terms, rules: { ...terms.rules, [name]: value } },
      );
    };
    return make("label", {}, label, make("select", { id: `rule-${name}`, onchange }, ...options));
  });
  const isPreset = presets.some((preset) => preset.matches("[aria-pressed=true]"));
  const summary = make("summary", {}, isPreset ? "Other rules" : "Your own rules");
  const rest = isFolded ? [make("details", { open: !isPreset }, summary, make("div", {}, ...selects))] : selects;
  return make("section", { id: "rules", "aria-label": "Rules" }, group(presets), ...rest);
}
