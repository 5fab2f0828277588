"""What the server answers: the three public routes, and those that only its own page uses."""

import inspect
import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple, get_args, get_type_hints

from pydantic import TypeAdapter

import solver
from solver import DealError
from solver.klondike import Move, Pile, Position, describe_move

MAX_SECONDS = 10
MAX_REVIEWED = 1000  # moves, as drawing their page is no part of the search and its limits
MEMORY = "256M"  # for each search

Body = dict[str, Any]
Progress = Callable[[int], object]

_DEAL = {
    "description": "A deal's text in any format, SCHEME:NUMBER, or a position as JSON. It is never a file's name.",
    "anyOf": [{"type": "string"}, {"type": "object"}, {"type": "array"}],
}
_BY_HAND = {  # the options that JSON takes otherwise than Python does
    "deal": _DEAL,
    "played": {"anyOf": [{"type": "string"}, {"type": "array", "items": {"type": "string"}}]},
    "passes": {"anyOf": [{"type": "integer"}, {"const": "unlimited"}, {"type": "null"}]},
    "timeout": {"type": "number", "exclusiveMinimum": 0, "maximum": MAX_SECONDS, "default": MAX_SECONDS},
}
_REFUSALS = {"4XX": "Bad input, or a limit passed", "503": "Busy: try again in a moment"}
_ERROR = {"type": "object", "properties": {"error": {"type": "string"}}, "required": ["error"]}


class Route(NamedTuple):
    """A path, and the function of the public API that it calls, if it is just that."""

    path: str
    answer: Callable[[Body, Progress], Body]
    function: Callable[..., Any] | None = None

    def documentation(self) -> dict[str, Any]:
        """The route's part of the OpenAPI schema, from its function's own signature and a real reply."""
        if self.function is None:
            return {"include_in_schema": False}
        request = {"type": "object", "properties": _options(self.function), "required": ["deal"]}
        example = {"deal": "random:3", "draw": 3}
        reply = {"schema": {"type": "object"}, "example": self.answer(example, print)}
        responses = {"200": {"description": "What the command prints with --json", "content": _as_json(reply)}}
        for status, words in _REFUSALS.items():
            responses[status] = {"description": words, "content": _as_json({"schema": _ERROR})}
        body = {"required": True, "content": _as_json({"schema": request, "example": example})}
        return {
            "operation_id": self.function.__name__,
            "summary": (self.function.__doc__ or "").partition("\n")[0],
            "openapi_extra": {"requestBody": body, "responses": responses},
        }


def _as_json(content: Body) -> Body:
    return {"application/json": content}


@cache
def _options(function: Callable[..., Any]) -> dict[str, Any]:
    """The JSON schema of each key that a body for `function` may have."""
    hints = get_type_hints(function, localns={inspect.signature(function).return_annotation: object})
    hints |= get_type_hints(*get_args(hints["options"]))
    names = [name for name in hints if name not in ("return", "text", "options", "progress", "memory")]
    return {name: _BY_HAND.get(name) or TypeAdapter(hints[name]).json_schema() for name in names}


def _call(function: Callable[..., Any], body: Body, progress: Progress) -> Any:
    """What `function` makes of a body, within the server's limits."""
    for name in body.keys() - _options(function):
        fixed = f"this server gives each search {MEMORY}" if name == "memory" else "see /openapi.json"
        raise DealError(f"{name!r:.40} is not an option here: {fixed}")
    for name, value in body.items():
        if _options(function)[name].get("type") == "boolean" and not isinstance(value, bool | None):
            raise DealError(f"{name} must be true or false, not {value!r:.40}")
    timeout = MAX_SECONDS if body.get("timeout") is None else body["timeout"]
    if isinstance(timeout, int | float) and timeout > MAX_SECONDS:
        raise DealError(f"timeout may be at most {MAX_SECONDS} seconds on this server")
    if body.get("passes") == "unlimited":
        body = body | {"passes": math.inf}
    return function(**body | {"timeout": timeout, "memory": MEMORY, "progress": progress})


def _public(function: Callable[..., Any]) -> Route:
    return Route(
        f"/api/{function.__name__}", lambda body, progress: _call(function, body, progress).to_dict(), function
    )


# The page's own routes. It knows no rule, so they tell it all that it may do, and in which words.


def _table(body: Body, _progress: Progress) -> Body:
    """The table after the moves `played` from `deal`, as far as they are legal, and the words for some `plans`."""
    rules = {name: value for name, value in body.items() if name not in ("deal", "played", "plans")}
    for name in rules.keys() - _options(solver.parse):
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
    position = solver.parse(body["deal"], played=_moves(body.get("played", [])))
    if isinstance(position, Position):
        piles = tuple(Pile((solver.UNSEEN,) * len(down), up) for down, up in position.piles)
        stock = position.stock if position.redeals_used else (solver.UNSEEN,) * len(position.stock)
        position = replace(position, piles=piles, stock=stock)
    return dict(_call(solver.advise, {"deal": position}, progress).to_dict())


def _review(body: Body, progress: Progress) -> Body:
    if len(_listed(body.get("played", []))) > MAX_REVIEWED:
        raise DealError(f"the table reviews at most {MAX_REVIEWED:,} moves: save the game, and run solve analyze")
    return {"page": solver.page.analysis_page(_call(solver.analyze, body, progress))}


def _verdict(body: Body, progress: Progress) -> Body:
    """A result in words, beside its table."""
    position = solver.parse(body["deal"])
    result = _call(solver.solve, {"deal": position}, progress)
    _, headline, detail, findings = solver.explain(position, result)
    return {"html": solver.page.draw_position(position), "headline": headline, "detail": detail, "findings": findings}


ROUTES = (
    _public(solver.solve),
    _public(solver.advise),
    _public(solver.analyze),
    Route("/page/table", _table),
    Route("/page/hint", _hint),
    Route("/page/review", _review),
    Route("/page/verdict", _verdict),
)
