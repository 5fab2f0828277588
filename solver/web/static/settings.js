// A game's name and rules, and the ways to take it elsewhere.

import { act, addGame, notify } from "./app.js";
import { button, make } from "./dom.js";
import { blankColumns } from "./draft.js";
import { linkTo } from "./open.js";
import { change } from "./record.js";
import { rulesForm } from "./rules.js";

/** @import {Game, GameRecord, Screen, View} from "./types.js" */

const RULES = "the rules";
const NO_TABLE = "A file or a link holds the table as it stands, so it can be made only while the game is under way.";

/** The rules of a game, which can be corrected at any time. @param {Game} game */
export const gameRules = (game) =>
  rulesForm(game, (changed) =>
    act((record) => {
      const { rules, goal } = changed(record.now);
      const isSame = Object.entries({ build: "alternate", empty: "king", ...record.now.rules }).every(
        ([name, value]) => (rules[name] === undefined ? value : rules[name]) === value,
      );
      if (isSame && goal === record.now.goal) return record;
      // Moves that didn't fit the last choice may fit this one.
      const first = record.past[record.past.findLastIndex(({ label }) => label !== RULES) + 1]?.game;
      const before = first && !record.now.draft && { moves: first.moves, at: first.at, known: first.known };
      return change(record, "move", RULES, { ...before, rules, goal, plan: null });
    }),
  );

/**
 * @param {GameRecord} record
 * @param {View} view
 * @returns {Screen}
 */
export function settingsScreen({ now: game }, view) {
  const text = `# ${game.name}\n${view.text}`;
  const rename = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    const name = target.value.trim();
    if (name) act((record) => change(record, "move", "the name", { name }));
    else target.value = game.name;
  };
  const link = linkTo(text);
  const copyLink = async () => {
    try {
      await navigator.clipboard.writeText(link);
      notify("The link is copied. It opens this game as it stands now.");
    } catch {
      /** @type {HTMLInputElement} */ (document.getElementById("link")).select();
      notify("The link is selected: copy it from its box.");
    }
  };
  const again = () => {
    const known = Object.fromEntries(Object.keys(game.known).map((card) => [card, 0]));
    const deal = game.kind === "klondike" ? game.deal : blankColumns();
    location.assign(addGame({ ...game, deal, moves: [], at: 0, known, plan: null }));
  };
  const file = {
    href: `data:text/plain;charset=utf-8,${encodeURIComponent(text.replace(/\p{Surrogate}/gu, ""))}`,
    download: `${game.name.replace(/[^\p{L}\p{N} ()-]+/gu, " ").trim() || "game"}.txt`,
  };
  // An input shows its attribute only until it is typed in, so one for another name must be another element.
  const nameId = `name-${[...game.name].map((letter) => letter.codePointAt(0)).join("-")}`;
  return {
    title: "This game",
    panel: [
      make(
        "div",
        { id: "settings", class: "scrolls" },
        make(
          "label",
          {},
          "Name",
          make("input", { id: nameId, name: "name", value: game.name, maxlength: 60, onchange: rename }),
        ),
        make(
          "div",
          { class: "row" },
          Boolean(view.text) && make("a", { id: "save", class: "button", ...file }, "Save a file"),
          Boolean(view.text) && button("Copy a link", copyLink, { id: "copy-link" }),
          button(game.kind === "klondike" ? "Play it again" : "New game", again, { id: "again" }),
        ),
        make("h2", {}, "Rules"),
        gameRules(game),
        view.text
          ? make("label", {}, "Link", make("input", { id: "link", readonly: true, value: link }))
          : make("p", { class: "dim" }, NO_TABLE),
      ),
    ],
  };
}
