// A question that the table must have answered before it can make a correction.

import { begin } from "./app.js";
import { make, withCards } from "./dom.js";

/** @import {Child, Screen} from "./types.js" */

export const cancel = () => begin({});

/**
 * @param {string} title
 * @param {string} words
 * @param {Child[]} answers
 * @returns {Screen}
 */
export const choosing = (title, words, answers) => ({
  title,
  spoken: words,
  keys: { Escape: cancel, Backspace: cancel },
  panel: [make("div", { id: "slip", class: "scrolls" }, make("p", { class: "news" }, ...withCards(words)), ...answers)],
});

/** Leaves the tab for corrections, once one is made. */
export function backToPlay() {
  if (location.hash.endsWith("/mend")) location.assign(location.hash.replace(/\/mend$/, ""));
}
