// The review of a game of Klondike: the chance over its course, the moves that cost, and play from any of them.

import { coreWords } from "./advice.js";
import { actInPlay, app, background } from "./app.js";
import { ask } from "./ask.js";
import { markAll, moved } from "./board.js";
import { button, make, withCards } from "./dom.js";
import { change } from "./record.js";
import { inWords, keepInAddress, stepButtons, stepKeys, stepList, wireSlider } from "./steps.js";

/** @import {Begun, Frame, GameRecord, Point, Review, Screen} from "./types.js" */

const LEAST_COST = 0.05; // two estimates can differ by less through chance alone
const LEAST_CARDS = 1.5 / 52;
const [WIDTH, HEIGHT] = [400, 100];

/**
 * @param {GameRecord} record
 * @param {number | undefined} wanted The move that the address names.
 * @returns {Screen}
 */
export function reviewScreen({ now: game }, wanted) {
  const start = { review: /** @type {Review | null} */ (null), points: /** @type {Point[]} */ ([]) };
  const key = JSON.stringify([game.deal, game.rules, game.goal, game.moves, game.known]);
  const { review, points, error, isDone } = background(key, start, async (found, signal) => {
    found.review ??= await ask("review", { game }, signal);
    while (found.points.length < found.review.frames.length) {
      app.draw();
      const { points } = await ask("chances", { game, start: found.points.length }, signal);
      found.points.push(...points);
    }
  });
  if (!review) return { title: "Review", panel: [make("p", { id: "waiting" }, error ?? "Going through the game…")] };

  const frames = review.frames.map((frame, n) => judged(frame, points[n - 1], game.goal));
  const fatal = frames.findIndex(({ state }) => state === "fatal");
  const at = Math.max(0, Math.min(app.begun.move ?? wanted ?? (fatal < 0 ? game.at : fatal), frames.length - 1));
  const go = (/** @type {number} */ to) => {
    app.begun.move = Math.max(0, Math.min(to, frames.length - 1));
    keepInAddress(`#game/${app.session?.id}/review/${app.begun.move}`);
    app.draw();
  };
  const [frame, outlook] = [frames[at], points[at]?.outlook];
  const isLost = ["fatal", "lost"].includes(review.frames[at].state);
  const core = isLost && review.core.length ? review.core : (outlook?.core ?? []);
  const costly = frames.flatMap(({ state }, n) => (["costly", "fatal"].includes(state) ? [n] : []));
  const summary = error ?? (!isDone ? "Weighing the moves…" : costly.length ? "" : "No single move cost much.");
  const { win } = review;
  queueMicrotask(() => wireSlider(at, go));

  return {
    title: outlook?.headline ?? "Review",
    subtitle: outlook ? "as it looked then" : undefined,
    state: outlook?.state,
    share: outlook?.share,
    scene: frame.scene,
    spoken: `${inWords(frame)}. ${frame.note}`,
    marks: { ...moved(frame.scene, frames[Math.max(0, at - 1)].scene), ...markAll(core, "pt-marked") },
    keys: stepKeys(() => at, go),
    panel: [
      make(
        "div",
        { id: "verdict" },
        make(
          "p",
          {},
          ...withCards([review.verdict, summary].filter(Boolean).join(" ") || "Tap a marked move to see what it cost."),
        ),
        win && button("Show the win", () => playFrom(win.at, winningLine(win.moves)), { id: "win", class: "primary" }),
      ),
      graph(frames, points, at, go),
      stepButtons(
        frames,
        at,
        go,
        button("Play from here", () => playFrom(at, null), { id: "from-here" }),
      ),
      make(
        "p",
        { id: "now", class: frame.state },
        make("b", { id: "words" }, ...withCards(inWords(frame))),
        make("span", { id: "note" }, ...withCards(frame.note), coreWords(core, frame.scene)),
      ),
      stepList(frames, at, go),
    ],
  };
}

/**
 * A frame with what its move cost.
 * @param {Frame} frame
 * @param {Point | undefined} before
 * @param {string} goal
 * @returns {Frame}
 */
function judged(frame, before, goal) {
  const fatal = frame.state === "fatal" ? "This lost the game. You may have had no way to tell." : "";
  const cost = before?.cost ?? 0;
  if (!before || cost < (goal === "cards" ? LEAST_CARDS : LEAST_COST)) return { ...frame, note: fatal };
  const amount = goal === "cards" ? `$${Math.round(cost * 52 * 5)}` : `${Math.round(100 * cost)} points`;
  const note = `${fatal && "This move lost the game. "}It cost about ${amount}. The advice was: ${before.instead}.`;
  return { ...frame, state: fatal ? "fatal" : "costly", note };
}

/**
 * @param {Frame[]} frames
 * @param {Point[]} points
 * @param {number} at
 * @param {(wanted: number) => void} go
 */
function graph(frames, points, at, go) {
  const last = Math.max(frames.length - 1, 1);
  const x = (/** @type {number} */ n) => (WIDTH * n) / last;
  const y = (/** @type {number} */ n) => HEIGHT * (1 - (points[n]?.outlook?.share ?? 0.5));
  const known = points.flatMap(({ outlook }, n) => (outlook ? [n] : []));
  const curve = known.map((n) => `${x(n)},${y(n)}`).join(" L");
  const seek = (/** @type {PointerEvent} */ { buttons, clientX, currentTarget }) => {
    const { left, width } = /** @type {Element} */ (currentTarget).getBoundingClientRect();
    if (buttons) go(Math.round((last * (clientX - left)) / width));
  };
  const drawing = make(
    "svg",
    {
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      preserveAspectRatio: "none",
      "aria-hidden": "true",
      onpointerdown: seek,
      onpointermove: seek,
    },
    curve && make("path", { class: "area", d: `M${x(known[0])},${HEIGHT} L${curve} V${HEIGHT} Z` }),
    make("line", { class: "half", x1: 0, x2: WIDTH, y1: HEIGHT / 2, y2: HEIGHT / 2 }),
    curve && make("path", { class: "curve", d: `M${curve}` }),
    make("line", { class: "cursor", x1: x(at), x2: x(at), y1: 0, y2: HEIGHT }),
  );
  const dots = frames.map(({ state }, n) => {
    const label = `Move ${n}, which ${state === "fatal" ? "lost the game" : "was costly"}`;
    const style = `left: ${(100 * n) / last}%; top: ${y(n)}%`;
    const attributes = { class: `dot ${state}`, style, "aria-label": label, title: label };
    return ["costly", "fatal"].includes(state) && button("", () => go(n), attributes);
  });
  return make("div", { id: "graph", role: "group", "aria-label": "The chance over the game" }, drawing, ...dots);
}

/**
 * @param {string[]} moves
 * @returns {Begun}
 */
function winningLine(moves) {
  const words = { headline: "A line that wins", detail: "It was found with every card known." };
  return { moves, done: 0, outlook: { ...words, share: 1, figure: "100%", state: "keeps", core: [] } };
}

/**
 * The later moves are kept until another is made, and even then Undo brings them back.
 * @param {number} at
 * @param {Begun | null} plan
 */
function playFrom(at, plan) {
  actInPlay((record) => change(record, "move", `going to move ${at}`, { at, plan }));
  location.assign(`#game/${app.session?.id}`);
}
