"""What the server answers: the three public routes, and those that only its own page uses."""

import inspect
import math
from collections.abc import Callable
from functools import cache, partial
from typing import Any, get_args, get_type_hints

import solver
from solver import DealError
from solver.web import answers
from solver.web.answers.asking import MAX_SECONDS, MEMORY, Body, Progress

NO_DEAL = 'the body must be an object with a "deal", as in {"deal": "random:1"}'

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
    if "deal" not in body:
        raise DealError(NO_DEAL)
    return dict(_call(function, body, progress).to_dict())


ROUTES: dict[str, Answer] = {
    **{path: partial(_public, function) for path, function in PUBLIC.items()},
    **{f"/page/{name}": partial(answers.answer, name) for name in answers.QUESTIONS},
}
