"""A script written against the release's new flags and JSON keys."""

import json
import re
from pathlib import Path

import pytest

from ..test_command import KLONDIKE, LIMITS, RULES, SAMPLE, holds, keys

WAYS = "--build --empty"
FLAGS = {
    "": f"{WAYS} --played --cross-check --trace",
    "verify": f"{WAYS} --played",
    "show": f"{WAYS} --played --template",
    "analyze": WAYS,
    "advise": f"{RULES} {WAYS} {LIMITS} {SAMPLE} --format --played --blind --json",
    "batch": f"{WAYS} --cross-check --most-cards --json",
    "report": "--overwrite",
    "generate": f"{WAYS} -n -j --level --overwrite --quiet -q",
    "serve": "--port --host --browser --no-browser",
}
CHANCE = keys("share low high trials")
ADVICE = KLONDIKE | keys("id moves alternatives position states seconds") | {"stuck": False, "chance": CHANCE}
REVIEW = KLONDIKE | {"verdict": "open", "winnable": None, "review": keys("moves chances costs luck")}


@pytest.mark.parametrize("name", FLAGS)
def test_flags(command, name):
    assert set(FLAGS[name].split()) <= set(re.findall(r"-[\w-]+", command(f"{name} --help")))


def test_advise(command):
    advice = json.loads(command("advise random:6 --draw 3 --blind --trials 5 --seed 1 --json"))
    assert holds(advice, ADVICE | {"id": "random:6"})
    assert holds(advice["alternatives"][0], {"moves": ..., "chance": CHANCE})
    command("advise random:1 --max-states 1", status=3)


def test_a_game_with_unseen_cards_goes_on(command):
    Path("played.txt").write_text("2C 7-F = 2S\n")
    assert holds(json.loads(command("advise klondike-unseen.txt --played played.txt --trials 0 --json")), ADVICE)
    review = json.loads(command("analyze klondike-unseen.txt --played played.txt --json"))
    assert holds(review, REVIEW)
    assert (review["review"]["moves"], len(review["review"]["chances"])) == (["2C 7-F = 2S"], 2)


def test_house_rules(command):
    result = json.loads(command("random:5 --draw 2 --build same-suit --empty any --cross-check --json"))
    assert holds(result, {"verdict": "winnable", "rules": {"draw": 2, "build": "same-suit", "empty": "any"}})
    assert json.loads(command("batch random:1 --vegas --most-cards --json -q"))["most_cards"] == 9
