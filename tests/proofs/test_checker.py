"""The checker accepts no false proof, and needs every one of its conditions. PROOF_GAMES sets how many are played."""

import ast
import json
import os
import random
import shutil
import subprocess
import sys
import tracemalloc
from collections import Counter
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest

import solver
from solver.klondike.proofs import checker
from solver.klondike.referee import brute

from ..klondike.games import NINE, small_game
from ..klondike.tables import table
from . import damage
from .changes import try_changes, try_full_deal
from .meaning import check_steps

GAMES = int(os.environ.get("PROOF_GAMES", 54))
SOURCE = Path(checker.__file__).read_text(encoding="utf-8")

LOST = table("AS 3D 3H | 2S", "AH | 2H", stock="AC 2C 3C AD 2D 3S", ranks=3, empty="none").to_dict()
CASE = {"held": "AS 3D 3H 2S"}


def proof_of(*cases):
    return {"version": 1, "cases": list(cases)}


def under(**rules):
    return LOST | {"rules": LOST["rules"] | rules}


FALSE = {
    "no case": (LOST, proof_of()),
    "too many cases": (LOST, proof_of(*[CASE] * 50_001)),
    "a later version": (LOST, proof_of(CASE) | {"version": 2}),
    "another deal": (LOST, proof_of({"held": "AS 3D 3H 2S", "free": "2C"})),
    "a won case": (LOST, proof_of({})),
    "a later case that is open": (LOST, proof_of(CASE, {"held": "2S"})),
    "a case that isn't listed": (LOST, proof_of(CASE | {"next": [-1]})),
    "too many named": (LOST, proof_of(CASE | {"next": [0] * 2001})),
    "a card of another deck": (LOST, proof_of(CASE, CASE | {"released": "KS"})),
    "a card of two kinds": (LOST, proof_of(CASE | {"released": "AS"})),
    "a negative count": (LOST, proof_of(CASE, CASE | {"redeals": -1})),
    "half a count": (LOST, proof_of(CASE | {"redeals": None}, CASE | {"redeals": 0.5})),
    "a waste that is too long": (LOST, proof_of(CASE, CASE | {"waste": 1})),
    "a doubled card": (LOST | {"waste": ["AC"]}, proof_of(CASE)),
    "an unknown key": (LOST | {"rule": {}}, proof_of(CASE)),
    "an unknown rule": (under(kings_only=True), proof_of(CASE)),
    "a misspelt rule": (under(empty="kings"), proof_of(CASE)),
    "a misspelt way to build": (under(build="alternating"), proof_of(CASE)),
    "no passes": (under(passes=0), proof_of(CASE)),
    "too many passes": (under(passes=10**7), proof_of(CASE)),
    "too many passes used": (under(passes=2) | {"redeals_used": 2}, proof_of(CASE)),
    "no word on worrying back": (under(worry_back=None), proof_of(CASE)),
    "a draw of no cards": (under(draw=0), proof_of(CASE)),
    "another game": (LOST | {"game": "10-20-30"}, proof_of(CASE)),
    "a later position": (LOST | {"version": 2}, proof_of(CASE)),
    "a foundation below nothing": (LOST | {"foundations": [0, 0, 0, -3]}, proof_of(CASE)),
    "true as a number": (LOST | {"redeals_used": True}, proof_of(CASE)),
    "eight piles": (LOST | {"piles": LOST["piles"] + [{}] * 6}, proof_of(CASE)),
    "no face-up card": (LOST | {"piles": [LOST["piles"][0], {"down": ["AH", "2H"]}]}, proof_of(CASE)),
    "no run": (LOST | {"piles": [LOST["piles"][0], {"down": [], "up": ["AH", "2H"]}]}, proof_of(CASE)),
}
MALFORMED = [
    None,
    7,
    "proof",
    [],
    {"version": 1},
    proof_of(None),
    proof_of({"held": 5}),
    proof_of(CASE | {"next": ["0"]}),
]


def check_rejections(checker):
    assert checker.check(LOST, proof_of(CASE)) == 1
    for name, (position, proof) in FALSE.items():
        try:
            checker.check(position, proof)
        except checker.Rejected as fault:
            assert "malformed" not in str(fault), name
            continue
        raise AssertionError(f"{name} is accepted")


def test_false_proofs_are_rejected():
    check_rejections(checker)


