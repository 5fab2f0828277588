"""Our own position format, for both games."""

from functools import partial

from .. import klondike, spelling, ten_twenty_thirty
from ..cards import DECK, SUITS, UNSEEN, Card, names
from ..errors import DealError
from ..ten_twenty_thirty.rules import COLUMNS, Values, spell
from ..text import counted
from . import piles
from .block import Block
from .header import KLONDIKE, TENS, Deal, Header, read_setting

_UNKNOWN = ("unknown", "?")
_ROW_NAMES = ("pile", "column", "tableau")


def recognises(block: Block, _header: Header) -> bool:
    return block.talon is None


def read(block: Block, header: Header) -> Deal:
    if _game_of(block, header) == TENS:
        rules = header.rules(TENS)
        assert isinstance(rules, ten_twenty_thirty.Rules)
        return header.deal(_read_tens(block, rules))
    if "discards" in block.places and "waste" not in block.places:
        block.places["waste"] = block.places.pop("discards")
    position = _read_klondike(block, header.build)
    _warn_of_slips(position, block, header)
    return header.deal(position)


def _game_of(block: Block, header: Header) -> str:
    """The game that the block's labels and cards show. Failing that, it is the one asked for."""
    texts = " ".join(line.body for line in block.places.values())
    if block.places.keys() & {"waste", "foundations"} or any(mark in texts for mark in "<|"):
        return KLONDIKE
    items = spelling.split(texts)
    if sum(map(spelling.is_value, items)) > sum(map(spelling.is_card, items)):
        return TENS
    asked = header.get("game")
    if "discards" in block.places:  # which is also what players of Klondike call the waste
        table = " ".join(line.body for label, line in block.places.items() if label != "stock")
        has_unseen = "?" in table or "X" in table.upper()
        is_meant = asked == KLONDIKE or (not asked and header.has_klondikes_rules())
        return KLONDIKE if (has_unseen and asked != TENS) or (is_meant and any(map(spelling.is_card, items))) else TENS
    has_piles = any(label.startswith(("pile", "tableau")) for label in block.places)
    if not asked and not block.has_rows and header.get("variant"):
        return TENS
    return asked if asked and not has_piles else KLONDIKE


def _warn_of_slips(position: klondike.Position, block: Block, header: Header) -> None:
    """A position may be possible, and yet more likely mistyped."""
    depths = [len(pile.down) for pile in position.piles]
    is_from_right = all(depth <= dealt for dealt, depth in enumerate(reversed(depths)))
    is_stock_the_rest = block.text("stock").lower() in _UNKNOWN
    for number, (label, (down, up)) in enumerate(zip(_row_labels(block, "pile"), position.piles, strict=True), 1):
        line = block.line_of(str(number))
        if label not in block.places and is_stock_the_rest:
            header.warn(line, f"{label} has no line, and was taken as empty: write `{label}: -` if it is")
        if len(down) >= number and not is_from_right:
            dealt = f"only {counted(number - 1, 'face-down card')}" if number > 1 else "no face-down card"
            header.warn(line, f"{label} is dealt {dealt}, but has {len(down)} here")
        if up == (UNSEEN,) and down and down[0] != UNSEEN:
            header.warn(line, f"{label} has ?? face up, on cards that you have seen: is it typed top first?")


