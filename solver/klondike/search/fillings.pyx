"""Decides the ways to fill in a position's `??`, without making a position of each."""

cimport cython

from solver.kernel.bits cimport bit, lowest, u8, u64
from solver.kernel.limits cimport Budget
from solver.klondike.search.encoding cimport NO_CARD, Layout, State, index_of, lay_out_position
from solver.klondike.search.engine cimport Engine
from solver.klondike.search.ladder cimport Goal
from solver.klondike.search.planning cimport begin_deal
from solver.klondike.search.sets cimport KINGS, below

from solver.cards import UNSEEN


@cython.final
cdef class Fillings(Engine):
    """Lays one filling out, and gets every other by renaming its cards."""

    cdef Layout first
    cdef State start
    cdef object position
    cdef dict indices  # of the unseen cards, in the order of the first filling

    def __init__(self, position, Budget budget not None):
        super().__init__(budget)
        self.position, self.indices = position, {card: index_of(card, position.ranks) for card in position.unseen}
        self.lay_out(&self.start, position.filled(self.indices), Goal(0, 0))
        self.first = self.search.layout

    def count(self, orders):
        """How many `orders`, each as `Position.filled` takes it, are won, lost, and (0 or 1) cut short by a limit."""
        cdef int i, wins = 0, losses = 0
        cdef u8 names[64]
        cdef State root
        # A lone card is locked unless it is a king, so renaming one that is unseen could change the layout's shape.
        reshapes = any(pile == ((), (UNSEEN,)) for pile in self.position.piles)
        for i in range(64):
            names[i] = i
        for order in orders:
            if self.budget.is_over():
                return wins, losses, 1
            if reshapes:
                lay_out_position(&self.search.layout, &root, self.position.filled(order))
                root.redeals = self.start.redeals
            else:
                for i, card in zip(self.indices.values(), order, strict=True):
                    names[i] = self.indices[card]
                root = self.start
                rename(&self.search.layout, &root, &self.first, names)
            begin_deal(&self.search)
            if (winnable := self.search_from(&root, self.search.top, ~0ULL)) is None:
                return wins, losses, 1
            wins += winnable
            losses += not winnable
        return wins, losses, 0


cdef void rename(Layout* layout, State* root, const Layout* first, const u8* names) noexcept nogil:
    """Make `layout` and `root`, which start as the first filling's, those in which each card has its new name."""
    cdef u64 tops = root.locked
    cdef int place
    root.locked = layout.pile_cards = layout.blockers = layout.stock_cards = 0
    while tops:
        root.locked |= bit(names[lowest(tops)])
        rename_pile(layout, first, names, lowest(tops))
        tops &= tops - 1
    for place in range(first.stock_size):
        layout.stock_card[place] = names[first.stock_card[place]]
        layout.place[layout.stock_card[place]] = place
        layout.stock_cards |= bit(layout.stock_card[place])


cdef u64 rename_pile(Layout* layout, const Layout* first, const u8* names, int card) noexcept nogil:
    """Rename a card and those under it, and return them."""
    if card == NO_CARD:
        return 0
    cdef int name = names[card]
    cdef u64 buried = rename_pile(layout, first, names, first.beneath[card])
    layout.beneath[name], layout.buried[name] = names[first.beneath[card]], buried
    layout.depth[name] = first.depth[card]
    if buried & below(name):
        layout.blockers |= bit(name)
    if buried or not bit(name) & KINGS:
        layout.pile_cards |= bit(name)
    return buried | bit(name)
