"""Result files read back, as styles.py wrote them or as a spreadsheet saved them."""

from __future__ import annotations

import csv
import json
import re
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import fields
from functools import lru_cache
from gzip import BadGzipFile
from itertools import chain, islice
from pathlib import Path
from typing import Any, BinaryIO, TextIO, get_args
from zlib import error as BadDeflate

from ..errors import DealError
from ..formats import streams
from ..games import Rules
from ..odds import Odds
from ..plain import FORMAT_VERSION, loads
from ..result import Result
from .styles import RULE_COLUMNS

MAX_LINE = 32 << 20  # room for the longest proof
MAX_ARRAY = 32 << 20
MAX_SECONDS = 1e9
TITLE_LINES = 20  # the most lines that are searched for a CSV's header
_NEEDED = ("id", "game", "verdict", "winnable", "states", "seconds")
_FINDINGS = ("most_cards", "odds_share", "odds_high", "odds_trials", "proof", "optimal", "difficulty", "fair")

_MARK = re.compile("(^|;)'")  # what styles.py puts before text that a spreadsheet would take for a formula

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
_RULES_OF_GAME = {rules.game: rules for rules in get_args(Rules)}
# A spreadsheet saves true and false in its user's language.
_TRUE = "true yes 1 wahr vrai verdadero verdadeiro vero waar sant sand sann tosi prawda pravda igaz doğru истина"
_FALSE = "false no 0 falsch faux falso onwaar falskt falsk usann epätosi fałsz nepravda hamis yanliş ложь"
_TRUTHS = dict.fromkeys(_TRUE.split(), True) | dict.fromkeys(_FALSE.split(), False) | {"": None}
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:([,.'\s])\d{3})(?:\1\d{3})*")  # a number with its thousands marked

Row = Mapping[str, Any]
"""A row's values by the names of the CSV's columns. Each is as JSON has it, or else the text of a cell."""


@contextmanager
def open_results(path: Path, opened: BinaryIO | None = None, *, whole_lines: bool = False) -> Iterator[ResultFile]:
    """A result file, which may be `opened` already. `-` is standard input."""
    name, source = ("<stdin>", None) if str(path) == "-" else (str(path), opened or path)
    with ExitStack() as stack:
        try:
            try:
                text = stack.enter_context(streams.opened(source))
            except DealError as error:
                raise error.at(source=name) from None
            yield ResultFile(text, name, whole_lines)
        except (BadGzipFile, EOFError, BadDeflate) as error:
            raise DealError(f"can't be unpacked: {error}", kind="file").at(source=name) from None


class ResultFile:
    """Iterates over a file's rows, as results that have what a summary counts and what `--retry` looks for.

    `line`, `number` and `checksum` are those of the latest row. A last line with no line break may have been cut off.
    It is passed over, and `torn` is set, if it can't be read or if `whole_lines` are wanted.
    """

    def __init__(self, text: TextIO, name: str, whole_lines: bool) -> None:
        self.text, self._name, self._whole_lines = text, name, whole_lines
        self.line = ""
        self.number = 0
        self.checksum: int | None = None
        self.torn = False

    def __iter__(self) -> Iterator[Result]:
        try:
            for row in self._rows():
                self.checksum = _whole("checksum", row.get("checksum"))
                yield _result(row)
        except (ValueError, TypeError, OverflowError, csv.Error) as error:
            if self.number == 1 or self.line.endswith("\n") or len(self.line) > MAX_LINE:
                raise DealError(error, kind="bad-format").at(source=self._name, line=self.number) from None
            self.torn = True

    def _lines(self) -> Iterator[str]:
        while line := self.text.readline(MAX_LINE + 1):
            self.line = line
            self.number += 1
            if len(line) > MAX_LINE:
                raise ValueError(f"a line of over {MAX_LINE:,} characters is no row of results")
            if self._whole_lines and not line.endswith("\n"):
                self.torn = True
            elif not line.isspace():
                yield line

    def _rows(self) -> Iterator[Row]:
        lines = self._lines()
        for line in islice(lines, TITLE_LINES):
            if line.strip() == "[" or line.lstrip().startswith("[{"):
                return self._array(line)
            if line.lstrip().startswith("{") or '"verdict":' in line:
                return map(_from_json, map(_loaded, chain([line], lines)))
            for delimiter in ",;\t|":
                cells = next(csv.reader([line], delimiter=delimiter))
                header = [re.sub(r"[\s-]+", "_", cell.strip().lower()) for cell in cells]
                if "verdict" in header and len(header) > 1:
                    return _from_csv(lines, header, delimiter)
        if self.number <= 1 and (self.torn or not self.line.strip()):
            return iter(())
        self.number = 1
        raise ValueError("not the results of a batch: expected JSON Lines, or CSV with a `verdict` column, in UTF-8")

    def _array(self, start: str) -> Iterator[Row]:
        """Rows that a tool such as `jq -s` has gathered. They must be read whole, so their faults have no line."""
        self.number = 1
        text = start + self.text.read(MAX_ARRAY)
        if len(text) > MAX_ARRAY:
            raise ValueError("this JSON array is too large to read whole: give an object a line, as `jq -c '.[]'` does")
        return map(_from_json, _loaded(text))


def _loaded(text: str) -> Any:
    try:
        return loads(text)
    except json.JSONDecodeError as error:
        raise ValueError(f"not a whole JSON object on one line, nor an array of them: {error.msg}") from None
    except RecursionError:
        raise ValueError("not a row of results: it is nested too deeply") from None


def _from_json(row: Any) -> Row:
    """The row with its rules and its odds spread out, as the CSV has them."""
    try:
        for key in ("version", "rules", *_NEEDED):
            if key not in row.keys():  # noqa: SIM118 (anything but an object is to fail here)
                raise ValueError(f"not a row of results: it has no {key!r}")
        odds = {f"odds_{name}": value for name, value in (row.get("odds") or {}).items()}
        return {**(row["rules"] or {}), **row, **odds}
    except (TypeError, AttributeError):
        raise ValueError("not a row of results: a value has the wrong type") from None


def _from_csv(lines: Iterator[str], header: list[str], delimiter: str) -> Iterator[Row]:
    if missing := [column for column in _NEEDED if column not in header]:
        raise ValueError(f"the header lacks {', '.join(missing)}")
    if "proof" in header:
        csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE))
    for cells in csv.reader(lines, delimiter=delimiter, skipinitialspace=delimiter != "\t"):
        row = dict(zip(header, cells, strict=False))
        verdict = _word(row.get("verdict"))
        if verdict == "verdict" or not "".join(cells).strip():
            continue  # files joined end to end repeat their header
        if not verdict:
            raise ValueError("this row has no verdict: remove any notes and totals")
        if lacking := [column for column in _NEEDED if column not in row]:
            raise ValueError(f"this row is cut short: it ends before its {lacking[0]}")
        seconds, id = row["seconds"], row["id"]
        if delimiter == "," and "," in seconds and _GROUPED.fullmatch(seconds.strip()):
            raise ValueError(f"the comma in {seconds!r} seconds may mark decimals or thousands: use a decimal point")
        row["id"] = _MARK.sub(r"\1", id) if "'" in id else id
        yield row


