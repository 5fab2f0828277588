"""A position as a picture of the table, in HTML that needs no script. static/board.js draws the same elements."""

from collections.abc import Container
from html import escape
from importlib.resources import files

from .. import games
from ..spelling import SYMBOLS
from .placing import UNKNOWN, Face, Layout, Slot, Spot, lay_out

AS_TEXT = "\ufe0e"  # after a suit, or phones show it as an emoji
STATIC = files(__package__) / "static"


def asset(name: str) -> str:
    return STATIC.joinpath(name).read_text(encoding="utf-8")


def draw_position(position: games.Position, *, peek: bool = True) -> str:
    """An HTML fragment, with its own styles, that shows a position of either game.

    Without `peek`, nothing in it tells what the face-down cards are.
    """
    return (
        f'<style>{asset("table.css")}</style><div style="max-width:32em">'
        f"{draw_table(lay_out(position, peek))}<small>{escape(str(position.rules))}</small></div>"
    )


def draw_table(layout: Layout, marked: Container[Face] = ()) -> str:
    things = "".join([*map(_slot, layout.slots), *(_card(spot, spot.face in marked) for spot in layout.spots)])
    return f'<div class="patience-table" style="--height:{layout.height}"><div class="pt-felt">{things}</div></div>'


def _slot(slot: Slot) -> str:
    sign = slot.sign and slot.sign + AS_TEXT
    return (
        f'<div class="pt-slot" role="img" aria-label="{slot.spoken}" data-place="{slot.place}" '
        f'style="--x:{slot.x:.2f};--y:{slot.y:.2f}"><span>{slot.caption}</span><i>{sign}</i></div>'
    )


def _card(spot: Spot, is_marked: bool) -> str:
    rank, suit, _ = spot.face
    pip = SYMBOLS[suit] + AS_TEXT if suit else ""
    marks = {
        "pt-card": True,
        "pt-red": suit in ("D", "H"),
        "pt-down": not spot.is_up,
        "pt-unknown": spot.face == UNKNOWN,
        "pt-marked": is_marked,
    }
    return (
        f'<div class="{" ".join(name for name in marks if marks[name])}" title="{spot.face}" aria-hidden="true" '
        f'data-card="{spot.face.code}" data-place="{spot.place}" '
        f'style="--x:{spot.x:.2f};--y:{spot.y:.2f};--layer:{spot.layer}">'
        f"<b>{rank}</b><i>{pip}</i><span>{pip or rank}</span></div>"
    )
