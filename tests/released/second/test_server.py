"""A client of the release's three routes, and the games that its card table kept in a browser."""

import inspect
import json
from pathlib import Path

import pytest

import solver

from ...web.serving import ask
from ..test_command import KLONDIKE, holds, keys
from .test_command import ADVICE, REVIEW

OPTIONS = {"game": "klondike", "draw": 3, "passes": "unlimited", "worry_back": True, "vegas": False, "variant": None}
OPTIONS |= {"build": "alternate", "empty": "king", "format": None, "timeout": 10, "max_states": 10**7, "seed": 1}


def test_the_routes(address):
    position = json.loads(Path("klondike.json").read_text())
    unseen = {"deal": Path("klondike-unseen.txt").read_text(), "played": ["2C 7-F = 2S"]}
    findings = {"shortest": False, "difficulty": True, "most_cards": True, "cross_check": True, "policy": None}
    marked = KLONDIKE | {"winnable": True, "most_cards": 52} | keys("hint marks moves position undecided")
    for path, body, expected in [
        ("solve", {"deal": "random:1", "played": "8H 2-5"} | OPTIONS | findings, {"winnable": True, "moves": ...}),
        ("solve", {"deal": position}, KLONDIKE | {"verdict": "unwinnable", "winnable": False, "reason": ...}),
        ("solve", {"deal": "random:1", "max_states": 1}, {"verdict": "undecided", "winnable": None}),
        ("solve", {"deal": "random:38", "variant": "contest", "draw": 3, "game": "10-20-30"}, keys("warnings")),
        ("advise", {"deal": "random:1", "blind": True, "trials": 0} | OPTIONS, ADVICE),
        ("advise", unseen | {"trials": 0}, ADVICE),
        ("analyze", {"deal": "random:1", "quick": True, "most_cards": True} | OPTIONS, marked),
        ("analyze", unseen, REVIEW),
    ]:
        status, reply = ask(address, f"/api/{path}", body)
        assert status == 200 and holds(reply, expected), (path, body, reply)
    assert ask(address, "/openapi.json")[1]["paths"].keys() >= {"/api/solve", "/api/advise", "/api/analyze"}


def test_the_refusals(address):
    for status, body, headers in [
        (400, {"deal": "no deal"}, {}),
        (403, {"deal": "random:1"}, {"Host": "example.org"}),
        (415, {"deal": "random:1"}, {"Content_Type": "text/plain"}),
        (422, {"deal": "random:1", "max_states": 1}, {}),
    ]:
        found, reply = ask(address, "/api/advise", body, **headers)
        assert (found, type(reply["error"])) == (status, str)


def test_serve():
    from solver.server import serve

    assert list(inspect.signature(serve).parameters)[:2] == ["host", "port"]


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
