// 10-20-30: entering the table, and its verdict.

import { $, make, memory, rebuild, remember, screens, show } from "./dom.js";
import { placeButton } from "./editor.js";
import { showTable } from "./board.js";
import { fillPicker } from "./picker.js";
import { post } from "./server.js";

const COLUMNS = 7;
const VALUES = Array.from({ length: 10 }, (_, n) => String(n + 1));

// The last of the places is the discards.
const emptyPlaces = () => Array.from({ length: COLUMNS + 1 }, () => []);
const draft = (memory.tens ??= { variant: "shuffle", place: 0, places: emptyPlaces() });
const hasDiscards = () => draft.variant === "shuffle";
const places = () => draft.places.slice(0, COLUMNS + hasDiscards());

function change(changes) {
  Object.assign(draft, changes);
  remember();
  const place = (n, label, name) =>
    placeButton(label, draft.places[n], draft.place === n, () => change({ place: n }), name);
  const isLeft = (value) =>
    places()
      .flat()
      .filter((other) => other === value).length < (value === "10" ? 16 : 4);
  const add = (value) => change({ places: draft.places.with(draft.place, [...draft.places[draft.place], value]) });
  rebuild(
    $("#columns"),
    draft.places.slice(0, COLUMNS).map((_, n) => make("div", {}, place(n, n + 1, `Column ${n + 1}`))),
  );
  rebuild($("#discards"), hasDiscards() ? [place(COLUMNS, "Discards")] : []);
  fillPicker($("#tens .picker"), VALUES, isLeft, add);
  $("#variant").value = draft.variant;
  $("#tens-prompt").textContent =
    draft.place < COLUMNS
      ? `Column ${draft.place + 1}, oldest card first. Courts count 10`
      : "The discards, in any order";
}

function text() {
  const lines = places().map(
    (values, n) => `${n < COLUMNS ? `column ${n + 1}` : "discards"}: ${values.join(" ") || "-"}`,
  );
  return ["game: 10-20-30", `variant: ${draft.variant}`, ...lines].join("\n");
}

$("#variant").onchange = ({ target }) => change({ variant: target.value, place: 0 });
$("#tens .remove").onclick = () =>
  change({ places: draft.places.with(draft.place, draft.places[draft.place].slice(0, -1)) });
$("#tens .clear").onclick = () => change({ place: 0, places: emptyPlaces() });
$("#judge").onclick = async () => {
  memory.verdict = await post("page/verdict", { deal: text() });
  show("verdict");
};
screens.tens = () => change({});
screens.verdict = () => {
  const { html, headline, detail, findings } = memory.verdict;
  showTable($("#verdict .board"), html);
  $("#verdict h1").textContent = headline;
  const paragraphs = [detail.replace(/^\. ?/, ""), ...findings].filter(Boolean);
  $("#verdict-words").replaceChildren(...paragraphs.map((words) => make("p", {}, words.trim())));
};
