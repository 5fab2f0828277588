"""The answer about one position: its verdict, the evidence, the reason and the odds."""

from dataclasses import replace

from ..kernel.limits import Budget
from ..options import POLICIES, Options, check_choice
from ..result import Result
from ..warning import warn_other_game
from .evidence import Evidence, RankedPick
from .picks import POLICY, Trial, distinct_picks, try_out
from .position import Position
from .reasons import explain
from .referee import Play
from .rules import VALUES, Rules, left
from .search.engine import Engine
from .search.routes import Finding, transcribe


def deal(deck: bytes, rules: Rules) -> Position:
    return Position.deal((VALUES[code] for code in deck), rules)


def verdicts(rules: Rules) -> tuple[str, ...]:
    others = {"shuffle": ("open",), "choice": ("forced-draw", "open"), "contest": ("forced-draw",)}
    return "forced-win", "forced-loss", *others[rules.variant]


def solve(position: Position, options: Options, budget: Budget, evidence: bool) -> Result:
    """Without `evidence` there are no lines or reasons, and odds only if `trials` asks for them."""
    warn_other_game(options, position.game)
    policy = check_choice("policy", options.get("policy", POLICY), POLICIES)
    trials = options.get("trials", None if evidence else 0)
    engine, game = Engine(budget), Play.start(position)

    finding = engine.decide(game)
    result = Result(
        game=position.game,
        rules=position.rules,
        verdict=finding.verdict,
        winnable=finding.winnable,
        cards_dealt=finding.cards_dealt,
    )
    ranking: list[RankedPick] = []
    if finding.verdict == "undecided":
        result = replace(result, reason=_why_undecided(finding, budget))
    elif evidence:
        result = _with_lines(result, game, finding)
        if len(game.patterns) > 1:
            ranking = [_judge_pick(engine, position, pattern) for pattern in distinct_picks(game)]

    # The odds come last, so that a limit cuts them short rather than any verdict. They are the best pick's.
    def play_out(games: dict[int, Play]) -> Trial:
        has_luck = game.variant == "shuffle" or game.hidden
        return try_out(engine, games if trials != 0 and has_luck else {}, trials, options.get("seed", 0), policy)

    if result.evidence and ranking:
        games = {pick.pattern: game.take(pick.pattern) for pick in ranking if pick.verdict == "open"}
        if ranking[0].pattern in games and (len(ranking) == 1 or policy == POLICIES[0]):
            games[ranking[0].pattern] = game  # the policy makes this pick, so a seed gives the odds of a bare verdict
        ranking = _ranked(ranking, play_out(games))
        result = replace(result, evidence=replace(result.evidence, ranking=tuple(ranking)), odds=ranking[0].odds)
    is_sure = ranking and ranking[0].verdict == "forced-win"
    if finding.verdict == "open" and not result.odds and not is_sure:
        result = replace(result, odds=play_out({0: game}).odds.get(0))
    return replace(result, states=budget.states, seconds=budget.seconds)


def _with_lines(result: Result, game: Play, finding: Finding) -> Result:
    records = [transcribe(game, route) for route in finding.routes]
    if finding.cards_dealt is not None and finding.cards_dealt != records[0].cards_dealt:
        raise AssertionError(f"the search counts {finding.cards_dealt} cards, the referee {records[0].cards_dealt}")
    lines = tuple(record.line for record in records)
    return replace(result, reason=explain(game, finding, records), evidence=Evidence(lines))


def _judge_pick(engine: Engine, position: Position, pattern: int) -> RankedPick:
    game = Play.start(position)
    finding, leaves = engine.decide(game.take(pattern)), left(game.column, pattern)
    return RankedPick(pattern, position.pending[pattern], finding.verdict, finding.winnable, leaves=leaves)


def _ranked(picks: list[RankedPick], trial: Trial) -> list[RankedPick]:
    first, *others = sorted((replace(pick, odds=trial.odds.get(pick.pattern)) for pick in picks), key=_rank)

    def is_worse(pick: RankedPick) -> bool:
        if pick.winnable is False:
            return bool(first.winnable or (first.odds and first.odds.share))
        if first.verdict == "forced-win":
            return pick.verdict == "open"
        return (first.pattern, pick.pattern) in trial.better

    return [first, *(replace(pick, worse=is_worse(pick)) for pick in others)]


def _rank(pick: RankedPick) -> tuple[bool, bool, float, bool]:
    """Sorts a sure win first and a pick that can't win last. Among the rest, the better odds come first."""
    share = pick.odds.share if pick.odds else 0.0
    return pick.verdict != "forced-win", pick.winnable is False, -share, pick.winnable is None


def _why_undecided(finding: Finding, budget: Budget) -> str:
    if budget.spent:
        return f"A limit ended the search after {budget.states:,} states."
    if finding.has_too_many_orders:
        return (
            f"The stock has too many orders to try them all. Every game of {finding.orders:,} random ones ended "
            f"the same way, {'in' if finding.winnable_orders else 'without'} a win."
        )
    return f"The search ran out of memory after {budget.states:,} states."
