"""Rows as text: JSON Lines, CSV, or a contest judge's lines. A row is always exactly one line."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from json.encoder import encode_basestring_ascii as json_string
from typing import Any, NamedTuple

from .. import ten_twenty_thirty
from ..plain import FORMAT_VERSION
from .rows import MICROS, Block, Ending, Row, Verdicts

# The CSV's columns. The long texts come last, where they push nothing out of sight.
_ENDING = ("game", "draw", "passes", "worry_back", "variant", "verdict", "winnable", "cards_dealt")
_DETAILS = (
    *("length", "optimal", "lower_bound", "difficulty", "odds_share", "odds_low", "odds_high", "odds_trials"),
    *("error", "reason", "moves", "evidence"),
)
COLUMNS = ("version", "id", *_ENDING, "states", "seconds", "checksum", *_DETAILS)

# A spreadsheet takes a cell that starts with ' as text. In many countries a cell also starts after each semicolon.
_FORMULA = re.compile(r"""(^|;)(?=[\s"]*[=+\-@'])""")
_MARK = re.compile("(^|;)'")
_NEEDS_QUOTES = re.compile(r'[",;]|^ ')
_PLAIN = re.compile(r"[\w./][\w./:\\ -]*")


class Style(NamedTuple):
    """A way to write rows: its first line, any row, and the quick way for bare verdicts."""

    header: str
    row: Callable[[Row], str]
    verdicts: Callable[[Verdicts], list[str]]

    def lines(self, block: Block) -> list[str]:
        return [self.row(block)] if isinstance(block, Row) else self.verdicts(block)

    def text(self, blocks: Iterable[Block]) -> str:
        return "".join(["".join(self.lines(block)) for block in blocks])


def one_line(text: str) -> str:
    """`text` with its line breaks and other control characters spelt out."""
    return text if text.isprintable() else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def _fields(row: Row) -> dict[str, Any]:
    fields = row.result.to_dict()
    fields["seconds"] = round(row.result.seconds * MICROS) / MICROS
    if row.checksum is not None:
        fields["checksum"] = row.checksum
    return fields


# JSON Lines


def _json_row(row: Row) -> str:
    return json.dumps(_fields(row)) + "\n"


@lru_cache(4096)
def _json_ending(ending: Ending) -> str:
    fields = ending.result().to_dict()
    for name in ("version", "id", "states", "seconds"):
        del fields[name]
    return json.dumps(fields)[1:-1]


def _json_verdicts(block: Verdicts) -> list[str]:
    start = f'{{"version": {FORMAT_VERSION}, "id": '
    ids = ["null" if id is None else json_string(id) for id in block.ids()]
    endings = [_json_ending(ending) for ending in block.endings]
    ends = [f', "checksum": {checksum}' for checksum in block.checksums] if block.checksums else [""] * len(ids)
    return [
        f'{start}{id}, {endings[kind]}, "states": {states}, "seconds": {micros / MICROS:.6f}{end}}}\n'
        for id, kind, states, micros, end in zip(ids, block.kinds, block.states, block.micros, ends, strict=True)
    ]


# CSV


def _cell(value: object) -> str:
    if value is None:
        return ""
    if not isinstance(value, str):
        return _cell(json.dumps(value))
    if _PLAIN.fullmatch(value):
        return value
    text = _FORMULA.sub(r"\1'", one_line(value))
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def unmarked(cell: str) -> str:
    """A cell's text, less the marks that keep a spreadsheet from running it."""
    return _MARK.sub(r"\1", cell) if "'" in cell else cell


def _cells(row: Row, columns: Iterable[str]) -> str:
    fields = _fields(row)
    fields |= fields["rules"] or {}
    fields |= {f"odds_{name}": value for name, value in fields.get("odds", {}).items()}
    fields["seconds"] = f"{fields['seconds']:.6f}"
    if "moves" in fields:
        fields["moves"] = ", ".join(fields["moves"])
    return ",".join(_cell(fields.get(column)) for column in columns)


def _csv_row(row: Row) -> str:
    return _cells(row, COLUMNS) + "\n"


@lru_cache(4096)
def _csv_ending(ending: Ending) -> str:
    return _cells(Row(ending.result()), _ENDING)


def _csv_verdicts(block: Verdicts) -> list[str]:
    ids = [_cell(id) for id in block.ids()]
    endings = [_csv_ending(ending) for ending in block.endings]
    sums: Iterable[object] = block.checksums or [""] * len(ids)
    blanks = "," * len(_DETAILS)
    return [
        f"{FORMAT_VERSION},{id},{endings[kind]},{states},{micros / MICROS:.6f},{checksum}{blanks}\n"
        for id, kind, states, micros, checksum in zip(ids, block.kinds, block.states, block.micros, sums, strict=True)
    ]


# The judge's lines


def _judge_row(row: Row) -> str:
    result = row.result
    if result.error:
        return f"Error: {one_line(result.error)}\n"
    if result.cards_dealt is None or result.verdict == "undecided":
        return "Undecided\n"
    return ten_twenty_thirty.judge_line(result.verdict, result.cards_dealt) + "\n"


def _judge_verdicts(block: Verdicts) -> list[str]:
    endings = [_judge_row(Row(ending.result())) for ending in block.endings]
    return [endings[kind] for kind in block.kinds]


STYLES = {
    "jsonl": Style("", _json_row, _json_verdicts),
    "csv": Style(",".join(COLUMNS) + "\n", _csv_row, _csv_verdicts),
    "judge": Style("", _judge_row, _judge_verdicts),
}
