"""Runs in Pyodide, and answers the worker's questions. JSON goes in, and JSON comes out."""

import json
import math
from collections.abc import Callable
from typing import Any

import solver
from solver.options import KLONDIKE_RULES, check_whole
from solver.warning import collected
from solver.web.answers.asking import MEMORY, Body
from solver.web.routes import IN_JSON, ROUTES, arguments

MOST_DEALS = 10_000
MOST_CHARACTERS = 256 << 10
_RULES = ("game", *KLONDIKE_RULES, "vegas", "variant")
_OF_RESULTS = ("moves", "difficulty", "shortest", "ramp")
_OF_POOLS = (
    "seed",
    "verdict",
    "level",
    "fair",
    "min_difficulty",
    "max_difficulty",
    "max_states",
    *_OF_RESULTS,
    *_RULES,
)


def answer(route: str, text: str) -> str:
    """An object with the `reply` and any `warnings`, or with an `error` and the name of its `kind`."""
    with collected() as warnings:
        try:
            if len(text) > MOST_CHARACTERS:
                raise solver.DealError(f"the question is larger than the limit of {MOST_CHARACTERS >> 10} KiB")
            body = json.loads(text)
            _check_deal(body.get("deal"))
            reply = _CALLS[route](body) if route in _CALLS else ROUTES[route](body, lambda _states: None)
        except (solver.DealError, solver.Undecided) as error:
            kind = "Undecided" if isinstance(error, solver.Undecided) else "DealError"
            return json.dumps({"error": error.message.told(IN_JSON), "kind": kind})
    return json.dumps({"reply": reply, "warnings": warnings})


def _check_deal(deal: object) -> None:
    """The library's messages for these slips are about Python."""
    if isinstance(deal, int | float):
        raise solver.DealError('a numbered deal is a string that says whose number it is, such as "pysolfc:24"')
    if isinstance(deal, list) and any(isinstance(each, dict) for each in deal):
        raise solver.DealError("this is a list of deals: give one of them")


def _is_winnable(body: Body) -> bool:
    return solver.is_winnable(**arguments(solver.is_winnable, body))


def _generate(body: Body) -> list[Body]:
    count = check_whole("count", body.pop("count", None), 0, MOST_DEALS)
    for name in body.keys() - _OF_POOLS:
        raise solver.DealError(f"{name!r:.40} is not an option here: the options are timeout, {', '.join(_OF_POOLS)}")
    options = {name: value for name, value in body.items() if value is not None}
    options |= {"passes": math.inf} if body.get("passes") == "unlimited" else {}
    pool = solver.generate(count, **options, memory=MEMORY, jobs=1)
    if any(map(options.get, _OF_RESULTS)):
        return [result.to_dict() | {"position": deal.to_dict()} for deal, result in pool.with_results()]
    return [deal.to_dict() for deal in pool]


_CALLS: dict[str, Callable[[Body], Any]] = {"isWinnable": _is_winnable, "generate": _generate}
