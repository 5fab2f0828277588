"""The release's files open whole, and its unfinished batches resume."""

import json
from pathlib import Path

import pytest

import solver
from solver import klondike, ten_twenty_thirty

from ..test_files import rows_of, words


@pytest.mark.parametrize(
    ("name", "game"), [("klondike.json", klondike), ("house-unseen.json", klondike), ("tens.json", ten_twenty_thirty)]
)
def test_a_position_as_json_opens_whole(name, game):
    data = json.loads(Path(name).read_text())
    position = solver.load(name)
    assert position == solver.parse(data) == game.Position.from_dict(data)
    assert position.to_dict().items() >= data.items()


def test_and_means_the_same():
    position = solver.load("klondike.json")
    assert (words(position.stock[:2]), words(position.waste), position.foundations) == ("QH AC", "JS TD", (0, 0, 2, 0))
    assert (words(position.piles[4].down), words(position.piles[4].up)) == ("QD 2D 8C 6D", "6H 5S")
    assert solver.is_winnable(position) is False
    position = solver.load("house-unseen.json")
    assert position.rules == klondike.Rules(3, 5, False, "any-suit", "any")
    assert (position.redeals_used, len(position.unseen)) == (3, 14)
    assert solver.load("tens.json") == solver.load("random:1", game="10-20-30")


def test_a_deal_and_its_solution_under_house_rules(command):
    assert solver.load("house.txt") == solver.load("random:5", draw=2, build="same-suit", empty="any")
    command("verify house.txt house.solution")


@pytest.mark.parametrize("name", ["house.jsonl", "house.csv"])
def test_an_unfinished_batch_under_house_rules_is_resumed(command, name):
    whole_rows, _, torn_row = Path(name).read_bytes().rpartition(b"\n")
    assert torn_row
    options = "--build any-suit --empty any --vegas --most-cards --cross-check"
    command(f"batch pool-house.txt random:1-8 {options} --output {name} --resume")
    assert Path(name).read_bytes().startswith(whole_rows)
    assert [(row["id"], int(row["most_cards"])) for row in rows_of(name)[8:]] == [
        (f"random:{n}", 52) for n in (6, 7, 8)
    ]
    assert solver.summarize(name).by_rules[klondike.Rules(1, 1, True, "any-suit", "any")].wins == 11


@pytest.mark.parametrize("name", ["pool-level.txt", "pool-house.txt"])
def test_a_pool_opens(name):
    assert [deal.error for deal in solver.load_all(name)] == [None] * 3


@pytest.mark.parametrize("name", ["table-copied.json", "table-known.json"])
def test_a_stored_game_opens_where_it_was_left(visit, address, name):
    stored = Path(name).read_text()
    game = json.loads(stored)["game"]
    position = solver.parse(game["deal"], played=game["played"])
    storage = [{"origin": address.rstrip("/"), "localStorage": [{"name": "patience-solver:1", "value": stored}]}]
    page = visit(storage_state={"cookies": [], "origins": storage})
    places = {str(number): pile.up for number, pile in enumerate(position.piles, 1)} | {"W": position.waste[-1:]}
    for place, cards in places.items():
        for card in cards:
            page.wait_for_selector(f"[data-place='{place}'][data-card='{card}']")
    kept = page.evaluate("JSON.stringify(localStorage)")
    assert all(move in kept for move in game["played"])
