// The card table. It draws whatever the address names, from the stored game and nothing else.

import { app, notify, sessionFor, store, tidyBackground } from "./app.js";
import { line } from "./ask.js";
import { button, byId, make, patch, withCards } from "./dom.js";
import { handleBoard, ignoreDoubleTaps } from "./hand.js";
import { homePage } from "./home.js";
import { migrate } from "./legacy.js";
import { isOpening, openLink, openPage } from "./open.js";
import { forgetTyping, typeCard } from "./picker.js";
import { AWAY, loaded } from "./solver.js";
import { board, drawTable, redoChange, undoChange } from "./table.js";

/** @import {Screen} from "./types.js" */

const TITLE = document.title;
const UNKEPT =
  "This browser can't keep your games, so they last only until the page is closed. Save a file under Game.";

/** @type {Screen | null} */
let screen = null;
let shown = { revision: "", hasWarned: false };
const address = () => location.hash.slice(1).split("/");

function noticeBox() {
  if (store.isFailing && !shown.hasWarned && app.session?.state) {
    [app.notice, shown.hasWarned] = [{ words: UNKEPT }, true];
  }
  const { words, offer } = line.isDown ? { words: AWAY, offer: undefined } : (app.notice ?? {});
  if (!words) return null;
  return make(
    "div",
    { id: "notice", role: "alert" },
    make("p", {}, ...withCards(words)),
    offer && button(...offer, { id: "offer" }),
    !line.isDown && button("×", () => notify(""), { id: "dismiss", class: "icon", "aria-label": "Dismiss" }),
  );
}

/** @param {Element | null} notice */
const waitingPage = (notice) => [
  make(
    "header",
    { id: "open-head" },
    make("a", { class: "button icon", href: "#", "aria-label": "Back to your games" }, "‹"),
    make("p", { class: "dim" }, "Opening the game…"),
  ),
  notice,
];

app.draw = () => {
  const [page, , ...rest] = address();
  const state = app.session?.state;
  const hadFocus = document.activeElement !== document.body;
  if (state && state.revision !== shown.revision) [app.begun, shown.revision] = [{}, state.revision];
  const main = state ? "table" : page === "help" ? "help" : "page";
  for (const id of ["table", "help", "page"]) byId(id).hidden = id !== main;
  byId("offline").hidden = page !== "";
  screen = state ? drawTable(state, rest) : null;
  patch(byId("key"), board.key());
  // The cards get more of a phone's screen when there is only a plan to show beside them.
  byId("table").classList.toggle("only-advice", Boolean(byId("advice")) && !byId("naming") && !byId("guide"));
  patch(byId("notices"), [state && noticeBox()]);
  const isLoading = !state && Boolean(app.session?.waiting);
  const content = isLoading ? waitingPage : page === "open" ? openPage : homePage;
  patch(byId("page"), main === "page" ? content(noticeBox()) : []);
  if (!state) document.title = TITLE;
  // A control that has gone can't keep the focus, which would otherwise start again from the top of the page.
  if (hadFocus && document.activeElement === document.body) focusTitle();
  const isWorking = tidyBackground();
  document.body.setAttribute("aria-busy", String(isWorking || isOpening || Boolean(app.session?.waiting)));
};

function focusTitle() {
  /** @type {HTMLElement | null} */ (document.querySelector("main:not([hidden]) h1"))?.focus({ preventScroll: true });
}

function openAddress() {
  const [page, id = ""] = address();
  const session = page === "game" && store.read(id) ? sessionFor(id) : null;
  const isElsewhere = session !== app.session || !session;
  if (isElsewhere) board.clear();
  Object.assign(app, { session, begun: {}, notice: null });
  forgetTyping();
  session?.act().then(() => isElsewhere && app.session === session && focusTitle());
  if (page === "link") openLink(id);
  else if (page === "game" && !session) notify("That game isn't kept in this browser. To share one, use Copy a link.");
  app.draw();
  if (!session) focusTitle();
  if (page === "help" && byId(`help-${id}`)) byId(`help-${id}`).scrollIntoView();
  else scrollTo(0, 0);
  if (page !== "help") byId("leave-help").setAttribute("href", location.hash || "#");
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const target = /** @type {Element} */ (event.target);
  if (!screen || event.defaultPrevented || event.altKey || target.matches("input:not([type=range]), textarea, select"))
    return;
  const key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey) {
    if (key !== "z" && key !== "y") return;
    (key === "y" || event.shiftKey ? redoChange : undoChange)();
  } else if (!typeCard(screen.picker, event)) {
    const isOnControl = target.closest("button, a, summary");
    if (screen.keys && Object.hasOwn(screen.keys, event.key)) screen.keys[event.key]();
    else if (key !== "enter") return;
    else if (isOnControl && !event.repeat) return;
    else if (!event.repeat) /** @type {HTMLElement | null} */ (document.querySelector("#buttons .primary"))?.click();
  }
  event.preventDefault();
}

ignoreDoubleTaps();
handleBoard(board, () => screen, app.draw);
line.onChange = app.draw;
loaded.then(() => app.session?.act());
addEventListener("keydown", onKey);
addEventListener("hashchange", openAddress);
for (const type of ["storage", "pageshow"]) addEventListener(type, () => (app.session?.act(), app.draw()));

const earlier = migrate(store);
if (earlier && !location.hash) history.replaceState(null, "", `#game/${earlier}`);
openAddress();
