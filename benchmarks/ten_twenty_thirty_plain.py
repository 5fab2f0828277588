"""Verdicts on whole deals of 10-20-30 in plain Python, on the referee's moves: what the kernels are timed against.

The searches stop as early as the compiled ones do, so the ratio is not flattered by listing every position.
"""

from solver.ten_twenty_thirty.referee import Play
from solver.ten_twenty_thirty.replay import play
from tests.ten_twenty_thirty.brute import successors

WIDTHS = (1, 4, 16, 64, 256)
PATIENCE = 200  # steps without a smaller table


def verdict(game: Play) -> str:
    if game.variant == "contest":
        return f"forced-{play(game, (), ()).ending}"
    if game.variant == "choice":
        endings = _endings(game)
        return f"forced-{endings.pop()}" if len(endings) == 1 else "open"
    for width in WIDTHS:
        is_won, has_dropped = _beam(game, width)
        if is_won:
            return "forced-win" if _always_wins(game, set()) else "open"
        if not has_dropped:
            return "forced-loss"
    return "undecided"


def _endings(start: Play) -> set[str]:
    endings: set[str] = set()
    is_on_line = {start: True}
    line = [(start, iter(successors(start)))]
    while line and not ("win" in endings and len(endings) > 1):
        game = next(line[-1][1], None)
        if game is None:
            is_on_line[line.pop()[0]] = False
        elif game.ending or is_on_line.get(game):
            endings.add(game.ending or "draw")
        elif game not in is_on_line:
            is_on_line[game] = True
            line.append((game, iter(successors(game))))
    return endings


def _size(game: Play) -> int:
    return sum(map(len, game.columns)) + 2 * len(game.turns) - 3 * bool(game.patterns)


def _beam(start: Play, width: int) -> tuple[bool, bool]:
    layer, seen, has_dropped = [start], {start}, False
    smallest, idle = None, 0
    while layer and not (has_dropped and idle > PATIENCE):
        if any(game.ending == "win" for game in layer):
            return True, has_dropped
        offers = sorted({child for game in layer for child in successors(game)} - seen, key=lambda g: (_size(g), g))
        has_dropped |= len(offers) > width
        layer = offers[:width]
        seen.update(layer)
        idle += 1
        if layer and (layer[0].stock or smallest is None or _size(layer[0]) < smallest):
            smallest, idle = _size(layer[0]), 0
    return False, has_dropped


def _always_wins(game: Play, line: set[Play]) -> bool:
    if game.ending or game in line:
        return game.ending == "win"
    line.add(game)
    children = sorted(successors(game), key=_size, reverse=True)
    wins = (any if game.patterns else all)(_always_wins(child, line) for child in children)
    line.remove(game)
    return wins
