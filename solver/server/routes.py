"""What the server answers: the three public routes, and those that only its own page uses."""

import inspect
import math
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import groupby
from typing import Any, get_args, get_type_hints

import solver
from solver import DealError
from solver.klondike import Move, Position, describe_move

MAX_SECONDS = 10
MAX_REVIEWED = 1000  # moves, as drawing their page is no part of the search and its limits
MEMORY = "256M"  # for each search

Body = dict[str, Any]
Progress = Callable[[int], object]
Answer = Callable[[Body, Progress], Body]

PUBLIC: dict[str, Callable[..., Any]] = {
    "/api/solve": solver.solve,
    "/api/advise": solver.advise,
    "/api/analyze": solver.analyze,
}


@cache
def options_of(function: Callable[..., Any]) -> dict[str, Any]:
    """The type of each key that a body for `function` may have."""
    hints = get_type_hints(function, localns={inspect.signature(function).return_annotation: object})
    hints |= get_type_hints(*get_args(hints["options"]))
    left_out = ("return", "text", "options", "progress", "memory")
    return {name: hint for name, hint in hints.items() if name not in left_out}


def _call(function: Callable[..., Any], body: Body, progress: Progress) -> Any:
    """What `function` makes of a body, within the server's limits."""
    for name in body.keys() - options_of(function):
        fixed = f"this server gives each search {MEMORY}" if name == "memory" else "see /openapi.json"
        raise DealError(f"{name!r:.40} is not an option here: {fixed}")
    for name, value in body.items():
        if options_of(function)[name] is bool and not isinstance(value, bool | None):
            raise DealError(f"{name} must be true or false, not {value!r:.40}")
    timeout = MAX_SECONDS if body.get("timeout") is None else body["timeout"]
    if isinstance(timeout, int | float) and timeout > MAX_SECONDS:
        raise DealError(f"timeout may be at most {MAX_SECONDS} seconds on this server")
    if body.get("passes") == "unlimited":
        body = body | {"passes": math.inf}
    return function(**body | {"timeout": timeout, "memory": MEMORY, "progress": progress})


def _public(function: Callable[..., Any], body: Body, progress: Progress) -> Body:
    return dict(_call(function, body, progress).to_dict())


# The page's own routes. It knows no rule, so they tell it all that it may do, and in which words.


def _table(body: Body, _progress: Progress) -> Body:
    """The table after the moves `played` from `deal`, as far as they are legal, and the words for some `plans`."""
    rules = {name: value for name, value in body.items() if name not in ("deal", "played", "plans")}
    for name in rules.keys() - options_of(solver.parse):
        raise DealError(f"{name!r:.40} is not a rule")
    start = solver.parse(body["deal"], **rules)
    reply = {"deal": start.to_dict(), "text": str(start)}
    if not isinstance(start, Position):
        return reply
    position, played, fault = start, [], None
    shown = [pile.top for pile in start.piles] + list(start.waste[-1:])
    for move in _moves(body.get("played", [])):
        try:
            after = position.play(move)
        except solver.IllegalMove as error:
            fault = str(error)
            break
        position, shown = after, [] if move.shown else list(position.shown_by(move))
        played.append(str(move))
    plans = body.get("plans", [])
    return reply | {
        "html": solver.page.draw_position(position, peek=False),
        "played": played,
        "fault": fault,
        "is_won": position.is_won,
        "unseen": list(map(str, position.unseen)),
        "to_name": [[place, len(shown)] for place, card in enumerate(shown, 1) if card == solver.UNSEEN],
        "moves": [_step(position, [move]) for move in position.legal_moves()],
        "plans": [list(_steps(position, _moves(plan))) for plan in _listed(plans)[:10]],
    }


def _listed(items: object) -> list[Any]:
    if not isinstance(items, list):
        raise DealError(f"expected a list, not {items!r:.40}")
    return items


def _moves(texts: object) -> list[Move]:
    return [Move.parse(text) for text in _listed(texts)]


def _steps(position: Position, moves: list[Move]) -> Iterator[Body]:
    for _, same in groupby(moves):
        repeats = list(same)
        after = position.replay(repeats)
        yield _step(position, repeats)
        position = after


def _step(position: Position, repeats: list[Move]) -> Body:
    """One move, or several draws. Its words name no card that is still face down."""
    card, source, target = repeats[0]
    words = describe_move(position, repeats[0], times=len(repeats), peek=False)
    return {"moves": list(map(str, repeats)), "card": card and str(card), "from": source, "to": target, "words": words}


def _hint(body: Body, progress: Progress) -> Body:
    """Advice on a known deal, from what its player has seen: no face-down card, nor one still to be drawn."""
    return _public(solver.advise, body | {"blind": True, "hide_stock": True}, progress)


def _review(body: Body, progress: Progress) -> Body:
    analysis = _call(solver.analyze, body, progress)
    # Only now can they be counted: `draw x24` is many moves, and a saved game brings its own.
    if analysis.review and len(analysis.review.moves) > MAX_REVIEWED:
        raise DealError(f"the table reviews at most {MAX_REVIEWED:,} moves: save the game, and run solve analyze")
    return {"page": solver.page.analysis_page(analysis)}


def _verdict(body: Body, progress: Progress) -> Body:
    """A result in words, beside its table."""
    position = solver.parse(body["deal"])
    result = _call(solver.solve, {"deal": position}, progress)
    _, headline, detail, findings = solver.explain(position, result)
    return {"html": solver.page.draw_position(position), "headline": headline, "detail": detail, "findings": findings}


ROUTES: dict[str, Answer] = {
    **{path: partial(_public, function) for path, function in PUBLIC.items()},
    "/page/table": _table,
    "/page/hint": _hint,
    "/page/review": _review,
    "/page/verdict": _verdict,
}
