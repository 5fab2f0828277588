// 10-20-30, played along with real cards: the player names each card, and the table says what to do with it.

import { act, actInPlay, app, background } from "./app.js";
import { ask } from "./ask.js";
import { markAll } from "./board.js";
import { button, make } from "./dom.js";
import { playTens } from "./home.js";
import { topOf } from "./moving.js";
import { VALUES, pickerPanel } from "./picker.js";
import { change, isSame, play, undo } from "./record.js";
import { cardsIn, chip, enterTable } from "./tens-entry.js";
import { FIX } from "./tens-fix.js";

/** @import {Child, Game, GameRecord, PickAdvice, Picker, Removal, Screen, View} from "./types.js" */

/** @type {{[ending: string]: [title: string, words: string]}} */
const ENDINGS = {
  win: ["You won!", "Every column is cleared."],
  loss: ["This game is lost", "No card is left to deal."],
  draw: ["A draw: it would never end", "The same table has come round again, and it can't be cleared."],
};
const REPEAT = "This table has come up before. To win, take other cards at a choice this time round.";

/**
 * @param {GameRecord} record
 * @param {View} view
 * @returns {Screen}
 */
export function tensScreen({ now: game, past }, view) {
  const { position, picks, ending, column } = view;
  const start = /** @type {Partial<PickAdvice>} */ ({});
  const think = async (/** @type {object} */ found, /** @type {AbortSignal} */ signal) =>
    void Object.assign(found, await ask("picks", { position }, signal));
  const advice = position && !ending ? background(position, start, think) : null;
  const advised = picks.find(({ pattern }) => pattern === advice?.advised);

  // A fix has told the player all that it moves, and they mustn't take those cards a second time.
  const news = past.at(-1)?.label === FIX ? [] : [...view.news];
  if (view.mustShuffle) news.push("The stock is empty. Shuffle the discards to make a new one.");
  if (ending) news.push(ENDINGS[ending][1]);
  else if (view.isRepeat && advice?.state === "keeps") news.push(REPEAT);
  const isFresh = !game.moves.length && !game.deal?.columns.flat().length;
  const prompt = picks.length
    ? `Choose above which three to take from column ${column}`
    : `Deal to column ${column}, and tap that card`;

  // The picker stays while a choice is due, so that nothing else comes under a finger that is tapping the next card.
  /** @type {Picker} */
  const picker = { cards: VALUES, isUsual: (value) => view.values.includes(value), onPick: deal };
  const takeBack = () => act(undo);
  const dealt = game.moves.filter((move) => VALUES.includes(move)).slice(-3);
  const back =
    past.at(-1)?.kind === "card" &&
    button(`${dealt.join(" ")} ⌫`, takeBack, { id: "picks", "aria-label": "Take back the last card" });
  const next = column && !picks.length && !ending ? { [topOf(view, String(column))]: "target" } : {};

  return {
    title: ending ? ENDINGS[ending][0] : (advice?.headline ?? "10-20-30"),
    state: ending ? (ending === "win" ? "keeps" : "lost") : advice?.state,
    share: ending ? Number(ending === "win") : advice?.share,
    spoken: [...news, !ending && prompt].filter(Boolean).join(" "),
    marks: advised ? markAll(advised.cards, "filled") : next,
    picker: ending ? undefined : picker,
    keys: { Backspace: takeBack },
    panel: [
      make(
        "div",
        { id: "news", class: "scrolls" },
        news.length > 0 && make("div", { class: "news" }, ...news.map((words) => make("p", {}, words))),
        ...picks.map((pick) => offer(pick, view, pick === advised, advice?.figures?.[pick.pattern])),
        picks.length > 0 && advice?.error && make("p", { class: "lack" }, advice.error),
        (ending || advice?.state === "lost") &&
          button("New game", playTens, { id: "new-game", class: ending && "primary" }),
        ...(isFresh ? welcome(game) : []),
      ),
      !ending && pickerPanel(picker, prompt, back),
    ],
  };
}

/**
 * A way to take three cards, with a picture of the column in which they stand out.
 * @param {Removal} pick
 * @param {View} view
 * @param {boolean} isAdvised
 */
function offer(pick, view, isAdvised, figure = "") {
  const cards = cardsIn(view.scene, String(view.column));
  const values = cards.filter(([key]) => pick.cards.includes(key)).map(([, value]) => value);
  return make(
    "button",
    {
      type: "button",
      class: isAdvised && "primary",
      "data-take": pick.pattern,
      "aria-label": `Take ${values.join(" ")} from column ${view.column}: ${pick.words}. ${figure}`,
      onclick: () => take(pick),
    },
    make("span", {}, `Column ${view.column}: ${pick.words}`),
    make("span", { class: "values" }, ...cards.map(([key, value]) => chip(value, !pick.cards.includes(key)))),
    make("small", {}, figure),
  );
}

/**
 * @param {Game} game
 * @returns {Child[]}
 */
function welcome({ rules }) {
  const where = rules.variant === "shuffle" ? "are put aside, and shuffled later" : "go under the stock";
  const link = (/** @type {string} */ href, /** @type {string} */ words) => make("a", { class: "button", href }, words);
  return [
    make("p", {}, "Deal a real deck round seven columns, and tap each card here. You are told what to take."),
    make("p", { id: "variant", class: "dim" }, `Cards that you take ${where}.`),
    make(
      "div",
      { class: "row" },
      button("I've already started", () => enterTable(), { id: "enter" }),
      link(`#game/${app.session?.id}/game`, "Other rules"),
      link("#help/tens", "How to play"),
    ),
  ];
}

/** @param {string} value */
function deal(value) {
  actInPlay((record, { values, picks, isOver }) => {
    if (isOver) return;
    if (picks.length) throw new Error(`The ${value} wasn't entered. First choose which three cards to take.`);
    if (!values.includes(value)) {
      const only = values.length === 1 ? `The next card should be ${values[0]}` : `No ${value} is left in the stock`;
      throw new Error(`${only}. If yours is ${value}, an earlier card was tapped wrongly: see Fix a card.`);
    }
    return change(record, "card", `the ${value}`, play(record.now, [value]));
  });
}

/** @param {Removal} pick */
function take(pick) {
  actInPlay((record, { picks }) =>
    picks.some((each) => isSame(each, pick))
      ? change(record, "move", "your choice", play(record.now, pick.moves))
      : undefined,
  );
}
