// A game's name and rules, and the ways to take it elsewhere.

import { actInPlay, addGame, app, notify } from "./app.js";
import { button, make } from "./dom.js";
import { blankColumns } from "./draft.js";
import { helpLink } from "./guide.js";
import { linkTo } from "./open.js";
import { change, renamed } from "./record.js";
import { gameRules } from "./terms.js";

/** @import {Game, GameRecord, Screen, View} from "./types.js" */

const NO_TABLE = "A file or a link holds the table as it stands, so it can be made only while the game is under way.";

/** The name is kept at every key, so that it is there for whatever the player does next. @param {Game} game */
function nameField({ name }) {
  const { session } = app;
  const field = make("input", { id: `name-${session?.id}`, name: "name", value: name, maxlength: 60 });
  field.addEventListener("input", () => {
    const typed = /** @type {HTMLInputElement} */ (field).value.trim() || "Unnamed game";
    session?.note(({ record }) => ({ record: renamed(record, typed) }));
  });
  return make("label", {}, "Name", field);
}

/** @param {Game} game */
function sightField({ isTopOnly }) {
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => {
    const parts = { isTopOnly: target.value === "top", plan: null };
    actInPlay((record) => change(record, "move", "what a draw shows", parts));
  };
  const options = [
    make("option", { value: "all", selected: !isTopOnly }, "All its cards"),
    make("option", { value: "top", selected: isTopOnly }, "Its top card"),
  ];
  return make("label", { id: "sight" }, "A draw shows me", make("select", { id: "rule-sight", onchange }, ...options));
}

/**
 * @param {GameRecord} record
 * @param {View} view
 * @returns {Screen}
 */
export function settingsScreen({ now: game }, view) {
  const text = `# ${game.name}\n${view.text}`;
  const isCopied = game.kind === "klondike" && !game.isDealt;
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
    const known = Object.fromEntries(Object.keys(game.isDealt ? {} : game.known).map((card) => [card, 0]));
    const deal = game.kind === "klondike" ? game.deal : blankColumns();
    location.assign(addGame({ ...game, deal, moves: [], at: 0, known, plan: null, mayUndo: false }));
  };
  const againWords = game.kind === "klondike" ? `Play it again${isCopied ? ", knowing its cards" : ""}` : "New game";
  const file = {
    href: `data:text/plain;charset=utf-8,${encodeURIComponent(text.replace(/\p{Surrogate}/gu, ""))}`,
    download: `${game.name.replace(/[^\p{L}\p{N} ()-]+/gu, " ").trim() || "game"}.txt`,
  };
  return {
    title: "This game",
    panel: [
      make(
        "div",
        { id: "settings", class: "scrolls" },
        nameField(game),
        make(
          "div",
          { class: "row" },
          Boolean(view.text) && make("a", { id: "save", class: "button", ...file }, "Save a file"),
          Boolean(view.text) && button("Copy a link", copyLink, { id: "copy-link" }),
          helpLink(),
        ),
        button(againWords, again, { id: "again" }),
        make("h2", {}, "Rules"),
        gameRules(game),
        isCopied && game.rules.draw !== 1 && sightField(game),
        view.text
          ? make("label", {}, "Link", make("input", { id: "link", readonly: true, value: link }))
          : make("p", { class: "dim" }, NO_TABLE),
      ),
    ],
  };
}
