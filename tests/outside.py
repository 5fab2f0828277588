"""Results from other solvers, kept beside the repository. Without them, a test reads a sample, or skips."""

import csv
from pathlib import Path

import pytest

FOLDER = Path(__file__).resolve().parents[2] / "shared" / "data"
SAMPLE = Path(__file__).with_name("outside_sample")


def outside(name):
    folder = FOLDER if FOLDER.is_dir() else SAMPLE
    if folder == SAMPLE and not (SAMPLE / name).exists():
        pytest.skip("the outside results are not beside the repository")
    return folder / name


def rows(name):
    with outside(name).open(newline="") as file:
        found = list(csv.DictReader(file, delimiter="\t"))
    assert found
    return found
