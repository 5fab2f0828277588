// The frame around every screen of a game: its title, Undo and Redo, the tabs, and the board.

import { act, app, notify } from "./app.js";
import { Board } from "./board.js";
import { button, byId, faceOf, make, patch, withCards } from "./dom.js";
import { entryScreen, entryTabs } from "./entry.js";
import { mendScreen } from "./mend.js";
import { playScreen } from "./play.js";
import { change, lastChange, redo, remembering, undo } from "./record.js";
import { reviewScreen } from "./review.js";
import { settingsScreen } from "./settings.js";
import { keepInView } from "./steps.js";
import { tensEntryScreen, tensEntryTabs } from "./tens-entry.js";
import { tensFixScreen } from "./tens-fix.js";
import { tensScreen } from "./tens.js";

/** @import {Game, GameRecord, Screen, View} from "./types.js" */

export const board = new Board(byId("board"));
let shownStep = "";

/** @param {Game} game */
const tabsOf = ({ kind, isDealt }) => ({
  "": "Play",
  ...(kind === "klondike" && { review: "Review" }),
  ...(!isDealt && { mend: "Fix a card" }),
  game: "Game",
});

/**
 * @param {GameRecord} record
 * @param {View} view
 * @param {string} tab
 * @param {string} [move]
 */
function screenOf(record, view, tab, move) {
  const { draft, kind } = record.now;
  const isTens = kind === "10-20-30";
  if (draft) return (isTens ? tensEntryScreen : entryScreen)(record, view, draft);
  if (app.begun.question) return app.begun.question;
  if (tab === "review") return reviewScreen(record, /^\d+$/.test(move ?? "") ? Number(move) : undefined);
  if (tab === "mend") return (isTens ? tensFixScreen : mendScreen)(record, view);
  if (tab === "game") return settingsScreen(record, view);
  return (isTens ? tensScreen : playScreen)(record, view);
}

/**
 * @param {{record: GameRecord, view: View}} state
 * @param {string[]} address What follows the game's id.
 * @returns {Screen}
 */
export function drawTable({ record, view }, [wanted = "", move]) {
  const game = record.now;
  const tab = Object.hasOwn(tabsOf(game), wanted) ? wanted : "";
  const screen = screenOf(record, view, tab, move);
  const history = (
    /** @type {string} */ word,
    /** @type {string} */ sign,
    /** @type {() => void} */ action,
    label = "",
  ) => {
    const title = `${word} ${label}`.trim();
    const attributes = { "aria-label": title, title, "aria-disabled": String(!label), "data-repeats": true };
    return button(sign, action, { id: word.toLowerCase(), class: "icon", ...attributes });
  };
  patch(byId("facts"), [tab !== "review" && view.facts?.join(" · ")]);
  patch(byId("head"), [
    make("a", { id: "home", class: "button icon", href: "#", "aria-label": "Back to your games" }, "‹"),
    make(
      "div",
      { id: "status" },
      make("h1", { class: screen.state, tabindex: -1 }, ...withCards(screen.title)),
      make("p", { id: "name", class: "dim" }, screen.subtitle ?? game.name),
    ),
    history("Undo", "↶", undoChange, lastChange(record)?.label),
    history("Redo", "↷", redoChange, record.future.at(-1)?.label),
    make("div", { id: "meter", style: `--share: ${screen.share ?? 0}` }),
  ]);
  const links = Object.entries(tabsOf(game)).map(([name, words]) => {
    const href = `#game/${app.session?.id}${name && "/"}${name}`;
    return make("a", { id: `tab-${name || "play"}`, href, "aria-current": name === tab && "page" }, words);
  });
  patch(byId("tabs"), game.draft ? (game.kind === "klondike" ? entryTabs : tensEntryTabs)(game, game.draft) : links);
  patch(byId("panel"), screen.panel);
  byId("table").dataset.tab = game.draft ? "entry" : tab || "play";
  board.draw(screen.scene ?? view.scene, screen.marks, screen.labels, screen.parts);
  patch(byId("spoken"), [`${screen.title}. ${screen.spoken ?? ""}`]);
  document.title = `${game.name} – Solitaire solver`;

  // The list scrolls only when its step changes, or it would snatch itself from a player who is reading on.
  const current = document.querySelector("#panel [aria-current]")?.textContent;
  const step = `${location.hash} ${view.position} ${current} ${Boolean(byId("guide"))}`;
  if (step !== shownStep) {
    byId("advice")?.scrollTo(0, 0);
    keepInView(byId("advice") ?? byId("frames"));
  }
  shownStep = step;
  return screen;
}

/** Undo forgets the cards that it takes back. A player who has undone their real game too is offered to keep them. */
export async function undoChange() {
  await act(undo);
  const record = app.session?.state?.record;
  if (!record || app.notice || app.session?.waiting) return;
  const cards = Object.keys(remembering(record).known).filter((card) => !(card in record.now.known));
  if (!cards.length) return;
  const faces = cards.length > 3 ? `${cards.length} cards` : cards.map(faceOf).join(" ");
  const remember = () => act((latest) => change(latest, "move", "remembering the cards", remembering(latest)));
  notify(`Took back ${faces}.`, [
    cards.length > 1 ? "They were right: remember them" : "It was right: remember it",
    remember,
  ]);
}

export const redoChange = () => act(redo);
