// Shows one step of one line at a time. The places of the cards come ready-made, and all words are set as text.
"use strict";

const PLAY_INTERVAL = 550;
const byId = (id) => document.getElementById(id);
const lines = JSON.parse(byId("data").textContent);
const cards = document.querySelectorAll(".pt-card");
const captions = document.querySelectorAll(".pt-slot span");
let steps = [];
let index = 0;
let timer = null;

function placeCards(step, before) {
  step.cards.forEach(([x, y, layer, isUp, place], n) => {
    cards[n].style.cssText = `--x:${x};--y:${y};--layer:${layer}`;
    cards[n].classList.toggle("pt-down", !isUp);
    cards[n].classList.toggle("moved", place !== before.cards[n][4]);
  });
  step.captions.forEach((caption, n) => (captions[n].textContent = caption));
}

function markInList() {
  const list = byId("steps");
  const item = list.children[index];
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  item.setAttribute("aria-current", "step");
  // Not scrollIntoView, which on a phone would also scroll the table out of sight.
  list.scrollTop = item.offsetTop - (list.clientHeight - item.offsetHeight) / 2;
}

function show(wanted) {
  index = Math.max(0, Math.min(wanted, steps.length - 1));
  const step = steps[index];
  const atEnd = index === steps.length - 1;
  placeCards(step, steps[Math.max(0, index - 1)]);
  markInList();
  document.querySelector("main").className = step.state;
  byId("words").textContent = (step.number && `${step.number}. `) + step.words;
  byId("note").textContent = step.note;
  byId("slider").value = index;
  for (const id of ["first", "back"]) byId(id).setAttribute("aria-disabled", index === 0);
  for (const id of ["next", "last"]) byId(id).setAttribute("aria-disabled", atEnd);
  if (atEnd) pause();
}

function pause() {
  clearInterval(timer);
  timer = null;
  byId("play").textContent = "Play";
}

function playOrPause() {
  if (timer !== null) return pause();
  byId("play").textContent = "Pause";
  timer = setInterval(() => show(index + 1), PLAY_INTERVAL);
  show(index === steps.length - 1 ? 0 : index + 1);
}

function go(wanted) {
  pause();
  show(wanted);
}

function clickable(tag, text, action) {
  const element = document.createElement(tag);
  element.textContent = text;
  element.addEventListener("click", action);
  return element;
}

function openLine(number) {
  steps = lines[number].steps;
  byId("steps").replaceChildren();
  steps.forEach((step, n) => {
    const item = clickable("li", step.words, () => go(n));
    item.className = step.state;
    item.dataset.number = step.number;
    byId("steps").append(item);
  });
  [...byId("lines").children].forEach((button, n) => button.setAttribute("aria-pressed", n === number));
  byId("slider").max = steps.length - 1;
  go(lines[number].first);
}

const actions = {
  first: () => go(0),
  back: () => go(index - 1),
  play: playOrPause,
  next: () => go(index + 1),
  last: () => go(Infinity),
};
const keys = { Home: "first", ArrowLeft: "back", " ": "play", ArrowRight: "next", End: "last" };

for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
byId("slider").addEventListener("input", (event) => go(Number(event.target.value)));
document.addEventListener("keydown", (event) => {
  if (!Object.hasOwn(keys, event.key) || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  actions[keys[event.key]]();
});
// Space would otherwise also press the button that has the focus, when it is let go.
document.addEventListener("keyup", (event) => event.key === " " && event.preventDefault());

byId("lines").append(...lines.map((line, n) => clickable("button", line.name, () => openLine(n))));
byId("lines").hidden = lines.length === 1;
openLine(0);
document.body.classList.add("ready");
