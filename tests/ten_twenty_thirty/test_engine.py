import random
import threading
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings

from solver import DealError
from solver.batch.rows import Rows
from solver.formats.numbered import decks
from solver.kernel.limits import Budget
from solver.options import VARIANTS
from solver.ten_twenty_thirty import Position, Rules
from solver.ten_twenty_thirty.referee import Play
from solver.ten_twenty_thirty.replay import play, replay
from solver.ten_twenty_thirty.rules import VALUES
from solver.ten_twenty_thirty.search.engine import Engine, stuck_column
from solver.ten_twenty_thirty.search.routes import transcribe
from tests.ten_twenty_thirty.brute import brute_force

from ..outside import rows
from .games import numbered, play_on, small, small_position, small_positions, solve

TINY = 1  # bytes of table: it gets the least that it can work in, 18 slots


def decide(game, table_memory=None, **limits):
    """The verdict and whether it is winnable, once the referee has played every route."""
    finding = Engine(Budget(**limits), table_memory).decide(game)
    for route in finding.routes:
        transcribe(game, route)
    return finding[:2]


@pytest.mark.parametrize("variant", VARIANTS)
def test_small_games_agree_with_brute_force(variant):
    @settings(max_examples=400)
    @given(small_positions(variant))
    def check(position):
        game, result = Play.start(position), solve(position, trials=5)
        expected = brute_force(game)
        verdicts.add(result.verdict)
        assert (result.verdict, result.winnable) == expected
        assert decide(game, TINY, max_states=20_000) in (expected, ("undecided", None))
        for line in result.evidence.lines:
            replay(position, line)
        for pick in result.evidence.ranking:
            assert (pick.verdict, pick.winnable) == brute_force(game.take(pick.pattern))

    verdicts = set()
    check()
    assert len(verdicts) == (3 if variant == "shuffle" else 4)


@pytest.mark.parametrize(
    ("stock", "discards"),
    [((4, 4), (2, 4, 4, 7, 7, 9, 9)), ((8, 6, 4), (6, 6, 6, 6, 6, 6, 6, 6, 8, 8, 8, 10))],
)
def test_a_hold_that_rested_on_a_won_position_is_withdrawn(stock, discards):
    """A search that kept such holds would call these open."""
    game = Play(((),), (0,), stock, (), discards, "shuffle")
    assert decide(game) == brute_force(game) == ("forced-win", True)


def test_a_stuck_column_is_never_in_a_winnable_game():
    generator, stuck = random.Random(0), 0
    for _ in range(1000):
        game = Play.start(replace(small_position(generator, "shuffle"), stock_known=False))
        if all(game.columns[index] for index in game.turns) and stuck_column(game):
            stuck += 1
            assert brute_force(game) == ("forced-loss", False)
    assert stuck > 50


def test_a_value_that_another_column_frees_counts_as_supply():
    stuck, freed = [(1, 1), (3, 3)], [(1, 1), (8, 2)]
    assert stuck_column(Play.start(small(stuck, (10, 10), known=False)))[1] == (10,)
    assert stuck_column(Play.start(small(freed, (10, 10), known=False))) is None


def test_contest_counts_are_the_referees():
    outcomes = Rows.decided(Engine(Budget()), decks("random", 1, 400), Rules("contest"))
    for number, outcome in enumerate(outcomes, 1):
        record = play(Play.start(numbered(number, "contest")), (), ())
        assert (outcome.verdict, outcome.cards_dealt) == (f"forced-{record.ending}", record.cards_dealt)
    assert len({outcome.verdict for outcome in outcomes}) == 3


@pytest.mark.parametrize("variant", VARIANTS)
def test_results_from_elsewhere(variant):
    table = rows(f"ten-twenty-thirty-{variant}.tsv")
    deals = [list(map(int, row.pop("values").split())) for row in table]
    chunk = bytes(VALUES.index(value) for deal in deals for value in deal)
    for row, deal, outcome in zip(table, deals, Rows.decided(Engine(Budget()), chunk, Rules(variant)), strict=True):
        found = {**outcome.to_dict(), "forced": outcome.verdict.startswith("forced")}
        assert {name: str(found[name]).lower() for name in row} == row
        result = solve(Position.deal(deal, Rules(variant)), trials=0)
        assert result.verdict == outcome.verdict
        assert any(line.ending == "win" for line in result.evidence.lines) == outcome.winnable


