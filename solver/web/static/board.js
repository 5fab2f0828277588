// The table as the server drew it, and moves made on it by tap, drag or key.

import { asText, make } from "./dom.js";

const DRAG_PIXELS = 8;
const isCalm = matchMedia("(prefers-reduced-motion: reduce)");

// Each card slides from where it was.
export function showTable(board, html) {
  const cards = () => [...board.querySelectorAll(".pt-card:not(.pt-unknown)")];
  const before = new Map(cards().map((card) => [card.dataset.card, getComputedStyle(card).transform]));
  const drawn = make("template", { innerHTML: html }).content.querySelector(".patience-table");
  board.replaceChildren(drawn);
  for (const card of isCalm.matches ? [] : cards()) {
    if (before.has(card.dataset.card)) card.animate([{ transform: before.get(card.dataset.card), offset: 0 }], 200);
  }
}

const cardOf = (board, step) => board.querySelector(`.pt-card[data-card="${step.card}"]`);

// A button over the place that a step goes to: a pile's last card, or else its slot.
function marker(board, step, kind, action) {
  const place = !step.card ? "S" : step.to === "F" ? `F${step.card[1]}` : step.to;
  const under = [...board.querySelectorAll(`[data-place="${place}"]`)].at(-1);
  const button = make("button", { className: `target ${kind}`, ariaLabel: asText(step.words), onclick: action });
  button.style.cssText = under.style.cssText;
  board.querySelector(".pt-felt").append(button);
  return button;
}

export function showAdvised(board, step) {
  if (!step.card) return board.querySelector(".turn")?.classList.add("advised");
  cardOf(board, step).classList.add("advised");
  Object.assign(marker(board, step, "aim"), { tabIndex: -1, ariaHidden: true });
}

export function offerMoves(board, steps, play) {
  const unchoose = () => {
    board.querySelectorAll(".target.choice").forEach((target) => target.remove());
    board.querySelector(".chosen")?.classList.remove("chosen");
  };
  const choose = (card, choices) => {
    unchoose();
    card.classList.add("chosen");
    return choices.map((step) => marker(board, step, "choice", () => play(step.moves)));
  };
  board.onclick = ({ target }) => {
    if (!target.closest('[role="button"], button')) unchoose();
  };
  board.onkeydown = ({ key }) => {
    if (key === "Escape") unchoose();
  };

  for (const name of new Set(steps.map((step) => step.card))) {
    const choices = steps.filter((step) => step.card === name);
    const [first] = choices;
    if (!name) {
      marker(board, first, "turn", () => play(first.moves));
      continue;
    }
    const card = cardOf(board, first);
    const ariaLabel = choices.length > 1 ? `Move ${card.title}` : first.words;
    Object.assign(card, { role: "button", tabIndex: 0, ariaHidden: false, ariaLabel });
    const tap = () => (choices.length > 1 ? choose(card, choices)[0].focus() : play(first.moves));
    card.onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      tap();
    };
    card.onpointerdown = (down) => drag(card, down, tap, () => choose(card, choices), unchoose);
  }
}

function drag(card, down, tap, showTargets, hideTargets) {
  const run = [...card.parentNode.querySelectorAll(`.pt-card[data-place="${card.dataset.place}"]`)];
  const carried = /\d/.test(card.dataset.place) ? run.slice(run.indexOf(card)) : [card];
  let targets = null;
  card.setPointerCapture(down.pointerId);
  card.onpointermove = ({ clientX, clientY }) => {
    const [x, y] = [clientX - down.clientX, clientY - down.clientY];
    if (!targets && Math.hypot(x, y) < DRAG_PIXELS) return;
    targets ??= showTargets();
    for (const each of carried) {
      each.classList.add("dragged");
      each.style.setProperty("--drag", `${x}px ${y}px`);
    }
  };
  card.onpointerup = card.onpointercancel = ({ type }) => {
    const dropped = card.getBoundingClientRect();
    card.onpointermove = card.onpointerup = card.onpointercancel = null;
    carried.forEach((each) => each.classList.remove("dragged"));
    if (!targets) return type === "pointerup" && tap();
    // The card lands on the nearest target that it touches.
    const distance = (target) => {
      const { x, y, width, height } = target.getBoundingClientRect();
      return Math.max(Math.abs(x - dropped.x) / width, Math.abs(y - dropped.y) / height);
    };
    const [nearest] = targets.sort((one, other) => distance(one) - distance(other));
    if (type === "pointerup" && distance(nearest) < 1) nearest.click();
    hideTargets();
  };
}
