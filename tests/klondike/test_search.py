"""The verdict search against brute force, and against itself under other schedules and symmetries."""

import random
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver.batch.rows import Rows
from solver.cards import DECK, UNSEEN, Card
from solver.errors import DealError
from solver.formats.numbered import decks
from solver.kernel.limits import Budget
from solver.klondike import Pile, Position, Rules
from solver.klondike.engines.decider import winning_moves
from solver.klondike.engines.tuned.engine import Engine, schedule_for
from solver.klondike.referee import brute

from .games import random_deal, small_game, small_games
from .schedules import lost_at_hand_but_won_by_drawing, random_engine, verdict
from .tables import table

numbers = st.integers(0, 2**64 - 1)
rule_sets = st.builds(Rules, st.integers(1, 24), st.sampled_from([None, None, None, 2]), st.booleans())


def decide(position):
    return verdict(Engine(Budget()), position)


def agrees_with_brute_force(position, seed):
    winnable = brute.is_winnable(position)
    engines = [Engine(Budget()), *(random_engine(random.Random(seed + i), stock=10) for i in range(3))]
    return all(verdict(engine, position) is winnable for engine in engines)


@settings(max_examples=300)
@given(st.one_of(small_games(), small_games(house_rules=False)).filter(lambda game: game.ranks < 5), numbers)
def test_agrees_with_brute_force(position, seed):
    assert agrees_with_brute_force(position, seed)


def test_the_small_games_are_won_and_lost_and_under_way():
    games = [small_game(seed, house_rules=False) for seed in range(300)]
    assert 15 <= sum(not decide(game) for game in games) <= 150
    assert sum(bool(game.waste) for game in games) >= 30


@settings(max_examples=150)
@given(numbers, st.integers(1, 4), st.integers(2, 6), st.booleans())
def test_a_win_at_a_multiple_of_the_draw_is_a_win(number, draw, times, worry_back):
    assert decide(random_deal(number, Rules(draw, None, worry_back))) >= decide(
        random_deal(number, Rules(draw * times, None, worry_back))
    )


@given(numbers, rule_sets, st.sampled_from(["CHDS", "DCSH"]))
def test_swapping_the_red_suits_or_the_colours_changes_nothing(number, rules, suits):
    swap = dict(zip("CDHS", suits, strict=True))
    deck = [DECK[code] for code in decks("random", number, 1)]
    swapped = [Card(card.rank, swap[card.suit]) for card in deck]
    assert decide(Position.deal(deck, rules)) == decide(Position.deal(swapped, rules))


def test_a_win_on_a_rung_is_a_win_on_those_below():
    rungs = [(size, 10**9, False) for size in (0, 4, 9, 14)]
    answers = Counter()

    @settings(max_examples=150)
    @given(numbers, st.builds(Rules, st.integers(1, 8), st.sampled_from([None, None, None, 2]), st.booleans()))
    def check(number, rules):
        position = random_deal(number, rules)
        schedule = schedule_for(rules) | {"rungs": rungs, "root_share": 0}
        # No rung asks another here, or the claim would hold by itself. That makes a few searches too long.
        wins = [Engine(Budget(max_states=20_000), schedule).decide_relaxed(position, i) for i in range(len(rungs))]
        answers.update(wins)
        wins = [win for win in wins if win is not None] + [decide(position)]
        assert wins == sorted(wins, reverse=True)

    check()
    assert answers[None] < answers.total() / 10
    assert answers[False] > 10


@pytest.mark.parametrize(
    "rules",
    [Rules(1), Rules(3), Rules(7), Rules(1, None, False), Rules(4, None, False), Rules(3, 2), Rules(2, 1, False)],
    ids=str,
)
def test_the_schedule_changes_no_verdict(rules):
    compared = 0
    size = 100 if rules.passes is None else 10
    for seed in range(10):
        chunk = decks("random", size * seed, size)
        usual = Rows.decided(Engine(Budget(max_states=20_000)), chunk, rules)
        odd = Rows.decided(random_engine(random.Random(seed), max_states=5_000), chunk, rules)
        pairs = [(a.winnable, b.winnable) for a, b in zip(usual, odd, strict=True)]
        assert not {(True, False), (False, True)}.intersection(pairs)
        compared += sum(None not in pair for pair in pairs)
    assert compared > 3 * size


def test_cards_at_hand_lose_no_deal_that_drawing_them_wins():
    assert lost_at_hand_but_won_by_drawing(range(30_000, 60_000)) == []


