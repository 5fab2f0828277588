"""The referee checks everything else, so here it is checked against counts and cases that don't come from it."""

import pickle
from dataclasses import FrozenInstanceError, replace

import pytest
from hypothesis import given

from solver import DealError, IllegalMove
from solver.cards import DECK
from solver.klondike import DRAW, REDEAL, Move, Pile, Position, Rules
from solver.klondike.referee import brute
from solver.klondike.referee.moves import length

from .games import small_games
from .tables import cards, move, table

COUNTED_RULES = [Rules(1), Rules(3), Rules(3, worry_back=False), Rules(12), Rules(12, 1), Rules(12, 2)]
# Lines of seven moves under each of those rules, counted by a second program that shares nothing with the referee.
MOVE_COUNTS = {
    11: [2199, 2455, 2314, 1230, 464, 1213],
    19: [2135, 9247, 5573, 358, 0, 336],
    30: [1372, 475, 213, 2807, 1560, 2788],
    37: [495, 2193, 848, 255, 58, 240],
}


def count_lines(position, depth):
    if depth == 1:
        return len(position.legal_moves())
    return sum(count_lines(after, depth - 1) for _, after in position.successors())


@pytest.mark.parametrize("stride", MOVE_COUNTS)
def test_move_counts(stride):
    deck = [DECK[place * stride % 53 - 1] for place in range(1, 53)]
    assert [count_lines(Position.deal(deck, rules), 7) for rules in COUNTED_RULES] == MOVE_COUNTS[stride]


def endgame(**changes):
    layout = {"stock": "KH JS", "waste": "JD QC", "foundations": (11, 10, 10, 10)} | changes
    return table("KS QH", "QD | KC", "", "KD QS JH", **layout)


def test_the_deal_goes_row_by_row():
    position = Position.deal(DECK)
    assert position.piles[0] == Pile((), cards("AC"))
    assert position.piles[2] == Pile(cards("AH 3C"), cards("4D"))
    assert position.piles[6] == Pile(cards("2H 4C 5D 6D 7C 7H"), cards("7S"))
    assert position.stock == DECK[28:]


def test_every_kind_of_legal_move():
    expected = {"KS 1-3", "QH 1-2", "KC 2-3", "KD 4-3", "JH 4-F", "QC W-F", "JC F-1", "TS F-4", "draw"}
    assert set(map(str, endgame().legal_moves())) == expected
    assert set(map(str, endgame(worry_back=False).legal_moves())) == expected - {"JC F-1", "TS F-4"}


def test_a_run_moves_whole_and_a_freed_card_turns_up():
    after = endgame().replay([move("KD 4-3"), move("KC 2-4")])
    assert [pile.up for pile in after.piles] == [cards("KS QH"), cards("QD"), cards("KD QS JH"), cards("KC")]
    assert not any(pile.down for pile in after.piles)


def test_a_draw_turns_what_is_left_and_a_redeal_keeps_the_order():
    drawn = endgame(draw=3).play(DRAW)
    assert (drawn.stock, drawn.waste) == ((), cards("JD QC KH JS"))
    again = drawn.play(REDEAL)
    assert (again.stock, again.waste, again.redeals_used) == (cards("JD QC KH JS"), (), 1)


@pytest.mark.parametrize("passes", [1, 2, 3])
def test_passes_count_trips_through_the_stock(passes):
    last = endgame(draw=4, passes=passes).replay([DRAW, REDEAL] * (passes - 1) + [DRAW])
    with pytest.raises(IllegalMove, match="no pass is left"):
        last.play(REDEAL)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("QD 2-1", "QD is not face up in pile 2"),
        ("JD W-F", "JD is not on top of the waste"),
        ("TC F-4", "TC is not on top of its foundation"),
        ("QC W-2", "QC doesn't go on KC"),
        ("QH 1-3", "only a king may fill an empty pile"),
        ("QS 4-F", "QS is covered, or not next"),
        ("KC 2-W", "no card can be put on W"),
        ("KC 2-5", "no card can be put on 5"),
    ],
)
def test_an_illegal_move_says_why(text, why):
    with pytest.raises(IllegalMove, match=f"move 1, {text}: {why}"):
        endgame().replay([move(text)])


def test_illegal_draws_and_redeals():
    with pytest.raises(IllegalMove, match="move 3, draw: the stock is empty"):
        endgame().replay([DRAW] * 3)
    with pytest.raises(IllegalMove, match="not empty yet"):
        endgame().play(REDEAL)


@given(small_games())
def test_play_accepts_just_the_legal_moves(position):
    places = "1234567WF"
    named = [Move(card, source, target) for card in position.cards() for source in places for target in places]
    accepted = []
    for candidate in [DRAW, REDEAL, *named]:
        try:
            after = position.play(candidate)
        except IllegalMove:
            continue
        accepted.append(candidate)
        assert replace(after) == after  # made anew, it passes the checks that `play` skips
    assert sorted(map(str, accepted)) == sorted(map(str, position.legal_moves()))


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"stock": "KH KH"}, "KH twice; JS missing"),
        ({"stock": "KH"}, "51 cards instead of 52; JS missing"),
        ({"stock": "KH ?? ??"}, "53 cards"),
        ({"foundations": (14, 10, 10, 10)}, "foundation's height"),
        ({"passes": 2, "redeals_used": 2}, "the rules allow 1"),
        ({"draw": 25}, "draw must be"),
        ({"passes": 0}, "passes must be"),
    ],
)
def test_impossible_positions_are_refused(changes, why):
    with pytest.raises(DealError, match=why):
        endgame(**changes)


@pytest.mark.parametrize(
    ("piles", "why"),
    [
        (["AC AD AH AS"], "AD face up on AC, which is not a run"),
        (["AC AD AH AS |"], "no face-up card"),
        (["AC AD | AH ??"], r"\?\? in its face-up run"),
    ],
)
def test_impossible_piles_are_refused(piles, why):
    with pytest.raises(DealError, match=why):
        table(*piles, ranks=1)


def test_the_stock_holds_at_most_24():
    with pytest.raises(DealError, match="at most 24"):
        Position.deal(DECK, piles=6)


def test_brute_force_on_games_settled_by_hand():
    rest = {"foundations": (0, 3, 3, 3), "ranks": 3, "worry_back": False}
    assert not brute.is_winnable(table("AC | 2C", "3C", **rest))
    assert brute.is_winnable(table("AC | 2C", "3C", "", **rest | {"worry_back": True}))
    assert not brute.is_winnable(table("3C", stock="AC 2C", draw=2, **rest))
    assert brute.is_winnable(table("3C", stock="AC 2C", draw=1, **rest))


def test_redeals_are_free():
    assert length([DRAW, REDEAL, DRAW, move("AC W-F")]) == 3


def test_positions_are_values():
    position = endgame()
    assert {position: 1}[pickle.loads(pickle.dumps(position))] == 1
    with pytest.raises(FrozenInstanceError):
        position.stock = ()


def test_a_move_is_a_move_or_its_text():
    assert endgame().play("draw") == endgame().play(DRAW)
    with pytest.raises(IllegalMove, match="not a Move"):
        endgame().play(None)
