"""patience.c against the Python package. `python -m benchmarks.core` does the same on far more positions."""

import ctypes
import random
import re
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import portalocker
import pytest

import solver
from solver.klondike import DRAW, REDEAL, Move, Rules
from solver.klondike.advice.sight import blinded, hidden
from solver.klondike.playing import Sitting

from . import calling
from .calling import OK, UNDECIDED, UNWINNABLE, any_position, packed, unpacked, verdict_and_states

ROOT = Path(__file__).parents[2]
pytestmark = pytest.mark.skipif(
    not ((ROOT / "core").is_dir() and shutil.which(calling.CC) and sys.platform != "win32"),
    reason="this needs a clone, and a C compiler with GCC's options",
)


@pytest.fixture(scope="module")
def core(tmp_path_factory, worker_id):
    """It is built once, for all of pytest's processes."""
    from core.build import write_core

    folder = tmp_path_factory.getbasetemp() / ("core" if worker_id == "master" else "../core")
    folder.mkdir(exist_ok=True)
    with portalocker.Lock(folder / "lock", timeout=170):
        if not (folder / "libpatience.so").exists():
            write_core(folder)
            calling.compile_library(folder)
    return calling.Core(folder)


def test_it_gives_the_packages_verdicts_states_wins_and_difficulties(core):
    statuses = Counter()
    for position in map(any_position, range(400)):
        status = core.decide(position, max_states=3000)
        assert (status, core.states) == verdict_and_states(position, 3000), position
        statuses[status] += 1
        if status != UNDECIDED and statuses[status] < 60:
            result = solver.solve(position, difficulty=statuses[status] < 25)
            assert core.solve(position) == (status, result.moves or ())
            assert position.replay(result.moves or ()).is_won == (status == OK)
            assert result.difficulty is None or core.difficulty(position) == (OK, result.difficulty)
    assert min(statuses[status] for status in (OK, UNWINNABLE, UNDECIDED)) > 5


@pytest.mark.parametrize("number", [0, 19, 2**32, 2**64 - 1])
def test_a_number_names_the_packages_deal(core, number):
    assert core.deal(number, Rules(3, 3, False)) == solver.parse(f"random:{number}", draw=3, passes=3, worry_back=False)


def test_it_allows_just_the_moves_that_the_referee_does(core):
    rng = random.Random(1)
    for position in map(any_position, range(60)):
        position = hidden(position, rng.sample(list(blinded(position, True).unseen * 2) or [None] * 9, 2))
        for _ in range(20):
            legal = position.legal_moves()
            assert sorted(core.legal_moves(position), key=str) == sorted(legal, key=str)
            others = [Move(rng.choice(solver.cards.DECK), *rng.choices("1234567WFS", k=2)) for _ in range(5)]
            for move in {*others, DRAW, REDEAL, Move(None, "S", "F"), Move("AS", "S", "W")} - {*legal}:
                assert core.play(position, move) == (calling.ILLEGAL_MOVE, position)
            if legal:
                move = rng.choice(legal)
                before, position = position, position.play(move)
                assert core.play(before, move) == (OK, position)


def test_it_refuses_just_the_positions_that_the_package_does(core):
    rng, statuses = random.Random(2), Counter()
    for position in map(any_position, range(100)):
        for _ in range(60):
            damaged = bytearray(packed(position))
            at, other = rng.sample([at for at, byte in enumerate(damaged) if byte or rng.random() < 0.2], 2)
            if rng.random() < 0.5:
                damaged[at], damaged[other] = damaged[other], damaged[at]
            else:
                damaged[at] = rng.choice([0, 62, 63, 255, (damaged[at] + 1) % 256, max(damaged[at] - 1, 0)])
            struct = calling.CPosition.from_buffer(damaged)
            statuses[status := core.c.patience_check(ctypes.byref(struct))] += 1
            if status == OK:
                unpacked(struct)
            else:
                assert core.c.patience_decide(ctypes.byref(struct), None) == status
                with pytest.raises(solver.DealError):
                    unpacked(struct)
    assert statuses.keys() == {OK, calling.BAD_RULES, calling.BAD_CARDS, calling.BAD_PILES, calling.BAD_STOCK}


