"""Random actions at the card table: slips, double taps, Back, reloads, a second tab, and late or lost replies.

`CLUMSY_ACTIONS=20000 pytest tests/web/test_clumsy.py -s` makes a long run. The actions are seeded, but the order of
the replies depends on the machine too.
"""

import json
import os
import random
import re
from collections import Counter
from itertools import chain
from pathlib import Path

import pytest

import solver
from solver.klondike import describe_move
from solver.ten_twenty_thirty import Position as Columns
from solver.ten_twenty_thirty.picks import distinct_picks
from solver.ten_twenty_thirty.referee import Play

from .built import IS_BUILT
from .tables import Player, assert_same_cards, position_of

ACTIONS = int(os.environ.get("CLUMSY_ACTIONS", "125"))
IN_ONE_BROWSER, IN_A_ROW = 1000, 25
SCRIPT = Path(__file__).with_name("clumsy.js").read_text("utf-8")
DATA = Path(__file__).parents[2] / "data"
# Words of JavaScript's own errors, of the server's failures, and of the command line.
NOT_FOR_PLAYERS = re.compile(r"undefined|null|is not a function|Cannot |failed|damaged|<text>|--[a-z]|\w_\w|`")


@pytest.mark.parametrize("seed", range(-(-ACTIONS // IN_ONE_BROWSER)))
@pytest.mark.timeout(900)
@pytest.mark.skipif(IS_BUILT, reason="it imports modules of the table, which the site has bundled")
def test_what_is_shown_is_what_is_stored_and_no_game_goes(visit, seed):
    rng, script = random.Random(seed), f"{{window.clumsySettings = {{seed: {seed}}};\n{SCRIPT}}}"
    page = visit(script=script, is_watched=False)
    Player(page).open_text(rng.choice([(DATA / "unseen.txt").read_text(), str(solver.parse(f"random:{seed}").seen())]))
    tabs = [page, visit(url=page.url.split("#")[0] + "#open", beside=page, script=script, is_watched=False)]
    kept, counts = set(), Counter()
    while counts["actions"] < min(ACTIONS, IN_ONE_BROWSER):
        if (kind := rng.random()) < 0.12:
            page.reload()
            counts["reloads"] += 1
        elif kind < 0.5:
            url, page = page.url, tabs[page is tabs[0]]
            page.evaluate("(hash) => location.hash = hash", url.partition("#")[2])
            if rng.random() < 0.8:  # A tab that keeps up with the game doubles the work.
                tabs[page is tabs[0]].evaluate("location.hash = 'open'")
            counts["changes of tab"] += 1
        found = json.loads(page.evaluate("([seed, count]) => beClumsy(seed, count)", [rng.getrandbits(31), IN_A_ROW]))
        assert not found["losses"]
        for report in found["reports"]:
            assert kept <= set(report["games"]), report["action"]
            kept = set(report["games"])
            assert not NOT_FOR_PLAYERS.search(report.get("notice", "")), report
            counts.update(["actions", check(report)])
    print(seed, dict(counts), len(kept), "games")
    assert counts["klondike"] + counts["10-20-30"] > 0


def check(report):
    """Compare the screen with the stored game, and say what kind of screen it was."""
    game, cards = report["game"], report["cards"]
    if not game:
        return "no game"
    showing = [[face for place, _, face, is_up in sorted(cards) if place == name and is_up] for name in "1234567"]
    if draft := game["draft"]:
        rows = [pile["up"] for pile in draft["piles"]] if game["kind"] == "klondike" else draft["columns"]
        assert showing == [[str(card).replace("10", "T").replace("??", "?") for card in row] for row in rows]
        return "entry"
    if game["kind"] == "10-20-30":
        assert showing == [[str(value).replace("10", "T") for value in column] for column in columns_of(game)]
        return game["kind"]
    position = position_of(game)
    if report["tab"] == "review":
        return "review"
    assert_same_cards(cards, position, game["known"])
    if step := report.get("step"):
        legal = [describe_move(position, move, peek=False).split(",")[0] for move in position.legal_moves()]
        if game["mayUndo"] and game["at"] > 2 * game["moves"][: game["at"]].count("undo"):  # some moves still stand
            legal += ["Take back", "Start the deal again"]
        assert step.replace("\ufe0e", "").startswith(tuple(legal))
    return game["kind"]


def columns_of(game):
    """By the referee, which is told each card's place in the order as it comes."""
    start, variant = Columns.from_dict(game["deal"]), game["rules"]["variant"]
    start = Columns.from_table(start.columns) if start.discards and variant != "shuffle" else start
    play = Play.start(start)._replace(variant=variant)
    for move in chain(game["moves"], [None]):
        while len(play.patterns) == 1:
            play = play.take(*play.patterns)
        if move and move.startswith("take"):
            play = play.take(int(move[-1]))
        elif move and play.needs_order:
            play = play.reveal(int(move)).deal()
        elif move:
            assert play.stock[0] == int(move)
            play = play.deal()
    while len(distinct_picks(play)) == 1:  # picks that come to the same are not asked
        play = play.take(play.patterns[0])
    return play.columns
