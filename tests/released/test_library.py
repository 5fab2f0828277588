"""A program written against the release's documented functions, classes, arguments and attributes."""

import math
import pickle
from pathlib import Path

import pytest

import solver
import solver.analysis
import solver.page
from solver import ten_twenty_thirty
from solver.klondike import DRAW, REDEAL, Move, Pile, Position, Rules

RULES = {"game": "klondike", "draw": 3, "passes": math.inf, "worry_back": True, "vegas": False, "variant": None}
SEARCH = {"format": None, "timeout": 60, "max_states": 10**7, "memory": "256M", "trials": 20, "seed": 1}
RESULT = """id game rules verdict winnable error reason moves length optimal lower_bound difficulty odds evidence
    cards_dealt states seconds"""
ANALYSIS = """id rules deal verdict winnable moves reason position marks hint review needs_worry_back fewest_passes
    difficulty most_cards undecided states seconds"""
REVIEW = "moves last_winnable first_lost fatal_move winning_moves reason"


def attributes(value, names):
    return {name: getattr(value, name) for name in names.split()}


def test_load_and_solve():
    position = solver.load("klondike-deck.txt", **RULES, format="deck")
    result = solver.solve(position, **RULES, **SEARCH, shortest=False, difficulty=True, policy=None, progress=print)
    assert isinstance(result, solver.Result)
    assert (result.game, result.rules, result.verdict, result.winnable) == ("klondike", Rules(3), "winnable", True)
    assert position.replay(result.moves).is_won
    assert result.length == sum(move != REDEAL for move in result.moves)
    absent = {name for name, value in attributes(result, RESULT).items() if value is None}
    assert absent == {"id", "error", "reason", "optimal", "lower_bound", "odds", "evidence", "cards_dealt"}
    assert result.to_dict()["version"] == 1
    assert result.to_dict()["moves"] == [str(move) for move in result.moves]
    with pytest.raises(TypeError):
        bool(result)
    for value in (position, result, result.moves[0]):
        assert {pickle.loads(pickle.dumps(value))} == {value}
    assert isinstance(solver.__version__, str)


def test_every_kind_of_deal():
    text = Path("klondike-deck.txt").read_text()
    cards = [solver.Card("A23456789TJQK".index(rank) + 1, suit) for rank, suit in text.split()[-52:]]
    position = solver.load(Path("klondike-deck.txt"))
    assert Position.deal(cards, rules=Rules(draw=3)) == position
    for deal in (position, Path("klondike-deck.txt"), cards, text, str(position), "random:1"):
        assert solver.is_winnable(deal=deal, **RULES, **SEARCH) is True
    assert solver.is_winnable("random:14", memory=2**28) is False
    assert solver.is_forced(deal="random:1", variant="choice", **SEARCH) is True
    assert solver.load("random:1", draw=3, vegas=True).rules == Rules(draw=3, passes=3, worry_back=True)
    assert solver.load(source="https://greenfelt.net/klondike3?game=815") == solver.load("greenfelt:815", draw=3)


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
def test_numbered_deals(source, face_up):
    assert " ".join(str(pile.up[0]) for pile in solver.load(source).piles) == face_up


def test_shortest_and_odds():
    result = solver.solve(Path("klondike-midgame.txt"), shortest=True)
    assert (result.length, result.optimal, result.lower_bound) == (92, True, 92)
    result = solver.solve(Path("klondike-unseen.txt"), trials=20)
    assert (result.verdict, result.winnable) == ("open", None)
    assert isinstance(result.odds, solver.Odds)


def test_errors():
    assert issubclass(solver.IllegalMove, solver.DealError)
    assert issubclass(solver.DealError, ValueError)
    with pytest.raises(solver.DealError):
        solver.solve("klondike-deck.txt")
    with pytest.raises(solver.DealError):
        solver.solve("random:1", draw=0)
    with pytest.raises(solver.IllegalMove):
        solver.load("random:1").play(REDEAL)
    with pytest.raises(solver.Undecided):
        solver.is_winnable("random:1", max_states=3)
    with pytest.raises(solver.Undecided):
        solver.is_forced("random:1", max_states=3)
    result = solver.solve("random:1", max_states=3)
    assert (result.id, result.verdict, result.winnable) == ("random:1", "undecided", None)


def test_klondikes_positions_and_moves():
    position = solver.load("random:1", draw=3)
    fields = attributes(position, "piles stock waste foundations redeals_used rules")
    assert Position(**fields) == Position(*fields.values()) == position
    ace, eight = solver.Card(rank=1, suit="S"), solver.Card(8, "H")
    assert (ace.rank, ace.suit, str(ace), str(solver.UNSEEN)) == (1, "S", "AS", "??")
    assert position.piles[1] == Pile(down=(ace,), up=(eight,)) == Pile((ace,), (eight,))
    assert attributes(Rules(3, 2, False), "draw passes worry_back") == {"draw": 3, "passes": 2, "worry_back": False}

    move = Move(card=eight, source="2", target="5")
    assert solver.Move is Move
    assert (move.card, move.source, move.target) == (eight, "2", "5")
    assert position.legal_moves() == [move, Move(solver.Card(1, "D"), "7", "F"), DRAW]
    assert [str(each) for each in (move, DRAW, REDEAL)] == ["8H 2-5", "draw", "redeal"]
    assert [str(card) for card in position.play(move=DRAW).waste] == ["5S", "7D", "3H"]
    assert position.replay(moves=[DRAW] * 8 + [REDEAL]).redeals_used == 1
    assert (position.is_won, len(position.unseen)) == (False, 0)