@pytest.mark.parametrize("variant", ["choice", "shuffle"])
def test_evictions_change_no_verdict(variant):
    budget, counts = Budget(max_states=50_000), Counter()
    cramped, roomy = Engine(budget, TINY), Engine(Budget())
    for number in [*range(1, 150), 3773, 17263, 42970, 64860]:
        game = Play.start(numbered(number, variant))
        budget.start()
        finding = cramped.decide(game)
        if finding.verdict != "undecided":
            assert finding[:2] == roomy.decide(game)[:2]
            counts["evicted"] += cramped.evictions > 0
            for route in finding.routes:
                transcribe(game, route)
    assert counts["evicted"] > 30


@pytest.mark.parametrize("variant", ["choice", "shuffle"])
def test_too_little_memory_gives_undecided_and_nothing_wrong(variant):
    chunk = decks("random", 1, 300)
    expected = [outcome.verdict for outcome in Rows.decided(Engine(Budget()), chunk, Rules(variant))]
    given_up = []
    for memory in (0, 2_000, 20_000, 200_000, 2_000_000):
        outcomes = Rows.decided(Engine(Budget(max_states=50_000, memory=memory)), chunk, Rules(variant))
        assert all(outcome.verdict in (right, "undecided") for outcome, right in zip(outcomes, expected, strict=True))
        given_up.append(sum(outcome.verdict == "undecided" for outcome in outcomes))
    assert given_up[0] == 300 > given_up[-1]


@pytest.mark.parametrize("known", [True, False])
@pytest.mark.parametrize("variant", VARIANTS)
def test_a_limit_at_any_point_gives_undecided_or_the_verdict(variant, known):
    position = replace(play_on(numbered(6, variant), 30, random.Random(0)), stock_known=known)
    whole = solve(position, evidence=False)
    for limit in range(1, whole.states, max(1, whole.states // 60)):
        result = solve(position, max_states=limit)
        assert (result.verdict, result.winnable, result.evidence) == ("undecided", None, None)
        assert result.states == limit
    assert solve(position, max_states=whole.states).verdict == whole.verdict


def test_a_deal_costs_the_same_after_any_other():
    engine = Engine(Budget())
    for variant in VARIANTS:
        together = Rows.decided(engine, decks("random", 1, 30), Rules(variant))
        alone = [solve(numbered(number, variant), evidence=False) for number in range(1, 31)]
        assert [(each.verdict, each.states) for each in together] == [(each.verdict, each.states) for each in alone]


@pytest.mark.parametrize(
    "work",
    [
        lambda engine: Rows.decided(engine, decks("random", 1, 1000) * 1000, Rules("choice")),
        lambda engine: engine.play_outs([Play.start(numbered(1))], 10**9, 0, "look-ahead"),
    ],
)
def test_ctrl_c_ends_the_work(work):
    def interrupt(states):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        work(Engine(Budget(progress=interrupt)))


def test_another_thread_can_stop_the_play_outs():
    budget = Budget()
    threading.Timer(0.05, budget.stop).start()
    played = Engine(budget).play_outs([Play.start(numbered(1))], 10**12, 0, "pattern-order")
    assert all(odds.trials < 10**12 for odds, _ in played)


@pytest.mark.parametrize("chunk", [bytes(51), bytes(51) + b"\x34"])
def test_a_bad_chunk_is_refused(chunk):
    with pytest.raises(DealError):
        Rows.decided(Engine(Budget()), chunk, Rules())


@pytest.mark.parametrize("changes", [{"stock": (11,)}, {"stock": (1,) * 53}, {"turns": (7,)}, {"turns": (-1,)}])
def test_a_bad_game_is_refused(changes):
    with pytest.raises(DealError):
        Engine(Budget()).decide(Play.start(numbered(1))._replace(**changes))
