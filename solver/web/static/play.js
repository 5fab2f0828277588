// A game of Klondike under way. The plan stays in view, and naming the card that it turns up says that it was played.

import { adviceFor, coreWords } from "./advice.js";
import { act, actInPlay, app, begin, notify } from "./app.js";
import { markAll } from "./board.js";
import { button, faceOf, make, withCards } from "./dom.js";
import { claim } from "./mend.js";
import { moving, slotOf, topOf } from "./moving.js";
import { pickerPanel } from "./picker.js";
import {
  DECK,
  UNSEEN,
  cardsOf,
  change,
  foundationsOf,
  isSame,
  placeOfUnseen,
  play,
  stepBack,
  withCardsAt,
} from "./record.js";

/** @import {Child, Due, GameRecord, Picker, Plan, Screen, Step, View} from "./types.js" */
/** @typedef {ReturnType<typeof adviceFor> | null} Advice */

const PICKS_SHOWN = 3;
const LONG_PLAN = 8; // steps
const HELP = "Tap a card and then its place, or drag it. Tap a card twice to send it up, and tap the stock to draw.";
const TIP = "Tap a step that you have played, to keep your place.";
const hinted = new Set(); // a game that the table dealt is advised only on request

/** @param {Plan | null} plan */
const unfinished = (plan) => (plan && plan.done < plan.moves.length ? plan : null);

/** @param {Plan | null} plan */
const stepsLeft = (plan) => plan?.steps.filter(({ upto }) => upto > plan.done) ?? [];

/** No other plan goes on past a card that has to be named. @param {Plan} plan */
const isStockRun = (plan) => plan.upto < plan.moves.length;

/**
 * @param {GameRecord} record
 * @param {View} view
 * @returns {Screen}
 */
export function playScreen(record, view) {
  const game = record.now;
  const wantsHints = hinted.has(app.session);
  const isAdvised = (!game.isDealt || wantsHints) && !view.isOver && !view.due.length && !unfinished(view.plan);
  const advice = isAdvised ? adviceFor(view.position, game.goal, view.plan?.outlook.state === "keeps") : null;
  const plan = unfinished(view.plan) ?? advice?.shown ?? (view.due.length ? view.plan : null);
  const actions = actionsFor(view, plan);
  const [next] = stepsLeft(plan);
  const hand = moving(view, actions.move);
  const advised = next && !view.due.length && marksFor(view, next);

  const due = view.due.length || game.isDealt ? view.due : (plan?.due ?? []);
  const used = [...cardsOf(game), ...foundationsOf(game)];
  const isNaming = !game.isDealt && used.includes(UNSEEN) && (due.length > 0 || !plan);
  /** @type {Picker} */
  const picker = { cards: DECK, isUsual: (card) => !used.includes(card), onPick: actions.name };
  const prompt = promptFor(due.at(app.begun.isTopOnly ? -1 : 0), view.due.length ? null : plan);

  const outlook = plan?.outlook;
  const detail = detailOf(view, plan, advice);
  const justPlayed = view.plan !== plan && view.plan && planList("played", view.plan);
  const legal = view.moves.map(({ words, moves }) =>
    button(words, () => actions.move((step) => step.moves[0] === moves[0])),
  );
  const scrolled = [
    betterPlan(advice),
    detail && make("p", { id: "detail" }, detail, coreWords(outlook?.core ?? [], view.scene)),
    !plan && advice?.error && button("Ask again", advice.retry, { id: "retry" }),
    plan && planList("plan", plan, actions.follow),
    plan && !plan.done && plan.steps.length > LONG_PLAN && make("p", { class: "dim" }, TIP),
    view.isOver ? justPlayed : game.isDealt && justPlayed && more("just-played", "The plan just played", justPlayed),
    otherPlans(advice),
    legal.length > 0 && more("legal", plan ? "Make another move" : "List the moves", ...legal),
  ];
  const playWords = stepsLeft(plan).length > 1 ? "Play all" : "Play it";
  const hasEnded = view.isOver || outlook?.state === "lost" || plan?.moves.length === 0;
  const buttons = [
    next && button(playWords, () => actions.follow(), { id: "follow", class: "primary" }),
    next && button("Step", actions.step, { id: "step", "data-repeats": true }),
    game.isDealt && !view.isOver && button(wantsHints ? "Hide advice" : "Show advice", toggleHints, { id: "hint" }),
    hasEnded && make("a", { class: "button", href: `#game/${app.session?.id}/review` }, "Review"),
  ];

  return {
    ...hand,
    title: titleOf(view, plan, advice),
    state: view.isOver ? "keeps" : outlook?.state,
    share: view.isOver ? 1 : outlook?.share,
    spoken: [detail, next?.words, due.length && prompt].filter(Boolean).join(". "),
    marks: { ...markAll(outlook?.core ?? [], "pt-marked"), ...(hand.marks ?? advised) },
    picker: isNaming ? picker : undefined,
    keys: { ArrowRight: actions.step, Backspace: takeBackCard },
    panel: [
      make("div", { id: "advice", class: "scrolls" }, ...scrolled),
      isNaming
        ? pickerPanel(picker, prompt, due.length > 1 && !app.begun.isTopOnly && topOnly(), picksSoFar(record))
        : make("footer", { id: "buttons" }, ...buttons, !game.isDealt && picksSoFar(record)),
    ],
  };
}

