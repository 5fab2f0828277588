"""The release's files open whole, and its unfinished batches resume."""

import csv
import json
from pathlib import Path

import pytest

import solver
from solver import klondike, ten_twenty_thirty


def words(cards):
    return " ".join(map(str, cards))


def test_a_klondike_game_in_play():
    position = solver.load("klondike-midgame.txt")
    assert (position.rules, position.redeals_used) == (klondike.Rules(draw=3), 4)
    assert position.foundations == (0, 1, 2, 2)
    assert words(position.stock) == "8D JC 6C 6H"
    assert words(position.waste) == "KH 2C 5H 9C 5S TC 4C 7D 4S 8S TD KC 3S 6S"
    assert [(words(pile.down), words(pile.up)) for pile in position.piles] == [
        ("", ""),
        ("", ""),
        ("9H", "3H"),
        ("7H JS", "TH 9S 8H 7S 6D 5C 4D 3C"),
        ("3D AC", "2D"),
        ("QH 5D 4H KS", "QC JH TS 9D 8C"),
        ("QD KD 7C JD", "QS"),
    ]


def test_a_klondike_game_with_unseen_cards():
    position = solver.load("klondike-unseen.txt")
    assert [pile.down for pile in position.piles] == [(solver.UNSEEN,) * count for count in (0, 0, 1, 1, 4, 5, 3)]
    assert (len(position.unseen), words(position.waste), position.redeals_used) == (14, "8S 7C", 3)


def test_a_table_of_ten_twenty_thirty():
    position = solver.load("tens-table.txt")
    assert position.columns[:3] == ((5, 8, 8, 10, 1), (), (9, 10, 8, 9, 5))
    assert position.columns[3:] == ((10, 7), (10, 2), (10, 7, 2, 10), (10, 4, 10, 7))
    assert (position.discards, position.stock_known) == ((1, 1, 3, 3, 4, 6, 6, 7, 9), False)
    assert position.rules == ten_twenty_thirty.Rules(variant="shuffle")


@pytest.mark.parametrize(
    ("name", "source", "rules"),
    [
        ("klondike-rules.txt", "random:5", {"draw": 3, "passes": 4, "worry_back": False}),
        ("klondike-deck.txt", "random:1", {"draw": 3}),
        ("pysol.txt", "random:1", {}),
        ("digits.txt", "random:1", {}),
        ("solvitaire.txt", "random:1", {}),
        ("tens-new.txt", "random:88710", {"game": "10-20-30"}),
        ("tens-choice-deck.txt", "random:6", {"variant": "choice"}),
        ("tens-contest-deck.txt", "random:38", {"variant": "contest"}),
    ],
)
def test_a_new_deal_with_its_rules(name, source, rules):
    assert solver.load(name) == solver.load(source, **rules)


@pytest.mark.parametrize("form", ["piped", "terminal", "json"])
@pytest.mark.parametrize("deal", ["klondike-deck", "klondike-midgame", "tens-table", "tens-choice-deck"])
def test_a_solution_is_accepted(command, deal, form):
    assert json.loads(command(f"verify {deal}.txt {deal}.{form} --json"))["accepted"] is True


def test_a_judges_line_is_accepted(command):
    command("verify tens-contest-deck.txt tens-contest-deck.judge")


def rows_of(name):
    lines = Path(name).read_text(encoding="utf-8").splitlines()
    return list(csv.DictReader(lines) if name.endswith(".csv") else map(json.loads, lines))


@pytest.mark.parametrize("name", ["plain.jsonl", "plain.csv", "moves.jsonl", "moves.csv"])
def test_an_unfinished_batch_is_reported_on_and_resumed(command, name):
    assert solver.summarize(name).counts == {"winnable": 8, "open": 3}
    whole_rows, _, torn_row = Path(name).read_bytes().rpartition(b"\n")
    assert torn_row

    moves = "--moves" if name.startswith("moves") else ""
    command(f"batch pool.txt pool-tens.txt random:11-16 {moves} --output {name} --resume")

    assert Path(name).read_bytes().startswith(whole_rows)
    added = rows_of(name)[11:]
    assert [row["id"] for row in added] == ["random:14", "random:15", "random:16"]
    assert [row["verdict"] for row in added] == ["unwinnable", "winnable", "winnable"]
    assert bool(added[-1].get("moves")) == bool(moves)
    assert solver.summarize(name).counts == {"winnable": 10, "unwinnable": 1, "open": 3}


@pytest.mark.parametrize(("name", "count"), [("pool.txt", 5), ("pool-band.txt", 3), ("pool-tens.txt", 3)])
def test_a_pool_opens(name, count):
    assert [deal.error for deal in solver.load_all(name)] == [None] * count


@pytest.mark.parametrize(
    ("source", "face_up"),
    [
        ("random:123", "KC 7D 7S QD JH AH 5D"),
        ("pysolfc:123", "7H TS TH 2S QH 4D 2H"),
        ("pysolfc-ms:123", "7H TS TH 2S QH 4D 2H"),
        ("kpat:123", "7C 3C AH 4S 4D TH 7H"),
        ("greenfelt:123", "QH 8S QC 9S TS 9H 5H"),
        ("solvitaire:123", "TS 5S 7C 3D AS AC TH"),
        ("klondike-solver:123", "6S QC 6H 3C TD AD 7S"),
        ("ksolve:123", "JS AH 4S 7C 5H 6D 6H"),
        ("microsoft:123", "7H 7D AD 9C 5C 2C KH"),
    ],
)
def test_a_deals_number_names_the_same_deal(source, face_up):
    assert " ".join(str(pile.up[0]) for pile in solver.load(source).piles) == face_up
