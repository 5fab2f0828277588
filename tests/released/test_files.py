"""The release's files open whole, its unfinished batches resume, and its seeds give the same again."""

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


def deals_and_ratings(pool):
    """A pool's lines, without the comments that a better search or wording may change."""
    return [line for line in pool.splitlines() if not line.startswith("#") or line.startswith("# difficulty:")]


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("pool.txt", "--count 5 --seed 1 --draw 3"),
        ("pool-band.txt", "--count 3 --seed 2 --min-difficulty 0.2 --max-difficulty 0.6 --difficulty --moves"),
        ("pool-tens.txt", "--count 3 --seed 3 --variant choice --verdict open"),
    ],
)
def test_a_seed_gives_the_same_pool(command, name, options):
    released = Path(name).read_text(encoding="utf-8")
    assert deals_and_ratings(command(f"generate {options}")) == deals_and_ratings(released)
    assert all(result.error is None for result in solver.solve_many([Path(name)]))


def test_a_seed_gives_the_same_difficulty():
    def ratings(**options):
        return [solver.solve(f"random:{number}", difficulty=True, **options).difficulty for number in (2, 3, 4, 5)]

    assert ratings() == [1.0, 0.07, 0.63, 0.295]
    assert ratings(seed=3, trials=50) == [1.0, 0.04, 0.6, 0.28]


def test_a_seed_gives_the_same_odds():
    odds = solver.solve(Path("klondike-unseen.txt"), trials=100, seed=3).odds
    assert (odds.share, odds.low, odds.high, odds.trials) == pytest.approx((0.22, 0.15001282, 0.31070354, 100))

    odds = solver.solve("random:1", game="10-20-30", trials=500, seed=3, policy="look-ahead").odds
    assert (odds.share, odds.endless, odds.columns_left) == (0.002, 4, (1, 0, 5, 22, 47, 137, 284, 0))

    released = json.loads(Path("tens-table.json").read_text())["odds"]
    odds = solver.solve(Path("tens-table.txt"), trials=200, policy="pattern-order").to_dict()["odds"]
    assert json.loads(json.dumps({key: odds[key] for key in released})) == released
