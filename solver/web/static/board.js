// Draws a scene with the elements of web/table.py. Each card has one, which lasts and moves. It knows no rule.

import { make, pip } from "./dom.js";

/** @import {Marks, Scene, Spot} from "./types.js" */

const MOVE_MILLISECONDS = 230;
const IN_FLIGHT = 100; // above every layer

export class Board {
  /** @type {Map<string, HTMLElement>} */
  #elements = new Map();
  /** @type {WeakMap<HTMLElement, string>} What each was last drawn from, as most stay as they are. */
  #looks = new WeakMap();

  /** @param {HTMLElement} table */
  constructor(table) {
    this.table = table;
    this.felt = /** @type {HTMLElement} */ (make("div", { class: "pt-felt" }));
    table.replaceChildren(this.felt);
  }

  /** Forgets the cards, so that those of another game don't fly in from where these lay. */
  clear() {
    this.#elements.clear();
    this.felt.replaceChildren();
  }

  /**
   * @param {Scene} scene
   * @param {Marks} marks Classes.
   * @param {Marks} labels What has one is a button.
   */
  draw(scene, marks = {}, labels = {}) {
    const isLively = this.#elements.size > 0 && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    const left = new Map(this.#elements);
    this.table.style.setProperty("--height", String(scene.height));

    for (const [place, x, y, caption, spoken, sign] of scene.slots) {
      const slot = this.#element(place, () => make("div", {}, make("span"), make("i")));
      left.delete(place);
      const look = String([x, y, caption, spoken, sign, marks[place], labels[place]]);
      if (this.#looks.get(slot) === look) continue;
      this.#looks.set(slot, look);
      const label = labels[place] ? `${spoken}. ${labels[place]}` : spoken;
      set(slot, { class: `pt-slot ${marks[place] ?? ""}`, "data-place": place, "aria-label": label });
      set(slot, labels[place] ? { role: "button", tabindex: "0" } : { role: "img", tabindex: null });
      slot.style.cssText = `--x:${x};--y:${y}`;
      slot.children[0].textContent = caption;
      slot.children[1].textContent = sign && `${sign}\ufe0e`;
    }
    const [, ...stock] = scene.slots[0];
    for (const spot of scene.cards) {
      const [key, face, x, y, layer, isUp, place] = spot;
      const card = this.#element(key, () => make("div", {}, make("b"), make("i"), make("span")));
      const was = left.delete(key) ? card.dataset.at : undefined;
      const at = `translate(${x}em, ${y}em)`;
      const look = String([spot, marks[key], labels[key]]);
      if (was === at && this.#looks.get(card) === look) continue;
      this.#looks.set(card, look);
      showCard(card, spot, marks[key], labels[key]);
      if (isLively && was !== at && (was || isUp)) {
        // A card that appears was drawn from the stock, unless it has turned up where it lay.
        const isDrawn = place === "W" || face.length === 1;
        const from = was ?? (isDrawn ? `translate(${stock[0]}em, ${stock[1]}em)` : `${at} scaleX(0)`);
        const zIndex = layer + (was && card.dataset.place === place ? 0 : IN_FLIGHT);
        const frames = [from, at].map((transform) => ({ transform, zIndex }));
        card.animate(frames, { duration: MOVE_MILLISECONDS, easing: "ease-out" });
      }
      set(card, { "data-at": at, "data-place": place });
      card.style.cssText = `--x:${x};--y:${y};--layer:${layer}`;
    }
    for (const [key, element] of left) {
      element.remove();
      this.#elements.delete(key);
    }
  }

  /**
   * @param {string} key
   * @param {() => Element} create
   */
  #element(key, create) {
    const element = this.#elements.get(key) ?? /** @type {HTMLElement} */ (this.felt.appendChild(create()));
    this.#elements.set(key, element);
    return element;
  }
}

/**
 * @param {HTMLElement} card
 * @param {Spot} spot
 * @param {string} [mark]
 * @param {string} [label]
 */
function showCard(card, [key, face, , , , isUp], mark, label) {
  const [rank, suit] = [face[0].replace("T", "10"), pip(face[1])];
  if (card.dataset.card !== face) {
    [rank, suit, suit || rank].forEach((text, n) => (card.children[n].textContent = text));
    set(card, { "data-card": face, "data-key": key, title: rank + suit.slice(0, 1) });
  }
  const classes = ["pt-card", /[DH]$/.test(face) && "pt-red", !isUp && "pt-down", face === "?" && "pt-unknown", mark];
  set(card, { class: classes.filter(Boolean).join(" "), "aria-label": label ?? null });
  set(card, { role: label ? "button" : null, tabindex: label ? "0" : null, "aria-hidden": label ? null : "true" });
}

/**
 * @param {Element} element
 * @param {{[name: string]: string | null}} attributes
 */
function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null) element.removeAttribute(name);
    else if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  }
}

/**
 * Marks for the cards that lie in another place than they did.
 * @param {Scene} scene
 * @param {Scene} before
 */
export function moved(scene, before) {
  const places = new Map(before.cards.map((spot) => [spot[0], spot[6]]));
  const hasMoved = (/** @type {Spot} */ [key, , , , , isUp, place]) => isUp && (places.get(key) ?? "S") !== place;
  const isFlipped = (/** @type {Spot} */ spot) => !places.has(spot[0]) && spot[6] !== "W";
  return markAll(
    scene.cards.filter((spot) => hasMoved(spot) && !isFlipped(spot)).map(([key]) => key),
    "moved",
  );
}

/**
 * @param {string[]} keys
 * @param {string} mark
 * @returns {Marks}
 */
export const markAll = (keys, mark) => Object.fromEntries(keys.map((key) => [key, mark]));
