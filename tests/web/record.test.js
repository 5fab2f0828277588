// The game's record, its storage and its queue, with no browser and no solver. Run: node --test tests/web/record.test.js

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { add, asNew, blankDraft, countDown, draftOf, remove } from "../../solver/web/static/draft.js";
import { migrate } from "../../solver/web/static/legacy.js";
import {
  MOST_CHANGES,
  cardsOf,
  change,
  newRecord,
  placeOfUnseen,
  play,
  redo,
  remembering,
  renamed,
  standing,
  undo,
  withCardsAt,
} from "../../solver/web/static/record.js";
import { Session } from "../../solver/web/static/session.js";
import { PREFIX, Store, recordOf } from "../../solver/web/static/store.js";

/** @import {Begun, Deal, Game, GameRecord, Outlook} from "../../solver/web/static/types.js" */

const piles = [
  { down: [], up: ["5C"] },
  { down: ["??"], up: ["6H"] },
  { down: ["??", "??"], up: ["7S"] },
];
const deal = /** @type {Deal} */ (
  /** @type {unknown} */ ({ piles, waste: [], stock: ["??", "??", "??"], foundations: [0, 0, 0, 0], redeals_used: 0 })
);
const start = newRecord({ name: "Mine", deal, known: { "5C": 0, "6H": 0, "7S": 0 } });
const outlook = /** @type {Outlook} */ ({ share: 0.5 });

/** @type {(record: GameRecord, moves: string[], plan?: Begun) => GameRecord} */
const moved = (record, moves, plan) => change(record, "move", "a move", play(record.now, moves, plan));

/** @type {(record: GameRecord, moves: string[], nth: number, card: string) => GameRecord} */
function named(record, moves, nth, card) {
  const game = play(record.now, moves);
  return change(record, "card", card, withCardsAt(game, new Map([[placeOfUnseen(game, nth), card]])));
}

function shelf(room = Infinity) {
  const items = new Map();
  return {
    items,
    get length() {
      return items.size;
    },
    key: (/** @type {number} */ n) => [...items.keys()][n] ?? null,
    getItem: (/** @type {string} */ key) => items.get(key) ?? null,
    removeItem: (/** @type {string} */ key) => void items.delete(key),
    setItem(/** @type {string} */ key, /** @type {string} */ text) {
      if (text.length > room) throw new Error("full");
      items.set(key, text);
    },
  };
}

test("every kind of edit is undone and redone exactly", () => {
  const edits = [{ name: "Other" }, { rules: { draw: 1 } }, { draft: blankDraft(true) }, { moves: ["draw"], at: 1 }];
  const records = [start];
  for (const parts of edits) records.push(change(records[records.length - 1], "edit", "it", parts));
  let record = records[edits.length];
  for (const earlier of records.slice(0, -1).reverse()) assert.deepEqual((record = undo(record)).now, earlier.now);
  assert.equal(undo(record), record);
  for (const later of records.slice(1)) assert.deepEqual((record = redo(record)).now, later.now);
  assert.equal(redo(record), record);
});

test("a change that changes nothing leaves Undo as it was", () => {
  assert.equal(change(start, "edit", "Clear", { name: "Mine" }), start);
});

test("Undo takes back a whole plan, and forgets the card that was named", () => {
  const record = named(start, ["5C 1-2", "6H 2-3"], 0, "KD");
  assert.deepEqual([undo(record).now, redo(undo(record)).now], [start.now, record.now]);
});

test("the cards of several Undos can be remembered, but not those behind an edit", () => {
  const played = named(named(moved(start, ["5C 1-2"]), ["6H 2-3"], 0, "KD"), ["draw"], 2, "2D");
  const game = remembering(undo(undo(undo(played))));
  assert.deepEqual([game.moves, game.deal, game.known.KD, game.known["2D"]], [[], played.now.deal, 0, 0]);
  const edited = undo(change(start, "edit", "it", played.now));
  assert.equal(remembering(edited), edited.now);
});

test("a card that the table dealt stays known after Undo", () => {
  const dealt = newRecord({ ...start.now, isDealt: true });
  const { now } = undo(change(dealt, "move", "it", { moves: ["6H 2-3"], at: 1, known: { KD: 1 } }));
  assert.deepEqual([now.at, now.known.KD], [0, 0]);
});

test("Undo forgets a card of a game that came with its moves too", () => {
  const { now } = undo(newRecord(named(start, ["6H 2-3"], 0, "KD").now));
  assert.deepEqual([now.moves, cardsOf(now), now.known], [[], cardsOf(start.now), start.now.known]);
});

