"""What a case means, said in terms of the referee's positions, and the checker's steps tried against that."""

import random
from contextlib import suppress
from typing import NamedTuple

from solver.klondike import Position

from ..klondike.games import NINE, small_game

KINDS = ("held", "free", "up", "released")


class State(NamedTuple):
    position: Position
    held: frozenset  # the cards that have not moved

    def after(self, move):
        return State(self.position.play(move), self.held - {str(move.card)})

    def kind_of(self, card):
        is_up = "A23456789TJQK".index(card[0]) < self.position.foundations["CDHS".index(card[1])]
        return "held" if card in self.held else "up" if is_up else "free"


def contains(start, case, state):
    """Whether `state`, which play from `start` has led to, is one of the case's positions."""
    roots = state.held - case.held - case.loose
    for down, up in start.piles:
        counted = [card for card in down + up[:1] if str(card) in roots | case.held]
        if len(counted) == 1 and start.rules.takes(None, counted[0], start.ranks):
            roots -= {str(counted[0])}
    in_waste = sum(str(card) in case.held for card in state.position.waste)
    left = state.position.redeals_left
    return (
        not roots
        and case.held <= state.held
        and all(state.kind_of(card) == "up" for card in case.up)
        and all(state.kind_of(card) != "up" for card in case.free)
        and (float("inf") if left is None else left) <= case.turns.get(in_waste, -1)
    )


def random_entry(state, deck, rng):
    """A case that forgets some of the state, and may get a little of it wrong."""
    vagueness = rng.choice([0, 0.15, 0.4])
    kinds = {card: state.kind_of(card) for card in sorted(deck)}
    for card, kind in kinds.items():
        if rng.random() < vagueness:
            kinds[card] = rng.choice(["loose", "loose" if kind == "held" else "released"])
    for card in rng.sample(sorted(deck), rng.choice([0, 0, 1, 2])):
        kinds[card] = rng.choice(KINDS)
    waste, stock = (
        [card for card in row if kinds[str(card)] == "held"] for row in (state.position.waste, state.position.stock)
    )
    return {kind: " ".join(card for card in kinds if kinds[card] == kind) for kind in KINDS} | {
        "waste": rng.choice([len(waste)] * 3 + [rng.randint(0, len(waste + stock))]),
        "in_order": rng.choice([len(waste + stock), rng.randint(0, len(waste + stock))]),
        "redeals": rng.choice([state.position.redeals_left] * 4 + [0, 1, None]),
    }


def check_steps(checker, seed):
    """Along one random game: a case holds what it covers, and every move from it is asked for. Counts the moves."""
    rng, tried = random.Random(seed), 0
    build, empty = NINE[seed % len(NINE)]
    start = small_game(seed, build=build, empty=empty)
    game = checker.Start(start.to_dict())
    dealt = [card for down, up in start.piles for card in down + up[:1]] + [*start.stock, *start.waste]
    state = State(start, frozenset(map(str, dealt)))
    assert contains(start, game.start, state)
    for _ in range(30):
        if not (moves := state.position.legal_moves()):
            break
        cases = []
        for _ in range(5):
            with suppress(checker.Rejected):
                cases.append(game.read(random_entry(state, game.deck, rng)))
        for case in (case for case in cases if contains(start, case, state)):
            assert all(contains(start, wider, state) for wider in cases if checker.Start.covers(game, wider, case))
            for move in moves:
                if not contains(start, case, after := state.after(move)):
                    assert move.card, "a draw must stay within its case"
                    game.covers = lambda _, result, after=after: not contains(start, result, after)
                    try:
                        game.check_moves(case, [case])
                    except checker.Rejected:
                        tried += 1
                    else:
                        raise AssertionError(f"the checker overlooks {move} from {case}:\n{state.position}")
        state = state.after(rng.choice(moves))
    return tried
