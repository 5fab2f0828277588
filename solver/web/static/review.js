// The review of a game of Klondike: the chance over its course, its mistakes, and a way to have won. It changes no game.

import { addGame, app, background, begin, notify } from "./app.js";
import { ask } from "./ask.js";
import { markAll, moved } from "./board.js";
import { button, byId, make, withCards } from "./dom.js";
import { graph } from "./graph.js";
import { slotOf, topOf } from "./moving.js";
import { standing } from "./record.js";
import { inWords, keepInAddress, keepInView, stepButtons, stepKeys, stepList, wireSlider } from "./steps.js";

/** @import {Child, Game, GameRecord, Point, Review, ReviewFrame, Screen} from "./types.js" */

const LEAST_COST = 0.05; // two estimates can differ by less through chance alone
const LEAST_CARDS = 1.5 / 52;
const NO_SPOILER = "Can this deal be won? The answer shows hidden cards.";
const TAKEN_BACK = " Moves that you took back are left out.";
const WINNING = { headline: "A way to win", detail: "It was found with every card known." };

let peekedAt = ""; // the key of the game whose player has asked what the hidden cards tell
let lastSaid = "";

/** All that the review depends on. @param {Game} game */
const keyOf = (game) => JSON.stringify({ ...game, name: "", at: 0, plan: null });

/**
 * @param {Game} game
 * @param {boolean} isBlind Whether to keep the cards that the player hasn't seen out of it.
 */
const reviewOf = (game, isBlind) =>
  background(`${isBlind} ${keyOf(game)}`, { review: /** @type {Review | null} */ (null) }, async (found, signal) => {
    found.review = await ask("review", { game, isBlind }, signal);
  });

/**
 * @param {Game} game
 * @param {number} count Of its positions.
 */
const chancesOf = (game, count) =>
  background(keyOf(game), { points: /** @type {Point[]} */ ([]) }, async ({ points }, signal) => {
    while (points.length < count) {
      points.push(...(await ask("chances", { game, start: points.length }, signal)).points);
      app.draw();
    }
  });

/** @param {string} [error] */
const waiting = (error) => ({
  title: "Review",
  panel: [make("p", { id: "waiting" }, error ?? "Going through the game…")],
});

/**
 * @param {GameRecord} record
 * @param {number | undefined} wanted The move that the address names.
 * @returns {Screen}
 */
export function reviewScreen({ now }, wanted) {
  const game = standing(now);
  const { review, error } = reviewOf(game, peekedAt !== keyOf(game));
  if (!review) return waiting(error);
  const { loss, win } = review;
  if (win && app.begun.winMove !== undefined) return winScreen(game, win, app.begun.winMove);

  const { points, ...weighing } = chancesOf(game, review.frames.length);
  const frames = review.frames.map((frame, n) => judged(frame, points[n - 1], game.goal));
  const at = within(frames, app.begun.move ?? wanted ?? loss?.at ?? game.at);
  const go = (/** @type {number} */ to) => {
    app.begun.move = within(frames, to);
    keepInAddress(`#game/${app.session?.id}/review/${app.begun.move}`);
    app.draw();
  };
  const peek = () => {
    peekedAt = keyOf(game);
    keepInAddress(`#game/${app.session?.id}/review`);
    begin({});
  };

  // A mistake is shown on the table as it lay before it, where the better move could be made too.
  const frame = frames[at];
  const from = isMistake(frame) ? at - 1 : at;
  const [scene, core] = at === loss?.at ? [loss.scene, review.core] : [frames[from].scene, []];
  const marks = isMistake(frame) ? mistakeMarks(frame, scene) : moved(scene, frames[Math.max(0, at - 1)].scene);
  for (const card of core) marks[card] = `pt-marked ${marks[card] ?? ""}`;

  const isAtEnd = from === game.at && from === game.moves.length;
  const play = () => (isAtEnd ? location.assign(`#game/${app.session?.id}`) : playFrom(branch(game, from, []), from));
  const mistakes = frames.some(isMistake) ? "Tap a dot to see a mistake." : "No move hurt your chance much.";
  const progress = weighing.error ?? (weighing.isDone ? mistakes : "Weighing the moves…");
  const verdict = `${review.isSecret ? NO_SPOILER : review.verdict} ${review.isSecret || loss ? (weighing.error ?? "") : progress}`;
  return {
    ...heading(review.frames[at], points[at], game.mayUndo),
    scene,
    marks,
    parts: core.length ? review.parts : {},
    ...stepping(frames, at, go, play, [
      make(
        "div",
        { id: "verdict" },
        make("p", {}, ...withCards(verdict), game !== now && TAKEN_BACK),
        review.isSecret && button("Tell me", peek, { id: "peek" }),
        win && button("Show the win", () => begin({ winMove: 1 }), { id: "win", class: "primary" }),
      ),
      graph(frames, points, at, go, { isMoney: game.goal === "cards", scale: review.scale, lostAt: loss?.at }),
    ]),
  };
}

/**
 * The moves that would have won, from the last position that could be won.
 * @param {Game} game
 * @param {NonNullable<Review["win"]>} win
 * @param {number} wanted How many of them are made.
 * @returns {Screen}
 */
