"""A whole page that steps through lines of play. It loads nothing, and its policy forbids it to."""

import base64
import hashlib
import json
import re
from collections.abc import Sequence
from html import escape
from string import Template
from typing import NamedTuple

from ..cards import Card
from ..klondike import Position
from ..plain import plain
from ..spelling import SYMBOLS
from .placing import face_of, lay_out
from .table import AS_TEXT, asset, draw_table

_MODULES = ("dom", "board", "steps", "page")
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


def document(
    title: str, rules: str, findings: Sequence[str], lines: Sequence[Line], marked: Sequence[Card] = ()
) -> str:
    """The page. All that it is given is shown as text, never read as HTML."""
    layouts = {frame.position: lay_out(frame.position) for line in lines for frame in line.frames}

    def as_data(frame: Frame) -> dict[str, object]:
        words = {name: value for name, value in frame._asdict().items() if name != "position"}
        return words | {"scene": layouts[frame.position].to_dict()}

    data = [{"name": line.name, "first": line.first, "frames": list(map(as_data, line.frames))} for line in lines]
    game = hashlib.sha256(json.dumps(data).encode()).hexdigest()[:8]
    script = _script()
    page = Template(asset("page.html")).substitute(
        title=escape(title),
        rules=escape(rules),
        findings="".join(f"<p>{escape(sentence.translate(_NO_EMOJI))}</p>" for sentence in findings),
        height=max(layout.height for layout in layouts.values()),
        table=draw_table(layouts[lines[0].frames[0].position], set(map(face_of, marked))),
        style=asset("table.css") + asset("theme.css") + asset("page.css"),
        data=json.dumps({"game": game, "lines": data, "marked": plain(tuple(marked))}, separators=(",", ":")).replace(
            "<", "\\u003c"
        ),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    # All in ASCII, so that it can be saved in any encoding, even with a file name that isn't valid Unicode in it.
    return page.encode("ascii", "xmlcharrefreplace").decode()


def _script() -> str:
    """The page's modules as one, in ASCII, since a page that is opened from a file can import nothing."""
    joined = re.sub(r"(?m)^import .*;$|^export ", "", "".join(asset(f"{name}.js") for name in _MODULES))
    return re.sub(r"[^\0-~]", lambda match: f"\\u{ord(match[0]):04x}", joined)
