// The start screen: the ways to begin a game, and the games that are kept.

import { addGame, notify, store } from "./app.js";
import { looseCard } from "./board.js";
import { button, make } from "./dom.js";
import { blankColumns, blankDraft } from "./draft.js";
import { dealAny, lastTerms, levelButtons } from "./open.js";
import { isSame, standing } from "./record.js";

/** @import {Stored} from "./store.js" */
/** @import {Game} from "./types.js" */

/** A game of this name that was opened and never touched is used again. @param {Partial<Game>} parts */
function begin(parts) {
  const isUntouched = (/** @type {Stored} */ { now, past, future, isRemoved }) =>
    !isRemoved &&
    !past.length &&
    !future.length &&
    !now.moves.length &&
    isSame([now.kind, now.draft, now.deal?.columns], [parts.kind, parts.draft, parts.deal?.columns]) &&
    now.mayUndo === Boolean(parts.mayUndo) &&
    now.name.startsWith(parts.name ?? "");
  const unused = store.list().find(isUntouched);
  location.assign(unused ? `#game/${unused.id}` : addGame(parts));
}

/** @param {Partial<Game>} terms */
export const copyGame = (terms = lastTerms()) =>
  begin({ ...terms, kind: "klondike", name: "My game", draft: blankDraft(true) });

export function playTens() {
  const rules = store.list().find(({ now }) => now.kind === "10-20-30")?.now.rules ?? { variant: "shuffle" };
  begin({ kind: "10-20-30", name: "My 10-20-30", rules, deal: blankColumns(), draft: null });
}

/** @param {Stored} stored */
function gameRow({ id, now, updated, isRemoved }) {
  const rules =
    now.kind === "klondike" ? `${now.goal === "cards" ? "Vegas, draw" : "Draw"} ${now.rules.draw}` : now.kind;
  const { at } = standing(now);
  const progress = now.draft ? "being entered" : `${at} move${at === 1 ? "" : "s"}`;
  const day = new Date(updated).toLocaleString([], {
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });
  const toggle = () => {
    store.setRemoved(id, !isRemoved);
    notify("");
  };
  const label = `${isRemoved ? "Bring back" : "Remove"} ${now.name}`;
  return make(
    "li",
    { id: `game-${id}` },
    make("a", { href: `#game/${id}` }, make("b", {}, now.name), make("small", {}, `${rules} · ${progress} · ${day}`)),
    button(isRemoved ? "Bring back" : "×", toggle, { class: !isRemoved && "icon", "aria-label": label, title: label }),
  );
}

/** @param {Element | null} notice */
export function homePage(notice) {
  const games = store.list();
  const [kept, removed] = [false, true].map((state) => games.filter(({ isRemoved }) => isRemoved === state));
  const way = (/** @type {[string, string, string, () => void]} */ [id, name, detail, onclick]) =>
    make(
      "button",
      { id, class: id === "copy" ? "way primary" : "way", onclick },
      make("b", {}, name),
      make("small", {}, detail),
    );
  const erase = () => {
    if (confirm("Erase the removed games for good?")) store.eraseRemoved();
    notify("");
  };
  return [
    make(
      "header",
      { id: "hero", class: kept.length > 0 && "returning" },
      make("div", { id: "fan", "aria-hidden": "true" }, ...["TS", "JH", "QC", "KD", "AS"].map(looseCard)),
      make("h1", { tabindex: -1 }, "Solitaire solver"),
      make("p", {}, make("b", {}, "Can my game be won? "), "See your chance and your best moves."),
    ),
    notice,
    make(
      "nav",
      { id: "ways", "aria-label": "Begin a game" },
      way(["copy", "Solve my game", "Tap in your cards, from any app or a real deck", () => copyGame()]),
      way(["new", "Play a new game", "Klondike, with advice when you want it", () => dealAny()]),
      way(["open", "Open a deal", "By its number, or from a saved game", () => location.assign("#open")]),
      way(["tens", "10-20-30", "Another solitaire, played with real cards", playTens]),
    ),
    make(
      "p",
      { id: "about", class: "dim" },
      make("a", { href: "#help" }, "How it works"),
      " · Your games stay in this browser.",
    ),
    kept.length > 0 &&
      make("section", { id: "games" }, make("h2", {}, "Your games"), make("ul", {}, ...kept.map(gameRow))),
    removed.length > 0 &&
      make(
        "details",
        { id: "removed" },
        make("summary", {}, `Removed games (${removed.length})`),
        make("ul", {}, ...removed.map(gameRow)),
        button("Erase them for good", erase, { id: "erase" }),
      ),
    make("section", { class: "box" }, make("h2", {}, "Play a deal that can be won"), levelButtons(lastTerms)),
  ];
}
