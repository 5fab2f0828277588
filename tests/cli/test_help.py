"""What the command says about itself."""

import re
import sys

import pytest
from patience_solver_cli.main import COMMANDS

from .running import run


def test_help_is_a_command():
    assert run("help").stdout == run("--help").stdout
    assert run("help", "batch").stdout == run("batch", "--help").stdout


def test_no_summary_is_cut_off_and_the_manual_is_named():
    text = run("--help").stdout
    summaries = re.findall(rf"(?m)^  (?:{'|'.join(COMMANDS)})  +(.*)", text)
    assert len(summaries) == len(COMMANDS) and not any(summary.endswith("...") for summary in summaries)
    assert "docs/" in text


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_options_come_in_short_lists(command):
    sections = run(*command.split(), "--help").stdout.split("\n\n")
    assert 0 < max(len(re.findall("(?m)^  -", section)) for section in sections) <= 10


def test_generate_offers_nothing_about_a_file_that_it_does_not_read():
    text = run("generate", "--help").stdout
    assert "--draw" in text and "--format" not in text and "file's" not in text


def test_a_missing_extra_can_be_installed_from_anywhere(monkeypatch):
    monkeypatch.setitem(sys.modules, "solver.server", None)
    assert run("serve").stderr.endswith(": pip install fastapi uvicorn\n")
