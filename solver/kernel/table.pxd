# A transposition table with exact keys: a slot is the whole key, `width` words of it, and one word of value.
#
# A value of 0 marks an empty slot, so 0 can't be stored. A key lives within WINDOW slots of its home. The table
# doubles while its memory allows; after that a full window gives up the slot with the lowest value, so callers put
# what an entry is worth in the value's high bits. Nothing depends on addresses or on earlier deals, so a search
# counts the same states on every run.
#
# The inline functions take `width` again, as a constant, so that the compiler unrolls their loops.

cimport cython

from solver.kernel.bits cimport u64
from solver.kernel.debug cimport check
from solver.kernel.limits cimport Meter

cdef enum:
    WINDOW = 16


cdef struct Slots:
    u64* words
    size_t capacity   # homes; WINDOW more slots follow them, so that a window never wraps
    size_t used
    size_t grow_at
    size_t evictions  # entries lost since the table was cleared
    size_t memory
    int shift         # a hash, shifted right by this, is a home
    int width
    int keyed         # how many of those words tell one key from another. The rest are only stored with it.
    int hashed        # how many of them choose its home
    void* blocks[2]   # the slots and the spare that they grow into, both kept from deal to deal
    size_t sizes[2]
    int current
    Meter* meter      # polled during a long move into the spare


@cython.final
cdef class Table:
    cdef Slots slots
    cdef object budget


cdef void clear(Slots* slots) noexcept nogil
cdef void grow(Slots* slots) noexcept nogil


cdef inline u64* shared_home(const Slots* slots, const u64* key, int words, int width) noexcept nogil:
    """The home of the keys that start with these `words` words."""
    cdef u64 hashed = 0
    cdef int i
    for i in range(words):
        hashed ^= key[i]
        hashed = (hashed ^ (hashed >> 29)) * 0x9E3779B97F4A7C15ULL
    return slots.words + (hashed >> slots.shift) * (width + 1)


cdef inline u64* home(const Slots* slots, const u64* key, int width) noexcept nogil:
    return shared_home(slots, key, width, width)


cdef inline bint holds(const u64* slot, const u64* key, int width) noexcept nogil:
    cdef int i
    for i in range(width):
        if slot[i] != key[i]:
            return False
    return True


cdef inline const u64* find(const Slots* slots, const u64* key, int keyed, int width) noexcept nogil:
    """The slot of `key`, or NULL."""
    cdef const u64* slot = shared_home(slots, key, keyed, width)
    cdef int _
    for _ in range(WINDOW):
        if slot[width] == 0:
            break
        if holds(slot, key, keyed):
            return slot
        slot += width + 1
    return NULL


cdef inline u64 lookup(const Slots* slots, const u64* key, int width) noexcept nogil:
    """The value stored for `key`, or 0."""
    cdef const u64* slot = find(slots, key, width, width)
    return slot[width] if slot else 0


cdef inline void settle(Slots* slots, const u64* key, int words, int keyed, int width, u64 value) noexcept nogil:
    """Store at the home of the key's first `words` words, or at the whole key's if that window is full."""
    cdef u64* slot = shared_home(slots, key, words, width)
    cdef u64* cheapest = slot
    cdef int i, _
    check(value != 0, "a value of 0 would read as an empty slot")
    for _ in range(WINDOW):
        if slot[width] == 0:
            slots.used += 1
            break
        if holds(slot, key, keyed):
            break
        if slot[width] < cheapest[width]:
            cheapest = slot
        slot += width + 1
    else:
        if words < keyed:
            settle(slots, key, keyed, keyed, width, value)
            return
        slot = cheapest
        slots.evictions += 1
    for i in range(width):
        slot[i] = key[i]
    slot[width] = value


cdef inline void place(Slots* slots, const u64* key, int words, int keyed, int width, u64 value) noexcept nogil:
    """Set the value of `key`, which must not be 0. This may evict another entry."""
    if slots.used >= slots.grow_at:
        grow(slots)
    settle(slots, key, words, keyed, width, value)


cdef inline void store(Slots* slots, const u64* key, int width, u64 value) noexcept nogil:
    place(slots, key, width, width, width, value)
