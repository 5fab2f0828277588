"""A whole page that steps through lines of play. It loads nothing, and its policy forbids it to."""

import base64
import hashlib
import json
from collections.abc import Iterable, Sequence
from html import escape
from itertools import count
from string import Template
from typing import Any, NamedTuple

from ..cards import Card
from ..klondike import Position
from ..spelling import SYMBOLS
from .placing import UNKNOWN, Layout, Spot, face_of, lay_out
from .table import AS_TEXT, asset, draw_table

_NO_EMOJI = {ord(suit): suit + AS_TEXT for suit in SYMBOLS.values()}


class Frame(NamedTuple):
    """A position and the move to it. `state` is "keeps", "fatal", "lost", "undecided", "costly" or nothing."""

    position: Position
    number: str
    words: str
    state: str = ""
    note: str = ""


class Line(NamedTuple):
    """Frames to go through, the first of them the start. The page opens at `frames[first]`."""

    name: str
    frames: Sequence[Frame]
    first: int = 0


def script_hash() -> str:
    """What a content security policy must name to let the page's script run."""
    return "sha256-" + base64.b64encode(hashlib.sha256(asset("page.js").encode()).digest()).decode()


def document(
    title: str, rules: str, findings: Sequence[str], lines: Sequence[Line], marked: Iterable[Card] = ()
) -> str:
    """The page. All that it is given is shown as text, never read as HTML."""
    layouts = {frame.position: lay_out(frame.position, peek=True) for line in lines for frame in line.frames}
    # The table has one element for each card that any frame shows, and a frame says where each of those lies.
    cards = {key: spot for layout in layouts.values() for key, spot in _by_card(layout).items()}
    data = [
        {
            "name": line.name,
            "first": line.first,
            "frames": [_as_data(frame, layouts[frame.position], cards) for frame in line.frames],
        }
        for line in lines
    ]
    height = max(layout.height for layout in layouts.values())
    page = Template(asset("page.html")).substitute(
        title=escape(title),
        rules=escape(rules),
        findings="".join(f"<p>{escape(sentence.translate(_NO_EMOJI))}</p>" for sentence in findings),
        height=height,
        table=draw_table(layouts[lines[0].frames[0].position].slots, cards.values(), height, set(map(face_of, marked))),
        style=asset("table.css") + asset("theme.css") + asset("page.css"),
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        script=asset("page.js"),
        script_hash=script_hash(),
    )
    # All in ASCII, so that it can be saved in any encoding, even with a file name that isn't valid Unicode in it.
    return page.encode("ascii", "xmlcharrefreplace").decode()


def _by_card(layout: Layout) -> dict[object, Spot]:
    """A card is known by its face, and an unseen one by a number."""
    numbers = count()
    return {next(numbers) if spot.face == UNKNOWN else spot.face: spot for spot in layout.spots}


def _as_data(frame: Frame, layout: Layout, cards: Iterable[object]) -> dict[str, Any]:
    spots = map(_by_card(layout).get, cards)
    return {
        "number": frame.number,
        "words": frame.words.translate(_NO_EMOJI),
        "state": frame.state,
        "note": frame.note,
        "cards": [at and (round(at.x, 2), round(at.y, 2), at.layer, int(at.is_up), at.place) for at in spots],
        "slots": [(slot.caption, slot.spoken) for slot in layout.slots],
    }
