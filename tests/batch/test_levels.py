"""Levels, fair deals and ramps."""

import json
from collections import Counter
from itertools import pairwise

import pytest

import solver
from benchmarks.simple_players import hasty, textbook
from solver.batch.ramp import stages
from solver.klondike.referee.moves import length

from ..cli.running import json_rows, run
from .test_generate import ids, shuffles

LEVELS = solver.CHOICES["level"]


@pytest.mark.parametrize("rules", [{"draw": 2}, {"draw": 3, "passes": 3}], ids=str)
def test_every_filter_keeps_just_the_shuffles_that_solve_would(rules):
    rated = [result for result in shuffles(5, 50, difficulty=True, **rules) if result.winnable]
    filters = [({"level": level}, lambda result, level=level: result.level == level) for level in LEVELS]
    filters += [
        ({"fair": True}, lambda result: result.fair),
        ({"min_difficulty": 1}, lambda result: result.difficulty > 0.995),
        ({"min_difficulty": 0.996, "max_difficulty": 0.998}, lambda result: 0.996 <= result.difficulty <= 0.998),
    ]
    for options, passes in filters:
        wanted = [result.id for result in rated if passes(result)][:4]
        assert wanted == ids(solver.generate(len(wanted), seed=5, **options, **rules)) != [], options


@pytest.mark.parametrize("passes", [None, 3])
def test_a_deal_is_fair_just_if_an_apps_quick_hints_win_it(passes):
    kinds = set()
    for deal, result in solver.generate(8, seed=4, draw=3, passes=passes, difficulty=True, moves=True).with_results():
        played, sight = [], {"blind": True, "hide_stock": passes is not None}
        while moves := solver.advise(deal, played=played, trials=0, **sight).moves:
            played += moves
        assert result.fair == deal.replay(played).is_won
        assert result.par == length(played if result.fair else result.moves)
        kinds.add(result.fair)
    assert kinds == {True, False}


def test_other_players_win_less_at_each_level():
    pools = [list(solver.generate(40, seed=6, level=level)) for level in LEVELS[:3]]
    for player in (hasty, textbook):
        easy, medium, hard = (sum(game.won for game in solver.play(pool, player, jobs=1)) for pool in pools)
        assert easy > medium > hard and (easy > 24 or player is hasty)


def test_deals_that_the_model_never_wins_are_ordered_by_how_the_advice_fares():
    pool = solver.generate(60, seed=8, min_difficulty=1, difficulty=True, draw=3)
    results = sorted((result for _, result in pool.with_results()), key=lambda result: result.difficulty)
    assert len({result.difficulty for result in results}) > 50
    assert sum(result.fair for result in results[:30]) > sum(result.fair for result in results[30:]) + 3


@pytest.mark.parametrize("count", [1, 3, 7, 365, 1000])
def test_a_ramp_shares_its_deals_equally_among_bands_that_never_overlap(count):
    steps = stages(count, LEVELS, (0, 1))
    by_level = Counter(level for level, _ in steps.elements())
    assert steps.total() == count
    assert {by_level[level] for level in LEVELS} <= {count // 4, count // 4 + 1}
    assert all(before[1] < after[0] for (_, before), (_, after) in pairwise(steps))


@pytest.mark.parametrize(
    ("options", "levels"),
    [
        ({}, LEVELS),
        ({"fair": True}, LEVELS[:3]),
        ({"level": "expert"}, ["expert"]),
        ({"min_difficulty": 0.2, "max_difficulty": 0.4}, LEVELS[:2]),
    ],
    ids=str,
)
def test_a_ramp_rises_and_has_no_deal_twice(options, levels):
    pairs = list(solver.generate(8, seed=9, draw=3, ramp=True, **options).with_results())
    results = [result for _, result in pairs]
    assert len({result.id for result in results}) == 8
    assert list(Counter(result.level for result in results)) == list(levels)
    assert all(before.difficulty <= after.difficulty for before, after in pairwise(results))
    assert all(position.replay(result.moves).is_won and result.par for position, result in pairs)
    assert all(result.fair for result in results) or not options.get("fair")


def test_the_shortest_joins_the_par():
    (row,) = json_rows(run("generate", "--level", "easy", "--ramp", "--shortest", "--draw", 3, "--json"))
    assert row["optimal"] and row["length"] < row["par"]
    assert solver.verify(row["text"], json.dumps(row))
    text = run("generate", "--level", "easy", "--ramp", "--shortest", "--draw", 3).stdout
    assert f"# level: easy\n# fair: yes\n# par: {row['par']}\n# shortest: {row['length']}\n" in text


def test_a_limit_on_states_changes_no_level():
    whole = solver.solve("random:4", draw=3, difficulty=True)
    limited = solver.solve("random:4", draw=3, difficulty=True, max_states=whole.states + 1)
    assert (limited.level, limited.par) == (whole.level, whole.par) == ("hard", 160)


def test_a_csv_from_before_the_levels_is_resumed(here):
    arguments = ("batch", "random:1-4", "--difficulty", "--draw", 3, "--output", "rows.csv")
    run(*arguments)
    lines = (here / "rows.csv").read_text().splitlines()
    assert lines[0].endswith(",level,fair,par") and lines[4].endswith(",hard,true,160")
    (here / "rows.csv").write_text("".join(line.rsplit(",", 3)[0] + "\n" for line in lines[:3]))
    assert run(*arguments, "--resume").exit_code == 0
    assert {line.count(",") for line in (here / "rows.csv").read_text().splitlines()} == {lines[0].count(",") - 3}