/**
 * @param {View} view
 * @param {Plan | null} plan
 * @param {Advice} advice
 */
function titleOf(view, plan, advice) {
  if (view.isOver) return "You won!";
  if (plan) return isStockRun(plan) ? "See the stock" : plan.outlook.headline;
  if (advice) return advice.error ? "No advice yet" : "Thinking…";
  return view.due.length ? "Which card?" : "Your move";
}

/**
 * @param {View} view
 * @param {Plan | null} plan
 * @param {Advice} advice
 */
function detailOf(view, plan, advice) {
  if (view.isOver) return "Every card is home.";
  if (plan) return plan.outlook.detail;
  if (advice) return advice.error;
  return view.due.length ? "" : HELP;
}

/**
 * @param {Due | undefined} due
 * @param {Plan | null} plan What must be played before that card shows.
 */
function promptFor(due, plan) {
  if (!due) return "Wait for the plan";
  if (!plan) return `Tap ${due.words}`;
  if (isStockRun(plan)) return `Draw once, then tap ${due.words}`;
  const count = stepsLeft(plan).length;
  return `Play ${["that", "that", "both steps"][count] ?? `all ${count} steps`}, then tap ${due.words}`;
}

/**
 * Each action may have to wait its turn. It then follows only the plan that was on display, or one already begun.
 * @param {View} shownView
 * @param {Plan | null} shown
 */
function actionsFor(shownView, shown) {
  const planIn = (/** @type {View} */ view) =>
    unfinished(view.plan) ?? (view.position === shownView.position ? unfinished(shown) : null);

  /** @param {(plan: Plan) => number} upto */
  const follow = (upto) =>
    actInPlay((record, view) => {
      const plan = planIn(view);
      if (view.due.length) throw new Error(`First name ${view.due[0].words}.`);
      const moves = plan?.moves.slice(plan.done, Math.min(upto(plan), plan.upto));
      return moves?.length ? change(record, "move", "the plan's moves", play(record.now, moves, plan)) : undefined;
    });

  return {
    follow: (upto = Infinity) => follow(() => upto),
    step: () => follow((plan) => stepsLeft(plan)[0]?.upto ?? 0),

    /** @param {(step: Step) => boolean} isWanted */
    move: (isWanted) =>
      actInPlay((record, view) => {
        const step = view.moves.find(isWanted);
        if (view.due.length) throw new Error(`First name ${view.due[0].words}.`);
        if (!step && !view.isOver && view.position === shownView.position) throw new Error("Nothing is left to draw.");
        return step && change(record, "move", step.words, play(record.now, step.moves, planIn(view)));
      }),

    /** @param {string} card */
    name(card) {
      const { isTopOnly } = app.begun;
      actInPlay((record, view) => {
        const plan = view.due.length ? null : planIn(view);
        const due = (plan ?? view).due.at(isTopOnly ? -1 : 0);
        if (!due) throw new Error(`${faceOf(card)} wasn't entered, as no card was asked for yet.`);
        // A step back must come to this plan again, since the player has made its moves.
        const begun = plan && { moves: plan.moves, done: plan.done, outlook: plan.outlook };
        const before = begun ? { ...record, now: { ...record.now, plan: begun } } : record;
        const game = plan ? play(record.now, plan.moves.slice(plan.done, plan.upto), plan) : record.now;
        return claim(record, view, placeOfUnseen(game, due.nth), card, (cards) =>
          change(before, cards.size > 1 ? "edit" : "card", faceOf(card), withCardsAt(game, cards)),
        );
      });
    },
  };
}

