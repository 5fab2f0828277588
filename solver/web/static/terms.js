// Correcting a game's rules. What the player told the table under the old rules may mean something else under the new
// ones, so some corrections need a question first.

import { act, app } from "./app.js";
import { button } from "./dom.js";
import { blankDraft } from "./draft.js";
import { cancel, choosing } from "./question.js";
import { change, standing } from "./record.js";
import { rulesForm } from "./rules.js";

/** @import {Deal, Game, GameRecord, View} from "./types.js" */

const RULES = "the rules";

/** @param {number} count */
export const timesInWords = (count) => ["Never", "Once", "Twice"][count] ?? `${count} times`;

/** The rules of a game, which can be corrected at any time. @param {Game} game */
export const gameRules = (game) =>
  rulesForm(game, (changed) =>
    act((record, view) => {
      const { now, past } = record;
      const { rules, goal } = changed(now);
      const isSame = Object.entries({ build: "alternate", empty: "king", ...now.rules }).every(
        ([name, value]) => (rules[name] === undefined ? value : rules[name]) === value,
      );
      if (isSame && goal === now.goal) return record;
      const hasOtherLimit = rules.passes !== now.rules.passes;
      if (now.draft) {
        const draft = hasOtherLimit ? { ...now.draft, redeals: null } : now.draft;
        return change(record, "edit", RULES, { rules, goal, draft });
      }
      // Moves that didn't fit the last choice may fit this one.
      const { moves, at, known } = past[past.findLastIndex(({ label }) => label !== RULES) + 1]?.game ?? now;
      const next = { ...now, moves, at, known, rules, goal, plan: null };
      const isCopied = now.kind === "klondike" && !now.isDealt;
      if (isCopied && rules.draw !== now.rules.draw && moves.includes("draw")) return askForWaste(next, view);
      if (isCopied && hasOtherLimit && rules.passes && !now.isNewDeal) return askForRedeals(record, next);
      return change(record, "edit", RULES, next);
    }),
  );

/**
 * A button that answers a question, unless the game has changed since that was asked.
 * @param {string} words
 * @param {string} label
 * @param {Partial<Game>} parts
 * @param {Parameters<typeof button>[2]} attributes
 */
function answer(words, label, parts, attributes) {
  const { revision } = app.session?.state ?? {};
  const isCurrent = () => app.session?.state?.revision === revision;
  return button(
    words,
    () => act((record) => (isCurrent() ? change(record, "edit", label, parts) : record)),
    attributes,
  );
}

/**
 * Three cards that were named under the wrong draw may be the tops of three draws, or all of one. So the game starts
 * again from the table as it lies, and the player says what the waste and the stock are now.
 * @param {Game} game
 * @param {View} view
 */
function askForWaste({ rules, goal }, view) {
  const { piles, foundations } = /** @type {Deal} */ (view.deal);
  const draft = { ...blankDraft(false), piles, foundations, place: "W" };
  const parts = { rules, goal, draft, deal: null, moves: [], at: 0, known: {}, plan: null, isTopOnly: null };
  const words = `The cards that you have drawn lie differently under Draw ${rules.draw}. The piles stay as they are, but the waste and the stock must be entered again, and the list of moves starts from here.`;
  const question = choosing(`Change to Draw ${rules.draw}?`, words, [
    answer("Enter the waste and the stock", "the change of draw", parts, { id: "enter-again", class: "primary" }),
    button("Keep the rules as they were", cancel, { id: "cancel" }),
  ]);
  app.begun = { question };
  return undefined;
}

/**
 * The table has counted the redeals since the game was entered, but not those before.
 * @param {GameRecord} record
 * @param {Game} game
 */
function askForRedeals(record, game) {
  const { moves, at } = standing(game);
  const since = moves.slice(0, at).filter((move) => move === "redeal").length;
  const after = (/** @type {number} */ before) => ({
    ...game,
    deal: /** @type {Deal} */ ({ ...game.deal, redeals_used: before }),
  });
  const ways = Math.min(Number(game.rules.passes) - since, 13);
  if (ways < 2) return change(record, "edit", RULES, after(0));
  const answers = Array.from({ length: ways }, (_, before) =>
    answer(timesInWords(before + since), RULES, after(before), { "data-redeals": before + since }),
  );
  const words = "In this game so far, how many times have you turned the waste over?";
  app.begun = { question: choosing("Redeals", words, [...answers, button("Cancel", cancel, { id: "cancel" })]) };
}
