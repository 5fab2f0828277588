// A game under way: the advice, the moves, and the cards that turn up.
//
// `memory.game` has the `deal`, the moves `played`, and the `advice` that is still to be followed. A game that was
// copied is advised at every move. One whose cards the server knows is played blind, with hints on request.

import { offerMoves, showAdvised, showTable } from "./board.js";
import { $, asText, make, memory, notify, remember, screens, show } from "./dom.js";
import { DECK, UNSEEN, askCard } from "./picker.js";
import { showRules } from "./rules.js";
import { post } from "./server.js";

const board = $("#game .board");
let table = null; // what the server last said of the game
let thinking = new AbortController();
let isChanging = false;

const isCopied = () => memory.game.isCopied || JSON.stringify(memory.game.deal).includes(UNSEEN);
const percent = (share) =>
  share > 0 && share < 0.01 ? "<1%" : share > 0.99 && share < 1 ? ">99%" : `${Math.round(100 * share)}%`;

export async function startGame(question, isCopied = false) {
  notify("");
  const { deal, text, html } = await post("page/table", question);
  if (html) memory.game = { deal, played: [], advice: null, isCopied };
  else memory.verdict = await post("page/verdict", { deal: text });
  await show(html ? "game" : "verdict");
}

// Every change goes through here. It is kept only once the server has allowed it.
async function update(changes) {
  if (isChanging) return;
  isChanging = true;
  thinking.abort();
  try {
    await settle({ ...memory.game, ...changes });
  } finally {
    isChanging = false;
  }
  if (isCopied() && !memory.game.advice && !table.is_won && !table.to_name.length) await advise();
}

async function settle(game) {
  const plans = game.advice?.plans.map(({ moves }) => moves) ?? [];
  table = await post("page/table", { deal: game.deal, played: game.played, plans });
  memory.game = { ...game, played: table.played };
  remember();
  if (table.fault) notify(`The later moves no longer fit, and were taken back: ${table.fault}`);
  render();
  const changes = table.to_name.length && (await nameCards(memory.game));
  if (changes) await settle({ ...memory.game, ...changes, advice: null });
}

// Asks what the last move showed. To cancel is to take that move back.
async function nameCards({ deal, played }) {
  const last = played.at(-1);
  const source = last?.match(/ (.)-/)?.[1];
  const cards = [];
  for (const [place, count] of last ? table.to_name : [[1, 1]]) {
    const left = table.unseen.filter((card) => !cards.includes(card));
    let question = source === "W" ? "Which card is on the waste now?" : `Which card turned up in pile ${source}?`;
    if (!last) question = "Which is the face-up card marked with a question mark?";
    else if (!source && count === 1) question = "Which card was drawn?";
    else if (!source) question = `Drawn card ${place} of ${count}${place === count ? ", on top" : ""}`;
    const card = left.length === 1 ? left[0] : await askCard(question, left);
    if (!card) return last && { played: played.slice(0, -1) };
    cards.push(card);
  }
  if (last) return { played: played.with(-1, `${last} = ${cards.join(" ")}`) };
  const named = structuredClone(deal);
  [...named.piles.map(({ up }) => up), named.waste].find((row) => row.at(-1) === UNSEEN).splice(-1, 1, ...cards);
  return { deal: named };
}

async function advise() {
  const { deal, played } = memory.game;
  thinking = new AbortController();
  setStatus("Thinking…", "");
  const advice = await post(isCopied() ? "api/advise" : "page/hint", { deal, played }, thinking.signal).catch(
    (error) => {
      if (error.name !== "AbortError") {
        setStatus("No advice yet", "Tap Hint to ask again.");
        $("#hint").hidden = false;
      }
      throw error;
    },
  );
  await update({
    advice: {
      stuck: advice.stuck,
      plans: [advice, ...advice.alternatives].map(({ moves, chance }) => ({ moves, chance })),
    },
  });
}

function play(moves) {
  const { played, advice } = memory.game;
  // The rest of a plan still holds while the player follows it.
  const plan = advice?.plans.find(
    (each) => moves.length < each.moves.length && moves.every((move, n) => move === each.moves[n]),
  );
  const rest = plan && { plans: [{ ...plan, moves: plan.moves.slice(moves.length) }] };
  notify("");
  return update({ played: [...played, ...moves], advice: rest ?? null });
}

function setStatus(headline, detail) {
  $("#status h1").textContent = headline;
  $("#status p").textContent = detail;
}

