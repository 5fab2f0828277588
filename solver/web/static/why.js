// Why a game is lost, one card at a time: a tap on a marked card opens a note with that card's part in the loss.

import { button, faceOf, make, patch, withCards } from "./dom.js";

/** @import {Marks} from "./types.js" */

export class Why {
  /** @type {Marks} What there is to say of each card. */
  #parts = {};
  #card = "";
  #table = "";

  /** @param {HTMLElement} felt */
  constructor(felt) {
    this.felt = felt;
    this.note = document.body.appendChild(make("div", { id: "why", role: "status" }));
    const open = (/** @type {Event} */ { target }) =>
      this.#show(/** @type {HTMLElement | null} */ (/** @type {Element} */ (target).closest(".pt-why"))?.dataset.key);
    felt.addEventListener("click", open);
    felt.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      open(event);
    });
    addEventListener("keydown", ({ key }) => key === "Escape" && this.#close());
    addEventListener("hashchange", () => this.#show());
  }

  /**
   * The note stays open until the cards move.
   * @param {Marks} parts
   * @param {string} table Where the cards lie.
   */
  update(parts, table) {
    const isSame = table === this.#table;
    [this.#parts, this.#table] = [parts, table];
    this.#show(isSame ? this.#card : "");
  }

  #close() {
    const card = /** @type {HTMLElement | null} */ (this.felt.querySelector("[data-asked]"));
    if (this.note.contains(document.activeElement)) card?.focus();
    this.#show();
  }

  #show(card = "") {
    const words = this.#parts[card];
    this.#card = words ? card : "";
    this.felt.querySelector("[data-asked]")?.removeAttribute("data-asked");
    if (!words) return patch(this.note, []);
    this.felt.querySelector(`[data-key="${card}"]`)?.setAttribute("data-asked", "");
    // Next goes to the first card with other words, which also serves where a covered card is too thin to tap.
    const all = [...new Set(Object.values(this.#parts))];
    const following = all[(all.indexOf(words) + 1) % all.length];
    const next = Object.keys(this.#parts).find((each) => this.#parts[each] === following);
    patch(this.note, [
      make("p", { id: `why-${card}` }, ...withCards(words)),
      make(
        "div",
        { id: "why-buttons" },
        next && all.length > 1 && button(`Next: ${faceOf(next)}`, () => this.#show(next), { "data-repeats": true }),
        button("Close", () => this.#close()),
      ),
    ]);
  }
}