test("the line that stands knows a card from where the moves that showed it began", () => {
  const moves = ["draw", "5C 1-2", "draw", "undo", "undo", "6H 2-3", "draw"];
  const line = standing({ ...start.now, moves, at: 7, known: { "5C": 0, AS: 1, "2S": 3, "3S": 6 } });
  assert.deepEqual([line.moves, line.at], [["draw", "6H 2-3", "draw"], 3]);
  assert.deepEqual(line.known, { "5C": 0, AS: 1, "2S": 1, "3S": 2 });
});

test("a name is no move", () => {
  const record = renamed(undo(moved(moved(start, ["draw"]), ["5C 1-2"])), "Other");
  assert.deepEqual([undo(record).now.name, undo(record).now.at], ["Other", 0]);
  assert.deepEqual([redo(record).now.name, redo(record).now.at], ["Other", 2]);
});

test("a game that came with its moves is undone move by move", () => {
  const loaded = newRecord({ deal, moves: ["draw", "5C 1-2"], at: 2 });
  assert.deepEqual([undo(loaded).now.at, undo(undo(loaded)).now.at, redo(undo(loaded)).now.at], [1, 0, 2]);
});

test("the moves ahead are kept until another is made, and then by Undo", () => {
  const back = change(named(moved(start, ["5C 1-2"]), ["6H 2-3"], 0, "KD"), "move", "going back", { at: 0 });
  assert.deepEqual(moved(back, ["5C 1-2"]).now.moves, ["5C 1-2", "6H 2-3"]);
  const other = moved(back, ["draw"]);
  assert.deepEqual([other.now.moves, other.now.known.KD], [["draw"], 0]);
  assert.deepEqual(undo(other).now, back.now);
});

test("a plan goes on while it is followed, and ends at another move", () => {
  const begun = moved(start, ["draw"], { moves: ["draw", "5C 1-2"], done: 0, outlook });
  assert.equal(begun.now.plan?.done, 1);
  assert.equal(play(begun.now, ["5C 1-2"], begun.now.plan).plan?.done, 2);
  assert.equal(play(begun.now, ["draw"], begun.now.plan).plan, null);
});

test("a mended card takes over its moves, and two cards can change places", () => {
  const { now } = moved(start, ["5C 1-2", "6H 2-3"]);
  const mended = withCardsAt(now, new Map([[0, "5S"]]));
  assert.deepEqual([mended.moves, mended.known], [["5S 1-2", "6H 2-3"], { "5S": 0, "6H": 0, "7S": 0 }]);
  assert.deepEqual(
    withCardsAt(
      now,
      new Map([
        [0, "6H"],
        [2, "5C"],
      ]),
    ).moves,
    ["6H 1-2", "5C 2-3"],
  );
  assert.deepEqual(cardsOf(now).slice(0, 3), ["5C", "??", "6H"]);
});

test("a new deal is entered pile by pile, and Remove goes back", () => {
  const draft = ["5C", "8H", "4C", "KS", "9S", "TS", "AD"].reduce(add, blankDraft(true));
  assert.deepEqual([draft.place, draft.piles[6].up], ["rules", ["AD"]]);
  assert.deepEqual([remove(draft).place, remove(draft).piles[6].up], ["7", []]);
  assert.deepEqual(
    asNew(draft, false).piles.map(({ down }) => down),
    [[], null, null, null, null, null, null],
  );
});

test("a mended count keeps the cards that have turned up", () => {
  const draft = { ...draftOf(named(start, ["7S 3-1"], 2, "KD").now), place: "3" };
  assert.deepEqual(countDown(draft, 1).piles[2].down, ["KD"]);
  assert.deepEqual(countDown(draft, 3).piles[2].down, ["??", "??", "KD"]);
});

test("a long history is stored small, and comes back whole", () => {
  const store = new Store(shelf());
  let record = named(start, ["6H 2-3"], 0, "KD");
  for (let n = 0; n < MOST_CHANGES + 5; n++) record = moved(record, [n % 3 ? "draw" : "redeal"]);
  record = undo(undo(change(record, "edit", "the name", { name: 'a "♥" 🂠' })));
  const stored = store.read(store.write(record).id);
  assert.deepEqual(stored && recordOf(stored), record);
  assert.equal(record.past.length + record.future.length, MOST_CHANGES);
  assert.ok(JSON.stringify(stored).length < JSON.stringify(record).length / 5);
});

