"""A position of either game as the JSON of `Position.to_dict`, and what every JSON format needs."""

import json
from collections.abc import Mapping
from typing import Any

from .. import klondike, ten_twenty_thirty
from ..errors import DealError
from ..games import Position
from .header import TENS, Header
from .lines import Lines, TextLine
from .parsed import Parsed

OPENING = r"\[?\{"

_LONGEST_WORD = 12


def take(_first: TextLine, lines: Lines, _header: Header) -> list[TextLine]:
    depth, last = 0, ""

    def is_last(raw: str) -> bool:
        nonlocal depth, last
        depth, last = depth + raw.count("{") - raw.count("}"), raw.rstrip()[-2:]
        return depth <= 0

    def goes_on(raw: str) -> bool:
        """An object or a bare word is part of this deal only as an element of an array."""
        text = raw.strip()
        if text[0] == "{":
            return last.endswith(("[", "},"))
        return text[0] in '"[]},:' or (last.endswith(("[", ",")) and len(text) <= _LONGEST_WORD)

    return [lines.document(is_last, goes_on)]


def load(document: TextLine) -> dict[str, Any]:
    try:
        loaded = json.loads(document.raw, parse_float=_number)
    except json.JSONDecodeError as error:
        last = document.raw.rstrip().count("\n")
        line = document.number + min(error.lineno - 1, last)
        raise DealError(f"broken JSON: {error.msg}", kind="damaged").at(line=line) from None
    except (ValueError, RecursionError) as error:
        raise DealError(f"broken JSON: {error}", kind="damaged") from None
    if not isinstance(loaded, dict):
        raise DealError("an array of deals is not read: start each deal's object on a new line, without the array")
    return loaded


def _number(text: str) -> float:
    """Some programs write every number with a point."""
    return int(number) if (number := float(text)).is_integer() else number


def recognises(document: TextLine, _header: Header) -> bool:
    return '"piles"' in document.raw or '"columns"' in document.raw


def read(document: TextLine, header: Header) -> Parsed:
    return read_mapping(load(document), header)


def read_mapping(data: Mapping[str, Any], header: Header) -> Parsed:
    """The rules that it leaves out come from the header lines."""
    is_tens = data.get("game", TENS if "columns" in data else None) == TENS
    whole = dict(data)
    if not is_tens and isinstance(rules := data.get("rules", {}), Mapping):  # its runs are checked as it is made
        whole["rules"] = {**rules, "build": header.options.get("build") or rules.get("build", header.build)}
    position = (ten_twenty_thirty if is_tens else klondike).Position.from_dict(whole)
    own = {name: getattr(position.rules, name) for name in data.get("rules", ())}
    if isinstance(position, klondike.Position) and "redeals_used" in data:
        own["redeals_used"] = position.redeals_used
    return Parsed(position, rules=own | {"game": position.game})


def write(position: Position) -> list[str]:
    return [json.dumps(position.to_dict())]
