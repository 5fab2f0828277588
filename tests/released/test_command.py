"""A script written against the release's documented flags, JSON keys, CSV columns and exit statuses."""

import json
import re
from pathlib import Path

import pytest

RULES = "--game --draw --passes --worry-back --no-worry-back --vegas --variant"
LIMITS = "--timeout --max-states --memory"
SAMPLE = "--trials --seed"
FLAGS = {
    "": f"{RULES} {LIMITS} {SAMPLE} --format --shortest --difficulty --html --policy --check --json --to --version",
    "verify": f"{RULES} --format --json",
    "show": f"{RULES} --format --json --to",
    "analyze": f"{RULES} {LIMITS} {SAMPLE} --format --played --most-cards --quick --json --html",
    "batch": f"""{RULES} {LIMITS} {SAMPLE} --format --output -o --overwrite --resume --retry --to --jobs -j --moves
        --shortest --difficulty --policy --verify --plot --quiet -q --scheduler""",
    "report": "--json --plot",
    "generate": f"""{RULES} --count --seed --verdict --min-difficulty --max-difficulty --to --moves --difficulty --json
        --max-states --memory --jobs --output -o --scheduler""",
}
KLONDIKE = {"version": 1, "game": "klondike", "rules": {"draw": 3, "passes": None, "worry_back": True}}


def holds(found, expected):
    """Whether `found` has every key and value of `expected`, at any depth. A value of `...` stands for any."""
    if isinstance(expected, dict):
        return all(key in found and holds(found[key], value) for key, value in expected.items())
    return expected is ... or found == expected


def keys(names):
    return dict.fromkeys(names.split(), ...)


@pytest.mark.parametrize("name", FLAGS)
def test_flags(command, name):
    assert set(FLAGS[name].split()) <= set(re.findall(r"-[\w-]+", command(f"{name} --help")))


def test_json_results(command):
    deals = "draw: 3\nrandom:1\n5C AS\n"
    won, bad = map(json.loads, command("- --to json --difficulty", status=2, input=deals).splitlines())
    assert holds(won, KLONDIKE | {"verdict": "winnable", "winnable": True, "difficulty": 1.0})
    assert holds(won, keys("id moves length states seconds"))
    assert holds(bad, {"verdict": "error", "game": None, "rules": None, "winnable": None} | keys("id error"))

    shortest = json.loads(command("klondike-midgame.txt --shortest --json --check --html page.html"))
    assert holds(shortest, {"length": 92, "optimal": True, "lower_bound": 92})
    assert "<script" in Path("page.html").read_text(encoding="utf-8")

    lost = json.loads(command("random:14 --json --passes unlimited --memory 64M --timeout 60"))
    assert holds(lost, {"id": "random:14", "verdict": "unwinnable", "winnable": False, "reason": ...})

    unseen = json.loads(command("klondike-unseen.txt --json --trials 100 --seed 3 --check", status=3))
    assert holds(unseen, {"verdict": "open", "winnable": None, "odds": {"share": 0.22} | keys("low high trials")})

    contest = json.loads(command("random:38 --variant contest --json"))
    assert holds(contest, {"game": "10-20-30", "rules": {"variant": "contest"}, "verdict": "forced-win"})
    assert holds(contest, {"cards_dealt": 267, "evidence": {"lines": ...}})
    assert command("random:38 --to judge") == "Win : 267\n"


@pytest.mark.parametrize(
    ("line", "status"),
    [("random:14 --check", 1), ("missing.txt", 2), ("random:1 --draw 0", 2), ("random:1 --max-states 3", 3)],
)
def test_exit_statuses(command, line, status):
    command(line, status)


def test_verify(command):
    rejected = json.loads(command("verify random:1 - --draw 3 --json", status=1, input="5C 1-2"))
    assert holds(rejected, KLONDIKE | {"accepted": False, "message": ...})


def test_show(command):
    shown = json.loads(command("show random:1 --draw 3 --to deck --json"))
    assert holds(shown, KLONDIKE | {"id": "random:1", "text": Path("klondike-deck.txt").read_text()})
    for name in ("pysol", "digits", "solvitaire"):
        assert command(f"show random:1 --to {name}") == Path(f"{name}.txt").read_text()
    assert command("show random:5 --draw 3 --passes 4 --no-worry-back") == Path("klondike-rules.txt").read_text()


def test_analyze(command):
    Path("played.txt").write_text("draw\n")
    analysis = json.loads(command("analyze random:21 --draw 3 --played played.txt --most-cards --json"))
    review = {"moves": ["draw"], "last_winnable": 1, "first_lost": None, "fatal_move": None}
    assert holds(analysis, KLONDIKE | {"review": review, "fewest_passes": 4, "difficulty": 0.955, "most_cards": 52})
    command("analyze random:21 --quick --max-states 3", status=3)


def test_batch_and_report(command):
    header = command("batch random:1-2 --to csv --max-states 3", status=3).splitlines()[0]
    assert set(header.split(",")) >= set(Path("plain.csv").read_text().splitlines()[0].split(","))

    rows = command("batch pool.txt missing.txt -j 2 -q --verify", status=2)
    released = json.loads(Path("plain.jsonl").read_text().splitlines()[0])
    assert holds(json.loads(rows.splitlines()[0]), released | keys("states seconds"))

    report = json.loads(command("report - --json", input=rows))
    rate = {"deals": 5, "wins": 5, "unknown": 0, "share": 1.0} | keys("low high")
    assert holds(report, {"version": 1, "rows": 6, "counts": {"winnable": 5, "error": 1}, "rate": rate, "states": ...})
    assert holds(report["seconds"], keys("total mean median p90 p99 p99.9 max"))
    assert holds(report["by_rules"][0], {"game": "klondike", "rules": KLONDIKE["rules"], "rate": rate})
    assert holds(report["hardest"][0], keys("id verdict states seconds"))


def test_generate(command):
    kept = json.loads(command("generate --count 1 --draw 3 --to deck --json"))
    assert holds(kept, KLONDIKE | {"id": "random:1", "verdict": "winnable", "winnable": True})
    assert kept["text"] == Path("klondike-deck.txt").read_text()
