// Fixing cards of 10-20-30 that were tapped wrongly. Nothing changes until the player has seen what the fix moves.

import { actInPlay, app, background, begin } from "./app.js";
import { ask } from "./ask.js";
import { markAll } from "./board.js";
import { button, make } from "./dom.js";
import { PILES } from "./draft.js";
import { VALUES, pickerPanel } from "./picker.js";
import { backToPlay, cancel } from "./question.js";
import { change, isSame } from "./record.js";
import { cardsIn, enterTable } from "./tens-entry.js";

/** @import {Child, Fixed, Fixing, GameRecord, Screen, Spot, View} from "./types.js" */

export const FIX = "the fix";

const step = (/** @type {Fixing} */ fixing) => begin({ fixing });
const words = (/** @type {string} */ text, kind = "") => make("p", { class: kind }, text);
const cancelButton = () => button("Cancel", cancel, { id: "cancel" });

/**
 * The player points at a card and names it, as often as it takes, and then sees what that changes.
 * @param {GameRecord} record
 * @param {View} view
 * @returns {Screen}
 */
export function tensFixScreen(record, view) {
  const { fixes = {}, card, wantsAnother } = app.begun.fixing ?? {};
  const relabel = (/** @type {Spot} */ [key, face, ...rest]) =>
    /** @type {Spot} */ ([key, fixes[key]?.replace("10", "T") ?? face, ...rest]);
  const scene = { ...view.scene, cards: view.scene.cards.map(relabel) };
  const taken = view.taken.map(([key, value]) => [key, fixes[key] ?? value]);
  const cards = [...PILES.flatMap((column) => cardsIn(scene, column)), ...taken];
  const marks = markAll(Object.keys(fixes), "fixed");
  const common = { scene, marks, keys: { Escape: cancel } };

  if (card) {
    const picker = {
      cards: VALUES,
      isUsual: () => true,
      onPick: (/** @type {string} */ value) => step({ fixes: { ...fixes, [card]: value } }),
    };
    const prompt = `What is that ${Object.fromEntries(cards)[card]} really?`;
    const panel = [make("div", { id: "fixing", class: "scrolls" }), pickerPanel(picker, prompt, cancelButton())];
    return { ...common, title: "Fix a card", marks: { [card]: "filled" }, spoken: prompt, picker, panel };
  }

  const afresh = () => {
    const values = (/** @type {string[][]} */ row) => row.map(([, value]) => Number(value));
    const columns = PILES.map((column) => values(cardsIn(scene, column)));
    enterTable(columns, record.now.rules.variant === "shuffle" ? values(taken) : []);
    backToPlay();
  };
  /**
   * @param {string} title
   * @param {string} text
   * @param {string} [suspect] The value of the card that is looked for.
   * @returns {Screen}
   */
  const pointing = (title, text, suspect) => {
    const suspects = cards.flatMap(([key, value]) => (value === suspect && !(key in fixes) ? [key] : []));
    const point = (/** @type {string} */ key) => step({ fixes, card: key });
    const offer = (/** @type {string[]} */ [key, value]) =>
      button(value, () => point(key), { class: suspects.includes(key) ? "chip suspect" : "chip" });
    return {
      ...common,
      title,
      spoken: text,
      marks: { ...marks, ...markAll(suspects, "filled") },
      labels: Object.fromEntries(
        scene.cards.map(([key, face, , , , , n]) => [key, `${face.replace("T", "10")} in column ${n}`]),
      ),
      onTap: (_, key) => key && point(key),
      panel: [
        make(
          "div",
          { id: "mending", class: "scrolls" },
          words(text, Object.keys(fixes).length ? "news" : ""),
          taken.length > 0 && words("Cards that you have taken, the latest first:", "dim"),
          taken.length > 0 && make("div", { id: "taken", class: "values" }, ...[...taken].reverse().map(offer)),
        ),
        make(
          "footer",
          {},
          Object.keys(fixes).length > 0 && cancelButton(),
          button("Enter my table as it is now", afresh, { id: "afresh" }),
        ),
      ],
    };
  };
  if (!Object.keys(fixes).length || wantsAnother) {
    return pointing("Fix a card", "Tap the card that is wrong. If one is missing or extra, enter your table again.");
  }

  const body = { game: record.now, fixes };
  const check = async (/** @type {object} */ found, /** @type {AbortSignal} */ signal) =>
    void Object.assign(found, await ask("fix", body, signal));
  const { clash, isImpossible, error, ...fixed } = background(JSON.stringify(body), /** @type {Fixed} */ ({}), check);
  if (clash) {
    const text = `That makes too many ${clash}s, so another of them is wrong too. Tap that one.`;
    return pointing(`Which ${clash} is wrong?`, text, clash);
  }
  if (isImpossible || error) {
    const text = "The game can't have gone as it did with that card. Fix another one too, or enter your table again.";
    return pointing("That doesn't fit yet", error ?? text);
  }
  return { ...common, ...(fixed.parts ? confirming(record, fixes, fixed) : { title: "Fix a card", panel: [] }) };
}

/**
 * @param {GameRecord} record
 * @param {Fixing["fixes"]} fixes
 * @param {Fixed} fixed
 * @returns {Screen}
 */
function confirming(record, fixes, { parts = {}, scene, changes = [] }) {
  const done = () => {
    actInPlay((latest) => {
      if (!isSame(latest.now, record.now)) return;
      return { ...change(latest, "edit", FIX, parts), notice: "Fixed. Undo takes that back." };
    });
    backToPlay();
  };
  const text = changes.length
    ? "With the right card, other cards get taken. Move your real cards to match:"
    : "Nothing needs to move on your real table.";
  /** @type {Child[]} */
  const buttons = [
    cancelButton(),
    button("Fix another", () => step({ fixes, wantsAnother: true }), { id: "another" }),
    button("Done", done, { id: "done", class: "primary" }),
  ];
  return {
    title: changes.length ? "Change your table" : "Does this match your table?",
    scene,
    spoken: [text, ...changes].join(" "),
    panel: [
      make(
        "div",
        { id: "mending", class: "scrolls" },
        words(text),
        changes.length > 0 && make("div", { class: "news" }, ...changes.map((line) => words(line))),
      ),
      make("footer", { id: "buttons" }, ...buttons),
    ],
  };
}
