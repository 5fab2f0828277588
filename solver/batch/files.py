"""Result files read back, as styles.py wrote them or as a spreadsheet saved them."""

from __future__ import annotations

import csv
import gzip
import io
import json
import re
import sys
import unicodedata
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import fields, replace
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path
from typing import Any, BinaryIO, TextIO, get_args

from ..errors import DealError
from ..formats.streams import decoded
from ..games import Rules
from ..odds import Odds
from ..plain import FORMAT_VERSION, loads
from ..result import MICROS, Result, Row
from .styles import RULE_COLUMNS

MAX_LINE = 32 << 20  # room for the longest proof
MAX_ARRAY = 32 << 20
MAX_SECONDS = 1e9
TITLE_LINES = 20  # the most lines that are searched for a CSV's header
_GZIP = b"\x1f"  # the first byte of a gzipped file, and of no text
_NEEDED = ("id", "game", "verdict", "winnable", "states", "seconds")

_FINDINGS = ("most_cards", "odds_share", "odds_high", "odds_trials", "proof", "optimal", "difficulty")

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
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:([,.'\s])\d{3})(?:\1\d{3})*")


@contextmanager
def open_results(path: Path, opened: BinaryIO | None = None, *, whole_lines: bool = False) -> Iterator[ResultFile]:
    """A result file, which may be gzipped, and `opened` already. `-` is standard input."""
    name = "<stdin>" if str(path) == "-" else str(path)
    with ExitStack() as stack:
        source: Any = opened or (sys.stdin.buffer if str(path) == "-" else stack.enter_context(path.open("rb")))
        raw = io.BufferedReader(source)
        stack.callback(raw.detach)  # or standard input would be closed with it
        unpacked = stack.enter_context(gzip.open(raw)) if raw.peek(1).startswith(_GZIP) else raw
        text = decoded(unpacked)
        stack.callback(text.detach)
        try:
            yield ResultFile(text, name, whole_lines)
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise DealError(f"{name}: can't be unpacked: {error}") from None


class ResultFile:
    """Iterates over a file's rows, as written or as a spreadsheet saved them.

    `line` and `number` say where the latest came from. A last line with no line break is passed over, and `torn` set,
    if it can't be read or `whole_lines` are wanted.
    """

    def __init__(self, text: TextIO, name: str, whole_lines: bool) -> None:
        self.text, self._name, self._whole_lines = text, name, whole_lines
        self.line = ""
        self.number = 0
        self.torn = False

    def __iter__(self) -> Iterator[Row]:
        try:
            yield from self._rows()
        except (ValueError, TypeError, OverflowError, csv.Error) as error:
            if self.number == 1 or self.line.endswith("\n") or len(self.line) > MAX_LINE:
                raise DealError(f"{self._name}:{self.number}: {error}") from None
            self.torn = True

    def _lines(self) -> Iterator[str]:
        while line := self.text.readline(MAX_LINE + 1):
            self.line = line
            self.number += 1
            if len(line) > MAX_LINE:
                raise ValueError(f"a line of over {MAX_LINE:,} characters is no row of results")
            if self._whole_lines and not line.endswith("\n"):
                self.torn = True
            elif not (line.isspace() or line.startswith("```")):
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
    try:
        _check_version(row["version"])
        kind = _kind(row["game"], row["verdict"], row["winnable"], *map((row["rules"] or {}).get, RULE_COLUMNS))
        odds = {f"odds_{name}": value for name, value in (row.get("odds") or {}).items()}
        kind = _with_findings(kind, row | odds if odds else row)
        return _row(row["id"], kind, row["states"], row["seconds"], row.get("checksum"))
    except KeyError as error:
        raise ValueError(f"not a row of results: it has no {error}") from None
    except (TypeError, AttributeError):
        raise ValueError("not a row of results: a value has the wrong type") from None


def _from_csv(lines: Iterator[str], header: list[str], delimiter: str) -> Iterator[Row]:
    if missing := [column for column in _NEEDED if column not in header]:
        raise ValueError(f"the header lacks {', '.join(missing)}")
    if "proof" in header:
        csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE))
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
        kind = _kind(row.get("game"), verdict, row.get("winnable"), *map(row.get, RULE_COLUMNS))
        kind = _with_findings(kind, row)
        id = row.get("id", "")
        yield _row(_MARK.sub(r"\1", id) if "'" in id else id, kind, row.get("states"), seconds, row.get("checksum"))


