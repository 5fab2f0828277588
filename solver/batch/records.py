"""One row of a result file, checked. A `ValueError` says what is wrong with it."""

from __future__ import annotations

import csv
import json
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from .. import klondike, ten_twenty_thirty
from ..plain import FORMAT_VERSION
from .feed import Rules
from .rows import MICROS, Record
from .writing import unmarked

MAX_SECONDS = 1e9

# What `winnable` may be, under each verdict.
_WINNABLE: dict[str, tuple[bool | None, ...]] = {
    "winnable": (True,),
    "unwinnable": (False,),
    "forced-win": (True,),
    "forced-loss": (False,),
    "forced-draw": (False,),
    "open": (True, False, None),
    "undecided": (True, False, None),
    "error": (None,),
}
_NEEDED = ("id", "game", "verdict", "winnable", "states", "seconds")
_RULES = ("draw", "passes", "worry_back", "variant")
_TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False, "": None}
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:([,.'\s])\d{3})(?:\1\d{3})*")


def from_json(line: str) -> Record:
    try:
        row = json.loads(line)
    except json.JSONDecodeError as error:
        raise ValueError(f"not a whole JSON object on one line: {error.msg}") from None
    except RecursionError:
        raise ValueError("not a row of results: it is nested too deeply") from None
    try:
        _check_version(row["version"])
        rules = _rules(row["game"], *map((row["rules"] or {}).get, _RULES))
        return _record(
            row["id"], rules, row["verdict"], row["winnable"], row["states"], row["seconds"], row.get("checksum")
        )
    except KeyError as error:
        raise ValueError(f"not a row of results: it has no {error}") from None
    except (TypeError, AttributeError):
        raise ValueError("not a row of results: a value has the wrong type") from None


def from_csv(lines: Iterator[str], header: list[str], delimiter: str) -> Iterator[Record]:
    if missing := [column for column in _NEEDED if column not in header]:
        raise ValueError(f"the header lacks {', '.join(missing)}")
    for cells in csv.reader(lines, delimiter=delimiter, skipinitialspace=delimiter != "\t"):
        row = dict(zip(header, cells, strict=False))
        verdict = row.get("verdict", "").strip().lower()
        if verdict == "verdict" or not "".join(cells).strip():
            continue  # files joined end to end repeat their header
        if not verdict:
            raise ValueError("this row has no verdict: remove any notes and totals")
        _check_version(row.get("version") or FORMAT_VERSION)
        seconds = row.get("seconds", "")
        if delimiter == "," and "," in seconds and _GROUPED.fullmatch(seconds.strip()):
            raise ValueError(f"the comma in {seconds!r} seconds may mark decimals or thousands: use a decimal point")
        yield _record(
            unmarked(row.get("id", "")),
            _rules(row.get("game"), *map(row.get, _RULES)),
            verdict,
            row.get("winnable"),
            row.get("states"),
            seconds,
            row.get("checksum"),
        )


def column_name(cell: str) -> str:
    return re.sub(r"[\s-]+", "_", cell.strip().lower())


def _record(
    id: Any, rules: Rules | None, verdict: Any, winnable: Any, states: Any, seconds: Any, checksum: Any
) -> Record:
    if verdict not in _WINNABLE:
        raise ValueError(f"{verdict!r:.40} is not a verdict")
    if rules is None and verdict != "error":
        raise ValueError("this row names no game")
    if (winnable := _truth("winnable", winnable)) not in _WINNABLE[verdict]:
        raise ValueError(f"the verdict is {verdict}, but winnable is {json.dumps(winnable)}")
    count, time = _whole("states", states), _number("seconds", seconds)
    if count is None or not 0 <= count < 2**64:
        raise ValueError(f"states must be a count, not {states!r:.40}")
    if not 0 <= time < MAX_SECONDS:
        raise ValueError(f"seconds must be a time, not {seconds!r:.40}")
    name = None if id is None else str(id)
    return Record(name, rules, verdict, winnable, count, round(time * MICROS), _whole("checksum", checksum))


def _check_version(version: object) -> None:
    if _whole("version", version) != FORMAT_VERSION:
        raise ValueError(f"the row is of format version {version!s:.40}, and this release reads {FORMAT_VERSION}")


@lru_cache(256)
def _rules(game: Any, draw: Any, passes: Any, worry_back: Any, variant: Any) -> Rules | None:
    # A spreadsheet may turn "10-20-30" into a date, but only that game has a variant.
    if variant := (variant or "").strip().lower():
        return ten_twenty_thirty.Rules(variant)
    if not (game := (game or "").strip().lower()):
        return None
    if game != "klondike":
        raise ValueError(f"the game must be klondike, or 10-20-30 with a variant, not {game!r:.40}")
    values: Any = _whole("draw", draw), _whole("passes", passes), _truth("worry_back", worry_back)
    return klondike.Rules(*values)


# A value may come as JSON has it, or as the text of a cell.


def _truth(name: str, value: object) -> bool | None:
    if value is None or isinstance(value, bool):
        return value
    try:
        return _TRUTHS[str(value).strip().lower().removesuffix(".0")]
    except KeyError:
        raise ValueError(f"{name} must be true or false, not {value!r:.40}") from None


def _whole(name: str, value: object) -> int | None:
    if value is None or type(value) is int:
        return value
    if not (text := str(value).strip()):
        return None
    if text.isdecimal():
        return int(text)
    if _GROUPED.fullmatch(text):
        return int(re.sub(r"\D", "", text))
    if not (number := _number(name, value)).is_integer():
        raise ValueError(f"{name} must be a whole number, not {value!r:.40}")
    return int(number)


def _number(name: str, value: object) -> float:
    try:
        return value if type(value) is float else float(str(value).replace(",", "."))
    except ValueError:
        raise ValueError(f"{name} must be a number, not {value!r:.40}") from None
