"""The flags, JSON keys and methods that the manual shows, as a program would use them."""

import json
import re
from pathlib import Path

import pytest
from patience_solver_cli.main import COMMANDS

import solver

from .cli.running import run

DOCS = Path(__file__).parents[1] / "docs"
RULES = {"version": 1, "game": "klondike", "rules": {"draw": 3, "passes": None, "worry_back": True}}
RATE = {"deals", "wins", "unknown", "share", "low", "high"}


@pytest.mark.parametrize(
    "page", ["commands", "advice", "analysis", "batches", "playing", "server", "ten-twenty-thirty", "formats"]
)
def test_every_flag_that_a_page_names_exists(page):
    offered = set(re.findall(r"--[\w-]+", "".join(run(*name.split(), "--help").stdout for name in ("", *COMMANDS))))
    named = set(re.findall(r"`(--[\w-]+)", (DOCS / f"reference/{page}.md").read_text(encoding="utf-8")))
    assert named and named - offered <= {"--memory-limit"}  # which is Dask's


def test_the_json_of_show_verify_and_generate():
    shown = json.loads(run("show", "random:1", "--draw", 3, "--to", "deck", "--json").stdout)
    assert shown == RULES | {"id": "random:1", "text": solver.write(solver.parse("random:1", draw=3), "deck")}
    rejected = json.loads(run("verify", "random:1", "-", "--draw", 3, "--json", input="5C 1-2").stdout)
    assert rejected == RULES | {"accepted": False, "message": "move 1, 5C 1-2: 5C doesn't go on 8H"}
    kept = json.loads(run("generate", "--draw", 3, "--json").stdout)
    assert kept.items() >= (shown | {"verdict": "winnable", "winnable": True}).items()


def test_the_json_of_a_report():
    report = json.loads(
        run("report", "-", "--json", input=run("batch", "random:1-3", "missing", "--draw", 3).stdout).stdout
    )
    assert (report["version"], report["rows"], report["counts"]) == (1, 4, {"winnable": 2, "unwinnable": 1, "error": 1})
    assert report["rate"].keys() == RATE
    assert report["by_rules"] == [{"game": "klondike", "rules": RULES["rules"], "rate": report["rate"]}]
    assert report["seconds"].keys() == {"total", "mean", "median", "p90", "p99", "p99.9", "max"}
    assert report["hardest"][0].keys() == {"id", "verdict", "states", "seconds"}


def test_a_front_end_can_follow_a_batch(tmp_path):
    batch, path = solver.Batch(["random:1-3"], to="csv", jobs=1, draw=3), tmp_path / "rows.csv"
    assert sum(batch.counts()) == batch.write(path).rows == 3
    assert batch.progress() == (3, 2, 0, 0)
    assert (batch.resume(path).rows, batch.progress()) == (3, (3, 2, 0, 3))


def test_a_table_is_drawn_with_or_without_its_face_down_cards():
    position = solver.parse("random:1")
    assert solver.page.draw_position(position, peek=False) == solver.page.draw_position(position.seen(), peek=False)
    assert solver.page.draw_position(position, peek=False) != solver.page.draw_position(position)


def test_a_game_of_10_20_30_is_put_into_words():
    position = solver.parse("random:1", game="10-20-30")
    line = solver.solve(position, trials=0).evidence.lines[0]
    assert (
        next(iter(solver.ten_twenty_thirty.describe_line(position, line))) == f"A win after {line.cards_dealt} cards:"
    )
