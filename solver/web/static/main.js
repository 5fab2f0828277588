// The card table. Each screen's module wires up its own controls; this one opens the screen that was last in use.

import { $, chip, memory, notify, screens, show } from "./dom.js";
import "./editor.js";
import "./game.js";
import "./open.js";
import "./tens.js";

screens.home = () => {
  $("#resume").hidden = !memory.game;
  $("#resume span").textContent = `Moves so far: ${memory.game?.played.length}`;
};

for (const [n, card] of ["TS", "JH", "QC", "KD", "AS"].entries()) {
  $(".fan")
    .appendChild(chip(card))
    .style.setProperty("--n", n - 2);
}
for (const button of document.querySelectorAll("[data-go]")) {
  button.onclick = () => {
    notify("");
    return show(button.dataset.go);
  };
}
$("#notice button").onclick = () => notify("");

// Whatever a control's question to the server fails with is shown to the player.
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  if (event.reason.name !== "AbortError") notify(event.reason.message);
});

show(memory.screen ?? "home");
