// Opening a game from a deal's number, a text, a file or a link. A text has its own rules, as it does for the command.

import { addGame, app, notify, store } from "./app.js";
import { ask } from "./ask.js";
import { button, byId, make } from "./dom.js";
import { isSame, newRecord } from "./record.js";
import { rulesForm } from "./rules.js";

/** @import {Terms} from "./rules.js" */

const MAX_TEXT = 200_000; // the server takes no more
/** @type {{[scheme: string]: string}} */
const APPS = {
  random: "This solver",
  pysolfc: "PySolFC",
  kpat: "KPatience",
  greenfelt: "Green Felt",
  microsoft: "Microsoft",
  solvitaire: "Solvitaire",
};

/** @type {Terms | null} */
let chosen = null;
export let isOpening = false;

/** A new game of Klondike has the rules of the last one. */
export function lastTerms() {
  const { rules, goal } = store.list().find(({ now }) => now.kind === "klondike")?.now ?? newRecord({}).now;
  return { rules, goal };
}

/** @param {string} text */
export function linkTo(text) {
  const code = btoa(Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join(""));
  return `${location.href.split("#")[0]}#link/${code.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ".")}~`;
}

/** The mark at a link's end shows that none of its moves has been cut off. @param {string} code */
export function openLink(code) {
  try {
    if (!/(~|%7E)$/i.test(code)) throw new RangeError();
    const bytes = atob(code.replace(/~|%7E/i, "").replaceAll("-", "+").replaceAll("_", "/").replaceAll(".", "="));
    openText(new TextDecoder().decode(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0))), "Linked game");
  } catch {
    notify("This link is cut short or damaged, so its game can't be opened.");
  }
}

/**
 * @param {string} text
 * @param {string} name For a game that brings none of its own.
 * @param {Terms} [terms]
 * @param {string} [note]
 */
async function openText(text, name, terms, note) {
  if (isOpening) return;
  const from = location.hash;
  isOpening = true;
  notify("");
  try {
    if (text.length > MAX_TEXT) throw new Error("That is too large to be one game.");
    const { game, id, warnings = [] } = await ask("open", { text, rules: terms?.rules });
    const [scheme, number = ""] = id?.split(":") ?? [];
    const numbered = id && `Deal ${number}${scheme === "random" ? "" : ` of ${APPS[scheme] ?? scheme}`}`;
    const parts = { ...game, ...(terms && { goal: terms.goal }) };
    // A link that is opened twice makes one game, unless that has been played on.
    const isThisGame = (/** @type {object} */ now) =>
      Object.entries(parts).every(([part, value]) => isSame(Reflect.get(now, part), value));
    const same = store.list().find(({ now, isRemoved }) => !isRemoved && isThisGame(now));
    const title = text.match(/^\ufeff?# (.{1,60}?)\s*$/m);
    const address = same
      ? `#game/${same.id}`
      : addGame({ ...parts, name: numbered || (title?.index === 0 ? title[1] : name) });
    if (location.hash !== from) return;
    const words = [note, ...warnings]
      .filter(Boolean)
      .join(" ")
      .replace(/<text>:(\d+)/g, "Line $1");
    if (words) addEventListener("hashchange", () => notify(words), { once: true });
    if (from.startsWith("#link/")) location.replace(address);
    else location.assign(address);
  } catch (error) {
    notify(/** @type {Error} */ (error).message);
  } finally {
    isOpening = false;
    app.draw();
  }
}

/** @param {string} id */
const valueOf = (id) => /** @type {HTMLInputElement} */ (byId(id)).value.trim();

const anyNumber = () => 1 + Math.floor(Math.random() * 1e6);

/** Deals a new game of Klondike, under the rules of the last one. */
export const dealAny = () => openText(`random:${anyNumber()}`, "", lastTerms());

/** @param {Terms} terms */
function deal(terms) {
  const [scheme, given] = [valueOf("scheme"), valueOf("number").replace(/^#\s*/, "")];
  if (!given && scheme !== "random") return notify(`Type the number that ${APPS[scheme]} shows for the deal.`);
  if (given && !/^(ms)?\d[\d\s,.-]*$/i.test(given)) return notify("A deal's number is made of digits, such as 24.");
  const number = given.replace(/[\s,.-]/g, "") || anyNumber();
  const isOverruled = scheme === "kpat" && terms.rules.draw === 3 && terms.rules.worry_back;
  const rules = { ...terms.rules, ...(isOverruled && { worry_back: false }) };
  const note = isOverruled ? "Cards stay on the foundations, as they do in KPatience at draw 3." : "";
  openText(`${scheme}:${number}`, "", { ...terms, rules }, note);
}

/** @param {{target: HTMLInputElement}} event */
async function openFile({ target }) {
  const file = target.files?.[0];
  const text = await file?.slice(0, MAX_TEXT * 4).text();
  target.value = "";
  if (file) openText(text ?? "", file.name.replace(/\.\w+$/, "").slice(0, 60) || "Game");
}

/** @param {Element | null} notice */
export function openPage(notice) {
  const terms = (chosen ??= lastTerms());
  const submitting = (/** @type {() => void} */ action) => (/** @type {Event} */ event) => {
    event.preventDefault();
    action();
  };
  const apps = Object.entries(APPS).map(([value, name]) =>
    make("option", { value, selected: value === (byId("scheme") && valueOf("scheme")) }, name),
  );
  const setTerms = (/** @type {(terms: Terms) => Terms} */ changed) => {
    chosen = changed(chosen ?? terms);
    notify("");
  };
  return [
    make(
      "header",
      { id: "open-head" },
      make("a", { class: "button icon", href: "#", "aria-label": "Back to your games" }, "‹"),
      make("h1", { tabindex: -1 }, "Play a deal"),
    ),
    notice,
    make(
      "form",
      { id: "by-number", class: "box", onsubmit: submitting(() => deal(chosen ?? terms)) },
      make("h2", {}, "By its number"),
      make(
        "div",
        { class: "row" },
        make("select", { id: "scheme", "aria-label": "From which app" }, ...apps),
        make("input", {
          id: "number",
          inputmode: "numeric",
          placeholder: "Any",
          autocomplete: "off",
          "aria-label": "The deal's number",
        }),
        make("button", { id: "deal", class: "primary" }, "Deal"),
      ),
      rulesForm(terms, setTerms, true),
    ),
    make(
      "form",
      { id: "by-text", class: "box", onsubmit: submitting(() => openText(valueOf("text"), "Pasted game")) },
      make("h2", {}, "From a file or a text"),
      make("p", { class: "dim" }, "A game saved here or by KPatience, a deck, a position, or a Green Felt address."),
      make("textarea", {
        id: "text",
        rows: 3,
        spellcheck: "false",
        required: true,
        "aria-label": "The text of a game",
      }),
      make(
        "div",
        { class: "row" },
        button("Open a file…", () => byId("file").click(), { id: "choose-file" }),
        make("button", { id: "open-text" }, "Open the text"),
      ),
      make("input", { id: "file", type: "file", hidden: true, onchange: openFile }),
    ),
  ];
}
