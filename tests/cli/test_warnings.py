"""What can't apply is never dropped in silence, and what differs in an app is told."""

from pathlib import Path
from subprocess import PIPE

import pytest

import solver
from solver.klondike import DRAW

from .running import json_rows, posix, run, start

UNSEEN = Path(__file__).parents[2] / "data" / "unseen.txt"


@pytest.mark.parametrize(
    ("deal", "name", "value"),
    [
        (UNSEEN, "shortest", True),
        (UNSEEN, "difficulty", True),
        ("random:1", "policy", "nonsense"),
        ("game: 10-20-30\nrandom:1", "shortest", True),
        ("game: 10-20-30\nrandom:1", "worry_back", False),
        ("game: klondike\nrandom:1", "variant", "choice"),
    ],
)
def test_an_option_that_cannot_apply_is_named_and_changes_nothing(deal, name, value):
    with pytest.warns(solver.DealWarning, match=f"option {name} is ignored"):
        result = solver.solve(deal, trials=20, **{name: value})
    plain = solver.solve(deal, trials=20)
    assert (result.verdict, result.odds, result.moves) == (plain.verdict, plain.odds, plain.moves)


def test_the_command_warns_once_on_standard_error():
    ran = run("random:1-3", "--game", "10-20-30", "--draw", 3, "--trials", 0, "--json")
    assert (ran.exit_code, len(json_rows(ran))) == (0, 3)
    assert ran.stderr.count("Warning: the option draw is ignored") == 1
    assert not run("random:1", "--draw", 3, "--no-worry-back", "--difficulty").stderr


def test_max_states_bounds_a_huge_number_of_trials():
    with pytest.warns(solver.DealWarning, match="has no difficulty, as a limit"):
        result = solver.solve("random:1", difficulty=True, trials=10**9, max_states=1000)
    assert (result.verdict, result.difficulty, result.states) == ("winnable", None, 1000)
    assert "difficulty" in solver.analyze("random:1", trials=10**9, max_states=10**4).undecided
    # Each way is won without a search.
    easy = "foundations: TC TD TH TS\nstock: unknown\n" + "".join(f"pile {number}: -\n" for number in range(1, 8))
    assert solver.solve(easy, trials=10**9, max_states=100).verdict == "undecided"


def test_a_solution_says_what_differs_in_the_app():
    for number in range(1, 40):
        moves = solver.solve(f"kpat:{number}", draw=3).moves
        if moves:
            takes_back = any(move.source == "F" for move in moves)
            ending = "Add --no-worry-back." if takes_back else "This solution doesn't."
            assert run(f"kpat:{number}", "--draw", 3).stdout.strip().endswith(ending)
    assert "KPatience" not in run("kpat:1").stdout + run("kpat:1", "--draw", 3, "--no-worry-back").stdout

    first_draw = solver.solve("pysolfc:24").moves.index(DRAW) + 1
    assert f"makes the first draw itself, so skip move {first_draw} " in run("pysolfc:24").stdout
    assert "PySolFC" not in run("pysolfc:24", "--played", "-", input="draw").stdout


@posix("a shell that can close a stream")
@pytest.mark.parametrize(
    ("command", "status", "message"),
    [
        ("solve random:1 >&-", 2, b"standard output is closed"),
        ("solve random:1 --json >&-", 2, b"standard output is closed"),
        ("solve batch random:1-2 >&-", 2, b"standard output is closed"),
        ("solve show - <&-", 2, b"no deal"),
        ("solve random:14 --check 2>&- <&-", 1, b""),
        ("solve batch random:1-2 2>&-", 0, b""),
    ],
)
def test_a_closed_stream(command, status, message):
    with start(command, stdout=PIPE, stderr=PIPE) as process:
        assert message in process.communicate()[1]
    assert process.returncode == status


@pytest.mark.parametrize(
    ("function", "name"),
    [
        *((solver.advise, name) for name in ("shortest", "difficulty", "most_cards", "cross_check")),
        *((solver.is_winnable, name) for name in ("shortest", "difficulty", "most_cards")),
        (solver.analyze, "shortest"),
        (solver.analyze, "cross_check"),
    ],
)
def test_an_option_of_another_function_is_named(function, name):
    with pytest.warns(solver.DealWarning, match=f"option {name} is ignored"):
        function("random:1", **{name: True})


def test_a_cross_check_leaves_a_trace():
    assert "both agree" in run("random:14", "--cross-check").stdout
    assert json_rows(run("batch", "random:1", "--cross-check"))[0]["cross_checked"] is True
    assert "cross_checked" not in json_rows(run("random:1", "--json"))[0]
    assert solver.solve("random:1", cross_check=True, max_states=1).cross_checked is None
