// The controls for going through a line of play, in the review and on the page that `--html` writes.

import { button, make, withCards } from "./dom.js";

/** @typedef {Omit<import("./types.js").Frame, "scene">} Frame */

/** @type {{[id: string]: string}} */
const KEYS = { first: "Home", back: "Left arrow", next: "Right arrow", last: "End" };

/** @param {Frame} frame */
export const inWords = ({ number, words }) => (number && `${number}. `) + words;

/**
 * @param {Frame[]} frames
 * @param {number} at
 * @param {(wanted: number) => void} go
 * @param {Element} middle
 */
export function stepButtons(frames, at, go, middle) {
  const last = frames.length - 1;
  const step = (/** @type {[string, string, string, number]} */ [id, sign, label, to]) => {
    const isIdle = to === at || to < 0 || to > last;
    const attributes = {
      id,
      "aria-label": label,
      title: `${label} (${KEYS[id]})`,
      "aria-disabled": String(isIdle),
      "data-repeats": true,
    };
    return button(sign, () => go(to), attributes);
  };
  const slider = make("input", {
    id: "slider",
    type: "range",
    min: 0,
    max: last,
    autocomplete: "off",
    "aria-label": "Move",
    "aria-valuetext": inWords(frames[at]),
  });
  return make(
    "nav",
    { id: "stepper", "aria-label": "Step through the moves" },
    step(["first", "«", "To the start", 0]),
    step(["back", "‹", "Back", at - 1]),
    middle,
    step(["next", "›", "Next", at + 1]),
    step(["last", "»", "To the end", last]),
    slider,
  );
}

/**
 * @param {Frame[]} frames
 * @param {number} at
 * @param {(wanted: number) => void} go
 */
export function stepList(frames, at, go) {
  const item = (/** @type {Frame} */ { state, number, words }, /** @type {number} */ n) => {
    const attributes = { class: state, "data-number": number, "aria-current": n === at && "step" };
    return make("li", { ...attributes, onclick: () => go(n) }, make("span", {}, ...withCards(words)));
  };
  return make("ol", { id: "frames", tabindex: 0, "aria-label": "The moves" }, ...frames.map(item));
}

/**
 * @param {() => number} at
 * @param {(wanted: number) => void} go
 * @returns {{[key: string]: () => void}}
 */
export const stepKeys = (at, go) => ({
  Home: () => go(0),
  ArrowLeft: () => go(at() - 1),
  ArrowRight: () => go(at() + 1),
  End: () => go(Infinity),
});

/** Browsers refuse this when it comes too often, so nothing but a reload may depend on it. @param {string} hash */
export function keepInAddress(hash) {
  try {
    history.replaceState(null, "", hash);
  } catch {
    // The next step tries again.
  }
}

/**
 * What can't be said in attributes, once the controls are in the page.
 * @param {number} at
 * @param {(wanted: number) => void} go
 */
export function wireSlider(at, go) {
  const slider = /** @type {HTMLInputElement | null} */ (document.getElementById("slider"));
  if (slider) Object.assign(slider, { value: String(at), oninput: () => go(slider.valueAsNumber) });
}

/**
 * Scrolls `list` by as little as shows all of its current item, so that one which was tapped stays under the pointer.
 * @param {Element | null} list
 */
export function keepInView(list) {
  const item = list?.querySelector("[aria-current]")?.getBoundingClientRect();
  if (!list || !item) return;
  const { top, bottom } = list.getBoundingClientRect();
  list.scrollTop += Math.min(Math.floor(item.top - top), Math.max(0, Math.ceil(item.bottom - bottom)));
}
