"""A stock whose order is known only in part."""

import json
import math
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

import solver
from solver import DealError
from solver.options import VARIANTS
from solver.ten_twenty_thirty import Position, Rules
from solver.ten_twenty_thirty.referee import Play
from solver.ten_twenty_thirty.replay import replay

from .brute import brute_force
from .games import numbered, partly_known, play_on, small, small_position, solve
from .test_advice import best_chance


def tables(variant, count):
    random = Random(variant)
    while count:
        if (table := partly_known(small_position(random, variant, most_orders=60), random)).known_places:
            count -= 1
            yield table


def late_in_the_first_pass(number, variant, hidden):
    """A whole deck, played until only so many cards of the stock have never been seen."""
    position, random = numbered(number, variant), Random(0)
    position = play_on(position, 7, random)
    for _ in range(52 - 7 - hidden):
        while position.pending:
            position = play_on(position, 1, random)
        position = play_on(position, 1, random)
    return replace(position, stock_known=False, known_places=range(hidden, len(position.stock)))


@pytest.mark.parametrize("variant", VARIANTS)
def test_verdicts_and_chances_agree_with_brute_force(variant):
    met = Counter()
    for table in tables(variant, 150):
        game, result = Play.start(table), solve(table, trials=300)
        assert (result.verdict, result.winnable) == brute_force(game), table
        for line in result.evidence.lines:
            replay(table, line)
        assert solver.parse(str(table)) == table
        chance, best = solver.advise(table, trials=1).chance, best_chance(game)
        if chance.low == chance.high:
            assert chance.share == pytest.approx(best, abs=1e-9), table
        if result.odds:
            noise = 4.5 * math.sqrt(best * abs(1 - best) / 300) + 1e-9
            assert result.odds.share <= best + noise, table
            assert variant != "contest" or result.odds.share >= best - noise, table
        forgotten = solve(replace(table, known_places=()), evidence=False)
        met.update([result.verdict, "it matters" if forgotten.verdict != result.verdict else ""])
    assert met.keys() >= {"forced-win", "forced-loss", "open", "it matters"}


def test_a_known_card_among_hidden_ones_stays_in_its_place_through_the_play_outs():
    """Only 10 10 10, in that order, clears the column before the stock runs out."""
    for variant in ("contest", "shuffle"):
        table = Position([(10,)], (10, 10, 1, 2), (), False, Rules(variant), known_places=(1,), small=True)
        odds = solve(table, trials=3000).odds
        assert odds.low < 1 / 3 < odds.high


def test_under_choice_the_odds_are_of_a_player_who_uses_the_order_once_it_is_known():
    """Looking only a few turns ahead would win far fewer of these games than the advice does."""
    counted = []
    for number in range(1, 16):
        table = late_in_the_first_pass(number, "choice", 4)
        exact, odds = solver.advise(table).chance, solve(table, trials=200).odds
        assert exact.low == exact.high
        counted += [(exact.share, odds.share)] if odds else []
    exact, played = map(sum, zip(*counted, strict=True))
    assert exact > 2 and played > 0.85 * exact


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_win_before_any_hidden_card_is_forced(variant):
    table = Position.from_table([(5,), *[()] * 6], rules=Rules(variant), stock=(5, 10, *[0] * 49))
    assert (solve(table).verdict, solver.advise(table).chance.low) == ("forced-win", 1)


def test_the_text_and_the_json_keep_what_is_known():
    table = late_in_the_first_pass(1, "choice", 9)
    known = " ".join(map(str, table.stock[9:]))
    assert f"stock: {'?? ' * 9}{known}" in str(table)
    assert "?? ?? ??" in solver.diagram(table)
    assert solver.parse(str(table)) == solver.parse(json.dumps(table.to_dict())) == table
    assert "known_places" not in replace(table, known_places=()).to_dict()
    assert solver.verify(table, solver.solve(table, trials=0))


def test_a_stock_with_every_place_known_is_known():
    table = small([(1,)], (3, 2))
    assert replace(table, stock_known=False, known_places=(1, 0)) == table


@pytest.mark.parametrize(
    ("stock", "message"),
    [
        ("?? ?? 5", "the stock has 3 cards, but the table and the discards leave 45"),
        ("?? " * 41 + "5 5 5 5", "five 5s instead of four"),
        ("?? " * 44 + "0", "0 can't be a card's value"),
        ("unknown 3 in ?? ?? 5", "one unknown value for each"),
    ],
)
def test_a_stock_that_does_not_fit_is_refused(stock, message):
    columns = "".join(f"column {number}: {number}\n" for number in range(1, 8))
    with pytest.raises(DealError, match=message):
        solver.parse(f"variant: choice\nstock: {stock}\n{columns}")


@pytest.mark.parametrize("places", [[52], [-1], ["0"], [True], 3])
def test_places_that_are_not_in_the_stock_are_refused(places):
    with pytest.raises(DealError):
        Position.from_dict(numbered(1).to_dict() | {"stock_known": False, "known_places": places})
