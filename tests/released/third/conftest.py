import shutil
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def and_among_those_of_the_third(among_the_released_files):
    shutil.copytree(Path(__file__).parent / "files", ".", dirs_exist_ok=True)
