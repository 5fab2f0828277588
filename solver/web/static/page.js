// Shows one frame of one line at a time. The places of the cards come ready-made, and all words are set as text.
"use strict";

/**
 * What document.py writes into the page.
 * @typedef {[x: number, y: number, layer: number, isUp: 0 | 1, place: string]} Spot
 * @typedef {{cards: (Spot | null)[], slots: [caption: string, spoken: string][]}} Table
 * @typedef {Table & {number: string, words: string, state: string, note: string}} Frame
 * @typedef {{name: string, first: number, frames: Frame[]}} Line
 */

const PLAY_INTERVAL = 550;
/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @type {Line[]} */
const lines = JSON.parse(byId("data").textContent);
const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const slider = /** @type {HTMLInputElement} */ (byId("slider"));
/** @type {NodeListOf<HTMLElement>} */
const cards = document.querySelectorAll(".pt-card");
const slots = document.querySelectorAll(".pt-slot");
// Where the reader is: which line, and which frame of each. The address keeps it through a reload or Back.
let [line, ...places] = [0, ...lines.map(({ first }) => first)];
/** @type {number | undefined} */
let timer;

/**
 * @param {Table} frame
 * @param {Table} before
 */
function placeCards(frame, before) {
  frame.cards.forEach((spot, n) => {
    cards[n].hidden = !spot;
    if (!spot) return;
    const [x, y, layer, isUp, place] = spot;
    cards[n].style.cssText = `--x:${x};--y:${y};--layer:${layer}`;
    cards[n].dataset.place = place;
    cards[n].classList.toggle("pt-down", !isUp);
    cards[n].classList.toggle("moved", place !== before.cards[n]?.[4] && !cards[n].matches(".pt-unknown"));
  });
  frame.slots.forEach(([caption, spoken], n) => {
    slots[n].childNodes[0].textContent = caption;
    slots[n].setAttribute("aria-label", spoken);
  });
}

/** @param {number} index */
function markInList(index) {
  const list = byId("frames");
  const item = /** @type {HTMLElement} */ (list.children[index]);
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  item.setAttribute("aria-current", "step");
  // Only a move that is out of sight is scrolled to, so that the list never moves under the pointer.
  if (
    item.offsetTop + item.offsetHeight <= list.scrollTop + 1 ||
    item.offsetTop >= list.scrollTop + list.clientHeight - 1
  ) {
    list.scrollTop = item.offsetTop - (list.clientHeight - item.offsetHeight) / 2;
  }
}

/** @param {number} wanted */
function show(wanted) {
  const { frames } = lines[line];
  const index = (places[line] = Math.max(0, Math.min(wanted, frames.length - 1)));
  const frame = frames[index];
  const atEnd = index === frames.length - 1;
  placeCards(frame, frames[Math.max(0, index - 1)]);
  markInList(index);
  main.className = frame.state;
  byId("words").textContent = (frame.number && `${frame.number}. `) + frame.words;
  byId("note").textContent = frame.note;
  slider.value = String(index);
  for (const id of ["first", "back"]) byId(id).setAttribute("aria-disabled", String(index === 0));
  for (const id of ["next", "last"]) byId(id).setAttribute("aria-disabled", String(atEnd));
  if (atEnd) pause();
  if (location.protocol !== "about:") history.replaceState(null, "", `#${[line, ...places]}`);
}

function pause() {
  clearInterval(timer);
  timer = undefined;
  byId("play").textContent = "Play";
}

function playOrPause() {
  if (timer !== undefined) return pause();
  byId("play").textContent = "Pause";
  timer = setInterval(() => show(places[line] + 1), PLAY_INTERVAL);
  show(places[line] === lines[line].frames.length - 1 ? 0 : places[line] + 1);
}

/** @param {number} wanted */
function go(wanted) {
  pause();
  show(wanted);
}

/**
 * @param {"li" | "button"} tag
 * @param {string} text
 * @param {() => void} action
 */
function clickable(tag, text, action) {
  const element = document.createElement(tag);
  element.textContent = text;
  element.addEventListener("click", action);
  return element;
}

/** @param {number} number */
function openLine(number) {
  line = number;
  const { frames } = lines[line];
  byId("frames").replaceChildren();
  frames.forEach((frame, n) => {
    const item = clickable("li", frame.words, () => go(n));
    item.className = frame.state;
    item.dataset.number = frame.number;
    byId("frames").append(item);
  });
  [...byId("lines").children].forEach((button, n) => button.setAttribute("aria-pressed", String(n === line)));
  slider.max = String(frames.length - 1);
  for (const element of document.querySelectorAll("nav, #now, #frames, #keys")) {
    element.toggleAttribute("hidden", frames.length === 1);
  }
  go(places[line]);
}

function openAddress() {
  const numbers = location.hash.slice(1).split(",").map(Number);
  if (numbers.length === lines.length + 1 && numbers.every(Number.isInteger) && lines[numbers[0]]) {
    [line, ...places] = numbers;
  }
  openLine(line);
}

const actions = {
  first: () => go(0),
  back: () => go(places[line] - 1),
  play: playOrPause,
  next: () => go(places[line] + 1),
  last: () => go(Infinity),
};
/** @type {Record<string, keyof typeof actions>} */
const keys = { Home: "first", ArrowLeft: "back", " ": "play", ArrowRight: "next", End: "last" };

for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
slider.addEventListener("input", () => go(slider.valueAsNumber));
document.addEventListener("keydown", (event) => {
  const pressesButton = event.key === " " && event.target instanceof HTMLButtonElement;
  if (!Object.hasOwn(keys, event.key) || pressesButton || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  actions[keys[event.key]]();
});
addEventListener("hashchange", openAddress);

byId("lines").append(...lines.map(({ name }, n) => clickable("button", name, () => openLine(n))));
byId("lines").hidden = lines.length === 1;
openAddress();
document.body.classList.add("ready");
