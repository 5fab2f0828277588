import dataclasses
import json
import pickle
from dataclasses import replace
from itertools import accumulate

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import solver
from solver.cards import DECK, UNSEEN
from solver.klondike import DRAW, Position, Rules
from solver.klondike.referee import brute
from tests.klondike.games import small_game, small_games

from .deals import ALL_RULES, careless_game, full_deal, lost_deal, thrown_game, winnable_deals

tiny_games = small_games().filter(lambda position: position.ranks < 5)


def under(position, **rules):
    return replace(position, rules=replace(position.rules, **rules))


@settings(max_examples=60)
@given(tiny_games)
def test_marks_agree_with_brute_force(position):
    analysis = solver.analyze(position, quick=True)
    assert analysis.winnable is brute.is_winnable(position)
    assert [(mark.move, mark.keeps_win) for mark in analysis.marks] == [
        (move, brute.is_winnable(after)) for move, after in position.successors()
    ]
    assert not analysis.undecided
    if analysis.winnable:
        assert position.replay(analysis.moves).is_won


def test_fatal_move_agrees_with_brute_force():
    thrown = 0
    for seed in range(120):
        start = small_game(seed)
        if start.ranks > 4:
            continue
        played = careless_game(start, seed, most=25)
        review = solver.analyze(start, played=played, quick=True).review
        game = list(accumulate(played, Position.play, initial=start))
        if review.last_winnable is not None:
            assert game[review.last_winnable].replay(review.winning_moves).is_won
        if review.first_lost is not None:
            assert not brute.is_winnable(game[review.first_lost])
        assert (review.last_winnable, review.first_lost) in [
            (None, 0),
            (len(played), None),
            *((count, count + 1) for count, move in enumerate(played) if move == review.fatal_move),
        ]
        thrown += review.fatal_move is not None
    assert thrown >= 10


@settings(max_examples=40)
@given(tiny_games)
def test_passes_and_worrying_back_agree_with_brute_force(position):
    analysis = solver.analyze(position)
    if not analysis.winnable:
        assert analysis.reason
        assert (analysis.fewest_passes, analysis.needs_worry_back, analysis.difficulty, analysis.hint) == (None,) * 4
        return
    passes = analysis.fewest_passes
    assert brute.is_winnable(under(position, passes=passes))
    assert passes == position.redeals_used + 1 or not brute.is_winnable(under(position, passes=passes - 1))
    assert analysis.needs_worry_back is not brute.is_winnable(under(position, worry_back=False))


def test_position_that_needs_worrying_back():
    games = (under(small_game(seed), worry_back=True) for seed in range(5000))
    analysis = next(found for found in map(solver.analyze, games) if found.needs_worry_back)
    assert not brute.is_winnable(under(analysis.deal, worry_back=False))
    assert "It needs worrying back." in str(analysis)


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_shared_tables_give_the_marks_of_fresh_searches(rules):
    for seed, deal in enumerate(winnable_deals(rules, 2)):
        analysis = solver.analyze(deal, played=careless_game(deal, seed), quick=True)
        for mark in analysis.marks:
            assert mark.keeps_win is solver.is_winnable(analysis.position.play(mark.move))


def test_thrown_game():
    deal, played = thrown_game()
    analysis = solver.analyze(deal, played=played)
    review, marks = analysis.review, {mark.move: mark.keeps_win for mark in analysis.marks}
    assert analysis.position == deal.replay(played[: review.last_winnable])
    assert (marks[review.fatal_move], marks[analysis.hint]) == (False, True)
    assert analysis.position.replay(review.winning_moves).is_won
    assert f"Move {review.first_lost} of {len(played)}, {review.fatal_move}, lost the game." in str(analysis)
    assert review.reason in str(analysis)


def test_games_that_no_move_lost():
    (deal,) = winnable_deals(Rules(), 1)
    win = solver.analyze(deal, quick=True).moves
    for played, words in ((win, "The game was won."), (win[:9], "No move so far"), ((), "No move so far")):
        analysis = solver.analyze(deal, played=played, quick=True)
        assert (analysis.review.last_winnable, analysis.review.fatal_move) == (len(played), None)
        assert (analysis.hint is None) == (played == win)
        assert words in str(analysis)


def test_lost_deal():
    deal = lost_deal()
    analysis = solver.analyze(deal, played=[DRAW], most_cards=True)
    assert (analysis.verdict, analysis.review.first_lost, analysis.review.fatal_move) == ("unwinnable", 0, None)
    assert {mark.keeps_win for mark in analysis.marks} == {False}
    assert analysis.reason == solver.solve(deal).reason
    assert f"is {analysis.most_cards}, a Vegas score of {5 * analysis.most_cards - 52:+}." in str(analysis)