def _result(row: Row) -> Result:
    if (version := _whole("version", row.get("version"))) not in (FORMAT_VERSION, None):
        raise ValueError(f"the row is of format version {version!s:.40}, and this release reads {FORMAT_VERSION}")
    id, states, seconds = row["id"], _whole("states", row.get("states")), _number("seconds", row.get("seconds"))
    if states is None or not 0 <= states < 2**64:
        raise ValueError(f"states must be a count, not {row.get('states')!r:.40}")
    if not 0 <= seconds < MAX_SECONDS:
        raise ValueError(f"seconds must be a time, not {row['seconds']!r:.40}")
    verdict = _verdict(*map(row.get, ("game", "verdict", "winnable", *RULE_COLUMNS)))
    return Result(id=None if id is None else str(id), states=states, seconds=seconds, **verdict, **_findings(row))


@lru_cache(256)
def _verdict(game: Any, verdict: Any, winnable: Any, *cells: Any) -> dict[str, Any]:
    """A result's `game`, `rules`, `verdict` and `winnable`. Most rows of a file share one of a few of these."""
    draw, passes, worry_back, variant, build, empty = cells
    if (verdict := _word(verdict)) not in _WINNABLE:
        raise ValueError(f"{verdict!r:.40} is not a verdict")
    if len(_WINNABLE[verdict]) == 1 and _word(winnable) not in _TRUTHS:
        (winnable,) = _WINNABLE[verdict]  # the cell is in a language that we don't know, but the verdict says the same
    if (winnable := _truth("winnable", winnable)) not in _WINNABLE[verdict]:
        raise ValueError(f"the verdict is {verdict}, but winnable is {json.dumps(winnable)}")
    # A spreadsheet may turn "10-20-30" into a date, but only that game has a variant.
    game = "10-20-30" if (variant := _word(variant)) else _word(game)
    if not game and verdict == "error":
        return {"verdict": verdict}
    if game not in _RULES_OF_GAME:
        raise ValueError(f"{game!r:.40} is not a game" if game else "this row names no game")
    values = _whole("draw", draw), _whole("passes", passes), _truth("worry_back", worry_back), variant
    later = _word(build) or "alternate", _word(empty) or "king"
    given, make = dict(zip(RULE_COLUMNS, (*values, *later), strict=True)), _RULES_OF_GAME[game]
    rules = make(*(given[field.name] for field in fields(make)))
    return {"game": game, "rules": rules, "verdict": verdict, "winnable": winnable}


def _findings(row: Row) -> dict[str, Any]:
    """A result's other fields, as far as a summary and `--retry` need them. A proof stays as it was read."""
    cells = {name: cell for name in _FINDINGS if (cell := row.get(name)) is not None and cell != ""}
    cells = {name: cell for name, cell in cells.items() if not (isinstance(cell, str) and cell.isspace())}
    if not cells:
        return cells
    found = {"proof": cells.get("proof")} | {name: _truth(name, cells.get(name)) for name in ("optimal", "fair")}
    if "difficulty" in cells:
        found["difficulty"] = _number("difficulty", cells["difficulty"])
    if (cards := _whole("most_cards", cells.get("most_cards"))) is not None and not 0 <= cards <= 52:
        raise ValueError(f"most_cards must be from 0 to 52, not {cards}")
    if "odds_share" in cells:
        if not 0 <= (share := _number("the odds' share", cells["odds_share"])) <= 1:
            raise ValueError(f"the odds' share must be from 0 to 1, not {share}")
        high, trials = _number("odds_high", cells.get("odds_high", 1)), _whole("odds_trials", cells.get("odds_trials"))
        found["odds"] = Odds(share, 0.0, high, trials or 0)
    return found | {"most_cards": cards}


def _word(value: object) -> str:
    return "" if value is None else str(value).strip().lower()


def _truth(name: str, value: object) -> bool | None:
    try:
        return _TRUTHS[_word(value).removesuffix(".0")]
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
