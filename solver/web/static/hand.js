// The player's hand: taps and drags on the board, and the second half of a double tap anywhere.

/** @import {Board} from "./board.js" */
/** @import {Screen} from "./types.js" */

const DOUBLE_TAP_MILLISECONDS = 400;
const NEAR = 24; // pixels
const DRAG_START = 8;

/** What lies under a finger may have changed since its first tap, so only a control that `data-repeats` gets both. */
export function ignoreDoubleTaps() {
  let last = { time: -Infinity, x: 0, y: 0, control: /** @type {Element | null} */ (null) };
  const onClick = (/** @type {MouseEvent} */ event) => {
    const target = /** @type {Element} */ (event.target);
    if (!event.detail || target.closest("label, input, select, textarea")) return;
    const tap = {
      time: event.timeStamp,
      x: event.clientX,
      y: event.clientY,
      control: target.closest("[data-repeats]"),
    };
    const isSecond =
      tap.time - last.time < DOUBLE_TAP_MILLISECONDS && Math.hypot(tap.x - last.x, tap.y - last.y) < NEAR;
    const isOtherPick = target.closest("[data-pick]") && Math.hypot(tap.x - last.x, tap.y - last.y) > NEAR / 2;
    if (isSecond && !isOtherPick && !(tap.control && tap.control === last.control)) {
      event.preventDefault();
      event.stopPropagation();
    } else last = tap;
  };
  addEventListener("click", onClick, true);
}

/**
 * @param {Board} board
 * @param {() => Screen | null} screen
 * @param {() => void} redraw
 */
export function handleBoard({ felt }, screen, redraw) {
  /** @type {{card: HTMLElement, x: number, y: number, run: HTMLElement[] | null} | null} */
  let drag = null;
  let droppedAt = -Infinity;
  const thingAt = (/** @type {Event} */ { target }) =>
    /** @type {HTMLElement | null} */ (/** @type {Element} */ (target).closest("[data-place]"));
  const tap = (/** @type {Event} */ event) => {
    const { place = "", key } = thingAt(event)?.dataset ?? {};
    screen()?.onTap?.(place, key);
  };

  felt.dataset.repeats = "";
  felt.onclick = (event) => event.timeStamp - droppedAt > 50 && tap(event);
  felt.onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    tap(event);
  };
  felt.onpointerdown = (event) => {
    const card = thingAt(event);
    const mayDrag =
      event.isPrimary && !event.button && screen()?.onDrop && card?.matches(".pt-card[role]:not(.pt-down)");
    if (card && mayDrag) drag = { card, x: event.clientX, y: event.clientY, run: null };
  };
  addEventListener("pointermove", (event) => {
    if (!drag || !event.isPrimary) return;
    const [x, y] = [event.clientX - drag.x, event.clientY - drag.y];
    if (Math.hypot(x, y) > DRAG_START) drag.run ??= runFrom(drag.card);
    for (const card of drag.run ?? []) {
      card.classList.add("dragged");
      card.style.translate = `${x}px ${y}px`;
    }
  });
  const release = (/** @type {PointerEvent} */ event) => {
    const { card, run } = drag ?? {};
    drag = null;
    if (!card || !run) return;
    droppedAt = event.timeStamp;
    const place = event.type === "pointerup" && placeUnder(card);
    // The cards go on from where they were let go.
    for (const each of run) each.dataset.at += ` translate(${each.style.translate.replace(" ", ", ")})`;
    if (place) screen()?.onDrop?.(card.dataset.key ?? "", place);
    else redraw();
  };
  addEventListener("pointerup", release);
  addEventListener("pointercancel", release);

  /** @param {HTMLElement} card */
  function runFrom(card) {
    const layer = (/** @type {HTMLElement} */ each) => Number(each.style.getPropertyValue("--layer"));
    const pile = /** @type {NodeListOf<HTMLElement>} */ (
      felt.querySelectorAll(`[data-key][data-place="${card.dataset.place}"]`)
    );
    return [...pile].filter((each) => layer(each) >= layer(card));
  }

  /** The nearest place in the row that the card's middle is in. @param {HTMLElement} card */
  function placeUnder(card) {
    const { x, y, height } = card.getBoundingClientRect();
    const slots = [.../** @type {NodeListOf<HTMLElement>} */ (felt.querySelectorAll(".pt-slot"))];
    const isOverPiles = y + height / 2 > slots[slots.length - 1].getBoundingClientRect().top;
    const away = (/** @type {HTMLElement} */ slot) => Math.abs(slot.getBoundingClientRect().x - x);
    const row = slots.filter((slot) => /\d/.test(slot.dataset.place ?? "") === isOverPiles);
    return row.sort((one, other) => away(one) - away(other))[0].dataset.place;
  }
}
