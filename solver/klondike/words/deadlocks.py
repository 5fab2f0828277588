"""A deadlock in a player's words: for each stuck card, why it can't go up, and what it could have gone on.

Each sentence and each clause is a `Message`, whose kind tests/proofs/claims.py puts to brute force.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, pairwise
from typing import Any, NamedTuple

from ...cards import UNSEEN, Card
from ...messages import Message
from ..proofs.deadlock import Deadlock, Race, Rival, Table

MOST_SENTENCES = 8
PILES_NUMBERED = 3  # With more stuck cards than this, the numbers of their piles would only be clutter.

_RANKS = ("ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king")
_COUNTS = ("none", "one", "two", "three")


def in_sentences(deadlocks: Sequence[Deadlock], most: int = MOST_SENTENCES) -> list[Message]:
    """Card by card if that takes at `most` so many, and otherwise with many cards to each. They may still be more."""
    tellers = [_Teller(deadlock) for deadlock in deadlocks]
    # What is so whichever card wins a race is said first, once, and with no condition.
    shared = [card for card, part in tellers[0].parts.items() if tellers[-1].parts.get(card) == part]
    groups: list[tuple[_Teller, list[Card], Race | None]] = [(tellers[0], shared, None)]
    groups += [(each, [card for card in each.parts if card not in shared], each.deadlock.race) for each in tellers]
    sections = [_once(each for card in cards for each in teller.parts[card]) for teller, cards, _ in groups]

    def said() -> list[_Sentence]:
        return [*sections[0], *(each for section in sections[1:] for each in section if each not in sections[0])]

    for n in sorted(range(len(groups)), key=lambda n: -len(sections[n])):
        if len(said()) >= most and groups[n][1]:
            sections[n] = min(sections[n], groups[n][0].summary(groups[n][1]), key=len)
    sentences = [_opening(deadlocks), *_in_turn(sections[0], None)]
    for (_, _, race), section in zip(groups[1:], sections[1:], strict=True):
        sentences += _in_turn([each for each in section if each not in sections[0]], race)
    return sentences


def by_card(deadlocks: Sequence[Deadlock]) -> dict[Card, list[Message]]:
    """Each stuck card's own sentences, in full. Any other card gets those that name it, of the first part that does."""
    parts = [(each.race, card, part) for each in deadlocks for card, part in _Teller(each).parts.items()]
    found: dict[Card, list[Message]] = {card: [_opening(deadlocks)] for card in deadlocks[0].race or ()}
    for race, card, part in parts:
        found.setdefault(card, []).extend(_in_turn(part, race))
    for race, _, part in parts:
        named = [list(_cards_in(each.values)) for each in part]
        for card in chain(*named):
            if card not in (*found, UNSEEN, *deadlocks[0].table.unseen):
                found[card] = _in_turn([each for each, cards in zip(part, named, strict=True) if card in cards], race)
    return found


def _in_turn(sentences: Iterable[_Sentence], race: Race | None) -> list[Message]:
    return [each.message(race, goes_on=n > 0) for n, each in enumerate(sentences)]


class _Sentence(NamedTuple):
    """A sentence that may yet be given a condition, so it has no capital and no full stop."""

    words: str
    kind: str
    values: dict[str, Any]

    def message(self, race: Race | None, goes_on: bool) -> Message:
        if not race:
            return Message(f"{self.words[0].upper()}{self.words[1:]}.", kind=self.kind, **self.values)
        then = Message(self.words, kind=self.kind, **self.values)
        if self.kind in ("no-move", "too-late") and self.values["card"] == race.second:
            return Message("Once {first} has moved, {then}.", kind="once", then=then, **race._asdict())
        words = "Meanwhile, {then}." if goes_on else "Until {second} moves, {then}."
        return Message(words, kind="until", then=then, second=race.second)


