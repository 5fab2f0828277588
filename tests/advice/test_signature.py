"""Advice on fixed deals. It changes with any change to the player, which must then update these on purpose.

test_advise.py pins the wins of 100 games. To judge a change of strength takes thousands: see benchmarks/play.py.
"""

from zlib import crc32

import pytest

from benchmarks.play import play
from solver.klondike import Rules
from solver.klondike.advice.sight import blinded, hidden

from ..klondike.games import random_deal
from .games import advise


def signature(advices):
    """The moves advised, a checksum of every plan offered and of its chance, and the states searched."""
    plans = [plan for advice in advices for plan in (advice, *advice.alternatives)]
    text = "\n".join(f"{plan.chance.share:.3f} {', '.join(map(str, plan.moves))}" for plan in plans)
    return sum(len(each.moves) for each in advices), crc32(text.encode()), sum(each.states for each in advices)


@pytest.mark.parametrize(
    ("rules", "is_stock_seen", "games", "won", "expected"),
    [
        (Rules(3), True, 8, 3, (781, 0x4BB0C078, 840_711)),
        (Rules(3), False, 4, 1, (422, 0xF69D4110, 729_929)),
        (Rules(1), True, 4, 3, (840, 0x6E4D5657, 101_859)),
        (Rules(3, 3), False, 8, 0, (322, 0x46E965AE, 332_444)),
        (Rules(1, 1), False, 8, 0, (360, 0xE339FFDF, 40_816)),
    ],
    ids=str,
)
def test_signature_of_quick_games(rules, is_stock_seen, games, won, expected):
    advices = []

    def player(position):
        advices.append(advise(position, trials=0))
        return advices[-1]

    wins = sum(play(player, random_deal(number, rules), is_stock_seen)[0] for number in range(games))
    assert (wins, signature(advices)) == (won, expected)


@pytest.mark.parametrize(
    ("rules", "trials", "deals", "expected"),
    [
        (Rules(3), None, 1, (10, 0xAE601A10, 58_313)),
        (Rules(3), 20, 3, (27, 0xB505AB8C, 53_282)),
        (Rules(1), 20, 3, (99, 0x9330EAA8, 36_318)),
        (Rules(3, 3), 20, 3, (17, 0xDC7B4089, 67_183)),
        (Rules(1, 1), 20, 3, (16, 0x0DEDD666, 108_192)),
        (Rules(3, empty="any"), 5, 1, (19, 0x3CED368C, 5_134)),
    ],
    ids=str,
)
def test_signature_of_roll_outs(rules, trials, deals, expected):
    openings = [blinded(random_deal(number, rules)) for number in range(6, 6 + deals)]
    assert signature([advise(opening, trials=trials) for opening in openings]) == expected


@pytest.mark.parametrize(
    ("unseen", "expected"),
    [
        (2, (87, 0xADB486A5, 8_172)),
        (3, (125, 0xB78D7992, 45_058)),
        (4, (60, 0x7BBFFC2C, 259_555)),
        (6, (133, 0xD041E129, 314_313)),
    ],
)
def test_signature_of_a_few_unseen_cards(unseen, expected):
    deal = random_deal(6, Rules(3))
    shallow, deep = [pile.down[-1] for pile in deal.piles[1:]], deal.piles[6].down
    assert signature([advise(hidden(deal, cards[:unseen]), trials=10) for cards in (shallow, deep)]) == expected
