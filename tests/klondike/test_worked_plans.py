"""The plans of the example in docs/inside/advice.md are those that the adviser lists."""

import re
from pathlib import Path

import pytest

import solver
from solver.kernel.limits import Budget
from solver.klondike.advice.chances import adviser_for
from solver.klondike.advice.sight import until_shown
from solver.klondike.engines.decider import moves_of

from .test_worked_example import first_releases

PAGE = (Path(__file__).parents[2] / "docs/inside/advice.md").read_text(encoding="utf-8")
TYPED = re.search(r"(?ms)^```text\n(.*?)^```", PAGE)[1]
PROSE = " ".join(PAGE.split())
START = solver.parse(TYPED)


def said(pattern):
    return re.search(pattern, PROSE)[1]


def plans(position):
    adviser = adviser_for(position, Budget())
    lines = [moves_of(adviser.line(plan), position) for plan, _ in enumerate(adviser.survey(position))]
    return {", ".join(map(str, until_shown(position, line))) for line in lines}


def test_the_two_plans_are_all_that_are_listed():
    assert len(START.unseen) == 7
    assert set(first_releases(START.filled(START.unseen))) == {"QH", "QC"}
    assert plans(START) == {said("`([^`]*)` is a plan"), said("`([^`]*)` is the second plan")}


def test_the_line_that_can_wait_shows_a_card_but_is_left_out():
    line = said("The line `([^`]*)` shows a card too")
    *before, last = line.split(", ")
    assert solver.UNSEEN in START.replay(before).shown_by(solver.Move.parse(last))
    assert line not in plans(START)


@pytest.mark.parametrize(("card", "other"), [("JH", "TH"), ("QC", "??")])
def test_a_safe_card_or_a_free_look_is_the_only_plan(card, other):
    plan = said(rf"With `?{re.escape(other)}`? in place of {card}, [a-z ]* `([^`]*)`")
    assert plans(solver.parse(TYPED.replace(card, other))) == {plan}
