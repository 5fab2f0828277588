// Opening a deal from its number, its text or a file. A text has its own rules, as it does for the command.

import { $, memory, notify, screens } from "./dom.js";
import { startGame } from "./game.js";
import { chooseRules } from "./rules.js";

const MAX_FILE = 200_000; // the server takes no more

$("#by-number").onsubmit = async (event) => {
  event.preventDefault();
  const number = $("#number").value.trim() || 1 + Math.floor(Math.random() * 1e9);
  const scheme = $("#scheme").value;
  const isOverruled = scheme === "kpat" && memory.rules.draw === 3 && memory.rules.worry_back;
  await startGame({ deal: `${scheme}:${number}`, ...memory.rules, ...(isOverruled && { worry_back: false }) });
  if (isOverruled) notify("Cards stay on the foundations in this game, as they do in KPatience at draw 3.");
};
$("#by-text").onsubmit = (event) => {
  event.preventDefault();
  return startGame({ deal: $("#text").value });
};
$("#choose-file").onclick = () => $("#file").click();
$("#file").onchange = async ({ target }) => {
  const [file] = target.files;
  target.value = "";
  if (file.size > MAX_FILE) throw new Error(`${file.name} is too large to be one deal.`);
  await startGame({ deal: await file.text() });
};
screens.open = () => chooseRules($("#open .rules"));
