"""A long run of real_player.py: `python -m tests.web.real_games --games 300 --log games.jsonl`."""

import json
import shutil
import sys
from collections import Counter
from contextlib import nullcontext
from itertools import count
from pathlib import Path

import click

from .conftest import AS_SAFARI_16, FLAGS
from .real_player import RealPlayer
from .serving import serving


def play_game(browser, url, number, **settings):
    """What the player did in a game that passed. It has a browser's storage to itself."""
    faults = []
    with browser.new_context(reduced_motion="reduce") as context:

        def open_page(address, script):
            page = context.new_page()
            page.add_init_script(AS_SAFARI_16 + script)
            page.on("pageerror", faults.append)
            page.goto(f"{url}#{address}")
            return page

        player = RealPlayer(number, open_page, **settings)
        try:
            did = player.play()
        except Exception as error:
            raise AssertionError(f"{error}. The last taps were {player.screen.taps[-12:]}") from error
    assert not faults, faults
    return did


@click.command()
@click.option("--games", default=300, help="How many games to play.")
@click.option("--first", default=1, help="The number of the first game.")
@click.option("--log", type=Path, required=True, help="A line for each game. Those that are in it aren't played again.")
@click.option("--url", help="A table that is being served already, such as an earlier release's.")
@click.option("--way-out", is_flag=True, help="Go on with Undo whenever that is offered, and count only such games.")
def main(games, first, log, url, way_out):
    """Play real games through the card table. The status is 1 if any failed."""
    from playwright.sync_api import sync_playwright

    log.touch()
    rows = {row["game"]: row for row in map(json.loads, log.read_text().splitlines())}
    numbers = []
    with nullcontext((None, url)) if url else serving() as (_, url), sync_playwright() as driver:
        chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        browser = driver.chromium.launch(executable_path=chromium, args=FLAGS)
        for number in count(first):
            if len(numbers) == games:
                break
            if number not in rows:
                try:
                    rows[number] = {"game": number, "did": +play_game(browser, url, number, way_out=way_out)}
                except AssertionError as error:
                    rows[number] = {"game": number, "failure": str(error)}
                with log.open("a") as file:
                    print(json.dumps(rows[number]), file=file)
            if not way_out or "failure" in rows[number] or "way out" in rows[number]["did"]:
                numbers.append(number)
    failed = [rows[number] for number in numbers if "failure" in rows[number]]
    for row in failed:
        print(f"Game {row['game']}: {row['failure']}")
    did = sum((Counter(rows[number].get("did")) for number in numbers), Counter())
    print(", ".join(f"{what}: {times}" for what, times in sorted(did.items())))
    print(f"{games} games, of which {len(failed)} failed.")
    sys.exit(bool(failed))


if __name__ == "__main__":
    main()
