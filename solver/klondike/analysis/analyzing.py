"""`analyze`: the questions about a deal, in order of their worth, so that a limit takes the least of them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

from ...errors import DealError, Undecided
from ...kernel.limits import Budget
from ...options import Options
from ...warning import warn_unused
from ..referee.moves import FOUNDATION, Move
from ..referee.position import Position
from ..referee.trail import Trail
from .difficulty import difficulty
from .findings import Analysis, Mark, Review
from .hints import find_hint
from .judge import Judge


def analyze(
    deal: Position,
    played: tuple[Move, ...] | None,
    options: Options,
    budget: Budget,
    *,
    quick: bool,
    most_cards: bool,
    top_only: bool = False,
) -> Analysis:
    """The findings about `deal`, and about the legal moves `played` from it that weren't taken back."""
    if deal.unseen:
        if played is None:
            raise DealError(
                f"analyze needs every card, or the moves played, and {len(deal.unseen)} cards are unseen (??)",
                remedy=". For what to play now, use {call:advise}",
            )
        warn_unused({"most_cards": most_cards}, ["most_cards"], "it needs every card, and some are unseen (??)")
        deal.rules.require_standard("the review of a game with unseen cards")
        from .luck import review_unseen  # only this needs the adviser

        trials = options.get("trials", 0 if quick else None)
        found = review_unseen(deal, played, budget, trials, options.get("seed", 0), top_only)
        return replace(found, states=budget.states, seconds=budget.seconds)
    trail = Trail(deal, played or ())
    analyst = _Analyst(trail.positions, played and tuple(trail.moves), Judge(deal.rules, budget))
    analyst.run(options, quick=quick, most_cards=most_cards)
    return replace(analyst.found, states=budget.states, seconds=budget.seconds)


class _Analyst:
    """Adds to `found` step by step. `game` is the deal, and the position after each played move."""

    def __init__(self, game: Sequence[Position], played: tuple[Move, ...] | None, judge: Judge) -> None:
        self.game, self.deal, self.judge = game, game[0], judge
        self.found = Analysis(deal=self.deal, position=self.deal, review=None if played is None else Review(played))

    def run(self, options: Options, *, quick: bool, most_cards: bool) -> None:
        with self._finding("winnable"):
            self._note(winnable=self.judge.begin(self.deal))
        if self.found.winnable:
            self._note(moves=self.judge.last_solution(self.deal))
        elif self.found.winnable is False and not quick:
            self._note(reason=self.judge.last_reason(self.deal))
        if self.found.review:
            self._review(self.found.review)
        if self.found.winnable:
            with self._finding("hint"):
                self._note(hint=find_hint(self.found.position, self.judge.is_winnable))
        self._mark()
        # From here on each search is of another game, and drops the tables that the ones above share.
        if self.found.winnable and not quick:
            self._explain_fatal_move()
            self._profile(options)
        if most_cards:
            with self._finding("most_cards"):
                moves = self.found.moves if self.found.moves is not None else self.judge.most_cards(self.deal)
                self._note(most_cards=sum(self.deal.replay(moves).foundations), most_cards_moves=moves)

    def _note(self, **findings: Any) -> None:
        self.found = replace(self.found, **findings)

    def _leave(self, name: str) -> None:
        self._note(undecided=(*self.found.undecided, name))

    @contextmanager
    def _finding(self, name: str) -> Iterator[None]:
        try:
            yield
        except Undecided:
            self._leave(name)

    def _review(self, review: Review) -> None:
        if self.found.winnable is None:
            return self._leave("review")
        if not self.found.winnable:
            return self._note(review=replace(review, first_lost=0))
        last, lost = self._bisect()
        if lost == last + 1:
            review = replace(review, fatal_move=review.moves[last])
        elif last < len(review.moves):
            self._leave("review")
        with self._finding("winning_moves"):
            review = replace(review, winning_moves=self.judge.solution(self.game[last]) if last else self.found.moves)
        self._note(position=self.game[last], review=replace(review, last_winnable=last, first_lost=lost))

    def _bisect(self) -> tuple[int, int | None]:
        """The last position proved winnable and the first proved lost. No move makes a lost game winnable."""
        last, lost = 0, len(self.game)
        probe = lost - 1  # the end comes first: if it is winnable, so is all before it
        with suppress(Undecided):
            while last + 1 < lost:
                last, lost = (probe, lost) if self.judge.is_winnable(self.game[probe]) else (last, probe)
                probe = (last + lost) // 2
        return last, lost if lost < len(self.game) else None

    def _mark(self) -> None:
        marks = tuple(Mark(move, self._keeps_win(move, after)) for move, after in self.found.position.successors())
        self._note(marks=marks)
        if any(mark.keeps_win is None for mark in marks):
            self._leave("marks")

    def _keeps_win(self, move: Move, after: Position) -> bool | None:
        if not self.found.winnable:
            return self.found.winnable
        with suppress(Undecided):
            return move == self.found.hint or self.judge.is_winnable(after)
        return None

    def _explain_fatal_move(self) -> None:
        review = self.found.review
        if review and review.fatal_move:
            after = self.found.position.play(review.fatal_move)
            with self._finding("reason"):
                self.judge.begin(after)
                self._note(review=replace(review, reason=self.judge.last_reason(after)))

    def _profile(self, options: Options) -> None:
        """What it takes to win the deal. The solution in hand bounds both searches."""
        solution = self.found.moves or ()
        if self.deal.rules.is_standard:  # the model player knows no other game
            with self._finding("difficulty"):
                self.judge.check()
                if (score := difficulty(self.deal, options, self.judge.budget)) is None:
                    raise Undecided
                self._note(difficulty=score)
        with self._finding("needs_worry_back"):
            worries = any(move.source == FOUNDATION for move in solution)
            self._note(needs_worry_back=worries and not self._is_winnable_under(worry_back=False))
        with self._finding("fewest_passes"):
            enough = self.deal.replay(solution).redeals_used + 1
            fewer = range(self.deal.redeals_used + 1, enough)
            self._note(fewest_passes=next((count for count in fewer if self._is_winnable_under(passes=count)), enough))

    def _is_winnable_under(self, **rules: Any) -> bool:
        return self.judge.begin(replace(self.deal, rules=replace(self.deal.rules, **rules)))
