// Opening a deal from its number, its text or a file. A text has its own rules, as it does for the command.

import { $, memory, screens } from "./dom.js";
import { startGame } from "./game.js";
import { chooseRules } from "./rules.js";

const MAX_FILE = 200_000; // the server takes no more

$("#by-number").onsubmit = (event) => {
  event.preventDefault();
  const number = $("#number").value.trim() || 1 + Math.floor(Math.random() * 1e9);
  return startGame({ deal: `${$("#scheme").value}:${number}`, ...memory.rules });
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