@pytest.mark.parametrize("proof", MALFORMED, ids=str)
def test_so_are_malformed_ones(proof):
    with pytest.raises(checker.Rejected, match="malformed"):
        checker.check(LOST, proof)


@pytest.mark.timeout(0 if "PROOF_GAMES" in os.environ else 180)
def test_every_move_of_the_referee_is_accounted_for():
    assert sum(check_steps(checker, seed) for seed in range(GAMES)) > 10 * GAMES


@pytest.mark.timeout(0 if "PROOF_GAMES" in os.environ else 180)
def test_no_proof_fits_changed_small_games_that_brute_force_wins():
    found = Counter()
    for seed in range(GAMES):
        build, empty = NINE[seed % len(NINE)]
        if (position := small_game(seed, build=build, empty=empty)).ranks <= 4:
            found += try_changes(position, 5, random.Random(seed), brute.is_winnable)
    print(found)
    assert min(found["won"], found["still proved"]) >= 10


def test_nor_a_changed_full_deal_that_an_engine_wins():
    found = sum((try_full_deal(seed, 15) for seed in range(40)), Counter())
    assert min(found["won"], found["still proved"]) >= 20


WEAKENED = [
    # What is read
    ('proof["version"] == 1', "True"),
    ("len(entries) <= MOST_CASES", "len(entries)"),
    ("game.covers(game.read(entries[0]), game.start)", "True"),
    ("require(held or free,", "require(True,"),
    ("len(named) <= MOST_NAMED", "True"),
    ("0 <= each <", "each <"),
    ("game.check_moves(case(number),", "number or game.check_moves(case(number),"),
    ("named <= self.deck", "True"),
    ("len(named) == sum(", "0 <= sum("),
    ("type(count) is int", "True"),
    ("count >= 0", "True"),
    ("max(waste, in_order) <= size", "True"),
    ("cards == Counter(", "True or Counter("),
    ("parent in self.parents.get(card, ())", "True"),
    # The position
    ("given.keys() <= defaults.keys()", "True"),
    ('is_whole(position["version"], 1, 1)', "True"),
    ('position["game"] == "klondike"', "True"),
    ('is_whole(rules["draw"], 1, 24)', "True"),
    ('rules["passes"] is None or is_whole', "True or is_whole"),
    ('type(rules["worry_back"]) is bool', "True"),
    ('rules["empty"] in ("king", "any", "none")', "True"),
    ('is_whole(position["redeals_used"]', 'True or is_whole(position["redeals_used"]'),
    ('is_whole(top, 0, position["ranks"])', "True"),
    ("type(value) is int", "True"),
    ('pile["up"] or not pile["down"]', "True"),
    ("depth <= 6 - deeper", "True"),
    # The stock
    ("held.issuperset(talon[:in_order])", "True"),
    ("range(max(count, in_order), size + 1)", "[size]"),
    ("range(max(count, in_order), size + 1)", "range(max(count, in_order) + 1, size + 1)"),
    ("count + self.draw <= in_order", "count + self.draw <= size"),
    ("[(0, left - 1)]", "[(0, left - 2)]"),
    ("[(0, left - 1)] * (count == size)", "[]"),
    ('rules["passes"] - 1 -', 'rules["passes"] - 2 -'),
    ("{count - 1: left}", "{count - 1: left - 1}"),
    ("{count - 1: left}", "{count: left}"),
    # Covering
    ("case.held <= other.held", "True"),
    ("case.up <= other.up", "True"),
    ("other.loose <= case.loose", "True"),
    ("is_alone and", ""),
    ("and self.may_start_a_pile(self.parents[card])", ""),
    ("(case.held | roots) == {card}", "case.held == set() and card in pile"),
    ("case.free <= other.free | roots", "True"),
    ("left <= case.turns.get(", "0 <= case.turns.get("),
    ("left <= case.turns.get(", "-1 <= case.turns.get("),
    # Moves
    ("self.tops(case) | free,", "self.tops(case),"),
    ("self.tops(case) | free,", "free,"),
    ("self.lower[card] & (held | free)", "self.lower[card] & (held | free | loose)"),
    ("if card in held:", "if card in held - set(talon):"),
    ("if self.worry_back else ()", "if False else ()"),
    ("not self.higher[card] & up", "self.higher[card] <= held | free"),
    # Places
    ("(case.free | tops | ghosts)", "(case.free | tops)"),
    ("(case.free | tops | ghosts)", "(case.free | ghosts)"),
    ("(case.free | tops | ghosts)", "(tops | ghosts)"),
    ("ghosts = case.loose.difference(self.talon)", "ghosts = frozenset()"),
    ("(released | case.loose) - ghosts", "released - ghosts"),
    ("(released | case.loose) - ghosts", "case.loose - ghosts"),
    ("(offering | more)", "offering"),
    ("lacking.total() > len", "lacking.total() >= len"),
    ("len(self.piles) - len(tops)", "sum(not pile for pile in self.piles)"),
    ("[:1] or lacking)", "[:1])"),
    ("(self.higher[parent] & released)", "(self.higher[parent] & (released | case.loose))"),
    ("not self.higher[parent] & case.up", "not self.higher[parent] & (case.up | released)"),
    ('self.empty == "any" or', ""),
    ('self.empty == "king" and', "False and"),
]


