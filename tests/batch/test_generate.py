"""`generate` and `solve generate`."""

import json
import math

import pytest

import solver
from solver import DealError
from solver.formats import WRITABLE, scan
from solver.klondike.referee import binding
from solver.klondike.words.reading import read_moves
from solver.options import Options

from ..cli.running import json_rows, run
from .test_solve_many import solver_threads


def ids(pool):
    return [result.id for _, result in pool.with_results()]


def shuffles(seed, count, **options):
    return list(solver.solve_many(f"random:{seed * 2**32}-{seed * 2**32 + count - 1}", **options))


@pytest.mark.parametrize("jobs", [1, 3])
def test_a_pool_is_the_winnable_shuffles_in_order_and_counts_the_skipped(jobs):
    pool = solver.generate(25, seed=7, draw=3, max_states=200, jobs=jobs)
    kept = ids(pool)
    tried = shuffles(7, pool.tried, draw=3, max_states=200)
    assert kept == [result.id for result in tried if result.winnable]
    assert (len(kept), kept[-1]) == (25, tried[-1].id)
    assert pool.skipped == sum(result.verdict == "undecided" for result in tried) > 0


def test_every_way_to_read_a_pool_gives_its_deals_though_the_pool_is_not_kept():
    pairs = solver.generate(300, seed=7, draw=3, max_states=200).with_results()
    lists = solver.generate(300, seed=7, draw=3, max_states=200).deals()
    positions = list(solver.generate(300, seed=7, draw=3, max_states=200))
    deals = [deal for ready in lists for deal in ready]
    assert [(deal.position, deal.id) for deal in deals] == [(position, result.id) for position, result in pairs]
    assert [deal.position for deal in deals] == positions
    assert len(positions) == 300


def test_a_seed_gives_these_deals_in_every_release():
    assert ids(solver.generate(3, seed=1, variant="contest")) == [f"random:{2**32 + n}" for n in (19, 20, 21)]


def test_positions_carry_the_rules_and_solutions_win():
    for position, result in solver.generate(3, seed=2, draw=3, passes=3, moves=True).with_results():
        assert position == solver.load(result.id, draw=3, passes=3)
        assert position.replay(result.moves).is_won
    assert next(solver.generate(1).with_results())[1].moves is None
    assert list(solver.generate(0)) == []


def test_every_win_is_replayed(monkeypatch):
    monkeypatch.setitem(binding.TAKES, ("alternate", "king", 13), bytes(8 * 64))  # nothing fits
    with pytest.raises(RuntimeError, match="referee rejects"):
        next(solver.generate(1))


@pytest.mark.parametrize(
    ("verdict", "rules"),
    [("unwinnable", {"draw": 5}), ("forced-draw", {"variant": "contest"}), ("open", {"variant": "choice"})],
)
def test_other_verdicts(verdict, rules):
    pool = solver.generate(3, verdict=verdict, **rules)
    kept = ids(pool)
    assert kept == [result.id for result in shuffles(0, pool.tried, **rules) if result.verdict == verdict]


def test_any_keeps_every_shuffle():
    assert ids(solver.generate(5, verdict="any", variant="choice")) == [f"random:{number}" for number in range(5)]


def test_the_difficulty_is_the_one_that_solve_gives():
    pool = solver.generate(3, seed=3, min_difficulty=0.1, max_difficulty=0.7)
    kept = ids(pool)
    tried = shuffles(3, pool.tried, difficulty=True)
    assert kept == [result.id for result in tried if result.winnable and 0.1 <= result.difficulty <= 0.7]
    assert sum(result.winnable for result in tried) > 3