class _Teller:
    """The sentences about one deadlock."""

    def __init__(self, deadlock: Deadlock) -> None:
        self.deadlock, self.table, race = deadlock, deadlock.table, deadlock.race
        cards = [card for card in _in_order(self.table, deadlock.stuck) if not race or card != race.second]
        if race and race.first not in cards:
            cards.append(race.second if deadlock.may_move(race.first) else race.first)
        self.parts = {card: self._supported(self._part(card)) for card in cards}
        """For each stuck card, its own sentence and those that it rests on."""

    def summary(self, cards: list[Card]) -> list[_Sentence]:
        """Less, about many cards at once. It leaves out what the parents in the talon would need in their turn."""
        deadlock = self.deadlock
        plain = [card for card in cards if card in deadlock.stuck and deadlock.held_down_by(card)]
        sentences = [each for card in cards if card not in plain for each in self.parts[card]]
        if not plain:
            return _once(sentences)
        rivals = {card: found for card in plain if (found := deadlock.rivals_for_a_place(card))}
        others = sorted({card for each in chain(*rivals.values()) for card in (each.card, each.mover)} - {*plain})
        lower = self._whereabouts(sorted({deadlock.lowest[card.suit] for card in plain + others}))
        words = "none of them can" if {*plain} == deadlock.stuck and not deadlock.race else "{cards} can't"
        words += " go up" + ", nor can {others}" * bool(others) + ", for want of a lower card: {where:; }"
        up = _sentence(words, "all-held-down", cards=plain, others=others, where=lower)

        where = self._all_obstacles(plain)
        for card, found in rivals.items():
            if deadlock.race and not any(each.goal for each in found):
                then = self._taken(card, found, "it takes", "whichever of {parents} has a place,")
                where.append(
                    Message("once {first} has moved, {then}", kind="once", then=then, **deadlock.race._asdict())
                )
            else:
                sentences.append(self._too_late(card, found))
        words = "the cards that [it|they] could go on are no help: {where:; }"
        across = [_sentence(words, "all-short", cards=plain, where=where)] if where else []
        return _once(self._supported([up, *across, *sentences]))

    def _all_obstacles(self, cards: list[Card]) -> list[Message]:
        deadlock, table = self.deadlock, self.table
        parents = sorted({parent for card in cards for parent in table.parents[card]})
        where = self._whereabouts(self._barred(parents), is_brief=True)
        homeless = {
            each for card in cards for each in {*deadlock.open_parents(card)} - {*deadlock.usable_parents(card)}
        }
        where += self._no_room(sorted(homeless), 0, ", for want of a place")
        if deadlock.has_no_space and table.may_start_a_pile:
            return [*where, Message("no pile can be emptied", kind="no-space")]
        return where + self._no_space(cards)

    def _taken(self, card: Card, rivals: list[Rival], verb: str, otherwise: str) -> Message:
        """That the rivals take the card's parents, which are named `otherwise` if there is no room for them all."""
        parents = self.deadlock.usable_parents(card)
        words = f"{verb} {'{parents}' if len(parents) == len(rivals) else otherwise}"
        words += " first, for good" if rivals[0].goal else " for good"
        return _clause(words, "taken", [each.card for each in rivals], card=card, parents=parents)

    def _too_late(self, card: Card, rivals: list[Rival]) -> _Sentence:
        parents, movers = self.deadlock.usable_parents(card), _once(r.mover for r in rivals if r.card != r.mover)
        words = "{card} could go on {parents: or }, but "
        words += f"there is room for only {_COUNTS[len(rivals)]} of those, and " * (len(parents) > len(rivals))
        words += "{cards} [gets|get] there first and [stays|stay]"
        words += ", since {movers} can't get out of the way otherwise" * bool(movers)
        cards = [each.card for each in rivals]
        return _sentence(words, "too-late", card=card, cards=cards, parents=parents, movers=movers)

    def _supported(self, sentences: Iterable[_Sentence]) -> list[_Sentence]:
        """These sentences, and what they take for granted about the stock and the unseen cards."""
        deadlock, table, sentences = self.deadlock, self.table, list(sentences)
        named = {card for each in sentences for card in _cards_in(each.values)}
        has_unseen = bool(deadlock.out_of_reach.intersection(named, table.unseen))
        grounds = []
        if has_unseen:
            words = "no unseen card can come into play, as each lies under a stuck card"
            grounds.append(_sentence(words + " or out of reach in the stock" * (UNSEEN in table.talon), "none-unseen"))
        if named & deadlock.unturned or (has_unseen and UNSEEN in table.talon):
            grounds.append(self._stock())
        return [each for each in sentences if each not in grounds] + grounds

    def _stock(self) -> _Sentence:
        deadlock, talon = self.deadlock, self.table.talon
        waste, stock = self.table.position.waste, self.table.position.stock
        count = max(place for place, card in enumerate(talon, 1) if card in deadlock.stuck)
        turned = [talon[place] for place in sorted(deadlock.turned) if place < count]
        played = [card for card in turned if card not in deadlock.stuck]
        scope = [
            _first(min(count, len(waste)), waste, "bottom", "waste"),
            _first(count - len(waste), stock, "first", "stock"),
        ]
        words = f"of {' and '.join(filter(None, scope))}, only {{cards}} can ever come to the top"
        words += _agreed(", even if {played} [is|are] played", played) * bool(played)
        return _sentence(words, "turned", count=count, cards=turned, played=played)

    def _part(self, card: Card) -> Iterator[_Sentence]:
        deadlock = self.deadlock
        if card in deadlock.out_of_reach:
            yield _sentence("{where}", "out-of-reach", card=card, where=self._whereabouts([card]))
            return
        on_top = []
        if deadlock.held_down_by(card):
            up = self._held_down(card)
        elif cover := deadlock.under.get(card):
            up = _clause("can't go up, as {cover} stays on it", "lie-under", [card], cover=cover)
        else:
            on_top = deadlock.rivals_on_top(card)
            words = "can't go up, as [|one of ]{cards} would be lying on it by then"
            up = _clause(words, "covered-first", [each.card for each in on_top], card=card)
        where, grounds = self._obstacles(card, card, self.table.above.get(card, ()))
        if rivals := deadlock.rivals_for_a_place(card):
            verb = "{cards} [has|have] taken" if rivals[0].goal is None else "{cards} [takes|take]"
            where.append(self._taken(card, rivals, verb, "[that one|those]"))
        words = "{card} {up}, and it can't go on {wanted}, as {where:, and }"
        own = _sentence(words, "no-move", card=card, up=up, wanted=self._wanted(card), where=where)
        grounds += [each for rival in rivals + on_top for each in self._rival(rival)]
        if cards := [each.card for each in on_top]:
            where, more = self._obstacles(cards[0], bare=card)
            words = "[{cards}|one of {cards}] can stay nowhere but on {card}" + ", as {where:, and }" * bool(where)
            grounds += [_sentence(words, "only-place", cards=cards, card=card, where=where), *more]
        yield from [own, *grounds]

    def _rival(self, rival: Rival) -> Iterator[_Sentence]:
        table, (card, mover, goal) = self.table, rival
        if not goal:
            yield _sentence("{card} {up}", "stays-down", card=card, up=self._held_down(card))
            return
        words = "{card} must move to uncover {goal}, and it {up}"
        yield _sentence(words, "must-move", card=mover, goal=goal, up=self._held_down(mover))
        if card != mover:
            row = [mover, *(way[0] for way in self.deadlock.ways(mover) if way[0].rank < card.rank)]
            parents = [parent for each in row for parent in table.parents[each]]
            where = self._whereabouts(self._barred(each for each in parents if each not in table.below[mover]))
            if beneath := [each for each in parents if each in table.below[mover]]:
                where.insert(0, _clause("{cards} [lies|lie] under it", "lie-beneath", beneath, card=mover))
            where += self._no_space(row)
            words = "{mover} needs {wanted:, which needs }" + ", but {where:, and }" * bool(where)
            words += ", so {card} must come down, and that {up}"
            up = self._held_down(card)
            yield _sentence(words, "only-way", mover=mover, card=card, wanted=self._chain(row), where=where, up=up)

    def _held_down(self, card: Card) -> Message:
        lower = self.deadlock.lowest[card.suit]
        (where,) = self._whereabouts([lower], card, name="{cards}, which")
        return Message("can't go up before {where}", kind="held-down", card=card, lower=lower, where=where)

    def _obstacles(
        self, card: Card, subject: Card | None = None, moved: Collection[Card] = (), bare: Card | None = None
    ) -> tuple[list[Message], list[_Sentence]]:
        """Clauses for the card's parents that are of no use, and sentences for those that lack a place themselves."""
        deadlock, table = self.deadlock, self.table
        parents = [parent for parent in table.parents[card] if parent != bare]
        where = self._whereabouts(self._barred(parents), subject)
        coming = deadlock.coming([each for each in parents if each not in deadlock.no_parents], moved)
        if not coming or (room := deadlock.room(coming[0])) >= len(coming):
            return where + self._no_space([card]), []
        row = coming[:1]  # One sentence passes through all the ranks whose cards are waiting in the talon.
        while row[-1] not in table.may_start_a_pile and (above := table.parents[row[-1]]):
            if self._barred(above) or not {*table.talon}.issuperset(above) or deadlock.room(above[0]) != room:
                break
            row.append(above[0])
        reasons, grounds = self._obstacles(row[-1])
        words = "{cards} would " + "each " * bool(room) + "need {wanted:, which would need }, but {where:, and }"
        sentence = _sentence(words, "needs-a-place", cards=coming, count=room, wanted=self._chain(row), where=reasons)
        return where + self._no_room(coming, room) + self._no_space([card]), [sentence, *grounds]

    def _barred(self, cards: Iterable[Card]) -> list[Card]:
        return [card for card in cards if card in self.deadlock.no_parents]

    def _no_room(self, cards: list[Card], count: int, why: str = "") -> list[Message]:
        if count:
            return [_clause(f"there is room for only {_COUNTS[count]} of {{cards}}", "no-room", cards, count=count)]
        waiting = [card for card in cards if card in self.table.off_the_tableau]
        rows = {
            f"{{cards}} can't come down from {_home(self.table, waiting)}{why}": waiting,
            "{cards} must go up to get out of the way": [card for card in cards if card not in waiting],
        }
        return [_clause(words, "no-room", row, count=0) for words, row in rows.items() if row]

    def _no_space(self, cards: list[Card]) -> list[Message]:
        if not self.table.may_start_a_pile.isdisjoint(cards):
            return [Message("every pile has a stuck card", kind="no-space")]
        if not all(self.table.parents[card] for card in cards):
            return [Message("the rules let no card fill an empty pile", kind="no-filling")]
        return []

    def _whereabouts(
        self, cards: list[Card], subject: Card | None = None, name: str = "{cards}", is_brief: bool = False
    ) -> list[Message]:
        """What keeps these cards from being used, with a clause for each cause. The `subject` is called "it"."""
        deadlock, table = self.deadlock, self.table
        groups: dict[tuple[str, str, Card | None], list[Card]] = {}
        for card in cards:
            cover = deadlock.under.get(card)
            if cover and is_brief:
                words, kind, cover = "[lies under a stuck card|lie under stuck cards]", "lie-under", None
            elif cover:
                words, kind = "[lies|lie] under " + ("it" if cover == subject else "{cover}"), "lie-under"
            elif card in deadlock.unturned:
                words, kind = f"[is|are] out of reach in {_home(table, [card])}", "never-turned"
            elif card in deadlock.out_of_reach:
                words, kind = "[is|are] unseen", "unseen"
            elif card in table.up:
                words, kind = "can't leave the [foundation|foundations]", "stay-up"
            else:
                words, kind = (
                    f"[is|are] stuck {'in ' + _home(table, [card]) if card in table.talon else 'too'}",
                    "stuck",
                )
            groups.setdefault((words, kind, cover), []).append(card)
        return [_clause(f"{name} {words}", kind, row, cover=cover) for (words, kind, cover), row in groups.items()]

    def _chain(self, row: list[Card]) -> list[str]:
        """What each card of `row` may go on. All but the last of those must come from off the tableau."""
        waiting = [f"{self._wanted(card)} from {_home(self.table, [parent])}" for card, parent in pairwise(row)]
        return [*waiting, self._wanted(row[-1])]

    def _wanted(self, card: Card) -> str:
        """What the card may go on, as in "a red nine"."""
        if not self.table.parents[card]:
            return "an empty pile"
        build, name = self.table.position.rules.build, _RANKS[card.rank]
        if build == "alternate":
            name = f"{'black' if card.is_red else 'red'} {name}"
        name = ("an " if name == "eight" else "a ") + name + " of its suit" * (build == "same-suit")
        return name + " or an empty pile" * (card in self.table.may_start_a_pile)


