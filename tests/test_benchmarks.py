"""The benchmarks are too slow to run here, but they must keep up with the names that they import."""

from importlib import import_module
from pathlib import Path

import pytest

from benchmarks import mutants


@pytest.mark.parametrize("name", [path.stem for path in sorted(Path(__file__).parents[1].glob("benchmarks/*.py"))])
def test_a_benchmark_imports_and_says_what_it_does(name):
    try:
        assert import_module(f"benchmarks.{name}").__doc__
    except ModuleNotFoundError as error:
        if error.name not in ("resource", "benchmarks.training", "tests.klondike.oracle"):
            raise
        pytest.skip(f"{error.name} needs Unix or an editable install")


@pytest.mark.skipif(not Path(__file__).parents[1].joinpath("solver").is_dir(), reason="this needs the sources")
def test_each_patch_that_breaks_a_pruning_rule_still_applies():
    assert all(patch.new in patch.applied() for patch in mutants.patches())
