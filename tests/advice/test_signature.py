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
        (Rules(3), True, 8, 3, (815, 0xDE4F688F, 34_938)),
        (Rules(3), False, 4, 1, (443, 0x4944A980, 21_625)),
        (Rules(1), True, 4, 3, (865, 0x7311B12E, 3_396)),
        (Rules(3, 3), False, 8, 0, (324, 0x83E52E23, 10_227)),
        (Rules(1, 1), False, 8, 0, (360, 0x8ADE081D, 18_215)),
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
        (Rules(3), None, 1, (18, 0x2AED0289, 307_026)),
        (Rules(3), 20, 3, (37, 0x62873874, 173_541)),
        (Rules(1), 20, 3, (99, 0x65171A71, 11_570)),
        (Rules(3, 3), 20, 3, (17, 0x089D4FBE, 64_338)),
        (Rules(1, 1), 20, 3, (17, 0x3F59E8E7, 77_851)),
        (Rules(3, empty="any"), 5, 1, (1, 0x3DE77907, 21_327)),
    ],
    ids=str,
)
def test_signature_of_roll_outs(rules, trials, deals, expected):
    openings = [blinded(random_deal(number, rules)) for number in range(6, 6 + deals)]
    assert signature([advise(opening, trials=trials) for opening in openings]) == expected


@pytest.mark.parametrize(
    ("unseen", "expected"),
    [
        (2, (172, 0x578C4DF6, 19_014)),
        (3, (153, 0x9BDD628C, 59_428)),
        (4, (60, 0xC655D8AE, 263_090)),
        (6, (61, 0xAD41B404, 140_409)),
    ],
)
def test_signature_of_a_few_unseen_cards(unseen, expected):
    deal = random_deal(6, Rules(3))
    shallow, deep = [pile.down[-1] for pile in deal.piles[1:]], deal.piles[6].down
    assert signature([advise(hidden(deal, cards[:unseen]), trials=10) for cards in (shallow, deep)]) == expected
