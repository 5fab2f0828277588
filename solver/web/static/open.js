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
  random: "This page",
  pysolfc: "PySolFC",
  kpat: "KPatience",
  greenfelt: "Green Felt",
  microsoft: "Microsoft",
  solvitaire: "Solvitaire",
};

/** @type {{[level: string]: [name: string, detail: string]}} */
const LEVELS = {
  easy: ["Easy", "usually won"],
  medium: ["Medium", "often won"],
  hard: ["Hard", "takes skill"],
  expert: ["Expert", "may need Undo"],
};

/** @type {Terms | null} */
let chosen = null;
export let isOpening = false;

/**
 * A new game of Klondike has the rules that the player chose last. A link or a file brings someone else's.
 * @returns {Terms}
 */
export function lastTerms() {
  const last = store.list().find(({ now }) => now.kind === "klondike" && !now.isReceived);
  const { rules, goal } = last?.now ?? newRecord({}).now;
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
    if (text.length > MAX_TEXT) throw new Error("It is too large to be one game.");
    const { game, id, note: remark } = await ask("open", { text, rules: terms?.rules, level: terms?.level });
    const [scheme, number = ""] = id?.split(":") ?? [];
    const maker = APPS[scheme?.replace("-ms", "")] ?? scheme;
    const noun = terms?.level ? `${LEVELS[terms.level][0]} deal` : "Deal";
    const numbered =
      id && `${noun} ${scheme.endsWith("-ms") ? "ms" : ""}${number}${scheme === "random" ? "" : ` of ${maker}`}`;
    const parts = { ...game, ...(terms && { goal: terms.goal }), ...(terms?.level && { level: terms.level }) };
    // A link that is opened twice makes one game, unless that has been played on.
    const isThisGame = (/** @type {object} */ now) =>
      Object.entries(parts).every(([part, value]) => isSame(Reflect.get(now, part), value));
    const same = store.list().find(({ now, isRemoved }) => !isRemoved && isThisGame(now));
    const title = text.match(/^\ufeff?# (.{1,60}?)\s*$/m);
    const address = same
      ? `#game/${same.id}`
      : addGame({
          ...parts,
          ...(!terms && { isReceived: true }),
          name: numbered || (title?.index === 0 ? title[1] : name),
        });
    if (location.hash !== from || address === from) return;
    if (from.startsWith("#link/")) location.replace(address);
    else location.assign(address);
    await new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
    const words = [note, remark].filter(Boolean).join(" ");
    if (words) notify(words);
  } catch (error) {
    notify(`That can't be opened. ${/** @type {Error} */ (error).message}`);
  } finally {
    isOpening = false;
    app.draw();
  }
}

/** @param {string} id */
const valueOf = (id) => /** @type {HTMLInputElement} */ (byId(id)).value.trim();

const anyNumber = () => 1 + Math.floor(Math.random() * 1e6);

/** Deals a new game of Klondike. @param {Terms} terms */
export const dealAny = (terms = lastTerms()) => openText(`random:${anyNumber()}`, "", terms);

/** Buttons that each deal a game which can be won. @param {() => Terms} terms */
export const levelButtons = (terms) =>
  make(
    "div",
    { id: "levels", role: "group", "aria-label": "A new game that can be won" },
    ...Object.entries(LEVELS).map(([level, [name, detail]]) =>
      make(
        "button",
        { id: `level-${level}`, onclick: () => dealAny({ ...terms(), level }) },
        name,
        make("small", {}, detail),
      ),
    ),
  );

/**
 * The digits of a deal's number, or null if that isn't one whole number. Punctuation may only part its thousands, or
 * the groups of five in which PySolFC shows a long number. So 1.500 is a number, and neither 1.5 nor 1-5 is.
 * @param {string} typed
 * @param {string} scheme
 */
function digitsOf(typed, scheme) {
  const number = typed.replace(/\s+/g, " ");
  const isPlain = /^(\d+|[1-9]\d{0,2}([ ,.'])\d{3}(\2\d{3})*)$/.test(number);
  const isOfPySol = scheme === "pysolfc" && /^(ms\d+|\d{5}([ .-]\d{5})+)$/i.test(number);
  return isPlain || isOfPySol ? number.replace(/\W/g, "") : null;
}

/** @param {Terms} terms */
function deal(terms) {
  const [scheme, given] = [valueOf("scheme"), valueOf("number").replace(/^#\s*/, "")];
  if (!given && scheme !== "random") return notify(`Type the number that ${APPS[scheme]} shows for the deal.`);
  const number = given ? digitsOf(given, scheme) : anyNumber();
  if (!number) return notify("A deal's number is a whole number in digits, such as 24.");
  const isOverruled = scheme === "kpat" && terms.rules.draw === 3 && terms.rules.worry_back;
  const rules = { ...terms.rules, ...(isOverruled && { worry_back: false }) };
  const note = isOverruled ? "Cards stay on the foundations, as they do in KPatience at draw 3." : "";
  openText(`${scheme}:${number}`, "", { ...terms, rules }, note);
}

/** @param {{target: HTMLInputElement}} event */
function openFile({ target }) {
  const file = target.files?.[0];
  if (!file) return;
  const reader = new FileReader(); // Unlike `file.text()`, it honours a byte-order mark.
  reader.onload = () => openText(String(reader.result), file.name.replace(/\.\w+$/, "").slice(0, 60) || "Game");
  reader.onerror = () => notify("That file can't be read.");
  reader.readAsText(file.slice(0, MAX_TEXT * 4));
  target.value = "";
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
      make("h1", { tabindex: -1 }, "Open a deal"),
    ),
    notice,
    make(
      "form",
      { id: "by-number", class: "box", onsubmit: submitting(() => deal(chosen ?? terms)) },
      make("h2", {}, "By its number"),
      make("p", { class: "dim" }, "Choose the app that numbered it. If yours isn't listed, use Solve my game."),
      make(
        "div",
        { class: "row" },
        make("select", { id: "scheme", "aria-label": "From which app" }, ...apps),
        make("input", {
          id: "number",
          inputmode: "numeric",
          placeholder: "Number",
          autocomplete: "off",
          "aria-label": "The deal's number",
        }),
        make("button", { id: "deal", class: "primary" }, "Deal"),
      ),
      rulesForm(terms, setTerms, true),
    ),
    make(
      "section",
      { class: "box" },
      make("h2", {}, "A deal that can be won, under those rules"),
      levelButtons(() => chosen ?? terms),
    ),
    make(
      "form",
      { id: "by-text", class: "box", onsubmit: submitting(() => openText(valueOf("text"), "Pasted game")) },
      make("h2", {}, "From a file, or pasted text"),
      make(
        "p",
        { class: "dim" },
        "A game saved here or by KPatience, the 52 cards in the order dealt, or a Green Felt address.",
      ),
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
