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
