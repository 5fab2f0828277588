// The picker of cards. A card that can't be chosen is not there, so a wrong deck can't be made.

import { $, chip, make, rebuild } from "./dom.js";

const RANKS = "A23456789TJQK";
const SUIT_NAMES = { S: "spades", H: "hearts", C: "clubs", D: "diamonds" };
const RANK_NAMES = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };

export const UNSEEN = "??";
export const DECK = Object.keys(SUIT_NAMES).flatMap((suit) => [...RANKS].map((rank) => rank + suit));
export const rankOf = (card) => RANKS.indexOf(card[0]) + 1;

function spoken([rank, suit]) {
  return suit === "?" ? "a card that I haven't seen" : `${RANK_NAMES[rank] ?? rank} of ${SUIT_NAMES[suit]}`;
}

export function fillPicker(picker, cards, isOffered, onPick) {
  const buttons = cards.map((card) => {
    const button = Object.assign(chip(card, "button"), { disabled: !isOffered(card), onclick: () => onPick(card) });
    if (Number.isNaN(Number(card))) button.ariaLabel = spoken(card);
    button.dataset.card = card;
    return button;
  });
  rebuild(picker, [make("div", {}, ...buttons)]);
}

// Asks for one of the cards offered. The answer is null if the player cancels.
export function askCard(question, offered) {
  const dialog = $("#ask");
  $("#question").textContent = question;
  fillPicker(
    $("#ask .picker"),
    [...DECK, UNSEEN],
    (card) => offered.includes(card),
    (card) => dialog.close(card),
  );
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue || null)));
}

$("#ask .cancel").onclick = () => $("#ask").close();

// Typing works as tapping does: a rank and then a suit, or just a value. 0 and T are ten.
let rank = "";
document.addEventListener("keydown", (event) => {
  const scope = $("#ask[open]") ?? $("main.entry:not([hidden])");
  if (!scope || event.ctrlKey || event.metaKey || event.altKey || event.target.matches("select")) return;
  const key = event.key.toUpperCase().replace(/^0$/, "T");
  if (key === "BACKSPACE") scope.querySelector(".remove")?.click();
  if (key.length > 1) return;
  const typed = scope.querySelector(".values") ? key.replace("A", "1").replace(/[TJQK]/, "10") : rank + key;
  const button = [...scope.querySelectorAll("[data-card]")].find(
    ({ dataset }) => dataset.card === (key === "?" ? UNSEEN : typed),
  );
  button?.click();
  rank = RANKS.includes(key) ? key : key === "1" ? "A" : "";
});