def _opening(deadlocks: Sequence[Deadlock]) -> Message:
    table, race = deadlocks[0].table, deadlocks[0].race
    cards = _in_order(table, race or deadlocks[0].stuck)
    piles = {card: n for n, (down, up) in enumerate(table.position.piles, 1) for card in down + up if card in cards}
    groups: dict[str, list[Card]] = {}
    for card in cards:
        pile = f"pile {piles.get(card)}" if len(piles) <= PILES_NUMBERED else "the piles"
        groups.setdefault(pile if card in piles else _home(table, [card]), []).append(card)
    where = [_clause("{cards} in {where}", "cards-in-place", row, where=where) for where, row in groups.items()]
    if race:
        return _clause(
            "A win must move both {where}, but whichever moves first leaves the other no place.",
            "race",
            cards,
            where=where,
        )
    return _clause("{where} [is stuck for good|block each other for good].", "deadlock", cards, where=where)


def _in_order(table: Table, cards: Collection[Card]) -> list[Card]:
    return [card for card in chain(*chain(*table.position.piles), table.talon) if card in cards]


def _home(table: Table, cards: Collection[Card]) -> str:
    """Where some cards are that are not on the tableau."""
    rows = {"the stock": table.position.stock, "the waste": table.position.waste, "the foundations": table.up}
    return " or ".join(name for name, row in rows.items() if any(card in row for card in cards))


