"""The program in the guide for apps is run as it is printed, in Python and over HTTP."""

import re
from pathlib import Path

import pytest

import solver

ROOT = Path(__file__).parents[2]
IN_PYTHON, HINTS, OVER_HTTP = re.findall(
    r"(?ms)^```python\n(.*?)^```", (ROOT / "docs/guides/app.md").read_text("utf-8")
)


@pytest.fixture(params=["Python", "HTTP"])
def program(request, monkeypatch):
    names = {}
    exec((IN_PYTHON if request.param == "Python" else OVER_HTTP) + HINTS, names)
    if request.param == "HTTP":
        monkeypatch.setenv("no_proxy", "*")
        names["SERVER"] = request.getfixturevalue("address").rstrip("/")
    return names


def follow(hint, position):
    """The last message and position of a game in which every hint is played."""
    for _ in range(1000):
        message, moves = hint(position.to_dict())
        if not moves:
            return message, position
        position = position.replay(moves)
    raise AssertionError("the hints go round in circles")


def test_winning_hints_win(program):
    message, end = follow(program["winning_hint"], solver.parse("random:3", draw=3))
    assert (message, end.is_won) == ("You have won.", True)


def test_a_lost_game_gets_no_winning_hint(program):
    lost = solver.parse("random:19", draw=3, played=ROOT / "data/played.txt")
    assert program["winning_hint"](lost.to_dict()) == ("This game can no longer be won.", [])


@pytest.mark.parametrize("rules", [{"draw": 3}, {"vegas": True}, {"draw": 3, "vegas": True}], ids=str)
def test_fair_hints_end_in_a_win_or_with_all_that_can_be_had(program, rules):
    ends = set()
    for number in (1, 2, 3, 180):
        message, end = follow(program["fair_hint"], solver.parse(f"random:{number}", **rules))
        assert message == ("You have won." if end.is_won else "You are stuck.")
        assert solver.solve(end, most_cards=True).most_cards == sum(end.foundations)
        ends.add(message)
    assert "You are stuck." in ends


def test_a_fair_hint_reads_no_hidden_card(program):
    for number in range(10):
        deal = solver.parse(f"random:{number}", draw=3, vegas=True)
        other = deal.seen().filled(deal.seen().unseen)
        assert program["fair_hint"](deal.to_dict()) == program["fair_hint"](other.to_dict())


def test_a_limit_is_not_a_loss(program):
    program["LIMITS"] = {"max_states": 1}
    known = solver.parse("random:3", draw=3)
    assert program["winning_hint"](known.to_dict()) == ("Not sure yet.", [])
    ending = solver.parse("random:3", draw=3, build="same-suit")
    assert program["fair_hint"](ending.to_dict()) == ("Not sure yet.", [])
