"""Each kind of sentence about a deadlock, against brute force. DEADLOCK_GAMES=20000 makes a long run of this."""

import os
import random
import re
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import islice

import pytest

import solver
from solver.cards import DECK
from solver.kernel.limits import Budget
from solver.klondike import Position, Rules
from solver.klondike.advice.sight import hidden
from solver.klondike.proofs.deadlock import find_deadlocks
from solver.klondike.reasons import cards_to_blame, describe_deadlock
from solver.klondike.referee import brute
from solver.klondike.words.deadlocks import by_card, in_sentences
from solver.messages import Message
from tests.klondike.games import NINE, random_deal, small_game

from .claims import CLAIMS, Game

GAMES = int(os.environ.get("DEADLOCK_GAMES", 400))
RARE = (1453, 1723, 2281, 2434, 3010)  # games with kinds of sentence that the first few hundred lack
MOST_POSITIONS = 1500
CONDITIONS = ("until", "once")

pytestmark = pytest.mark.timeout(0 if "DEADLOCK_GAMES" in os.environ else 180)


def messages_in(value):
    if isinstance(value, Message):
        yield value
    if isinstance(value, Message | list):
        for each in value.values.values() if isinstance(value, Message) else value:
            yield from messages_in(each)


def all_said(position):
    """The reason and each card's part, and the short form that the reason would have in less room."""
    said = []
    for deadlocks in islice(find_deadlocks(position), 1):
        said += [*in_sentences(deadlocks), *in_sentences(deadlocks, most=0), *by_card(deadlocks).values()]
    return said


def partly_unseen(game, rng):
    covered = [*game.stock, *game.waste[:-1], *(card for pile in game.piles for card in pile.down)]
    return hidden(game, [card for card in covered if rng.random() < 0.4])


