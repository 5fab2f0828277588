"""Advice with Undo. UNDO_GAMES sets how many small games are compared with the brute force."""

import json
import os
import random
from collections import Counter
from pathlib import Path

import pytest

import solver
from benchmarks.starts import start_of
from solver.cards import names
from solver.klondike import DRAW, REDEAL, UNDO, Move, Rules
from solver.klondike.advice import undoing
from solver.klondike.advice.sight import hidden, shown_by
from solver.klondike.referee import brute
from solver.klondike.words.listing import describe_going_back
from solver.klondike.words.reading import read_moves

from ..cli.running import run
from ..klondike.games import NINE, small_game
from ..klondike.tables import table

GAMES = int(os.environ.get("UNDO_GAMES", 240))
DEAD_END = Path(__file__).parents[2] / "data" / "dead-end.txt"


def follow(deal, secret, **options):
    """Play as an app would, sending each move with the cards that it showed. It must win any deal that can be won."""
    start, secret, line, played = hidden(deal, secret), set(secret), [deal], []
    while not line[-1].is_won:
        advice, unseen = solver.advise(start, played=played, undo=True, **options), len(secret)
        assert len(secret) <= 1 or set(advice.position.unseen) == secret
        if advice.stuck:
            break
        del line[len(line) - advice.back :]
        played += [UNDO] * advice.back
        for move in advice.moves:
            shown = shown_by(line[-1], move, advice.top_only)
            played.append(Move.parse(f"{move} = {names(shown)}") if secret.intersection(shown) else move)
            secret.difference_update(shown)
            line.append(line[-1].play(move))
        assert len(secret) < unseen or line[-1].is_won, "the advice neither showed a card nor won"
    assert line[-1].is_won == solver.is_winnable(deal), "a game that can be won was given up"
    return {"won": line[-1].is_won, "returns": UNDO in played}


@pytest.mark.parametrize("fillings", [1, undoing.QUICK_FILLINGS])
def test_it_wins_just_the_games_that_the_brute_force_can(monkeypatch, fillings):
    """`follow` fails if a call shows no card. With one filling, the advice often finds none that can be won."""
    monkeypatch.setattr(undoing, "QUICK_FILLINGS", fillings)
    kinds = Counter()
    for seed in range(GAMES):
        rng = random.Random(seed)
        build, empty = rng.choice(NINE[:1] * 20 + NINE)
        if (deal := small_game(seed, build=build, empty=empty)).ranks > 4:
            continue
        secret = {card for pile in deal.piles for card in pile.down}
        secret |= {*deal.stock, *deal.waste[:-1]} if rng.random() < 0.5 else set()
        game = follow(deal, secret, trials=0, top_only=rng.random() < 0.3)
        assert game["won"] == brute.is_winnable(deal), deal
        kinds[game["won"], bool(game["returns"])] += 1
    print(kinds)
    assert len(kinds) == 4


@pytest.mark.parametrize(
    ("rules", "is_stock_seen", "top_only"),
    [(Rules(3), True, False), (Rules(3), False, True), (Rules(3, 3), False, False), (Rules(1, 1), False, False)],
    ids=str,
)
def test_whole_games(rules, is_stock_seen, top_only):
    starts = (start_of("new", number, rules, is_stock_seen, top_only) for number in range(1, 4))
    assert any(follow(*start, trials=0, top_only=top_only)["returns"] for start in starts)


def test_it_reads_no_card_that_has_not_been_seen():
    deal = solver.parse("random:21", draw=3)
    advice = solver.advise(deal, played=DEAD_END, blind=True, undo=True)
    unseen = advice.position.unseen
    other = hidden(deal, unseen).filled(unseen)
    assert other != deal
    assert solver.advise(other, played=DEAD_END, blind=True, undo=True) == solver.advise(
        deal, played=DEAD_END, blind=True, undo=True
    )
    assert advice.back and unseen == solver.advise(deal, played=DEAD_END, blind=True).position.unseen


