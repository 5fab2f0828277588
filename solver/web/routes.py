"""What can be asked in JSON, of the server or of a browser's worker: three public routes, and the card table's own."""

import inspect
import math
from collections.abc import Callable
from functools import cache, partial
from types import MappingProxyType
from typing import Any, get_args, get_type_hints

from .. import api
from ..errors import DealError
from ..messages import Voice
from . import answers
from .answers.asking import MAX_SECONDS, MEMORY, Body, Progress

NO_DEAL = 'the body must be an object with a "deal", as in {"deal": "random:1"}'

Answer = Callable[[Body, Progress], Body]


class _InJson(Voice):
    """For a caller who sends JSON, and so has no use for advice about Python's paths."""

    templates = MappingProxyType({"name-of-a-file": "{text!r} is not a deal, and a deal is never opened as a file"})


IN_JSON = _InJson()

PUBLIC: dict[str, Callable[..., Any]] = {
    "/api/solve": api.solve,
    "/api/advise": api.advise,
    "/api/analyze": api.analyze,
}


@cache
def options_of(function: Callable[..., Any]) -> dict[str, Any]:
    """The type of each key that a body for `function` may have."""
    hints = get_type_hints(function, localns={inspect.signature(function).return_annotation: object})
    hints |= get_type_hints(*get_args(hints["options"]))
    left_out = ("return", "text", "options", "progress", "memory", "jobs")
    return {name: hint for name, hint in hints.items() if name not in left_out}


def arguments(function: Callable[..., Any], body: Body) -> Body:
    """What to call `function` with, for a body. It gets the usual limits, unless the body has a `timeout`."""
    known = options_of(function)
    if "deal" in known.keys() - body:
        raise DealError(NO_DEAL)
    for name, value in body.items():
        if name not in known:
            fixed = f"each search has {MEMORY}" if name == "memory" else f"the options are {', '.join(known)}"
            raise DealError(f"{name!r:.40} is not an option here: {fixed}")
        if known[name] is bool and not isinstance(value, bool | None):
            raise DealError(f"{name} must be true or false, not {value!r:.40}")
    if body.get("passes") == "unlimited":
        body = body | {"passes": math.inf}
    if function is api.solve:  # the server runs as many searches at once as it has cores for
        body = body | {"jobs": 1}
    return body | {"timeout": MAX_SECONDS if body.get("timeout") is None else body["timeout"], "memory": MEMORY}


def _public(function: Callable[..., Any], body: Body, progress: Progress) -> Body:
    return dict(function(**arguments(function, body), progress=progress).to_dict())


ROUTES: dict[str, Answer] = {
    **{path: partial(_public, function) for path, function in PUBLIC.items()},
    **{f"/page/{name}": partial(answers.answer, name) for name in answers.QUESTIONS},
}