function renderStatus(advice) {
  const chance = advice?.plans[0].chance;
  $("#meter").hidden = !chance || advice.stuck;
  $("#meter div").style.width = `${100 * chance?.share}%`;
  if (table.is_won) setStatus("You won!", "Every card is home.");
  else if (advice?.stuck) setStatus("You are stuck", "No play turns up another card. Undo, or review the game.");
  else if (chance?.low === 1) setStatus("A sure win", "Follow the advice, and you can't lose.");
  else if (chance?.high === 0) setStatus("This game is lost", "Here is the best try.");
  else if (chance) setStatus(`${percent(chance.share)} chance to win`, "by following the advice");
  else setStatus("Your move", "Tap or drag a card, or tap the stock.");
}

function render() {
  const { deal, advice, played } = memory.game;
  const [steps = [], ...others] = table.plans;
  const wasOnBoard = board.contains(document.activeElement);
  const button = (words, action) => make("button", { onclick: action }, asText(words));

  showTable(board, table.html);
  offerMoves(board, table.moves, play);
  if (steps.length) showAdvised(board, steps[0]);
  renderStatus(advice);
  $("#plan").replaceChildren(...steps.map(({ words }) => make("li", {}, asText(words))));
  $("#legal div").replaceChildren(...table.moves.map(({ words, moves }) => button(words, () => play(moves))));
  const alternatives = others.map((plan, n) => {
    const chosen = advice.plans[n + 1];
    const plans = [chosen, ...advice.plans.filter((each) => each !== chosen)];
    return button(`${percent(chosen.chance.share)}: ${plan.map(({ words }) => words).join("; ")}`, () =>
      update({ advice: { plans } }),
    );
  });
  $("#alternatives div").replaceChildren(...alternatives);

  $("#follow").textContent = steps.length > 1 ? `Play all ${steps.length}` : "Play it";
  $("#follow").disabled = !steps.length;
  $("#follow").hidden = !steps.length && !isCopied();
  $("#one-move").hidden = steps.length < 2;
  $("#hint").hidden = isCopied() || steps.length > 0;
  $("#hint").disabled = table.is_won || Boolean(advice);
  $("#undo").disabled = $("#review").disabled = !played.length;
  $("#fix").hidden = !isCopied();
  $("#alternatives").hidden = !others.length;
  $("#legal").hidden = !table.moves.length;
  showRules(
    $("#game .rules"),
    deal.rules,
    !played.length && ((rules) => update({ deal: { ...deal, rules }, advice: null })),
  );
  // A control that has gone can't keep the focus, so it goes to the next thing to do.
  if (!document.activeElement.matches(":enabled:not([hidden]), summary")) {
    const next = wasOnBoard
      ? ($("#game .turn") ?? $('#game [role="button"]'))
      : $("#actions .primary:enabled:not([hidden])");
    next?.focus({ preventScroll: true });
  }
}

// The two cards change places wherever they were named.
async function fixCard() {
  const { deal, played } = memory.game;
  const named = JSON.stringify([deal, played]);
  const wrong = await askCard(
    "Which card did you enter wrongly?",
    DECK.filter((card) => named.includes(card)),
  );
  const right =
    wrong &&
    (await askCard(
      "Which card is it really?",
      DECK.filter((card) => card !== wrong),
    ));
  if (!right) return;
  const fixed = JSON.parse(
    named.replace(new RegExp(`${wrong}|${right}`, "g"), (card) => (card === wrong ? right : wrong)),
  );
  await update({ deal: fixed[0], played: fixed[1], advice: null });
}

async function review() {
  const { deal, played } = memory.game;
  const { page } = await post("page/review", { deal, played });
  $("#reviewed").showModal();
  // A frame that is given a second page while it is hidden may stay blank, so each review gets a new one.
  const frame = $("#reviewed iframe");
  frame.replaceWith(Object.assign(frame.cloneNode(), { srcdoc: page }));
}

function save() {
  const texts = [table.text, memory.game.played.map((move) => `${move}\n`).join("")];
  $("#saved")
    .querySelectorAll("a")
    .forEach((link, n) => (link.href = `data:text/plain,${encodeURIComponent(texts[n])}`));
  $("#saved").showModal();
}

$("#follow").onclick = () => play(memory.game.advice.plans[0].moves);
$("#one-move").onclick = () => play(table.plans[0][0].moves);
$("#hint").onclick = advise;
$("#undo").onclick = () => update({ played: memory.game.played.slice(0, -1), advice: null });
$("#fix").onclick = fixCard;
$("#review").onclick = review;
$("#save").onclick = save;
screens.game = () => update({});
