"""Says in plain words why a verdict is what it is."""

from collections.abc import Sequence

from ..text import listed
from .referee import Play
from .replay import Pick, Record, Shuffle
from .rules import spell
from .search.engine import stuck_column
from .search.routes import Finding

_ONE_GAME = {
    "win": "the last column is cleared at card {}",
    "loss": "the stock is empty after card {}",
    "draw": "an earlier position comes back after card {}, so play never ends",
}
_EVERY_GAME = {
    "win": "clears the table",
    "loss": "empties the stock with cards still on the table",
    "draw": "comes back to an earlier position",
}
_SOME_GAMES = {"win": "some win", "loss": "some lose", "draw": "some never end"}


def explain(game: Play, finding: Finding, records: Sequence[Record]) -> str:
    """The reason for a decided verdict on `game`. `records` are the finding's routes, as the referee played them."""
    if game.ending:
        return "Every column is already cleared." if game.ending == "win" else "No card is left to deal."
    if game.variant != "shuffle":
        return _explain_orders(finding, records) if game.hidden else _explain_picks(game, finding, records)
    if finding.verdict == "open":
        return "The shuffles decide: some orders of the cards can be won, but no picks win against them all."
    record = records[0] if records else None
    return _explain_win(record) if finding.winnable else _explain_loss(record)


def _explain_picks(game: Play, finding: Finding, records: Sequence[Record]) -> str:
    if finding.verdict == "open":
        return f"The picks decide{'' if finding.winnable else ', though none wins'}: {_mixture(records)}."
    ending, cards_dealt, picks, _ = records[0]
    if picks:
        return f"Every way of making the picks was followed, and each {_EVERY_GAME[ending]}."
    cause = "The contest's rules leave no pick" if game.variant == "contest" else "Patterns never compete"
    return f"{cause}, so there is only one game: {_ONE_GAME[ending].format(cards_dealt)}."


def _explain_orders(finding: Finding, records: Sequence[Record]) -> str:
    if finding.verdict != "open":
        return f"Whatever the order of the stock, every game {_EVERY_GAME[records[0].ending]}."
    opening = f"The stock may lie in several orders, and their games differ: {_mixture(records)}."
    if finding.winnable is not None:
        return f"{opening} {'Every' if finding.winnable else 'No'} order can be won."
    if 0 < finding.winnable_orders < finding.orders:
        return f"{opening} Some orders can be won and others can't."
    sample = f"{'All' if finding.winnable_orders else 'None'} of {finding.orders:,} random orders can be won"
    return f"{opening} {sample}, but there are too many to try them all."


def _mixture(records: Sequence[Record]) -> str:
    return listed(_SOME_GAMES[record.ending] for record in records)


def _explain_win(record: Record | None) -> str:
    strategy = "Whatever order the shuffles give, there are picks that clear the table."
    if record is None:
        return strategy
    shuffle, has_picks = _first_shuffle(record)
    if shuffle is None:
        cause = "The picks shown clear the table" if has_picks else "With no pick to make, the table is cleared"
        when = f"at card {record.cards_dealt}" if record.cards_dealt else "at once"
        return f"{cause} {when}, before any card of unknown order is needed."
    if len(set(shuffle.order)) == 1:
        strategy = f"The first cards of unknown order are all {shuffle.order[0]}s, so it can't matter. {strategy}"
    return f"{strategy} The game shown is one of them."


def _explain_loss(record: Record | None) -> str:
    if record is None:
        return "No picks and no order of the shuffles can clear the table."
    shuffle, has_picks = _first_shuffle(record)
    if shuffle is None:
        return f"Nothing can be removed, so after card {record.cards_dealt} the stock is empty with nothing to shuffle."
    game = shuffle.game
    when = f"After card {shuffle.dealt}, " if shuffle.dealt else "From here, "
    others = " Other picks do no better." if has_picks else ""
    if stuck := stuck_column(game):
        index, supply = stuck
        return (
            f"{when}only {listed(f'{value}s' for value in supply)} can ever be dealt, and no run of those clears "
            f"column {index + 1} ({spell(game.columns[index])}).{others}"
        )
    loose = sorted(game.shuffle(shuffle.order).stock + (game.discards if game.hidden else ()))
    return (
        f"{when}the only cards off the table are {spell(tuple(loose))}. "
        f"In no {'possible ' * any(game.stock)}order of those, or of any that they free, "
        f"can the table be cleared.{others}"
    )


def _first_shuffle(record: Record) -> tuple[Shuffle | None, bool]:
    """The first shuffle of a game, if it has one, and whether a pick comes before it."""
    shuffle = next((event for event in record.events if isinstance(event, Shuffle)), None)
    return shuffle, bool(record.events) and isinstance(record.events[0], Pick)