/**
 * @param {View} view
 * @param {Step} step
 */
const marksFor = (view, step) =>
  step.card ? { [topOf(view, slotOf(step))]: "target", [step.card]: "advised" } : { [topOf(view, "S")]: "advised" };

/**
 * @param {string} id
 * @param {Plan} plan
 * @param {(upto: number) => void} [follow] A tap on a step plays the plan up to there.
 */
function planList(id, { steps, done }, follow) {
  const current = steps.find(({ upto }) => upto > done);
  const item = (/** @type {Step} */ step) =>
    make(
      "li",
      { class: step.upto <= done && "done", "aria-current": step === current && "step" },
      follow && step.upto > done
        ? button(step.words, () => follow(step.upto))
        : make("span", {}, ...withCards(step.words)),
    );
  return make("ol", { id, class: "plan" }, ...steps.map(item));
}

/**
 * @param {string} id
 * @param {string} summary
 * @param {...Child} children
 */
const more = (id, summary, ...children) =>
  make("details", { id }, make("summary", {}, summary), make("div", {}, ...children));

/** @param {Advice} advice */
function betterPlan(advice) {
  const [best, shown] = [advice?.plans[0], advice?.shown];
  if (!advice?.isDone || !best || !shown || isSame(best.moves, shown.moves) || !best.moves.length) return null;
  if (best.outlook.figure === shown.outlook.figure) return null;
  return button(`Switch to the best plan: ${best.outlook.figure}`, () => advice.choose(best), { id: "better" });
}

/** @param {Advice} advice */
function otherPlans(advice) {
  const others = advice?.isDone ? advice.plans.filter(({ moves }) => !isSame(moves, advice.shown?.moves)) : [];
  const offer = (/** @type {Plan} */ plan) => {
    const words = `${plan.outlook.figure}: ${plan.steps.at(-1)?.words}`;
    const before = plan.steps.length - 1;
    return button(words + (before ? `, after ${before} more step${before > 1 ? "s" : ""}` : ""), () =>
      advice?.choose(plan),
    );
  };
  const offers = others.filter(({ steps }) => steps.length).map(offer);
  return offers.length > 0 && more("alternatives", "Other plans", ...offers);
}

const topOnly = () =>
  button("Top only", () => begin({ isTopOnly: true }), { id: "top-only", title: "I can see only the top card" });

/** The cards named last, which a tap takes back one by one. @param {GameRecord} record */
function picksSoFar({ past }) {
  const picks = past.slice(past.findLastIndex(({ kind }) => kind !== "card") + 1).slice(-PICKS_SHOWN);
  const faces = picks.map(({ label }) => label);
  const label = `Wrong card: take back ${faces.at(-1)}`;
  return (
    picks.length > 0 && button(`${faces.join("")} ⌫`, takeBackCard, { id: "picks", "aria-label": label, title: label })
  );
}

function takeBackCard() {
  act((record) => (record.past.at(-1)?.kind === "card" ? stepBack(record) : undefined));
}

function toggleHints() {
  if (!hinted.delete(app.session)) hinted.add(app.session);
  notify("");
}
