"""What is said of a lost position, checked against everything that brute force can reach."""

import re
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import islice, permutations
from unittest.mock import patch

import pytest

from solver import analyze
from solver.cards import DECK
from solver.kernel.limits import Budget
from solver.klondike import Rules
from solver.klondike.advice.sight import hidden
from solver.klondike.engines.tuned.engine import Engine
from solver.klondike.reasons import explain_loss
from solver.klondike.referee import brute

from .games import small_game

CARDS = {str(card): card for card in DECK}


def lost_games(count):
    engine = Engine(Budget())
    games = (small_game(seed, house_rules=seed % 2 == 0) for seed in range(count))
    return [game for game in games if game.ranks < 5 and not engine.decide(game)]


def still_dealt(position, start, pile):
    """The cards of a pile that have not moved since `start`, a king at its bottom aside."""
    dealt = start.piles[pile].down + start.piles[pile].up[:1]
    now = position.piles[pile].down + position.piles[pile].up[:1]
    return [card for i, card in enumerate(now) if now == dealt[: len(now)] and (i or card.rank < start.ranks)]


def with_others_moved(start, named):
    """The game with the face-down cards and the stock's that are not `named` in other orders."""
    order = (
        start.stock[: int(match[1] or 24)] if (match := re.search(r"(?:(\d+) cards of |; |^)the stock", named)) else ()
    )
    others = {
        card for card in (*start.stock, *(card for pile in start.piles for card in pile.down)) if str(card) not in named
    }
    masked = hidden(start, others.difference(order))
    return [masked.filled(cards) for cards in islice(permutations(masked.unseen), 0, 60, 7)]


def holds(sentence, start, reachable):
    """The kind of claim that the sentence makes, and whether it is true."""

    def winnable(rules):
        return brute.is_winnable(replace(start, rules=rules))

    def cleared(position):
        return not any(still_dealt(position, start, pile) for pile in range(len(start.piles)))

    if match := re.fullmatch(r"(..) in pile (\d) can never be moved(?:, so (.*) can never be uncovered)?", sentence):
        pile = int(match[2]) - 1
        under = {CARDS[name] for name in re.findall("[A2-9TJQK][CDHS]", match[3] or "")}
        stays = all(CARDS[match[1]] in still_dealt(p, start, pile) for p in reachable)
        return "stuck", stays and all(under <= set(p.piles[pile].down) for p in reachable)
    if sentence.startswith("Every card in the piles can be freed"):
        return "stock stays", any(map(cleared, reachable)) and all(p.stock or p.waste for p in reachable if cleared(p))
    if sentence.startswith("No line of play frees"):
        return "not all piles", not any(map(cleared, reachable))
    if sentence.startswith("These cards lose the game"):
        return "core", not any(map(brute.is_winnable, with_others_moved(start, sentence.partition(": ")[2])))
    if sentence.startswith("The stock's order is not to blame"):
        return "not the order", not winnable(Rules())
    if sentence.startswith("The stock's order is to blame"):
        return "the order", winnable(Rules(1, None, start.rules.worry_back))
    if sentence.startswith("The limit on passes"):
        return "passes", winnable(replace(start.rules, passes=None))
    assert sentence == "It could be won if cards might come back from the foundations"
    return "worrying back", winnable(replace(start.rules, worry_back=True))


def sentences_about(game):
    """Its reason and, if that names a core, what would be said where no proof is quick to make."""
    budget = Budget()
    reason = explain_loss(game, Engine(budget), budget)
    if reason.startswith("These cards"):
        with patch("solver.klondike.reasons._core_of", return_value=()):
            reason += " " + explain_loss(game, Engine(budget), budget)
    return reason.removesuffix(".").split(". ")


@pytest.fixture
def no_deadlocks():
    """tests/proofs/test_deadlocks.py checks what is said where there is one."""
    with patch("solver.klondike.reasons.describe_deadlock", return_value=[]):
        yield


def test_every_reason_is_true(no_deadlocks):
    # Some reasons are rare, so many games are explained, and a few of each wording are checked. In the last game each
    # pile can be cleared, but not all of them.
    wordings, kinds, reachable = Counter(), set(), cache(lambda game: list(brute.reachable(game)))
    for game in [*lost_games(3000), small_game(8279)]:
        for sentence in sentences_about(game):
            wording = re.sub(r"\b[A2-9TJQK][CDHS]\b|\d", "", sentence).partition(": ")[0]
            wordings[wording] += 1
            if wordings[wording] <= 15:
                kind, true = holds(sentence, game, reachable(game))
                assert true, (sentence, game)
                kinds.add(kind)
    assert len(kinds) == 8


def test_at_a_limit_nothing_unproved_is_said(no_deadlocks):
    budget = Budget()
    budget.stop()
    assert explain_loss(lost_games(20)[0], Engine(budget), budget) == "Every line of play runs into a dead end."


def test_the_most_cards_agree_with_brute_force():
    for game in lost_games(600):
        assert analyze(game, quick=True, most_cards=True).most_cards == max(
            sum(position.foundations) for position in brute.reachable(game)
        )


def test_a_winnable_game_scores_every_card():
    game = next(game for game in map(small_game, range(20)) if brute.is_winnable(game))
    assert analyze(game, quick=True, most_cards=True).most_cards == 4 * game.ranks
