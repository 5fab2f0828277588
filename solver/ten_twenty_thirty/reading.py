"""Games of 10-20-30 read from text, and verified: what listing.py wrote, a judge's line or JSON."""

import json
import re
from typing import Any, NamedTuple

from .. import spelling
from ..errors import DealError, IllegalMove
from ..text import listed
from .evidence import Line
from .position import Position
from .replay import Pick, Record, replay
from .rules import spell

_NUMBER = r"\d{1,9}"
_CARD = r"(?:\d\d?|[atjqk])[cdhs]?"
_VALUES = rf"{_CARD}(?:[\s,]+{_CARD})*"
_TITLE = re.compile(rf"(?:a )?(win|loss|draw)(?:,? after| ?:) ?({_NUMBER})(?: cards?)?[:.]?")
_PICK = re.compile(rf"card ({_NUMBER}):? column (\d),? take ({_VALUES}) \(pattern (\d)\)")
_ORDER = re.compile(rf"(?:card {_NUMBER}:? )?(?:shuffle to|stock in the order):? ({_VALUES})")
_HEADLINE = re.compile(r"(forced win|forced loss|forced draw|open)\.")
_EVENT = re.compile(r"card \d+:")


class Claim(NamedTuple):
    """What a file says: a verdict if it gives one, its lines, and for each the picks as they are spelt out."""

    verdict: str | None
    lines: list[Line]
    picks: list[list[Pick]] | None


def read_claim(text: str) -> Claim:
    """Read a JSON result, what `solve` printed, or a judge's line. Raises `DealError` if there is no game in it."""
    claim = _read_json(text) if text.lstrip().startswith("{") else _read_listing(text)
    if not claim.lines:
        raise DealError("there is no game of 10-20-30 to replay: give what `solve` printed, as text or as JSON")
    return claim


def _read_listing(text: str) -> Claim:
    verdict = None
    games: list[tuple[str, int, list[Pick], list[tuple[int, ...]]]] = []
    for number, raw in enumerate(text.lower().splitlines(), 1):
        row = " ".join(raw.split())
        if match := _TITLE.fullmatch(row):
            games.append((match[1], int(match[2]), [], []))
        elif games and (match := _PICK.fullmatch(row)):
            games[-1][2].append(Pick(int(match[1]), int(match[2]), _values(match[3]), int(match[4])))
        elif games and (match := _ORDER.fullmatch(row)):
            games[-1][3].append(_values(match[1]))
        elif match := _HEADLINE.match(row):
            if verdict:
                raise DealError(f"line {number} has a second verdict: give the result of one deal")
            verdict = match[1].replace(" ", "-")
        elif _EVENT.match(row):
            fault = (
                "is neither a pick nor a shuffle" if games else "has no title above it, such as `A win after 66 cards:`"
            )
            raise DealError(f"line {number} {fault}")
    lines = [Line(end, cards, tuple(p.pattern for p in picks), tuple(orders)) for end, cards, picks, orders in games]
    return Claim(verdict, lines, [picks for _, _, picks, _ in games])


def _values(text: str) -> tuple[int, ...]:
    return tuple(map(spelling.value, re.findall(_CARD, text)))


def _read_json(text: str) -> Claim:
    try:
        result = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise DealError(f"not one JSON result: {error}") from None
    try:
        verdict = None if result.get("verdict") is None else _typed(result["verdict"], str)
        if "evidence" in result:
            return Claim(verdict, list(map(_json_line, result["evidence"]["lines"])), None)
        if verdict and "cards_dealt" in result:  # a contest row of a batch, which is its own evidence
            return Claim(verdict, [Line(verdict.removeprefix("forced-"), _typed(result["cards_dealt"], int))], None)
    except (KeyError, TypeError):
        raise DealError(
            "the evidence must have `lines`, each with an `ending`, `cards_dealt`, and lists of `picks` and `shuffles`"
        ) from None
    return Claim(verdict, [], None)


def _json_line(line: Any) -> Line:
    picks = _numbers(_typed(line, dict).get("picks", []))
    shuffles = tuple(map(_numbers, _typed(line.get("shuffles", []), list)))
    return Line(_typed(line["ending"], str), _typed(line["cards_dealt"], int), picks, shuffles)


def _numbers(items: Any) -> tuple[int, ...]:
    return tuple(_typed(item, int) for item in _typed(items, list))


def _typed(value: Any, kind: type) -> Any:
    if type(value) is not kind:
        raise TypeError
    return value


def verify(position: Position, text: str) -> str:
    """Replay the games in `text`, and say what they show.

    Raises `IllegalMove` if one is wrong or they don't bear out the text's verdict, and `DealError` if it is unreadable.
    """
    claim = read_claim(text)
    records = []
    for index, line in enumerate(claim.lines):
        try:
            records.append(replay(position, line))
            if claim.picks:
                _check_wording(claim.picks[index], records[-1])
        except IllegalMove as error:
            raise IllegalMove(f"game {index + 1}: {error}" if len(claim.lines) > 1 else str(error)) from None

    games = listed(dict.fromkeys(f"a {record.ending} after card {record.cards_dealt}" for record in records))
    if claim.verdict and not _bears_out(position, claim.verdict, {record.ending for record in records}):
        raise IllegalMove(f"the referee plays {games}, which doesn't bear out the verdict {claim.verdict}")
    return f"the referee plays {games}. {_conclusion(position, records)}"


def _check_wording(written: list[Pick], record: Record) -> None:
    for said, made in zip(written, (event for event in record.events if isinstance(event, Pick)), strict=True):
        if said != made:
            raise IllegalMove(
                f"the pick given for card {said.dealt} comes at card {made.dealt}, "
                f"where pattern {made.pattern} takes {spell(made.cards)} from column {made.column}"
            )


def _bears_out(position: Position, verdict: str, endings: set[str]) -> bool:
    if position.rules.variant == "shuffle":
        # Poor picks can lose a forced win, and endless play counts as a loss.
        wins, fails = "win" in endings, endings != {"win"}
        return {"forced-win": wins, "forced-loss": not wins, "open": wins and fails}.get(verdict, False)
    return verdict == (f"forced-{min(endings)}" if len(endings) == 1 else "open")


def _conclusion(position: Position, records: list[Record]) -> str:
    endings, is_shuffled = {record.ending for record in records}, position.rules.variant == "shuffle"
    if not records[0].events:
        return "No other game is possible."
    if is_shuffled and any(record.ending == "win" and not record.line.shuffles for record in records):
        return "The win needs no shuffle, so it is forced."
    if len(endings) > 1 and not is_shuffled:
        return "The endings differ, so the verdict is open."
    if "win" not in endings:
        return "A replay can't show how other games end."
    if is_shuffled or position.stock_known:
        return "So a win is possible; a replay can't show whether it is forced."
    return "So a win is possible in that order of the stock."
