"""patience.c as a shared library, called with the Python package's positions and moves."""

import ctypes
import os
import random
import subprocess
from ctypes import Structure, byref, c_double, c_int32, c_size_t, c_uint8, c_uint64

import solver
from solver.cards import DECK, UNSEEN
from solver.kernel.limits import Budget
from solver.klondike import Move, Pile, Position, Rules
from solver.klondike.analysis.player import play_game
from solver.klondike.engines.tuned.engine import Engine

CC = os.environ.get("CC", "cc")
STRICT = ["-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror"]
OK, UNWINNABLE, UNDECIDED = 0, 1, 2
BAD_ARGUMENT, BAD_RULES, BAD_CARDS, BAD_PILES, BAD_STOCK, UNSEEN_CARDS, ILLEGAL_MOVE, BAD_WEIGHTS, NO_ROOM = range(
    -1, -10, -1
)
TABLE_BYTES = 28 << 20  # of the default memory
CARDS = dict(enumerate(DECK)) | {62: UNSEEN, 63: None}
CODES = {card: code for code, card in CARDS.items()}
PLACES = "1234567WFS"


class CPosition(Structure):
    _fields_ = [
        *((name, c_int32) for name in ("draw", "passes", "worry_back", "redeals_used")),
        ("foundations", c_uint8 * 4),
        ("pile_size", c_uint8 * 7),
        ("face_down", c_uint8 * 7),
        ("piles", c_uint8 * 20 * 7),
        ("stock_size", c_uint8),
        ("waste_size", c_uint8),
        ("stock", c_uint8 * 24),
        ("waste", c_uint8 * 24),
    ]


def packed(position):
    rules = position.rules
    struct = CPosition(rules.draw, rules.passes or 0, rules.worry_back, position.redeals_used, position.foundations)
    for at, (down, up) in enumerate(position.piles):
        struct.pile_size[at], struct.face_down[at] = len(down + up), len(down)
        struct.piles[at] = tuple(map(CODES.get, down + up))
    struct.stock_size, struct.waste_size = len(position.stock), len(position.waste)
    struct.stock, struct.waste = tuple(map(CODES.get, position.stock)), tuple(map(CODES.get, position.waste))
    return struct


def unpacked(struct):
    """It raises a `DealError` if the Python package finds the position impossible."""

    def cards(codes, count):
        return tuple(CARDS.get(code) for code in [*codes, *[None] * 255][:count])

    rows = zip(map(cards, struct.piles, struct.pile_size), struct.face_down, strict=True)
    piles = [Pile((*row, *[None] * down)[:down], row[down:]) for row, down in rows]
    rules = Rules(struct.draw, struct.passes or None, {0: False, 1: True}.get(struct.worry_back))
    stock, waste = cards(struct.stock, struct.stock_size), cards(struct.waste, struct.waste_size)
    return Position(piles, stock, waste, tuple(struct.foundations), struct.redeals_used, rules)


def compile_library(folder):
    command = [CC, *STRICT, "-O2", "-shared", "-fPIC", "patience.c", "-lm", "-o", "libpatience.so"]
    subprocess.run(command, cwd=folder, check=True)


class Core:
    """The library in a `folder` that core.build has written. `states` are those of its last search."""

    def __init__(self, folder):
        self.folder, self.c = folder, ctypes.CDLL(str(folder / "libpatience.so"))
        self.c.patience_weights_name.restype = self.c.patience_status_text.restype = ctypes.c_char_p
        self._weights = {path.name: path.read_bytes() for path in (folder / "weights").iterdir()}
        self._moves, self.count = (c_uint8 * 3 * 16384)(), c_int32()

    def deal(self, number, rules):
        struct = CPosition()
        given = CPosition(rules.draw, rules.passes or 0, rules.worry_back)
        assert self.c.patience_deal(byref(struct), c_uint64(number), byref(given)) == OK
        return unpacked(struct)

    def play(self, position, move):
        struct, move = packed(position), bytes([CODES[move.card], *map(PLACES.index, move[1:])])
        return self.c.patience_play(byref(struct), move), unpacked(struct)

    def legal_moves(self, position):
        assert self.c.patience_legal_moves(byref(packed(position)), self._moves, 16384, byref(self.count)) == OK
        return self._found()

    def decide(self, position, **limits):
        return self._search("decide", position, **limits)

    def solve(self, position, capacity=16384, **limits):
        return self._search("solve", position, self._moves, capacity, byref(self.count), **limits), self._found()

    def difficulty(self, position):
        return self._search("difficulty", position, byref(score := c_double())), score.value

    def weights_for(self, position):
        return self._weights[self.c.patience_weights_name(byref(packed(position))).decode()]

    def advise(self, position, stock=0, weights=None, **limits):
        weights = weights or self.weights_for(position)
        before, after = (stock, weights, c_size_t(len(weights))), (self._moves, 16384, byref(self.count))
        return self._search("advise", position, *after, before=before, **limits), self._found()

    def _search(self, name, position, *after, before=(), memory=0, max_states=0):
        effort = (c_uint64 * 3)(memory, max_states)
        status = getattr(self.c, f"patience_{name}")(byref(packed(position)), *before, effort, *after)
        self.states = effort[2]
        return status

    def _found(self):
        return tuple(Move(CARDS[card], PLACES[a], PLACES[b]) for card, a, b in self._moves[: self.count.value])


def any_position(number):
    """A new deal or one in mid-game, under any of the core's rules."""
    rng = random.Random(number)
    draw = rng.choice([1, 1, 1, 3, 3, 3, 2, rng.randint(4, 24)])
    passes = rng.choice([None, None, None, 1, 2, 3, rng.randint(4, 60)])
    position = solver.parse(f"random:{number}", draw=draw, passes=passes, worry_back=rng.random() < 0.7)
    if number % 2:
        moves = play_game(position, 0, 0)
        position = position.replay(moves[: rng.randint(0, len(moves))])
        for _ in range(rng.randrange(6)):
            position = position.play(rng.choice(legal)) if (legal := position.legal_moves()) else position
    return position


def verdict_and_states(position, max_states=10**7):
    """Those of the Python package, with as much memory as the core has by default."""
    budget = Budget(max_states=max_states, memory=TABLE_BYTES)
    return {True: OK, False: UNWINNABLE, None: UNDECIDED}[Engine(budget).decide(position)], budget.states
