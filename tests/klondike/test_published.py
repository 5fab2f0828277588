"""The verdict search against other solvers' results."""

import random
from itertools import groupby

import pytest

from solver.batch.rows import Rows
from solver.formats.numbered import decks
from solver.kernel.limits import Budget
from solver.klondike import Position, Rules
from solver.klondike.engines.tuned.engine import Engine

from ..outside import rows
from .schedules import random_engine, verdict
from .tables import cards


def rules_of(row):
    passes = row.get("passes", "unlimited")
    return Rules(int(row["draw"]), None if passes == "unlimited" else int(passes), row.get("worry_back") != "false")


def verdicts(table, rules):
    numbered = (row["deal"].split(":") for row in table)
    chunk = b"".join(decks(scheme, int(number), 1) for scheme, number in numbered)
    return [outcome.verdict for outcome in Rows.decided(Engine(Budget()), chunk, rules)]


@pytest.mark.parametrize("draw", [1, 3])
def test_numbered_deals(draw):
    table = rows("klondike-verdicts.tsv")
    assert verdicts(table, Rules(draw)) == [row[f"draw{draw}"] for row in table]


@pytest.mark.parametrize("name", ["klondike-rules.tsv", "klondike-hard.tsv"])
def test_house_rules_and_hard_deals(name):
    for rules, group in groupby(sorted(rows(name), key=lambda row: str(rules_of(row))), rules_of):
        table = list(group)
        assert verdicts(table, rules) == [row["verdict"] for row in table], rules


def test_the_verdicts_published_with_shortest_solutions():
    for draw in 1, 3:
        table = [row for row in rows("klondike-shortest.tsv") if row[f"draw{draw}"] != "-"]
        expected = ["winnable" if row[f"draw{draw}"].isdigit() else "unwinnable" for row in table]
        assert verdicts(table, Rules(draw)) == expected


def test_traps_under_many_schedules():
    for row in rows("klondike-traps.tsv"):
        rules = rules_of(row)
        position = Position.deal(cards(row["deck"]), rules)
        winnable = row["verdict"] == "winnable"
        assert verdict(Engine(Budget()), position) is winnable, row["why"]
        found = [verdict(random_engine(random.Random(seed), max_states=20_000), position) for seed in range(40)]
        assert set(found) - {None} == {winnable}, row["why"]
        assert found.count(None) < 20, row["why"]
