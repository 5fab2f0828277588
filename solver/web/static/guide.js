// How to follow a plan. A player's first plan comes with this, and later ones have it folded away.

import { notify, storage } from "./app.js";
import { button, make } from "./dom.js";

const KEY = "patience-solver:guided";

export const OWN_MOVE = "tap a card on the table, and then where it goes";
export let isGuided = Boolean(storage("localStorage")?.getItem(KEY));

export const guideWords = () => [
  make(
    "p",
    {},
    make("b", {}, "Play the steps in your own game, then tap the card that turns up."),
    " That one tap plays all the steps here too.",
  ),
  make("p", {}, `For a move of your own, ${OWN_MOVE}.`),
  make("p", {}, "When you look through the stock, stop after each draw to tap its cards."),
];

export const helpLink = () => make("a", { class: "button", href: "#help" }, "Help");

/** It stands in the picker's place. */
export const guidePanel = () =>
  make(
    "section",
    { id: "naming", "aria-label": "How to follow a plan" },
    make("div", { id: "guide" }, ...guideWords()),
    make("footer", { id: "buttons" }, helpLink(), button("Got it", finish, { id: "got-it", class: "primary" })),
  );

function finish() {
  isGuided = true;
  try {
    storage("localStorage")?.setItem(KEY, "yes");
  } catch {
    // With no room for that, the next visit has the guide again.
  }
  notify("");
}
