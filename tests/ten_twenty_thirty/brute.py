"""A solver with no pruning, for small games: it lists every position that the referee can reach."""

from collections.abc import Callable, Iterable
from graphlib import CycleError, TopologicalSorter
from itertools import permutations

from solver.ten_twenty_thirty.referee import Play

Graph = dict[Play, set[Play]]


def brute_force(start: Play) -> tuple[str, bool | None]:
    """The verdict, and whether the game is winnable."""
    if start.variant == "shuffle":
        graph = _explore(start)
        if start in _winning(graph, cards=all):
            return "forced-win", True
        return ("open", True) if start in _winning(graph, cards=any) else ("forced-loss", False)

    games = [start.shuffle(order) for order in set(permutations(start.hidden))] if start.hidden else [start]
    by_order = [_endings(_explore(game)) for game in games]
    endings, winnable = set().union(*by_order), {"win" in found for found in by_order}
    return f"forced-{min(endings)}" if len(endings) == 1 else "open", winnable.pop() if len(winnable) == 1 else None


def successors(game: Play) -> list[Play]:
    """The games after each pick or, if none is due, after each card that may come next."""
    if game.ending:
        return []
    if game.patterns:
        return [game.take(pattern) for pattern in game.patterns]
    if not (cards := game.needs_order):
        return [game.deal()]
    return [game.reveal(card).deal() for card in set(cards)]


def _explore(start: Play) -> Graph:
    graph: Graph = {}
    waiting = [start]
    while waiting:
        game = waiting.pop()
        if game not in graph:
            graph[game] = set(successors(game))
            waiting += graph[game]
    return graph


def _endings(graph: Graph) -> set[str]:
    endings = {ending for game in graph if (ending := game.ending)}
    try:
        TopologicalSorter(graph).prepare()
    except CycleError:
        endings.add("draw")
    return endings


def _winning(graph: Graph, cards: Callable[[Iterable[bool]], bool]) -> set[Play]:
    """The games won in finitely many steps, given the best picks and `all` or `any` of the cards that may come."""
    won = {game for game in graph if game.ending == "win"}
    waiting = {game: any if game.patterns else cards for game in graph if not game.ending}
    while found := [game for game, enough in waiting.items() if enough(child in won for child in graph[game])]:
        won.update(found)
        for game in found:
            del waiting[game]
    return won