def test_the_threads_stop_at_the_last_deal_and_when_a_pool_is_dropped():
    pool = solver.generate(1)
    next(pool)
    assert not solver_threads()
    pool = solver.generate(100)
    next(pool)
    assert solver_threads()
    del pool
    assert not solver_threads()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"seed": 2**32}, "seed must be"),
        ({"timeout": 1}, "max_states"),
        ({"verdict": "forced-win"}, "must be one of winnable, unwinnable, any"),
        ({"verdict": "forced-draw", "game": "10-20-30"}, "must be one of"),
        ({"verdict": "open", "variant": "contest"}, "must be one of"),
        ({"min_difficulty": 0.8, "max_difficulty": 0.2}, "upwards"),
        ({"min_difficulty": 0.501, "max_difficulty": 0.504}, "multiple of 0.005"),
        ({"level": "evil"}, "easy, medium, hard, expert"),
        ({"level": "expert", "fair": True}, "no expert deal is fair"),
        ({"ramp": True, "verdict": "any"}, "only winnable"),
        ({"fair": True, "empty": "any"}, "a fair deal"),
        ({"level": "easy", "min_difficulty": 0.5}, "not both"),
        ({"level": "easy", "game": "10-20-30"}, "Klondike"),
        ({"max_difficulty": math.nan}, "upwards"),
        ({"min_difficulty": 0.5, "verdict": "unwinnable"}, "only winnable"),
        ({"min_difficulty": 0.5, "game": "10-20-30"}, "Klondike"),
    ],
    ids=str,
)
def test_a_pool_that_cannot_be_made_is_refused_at_the_call(options, message):
    with pytest.raises(DealError, match=message):
        solver.generate(1, **options)


@pytest.mark.parametrize("notes", [(), ("--moves", "--difficulty")], ids=str)
@pytest.mark.parametrize("to", [to for to in WRITABLE if to != "contest"])
def test_every_format_reads_back(here, to, notes):
    ran = run("generate", "--count", 3, "--seed", 1, "--draw", 3, "--to", to, *notes, "--output", "pool")
    if notes and to in ("solvitaire", "json"):
        assert "add --json" in ran.stderr
        return
    assert "None was skipped" in ran.stderr
    options = Options() if to in ("deck", "position") else Options(draw=3)
    positions = [deal.position for deal in scan("pool", options, by_line=True)]
    assert positions == list(solver.generate(3, seed=1, draw=3))
    if notes:
        lines = [line for line in (here / "pool").read_text().splitlines() if line.startswith("# moves: ")]
        for position, line in zip(positions, lines, strict=True):
            assert position.replay(read_moves(line.removeprefix("# moves: "))).is_won


def test_ten_twenty_thirty_reads_back_with_its_variant(here):
    run("generate", "--count", 2, "--variant", "choice", "--moves", "--output", "pool")
    rows = json_rows(run("batch", "pool"))
    assert [(row["rules"], row["winnable"]) for row in rows] == [({"variant": "choice"}, True)] * 2


def test_json_has_the_deal_and_its_solution_and_never_varies():
    arguments = ("generate", "--count", 2, "--draw", 3, "--moves", "--json")
    ran = run(*arguments, "--jobs", 1)
    assert ran.stdout == run(*arguments, "--jobs", 2).stdout
    for row in json_rows(ran):
        assert solver.api.verify(solver.load(row["id"], draw=3), json.dumps(row))
        assert solver.solve(row["text"]).rules.draw == 3


def test_skipping_is_told_even_when_quiet():
    assert "at --max-states" in run("generate", "--count", 5, "--draw", 3, "--max-states", 60, "--quiet").stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "--overwrite"),
        (["--overwrite", "--timeout", 1], "--max-states"),
        (["--overwrite", "--game", "10-20-30", "--to", "pysol"], "only Klondike"),
        (["--overwrite", "--count", -1], "count must be"),
    ],
)
def test_a_refusal_leaves_the_output_alone(here, arguments, message):
    (here / "pool").write_text("precious")
    ran = run("generate", "--output", "pool", *arguments)
    assert ran.exit_code == 2 and message in ran.stderr
    assert (here / "pool").read_text() == "precious"


def test_numpy_numbers_give_the_same_pool():
    numpy = pytest.importorskip("numpy")
    given = {"seed": numpy.int32(3), "jobs": numpy.int8(2), "max_difficulty": numpy.float32(0.5)}
    assert ids(solver.generate(numpy.uint8(2), **given)) == ids(solver.generate(2, seed=3, max_difficulty=0.5))


def test_a_band_of_one_score_is_met():
    (kept,) = solver.generate(1, min_difficulty=0.07, max_difficulty=0.07).with_results()
    assert kept[1].difficulty == 0.07


def test_a_filter_that_is_seldom_met_says_so_once(monkeypatch):
    monkeypatch.setattr("solver.batch.generate.PATIENCE_SECONDS", 0)
    with pytest.warns(solver.DealWarning, match="0 of 1 shuffles have passed") as told:
        list(solver.generate(3, verdict="forced-draw", variant="contest"))
    assert len(told) == 1
