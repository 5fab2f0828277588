// Makes elements, and keeps the page in step with them. Words are only ever set as text.

/** @import {Child} from "./types.js" */

/** @type {{[suit: string]: string}} */
export const SYMBOLS = { C: "♣", D: "♦", H: "♥", S: "♠" };
const AS_TEXT = "\ufe0e"; // after a suit, or phones show it as an emoji
const HANDLERS = ["onclick", "onchange", "onsubmit", "onpointerdown", "onpointermove"];

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** Whether the window is a desktop's, where a list needn't be folded. app.css has a layout for the same size. */
export const isRoomy = () =>
  matchMedia("(min-width: 1000px) and (min-height: 700px) and (min-aspect-ratio: 1)").matches;

/** @param {string} suit */
export const pip = (suit) => (suit in SYMBOLS ? SYMBOLS[suit] + AS_TEXT : "");

/** "10♥" for "TH". @param {string} card */
export const faceOf = (card) => card[0].replace("T", "10") + pip(card[1]);

/**
 * An attribute that is false or null is left out.
 * @param {string} tag
 * @param {{[name: string]: string | number | boolean | null | undefined | ((event: any) => unknown)}} attributes
 * @param {...Child} children
 */
export function make(tag, attributes = {}, ...children) {
  const isDrawn = ["svg", "path", "line", "marker"].includes(tag);
  const element = isDrawn ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (HANDLERS.includes(name)) Object.assign(element, { [name]: value });
    else if (value !== false && value != null) setAttribute(element, name, value === true ? "" : String(value));
  }
  element.append(...present(children));
  return element;
}

/**
 * @param {string} words
 * @param {() => unknown} onclick
 * @param {Parameters<typeof make>[1]} attributes
 */
export const button = (words, onclick, attributes = {}) =>
  make("button", { type: "button", onclick, ...attributes }, ...withCards(words));

/** A sentence in which each card that is named looks like one. @param {string} words */
export const withCards = (words) =>
  words.split(/((?:10|[2-9AJQK])[♣♦♥♠])\ufe0e?/).map((part, n) => {
    return n % 2 ? make("span", { class: /[♦♥]/.test(part) ? "chip red" : "chip" }, part + AS_TEXT) : part;
  });

/**
 * Makes what is in `parent` like `children`. An element that is still there is changed in place, so that it keeps the
 * focus, its scrolling and a tap that has begun on it. One whose id has changed is another element. One that
 * `data-delegates` handles its children's events, so those need no new handlers.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function patch(parent, children) {
  const wanted = present(children).map((child) => (typeof child === "string" ? new Text(child) : child));
  const ids = wanted.map(idOf);
  for (const old of [...parent.children]) if (old.id && !ids.includes(old.id)) old.remove();
  wanted.forEach((child, n) => {
    const old = parent.childNodes[n];
    if (old?.nodeName !== child.nodeName || idOf(old) !== idOf(child)) {
      if (old && !idOf(old) && !idOf(child)) old.replaceWith(child);
      else parent.insertBefore(child, old ?? null);
    } else if (old instanceof Element) update(old, /** @type {Element} */ (child));
    else if (old.nodeValue !== child.nodeValue) old.nodeValue = child.nodeValue;
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}

/** @param {Node} node */
const idOf = (node) => (node instanceof Element ? node.id : "");

/** @param {Child[]} children */
const present = (children) => /** @type {(Node | string)[]} */ (children.filter(Boolean));

/**
 * @param {Element} old
 * @param {Element} wanted
 */
function update(old, wanted) {
  const choice = wanted instanceof HTMLSelectElement && wanted.value;
  wanted.toggleAttribute("open", old.hasAttribute("open")); // What the player has folded or unfolded stays so.
  for (const name of old.getAttributeNames()) if (!wanted.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of wanted.attributes) if (old.getAttribute(name) !== value) setAttribute(old, name, value);
  for (const name of HANDLERS) Reflect.set(old, name, Reflect.get(wanted, name));
  if (!wanted.hasAttribute("data-delegates") || !old.isEqualNode(wanted)) patch(old, [...wanted.childNodes]);
  if (choice !== false) Object.assign(old, { value: choice }); // so a choice that was refused doesn't stay on display
}

/**
 * The page's policy forbids a style attribute, but not the property.
 * @param {Element} element
 * @param {string} name
 * @param {string} value
 */
function setAttribute(element, name, value) {
  if (name === "style") /** @type {HTMLElement} */ (element).style.cssText = value;
  else element.setAttribute(name, value);
}
