"""A position as a picture of the table, in HTML that needs no script."""

from html import escape
from importlib.resources import files

from .. import klondike, ten_twenty_thirty
from ..spelling import SYMBOLS
from .placing import Layout, Slot, Spot, lay_out

_AS_TEXT = "\ufe0e"  # or phones show the suits as emoji


def asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def draw_position(position: klondike.Position | ten_twenty_thirty.Position) -> str:
    """An HTML fragment, with its own styles, that shows a position of either game."""
    layout = lay_out(position)
    return (
        f'<style>{asset("table.css")}</style><div style="max-width:32em">{draw_table(layout, layout.height)}'
        f"<small>{escape(str(position.rules))}</small></div>"
    )


def draw_table(layout: Layout, height: float) -> str:
    things = "".join([*map(_slot, layout.slots), *map(_card, layout.spots)])
    return f'<div class="patience-table" style="--height:{height}"><div class="pt-felt">{things}</div></div>'


def _slot(slot: Slot) -> str:
    sign = slot.sign and slot.sign + _AS_TEXT
    return f'<div class="pt-slot" style="--x:{slot.x:.2f};--y:{slot.y:.2f}"><span>{slot.caption}</span>{sign}</div>'


def _card(spot: Spot) -> str:
    rank, suit = spot.face
    pip = SYMBOLS[suit] + _AS_TEXT if suit else ""
    classes = "pt-card" + (" pt-red" if suit in ("D", "H") else "") + ("" if spot.is_up else " pt-down")
    return (
        f'<div class="{classes}" title="{spot.face}" style="--x:{spot.x:.2f};--y:{spot.y:.2f};--layer:{spot.layer}">'
        f"<b>{rank}</b><i>{pip}</i><span>{pip}</span></div>"
    )
