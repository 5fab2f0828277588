// Small helpers for the page, and what it remembers. Words are only ever set as text.

const SYMBOLS = { C: "♣", D: "♦", H: "♥", S: "♠" };
const KEY = "patience-solver:1";

export const $ = (selector) => document.querySelector(selector);

// All that a reload must not lose. Each screen keeps its own part here.
export const memory = {};
try {
  Object.assign(memory, JSON.parse(localStorage.getItem(KEY)));
} catch {
  // The browser allows no storage, so a game lasts only as long as the page.
}

export function remember() {
  try {
    localStorage.setItem(KEY, JSON.stringify(memory));
  } catch {
    // As above.
  }
}

export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

// The mark after a suit keeps phones from showing it as an emoji.
export const asText = (words) => words.replace(/[♣♦♥♠]/g, "$&\ufe0e");

// A card is its code, such as "TH" or "??", or a value of 10-20-30.
export function chip(card, tag = "span") {
  const [rank, suit] = card;
  const face = suit in SYMBOLS ? rank.replace("T", "10") + SYMBOLS[suit] : card;
  const kind = { D: "red", H: "red", "?": "back" }[suit] ?? "";
  return make(tag, { className: `chip ${kind}` }, asText(face));
}

export function select(label, choices, value, onChange) {
  const options = Object.entries(choices).map(([key, words]) => make("option", { value: key }, words));
  const element = make("select", { ariaLabel: label, onchange: () => onChange(element.value) }, ...options);
  element.value = value;
  return element;
}

// Rebuilds a part of the page, and gives the focus back to the control that had it.
export function rebuild(element, children) {
  const controls = () => [...element.querySelectorAll("button, select")];
  const focused = controls().indexOf(document.activeElement);
  element.replaceChildren(...children);
  controls()[focused]?.focus();
}

export function notify(message) {
  $("#notice").hidden = !message;
  $("#notice p").textContent = message ? message[0].toUpperCase() + message.slice(1) : "";
}

export const screens = {};

export function show(name) {
  memory.screen = name;
  remember();
  for (const main of document.querySelectorAll("main")) main.hidden = main.id !== name;
  return screens[name]();
}