def test_each_misuse_gets_its_own_status(core):
    deal = solver.parse("random:19", draw=3)
    weights, cards = core.weights_for(deal), deal.piles[6].down
    assert core.decide(hidden(deal, cards[:1])) == OK
    assert core.decide(hidden(deal, cards[:2])) == calling.UNSEEN_CARDS
    assert core.advise(hidden(deal, deal.piles[0].up))[0] == calling.UNSEEN_CARDS
    assert core.decide(deal, memory=(16 << 20) - 1) == core.advise(deal, stock=3)[0] == calling.BAD_ARGUMENT
    assert (core.solve(deal, capacity=5)[0], core.count.value) == (calling.NO_ROOM, len(solver.solve(deal).moves))
    for wrong in (weights[:-1], weights[:9] + b"\xff" + weights[10:], core.weights_for(solver.parse("random:19"))):
        assert core.advise(deal, weights=wrong) == (calling.BAD_WEIGHTS, ())
    for name in ("deal", "check", "play", "legal_moves", "decide", "solve", "difficulty", "advise"):
        assert getattr(core.c, f"patience_{name}")(*[None] * 8) == calling.BAD_ARGUMENT
    assert core.c.patience_weights_name(None) is None
    assert len({core.c.patience_status_text(status) for status in range(-12, 3)}) == 15


@pytest.mark.parametrize(
    ("rules", "least_won"), [(Rules(3), 15), (Rules(1), 21), (Rules(3, 3), 2), (Rules(1, 1, False), 0)], ids=str
)
def test_hints_are_fair_and_lead_to_the_end_of_the_game(core, rules, least_won):
    rng, won = random.Random(3), 0

    def hint(game):
        seen, real = game.seen, game.trail.now
        status, moves = core.advise(real)
        lookalike = seen.filled(rng.sample(seen.unseen, len(seen.unseen)))
        assert core.advise(seen) == core.advise(lookalike) == (status, moves)
        assert status == (OK if moves else UNWINNABLE)
        assert moves or not (solver.is_winnable(real) or solver.is_winnable(lookalike))
        offered.extend(moves)
        return moves

    for number in range(1, 31 if least_won else 9):
        offered = []
        game = Sitting.begin(core.deal(number, rules)).play_out(hint)
        assert game.played == offered  # so each plan ended with the first card that it showed
        won += game.trail.now.is_won
    assert won >= least_won


def test_the_stock_is_hidden_on_request(core):
    deals = [core.deal(number, Rules(3)) for number in range(8)]
    others = [hidden(deal, deal.stock).filled(reversed(deal.stock)) for deal in deals]
    for stock, are_same in ((0, False), (1, False), (2, True)):
        assert ([core.advise(deal, stock) for deal in deals] == [core.advise(o, stock) for o in others]) == are_same


@pytest.mark.skipif(sys.platform != "linux", reason="it reads the symbols as GNU nm prints them")
def test_it_has_no_globals_and_needs_only_memory_and_maths(core, tmp_path):
    subprocess.run([calling.CC, "-c", core.folder / "patience.c", "-o", tmp_path / "core.o"], check=True)
    listing = subprocess.run(["nm", tmp_path / "core.o"], capture_output=True, text=True, check=True).stdout
    symbols = [line.split()[-2:] for line in listing.splitlines()]
    assert {kind for kind, _ in symbols} <= set("TtrU")
    assert {name for kind, name in symbols if kind == "T"} == set(
        re.findall(r"(patience_\w+)\(", (core.folder / "patience.h").read_text())
    )
    needed = {name for kind, name in symbols if kind == "U" and not re.match("mem|_GLOBAL|__stack_chk", name)}
    assert needed <= {"malloc", "calloc", "realloc", "free", "madvise", "exp"}


def test_the_manuals_program_prints_what_the_manual_says(core, tmp_path):
    page = (ROOT / "docs/reference/core.md").read_text("utf-8")
    (program,), (printed,) = (re.findall(rf"(?ms)^```{kind}\n(.*?)^```", page) for kind in ("c", "text"))
    (tmp_path / "hint.c").write_text(program)
    command = [calling.CC, *calling.STRICT, "-I", core.folder, "hint.c", core.folder / "libpatience.so", "-o", "hint"]
    subprocess.run(command, cwd=tmp_path, check=True)
    assert subprocess.run([tmp_path / "hint"], cwd=core.folder, capture_output=True, text=True).stdout == printed
