"""A program written against the functions, classes, arguments and attributes that the release added."""

import pickle
from pathlib import Path

import pytest

import solver
from solver.klondike import Move, Rules, describe_move, describe_moves

from ..test_library import RULES, SEARCH, attributes

WAYS = {"build": "alternate", "empty": "king"}


def test_reading_and_writing():
    (deal,) = solver.load_all(source="random:1", played=["8H 2-5"], **RULES, **WAYS)
    assert isinstance(deal, solver.Deal)
    assert (deal.id, deal.error) == ("random:1", None)
    position = solver.parse(text="random:1", played="8H 2-5", **RULES, **WAYS)
    assert deal.position == position == solver.load("random:1", played=[Move("8H", 2, 5)], draw=3)
    assert solver.parse(solver.write(position=deal, format="json", with_rules=True)) == position
    assert next(solver.load_all("missing.txt")).error
    assert "??" in solver.template(draw=3)
    assert (solver.Card.parse("ten of hearts"), solver.Card(10, "H").face) == (solver.Card("T", "H"), "10♥")
    assert Rules(3, None, True, "any-suit", "none") == Rules(draw=3, build="any-suit", empty="none")
    assert set(solver.CHOICES) >= {"game", "build", "empty", "variant", "policy", "format", "to", "verdict", "level"}
    assert set(solver.CHOICES["to"]) >= {"deck", "contest", "digits", "pysol", "position", "json", "solvitaire"}


def test_solving_and_its_words():
    position = solver.load("random:1", draw=3)
    result = solver.solve(position, played=[], most_cards=True, cross_check=True, **WAYS)
    assert result.most_cards == 52
    assert solver.is_winnable(position, played=result.moves[:3]) is True
    assert solver.verify(deal=position, solution=result, **RULES)
    with pytest.raises(solver.IllegalMove):
        solver.verify(position, result.moves[:-1])
    with pytest.warns(solver.DealWarning):
        solver.solve(position, policy="look-ahead")

    explanation = solver.explain(position=position, result=result, trace=False)
    assert all(attributes(explanation, "listing headline detail findings").values())
    assert explanation.listing == "\n".join(describe_moves(position=position, moves=result.moves))
    assert "A♠" in solver.diagram(position=position)
    move = Move.parse("8H 2-5 = AS")
    assert position.shown_by(move) == move.shown == (solver.Card(1, "S"),)
    assert "A♠" not in describe_move(position=position, move=move, peek=False)
    assert solver.page.draw_position(position, peek=False) != solver.page.draw_position(position)


def test_advice():
    advice = solver.advise(deal="random:6", played=[], blind=True, progress=lambda _: None, **RULES, **WAYS, **SEARCH)
    assert (advice.id, advice.stuck, len(advice.position.unseen)) == ("random:6", False, 21)
    for plan in (advice, advice.alternatives[0]):
        assert isinstance(plan.chance, solver.Odds)
        assert solver.UNSEEN in advice.position.replay(plan.moves[:-1]).shown_by(plan.moves[-1])
    names = attributes(advice, "id moves chance alternatives stuck position states seconds")
    assert advice.to_dict().keys() >= {*names, "version", "game", "rules"}
    assert advice.summary()
    assert pickle.loads(pickle.dumps(advice)) == advice
    with pytest.raises(solver.Undecided):
        solver.advise("random:1", max_states=1)


def test_the_review_of_a_game_with_unseen_cards():
    data = solver.load("random:19", draw=3).to_dict()
    for pile in data["piles"][5:]:
        pile["down"][0] = "??"
    analysis = solver.analyze(data, played="5S 3-5, 2S 2-1, draw, AH W-F, 2H 4-F, 8S 4-3", progress=lambda _: None)
    review = analysis.review
    assert (analysis.verdict, len(review.chances), review.chances[-1], review.luck) == ("open", 7, 0, 0)
    (cost,) = review.costs
    assert isinstance(cost, solver.analysis.Cost)
    assert (cost.number, str(cost.move), cost.cost, bool(cost.instead)) == (6, "8S 4-3", 1, True)
    assert analysis.summary()


def test_batches_and_outputs():
    batch = solver.Batch(sources=["random:1-3"], to="csv", jobs=1, scheduler=None, moves=False, verify=True, draw=3)
    assert sum(batch.counts()) == batch.write(path="rows.csv", overwrite=False).rows == 3
    assert batch.resume(path="rows.csv", retry=True).rows == batch.progress()[0] == 3
    with solver.Output(path="out.txt", inputs=["rows.csv"], overwrite=False, plot=False) as output:
        output.write("text")
    assert Path("out.txt").read_text() == "text"

    pool = solver.generate(2, seed=1, draw=3, level="easy")
    assert pool.rules == Rules(3)
    assert len([solver.write(deal, "deck") for deals in pool.deals() for deal in deals]) == 2