@settings(max_examples=40)
@given(numbers, rule_sets, st.randoms(use_true_random=False))
def test_later_positions_get_the_same_verdict_from_shared_tables(number, rules, rng):
    position = random_deal(number, rules)
    shared = Engine(Budget())
    shared.decide(position)
    for _ in range(40):
        if moves := position.legal_moves():
            position = position.play(rng.choice(moves))
        winnable = shared.decide_later(position)
        assert winnable == Engine(Budget()).decide(position)
    if winnable:
        assert position.replay(winning_moves(shared.line(), position)).is_won


def test_an_unrelated_position_gets_tables_of_its_own():
    engine = Engine(Budget())
    positions = [random_deal(number, Rules(5)) for number in range(30)]
    assert [engine.decide_later(position) for position in positions] == [decide(position) for position in positions]


def test_a_king_that_had_cards_under_it_in_the_last_position_is_at_the_bottom_of_this_one():
    given = {"stock": "3C 2H 2C AD 2D AH AS", "ranks": 3, "draw": 3}
    engine, position = Engine(Budget()), table("3H 2S | 3D", "3S", foundations=(1, 0, 0, 0), **given)
    engine.decide(table("AC 3H 2S | 3D", "3S", **given))
    assert engine.decide_later(position) is True
    assert position.replay(winning_moves(engine.line(), position)).is_won


def test_decks_and_positions_are_searched_alike_whatever_came_before():
    rules = Rules(3)
    outcomes = Rows.decided(Engine(Budget()), decks("random", 0, 50), rules)
    for number, outcome in enumerate(outcomes):
        budget = Budget()
        assert (Engine(budget).decide(random_deal(number, rules)), budget.states) == (outcome.winnable, outcome.states)


def test_a_limit_on_states_is_exact_and_gives_no_verdict():
    chunk, rules = decks("random", 0, 200), Rules(3)
    free = Rows.decided(Engine(Budget()), chunk, rules)
    limited = Rows.decided(Engine(Budget(max_states=150)), chunk, rules)
    expected = [(o.verdict, o.states) if o.states <= 150 else ("undecided", 150) for o in free]
    assert [(o.verdict, o.states) for o in limited] == expected
    assert ("undecided", 150) in expected


def test_a_full_table_costs_states_but_not_truth():
    chunk, rules = decks("random", 0, 300), Rules(4)
    roomy = Rows.decided(Engine(Budget()), chunk, rules)
    tight = Rows.decided(Engine(Budget(memory=1 << 19)), chunk, rules)
    assert [o.verdict for o in tight] == [o.verdict for o in roomy]
    assert sum(o.states for o in tight) > sum(o.states for o in roomy)


def test_more_passes_than_stock_cards_are_as_good_as_unlimited():
    chunk = decks("random", 0, 30)
    verdicts = [
        [o.verdict for o in Rows.decided(Engine(Budget()), chunk, Rules(5, passes))] for passes in (24, 25, None)
    ]
    assert verdicts[0] == verdicts[1] == verdicts[2]


@pytest.mark.parametrize(
    "chunk", [bytes(52), bytes(range(51)), bytes(range(1, 53)), bytes([255]) + bytes(range(1, 52))]
)
def test_the_kernel_refuses_what_is_not_a_deck(chunk):
    with pytest.raises(DealError, match="each of the 52 cards"):
        Rows.decided(Engine(Budget()), chunk, Rules())


def test_the_kernel_refuses_unseen_cards():
    position = random_deal(1, Rules())
    down, up = position.piles[1]
    piles = (position.piles[0], Pile((UNSEEN,) * len(down), up), *position.piles[2:])
    with pytest.raises(ValueError, match=r"\?\?"):
        Engine(Budget()).decide(replace(position, piles=piles))


def test_states_that_share_their_held_cards_dont_evict_each_other():
    # Here thousands differ only in what has gone up. If they shared a few slots, the search would take many minutes.
    position = Position.deal([DECK[code] for code in decks("solvitaire", 995207, 1)], Rules(1, None, False))
    assert verdict(Engine(Budget(max_states=2_000_000)), position) is True


def test_a_loss_that_optional_cards_hide_is_found_with_the_stock_at_hand():
    (outcome,) = Rows.decided(Engine(Budget(max_states=2_000_000)), decks("solvitaire", 631343, 1), Rules(3))
    assert outcome.verdict == "unwinnable"


def test_rules_that_it_does_not_play_are_refused():
    engine, rules = Engine(Budget()), Rules(build="same-suit")
    with pytest.raises(DealError, match="the tuned engine is only for"):
        engine.decide(random_deal(1, rules))
    with pytest.raises(DealError, match="the tuned engine is only for"):
        Rows.decided(engine, bytes(range(52)), rules)
