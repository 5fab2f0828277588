// The start screen: the ways to begin a game, and the games that are kept.

import { addGame, notify, store } from "./app.js";
import { button, faceOf, make, withCards } from "./dom.js";
import { blankColumns, blankDraft } from "./draft.js";
import { lastTerms } from "./open.js";
import { isSame } from "./record.js";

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
    now.name.startsWith(parts.name ?? "");
  const unused = store.list().find(isUntouched);
  location.assign(unused ? `#game/${unused.id}` : addGame(parts));
}

export const copyGame = () => begin({ kind: "klondike", name: "My game", ...lastTerms(), draft: blankDraft(true) });

export function playTens() {
  const rules = store.list().find(({ now }) => now.kind === "10-20-30")?.now.rules ?? { variant: "shuffle" };
  begin({ kind: "10-20-30", name: "My 10-20-30", rules, deal: blankColumns(), draft: null });
}

/** @param {Stored} stored */
function gameRow({ id, now, updated, isRemoved }) {
  const rules =
    now.kind === "klondike" ? `${now.goal === "cards" ? "Vegas, draw" : "Draw"} ${now.rules.draw}` : now.kind;
  const progress = now.draft ? "being entered" : `${now.at} move${now.at === 1 ? "" : "s"}`;
  const day = new Date(updated).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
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
      { id: "hero" },
      make(
        "div",
        { class: "fan", "aria-hidden": "true" },
        ...withCards(["TS", "JH", "QC", "KD", "AS"].map(faceOf).join("")),
      ),
      make("h1", { tabindex: -1 }, "What should I play?"),
      make("p", { class: "dim" }, "Advice for Klondike and 10-20-30 solitaire. Your games stay in this browser."),
    ),
    notice,
    way(["copy", "Copy my game", "Tap the Klondike cards in front of you, and get advice", copyGame]),
    way(["open", "Play a deal", "From a deal's number, a saved game or pasted text", () => location.assign("#open")]),
    way(["tens", "10-20-30", "Play along with real cards", playTens]),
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
  ];
}
