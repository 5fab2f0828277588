"""Decides the ways to fill in a position's `??`, without making a position of each."""

cimport cython
from libc.stdlib cimport free

from solver.kernel.bits cimport bit, lowest, u8, u64
from solver.kernel.limits cimport Budget
from solver.kernel.table cimport Table
from solver.klondike.decks cimport UNKNOWN, WON, Verdict
from solver.klondike.search.encoding cimport MAX_STOCK, NO_CARD, Layout, State, index_of, lay_out_position
from solver.klondike.search.ladder cimport Search, decide
from solver.klondike.search.memo cimport HASHED_WORDS, KEY_WORDS
from solver.klondike.search.planning cimport begin_deal, make_plan
from solver.klondike.search.sets cimport KINGS, below

from dataclasses import replace

from solver.cards import UNSEEN
from solver.klondike.search.schedule import schedule_for


@cython.final
cdef class Fillings:
    """Lays one filling out, and gets every other by renaming its cards."""

    cdef Search search
    cdef Layout first
    cdef State root
    cdef Budget budget
    cdef Table low_table, high_table
    cdef object position
    cdef dict indices  # of the unseen cards, in the order of the first filling

    def __init__(self, position, Budget budget not None):
        rules = position.rules
        redeals = MAX_STOCK if rules.passes is None else rules.passes - 1 - position.redeals_used
        if redeals >= MAX_STOCK:
            rules, redeals = replace(rules, passes=None), 0
        self.position, self.budget = position, budget
        self.indices = {card: index_of(card, position.ranks) for card in position.unseen}
        self.low_table = Table(KEY_WORDS, budget.memory // 8, budget, HASHED_WORDS)
        self.high_table = Table(KEY_WORDS, budget.memory // 8 * 7, budget, HASHED_WORDS)
        self.search.low_table, self.search.high_table = &self.low_table.slots, &self.high_table.slots
        self.search.meter = &budget.meter
        make_plan(&self.search, rules, schedule_for(rules))
        lay_out_position(&self.first, &self.root, position.filled(self.indices))
        lay_out_position(&self.search.layout, &self.root, position.filled(self.indices))
        self.root.redeals = redeals

    def __dealloc__(self):
        free(self.search.steps.items)
        free(self.search.free_sets.items)

    def count(self, orders):
        """How many `orders`, each as `Position.filled` takes it, are won, lost, and (0 or 1) cut short by a limit."""
        cdef int i, wins = 0, losses = 0
        cdef u8 names[64]
        cdef State root
        cdef Verdict verdict
        # A lone card is locked unless it is a king, so renaming one that is unseen could change the layout's shape.
        reshapes = any(pile == ((), (UNSEEN,)) for pile in self.position.piles)
        for i in range(64):
            names[i] = i
        for order in orders:
            if self.budget.is_over():
                return wins, losses, 1
            if reshapes:
                lay_out_position(&self.search.layout, &root, self.position.filled(order))
                root.redeals = self.root.redeals
            else:
                for i, card in zip(self.indices.values(), order, strict=True):
                    names[i] = self.indices[card]
                root = self.root
                rename(&self.search.layout, &root, &self.first, names)
            with nogil:
                begin_deal(&self.search)
                verdict = decide(&self.search, &root, self.search.top, ~0ULL)
            self.budget.check()
            if verdict == UNKNOWN:
                return wins, losses, 1
            wins += verdict == WON
            losses += verdict != WON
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
    layout.depth[name], layout.stride[name] = first.depth[card], first.stride[card]
    if buried & below(name):
        layout.blockers |= bit(name)
    if buried or not bit(name) & KINGS:
        layout.pile_cards |= bit(name)
    return buried | bit(name)
