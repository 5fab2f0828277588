"""Games, wins and checks for the shortest-win search, shared by its tests and its long run in benchmarks/."""

import random
from contextlib import suppress
from itertools import count

from sortedcontainers import SortedList

from solver.cards import DECK, SUITS
from solver.errors import DealError
from solver.formats import read
from solver.kernel.limits import Budget
from solver.klondike import REDEAL, Pile, Position, Rules
from solver.klondike.engines.decider import winning_moves
from solver.klondike.engines.tuned.engine import Engine
from solver.klondike.referee.brute import identity
from solver.klondike.referee.moves import length
from solver.klondike.referee.rules import fits_on
from solver.klondike.shortest.search import MAX_CEILING, Search
from solver.options import Options


def plain_shortest(start):
    """A shortest win or None, by A* over every legal move. The estimate is just the cards that are not up."""
    tickets = count()
    frontier = SortedList([(-sum(start.foundations), 0, next(tickets), start, ())])
    least = {identity(start): 0}
    while frontier:
        *_, position, moves = frontier.pop(0)
        if position.is_won:
            return moves
        if (spent := length(moves)) > least[identity(position)]:
            continue
        for move, after in position.successors():
            cost, key = spent + (move != REDEAL), identity(after)
            if cost < least.get(key, cost + 1):
                least[key] = cost
                frontier.add((cost - sum(after.foundations), -cost, next(tickets), after, (*moves, move)))
    return None


def swept(position):
    """A shortest win or None, by one exact sweep. Its bound, its count of moves and the moves are checked."""
    search = Search(position, Budget())
    found = search.sweep(MAX_CEILING)
    assert search.complete
    if found is None:
        return None
    moves = found[1]
    assert position.replay(moves).is_won
    assert search.bound <= found[0] == length(moves)
    assert search.sweep(found[0] + 1) is not None  # a tight ceiling tries the bound on every state of the line
    return moves


def check_against_plain_search(position):
    """Returns the win, if there is one."""
    ours, plain = swept(position), plain_shortest(position)
    assert (ours is None) == (plain is None)
    assert ours is None or length(ours) == length(plain)
    return ours


def check_against_next_moves(position):
    """No legal move may lead to a shorter win than the search found here. Returns the win, if there is one.

    Wherever the search is wrong, this fails at some position of the true shortest line. It needs no plain search,
    so it reaches larger games.
    """
    ours = swept(position)
    for move, after in position.successors():
        search = Search(after, Budget())
        assert search.sweep(MAX_CEILING if ours is None else length(ours) - length([move])) is None, move
        assert search.complete
    return ours


def tangled_game(seed):
    """An ending with long runs and uneven foundations, where a win often has to shift a run or worry a card back."""
    rng = random.Random(seed)
    while True:
        with suppress(DealError):  # too many face-down cards for one pile
            return _tangle(rng)


def _tangle(rng):
    ranks = rng.randint(5, 9)
    heights = [rng.randint(0, ranks - 2) for _ in SUITS]
    heights[rng.randrange(4)] = rng.randint(0, 1)
    cards = [card for card in DECK[: 4 * ranks] if card.rank > heights[SUITS.index(card.suit)]]
    cards.sort(key=lambda card: (-card.rank, rng.random()))
    runs, loose, width = [], [], rng.randint(3, 7)
    for card in cards:
        takers = [run for run in runs if fits_on(card, run[-1], "alternate")]
        if takers and rng.random() < 0.75:
            rng.choice(takers).append(card)
        elif len(runs) < width and rng.random() < 0.5:
            runs.append([card])
        else:
            loose.append(card)
    rng.shuffle(loose)
    downs, talon, buried = [[] for _ in runs], [], rng.choice([0.3, 0.65, 0.65])
    for card in loose:
        (rng.choice(downs) if downs and rng.random() < buried else talon).append(card)
    piles = [*map(Pile, downs, runs), *[Pile()] * rng.randint(not runs, width - len(runs))]
    drawn = rng.randint(0, len(talon))
    rules = Rules(rng.randint(1, 4), rng.choice([None, None, 1, 2, 3]), rng.random() < 0.9)
    return Position(piles, talon[drawn:], talon[:drawn], heights, rules=rules, ranks=ranks)


def detours(position, moves):
    """How many of `moves` worry a card back, and how many move part of a run."""
    worry_backs = shifts = 0
    for move in moves:
        worry_backs += move.source == "F"
        if move.source.isdigit() and move.target.isdigit():
            shifts += position.piles[int(move.source) - 1].up[0] != move.card
        position = position.play(move)
    return worry_backs, shifts


def long_win(deal, **rules):
    """A numbered deal's position with the verdict search's win, or None if it is lost."""
    position, engine = read(deal, Options(**rules)).position, Engine(Budget())
    return (position, winning_moves(engine.line(), position)) if engine.decide(position) else None


def padded(position, seed):
    """A win of a winnable position that starts with random moves."""
    rng, moves, rest = random.Random(seed), (), swept(position)
    for _ in range(6):
        if not position.is_won:
            move, after = rng.choice(list(position.successors()))
            if (win := swept(after)) is not None:
                position, moves, rest = after, (*moves, move), win
    return moves + rest