@cache
def explained():
    """Small games under all rules, with what is said of them. Most are passed over, so that rare kinds get a turn."""
    found, counts = [], Counter()
    for seed in sorted({*range(GAMES), *RARE}):
        build, empty = NINE[seed // 2 % len(NINE) if seed % 2 else 0]
        game = small_game(seed, build=build, empty=empty)
        told = partly_unseen(game, random.Random(seed)) if seed % 3 == 0 else game
        said = all_said(told)
        kinds = {(message.kind, game.rules.is_standard) for message in messages_in(said)}
        if any(counts[kind] < GAMES // 100 for kind in kinds):
            positions = list(islice(brute.reachable(game), MOST_POSITIONS + 1))
            if len(positions) <= MOST_POSITIONS:
                found.append((Game(game, told, positions), said))
                counts.update(kinds)
    return found


def test_every_kind_of_sentence_holds_in_every_position_that_play_can_reach():
    checked = Counter()
    for game, said in explained():
        assert not any(position.is_won for position in game.positions)
        assert not game.check(said), game.told
        checked.update((+game.checked).keys())
    print(f"{len(explained())} games, {sum(len(game.positions) for game, _ in explained())} positions, {checked}")
    assert checked.keys() == {*CLAIMS, *CONDITIONS}


def other_games(game):
    """The game with two of its cards exchanged, and perhaps with any card allowed on an empty pile."""
    rng, start = random.Random(0), game.start
    covered = [*start.stock, *start.waste, *(card for down, up in start.piles for card in (*down, *up[: len(up) == 1]))]
    for _ in range(100):
        masked = hidden(start, rng.sample(covered, min(3, len(covered))))
        other = masked.filled(rng.sample(masked.unseen, len(masked.unseen)))
        other = (
            replace(other, rules=replace(other.rules, empty="any", worry_back=True)) if rng.random() < 0.3 else other
        )
        yield Game(other, hidden(other, game.told.unseen), list(islice(brute.reachable(other), 100)))


@pytest.mark.parametrize("kind", CLAIMS)
def test_each_kind_is_caught_when_it_is_said_of_another_game(kind):
    found = [(game, said) for game, said in explained() if any(each.kind == kind for each in messages_in(said))]
    assert any(kind in other.check(said) for game, said in found for other in other_games(game))


@pytest.mark.parametrize("kind", CONDITIONS)
def test_a_sentence_is_caught_without_its_condition(kind):
    assert any(
        Game(game.start, game.told, game.positions).check(each.values["then"])
        for game, said in explained()
        for each in messages_in(said)
        if each.kind == kind
    )


def test_what_is_said_of_a_full_deal_holds_along_random_play():
    """Brute force can't finish these. They are deals and later positions under all rules, and an engine must agree."""
    count = 0
    for seed in range(GAMES // 8):
        rng = random.Random(seed)
        ways = NINE[0] if seed % 3 else rng.choice(NINE)
        rules = Rules(rng.choice([1, 2, 3, 3]), rng.choice([None, None, 1, 3]), rng.random() < 0.7, *ways)
        game = play_on(random_deal(seed, rules), rng.choice([0, 40, 150]), rng)[-1]
        told = game.seen() if seed % 4 == 0 else game
        if said := all_said(told):
            assert not solver.solve(game, max_states=100_000).winnable
            assert not Game(game, told, play_on(game, 60, rng)).check(said), told
            count += 1
    print(f"{count} full deals")
    assert count > GAMES // 80


def play_on(position, count, rng):
    positions = [position]
    while len(positions) <= count and (moves := positions[-1].legal_moves()):
        positions.append(positions[-1].play(rng.choice(moves)))
    return positions


def test_a_reason_accounts_for_the_move_that_a_card_has():
    assert solver.solve("random:371").reason == (
        "7H in pile 7 is stuck for good. "
        "7H can't go up, as 6C would be lying on it by then, "
        "and it can't go on a black eight, as 8C and 8S lie under it. "
        "6C must move to uncover 5H, and it can't go up before AC, which lies under 7H. "
        "6C can stay nowhere but on 7H, as 7D lies under 7H."
    )


def test_a_sentence_on_the_talon_says_which_of_its_cards_it_is_about():
    scopes = set()
    for game, said in explained():
        waste, stock = len(game.start.waste), len(game.start.stock)
        for each in (each for each in messages_in(said) if each.kind == "turned"):
            parts = re.findall(r"the (?:(bottom|first) (\d*) ?cards? of the )?(waste|stock)", each)
            counts = {row: int(n or 1) if end else {"waste": waste, "stock": stock}[row] for end, n, row in parts}
            assert sum(counts.values()) == each.values["count"]
            assert "stock" not in counts or counts.get("waste", 0) == waste
            scopes |= {(end, row) for end, _, row in parts}
    assert len(scopes) == 4


def test_a_parent_on_a_foundation_counts_if_it_may_come_down():
    piles = [{"down": "AS 3H", "up": "2S"}, {"up": "4C"}]
    game = Position.from_dict({"ranks": 4, "piles": piles, "stock": "3S 4S 4H 4D", "foundations": [3, 3, 2, 0]})
    assert brute.is_winnable(game)
    assert not describe_deadlock(game)
    assert "3D can't leave the foundation" in describe_deadlock(replace(game, rules=Rules(worry_back=False)))[1]


def test_most_losses_are_explained_in_eight_sentences():
    lost = [each.id for each in solver.solve_many("random:1-200", draw=3, jobs=1) if each.winnable is False]
    reasons = [solver.solve(id, draw=3).reason.values["parts"] for id in lost]
    assert max(map(len, reasons)) <= 8
    assert sum(reason[0].kind in ("deadlock", "race") for reason in reasons) > len(lost) / 2


def test_a_loss_with_unseen_cards_names_none_of_their_places():
    deal = solver.load("random:371")
    told = hidden(deal, [card for card in DECK if str(card) in ("2D", "KS", "QH", "9C")])
    assert describe_deadlock(told) == describe_deadlock(deal)
    assert " ".join(describe_deadlock(told)) in solver.solve(told).reason

    games = [game.told for game, said in explained() if any(each.kind == "unseen" for each in messages_in(said))]
    stuck = max(games, key=lambda game: len(game.unseen))
    assert "unseen" in (why := " ".join(describe_deadlock(stuck)))
    assert why in solver.solve(stuck).reason
    assert cards_to_blame(stuck, Budget()).keys().isdisjoint(stuck.unseen)
