// Draws a scene with the elements of web/table.py. Each card has one, which lasts and moves. It knows no rule.

import { faceOf, make, patch, pip } from "./dom.js";
import { Why } from "./why.js";

/** @import {Marks, Scene, Spot} from "./types.js" */

const MOVE_MILLISECONDS = 230;
const IN_FLIGHT = 100; // above every layer
const CARD_HEIGHT = 1.4;

/** What a colour means: the cards that have it, its class, and its words. */
const KEY = [
  [".mistake", "mistake", "your move"],
  [".better", "better", "a better one"],
  [".pt-marked:not([data-place=S], [data-place^=F], .pt-why)", "orange", "block every win"],
  [".pt-why", "orange", "block every win: tap one"],
  [".pt-down:not(.pt-unknown, .pt-marked, [data-place=S])", "blue", "face down"],
];

/**
 * The way down is given as a share of a card's height, since cards get shorter where there is little room.
 * @param {number} x
 * @param {number} y
 */
const translation = (x, y) => `translate(${x}em, ${(100 * y) / CARD_HEIGHT}%)`;

export class Board {
  /** @type {Map<string, HTMLElement>} */
  #elements = new Map();
  /** @type {WeakMap<HTMLElement, string>} What each was last drawn from, as most stay as they are. */
  #looks = new WeakMap();

  /** @param {HTMLElement} table */
  constructor(table) {
    this.table = table;
    this.felt = /** @type {HTMLElement} */ (make("div", { class: "pt-felt" }));
    this.arrow = make("svg", { class: "pt-arrow", "aria-hidden": "true" });
    this.why = new Why(this.felt);
    table.replaceChildren(this.felt);
    this.clear();
  }

  /** Forgets the cards, so that those of another game don't fly in from where these lay. */
  clear() {
    this.#elements.clear();
    this.felt.replaceChildren(this.arrow);
  }

  /**
   * @param {Scene} scene
   * @param {Marks} marks Classes.
   * @param {Marks} labels What has one is a button.
   * @param {Marks} parts Words that a tap on a card shows.
   */
  draw(scene, marks = {}, labels = {}, parts = {}) {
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
    const [, stockX, stockY] = scene.slots[0];
    for (const spot of scene.cards) {
      const [key, face, x, y, layer, isUp, place] = spot;
      const card = this.#element(key, blankCard);
      const was = left.delete(key) ? card.dataset.at : undefined;
      const at = translation(x, y);
      const hasPart = key in parts && !/^[SF]/.test(place);
      const mark = hasPart ? `${marks[key]} pt-why` : marks[key];
      const label = labels[key] ?? (hasPart ? `${faceOf(key)}: its part in the loss` : undefined);
      const look = String([spot, mark, label]);
      if (was === at && this.#looks.get(card) === look) continue;
      this.#looks.set(card, look);
      showCard(card, spot, mark, label);
      if (isLively && was !== at && (was || isUp)) {
        // A card that appears was drawn from the stock, unless it has turned up where it lay.
        const isDrawn = place === "W" || face.length === 1;
        const from = was ?? (isDrawn ? translation(stockX, stockY) : `${at} scaleX(0)`);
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
    patch(this.arrow, arrowFor(scene, marks));
    this.why.update(parts, String(scene.cards));
  }

  /** Says what the colours on the table mean. */
  key() {
    const shown = KEY.filter(([cards]) => this.felt.querySelector(cards));
    return shown.map(([, colour, words]) => make("span", { class: `key-${colour}` }, words));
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
 * An arrow from the card that is marked "advised" to the "target", if there are both.
 * @param {Scene} scene
 * @param {Marks} marks
 */
function arrowFor({ cards, slots, height }, marks) {
  const things = [...cards.map(([key, , x, y]) => ({ key, x, y })), ...slots.map(([key, x, y]) => ({ key, x, y }))];
  const [from, to] = ["advised", "target"].map((mark) => things.find(({ key }) => marks[key]?.includes(mark)));
  if (!from || !to) return [];
  const level = (/** @type {number} */ y) => `${(100 * y) / height}%`;
  const ends = { x1: `${from.x + 0.5}em`, y1: level(from.y + 0.3), x2: `${to.x + 0.5}em`, y2: level(to.y + 0.8) };
  const head = make("path", { d: "M0 0L4 2L0 4z" });
  return [
    make("marker", { id: "arrowhead", refX: 2, refY: 2, markerWidth: 4, markerHeight: 4, orient: "auto" }, head),
    make("line", { ...ends, "marker-end": "url(#arrowhead)" }),
  ];
}

const blankCard = () => /** @type {HTMLElement} */ (make("div", {}, make("b"), make("i"), make("span")));

/** A card that lies on no table. @param {string} face */
export function looseCard(face) {
  const card = blankCard();
  showCard(card, ["", face, 0, 0, 0, true, ""]);
  return card;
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
  // The row "L" only shows cards of the stock and the waste, so to join it or to leave it is no move.
  const hasMoved = (/** @type {Spot} */ [key, , , , , isUp, place]) =>
    isUp && ![place, "L"].includes(places.get(key) ?? "S") && place !== "L";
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
