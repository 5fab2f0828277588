"""Errors, warnings and reasons are data, which the library, the command and the table each put in their own words."""

import pickle

import pytest

import solver
from solver import Card, DealError, Message, Move
from solver.web.words import PLAYER, for_players

from .cli.running import run
from .deals import deck_line


def refusal(*arguments, **options):
    with pytest.raises(DealError) as caught:
        solver.parse(*arguments, **options)
    return caught.value.message


def test_an_illegal_move_has_its_place_and_its_cards():
    message = refusal("random:1", played="draw\n5C 1-2")
    assert (message.kind, message.place.move, message.values["move"]) == ("illegal-move", 2, Move.parse("5C 1-2"))
    assert message.values["why"].values == {"card": Card(5, "C"), "top": Card(8, "H")}
    assert message == "move 2, 5C 1-2: 5C doesn't go on 8H"
    assert for_players(message) == "Move 2, 5♣ from pile 1 to pile 2: 5♣ doesn't go on 8♥."


def test_a_readers_error_has_its_line_and_its_cards():
    message = refusal("# mine\n\n" + deck_line(1).replace("AS", "KH"))
    assert (message.kind, message.place) == ("wrong-deck", ("<text>", 3, None))
    doubled, missing = message.values["faults"]
    assert (doubled.values["cards"], missing.values["cards"]) == ([Card(13, "H")], [Card(1, "S")])
    assert for_players(message) == "Line 3: wrong deck: K♥ twice; A♠ missing."


def test_each_front_end_gives_its_own_remedy():
    text = str(solver.parse("random:1")).replace("pile", "Tableau")
    assert refusal(text).endswith("give format='sigoden' or format='position'")
    assert run("-", input=text).stderr.endswith("give --format sigoden or --format position\n")
    assert "give --format sigoden" in run("batch", "-", input=text).stdout
    assert for_players(refusal(text)).endswith("whose stock starts with it.")


def test_a_reason_and_a_warning_have_their_values():
    stuck = solver.solve("random:14").reason.values["parts"][0]
    assert (stuck.kind, stuck.values["card"], stuck.values["pile"]) == ("stuck-card", Card(10, "C"), 6)
    assert stuck.told(PLAYER).startswith("10♣ in pile 6 can never be moved, so 5♥, Q♥ and Q♦")
    with pytest.warns(solver.DealWarning) as caught:
        solver.solve("random:1", policy="look-ahead")
    assert (caught[0].message.message.kind, caught[0].message.message.values["name"]) == ("ignored-option", "policy")


@pytest.mark.parametrize("text", ["{card} {0} {", "AS 2C is not a card", "{option:draw}"])
def test_a_users_text_is_never_taken_for_a_template_or_for_cards(text):
    assert Message(text) == Message(text).at(line=None).told(PLAYER) == text
    with pytest.raises(DealError) as caught:
        Card.parse(text)
    assert for_players(caught.value).startswith(repr(text))


def test_the_command_spells_out_control_characters():
    assert Message("a\x1b[2J\nb").for_command() == r"a\x1b[2J\nb"


def test_a_message_survives_pickling_with_its_data():
    error = DealError(refusal("random:1", played="5C 1-2"))
    for message in (pickle.loads(pickle.dumps(error)).message, pickle.loads(pickle.dumps(error.message))):
        assert (message, vars(message)) == (error.message, vars(error.message))


def test_an_estimate_or_a_near_miss_never_reads_as_a_certainty():
    position = solver.parse("random:1").seen()
    for odds in (solver.Odds(1.0, 0.9962, 1.0, 1000), solver.Odds(5039 / 5040, 5039 / 5040, 5039 / 5040, 5040)):
        words = " ".join(solver.explain(position, solver.Result(verdict="open", odds=odds)).findings)
        assert "That is over 99.9%" in words and "100" not in words
