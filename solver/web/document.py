"""A whole page that steps through lines of play. It loads nothing, and its policy forbids it to."""

import base64
import hashlib
import json
from collections.abc import Sequence
from html import escape
from string import Template
from typing import Any, NamedTuple

from ..klondike import Position
from .placing import Layout, lay_out
from .table import asset, draw_table


class Frame(NamedTuple):
    """A position and the move that led to it. `state` is "keeps", "fatal", "lost", "undecided" or nothing."""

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


def document(title: str, rules: str, findings: Sequence[str], lines: Sequence[Line]) -> str:
    """The page. All that it is given is shown as text, never read as HTML."""
    layouts = [[lay_out(frame.position) for frame in line.frames] for line in lines]
    data = [
        {"name": line.name, "first": line.first, "steps": list(map(_as_data, line.frames, laid))}
        for line, laid in zip(lines, layouts, strict=True)
    ]
    height = max(layout.height for laid in layouts for layout in laid)
    script = asset("page.js")
    page = Template(asset("page.html")).substitute(
        title=escape(title),
        rules=escape(rules),
        findings="".join(f"<p>{escape(sentence)}</p>" for sentence in findings),
        height=height,
        table=draw_table(layouts[0][lines[0].first], height),
        style=asset("table.css") + asset("page.css"),
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    # All in ASCII, so that it can be saved in any encoding, even with a file name that isn't valid Unicode in it.
    return page.encode("ascii", "xmlcharrefreplace").decode()


def _as_data(frame: Frame, layout: Layout) -> dict[str, Any]:
    return {
        "number": frame.number,
        "words": frame.words,
        "state": frame.state,
        "note": frame.note,
        "cards": [(round(x, 2), round(y, 2), layer, int(up), place) for _, x, y, layer, up, place in layout.spots],
        "captions": [slot.caption for slot in layout.slots],
    }
