// 10-20-30, played along with real cards: the player names each card, and the table says what to do with it.

import { act, actInPlay, app, background } from "./app.js";
import { ask } from "./ask.js";
import { markAll } from "./board.js";
import { button, make } from "./dom.js";
import { blankDraft } from "./draft.js";
import { topOf } from "./moving.js";
import { VALUES, pickerPanel } from "./picker.js";
import { change, play, undo } from "./record.js";

/** @import {GameRecord, PickAdvice, Picker, Removal, Screen, View} from "./types.js" */

/**
 * @param {GameRecord} record
 * @param {View} view
 * @returns {Screen}
 */
export function tensScreen({ now: game, past }, view) {
  const { position, picks } = view;
  const start = /** @type {Partial<PickAdvice>} */ ({});
  const advice = position
    ? background(
        position,
        start,
        async (found, signal) => void Object.assign(found, await ask("picks", { position }, signal)),
      )
    : null;
  /** @type {Picker} */
  const picker = { cards: VALUES, isUsual: (value) => view.values.includes(value), onPick: deal };
  const isNaming = view.values.length > 0;
  const prompt = `Deal to column ${view.column}, and tap that card`;

  const best = picks.find(({ move }) => move === advice?.best);

  const ending = view.isWon ? "Every column is cleared." : "The stock has run out.";
  const news = [
    ...view.news,
    view.mustShuffle && "The stock is empty. Shuffle the discards to make a new one.",
    picks.length > 0 && `Several picks fit. ${advice?.error ?? advice?.verdict ?? "Thinking…"}`,
    view.isOver && ending,
  ].filter((words) => typeof words === "string");
  const offer = (/** @type {Removal} */ pick) => {
    const element = button(pick.words, () => take(pick), { "data-take": pick.move, class: pick === best && "primary" });
    const figure = advice?.figures && (advice.figures[pick.move] ?? "the same as a pick above");
    element.append(make("small", {}, [pick.detail, figure].filter(Boolean).join(": ")));
    return element;
  };
  const isFresh = !game.moves.length && !game.deal?.columns.flat().length;
  const enter = () => act((record) => change(record, "edit", "entering a table", { draft: blankDraft(false) }));
  const takeBack = () => act(undo);
  const dealt = game.moves.filter((move) => VALUES.includes(move)).slice(-4);
  const back =
    past.at(-1)?.kind === "card" &&
    button(`${dealt.join(" ")} ⌫`, takeBack, { id: "picks", "aria-label": "Take back the last card" });

  return {
    title: view.isOver ? (view.isWon ? "You won!" : "This game is lost") : (advice?.headline ?? "10-20-30"),
    state: view.isOver ? (view.isWon ? "keeps" : "lost") : advice?.state,
    share: view.isOver ? Number(view.isWon) : advice?.share,
    spoken: [...news, isNaming && prompt].filter(Boolean).join(" "),
    marks: best ? markAll(best.cards, "advised") : view.column ? { [topOf(view, String(view.column))]: "target" } : {},
    picker: isNaming || picks.length ? picker : undefined,
    keys: { Backspace: takeBack },
    panel: [
      make(
        "div",
        { id: "news", class: "scrolls" },
        ...news.map((words) => make("p", { class: "news" }, words)),
        ...picks.map(offer),
        isFresh &&
          make(
            "p",
            { class: "dim" },
            "Deal real cards to seven columns, and tap each one. The table says what to take.",
          ),
        isFresh &&
          make(
            "div",
            { class: "row" },
            button("Enter a game under way", enter, { id: "enter" }),
            make("a", { class: "button", href: `#game/${app.session?.id}/game` }, "Other rules"),
          ),
      ),
      isNaming && pickerPanel(picker, prompt, back),
    ],
  };
}

/** @param {string} value */
function deal(value) {
  actInPlay((record, { values, picks, isOver }) => {
    if (isOver) return;
    if (picks.length) throw new Error(`The ${value} wasn't entered: first choose a pick.`);
    if (!values.includes(value)) {
      const only = values.length === 1 ? `The next card can only be ${values[0]}` : `No ${value} is left to be dealt`;
      throw new Error(`${only}. If your card says otherwise, an earlier card was entered wrongly: use Mend.`);
    }
    return change(record, "card", `the ${value}`, play(record.now, [value]));
  });
}

/** @param {Removal} pick */
function take(pick) {
  actInPlay((record, { picks }) => {
    const isStillThere = picks.some(({ move, cards }) => move === pick.move && String(cards) === String(pick.cards));
    return isStillThere ? change(record, "move", "the pick", play(record.now, [pick.move])) : undefined;
  });
}
