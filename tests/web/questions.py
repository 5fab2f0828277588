"""The same questions, put to the npm package and to the native build. Each is a call's name, a deal and options."""

import json
import random
import time
import warnings
from dataclasses import asdict

import solver
from solver.options import VARIANTS
from solver.web.routes import ROUTES, arguments

from ..proofs.changes import any_rules
from .built import in_node

LIMITS = {"max_states": 200_000, "timeout": 1000}  # so that no answer depends on the clock
_ASKING = """const solver = await load(), answers = [];
for (const [name, deal, options] of data) {
  const began = performance.now();
  const answer = await solver[name](deal, options).catch(({ name, message }) => ({ [name]: message }));
  answers.push([answer, (performance.now() - began) / 1000]);
}
return answers;"""


def any_question(kind, number):
    """Of a verdict, a solution, a proof or advice, under any rules. One in five is about 10-20-30, if it can be."""
    rng, deal = random.Random(number), f"random:{number}"
    rules = asdict(any_rules(rng))
    if kind in ("verdict", "solution") and number % 5 == 0:
        rules = {"game": "10-20-30", "variant": rng.choice(VARIANTS), "trials": 100}
    if kind == "advice":
        if number % 2:
            rules = rng.choice([{"draw": 1}, {"draw": 3}, {"vegas": True}, {"draw": 3, "vegas": True}])
        played = solver.solve(deal, **rules, **LIMITS).moves or ()
        rules |= {"played": list(map(str, played[: rng.randrange(60)])), "goal": rng.choice(["win", "cards"])}
        return "advise", deal, rules | LIMITS | {"blind": True, "hide_stock": rng.random() < 0.5}
    extras = {"proof": True} if kind == "proof" else {}
    return "isWinnable" if kind == "verdict" else "solve", deal, rules | LIMITS | extras


def fatal_line(deal):
    """The start of a win, and then the first move that would throw it away."""
    win = solver.solve(deal).moves
    return next(
        [str(move) for move in (*win[:count], mark.move)]
        for count in range(len(win))
        for mark in solver.analyze(deal.replay(win[:count]), quick=True).marks
        if mark.keeps_win is False
    )


def natively(name, deal, options):
    """The answer, and the seconds that it took."""
    began, body = time.perf_counter(), options | {"deal": deal}
    with warnings.catch_warnings(record=True, action="always") as heard:
        try:
            if name == "isWinnable":
                answer = solver.is_winnable(**arguments(solver.is_winnable, body))
            else:
                answer = ROUTES[f"/api/{name}"](body, lambda _: None)
                answer |= {"warnings": [str(each.message) for each in heard]} if heard else {}
        except (solver.DealError, solver.Undecided) as error:
            answer = {"Undecided" if isinstance(error, solver.Undecided) else "DealError": str(error)}
    return json.loads(json.dumps(answer)), time.perf_counter() - began


def by_package(folder, questions, timeout=170):
    return in_node(folder, _ASKING, questions, timeout)


def comparable(answer):
    """Without its time. The two builds' `exp` and `log` may differ in the last place, so chances are rounded."""
    answer = answer | {"seconds": 0} if isinstance(answer, dict) else answer
    return json.loads(json.dumps(answer), parse_float=lambda text: round(float(text), 9))
