// Naming a card, by a tap or by typing it.

import { app } from "./app.js";
import { make, pip, withCards } from "./dom.js";
import { RANKS, SUITS } from "./record.js";

/** @import {Child, Picker} from "./types.js" */

export const VALUES = Array.from({ length: 10 }, (_, n) => String(n + 1));
/** @type {{[code: string]: string}} */
const NAMES = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
const SUIT_NAMES = ["clubs", "diamonds", "hearts", "spades"];

let typed = ""; // a rank that waits for its suit, or a 1 that may become a 10

/** @param {string} card */
export const spokenCard = ([rank, suit]) => `${NAMES[rank] ?? rank} of ${SUIT_NAMES[SUITS.indexOf(suit)]}`;

/**
 * A card that isn't a usual answer is dimmed, but can be tapped, so that the screen can say why or mend it.
 * @param {Picker} picker
 * @param {string} prompt
 * @param {...Child} tools
 */
export function pickerPanel({ cards, isUsual, onPick }, prompt, ...tools) {
  const isValues = cards === VALUES;
  const cell = (/** @type {string} */ card) => {
    const isTyped = typed && !isValues && card[0] === typed.replace("1", "A");
    const classes = [/[DH]$/.test(card) && "red", !isUsual(card) && "used", isTyped && "typed"];
    const label = (isValues ? card : spokenCard(card)) + (isUsual(card) ? "" : ", not expected");
    const attributes = { class: classes.filter(Boolean).join(" "), "data-pick": card, "aria-label": label };
    const face = isValues
      ? [card, make("small", {}, { 1: "ace", 10: "J Q K" }[card])]
      : [card[0].replace("T", "10"), make("i", {}, pip(card[1]))];
    return make("button", { ...attributes, tabindex: card === cards[0] ? 0 : -1, "data-repeats": isValues }, ...face);
  };
  const onclick = (/** @type {{target: Element}} */ { target }) => {
    const card = target.closest("[data-pick]")?.getAttribute("data-pick");
    if (card) onPick(card);
  };
  const hint = isValues && typed ? "Type 0 for a ten, or Enter for an ace" : prompt;
  const label = `Cards. Use the arrow keys, or type one, such as ${isValues ? "7" : "7 H"}`;
  return make(
    "section",
    { id: "naming" },
    make("div", { id: "asking" }, make("p", { id: "prompt" }, ...withCards(hint)), ...tools),
    make(
      "div",
      {
        id: "picker",
        class: isValues && "values",
        role: "group",
        "aria-label": label,
        "data-delegates": true,
        onclick,
      },
      ...cards.map(cell),
    ),
  );
}

/**
 * Says whether the key was for the picker.
 * @param {Picker | undefined} picker
 * @param {KeyboardEvent} event
 */
export function typeCard(picker, event) {
  if (!picker || event.key === "Shift") return false;
  const [key, before] = [event.key.toUpperCase(), typed];
  const cards = [];
  typed = "";
  if (picker.cards === VALUES) {
    if (before) cards.push(...(key === "0" ? ["10"] : /^([1-9ATJQK ]|ENTER)$/.test(key) ? ["1"] : []));
    if (key === "1") typed = key;
    else if (RANKS.includes(key)) cards.push(String(Math.min(RANKS.indexOf(key) + 1, 10)));
  } else if (before && SUITS.includes(key)) cards.push(before.replace("1", "A") + key);
  else if (key === "0" || key === "1" || RANKS.includes(key)) typed = key.replace("0", "T");
  if (!event.repeat) cards.forEach(picker.onPick);
  if (typed !== before) app.draw();
  const isTakenBack = Boolean(before) && ["BACKSPACE", "ESCAPE"].includes(key);
  return Boolean(typed) || cards.length > 0 || isTakenBack || moveFocus(picker, event);
}

export function forgetTyping() {
  typed = "";
}

/**
 * @param {Picker} picker
 * @param {KeyboardEvent} event
 */
function moveFocus({ cards }, { key, target }) {
  const row = cards === VALUES ? 5 : RANKS.length;
  const by = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -row, ArrowDown: row }[key];
  if (!by || !(target instanceof HTMLElement) || !target.dataset.pick) return false;
  const next = target.parentElement?.children[cards.indexOf(target.dataset.pick) + by];
  if (next instanceof HTMLElement) next.focus();
  return true;
}
