import shutil
from pathlib import Path

import pytest

from ...web.conftest import address, browser, visit  # noqa: F401


@pytest.fixture(autouse=True)
def and_among_those_of_the_second(among_the_released_files):
    shutil.copytree(Path(__file__).parent / "files", ".", dirs_exist_ok=True)