@pytest.mark.parametrize(("old", "new"), WEAKENED)
def test_each_condition_is_needed(old, new):
    assert SOURCE.count(old) == 1
    names = {"__name__": "weakened"}
    exec(SOURCE.replace(old, new), names)
    weakened = SimpleNamespace(**names)
    with pytest.raises(AssertionError):
        check_rejections(weakened)
        for seed in (*range(30), 478):  # few games have two cards in one pile that may start another
            check_steps(weakened, seed)


def test_it_takes_the_json_that_the_manual_shows():
    position = solver.load("random:14").to_dict()
    proof = solver.solve(position, proof=True).to_dict()["proof"]
    for keys in (position.keys() - {"ranks", "version"}, {"piles", "stock"}):
        assert checker.check({key: position[key] for key in keys}, proof) == len(proof["cases"])


def test_it_reads_no_position_that_the_library_refuses():
    found = damage.try_damaged(range(40 * GAMES))
    print(found)
    assert min(found["both refuse"], found["both read"]) >= 2 * GAMES


def test_a_plain_fault_in_the_last_case_is_found_before_any_move_is_checked():
    checked = []
    with pytest.raises(checker.Rejected, match="case 999: it has a won game"):
        checker.check(LOST, proof_of(*[CASE] * 999, {}), lambda: checked.append(1))
    assert not checked


def test_a_long_proof_is_checked_in_little_memory():
    proof = proof_of(*[CASE] * 4000)
    assert peak(lambda: checker.check(LOST, proof)) < 1 << 20


@pytest.mark.parametrize("read", [partial(solver.verify, "random:14"), solver.summarize, checker.load])
def test_a_file_of_empty_cases_is_refused_unparsed(tmp_path, read):
    (path := tmp_path / "result.json").write_text('{"proof": {"version": 1, "cases": [' + "{}," * 1_500_000 + "{}]}}\n")

    def refused():
        with pytest.raises((solver.DealError, checker.Rejected), match=r"over 1,000,000 (objects|cases)|too large"):
            read(path)

    assert peak(refused) < 50 << 20  # parsed, it takes over 100 MiB


def peak(call):
    tracemalloc.start()
    try:
        call()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_it_is_short_and_runs_by_itself(tmp_path):
    imported = [node for node in ast.walk(ast.parse(SOURCE)) if isinstance(node, ast.Import | ast.ImportFrom)]
    assert all(
        getattr(node, "module", node.names[0].name).split(".")[0] in sys.stdlib_module_names for node in imported
    )
    assert SOURCE.count("\n") <= 250

    def run(*names):
        ran = subprocess.run(
            [sys.executable, "-IS", "checker.py", *names], cwd=tmp_path, capture_output=True, text=True
        )
        return ran.returncode, (ran.stdout + ran.stderr).split(":")[0]

    shutil.copy(checker.__file__, tmp_path)
    for name, number in (("lost", 14), ("won", 1)):
        (tmp_path / f"{name}.json").write_text(json.dumps(solver.load(f"random:{number}").to_dict()))
        (tmp_path / f"{name}.result").write_text(json.dumps(solver.solve(f"random:{number}", proof=True).to_dict()))
    assert run("lost.json", "lost.result") == (0, "Accepted")
    for names in ("won.json lost.result", "won.json won.result", "lost.result lost.result", "checker.py x", "x x", ""):
        assert run(*names.split()) == (1, "Rejected")