@settings(max_examples=15)
@given(tiny_games)
def test_most_cards_agrees_with_brute_force(position):
    analysis = solver.analyze(position, quick=True, most_cards=True)
    most = sum(position.replay(analysis.most_cards_moves).foundations)
    assert most == analysis.most_cards
    if brute.is_winnable(position):
        assert most == 4 * position.ranks
    else:
        assert most == max(sum(later.foundations) for later in brute.reachable(position))


def test_every_limit_leaves_only_true_findings():
    deal, played = thrown_game()
    whole = solver.analyze(deal, played=played)
    cut = set()
    for states in sorted({1 + int((whole.states - 2) * (step / 40) ** 3) for step in range(41)}):
        part = solver.analyze(deal, played=played, max_states=states)
        assert part.states <= states
        assert part.undecided
        assert "limit" in str(part)
        assert "not winnable" not in str(part).lower()
        for count in range(len(played) + 1):
            assert part.review.winnable_after(count) in (None, whole.review.winnable_after(count))
        assert part.review.fatal_move == (None if "review" in part.undecided else whole.review.fatal_move)
        for mark in part.marks:
            assert mark.keeps_win is None or mark.keeps_win is solver.is_winnable(part.position.play(mark.move))
        if part.winnable:
            for name in ("difficulty", "needs_worry_back", "fewest_passes"):
                assert getattr(part, name) == (None if name in part.undecided else getattr(whole, name))
        cut.update(part.undecided)
    assert {"winnable", "review", "marks", "hint", "fewest_passes"} <= cut


def test_timeout_and_interrupt_reach_the_last_steps():
    (deal,) = winnable_deals(Rules(), 1)
    analysis = solver.analyze(deal, trials=10**9, timeout=0.2)
    assert analysis.difficulty is None
    assert "difficulty" in analysis.undecided or analysis.winnable is None

    def interrupt(states):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        solver.analyze(deal, trials=10**9, progress=interrupt)


def test_analysis_is_a_value():
    deal, played = thrown_game()
    analysis = solver.analyze(deal, played=played)
    copy = pickle.loads(pickle.dumps(analysis))
    assert copy == analysis
    assert hash(copy) == hash(analysis)
    assert "winnable (draw 3," in repr(analysis)
    with pytest.raises(dataclasses.FrozenInstanceError):
        analysis.hint = None
    with pytest.raises(TypeError, match="undecided"):
        bool(analysis)
    row = json.loads(json.dumps(analysis.to_dict()))
    assert row["review"]["fatal_move"] == str(analysis.review.fatal_move)
    assert row["marks"][0] == {"move": str(analysis.marks[0].move), "keeps_win": analysis.marks[0].keeps_win}
    assert solver.analyze(row["position"], quick=True).marks == analysis.marks


@settings(max_examples=4)
@given(st.sampled_from(["\n", "\r\n", "\n\n"]), st.sampled_from([str.lower, str.upper]))
def test_played_moves_in_any_form(tmp_path_factory, end, case):
    deal, played = thrown_game()
    text = case(end.join(map(str, played)))
    path = tmp_path_factory.mktemp("game") / "moves.txt"
    path.write_bytes(text.encode())
    for form in (text, path, iter(played), [str(move) for move in played]):
        assert solver.analyze(deal, played=form, quick=True).review.moves == played


@pytest.mark.parametrize(
    ("deal", "options", "message"),
    [
        ("random:1", {"game": "10-20-30"}, "For 10-20-30, solver.solve gives"),
        (Position.deal([*DECK[:-2], UNSEEN, UNSEEN]), {}, "2 cards are unseen .* use solver.advise"),
        ("random:1", {"played": ["draw", "redeal"]}, "move 2, redeal: the stock is not empty"),
        ("random:1", {"played": ["dance", "draw"]}, "move 1, 'dance' is not a move"),
        ("random:1", {"played": 7}, "sequence of moves"),
        ("random:1", {"played": iter(lambda: DRAW, None)}, "limit of 100,000 moves"),
        ("random:1", {"played": [DRAW] * 5001}, "at most 5,000 moves"),
        ("random:1", {"timeout": -1}, "timeout"),
    ],
)
def test_bad_input_is_refused(deal, options, message):
    with pytest.raises(solver.DealError, match=message):
        solver.analyze(deal, **options)


def test_one_unseen_card_is_deduced():
    deal = full_deal(0, Rules())
    assert solver.analyze(replace(deal, stock=(*deal.stock[:-1], UNSEEN)), quick=True).deal == deal


@pytest.mark.parametrize("rules", [{"vegas": True}, {"draw": 3}, {}, {"worry_back": False}, {"empty": "none"}], ids=str)
def test_the_line_for_the_most_cards_gets_them(rules):
    lost = [result for result in solver.solve_many("random:1-60", most_cards=True, **rules) if not result.winnable]
    assert lost
    for result in lost[:6]:
        analysis = solver.analyze(result.id, quick=True, most_cards=True, **rules)
        assert sum(analysis.deal.replay(analysis.most_cards_moves).foundations) == result.most_cards
