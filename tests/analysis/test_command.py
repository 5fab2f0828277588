import json

import pytest
from click.testing import CliRunner
from patience_solver_cli.main import main

import solver

from .deals import lost_deal, thrown_game


@pytest.fixture
def game(tmp_path, monkeypatch):
    """The analysis of the game in deal.txt and moves.txt, in the working folder."""
    deal, played = thrown_game()
    monkeypatch.chdir(tmp_path)
    (tmp_path / "deal.txt").write_text(str(deal))
    (tmp_path / "lost.txt").write_text(str(lost_deal()))
    (tmp_path / "moves.txt").write_text("\n".join(map(str, played)))
    return solver.analyze(deal, played=played)


def run(arguments, **options):
    return CliRunner().invoke(main, ["analyze", *arguments.split()], **options)


def test_every_legal_move_is_listed_with_its_mark(game):
    result = run("deal.txt --played moves.txt")
    assert result.exit_code == 0
    lines = [" ".join(line.split()) for line in result.stdout.splitlines()]
    for mark in game.marks:
        assert any(line.startswith(f"{'keeps the win' if mark.keeps_win else 'loses'} {mark.move} ") for line in lines)
    assert "A win from here:" in lines
    assert result.stdout.endswith("\n".join(game.summary()) + "\n")


def test_json_and_moves_from_standard_input(game, tmp_path):
    result = run("deal.txt --played - --json", input=(tmp_path / "moves.txt").read_text())
    row = json.loads(result.stdout)
    assert row["id"].startswith("deal.txt")
    assert row | {"id": None, "seconds": 0} == game.to_dict() | {"id": None, "seconds": 0}
    assert CliRunner().invoke(main, ["verify", "deal.txt", "-"], input=result.stdout).exit_code == 0


def test_lost_deal_has_a_reason_and_a_vegas_score(game):
    result = run("lost.txt --most-cards")
    assert result.exit_code == 0
    assert f"Not winnable. {solver.solve(lost_deal()).reason}" in result.stdout
    assert "Vegas score" in result.stdout


def test_limit_exits_with_3_and_calls_nothing_lost(game):
    result = run("deal.txt --played moves.txt --max-states 1 --html game.html")
    assert result.exit_code == 3
    assert "The deal is undecided" in result.stdout
    assert "los" not in result.stdout


def test_page_is_written(game, tmp_path):
    assert run("deal.txt --played moves.txt --html game.html").exit_code == 0
    assert "This move lost the game." in (tmp_path / "game.html").read_text()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("random:1 --game 10-20-30", "`solve` gives the verdict"),
        ("random:1-5", "holds several"),
        ("random:1 --played moves.txt", "Error: move "),
        ("deal.txt --played absent.txt", "absent.txt"),
        ("absent.txt", "absent.txt"),
        ("- --played -", "both be standard input"),
        ("deal.txt --html deal.txt", "would overwrite"),
        ("deal.txt --played moves.txt --html moves.txt", "would overwrite"),
        ("deal.txt --html nowhere/game.html", "no folder nowhere"),
    ],
)
def test_bad_input_gets_a_message(game, arguments, message):
    result = run(arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