def _read_klondike(block: Block, build: str) -> klondike.Position:
    labels = _row_labels(block, "pile")
    if "stock" in block.places and not block.has_rows:
        if piles.run_as_dealt([len(line.items) for line in block.strays], -1):
            raise DealError(f"the piles have no labels, and {piles.FROM_THE_RIGHT}")
        raise DealError("the position has no piles: start their lines with `pile 1:` (dealt one card) to `pile 7:`")
    block.check_labels([*labels, "stock", "waste", "foundations", "small"], "a Klondike position")
    table = [block.read(label, piles.read_pile) for label in labels]
    waste = block.read("waste", piles.read_cards)
    foundations = block.read("foundations", piles.read_foundations)
    placed = sum(len(pile.down + pile.up) for pile in table) + len(waste) + sum(foundations)
    if block.text("stock").lower() in _UNKNOWN:
        stock: tuple[Card, ...] = (UNSEEN,) * (len(DECK) - placed)
    else:
        stock = block.read("stock", piles.read_cards)
    marked = any("|" in block.text(label) for label in labels)
    ranks = min((placed + len(stock)) // len(SUITS), 13) if _is_small(block) else 13
    return piles.assemble(table, stock, waste, foundations, build=build, marked=marked, ranks=ranks)


def _read_tens(block: Block, rules: ten_twenty_thirty.Rules) -> ten_twenty_thirty.Position:
    labels = _row_labels(block, "column")
    block.check_labels([*labels, "stock", "discards", "small"], "a 10-20-30 position")
    columns = tuple(block.read(label, _read_values) for label in labels)
    discards = block.read("discards", _read_values)
    small = _is_small(block)
    stock_text = block.text("stock")
    unseen = stock_text.split().count("??")
    is_unseen = "stock" not in block.places or stock_text.lower() in _UNKNOWN or 0 < unseen == len(stock_text.split())
    if not is_unseen:
        order, _, rest = stock_text.partition(" ")
        stock_known = order.lower() != "unknown"
        stock = block.read("stock", lambda text: _read_values(text if stock_known else rest))
        return ten_twenty_thirty.Position(columns, stock, discards, stock_known, rules, small=small)

    # A forgotten line would pass for cards in the stock, so none may be left out.
    for label in [*labels, *(["discards"] if rules.variant == "shuffle" else [])]:
        if label not in block.places:
            raise DealError(f"the position has no {label} line: write `{label}: -` if there are no cards there")
    position = ten_twenty_thirty.Position.from_table(columns, discards, rules)
    if unseen > 1 and unseen != len(position.stock):
        raise DealError(
            f"the stock has {unseen} cards, but the table and the discards leave {len(position.stock)}",
            places=["stock", "discards"],
        )
    return position


def write(position: klondike.Position | ten_twenty_thirty.Position) -> list[str]:
    return _write_klondike(position) if isinstance(position, klondike.Position) else _write_tens(position)


def _write_klondike(position: klondike.Position) -> list[str]:
    is_small = position.ranks != 13 or len(position.piles) != piles.PILES
    return [
        f"redeals_used: {position.redeals_used}",
        *(["small: yes"] if is_small else []),
        f"foundations: {names(position.foundation_tops) or '-'}",
        _entry("stock", names(position.stock), "first drawn first"),
        _entry("waste", names(position.waste), "top card last"),
        *(
            f"pile {number}: " + (f"{names(down)} | {names(up)}".lstrip() if up else "-")
            for number, (down, up) in enumerate(position.piles, 1)
        ),
    ]


def _write_tens(position: ten_twenty_thirty.Position) -> list[str]:
    if position.stock_known:
        stock = _entry("stock", spell(position.stock), "first dealt first")
    else:
        stock = f"stock: unknown {spell(position.stock) if position.small else ''}".rstrip()
    return [
        *(["small: yes"] if position.small else []),
        stock,
        f"discards: {spell(position.discards) or '-'}",
        *(f"column {number}: {spell(column) or '-'}" for number, column in enumerate(position.columns, 1)),
    ]


def _entry(label: str, cards: str, order: str) -> str:
    return f"{label}: {cards or '-'}" + (f"  # {order}" if " " in cards else "")


def _row_labels(block: Block, usual: str) -> list[str]:
    """The labels of the seven piles or columns, by the name that the block uses. A small game has only those given."""
    used = [label.split()[0] for label in block.places if label.startswith(_ROW_NAMES)]
    count = min(len(used), COLUMNS) if _is_small(block) else COLUMNS
    return [f"{used[0] if used else usual} {number}" for number in range(1, count + 1)]


def _is_small(block: Block) -> bool:
    return "small" in block.places and bool(block.read("small", partial(read_setting, "small")))


def _read_values(text: str) -> Values:
    return () if text.lower() in (*piles.NOTHING, "cleared") else tuple(map(spelling.value, spelling.split(text)))
