"""The npm package, from its tarball: in Node, and in the guide's page as Vite builds it."""

import json
import re
import subprocess
from pathlib import Path

import pytest

import solver

from ..formats.samples import SAMPLES
from .built import hosting, in_node, install, needs_build
from .questions import any_question, by_package, comparable, natively
from .serving import ENDLESS

pytestmark = needs_build
ROOT = Path(__file__).parents[2]
FILES = [path.read_text("utf-8") for path in sorted(ROOT.glob("data/*.*")) if path.suffix in (".txt", ".xml")]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return install(tmp_path_factory.mktemp("app"))


@pytest.mark.filterwarnings("ignore::solver.DealWarning")
def test_it_gives_the_native_answers_and_refusals(folder):
    counts = {"verdict": 100, "solution": 10, "proof": 10, "advice": 6}
    questions = [any_question(kind, number) for kind, count in counts.items() for number in range(count)]
    texts = [
        *FILES,
        *(text for text, _ in SAMPLES.values()),
        "pysolfc:24",
        "pysolfc:40000",
        "microsoft:123",
        "\ufeffdrae: 3",
        "<?xml",
        "\ud800",
    ]
    questions += [("solve", text, {"trials": 10}) for text in texts]
    questions += [
        ("solve", "random:3", {"shortest": True, "difficulty": True, "most_cards": True, "cross_check": True}),
        ("analyze", "random:19", {"draw": 3, "played": (ROOT / "data/played.txt").read_text()}),
        ("advise", (ROOT / "data/ten-twenty-thirty-pick.txt").read_text(), {"trials": 200}),
        ("isWinnable", "random:3", {"max_states": 1}),
        ("isWinnable", None, {}),
        ("solve", "random:1", {"draw": 0}),
        ("solve", "random:1", {"worryBack": False}),
        ("solve", "random:1", {"played": ["KS 1-F"]}),
    ]
    answers = [answer for answer, _ in by_package(folder, questions)]
    for question, answer in zip(questions, answers, strict=True):
        assert comparable(answer) == comparable(natively(*question)[0]), question
        if question[0] == "solve" and (answer.get("moves") or answer.get("proof")):
            solver.verify(question[1], json.dumps(answer), **answer["rules"])
    assert {key for answer in answers[100:] for key in answer if answer[key]} >= {"DealError", "Undecided", "proof"}


def test_pools_limits_signals_and_closing(folder):
    script = """
    const solver = await load(), { deal, trials } = data;
    const failure = (call) => call.then(() => "none", (error) => `${error.name}: ${error.message}`);
    const found = {
      pool: await solver.generate(3, { draw: 3, seed: 5, passes: Infinity, level: "easy" }),
      measured: (await solver.generate(1, { draw: 2, level: "hard" })).length, // draw 2 has no stored levels
      none: await failure(solver.generate(1, { verdict: "forced-win", game: "10-20-30", max_states: 1, timeout: 0.1 })),
      timeout: (await solver.solve(deal, { trials, timeout: 0.2 })).odds.trials < trials,
      options: await failure(solver.solve(deal, 3)),
      deal: await failure(solver.solve(24)),
      number: await failure(solver.solve(deal, { draw: NaN })),
      aborted: await Promise.all([
        failure(solver.solve(deal, { trials, timeout: Infinity, signal: AbortSignal.timeout(100) })),
        failure(solver.solve(deal, { trials, timeout: Infinity, signal: AbortSignal.timeout(50) })),
        solver.isWinnable("pysolfc:24", { draw: 3 }),
      ]),
    };
    const waiting = failure(solver.solve(deal, { trials, timeout: Infinity }));
    setTimeout(solver.close, 50);
    return { ...found, closed: [await waiting, await failure(solver.solve(deal))] };"""
    late = "TimeoutError: The operation was aborted due to timeout"
    assert in_node(folder, script, ENDLESS) == {
        "pool": [deal.to_dict() for deal in solver.generate(3, draw=3, seed=5, level="easy")],
        "measured": 1,
        "none": "Undecided: the deals were not found within 0.1 seconds",
        "timeout": True,
        "options": "DealError: the options must be an object, such as { draw: 3 }",
        "deal": 'DealError: a numbered deal is a string that says whose number it is, such as "pysolfc:24"',
        "number": "DealError: draw must be a whole number from 1 to 24, not 'NaN'",
        "aborted": [late, late, True],
        "closed": ["Error: the solver is closed"] * 2,
    }


def test_its_types_take_right_calls_and_refuse_wrong_ones(folder):
    (folder / "app.mts").write_text("""import { load, type PickAdvice } from "patience-solver";
    const solver = await load();
    const [deal] = await solver.generate(1, { draw: 3, level: "easy" });
    const moves: string[] = (await solver.advise(deal, { blind: true, signal: AbortSignal.timeout(1) })).moves;
    const best: number | null | undefined = (await solver.advise<PickAdvice>("")).best;
    // @ts-expect-error
    await solver.solve(deal, { worryBack: false });
    // @ts-expect-error
    const verdict: number = (await solver.solve(deal)).verdict;
    """)
    install(folder, "typescript@5")
    command = "npx tsc --strict --noEmit --module nodenext --target es2022 app.mts"
    subprocess.run(command.split(), cwd=folder, check=True)


def test_the_page_of_the_guide(folder, visit):
    (page,) = re.findall(r"(?ms)^```html\n(.*?)^```", (ROOT / "docs/guides/javascript.md").read_text("utf-8"))
    (folder / "index.html").write_text(page, "utf-8")
    install(folder, "vite@7")
    subprocess.run(["npx", "vite", "build", "--base", "./", "--logLevel", "error"], cwd=folder, check=True)
    (deal,) = solver.generate(1, draw=3, seed=2**31)
    win = solver.solve(deal).moves
    fatal = next(
        (*win[:count], mark.move)
        for count in range(len(win))
        for mark in solver.analyze(deal.replay(win[:count]), quick=True).marks
        if mark.keeps_win is False
    )
    with hosting(folder) as url:
        for moves, news in ((win, "You have won."), (fatal, "This game can no longer be won.")):
            page = visit(url=f"{url}dist/", script="Math.random = () => 0.5;")
            page.wait_for_selector("text=Try these moves")
            assert solver.parse(page.inner_text("#table")) == deal.seen()
            assert page.input_value("input").split(", ") == list(map(str, solver.advise(deal.seen()).moves))
            page.fill("input", ", ".join(map(str, moves)))
            page.press("input", "Enter")
            page.wait_for_selector(f"text={news}")
