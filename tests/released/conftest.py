import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def among_the_released_files(tmp_path, monkeypatch):
    shutil.copytree(Path(__file__).parent / "files", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def command():
    """Runs `solve` with the words of a line, checks its exit status, and gives its output."""

    def run(line, status=0, input=""):
        ran = subprocess.run(
            [Path(sys.executable).with_name("solve"), *line.split()],
            input=input,
            capture_output=True,
            encoding="utf-8",
            env=os.environ | {"PYTHONIOENCODING": "utf-8"},
        )
        assert ran.returncode == status, ran.stderr
        return ran.stdout

    return run
