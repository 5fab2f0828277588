"""patience-solver/core, in Node and in a browser."""

import pytest

import solver
from solver.klondike import Position

from ..core.calling import UNDECIDED, any_position, verdict_and_states
from .built import hosting, in_node, install, needs_build, reply

pytestmark = needs_build
LOAD = 'const entry = await import("patience-solver/core"), core = await entry.load();'


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return install(tmp_path_factory.mktemp("app"))


def test_it_gives_the_python_packages_answers(folder):
    positions = [each for each in map(any_position, range(80)) if verdict_and_states(each, 5000)[0] != UNDECIDED]
    script = """const answers = data.map((position) => [
      [core.isWinnable(position), core.states],
      core.solve(position),
      core.difficulty(position),
      core.legalMoves(position).sort(),
      core.play(position, core.legalMoves(position).sort().slice(0, 1)),
    ]);
    return [answers, core.deal(2n ** 64n - 1n, { draw: 3, vegas: true }), core.deal(19)];"""
    answers, *deals = in_node(folder, LOAD + script, [position.to_dict() for position in positions])
    assert deals == [
        solver.parse(f"random:{2**64 - 1}", draw=3, vegas=True).to_dict(),
        solver.parse("random:19").to_dict(),
    ]
    for position, (verdict, moves, difficulty, legal, after) in zip(positions, answers, strict=True):
        result = solver.solve(position, difficulty=True).to_dict()
        assert verdict == [result["winnable"], verdict_and_states(position)[1]]
        assert (moves, difficulty) == (result.get("moves"), result.get("difficulty"))
        assert moves is None or position.replay(moves).is_won
        assert legal == sorted(map(str, position.legal_moves()))
        assert after == position.replay(legal[:1]).to_dict()


def test_games_that_ask_for_hints_at_once_get_their_own(folder):
    script = """async function follow(rules, number) {
      const played = [];
      for (let at = core.deal(number, rules), plan; (plan = await core.advise(at)).length; at = core.play(at, plan)) {
        played.push(...plan);
      }
      return played;
    }
    const together = await Promise.all(data.map(follow)), alone = [];
    for (const [number, rules] of data.entries()) alone.push(await follow(rules, number));
    return [together, alone];"""
    rules = [{"draw": 1}, {"draw": 3}, {"draw": 1, "passes": 1}, {"draw": 3, "passes": 3}] * 3
    together, alone = in_node(folder, LOAD + script, rules)
    assert together == alone
    assert sum(solver.parse(f"random:{n}", **rules[n]).replay(moves).is_won for n, moves in enumerate(alone)) >= 3


REFUSALS = {
    "core.isWinnable(deal, { maxStates: 1 })": "Undecided: the search met its limit",
    "core.isWinnable(deal, { max_states: 1 })": 'DealError: options has no key "max_states"',
    "core.isWinnable(deal, { memory: 5 })": "DealError: memory must be a whole number",
    "core.isWinnable('random:19')": "DealError: a deal as text needs the full solver",
    "core.isWinnable()": "DealError: position can't be undefined",
    "core.isWinnable(Promise.resolve(deal))": "DealError: position can't be a promise",
    "core.solve({ ...deal, stock: new Set(deal.stock) })": "DealError: position.stock can't be of the type Set",
    "core.solve({ ...deal, stock: deal.stock.slice(1) })": "DealError: the cards are not one whole deck",
    "core.solve({ ...deal, stock: ['1Z'] })": 'DealError: "1Z" is not a card',
    "core.solve({ ...deal, redealsUsed: 1 })": 'DealError: position has no key "redealsUsed"',
    "core.solve({ ...deal, rules: { empty: 'any' } })": "needs the full solver",
    "core.solve({ ...deal, stock: deal.stock.map(() => '??') })": "DealError: this needs a card",
    "core.advise({ ...deal, piles: [] })": "DealError: piles must be an array of 7",
    "core.play(deal, ['5S 3-5', '5s 3-5'])": "DealError: 5S 3-5: the rules don't allow",
    "core.play(deal, 'undo')": 'DealError: "undo" is not a move',
    "core.deal(-1)": "DealError: a deal's number",
    "core.deal(2 ** 60)": "DealError: a deal's number",
    "core.deal(1, { draw: 2, vegas: true })": "DealError: vegas is one pass",
    "core.deal(1, { worryBack: false })": 'DealError: rules has no key "worryBack"',
}


def test_bad_input_is_refused_and_changes_nothing(folder):
    script = """const deal = core.deal(19, { draw: 3 }), said = [];
    for (const call of data) {
      try { said.push(await eval(call)); } catch (error) { said.push(`${error.name}: ${error.message}`); }
    }
    return [said, core.isWinnable(deal, { maxStates: Infinity }), entry.DealError === DealError];"""
    said, *rest = in_node(folder, LOAD + script, list(REFUSALS))
    for words, expected in zip(said, REFUSALS.values(), strict=True):
        assert expected in words
    assert rest == [True, True]


def test_a_page_and_a_worker_need_no_eval_and_fetch_only_what_they_use(folder, visit):
    (folder / "index.html").write_text("<!doctype html>")
    (folder / "app.js").write_text("""import { load } from "./node_modules/patience-solver/core.js";
    export const answer = load().then(async (core) => {
      const deal = core.deal(19, { draw: 3 }), failure = await core.advise(deal).catch(({ message }) => message);
      return [deal, core.isWinnable(deal), failure, await core.advise(deal)];
    });
    if (!globalThis.document) answer.then(postMessage);""")
    asked, outages = [], [503]

    def meddle(request):
        asked.append(name := request.path.rpartition("/")[2])
        if name == "three.weights" and outages:
            return reply(request, b"", outages.pop(), **{"Cache-Control": "no-store"})
        policy = {"Content-Security-Policy": "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'"}
        return reply(request, (folder / name).read_bytes(), **policy) if name in ("index.html", "app.js") else None

    with hosting(folder, meddle=meddle) as url:
        page = visit(url=f"{url}index.html", script="", is_watched=False)
        deal, winnable, failure, plan = page.evaluate("async () => (await import('./app.js')).answer")
        in_worker = """() => new Promise((resolve) => {
            new Worker("app.js", { type: "module" }).onmessage = ({ data }) => resolve(data);
        })"""
        assert page.evaluate(in_worker) == [deal, True, plan, plan]
    assert winnable and "couldn't be downloaded: it gave status 503" in failure
    assert Position.from_dict(deal).replay(plan)
    assert {name for name in asked if name.endswith((".wasm", ".weights", ".bin"))} == {
        "patience.wasm",
        "three.weights",
    }
