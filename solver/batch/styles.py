"""Rows written as JSON Lines, CSV or a contest judge's lines. A row is one line, and files.py reads it back."""

from __future__ import annotations

import csv
import io
import json
import re
from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from json.encoder import encode_basestring_ascii as json_string
from typing import Any, NamedTuple

from ..errors import DealError
from ..messages import COMMAND, Message
from ..options import check_choice
from ..plain import FORMAT_VERSION
from ..result import Result
from ..ten_twenty_thirty import judge_answer
from ..text import one_line
from .joining import joined
from .rows import Rows, Serial

# The CSV's columns. The long texts come near the end, where they push little out of sight.
_LATER_RULES = ("build", "empty")  # the first release had no such columns
RULE_COLUMNS = ("draw", "passes", "worry_back", "variant", *_LATER_RULES)
_VERDICT = ("game", *RULE_COLUMNS[:4], "verdict", "winnable", "cards_dealt")
_DETAILS = (
    *("length", "optimal", "lower_bound", "difficulty", "odds_share", "odds_low", "odds_high", "odds_trials"),
    *("error", "reason", "moves", "evidence"),
)

# A spreadsheet takes a cell that starts with ' as text. In many countries a cell also starts after each semicolon.
_FORMULA = re.compile(r"""(^|;)(?=[\s"]*[=+\-@'])|^(?= )""")
_PLAIN = re.compile(r"[\w./][\w./:\\ -]*")


class Style(NamedTuple):
    """A way to write rows. Each starts with `start`, and if that is empty, a file of them can't be resumed."""

    header: str
    start: str
    lines: Callable[[Rows], bytes]


def _described(rows: Rows, describe: Callable[[Result], Any]) -> list[Any]:
    """The text of each of the kinds. Bare verdicts come again and again, so theirs is remembered."""
    return [_remembered(describe, kind) if rows.is_bare else describe(kind) for kind in rows.kinds]


@lru_cache(4096)
def _remembered(describe: Callable[[Result], Any], kind: Result) -> Any:
    return describe(kind)


def _lines(cells: _Cells, describe: Callable[[Result], tuple[bytes, bytes]], rows: Rows) -> bytes:
    """`describe` gives the text between a row's id and its states, and the text after its checksum."""
    ids, first, kinds = rows.ids, None, _described(rows, describe)
    if isinstance(ids, Serial) and ids.numbers.stop < 2**64:
        starts, first = [f"{cells.start}{cells.quote}{ids.scheme}:".encode()], ids.numbers.start
    else:
        starts = [(cells.start + cells.id(id)).encode() for id in ids]
    quote = b"" if first is None else cells.quote.encode()
    checksums = rows.checksums[:1] if isinstance(ids, Serial) else rows.checksums
    sums = [cells.checksum(checksum).encode() for checksum in checksums]
    middles, ends = [quote + middle for middle, _ in kinds], [end for _, end in kinds]
    return joined(rows, starts, first, middles, cells.between, sums, ends)


class _Cells(NamedTuple):
    """How a style writes what differs from row to row."""

    start: str
    id: Callable[[str | None], str]
    quote: str  # round an id that needs no escaping
    between: bytes  # the states and the seconds
    checksum: Callable[[int | None], str]


_JSON = _Cells(
    f'{{"version": {FORMAT_VERSION}, "id": ',
    lambda id: "null" if id is None else json_string(id),
    '"',
    b', "seconds": ',
    lambda checksum: "" if checksum is None else f', "checksum": {checksum}',
)
# Only text goes through `csv`, and a kind's only once: whole rows would take a microsecond more each.
_CSV = _Cells(
    f"{FORMAT_VERSION},",
    lambda id: id if id and _PLAIN.fullmatch(id) else _cells([id]),
    "",
    b",",
    lambda checksum: "," if checksum is None else f",{checksum}",
)


def _as_written(kind: Result) -> dict[str, Any]:
    """A result's JSON, with an error in the command's words."""
    return kind.to_dict() | ({"error": Message.of(kind.error).told(COMMAND)} if kind.error else {})


def _json_kind(kind: Result) -> tuple[bytes, bytes]:
    shared = {
        key: value for key, value in _as_written(kind).items() if key not in ("version", "id", "states", "seconds")
    }
    return f', {json.dumps(shared)[1:-1]}, "states": '.encode(), b"}\n"


def _csv_kind(details: tuple[str, ...], kind: Result) -> tuple[bytes, bytes]:
    values = _as_written(kind)
    values |= values["rules"] or {}
    if _LATER_RULES[0] not in details and values.keys() & _LATER_RULES:
        raise DealError(f"this CSV file is too old to have columns for the rules ({kind.rules}): write a new one")
    values |= {f"odds_{name}": value for name, value in values.get("odds", {}).items()}
    values["moves"], values["core"] = ", ".join(values.get("moves", ())), " ".join(values.get("core", ()))
    return f",{_cells(map(values.get, _VERDICT))},".encode(), f",{_cells(map(values.get, details))}\n".encode()


def _cells(values: Iterable[object]) -> str:
    texts = ("" if value is None else value if isinstance(value, str) else json.dumps(value) for value in values)
    line = io.StringIO()
    # `csv` quotes a cell that holds the line's terminator, and a semicolon needs quotes where it too parts cells.
    csv.writer(line, lineterminator=";").writerow(text and _FORMULA.sub(r"\1'", one_line(text)) for text in texts)
    return line.getvalue().removesuffix(";")


def _judge_lines(rows: Rows) -> bytes:
    kinds = _described(rows, lambda kind: judge_answer(kind) + "\n")
    return "".join([kinds[kind] for kind in rows.kind_of]).encode()


def style_for(to: str, *, most_cards: bool, proof: bool, difficulty: bool, is_old: bool = False) -> Style:
    """A CSV has some of its columns only on request. One that `is_old` is the first release's."""
    details = ("most_cards",) * most_cards + _DETAILS + (() if is_old else _LATER_RULES) + ("core", "proof") * proof
    details += ("level", "fair", "par") * difficulty
    header = ",".join(("version", "id", *_VERDICT, "states", "seconds", "checksum", *details))
    styles = {
        "jsonl": Style("", _JSON.start, partial(_lines, _JSON, _json_kind)),
        "csv": Style(header + "\n", _CSV.start, partial(_lines, _CSV, partial(_csv_kind, details))),
        "judge": Style("", "", _judge_lines),
    }
    return styles[check_choice("to", to, tuple(styles))]
