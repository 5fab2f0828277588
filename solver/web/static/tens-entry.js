// Entering a table of 10-20-30 that is under way: the rules, each column, the discards, and a last check.

import { act } from "./app.js";
import { markAll } from "./board.js";
import { button, make } from "./dom.js";
import { PILES, blankDraft } from "./draft.js";
import { topOf } from "./moving.js";
import { VALUES, pickerPanel } from "./picker.js";
import { change } from "./record.js";
import { gameRules } from "./terms.js";

/** @import {Child, Draft, Game, GameRecord, Picker, Scene, Screen, View} from "./types.js" */

const [RULES, DISCARDS, CHECK] = ["rules", "D", "S"];

/** A value that looks like a card. @param {string | number} value */
export const chip = (value, isFaint = false) => make("b", { class: isFaint ? "chip faint" : "chip" }, String(value));

/**
 * The key and the value of each card of a column, in the order dealt.
 * @param {Scene} scene
 * @param {string} column
 */
export const cardsIn = (scene, column) =>
  scene.cards.filter((spot) => spot[6] === column).map(([key, face]) => [key, face.replace("T", "10")]);

/**
 * Begins to enter the table as it lies now. Once that is done, it takes the place of the game so far.
 * @param {number[][]} columns
 * @param {number[]} discards
 */
export function enterTable(columns = PILES.map(() => []), discards = []) {
  const place = columns.flat().length ? "1" : RULES;
  const draft = { ...blankDraft(false), place, columns, discards, isAsItLies: true };
  act((record) => change(record, "edit", "entering a table", { draft }));
}

/** Going to another place changes no card, so Undo passes over it. @param {(game: Game, place: string) => string} to */
const goTo = (to) =>
  act((record) => {
    const { now } = record;
    return now.draft
      ? { ...record, now: { ...now, draft: { ...now.draft, place: to(now, now.draft.place) } } }
      : record;
  });

/** @param {Game} game */
const placesOf = ({ rules }) => [RULES, ...PILES, ...(rules.variant === "shuffle" ? [DISCARDS] : []), CHECK];

/**
 * Adds a value to the current place or, without one, removes its last. A card too many is let in until the check, as
 * the player may be about to remove it from a later place.
 * @param {string} [value]
 */
function edit(value) {
  act((record) => {
    const draft = structuredClone(record.now.draft);
    if (!draft) return;
    const row = draft.place === DISCARDS ? draft.discards : draft.columns[Number(draft.place) - 1];
    if (value) row?.push(Number(value));
    else row?.pop();
    return change(record, "edit", value ? `the ${value}` : "removing a card", { draft });
  });
}

function start() {
  act((record, { deal, lack }) => {
    const { draft } = record.now;
    if (!draft) return;
    if (!deal) throw new Error(lack);
    // A stored draft may instead be of the table that a game started from, whose moves then stay.
    return change(record, "edit", "Start", { deal, draft: null, ...(draft.isAsItLies && { moves: [], at: 0 }) });
  });
}

/**
 * @param {Game} game
 * @param {Draft} draft
 */
export function tensEntryTabs(game, { place }) {
  const tabs = { Rules: [RULES], Columns: PILES, Discards: [DISCARDS], Check: [CHECK] };
  return Object.entries(tabs)
    .filter(([, [first]]) => placesOf(game).includes(first))
    .map(([words, places]) =>
      button(words, () => goTo(() => places[0]), { "aria-current": places.includes(place) && "page" }),
    );
}

/**
 * @param {GameRecord} record
 * @param {View} view
 * @param {Draft} draft
 * @returns {Screen}
 */
export function tensEntryScreen({ now: game }, view, draft) {
  const { place } = draft;
  const [title, prompt, ...body] = stepOf(game, view, draft);
  /** @type {Picker | undefined} */
  const picker = prompt ? { cards: VALUES, isUsual: (value) => view.values.includes(value), onPick: edit } : undefined;
  const next = () => goTo((game, place) => placesOf(game)[placesOf(game).indexOf(place) + 1] ?? CHECK);
  const cancel = () => act((record) => change(record, "edit", "Cancel", { draft: null }));
  return {
    title,
    subtitle: game.moves.length && !draft.isAsItLies ? "before any of your moves" : undefined,
    picker,
    spoken: place === CHECK ? view.lack || view.news.join(" ") : prompt,
    marks: PILES.includes(place) ? { [topOf(view, place)]: "advised" } : {},
    labels: markAll(PILES, "Enter its cards"),
    onTap: (column) => column && goTo(() => column),
    keys: { Backspace: () => edit() },
    panel: [
      make("div", { id: "entering", class: "scrolls" }, ...body),
      picker && pickerPanel(picker, prompt),
      make(
        "footer",
        { id: "buttons" },
        game.deal && button("Cancel", cancel, { id: "cancel" }),
        picker && button("Remove last", () => edit(), { id: "remove", "data-repeats": true }),
        place === CHECK
          ? button("Start", start, { id: "start", class: "primary" })
          : button("Next", next, { id: "next-place", class: "primary", "data-repeats": true }),
      ),
    ],
  };
}

/**
 * The title, the prompt if cards are asked for, and what stands above that.
 * @param {Game} game
 * @param {View} view
 * @param {Draft} draft
 * @returns {[title: string, prompt: string, ...Child[]]}
 */
function stepOf(game, view, { place, discards }) {
  const help = (/** @type {string} */ words) => make("p", { class: "dim" }, words);
  if (place === RULES) return ["The rules", "", make("p", {}, "Where do the cards that you take go?"), gameRules(game)];
  if (place === DISCARDS) {
    const shown = make("p", { class: "values" }, ...discards.map((value) => chip(value)));
    const words = "These are the cards that you have taken since you last shuffled. If there are none, tap Next.";
    return ["The discards", "Tap every discard, in any order", discards.length ? shown : help(words)];
  }
  if (place === CHECK) {
    const found = view.lack
      ? make("p", { id: "lack" }, view.lack)
      : make("div", { class: "news" }, ...view.news.map((words) => make("p", {}, words)));
    return ["Check your table", "", found, help("To change a column, tap it.")];
  }
  return [
    `Column ${place}`,
    "Tap its cards in the order that you dealt them",
    help("Tap Next when it is complete, or if it is cleared."),
  ];
}