@lru_cache(256)
def _kind(game: Any, verdict: Any, winnable: Any, *cells: Any) -> Result:
    draw, passes, worry_back, variant, build, empty = cells
    if (verdict := _word(verdict)) not in _WINNABLE:
        raise ValueError(f"{verdict!r:.40} is not a verdict")
    if len(_WINNABLE[verdict]) == 1 and _word(str(winnable)) not in (*_TRUTHS, "none"):
        (winnable,) = _WINNABLE[verdict]  # the cell is in a language that we don't know, but the verdict says the same
    if (winnable := _truth("winnable", winnable)) not in _WINNABLE[verdict]:
        raise ValueError(f"the verdict is {verdict}, but winnable is {json.dumps(winnable)}")
    variant = _word(variant)
    # A spreadsheet may turn "10-20-30" into a date, but only that game has a variant.
    game = "10-20-30" if variant else _word(game)
    if not game and verdict == "error":
        return Result(verdict=verdict)
    if game not in _RULES_OF_GAME:
        raise ValueError(f"{game!r:.40} is not a game" if game else "this row names no game")
    values = _whole("draw", draw), _whole("passes", passes), _truth("worry_back", worry_back), variant
    later = _word(build) or "alternate", _word(empty) or "king"
    given, make = dict(zip(RULE_COLUMNS, (*values, *later), strict=True)), _RULES_OF_GAME[game]
    rules = make(*(given[field.name] for field in fields(make)))
    return Result(game=game, rules=rules, verdict=verdict, winnable=winnable)


def _with_findings(kind: Result, row: dict[str, Any]) -> Result:
    """`kind` with the findings that a summary counts, and that `--retry` looks for. A proof stays as it was read."""
    if not any(row.get(name, "") != "" for name in _FINDINGS):
        return kind
    most_cards, share, high, trials, proof, optimal, difficulty = (
        (value.strip() or None) if isinstance(value := row.get(name), str) else value for name in _FINDINGS
    )
    difficulty = None if difficulty is None else _number("difficulty", difficulty)
    kind = replace(kind, proof=proof, optimal=_truth("optimal", optimal), difficulty=difficulty)
    if (cards := _whole("most_cards", most_cards)) is not None:
        if not 0 <= cards <= 52:
            raise ValueError(f"most_cards must be from 0 to 52, not {most_cards!r:.40}")
        kind = replace(kind, most_cards=cards)
    if share is not None:
        if not 0 <= (chance := _number("the odds' share", share)) <= 1:
            raise ValueError(f"the odds' share must be from 0 to 1, not {share!r:.40}")
        kind = replace(
            kind, odds=Odds(chance, 0.0, _number("odds_high", high or 1), _whole("odds_trials", trials) or 0)
        )
    return kind


def _row(id: Any, kind: Result, states: Any, seconds: Any, checksum: Any) -> Row:
    count, time = _whole("states", states), _number("seconds", seconds)
    if count is None or not 0 <= count < 2**64:
        raise ValueError(f"states must be a count, not {states!r:.40}")
    if not 0 <= time < MAX_SECONDS:
        raise ValueError(f"seconds must be a time, not {seconds!r:.40}")
    return None if id is None else str(id), kind, count, round(time * MICROS), _whole("checksum", checksum)


def _check_version(version: object) -> None:
    if _whole("version", version) != FORMAT_VERSION:
        raise ValueError(f"the row is of format version {version!s:.40}, and this release reads {FORMAT_VERSION}")


# A value may come as JSON has it, or as the text of a cell.


def _word(text: str | None) -> str:
    """In lower case, with plain letters and digits for full-width ones."""
    return unicodedata.normalize("NFKC", text or "").strip().lower().removesuffix(".")


def _truth(name: str, value: object) -> bool | None:
    if value is None or isinstance(value, bool):
        return value
    try:
        return _TRUTHS[_word(str(value)).removesuffix(".0")]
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
        return value if type(value) is float else float(_word(str(value)).replace(",", "."))
    except ValueError:
        raise ValueError(f"{name} must be a number, not {value!r:.40}") from None
