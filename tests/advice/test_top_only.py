"""Whole games with the real deal held back, for players who see all of a draw or only its top card.

TOP_ONLY_GAMES sets how many are played.
"""

import os
import random
from itertools import accumulate

import pytest

import solver
from benchmarks.starts import start_of
from solver import UNSEEN, Move
from solver.cards import names
from solver.klondike import DRAW, REDEAL, Rules
from solver.klondike.advice.sight import hidden, is_showing, sees_top_only, shown_by
from solver.klondike.referee.brute import identity

from ..cli.running import run
from ..klondike.games import NINE, random_deal
from ..klondike.tables import table
from .expectimax import Expectimax

GAMES = int(os.environ.get("TOP_ONLY_GAMES", 24))
DEAL = random_deal(7, Rules(3))


def some_game(rng):
    """A real game, and what its player types in. In mid-game they may see only the top of a waste of any length."""
    house = rng.choice(NINE[1:3]) if rng.random() < 0.1 else NINE[0]
    rules = Rules(rng.choice([2, 3, 3, 5]), rng.choice([None, None, 1, 3]), rng.random() < 0.8, *house)
    real, _ = start_of(
        rng.choice(["new", "mid-game"]) if rules.is_standard else "new", rng.getrandbits(30), rules, True
    )
    for _ in range(rng.choice([0, rng.randrange(12)])):
        real = real.play(DRAW) if real.stock else real
    down = [card for pile in real.piles for card in pile.down]
    return real, solver.parse(str(hidden(real, {*down, *real.stock, *real.waste[:-1]})))


def follow(real, start, sees_all=False, **options):
    """Play as the advice says, and name what shows. Returns the real game's end, the moves, and each advice."""
    seen, played, given, met = start, [], [], {identity(start)}
    while True:
        given.append(advice := solver.advise(start, played=played, trials=0, **options))
        if not advice.moves:
            return real, played, given
        for number, move in enumerate(advice.moves, 1):
            cards, shown = shown_by(real, move, not sees_all), shown_by(seen, move, not sees_all)
            assert UNSEEN not in shown or number == len(advice.moves)
            played.append(Move.parse(f"{move} = {names(cards)}") if UNSEEN in shown else move)
            real, seen = real.play(move), seen.play(played[-1])
            # One who hasn't said that they see only the top card may be sent to a covered one once, which tells.
            if not (sees_all or advice.top_only) and sees_top_only(start, played):
                assert not any(each.top_only for each in given)
                met.clear()
            assert identity(seen) not in met, (start, played)
            met.add(identity(seen))
        assert len(given) < 60


def test_every_game_ends_and_repeats_no_position():
    """The player says that they see only the top card, or just names no other, or sees them all."""
    ends = set()
    for seed in range(GAMES):
        print("seed", seed)
        rng, kind = random.Random(seed), ["says so", "says so", "names one card", "sees all"][seed % 4]
        (real, start), goal = some_game(rng), rng.choice(["win", "win", "cards"])
        end, _, given = follow(real, start, kind == "sees all", goal=goal, top_only=kind == "says so")
        assert end.is_won or given[-1].stuck or goal == "cards"
        assert not any(advice.chance.high == 0 if end.is_won else advice.chance.low == 1 for advice in given)
        assert kind != "sees all" or not any(advice.top_only for advice in given)
        ends.add(end.is_won)
    assert ends == {True, False}


def test_a_look_passes_covered_cards_and_asks_for_one():
    position = table("?? | 2S", stock="?? 2C ?? ?? AS 2H", ranks=2, draw=2)
    assert solver.advise(position).moves == (DRAW,)
    assert "name just that one" in str(solver.advise(position))
    assert solver.advise(position, played="draw = 2C").moves == (DRAW,)
    advice = solver.advise(position, top_only=True)
    assert advice.moves == (DRAW, DRAW)
    assert "draw = ??\n" in str(advice)
    assert advice.to_dict()["top_only"] is True
    assert "top_only" not in solver.advise(position).to_dict()


def test_covered_cards_are_not_gone_back_for():
    tops = [f"draw = {card}" for card in DEAL.stock[2::3]]
    advice = solver.advise(DEAL.seen(), played=tops, trials=0)
    assert advice == solver.advise(DEAL.seen().replay(tops), top_only=True, trials=0)
    assert is_showing(advice.position.replay(advice.moves))
    assert solver.advise(DEAL.seen().replay(tops), trials=0).moves == (REDEAL, DRAW)  # for one who can see them


@pytest.mark.parametrize(
    ("played", "top_only"),
    [
        ("", False),
        ("draw = 5S 7D 3H", False),
        ("draw = 3H", True),
        ("draw = ?? 7D 3H", True),
        ("draw, draw = AH", True),
    ],
)
def test_the_moves_tell_what_the_player_sees(played, top_only):
    assert solver.advise(random_deal(1, Rules(3)).seen(), played=played, trials=0).top_only == top_only


def test_an_exact_chance_does_not_count_on_covered_cards():
    position = table("AD ?? | 2H", "?? | 2C", stock="3D ?? 2S ?? 2D 3S", foundations=(0, 0, 0, 1), ranks=3, draw=3)
    for top_only, wins in [(False, 16), (True, 14)]:
        chance = solver.advise(position, top_only=top_only).chance
        assert chance.low == chance.high == wins / 24 == float(Expectimax(top_only).best(position))


@pytest.mark.parametrize("drawn", [0, 3, 10])
def test_a_hidden_stock_leaks_no_covered_card(drawn):
    moves = [*[DRAW] * 8, REDEAL, *[DRAW] * 3]
    covered = [card for at, card in enumerate(DEAL.stock) if at % 3 != 2]
    other = hidden(DEAL, covered).filled(reversed(covered))
    options = {"played": moves[drawn:], "hide_stock": True, "top_only": True, "trials": 0}
    one, another = (solver.advise(deal.replay(moves[:drawn]), **options) for deal in (DEAL, other))
    assert one == another
    assert set(covered) <= set(one.position.unseen)
    one, another = (solver.analyze(deal.replay(moves[:drawn]), **options).review for deal in (DEAL, other))
    assert one == another


def test_a_review_finds_no_fault_with_the_advice():
    _, played, given = follow(DEAL, DEAL.seen(), top_only=True)
    review = solver.analyze(DEAL.seen(), played=played, trials=0).review
    starts = accumulate((len(advice.moves) for advice in given), initial=0)
    assert [review.chances[at] for at, _ in zip(starts, given, strict=False)] == [each.chance.share for each in given]
    assert review.costs == ()


def test_the_command_asks_for_the_top_card():
    assert "    draw = ??\n" in run("advise", "random:7", "--draw", 3, "--hide-stock", "--top-only").stdout
    assert "name just that one" in run("advise", "random:7", "--draw", 3, "--hide-stock").stdout
