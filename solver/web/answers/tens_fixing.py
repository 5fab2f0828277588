"""Correcting cards of 10-20-30 that were tapped wrongly, and saying what that changes on the player's real table."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, count, takewhile
from operator import eq

from ...errors import DealError
from ...ten_twenty_thirty import Position
from ...ten_twenty_thirty.rules import UNSEEN, VALUES
from ..placing import Face, lay_out_table
from .asking import Body, Progress, reading
from .tens_game import Replay, dealt_tag, start_tag


def fix(body: Body, _progress: Progress) -> Body:
    """The `game` played again with its `fixes`, which give the true value of a card by its tag.

    If that makes too many cards of a value, the answer is only that `clash`. If the game can't have gone so, there is
    no answer but `isImpossible`. No card is left out, unless the game was already won when it was dealt.
    """
    with reading():
        record, fixes = body["game"], {str(tag): int(value) for tag, value in body["fixes"].items()}
    before = Replay(record)
    faces = [*chain(*before.columns), *before.taken]
    under = len(before.taken) if before.game.variant != "shuffle" else 0
    others = (value for value in before.game.stock[: len(before.game.stock) - under] if value != UNSEEN)
    if excess := Counter(chain((fixes.get(face.tag, int(face.rank)) for face in faces), others)) - Counter(VALUES):
        return {"clash": str(min(excess))}
    try:
        after = Replay(fixed := _with_fixes(record, fixes))
    except DealError:
        return {"isImpossible": True}
    if any(move.isdigit() for move in after.misfits) and after.game.ending != "win":
        return {"isImpossible": True}
    return {
        "parts": {"deal": fixed["deal"], "moves": after.moves, "at": len(after.moves)},
        "scene": lay_out_table(after.columns, None).to_dict(),
        "changes": list(_changes(before, after)),
    }


def _with_fixes(record: Body, fixes: dict[str, int]) -> Body:
    dealt = map(dealt_tag, count())
    moves = [str(fixes.get(next(dealt), move)) if move.isdigit() else move for move in map(str, record["moves"])]
    start = Position.from_dict(record["deal"])
    rows = enumerate((*start.columns, start.discards))
    *columns, discards = [[fixes.get(start_tag(r, n), value) for n, value in enumerate(row)] for r, row in rows]
    deal = Position.from_table(columns, discards, start.rules, stock=start.seen_stock)
    return record | {"deal": deal.to_dict(), "moves": moves}


def _changes(before: Replay, after: Replay) -> Iterator[str]:
    """Each place in which other cards must lie, with all that it must hold. The rest are discards."""
    for number, (old, new) in enumerate(zip(before.columns, after.columns, strict=True), 1):
        if _tags(old) != _tags(new):
            yield f"Column {number}: {_ranks(new) or 'empty'}"
    if _tags(before.taken) == _tags(after.taken) or after.game.ending == "win":
        return
    if after.game.variant == "shuffle":
        yield "Discards: the cards that are left over" if after.taken else "Discards: none"
        return
    same = sum(takewhile(bool, map(eq, _tags(before.taken), _tags(after.taken))))
    top, rest = len(after.game.stock) - len(after.taken) + same, _ranks(after.taken[same:])
    yield f"Stock: keep its top {top} cards" + (f", and put under them {rest}" if rest else " only")


def _tags(faces: Iterable[Face]) -> list[str]:
    return [face.tag for face in faces]


def _ranks(faces: Iterable[Face]) -> str:
    return " ".join(face.rank for face in faces)
