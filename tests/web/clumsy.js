// A clumsy user on a bad connection. test_clumsy.py runs this in the page before the table's own code, and judges it.

/** @type {{seed: number}} */
const settings = Reflect.get(window, "clumsySettings");
const realTimeout = setTimeout.bind(window);
const pause = (/** @type {number} */ milliseconds) => new Promise((resolve) => realTimeout(resolve, milliseconds));

/** @param {number} seed */
const generator = (seed) => () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
const luck = generator(settings.seed);

// The table's pauses between tries, and its patience with a reply that never comes, are cut short.
Object.assign(window, {
  setTimeout: (/** @type {() => void} */ action, wait = 0) => realTimeout(action, wait > 20_000 ? 2500 : wait / 20),
});

const realFetch = fetch;
const advice = new Map();
window.fetch = async (url, request = {}) => {
  const body = String(request.body).replace('"isQuick":false', '"isQuick":true');
  const fate = luck();
  if (fate < 0.03) throw new TypeError("The question was lost.");
  if (fate < 0.031) await new Promise((_, reject) => request.signal?.addEventListener("abort", reject));
  // These are most of the solver's work, and change no game.
  if (url === "page/advice" && /build:|empty:/.test(body) && fate > 0.08) return new Response("", { status: 422 });
  if (url === "page/chances") return new Response(JSON.stringify({ points: Array(50).fill({ outlook: null }) }));
  if (url === "page/picks" && fate > 0.1) return new Response("{}");
  const reply =
    (url === "page/advice" && advice.get(body)) ||
    (await realFetch(url, { ...request, body, signal: null }).then(async (reply) => ({
      text: await reply.text(),
      status: reply.status,
    })));
  if (url === "page/advice" && reply.status === 200) advice.set(body, reply);
  if (fate < 0.06) throw new TypeError("The reply was lost.");
  if (fate < 0.2) await pause(luck() * 60); // so that later replies overtake it
  return new Response(reply.text, reply);
};

/** How often each control is tapped, if it is on the screen. @type {[string, number][]} */
const TARGETS = [
  ["#picker button:not(.used)", 40],
  ["#picker .used", 3],
  ["#board [role=button]", 14],
  ["#board .target, #board .chosen", 30],
  ["#board [data-place=S]", 4],
  ["#board .pt-card", 3],
  ["#follow, #step, #start, #next-place, [data-take], #deal", 20],
  ["[data-count]", 10],
  ["#slip button", 20],
  ["#undo", 4],
  ["#redo", 2],
  ["#tab-play:not([aria-current])", 12],
  ["#tabs > *", 2],
  ["#panel button:not([data-pick]), #notice button", 7],
  ["#panel select, #page select", 3],
  ["#frames li", 4],
  ["#home", 1],
  ["#page a, #page button:not(#choose-file, #open-text)", 20],
  ["#copy, #open, #tens", 30],
];
const KEYS = ["5h", "10s", "kd", "1", "7", "a", "x", ["Enter"], ["Backspace"], ["ArrowRight"], ["Escape"], ["End"]];

/** @param {() => number} random */
function act(random) {
  /** @type {<Item>(items: ArrayLike<Item>) => Item} */
  const any = (items) => items[Math.floor(random() * items.length)];
  const kind = random();
  if (kind < 0.01 && Reflect.get(window, "navigation").canGoBack) {
    history.back();
    return "Back";
  }
  if (kind < 0.07) {
    const keys = any(KEYS);
    for (const key of keys) document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    return `keys ${keys}`;
  }
  const screen = document.querySelector("main:not([hidden])");
  const present = TARGETS.filter(([selector]) => screen?.querySelector(selector));
  let lot = random() * present.reduce((sum, [, weight]) => sum + weight, 0);
  const [selector] = present.find(([, weight]) => (lot -= weight) < 0) ?? ["body"];
  const element = any(screen?.querySelectorAll(selector) ?? []) ?? document.body;
  if (element instanceof HTMLSelectElement) {
    element.value = any(element.options).value;
    element.dispatchEvent(new Event("change"));
  } else if (element.id !== "save") {
    const tap = { bubbles: true, cancelable: true, detail: 1, clientX: 50 * ++taps };
    element.dispatchEvent(new MouseEvent("click", tap));
    if (random() < 0.1) element.dispatchEvent(new MouseEvent("click", { ...tap, detail: 2 }));
  }
  return `${selector}: ${element.id || element.textContent?.slice(0, 30)}`;
}
let taps = 0;

/**
 * Makes so many actions, and reports what is shown and what is stored after each.
 * @param {number} seed
 * @param {number} count
 */
async function beClumsy(seed, count) {
  /** @type {typeof import("../../solver/web/static/app.js")} */
  const { app, store } = await import(`${location.origin}/app.js`);
  const random = generator(seed);
  document.documentElement.hidden = true; // These taps need no layout, which is half of the browser's work.
  const isBehind = () => {
    const { session } = app;
    return Boolean(session && (!session.state || session.state.revision !== store.read(session.id)?.revision));
  };
  const until = async (/** @type {() => unknown} */ isSo, /** @type {string} */ what) => {
    const deadline = performance.now() + 30_000;
    do {
      await pause(10);
      if (performance.now() > deadline) throw new Error(`The table never ${what}: ${document.body.innerText}`);
    } while (!isSo());
  };
  const reports = [];
  for (let n = 0; n < count; n++) {
    const [action, patience] = [act(random), random()];
    if (patience > 0.6) await until(() => document.body.ariaBusy !== "true", "settled");
    else if (patience > 0.2) await until(() => !app.session?.waiting, "emptied its queue");
    await until(() => !isBehind(), "caught up with the other tab");
    const cards = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("#board .pt-card"))];
    reports.push({
      action,
      tab: document.getElementById("table")?.dataset.tab,
      game: app.session && store.read(app.session.id)?.now,
      cards: cards.map((card) => [
        card.dataset.place,
        Number(card.style.getPropertyValue("--layer")),
        card.dataset.card,
        !card.matches(".pt-down"),
      ]),
      step: document.querySelector("#plan [aria-current]")?.textContent,
      notice: app.notice?.words,
      games: Object.keys(localStorage),
    });
  }
  return JSON.stringify({ reports, losses });
}

// No write may drop a game's moves, unless one Undo or Redo would bring them back.
/** @type {string[]} */
const losses = [];
const realSetItem = Storage.prototype.setItem;
Storage.prototype.setItem = function (/** @type {string} */ key, /** @type {string} */ text) {
  const old = key.includes(":game:") && JSON.parse(this.getItem(key) ?? "null");
  if (old) {
    const { now, past, future } = JSON.parse(text);
    const [had, has] = [old.now.moves, now.moves].map((moves) => JSON.stringify(moves));
    const restored = [past.at(-1), future.at(-1)].map((change) => {
      const [start, end, middle] = change?.patch.moves ?? [0, 0, ""];
      return has.slice(0, start) + middle + has.slice(has.length - end);
    });
    if (!has.startsWith(had.slice(0, -1)) && !restored.includes(had)) losses.push(`${had} became ${has}`);
  }
  realSetItem.call(this, key, text);
};

Object.assign(window, { beClumsy });
