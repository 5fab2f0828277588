import json
from pathlib import Path

import pytest

import solver
from solver.klondike.proofs import checker

from ..test_files import rows_of, words

MOVES = "5S 3-5 2S 2-1 draw AH W-F 2H 4-F 8S 4-3 7D 2-3 KS 6-2"


def test_a_saved_game_opens_with_its_moves():
    analysis = solver.analyze(Path("saved-game.txt"), quick=True)
    assert analysis.deal == solver.load("random:19", draw=3)
    assert (words(analysis.review.moves), analysis.review.first_lost) == (MOVES, 6)


def test_a_saved_game_keeps_the_cards_that_its_moves_showed():
    position = solver.load("saved-unseen.txt")
    assert position == solver.load("saved-game.txt").seen()
    assert words(position.waste) == "JS TD"


def test_a_proof_is_accepted(command):
    assert "the proof is right" in command("verify lost.json proof.json")
    position, result = (json.loads(Path(name).read_text()) for name in ("lost.json", "proof.json"))
    assert checker.check(position, result["proof"]) == len(result["proof"]["cases"])


@pytest.mark.parametrize("name", ["proofs.jsonl", "proofs.csv"])
def test_an_unfinished_batch_with_proofs_is_resumed(command, name):
    whole_rows, _, torn_row = Path(name).read_bytes().rpartition(b"\n")
    assert torn_row
    command(f"batch random:1-32 --draw 3 --proof --output {name} --resume")
    assert Path(name).read_bytes().startswith(whole_rows)
    rows = rows_of(name)
    assert [row["id"] for row in rows] == [f"random:{number}" for number in range(1, 33)]
    proofs = {row["id"]: row["proof"] for row in rows[:29] if row.get("proof")}
    assert proofs
    for id, proof in proofs.items():
        checker.check(solver.load(id, draw=3).to_dict(), json.loads(proof) if name.endswith("csv") else proof)


@pytest.mark.parametrize("name", ["proofs.jsonl", "proofs.csv"])
def test_and_a_retry_adds_the_proofs_that_its_limit_cut_short(command, name):
    assert json.loads(command(f"report {name} --json"))["by_rules"][0]["proof"] == {"found": 3, "missing": 3}
    command(f"batch random:1-30 --draw 3 --proof --output {name} --resume --retry")
    assert json.loads(command(f"report {name} --json"))["by_rules"][0]["proof"] == {"found": 6, "missing": 0}


def test_odds_of_10_20_30_go_on_under_the_policy_that_their_file_began_with(command):
    command("batch random:1-4 --game 10-20-30 --trials 50 --output odds.jsonl --resume")
    command("batch random:1-2 --game 10-20-30 --trials 50 --output new.jsonl")
    command("batch random:1-4 --game 10-20-30 --trials 50 --output new.jsonl --resume")
    assert [row["odds"]["policy"] for row in rows_of("odds.jsonl")] == ["pattern-order"] * 4
    assert [row["odds"]["policy"] for row in rows_of("new.jsonl")] == ["look-ahead"] * 4


def test_a_batch_with_rows_for_files_that_are_now_read_otherwise_is_resumed(command):
    """The picture had a row for each of its lines, and the deck with spaces in its cards was refused."""
    before = Path("folder.jsonl").read_bytes()
    command("batch folder random:1-3 --output folder.jsonl --resume", status=2)
    assert Path("folder.jsonl").read_bytes().startswith(before)
    command("batch folder random:1-3 --output folder.jsonl --resume --retry", status=2)
    assert [row["verdict"] for row in rows_of("folder.jsonl")] == ["error"] * 3 + ["winnable"] * 4