test("games don't replace each other, and a removed one can come back", () => {
  const store = new Store(shelf());
  const [one, other] = [store.write(start), store.write(start)];
  store.setRemoved(one.id, true);
  assert.equal(store.list().length, 2);
  store.eraseRemoved();
  assert.deepEqual(
    store.list().map(({ id }) => id),
    [other.id],
  );
});

test("what can't be read is left alone, and a full storage is told", () => {
  const full = shelf(10);
  full.items.set(`${PREFIX}later`, '{"version": 3}').set(`${PREFIX}torn`, "{");
  const store = new Store(full);
  const { id } = store.write(start);
  assert.deepEqual([store.list().map((game) => game.id), store.isFailing, full.length], [[id], true, 2]);
});

for (const [name, isDealt] of [
  ["table-copied.json", false],
  ["table-known.json", true],
]) {
  test(`${name} of the first table is brought in whole, once`, () => {
    const text = readFileSync(new URL(`../released/second/files/${name}`, import.meta.url), "utf8");
    const store = new Store(shelf());
    store.shelf?.setItem("patience-solver:1", text);
    const { now } = store.read(migrate(store) ?? "") ?? assert.fail();
    const { deal, played } = JSON.parse(text).game;
    assert.deepEqual(
      [{ ...now.deal, rules: now.rules }, now.moves, now.at, now.isDealt],
      [deal, played, played.length, isDealt],
    );
    assert.deepEqual([migrate(store), store.list().length], [undefined, 1]);
  });
}

test("the first table's unfinished entries are brought in too", () => {
  const cards = {
    1: ["KH", "QS"],
    2: [],
    3: ["4C"],
    4: [],
    5: [],
    6: [],
    7: [],
    foundations: ["2D"],
    waste: ["9S"],
    stock: [],
  };
  const draft = { isMidgame: true, cards, down: [0, 1, 1, 3, 4, 5, 6], redeals: 1 };
  const tens = { variant: "choice", places: [[1], [2], [], [], [], [], [], []] };
  const store = new Store(shelf());
  store.shelf?.setItem("patience-solver:1", JSON.stringify({ draft, tens, screen: "editor" }));
  migrate(store);
  const entered = store.read("earlier-entry")?.now.draft;
  assert.deepEqual(
    [entered?.piles[2], entered?.foundations, entered?.waste],
    [{ down: ["??"], up: ["4C"] }, [0, 2, 0, 0], ["9S"]],
  );
  assert.deepEqual(store.read("earlier-tens")?.now.draft?.columns.flat(), [1, 2]);
});

/** Two tabs on one game, with a solver that takes so long over each answer, and refuses the move "bad". */
async function tabs(delays = [0]) {
  const store = new Store(shelf());
  const { id } = store.write(start);
  /** @type {string[]} */
  const notices = [];
  /** @type {any} */
  const ask = async (/** @type {string} */ _, /** @type {{game: Game}} */ { game }) => {
    await new Promise((resolve) => setTimeout(resolve, delays.shift()));
    if (game.moves.includes("bad")) throw new Error("No.");
    return { game, view: {} };
  };
  const [one, other] = [1, 2].map(() => new Session(id, store, ask, (notice) => notice && notices.push(notice)));
  await one.act();
  await other.act();
  return { one, other, notices, moves: () => store.read(id)?.now.moves };
}

test("actions are applied in order, however slow the answers, and a refused one changes nothing", async () => {
  const { one, notices, moves } = await tabs([0, 0, 30, 10]);
  await Promise.all(["a", "bad", "b", "c"].map((move) => one.act((record) => moved(record, [move]))));
  assert.deepEqual([moves(), notices, one.waiting], [["a", "b", "c"], ["No."], 0]);
});

test("a tab that is behind, or falls behind while it waits, overwrites nothing", async () => {
  const { one, other, notices, moves } = await tabs([0, 0, 0, 0, 30]);
  await one.act((record) => moved(record, ["a"]));
  await other.act((record) => moved(record, ["stale"]));
  await Promise.all([other.act((record) => moved(record, ["slow"])), one.act((record) => moved(record, ["b"]))]);
  assert.deepEqual([moves(), other.state?.record.now.moves, notices.length], [["a", "b"], ["a", "b"], 2]);
});

test("a note reaches the other tab, and costs it no tap", async () => {
  const { one, other, notices, moves } = await tabs();
  await one.note(({ record }) => ({ record: renamed(record, "Other") }));
  await other.act((record) => moved(record, ["a"]));
  assert.deepEqual([moves(), other.state?.record.now.name, notices], [["a"], "Other", []]);
});