function winScreen(game, win, wanted) {
  const { review, error } = reviewOf(branch(game, win.at, win.moves), false);
  if (!review) return waiting(error);
  const frames = review.frames.slice(win.at);
  const at = within(frames, wanted);
  const outlook = { ...WINNING, share: 1, figure: "100%", state: "keeps", core: [] };
  const plan = { moves: win.moves, done: at, outlook };
  const play = () => playFrom({ ...branch(game, win.at, win.moves.slice(0, at)), plan }, win.at);
  const back = button("Back to my game", () => begin({}), { id: "leave-win" });
  return {
    title: WINNING.headline,
    subtitle: `from move ${win.at + 1} on`,
    state: "keeps",
    share: 1,
    scene: frames[at].scene,
    marks: moved(frames[at].scene, frames[Math.max(0, at - 1)].scene),
    ...stepping(frames, at, (to) => begin({ winMove: within(frames, to) }), play, [
      make("div", { id: "verdict" }, make("p", {}, WINNING.detail), back),
    ]),
  };
}

/** @param {ReviewFrame[]} frames @param {number} wanted */
const within = (frames, wanted) => Math.max(0, Math.min(wanted, frames.length - 1));

/** @param {ReviewFrame} frame */
const isMistake = ({ state }) => state === "costly" || state === "fatal";

/**
 * The parts of a screen that go through `frames`, under its `top`.
 * @param {ReviewFrame[]} frames
 * @param {number} at
 * @param {(wanted: number) => void} go
 * @param {() => void} play
 * @param {Child[]} top
 */
function stepping(frames, at, go, play, top) {
  const frame = frames[at];
  const words = make("b", { id: "words" }, ...withCards(inWords(frame)));
  queueMicrotask(() => {
    wireSlider(at, go);
    const said = `${byId("verdict")?.textContent} ${frame.note}`;
    if (said !== lastSaid) keepInView(byId("frames")); // Words that come late take some of the list's room.
    lastSaid = said;
  });
  return {
    spoken: `${inWords(frame)}. ${frame.note}`,
    keys: stepKeys(() => at, go),
    panel: [
      ...top,
      stepButtons(frames, at, go, button("Play from here", play, { id: "from-here" })),
      make("p", { id: "now", class: frame.state }, words, make("span", { id: "note" }, ...withCards(frame.note))),
      stepList(frames, at, go),
    ],
  };
}

/**
 * What is proved comes first. The chance is only what the cards that had been seen gave reason to expect.
 * @param {ReviewFrame} frame
 * @param {Point | undefined} point
 * @param {boolean} mayUndo Play then shows the chance with Undo, which this isn't.
 */
function heading({ state }, point, mayUndo) {
  const then = mayUndo ? "without Undo" : "as it looked then";
  const outlook = point?.outlook;
  if (!state) return { ...outlook, title: outlook?.headline ?? "Review", subtitle: outlook ? then : "" };
  const subtitle = outlook && outlook.state !== "lost" ? `it looked like ${outlook.figure}` : "";
  return { title: state === "fatal" ? "The losing move" : "Already lost", subtitle, state };
}

/**
 * A frame with what its move cost, and the better move if it was a mistake.
 * @param {ReviewFrame} frame
 * @param {Point | undefined} before
 * @param {string} goal
 * @returns {ReviewFrame}
 */
function judged(frame, before, goal) {
  const isCostly = (before?.cost ?? 0) >= (goal === "cards" ? LEAST_CARDS : LEAST_COST);
  const what = goal === "cards" ? "the score to expect" : "your chance";
  const cost = isCostly ? `It cut ${what} from ${before?.outlook?.figure} to ${before?.left}.` : "";
  if (frame.state === "fatal") {
    const excuse = before?.outlook ? "It looked fine then." : "";
    return { ...frame, note: `This lost the game. ${cost || excuse} Better: ${frame.better?.words}.` };
  }
  return isCostly
    ? { ...frame, state: "costly", better: before?.instead, note: `${cost} Better: ${before?.instead?.words}.` }
    : frame;
}

/**
 * A draw is marked on the stock.
 * @param {ReviewFrame} frame
 * @param {ReviewFrame["scene"]} scene
 */
function mistakeMarks({ card, better }, scene) {
  const stock = topOf({ scene }, "S");
  const marks = markAll([card ?? stock], "mistake");
  if (!better) return marks;
  if (better.card) marks[topOf({ scene }, slotOf(better))] = "target";
  const key = better.card ?? stock;
  return { ...marks, [key]: `${marks[key] ?? ""} advised better` };
}

/**
 * The game that has `moves` in place of all but its first `at`. The player can't unsee a card, so those stay known.
 * @param {Game} game
 * @param {number} at
 * @param {string[]} moves
 * @returns {Game}
 */
function branch(game, at, moves) {
  const known = Object.fromEntries(Object.entries(game.known).map(([card, since]) => [card, Math.min(since, at)]));
  return { ...game, known, moves: [...game.moves.slice(0, at), ...moves], at: at + moves.length, plan: null };
}

/**
 * Play goes on in a copy, so that the game that was played stays whole.
 * @param {Game} game
 * @param {number} at How many moves the two have in common.
 */
function playFrom(game, at) {
  const name = `${game.name.replace(/, from move \d+.*/, "").slice(0, 40)}, from move ${at + 1}`;
  const notice = "You are playing a copy. The game as you played it is still among your games.";
  addEventListener("hashchange", () => notify(notice), { once: true });
  location.assign(addGame({ ...game, name, mayUndo: false }));
}
