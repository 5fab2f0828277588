"""Breaks each pruning rule in turn, and sees that a test fails: `python -m benchmarks.mutants [WORDS]`.

The patches are in tests/mutations.toml. Each is built in a copy of this clone, which must have been built in place. Run
this after the last change to a kernel. With WORDS, only the patches whose file or rule has those words are tried.

If no test fails, `--hunt` looks for a game that the broken search gets wrong, to add to the tests as a witness.
It can do so for the verdict engines and for the advice.
"""

import argparse
import random
import re
import shutil
import subprocess
import sys
import time
import tomllib
from contextlib import suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

ROOT = Path(__file__).parents[1]
COPIED = ("solver", "cli", "tests", "benchmarks", "data", "docs", "setup.py", "pyproject.toml")

# For the patches in each folder: the module to build again, and the tests that should notice, the quickest first.
# A test that only pins a count of states would notice any change, and so proves nothing here.
FOLDERS = {
    "klondike/engines/tuned": ("engine.pyx", "klondike/test_pruning klondike/test_search klondike/test_published"),
    "klondike/engines/second": ("engine.pyx", "klondike/test_pruning klondike/test_second_engine"),
    "klondike/shortest": ("search.pyx", "klondike/test_shortest"),
    "klondike/advice": ("adviser.pyx", "advice/test_exact"),
    "klondike/proofs": ("stuck.pyx", "proofs/test_deadlocks"),
    "ten_twenty_thirty/search": ("engine.pyx", "ten_twenty_thirty/test_engine"),
}
_BUILD = """import sys, pathlib, setuptools, setup
setup.FLAGS.append("-O1")
modules = setup.cythonized([pathlib.Path(sys.argv[1])])
setuptools.setup(packages=[], ext_modules=modules, script_args=["build_ext", "--inplace", "--force"])"""


class Patch(NamedTuple):
    file: str
    rule: str
    old: str
    new: str

    def applied(self):
        source = (ROOT / "solver" / self.file).read_text("utf-8")
        if source.count(self.old) != 1:
            raise ValueError(f"{self.file} has the text for {self.rule!r} {source.count(self.old)} times, and not once")
        return source.replace(self.old, self.new)


def patches():
    tables = tomllib.loads((ROOT / "tests" / "mutations.toml").read_text("utf-8"))
    return [Patch(file, rule, *change) for file, rules in tables.items() for rule, change in rules.items()]


def outcome(patch, hunt_seconds):
    """The test that fails under a patch, or `None`."""
    folder = patch.file.rpartition("/")[0]
    module, tests = FOLDERS[folder]
    with TemporaryDirectory() as copy:
        for name in COPIED:
            (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, Path(copy, name))
        Path(copy, "solver", patch.file).write_text(patch.applied(), "utf-8")

        def python(*arguments):
            return subprocess.run([sys.executable, *arguments], cwd=copy, capture_output=True, text=True)

        if (built := python("-c", _BUILD, f"solver/{folder}/{module}")).returncode:
            sys.exit(f"{patch.rule}: the patch doesn't build\n{built.stderr[-2000:]}")
        ran = python("-m", "pytest", "-xq", "-n0", "--timeout=60", *(f"tests/{name}.py" for name in tests.split()))
        if failed := re.search(r"(?m)^FAILED \S+::(.*?)(?: - .*)?$", ran.stdout):
            return failed[1]
        if ran.returncode:
            sys.exit(f"{patch.rule}: the tests didn't run to a verdict\n{ran.stdout[-2000:]}{ran.stderr[-2000:]}")
        if hunt_seconds and ("/engines/" in patch.file or "/advice/" in patch.file):
            hunted = python("-c", f"from benchmarks.mutants import hunt; hunt({patch.file!r}, {hunt_seconds})")
            print(hunted.stdout + hunted.stderr, flush=True)
    return None


def hunt(file, seconds):
    """This runs in the patched copy, and prints the first random game that it gets wrong."""
    from tests.advice.expectimax import TooLarge, small_hidden_game
    from tests.advice.test_exact import check
    from tests.klondike.games import close_game
    from tests.klondike.opinions import any_small_game, assert_no_search_differs

    makers = [close_game] if "/tuned/" in file else [close_game, any_small_game]
    makers, test = ([small_hidden_game], check) if "/advice/" in file else (makers, assert_no_search_differs)
    end = time.process_time() + seconds
    for seed in count(random.getrandbits(40)):
        game = makers[seed % len(makers)](seed)
        try:
            with suppress(TooLarge):
                test(game)
        except (AssertionError, ValueError, RuntimeError):
            return print(f"The next patch gets this game wrong:\n{game}")
        if time.process_time() > end:
            return print("No witness was found for the next patch.")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("words", nargs="*")
    parser.add_argument("--hunt", type=float, default=0, metavar="SECONDS", help="for each patch that no test notices")
    options, missed = parser.parse_args(), 0
    for patch in patches():
        if any(words in f"{patch.file} {patch.rule}" for words in options.words or [""]):
            test = outcome(patch, options.hunt)
            missed += not test
            print(f"{patch.file}: {patch.rule}: {f'caught by {test}' if test else 'NOT CAUGHT'}", flush=True)
    sys.exit(f"No test noticed {missed} of the patches." if missed else 0)


if __name__ == "__main__":
    main()