def test_with_every_card_known_it_goes_back_to_a_win():
    deal, played = solver.parse("random:21", draw=3), read_moves(DEAD_END.read_text())
    advice = solver.advise(deal, played=played, undo=True)
    assert (advice.chance.low, advice.back > 0) == (1, True)
    assert deal.replay(played[: -advice.back] + advice.moves).is_won
    assert advice.moves[0] != played[-advice.back] or advice.back == len(played)


def test_a_game_that_was_lost_before_its_record_starts():
    lost = solver.parse("random:21", draw=3, played=DEAD_END)
    advice = solver.advise(lost, undo=True)
    assert (advice.stuck, advice.back, advice.moves, advice.chance.high) == (True, 0, (), 0)
    assert "start the deal again" in str(advice)
    advice = solver.advise("random:371", played="draw", undo=True)
    assert "no Undo can help" in advice.reason
    assert advice.reason.endswith(solver.solve("random:371").reason)


def test_going_back_over_a_draw_whose_covered_card_was_named_later():
    start = table("AS 3C AC 3S | 2D", "4D | 4S", "2C | 4H", "AH", stock="?? " * 6, ranks=4, draw=4, worry_back=False)
    played = "draw = ?? ?? ?? 3D, 3D W-2 = 2H, AH 4-F, draw = ?? 2S, 4H 3-4, 2S W-2 = 3H"
    assert solver.advise(start, played=played, undo=True, trials=0).back > 2


def test_a_limit_is_never_taken_for_a_loss():
    outcomes = set()
    for max_states in (1, 30, 300, 3000, 10**6):
        for blind in (False, True):
            try:
                options = {"played": DEAD_END, "blind": blind, "max_states": max_states}
                advice = solver.advise("random:21", draw=3, undo=True, **options)
                outcomes.add(bool(advice.moves) and not advice.stuck and advice.chance.high > 0)
            except solver.Undecided:
                outcomes.add(None)
    assert outcomes == {True, None}


def test_the_command_prints_a_line_that_goes_on_with_the_game(tmp_path):
    deal = solver.parse("random:21", draw=3)
    (moves := tmp_path / "moves.txt").write_text(DEAD_END.read_text())
    args = ("advise", "random:21", "--draw", 3, "--blind", "--undo", "--trials", 0, "--played", moves)
    assert json.loads(run(*args, "--json").stdout)["back"] > 0
    while "This wins." not in (printed := run(*args).stdout):
        line = printed.partition("with the cards for ??:\n")[2].partition(" = ??")[0]
        moves.write_text(f"{moves.read_text()}{line}\n")
        assert line
    advice = json.loads(run(*args, "--json").stdout)
    assert solver.verify(deal, [moves.read_text().partition("\n")[2], *["undo"] * advice["back"], *advice["moves"]])


def test_it_plays_only_for_the_win():
    ran = run("advise", "random:1", "--vegas", "--undo", "--goal", "cards")
    assert (ran.exit_code, ran.stdout) == (2, "")
    assert "leave out --goal cards or --undo" in ran.stderr


@pytest.mark.parametrize(
    ("waste", "moves", "words"),
    [
        ("AH", "AH W-F, draw", "Take back 2 moves, until A♥ is back on the waste"),
        ("AH", "AC 1-F", "Take back 1 move, until A♣ is back in pile 1"),
        (
            "AH",
            "draw, AC 1-F",
            "Take back 2 moves, until A♣ is back in pile 1, and then until A♥ is on top of the waste",
        ),
        ("", "draw, draw", "Take back 2 moves, until the waste is empty"),
    ],
)
def test_the_place_to_go_back_to_is_told_by_what_the_player_will_see(waste, moves, words):
    then = table("AS | AC", stock="AD" if waste else "AD AH", waste=waste, ranks=1)
    assert describe_going_back(then, read_moves(moves)) == words
    assert describe_going_back(solver.parse("random:1"), [DRAW, REDEAL]) == "Start the deal again"
