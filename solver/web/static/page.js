// The page that `--html` writes. It shows one frame of one line at a time.

import { Board, moved } from "./board.js";
import { button, byId, make, patch, withCards } from "./dom.js";
import { inWords, keepInAddress, keepInView, stepButtons, stepKeys, stepList, wireSlider } from "./steps.js";

/** @import {Frame, Marks, Scene, Slot, Spot} from "./types.js" */
/** @typedef {Omit<Frame, "scene"> & {height: number, cards: number[], slots: number[], marked: Marks}} Packed */

const PLAY_INTERVAL = 550;

/** @type {{game: string, parts: (Spot & Slot)[], lines: {name: string, first: number, frames: Packed[]}[]}} */
const { game, parts, lines } = JSON.parse(byId("data").textContent ?? "");
const board = new Board(/** @type {HTMLElement} */ (document.querySelector(".patience-table")));
// Where the reader is: which line, and which frame of each. The address keeps it through a reload or Back.
let [line, ...places] = [0, ...lines.map(({ first }) => first)];
/** @type {ReturnType<typeof setInterval> | undefined} */
let timer;

/**
 * A frame gives its cards and slots by their numbers among the `parts`.
 * @param {Packed} frame
 * @returns {Scene}
 */
const sceneOf = ({ height, cards, slots }) => ({
  height,
  cards: cards.map((n) => parts[n]),
  slots: slots.map((n) => parts[n]),
});

/** @param {number} wanted */
function show(wanted) {
  const { frames } = lines[line];
  const at = (places[line] = Math.max(0, Math.min(wanted, frames.length - 1)));
  const { state, note, marked } = frames[at];
  const scene = sceneOf(frames[at]);
  if (at === frames.length - 1) pause();
  const marks = moved(scene, sceneOf(frames[Math.max(0, at - 1)]));
  for (const key in marked) marks[key] = `pt-marked ${marks[key] ?? ""}`;
  board.draw(scene, marks, {}, Object.fromEntries(Object.entries(marked).filter(([, words]) => words)));
  patch(byId("key"), board.key());
  document.body.className = state;
  document.body.toggleAttribute("data-has-no-moves", lines.length === 1 && frames.length === 1);
  if (frames.length > 1) {
    const play = button(timer ? "Pause" : "Play", playOrPause, { id: "play", class: "primary" });
    const words = make("b", { id: "words" }, ...withCards(inWords(frames[at])));
    const now = make("p", { id: "now", "aria-live": "polite" }, words, make("span", { id: "note" }, note));
    patch(byId("controls"), [stepButtons(frames, at, go, play), now]);
    wireSlider(at, go);
  }
  const tabs = lines.map(({ name }, n) => button(name, () => openLine(n), { "aria-pressed": String(n === line) }));
  patch(byId("lines"), lines.length > 1 ? tabs : []);
  patch(byId("moves"), [frames.length > 1 && stepList(frames, at, go)]);
  keepInView(byId("frames"));
  keepInAddress(`#${[game, line, ...places]}`);
}

function pause() {
  clearInterval(timer);
  timer = undefined;
}

function playOrPause() {
  if (timer) return go(places[line]);
  timer = setInterval(() => show(places[line] + 1), PLAY_INTERVAL);
  show(places[line] === lines[line].frames.length - 1 ? 0 : places[line] + 1);
}

/** @param {number} wanted */
function go(wanted) {
  pause();
  show(wanted);
}

/** @param {number} number */
function openLine(number) {
  line = number;
  go(places[line]);
}

// The address names its game, since another may since have been written to the same file.
function openAddress() {
  const [named, ...rest] = location.hash.slice(1).split(",");
  const numbers = rest.map(Number);
  if (named === game && numbers.length === lines.length + 1 && numbers.every(Number.isInteger) && lines[numbers[0]]) {
    [line, ...places] = numbers;
  }
  openLine(line);
}

/** @type {{[key: string]: () => void}} */
const keys = { ...stepKeys(() => places[line], go), " ": playOrPause };
addEventListener("keydown", (event) => {
  const pressesButton = event.key === " " && (event.target instanceof HTMLButtonElement || event.defaultPrevented);
  if (!Object.hasOwn(keys, event.key) || pressesButton || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  keys[event.key]();
});
addEventListener("hashchange", openAddress);
openAddress();
