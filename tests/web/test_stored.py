"""Games that the table at commit fa9419d kept in a browser, and links that it gave, open whole.

That table wrote the files in stored/, which are never made again. storage.json is its localStorage, and shown.json
is what its screen showed of each game and each link.
"""

import json
from pathlib import Path

import pytest

from .tables import CARDS, PREFIX, QUICK_ADVICE, Player

FOLDER = Path(__file__).with_name("stored")
STORAGE, SHOWN = (json.loads((FOLDER / name).read_text("utf-8")) for name in ("storage.json", "shown.json"))
WITH_STORAGE = f"{QUICK_ADVICE} Object.assign(localStorage, {json.dumps(STORAGE)});"


def cards_on(player):
    """Each card by its place, with a star if it is face down."""
    cards = sorted(player.page.evaluate(CARDS))
    return " ".join(f"{place}:{face}{'' if is_up else '*'}" for place, _, face, is_up in cards)


def assert_shows(player, cards):
    """In 10-20-30 that table drew the stock and the discards, which this one only counts."""
    if player.game["kind"] == "10-20-30":
        assert player.text("#facts") == f"Stock {cards.count('S:')} · Discards {cards.count('D:')}"
        cards = " ".join(card for card in cards.split() if card[0].isdigit())
    assert cards_on(player) == cards


def go_to(player, address):
    player.page.evaluate("(hash) => location.hash = hash", address)
    player.page.wait_for_selector("#board .pt-card")
    player.settle()


@pytest.mark.parametrize("name", SHOWN["games"])
def test_a_stored_game_opens_with_its_plan_and_its_history(visit, name):
    shown = SHOWN["games"][name]
    stored = json.loads(STORAGE[PREFIX + shown["id"]])
    player = Player(visit(script=WITH_STORAGE))
    go_to(player, f"game/{shown['id']}")
    assert_shows(player, shown["cards"])
    opened = cards_on(player)
    assert player.text("#name") == stored["now"]["name"]
    steps = player.page.locator("#plan li:not(.done)").all_inner_texts()
    assert [step.replace("\ufe0e", "") for step in steps] == shown["steps"]

    def press(button, times):
        player.page.evaluate(f"for (let n = 0; n < {times}; n++) document.getElementById('{button}').click()")
        player.settle()

    press("redo", len(stored["future"]))
    redone, changes = cards_on(player), len(stored["past"]) + len(stored["future"])
    assert (redone != opened) == bool(stored["future"])
    press("undo", changes)
    assert (player.game["moves"], player.page.get_attribute("#undo", "aria-disabled")) == ([], "true")
    press("redo", changes)
    assert (cards_on(player), player.game["name"]) == (redone, stored["now"]["name"])


@pytest.mark.parametrize("name", SHOWN["links"])
def test_a_link_opens_its_game(visit, name):
    shown = SHOWN["links"][name]
    player = Player(visit())
    go_to(player, shown["link"])
    assert_shows(player, shown["cards"])
    for part in ("name", "kind", "rules", "goal", "moves", "isDealt"):
        assert player.game[part] == shown[part]
