"""A proof as a value. Its JSON is what checker.py reads."""

from dataclasses import dataclass

from ...cards import Card
from ...plain import unwritten


@dataclass(frozen=True, slots=True)
class Case:
    """Many positions at once. Each text names cards, and a card that none names may be anywhere."""

    held: str = unwritten("")
    free: str = unwritten("")
    up: str = unwritten("")
    released: str = unwritten("")
    waste: int = unwritten(0)
    in_order: int = unwritten(0)
    redeals: int | None = unwritten(None)
    next: tuple[int, ...] = unwritten(())


@dataclass(frozen=True, slots=True, repr=False)
class Proof:
    """Cases that no move leaves and none wins. The first covers the position."""

    version: int
    cases: tuple[Case, ...]

    @property
    def core(self) -> tuple[Card, ...]:
        """The cards that the first case keeps in their places."""
        return tuple(sorted(map(Card.parse, f"{self.cases[0].held} {self.cases[0].free}".split())))

    def __repr__(self) -> str:
        return f"<Proof of {len(self.cases):,} cases>"