def test_ten_twenty_thirty():
    table = ten_twenty_thirty.Position.from_table([[], [], [], [], [6, 6, 1, 3], [1, 10, 10, 7, 10, 5, 10, 4, 3], []])
    result = solver.solve(table, trials=100, policy="pattern-order")
    assert (result.game, result.rules, result.verdict) == ("10-20-30", ten_twenty_thirty.Rules("shuffle"), "open")
    assert isinstance(result.evidence, ten_twenty_thirty.Evidence)
    assert isinstance(result.odds, ten_twenty_thirty.PlayOuts)
    assert {"pattern-order", "look-ahead"} <= set(ten_twenty_thirty.POLICIES)

    line, pick = result.evidence.lines[0], result.evidence.ranking[0]
    assert isinstance(line, ten_twenty_thirty.Line)
    assert isinstance(pick, ten_twenty_thirty.RankedPick)
    assert line.ending == "win"
    assert list(ten_twenty_thirty.describe_line(table, line))
    written = result.to_dict()
    for value, keys, names in [
        (line, written["evidence"]["lines"][0], "ending cards_dealt picks shuffles"),
        (pick, written["evidence"]["ranking"][0], "pattern cards verdict winnable odds"),
        (result.odds, written["odds"], "share low high trials policy endless columns_left"),
    ]:
        assert attributes(value, names).keys() <= keys.keys()

    result = solver.solve("random:38", variant="contest")
    assert ten_twenty_thirty.judge_line(result.verdict, result.cards_dealt) == "Win : 267"
    assert solver.solve("random:88710", game="10-20-30").verdict == "forced-win"


def test_analysis():
    analysis = solver.analyze("random:21", **RULES, **SEARCH, played=["draw", DRAW], most_cards=True, quick=False)
    assert solver.analysis.analyze is solver.analyze
    assert isinstance(analysis, solver.analysis.Analysis)
    assert isinstance(analysis.review, solver.analysis.Review)
    assert isinstance(analysis.marks[0], solver.analysis.Mark)
    assert solver.analysis.MARK_WORDS.keys() == {True, False, None}
    assert (analysis.verdict, analysis.needs_worry_back, analysis.fewest_passes) == ("winnable", False, 4)
    assert (analysis.most_cards, analysis.undecided, analysis.review.moves) == (52, (), (DRAW, DRAW))
    assert analysis.deal.replay(analysis.moves).is_won
    assert analysis.position.replay(analysis.review.winning_moves).is_won
    assert analysis.hint in [mark.move for mark in analysis.marks if mark.keeps_win]
    assert pickle.loads(pickle.dumps(analysis)) == analysis
    assert str(analysis)

    written = analysis.to_dict()
    assert written.keys() >= {*attributes(analysis, ANALYSIS), "version", "game", "length"}
    assert written["review"].keys() >= attributes(analysis.review, REVIEW).keys()
    assert written["marks"][0].keys() >= {"move", "keeps_win"}
    assert written["position"] == str(analysis.position)

    Path("played.txt").write_text("draw\ndraw\n")
    for played in (Path("played.txt"), "draw x2"):
        assert solver.analyze("random:21", draw=3, played=played, quick=True).review.moves == (DRAW, DRAW)


def test_pages():
    position = solver.load("random:1")
    assert "<script" in solver.page.solution_page(position=position, result=solver.solve(position))
    assert "<script" in solver.page.analysis_page(analysis=solver.analyze(position, quick=True))
    for drawn in (position, solver.load("tens-table.txt")):
        assert "</div>" in solver.page.draw_position(drawn)
        assert "</div>" in drawn._repr_html_()


def test_many_deals():
    deals = ["random:11-16", Path("pool.txt"), "no deal"]
    results = list(solver.solve_many(deals=deals, jobs=2, scheduler=None, moves=True, verify=True, **SEARCH))
    assert results[0].moves
    assert results[-1].error
    summary = solver.summarize(results=results)
    assert (summary.rows, summary.counts) == (12, {"winnable": 10, "unwinnable": 1, "error": 1})
    rate = summary.by_rules[Rules()]
    assert rate.low < rate.share == 5 / 6 < rate.high
    assert summary.by_rules[Rules(draw=3)].share == 1
    assert summary.hardest[0].states == max(result.states for result in results)
    assert summary.to_dict().keys() >= attributes(summary, "rows counts rate by_rules states seconds hardest").keys()
    assert callable(summary.plot)

    endless = solver.solve_many(iter(lambda: "random:1", None))
    assert next(endless).id == "random:1"
    endless.close()


def test_a_pool():
    options = {"seed": 2, "verdict": "winnable", "min_difficulty": 0.2, "max_difficulty": 0.6, "max_states": 10**6}
    pool = solver.generate(count=3, **options, draw=1, difficulty=True, moves=True, jobs=1, scheduler=None)
    kept = list(pool.with_results())
    assert all(position.replay(result.moves).is_won for position, result in kept)
    assert (kept[0][1].id, kept[0][1].difficulty) == ("random:8589934599", 0.355)
    assert (pool.tried, pool.kept, pool.skipped) == (27, 3, 0)
    assert list(solver.generate(3, **options, memory="256M")) == [position for position, _ in kept]