def _first(count: int, row: Sequence[Card], end: str, name: str) -> str:
    """So many cards of the waste or the stock, as in "the first 9 cards of the stock"."""
    part = f"the {end} {f'{count} cards' if count > 1 else 'card'} of " * (count < len(row))
    return f"{part}the {name}" * (count > 0)


def _cards_in(value: object) -> Iterator[Card]:
    """The cards among a message's values."""
    if isinstance(value, Card):
        yield value
    elif isinstance(value, Message):
        yield from _cards_in(value.values)
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _cards_in(each)


def _once(items: Iterable[Any]) -> list[Any]:
    items = list(items)
    return [each for n, each in enumerate(items) if each not in items[:n]]


def _agreed(words: str, cards: Sequence[Card]) -> str:
    """The words, with that form of each `[singular|plural]` which agrees with the cards."""
    return re.sub(r"\[(.*?)\|(.*?)]", lambda choice: choice[2 if cards[1:] else 1], words)


def _sentence(words: str, kind: str, **values: Any) -> _Sentence:
    return _Sentence(_agreed(words, values.get("cards", ())), kind, values)


def _clause(words: str, kind: str, cards: Sequence[Card], **values: Any) -> Message:
    return Message(_agreed(words, cards), kind=kind, cards=list(cards), **values)
