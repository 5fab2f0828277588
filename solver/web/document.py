"""A whole page that steps through lines of play. It loads nothing, and its policy forbids it to."""

import base64
import hashlib
import json
import re
from collections.abc import Mapping, Sequence
from html import escape
from string import Template
from typing import NamedTuple

from ..cards import Card
from ..klondike import Position
from ..spelling import SYMBOLS
from .placing import Layout, face_of, lay_out, with_shown
from .table import AS_TEXT, asset, draw_table

_MODULES = ("dom", "why", "board", "steps", "page")
_NO_EMOJI = {ord(suit): suit + AS_TEXT for suit in SYMBOLS.values()}


class Frame(NamedTuple):
    """A position and the move to it. `state` is "keeps", "fatal", "lost", "undecided", "costly" or nothing.

    The `marked` cards are those that lose the game in this position, each with its part in that, if any is told.
    """

    position: Position
    number: str
    words: str
    state: str = ""
    note: str = ""
    marked: Mapping[Card, str] = {}

    @property
    def layout(self) -> Layout:
        return with_shown(lay_out(self.position), self.marked)


class Variation(NamedTuple):
    """Frames to go through, the first of them the start. The page opens at `frames[first]`."""

    name: str
    frames: Sequence[Frame]
    first: int = 0


def document(title: str, rules: str, findings: Sequence[str], lines: Sequence[Variation]) -> str:
    """The page. All that it is given is shown as text, never read as HTML."""
    # Most cards lie where they lay a move ago. So each card in each of its spots is written once, and so is each slot.
    # A frame has only the numbers of these parts, and becomes text at once, so that thousands take little memory.
    parts: dict[object, int] = {}
    heights = set()

    def packed(frame: Frame) -> str:
        scene = frame.layout.to_dict()
        heights.add(scene["height"])
        numbers = {kind: [parts.setdefault(part, len(parts)) for part in scene[kind]] for kind in ("cards", "slots")}
        words = {name: getattr(frame, name) for name in ("number", "words", "state", "note")}
        return _json(scene | numbers | words | {"marked": {str(card): part for card, part in frame.marked.items()}})

    def packed_line(line: Variation) -> str:
        return f'{{"name":{_json(line.name)},"first":{line.first},"frames":[{",".join(map(packed, line.frames))}]}}'

    data = f'"lines":[{",".join(map(packed_line, lines))}],"parts":{_json(list(parts))}'
    game = hashlib.sha256(data.encode()).hexdigest()[:8]
    script, opening = _script(), lines[0].frames[lines[0].first]
    page = Template(asset("page.html")).substitute(
        title=escape(title),
        rules=escape(rules),
        findings="".join(f"<p>{escape(sentence.translate(_NO_EMOJI))}</p>" for sentence in findings),
        height=max(heights),
        table=draw_table(opening.layout, set(map(face_of, opening.marked))),
        style=asset("table.css") + asset("theme.css") + asset("page.css"),
        data=f'{{"game":"{game}",{data}}}',
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    # All in ASCII, so that it can be saved in any encoding, even with a file name that isn't valid Unicode in it.
    return page.encode("ascii", "xmlcharrefreplace").decode()


def _json(value: object) -> str:
    """JSON that can't end the script element that it is in."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")


def _script() -> str:
    """The page's modules as one, in ASCII, since a page that is opened from a file can import nothing."""
    joined = re.sub(r"(?m)^import .*;$|^export ", "", "".join(asset(f"{name}.js") for name in _MODULES))
    return re.sub(r"[^\0-~]", lambda match: f"\\u{ord(match[0]):04x}", joined)
