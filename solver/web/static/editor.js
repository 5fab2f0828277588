// Copying a game of Klondike from the table in front of the player.

import { $, chip, make, memory, rebuild, remember, screens, select } from "./dom.js";
import { startGame } from "./game.js";
import { DECK, UNSEEN, fillPicker, rankOf } from "./picker.js";
import { chooseRules } from "./rules.js";

const PILES = ["1", "2", "3", "4", "5", "6", "7"];
const PROMPTS = {
  foundations: "Tap the top card of each foundation",
  waste: "Tap the waste's cards, ending with the top one",
  stock: "Stock, in the order drawn (if you know it)",
};

function emptyDraft(isMidgame = false) {
  const cards = Object.fromEntries([...PILES, ...Object.keys(PROMPTS)].map((place) => [place, []]));
  return { isMidgame, place: "1", cards, down: PILES.map((_, n) => n), redeals: 0 };
}

let draft = (memory.draft ??= emptyDraft());

// A foundation's top card stands for the cards under it too.
const stacked = (top) => DECK.filter((card) => card[1] === top[1] && rankOf(card) <= rankOf(top));
const offFoundations = () =>
  Object.entries(draft.cards).flatMap(([place, cards]) => (place === "foundations" ? [] : cards));
const placed = () => [...offFoundations(), ...draft.cards.foundations.flatMap(stacked)];
const downIn = (pile) => (draft.isMidgame ? draft.down[pile - 1] * (draft.cards[pile].length > 0) : pile - 1);
const leftForStock = () => DECK.length - placed().length - PILES.reduce((sum, pile) => sum + downIn(pile), 0);
const nextEmpty = () => PILES.find((pile) => !draft.cards[pile].length);

function isOffered(card) {
  if (card === UNSEEN) return leftForStock() > 0 && ["waste", "stock"].includes(draft.place);
  if (placed().includes(card) || leftForStock() <= 0) return false;
  return draft.place !== "foundations" || !stacked(card).some((under) => offFoundations().includes(under));
}

function add(card) {
  const { cards, place } = draft;
  const isDealt = !draft.isMidgame && PILES.includes(place);
  const kept = cards[place].filter((other) => !isDealt && !(place === "foundations" && other[1] === card[1]));
  cards[place] = [...kept, card];
  if (isDealt) draft.place = nextEmpty() ?? "stock";
  render();
  if (isDealt && !nextEmpty()) $("#start").focus();
}

function remove() {
  if (!draft.isMidgame && !draft.cards[draft.place].length) {
    draft.place = PILES.findLast((pile) => draft.cards[pile].length) ?? "1";
  }
  draft.cards[draft.place].pop();
  render();
}

export function placeButton(label, cards, isChosen, onChoose, name = label) {
  const ariaLabel = `${name}: ${cards.join(" ") || "empty"}`;
  const parts = [make("span", {}, label), ...cards.map((card) => chip(card))];
  return make("button", { className: "place", ariaLabel, ariaPressed: isChosen, onclick: onChoose }, ...parts);
}

function change(changes) {
  Object.assign(draft, changes);
  render();
}

const place = (key, label, name) =>
  placeButton(label, draft.cards[key], draft.place === key, () => change({ place: key }), name);
const counts = (most, words) => Object.fromEntries(Array.from({ length: most + 1 }, (_, n) => [n, words(n)]));

function pileColumn(pile, n) {
  const setDown = (count) => change({ place: pile, down: draft.down.with(n, Number(count)) });
  const down = select(
    `Face-down cards in pile ${pile}`,
    counts(n, (count) => `${count} ▨`),
    draft.down[n],
    setDown,
  );
  return make("div", {}, ...(draft.isMidgame ? [down] : []), place(pile, pile, `Pile ${pile}`));
}

function prompt() {
  if (leftForStock() <= 0) return "Every card has its place";
  if (!draft.isMidgame && draft.place === "stock") return "Start now, or add the stock if you know it";
  if (!draft.isMidgame) return `Tap the face-up card of pile ${draft.place}`;
  return PROMPTS[draft.place] ?? `Pile ${draft.place}: face-up cards, highest first`;
}

function render() {
  remember();
  const rows = [place("stock", `Stock (${leftForStock()} unseen)`)];
  if (draft.isMidgame) {
    const redeals = select("Redeals used", counts(9, String), draft.redeals, (count) =>
      change({ redeals: Number(count) }),
    );
    rows.unshift(place("foundations", "Foundations"), place("waste", "Waste"));
    rows.push(make("label", {}, "Times the waste was turned over", redeals));
  }
  rebuild($("#piles"), PILES.map(pileColumn));
  rebuild($("#rows"), rows);
  fillPicker($("#editor .picker"), [...DECK, UNSEEN], isOffered, add);
  $("#prompt").textContent = prompt();
  $("#midgame").ariaPressed = draft.isMidgame;
  $("#start").disabled = !draft.isMidgame && Boolean(nextEmpty());
}

function position() {
  const { cards } = draft;
  const unseen = (count) => Array(Math.max(count, 0)).fill(UNSEEN);
  return {
    piles: PILES.map((pile) => ({ down: unseen(downIn(pile)), up: cards[pile] })),
    stock: [...cards.stock, ...unseen(leftForStock())],
    waste: cards.waste,
    foundations: [..."CDHS"].map((suit) => rankOf(cards.foundations.find((card) => card[1] === suit) ?? UNSEEN)),
    redeals_used: draft.redeals,
  };
}

function replaceDraft(next, aside) {
  draft = memory.draft = next;
  memory.aside = aside;
  render();
}

// A new deal's seven cards are a start on a mid-game too. What was entered the other way is kept, in case of a slip.
$("#midgame").onclick = () => {
  const fresh = draft.isMidgame ? emptyDraft() : { ...structuredClone(draft), isMidgame: true, place: "1" };
  replaceDraft(memory.aside ?? fresh, draft);
};
$("#editor .remove").onclick = remove;
$("#editor .clear").onclick = () => replaceDraft(emptyDraft(draft.isMidgame), null);
$("#start").onclick = () => startGame({ deal: position(), ...memory.rules }, true);
screens.editor = () => {
  chooseRules($("#editor .rules"));
  render();
};
