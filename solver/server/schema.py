"""The OpenAPI document of the public routes, made from the type hints of their functions and of what those return."""

import inspect
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from pydantic import TypeAdapter

import solver
from solver import klondike, ten_twenty_thirty

from ..web.answers.asking import MAX_SECONDS
from ..web.routes import PUBLIC, options_of

Schema = dict[str, Any]

_EXAMPLE = {"deal": "random:3", "draw": 3}
_REFUSALS = {
    "400": "Bad input",
    "403": "The request names another host",
    "408": "The body came too slowly",
    "413": "The body is too large",
    "415": "The body isn't sent as JSON",
    "422": "A limit came before there was any answer",
    "503": "Busy, or stopping: try again in a moment",
}
_ERROR = {"type": "object", "properties": {"error": {"type": "string"}}, "required": ["error"]}
_DEAL = "A deal's text in any format, SCHEME:NUMBER, a position, or a deck's cards. It is never a file's name."
_TIMEOUT = {"type": "number", "exclusiveMinimum": 0, "maximum": MAX_SECONDS, "default": MAX_SECONDS}

# The options that JSON takes otherwise than Python does.
_IN_REQUESTS: dict[str, Any] = {
    "deal": str | klondike.Position | ten_twenty_thirty.Position | list[str | int],
    "played": str | list[str],
    "passes": int | Literal["unlimited"] | None,
}
# What a class's fields don't tell: the keys that its `to_dict` adds.
_ABOUT = {"version": int, "game": str}
_REPLY = _ABOUT | {"rules": klondike.Rules, "warnings": list[str]}
_BEYOND_FIELDS: dict[str, dict[str, Any]] = {
    "KlondikePositionInput": _ABOUT,
    "TenTwentyThirtyPositionInput": _ABOUT,
    "Advice": _REPLY,
    "TenTwentyThirtyAdvice": _REPLY | {"rules": ten_twenty_thirty.Rules},
    "Analysis": _REPLY | {"verdict": str, "length": int | None},
    "Result": _REPLY | {"rules": klondike.Rules | ten_twenty_thirty.Rules, "length": int | None},
}
_LATE_NAMES = {"klondike": klondike, "ten_twenty_thirty": ten_twenty_thirty, "Card": solver.Card}  # see result.py
_GAMES = {"klondike": "Klondike", "10-20-30": "TenTwentyThirty"}
_CHOICES = solver.CHOICES.keys() - {"verdict"}  # those are a filter's choices, and not the verdicts


def document() -> Schema:
    """No object in it is closed, so a client that is made from it bears the keys that later releases add."""
    components: Schema = {"Error": _ERROR}
    paths = {path: {"post": _operation(function, components)} for path, function in PUBLIC.items()}
    about = {"title": "patience-solver", "version": solver.__version__}
    return {"openapi": "3.1.0", "info": about, "paths": paths, "components": {"schemas": components}}


def _operation(function: Callable[..., Any], components: Schema) -> Schema:
    options = {name: _IN_REQUESTS.get(name, hint) for name, hint in options_of(function).items()}
    properties = _Types(components, is_input=True).properties(options) | {"timeout": _TIMEOUT}
    properties["deal"]["description"] = _DEAL
    request = {"type": "object", "properties": properties, "required": ["deal"]}
    answer = function(**_EXAMPLE)
    kinds = type(answer) | ten_twenty_thirty.Advice if function is solver.advise else type(answer)
    reply = _Types(components, is_input=False).schema(kinds)
    responses = {"200": _content("What the command prints with --json", schema=reply, example=answer.to_dict())}
    responses |= {status: _content(words, schema=_reference("Error")) for status, words in _REFUSALS.items()}
    return {
        "operationId": function.__name__,
        "summary": _summary(function),
        "requestBody": _content("The deal and the options", schema=request, example=_EXAMPLE) | {"required": True},
        "responses": responses,
    }


class _Types:
    """Python's types as the JSON of a request, or else of a reply. Each class and choice joins the `components`."""

    def __init__(self, components: Schema, *, is_input: bool) -> None:
        self.components = components
        self.is_input = is_input

    def properties(self, hints: dict[str, Any]) -> Schema:
        return {key: self.schema(hint, key) for key, hint in hints.items()}

    def schema(self, hint: Any, key: str = "") -> Schema:
        origin, parts = get_origin(hint), get_args(hint)
        if origin in (Union, UnionType):
            return {"anyOf": [self.schema(part, key) for part in parts]}
        if origin in (tuple, list):
            return {"type": "array", "items": self.schema(parts[0])}
        if hint is str and key in _CHOICES:
            self.components[key.title()] = {"type": "string", "enum": list(solver.CHOICES[key])}
            return _reference(key.title())
        if hint in (solver.Card, solver.Move) or (
            hint in (klondike.Position, ten_twenty_thirty.Position) and not self.is_input
        ):
            return {"type": "string"}
        if hint is klondike.Pile or is_dataclass(hint):
            return self._component(hint)
        return TypeAdapter(hint).json_schema()

    def _component(self, kind: Any) -> Schema:
        name = _GAMES.get(getattr(kind, "game", ""), "") + kind.__name__ + ("Input" if self.is_input else "")
        declared, parameters = get_type_hints(kind, localns=_LATE_NAMES), inspect.signature(kind).parameters
        hints = {key: declared[key] for key in parameters} | _BEYOND_FIELDS.get(name, {})
        if self.is_input:
            required = [key for key, parameter in parameters.items() if parameter.default is parameter.empty]
        else:
            # A reply may leave out a key that is null, and a field that is marked as unwritten at its default.
            unwritten = {"warnings", *(each.name for each in fields(kind) if each.metadata)}
            required = [key for key, hint in hints.items() if NoneType not in get_args(hint) and key not in unwritten]
        schema = {"type": "object", "description": _summary(kind), "properties": self.properties(hints)}
        schema |= {"required": required} if required else {}
        if self.components.setdefault(name, schema) != schema:
            raise TypeError(f"two classes are named {name}")
        return _reference(name)


def _reference(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


def _content(description: str, **media: object) -> Schema:
    return {"description": description, "content": {"application/json": media}}


def _summary(subject: object) -> str:
    return (subject.__doc__ or "").partition("\n")[0]
