"""Rows written as JSON Lines, CSV or a contest judge's lines. A row is one line, and files.py reads it back."""

from __future__ import annotations

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import repeat
from json.encoder import encode_basestring_ascii as json_string
from typing import Any, NamedTuple

from ..errors import DealError
from ..options import check_choice
from ..plain import FORMAT_VERSION
from ..result import MICROS, Block, Result
from ..ten_twenty_thirty import judge_answer
from ..text import one_line

_JSON_START = f'{{"version": {FORMAT_VERSION}, "id": '
_CSV_START = f"{FORMAT_VERSION},"

# The CSV's columns. The long texts come near the end, so that a spreadsheet shows the short ones first.
_LATER_RULES = ("build", "empty")  # the first release had no such columns
RULE_COLUMNS = ("draw", "passes", "worry_back", "variant", *_LATER_RULES)
_VERDICT = ("game", *RULE_COLUMNS[:4], "verdict", "winnable", "cards_dealt")
_DETAILS = (
    *("length", "optimal", "lower_bound", "difficulty", "odds_share", "odds_low", "odds_high", "odds_trials"),
    *("error", "reason", "moves", "evidence"),
)

# Where a ' is put, so that a spreadsheet reads text and not a formula: at the start of a cell, or after a semicolon,
# which starts a cell in many countries.
_FORMULA = re.compile(r"""(^|;)(?=[\s"]*[=+\-@'])|^(?= )""")
_PLAIN = re.compile(r"[\w./][\w./:\\ -]*")  # an id that needs no quotes and no '


class Style(NamedTuple):
    """A way to write rows. Each row begins with `start`; a style that has none can't be resumed."""

    header: str
    start: str
    lines: Callable[[Block], bytes]


def _described(block: Block, describe: Callable[[Result], Any]) -> list[Any]:
    """The text of each of the block's kinds.

    A batch of the contest variant has hundreds, which recur: remembering them saves it a third of its time.
    """
    return [_remembered(describe, kind) if block.is_bare else describe(kind) for kind in block.kinds]


@lru_cache(4096)
def _remembered(describe: Callable[[Result], Any], kind: Result) -> Any:
    return describe(kind)


def _json_lines(block: Block) -> bytes:
    ids = ["null" if id is None else json_string(id) for id in block.ids]
    kinds = map(_described(block, _json_kind).__getitem__, block.kind_of)
    ends = ["}\n" if checksum is None else f', "checksum": {checksum}}}\n' for checksum in block.checksums]
    return _joined(_JSON_START, ids, kinds, map(repr, block.states), _seconds(', "seconds": ', block), ends)


def _json_kind(kind: Result) -> str:
    """The text between a row's id and its count of states."""
    shared = {key: value for key, value in kind.to_dict().items() if key not in ("version", "id", "states", "seconds")}
    return f', {json.dumps(shared)[1:-1]}, "states": '


def _csv_lines(describe: Callable[[Result], tuple[str, str]], block: Block) -> bytes:
    ids = [id if id and _PLAIN.fullmatch(id) else _cells([id]) for id in block.ids]
    verdicts, ends = (map(part.__getitem__, block.kind_of) for part in zip(*_described(block, describe), strict=True))
    checksums = ["," if checksum is None else f",{checksum}" for checksum in block.checksums]
    return _joined(_CSV_START, ids, verdicts, map(repr, block.states), _seconds(",", block), checksums, ends)


def _joined(start: str, *columns: Iterable[str]) -> bytes:
    return "".join(map("".join, zip(repeat(start), *columns))).encode()


def _seconds(before: str, block: Block) -> Iterator[str]:
    texts = {micros: f"{before}{micros / MICROS:.6f}" for micros in set(block.micros)}
    return map(texts.__getitem__, block.micros)


def _csv_kind(details: tuple[str, ...], kind: Result) -> tuple[str, str]:
    """The cells between a row's id and its states, and those after its checksum."""
    values = kind.to_dict()
    values |= values["rules"] or {}
    if _LATER_RULES[0] not in details and values.keys() & _LATER_RULES:
        raise DealError(f"this CSV file is too old to have columns for the rules ({kind.rules}): write a new one")
    values |= {f"odds_{name}": value for name, value in values.get("odds", {}).items()}
    values["moves"] = ", ".join(values.get("moves", ()))
    return f",{_cells(map(values.get, _VERDICT))},", f",{_cells(map(values.get, details))}\n"


def _cells(values: Iterable[object]) -> str:
    texts = ("" if value is None else value if isinstance(value, str) else json.dumps(value) for value in values)
    line = io.StringIO()
    # Some spreadsheets also split at semicolons. Naming one as the terminator makes `csv` quote the cells that hold it.
    csv.writer(line, lineterminator=";").writerow(text and _FORMULA.sub(r"\1'", one_line(text)) for text in texts)
    return line.getvalue().removesuffix(";")


def _judge_lines(block: Block) -> bytes:
    kinds = _described(block, judge_answer)
    return "".join(f"{kinds[kind]}\n" for kind in block.kind_of).encode()


def style_for(to: str, *, most_cards: bool, is_old: bool = False) -> Style:
    """A CSV has the column `most_cards` only on request. One that `is_old` has the columns of the first release."""
    details = (*(["most_cards"] if most_cards else []), *_DETAILS, *(() if is_old else _LATER_RULES))
    header = ",".join(("version", "id", *_VERDICT, "states", "seconds", "checksum", *details))
    styles = {
        "jsonl": Style("", _JSON_START, _json_lines),
        "csv": Style(header + "\n", _CSV_START, partial(_csv_lines, partial(_csv_kind, details))),
        "judge": Style("", "", _judge_lines),
    }
    return styles[check_choice("to", to, tuple(styles))]
