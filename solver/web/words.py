"""The library's sentences in the terms of someone who looks at a card table, and types no commands."""

import re

from ..cards import Card
from ..klondike.words.listing import place_name

# Patterns of the library's words, each with what a player reads in its place. They are applied in this order.
_FOR_PROGRAMMERS = {
    # Where a fault lies, and what a program would do about it.
    r"^(?!<text>)\S+:\S+: ": "",
    r"<text>:(\d+): ": r"line \1: ",
    r"^(\S+) is not a deal, and a str is never opened.*": r"\1 is not a deal",
    r",? or (?:give )?--[a-z-]+(?: or --[a-z-]+)*": "",
    r"[:,] (?:see|or give the range to) `solve batch`.*": "",
    r"(?<=\. )[^.]*`solve (?:show|serve).*": "To tap in the cards of a game under way, go back to the first screen",
    r"`": "",
    # Texts and numbers that are no game.
    r".*\d+ digits instead of \d+.*": "a deal's number goes under “By its number”, with the app that it comes from",
    r"there is no \S+:(\d+): its numbers": r"that app has no deal \1: its numbers",
    r".*(?:has no known scheme|is not a deal number).*": "a deal's number goes under “By its number”, in digits",
    r"^\S+:\S+ holds several": "that holds several",
    r"wrong deck: (\d+) of 52 (?:cards|values)": r"a deck has 52 cards, and this has \1",
    r"wrong deck: ": "the deck is wrong: ",
    r"(?:\S+, ){8,}\S+ and \S+ missing": "many cards are missing",
    r".*broken (?:JSON|or unsafe XML).*": "it is cut short, or has been changed",
    r".*this (?:JSON has no|XML starts with).*": "it is some other kind of file",
    r".*is not UTF-8 text.*": "it isn't plain text. A picture of a game can't be read: use Solve my game",
    # The rules.
    r"redeals_used is 1,.*": "the waste was turned over once, which these rules don't allow",
    r"redeals_used is (\d+),": r"the waste was turned over \1 times,",
    r"worrying back is not allowed": "cards must stay on the foundations",
}
_ON_THE_PAGE = {
    r"The loss is proved, in [^.]*\.(?: --json[^.]*\.)?": "The loss has been proved.",
    r" ?For what to play now[^.]*`solve advise`\.": "",
    r"(This solution does that): add --no-worry-back": r"\1",
    r"worrying back allowed": "cards may leave the foundations",
    r"no worrying back": "cards stay on the foundations",
    r"It needs worrying back": "To win, a card must leave a foundation",
    r"(whether it needs|without) worrying back": r"\1 taking a card back from a foundation",
    r"\b(added|cost) (\d+) points?": r"\1 \2 in 100",
}


def in_faces(sentence: str) -> str:
    """`sentence` with `10♣` for `TC`, and `10♣ from pile 6 to the foundation` for `TC 6-F`.

    It works on finished text because a result's `reason` is a plain string, with no cards behind it to spell anew.
    """

    def spell(match: re.Match[str]) -> str:
        face = Card.parse(match[1]).face
        return f"{face} from {place_name(match[2])} to {place_name(match[3])}" if match[2] else face

    return re.sub(r"\b([2-9TJQKA][CDHS])\b(?: ([1-7WF])-([1-7F])\b)?", spell, sentence)


def for_players(message: object) -> str:
    """An error or a warning as a sentence. One that is about a text keeps that text's spelling of cards."""
    text = str(message)
    text = _reworded(
        text if text.lower().startswith(("<text>", "this looks like")) else in_faces(text), _FOR_PROGRAMMERS
    )
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?")) else ".")


def for_the_page(finding: str) -> str:
    """A finding for the page that `--html` writes, whose reader may never have seen the command."""
    return _reworded(in_faces(finding), _ON_THE_PAGE)


def _reworded(text: str, replacements: dict[str, str]) -> str:
    for pattern, replacement in replacements.items():
        text = re.sub(pattern, replacement, text)
    return text
