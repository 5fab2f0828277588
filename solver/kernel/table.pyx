"""The memory behind a transposition table. Its layout and its operations are in table.pxd."""

cimport cython
from libc.stdint cimport SIZE_MAX
from libc.stdlib cimport free, malloc
from libc.string cimport memset

from solver.kernel.bits cimport highest, u64
from solver.kernel.limits cimport Budget, poll

cdef extern from *:
    """
    #ifdef __linux__
    #include <sys/mman.h>
    static void solver_huge_pages(void* block, size_t size) {
        size_t skip = -(size_t)block & 4095;
        if (size >= (size_t)1 << 22) madvise((char*)block + skip, size - skip, MADV_HUGEPAGE);
    }
    #else
    #define solver_huge_pages(block, size) ((void)0)
    #endif
    """
    void advise_huge_pages "solver_huge_pages"(void* block, size_t size) noexcept nogil

cdef enum:
    FIRST_CAPACITY = 1024
    GROW_FAST_BELOW = 1 << 18  # a small table grows fourfold, to move its entries less often
    STRIDE = 1 << 18           # slots handled between two looks at the limits


@cython.final
cdef class Table:
    """Owns a table of keys `width` words wide, within `memory` bytes.

    If `keyed` is given, only so many words are the key, and the rest are just kept with it. If `hashed` is given, keys
    that agree in so many first words share a window. Use `place` to store either kind.
    """

    def __cinit__(self, int width, size_t memory, Budget budget not None, int hashed=0, int keyed=0):
        self.budget = budget
        self.slots.width = width
        self.slots.keyed = keyed or width
        self.slots.hashed = hashed or width
        self.slots.memory = memory
        self.slots.meter = &budget.meter
        if not reserve(&self.slots, 0, FIRST_CAPACITY):
            raise MemoryError
        clear(&self.slots)

    def __dealloc__(self):
        free(self.slots.blocks[0])
        free(self.slots.blocks[1])


cdef inline size_t size_of(const Slots* slots, size_t capacity) noexcept nogil:
    return (capacity + WINDOW) * (slots.width + 1) * sizeof(u64)


cdef bint reserve(Slots* slots, int block, size_t capacity) noexcept nogil:
    """Make a block large enough for `capacity`, dropping what it holds. If the system refuses, it stays as it is."""
    cdef size_t size = size_of(slots, capacity)
    cdef void* larger
    if slots.sizes[block] < size:
        larger = malloc(size)
        if larger == NULL:
            return False
        free(slots.blocks[block])
        slots.blocks[block] = larger
        slots.sizes[block] = size
        advise_huge_pages(larger, size)
    return True


cdef void move_into(Slots* slots, int block, size_t capacity) noexcept nogil:
    slots.current = block
    slots.words = <u64*>slots.blocks[block]
    slots.capacity = capacity
    slots.shift = 64 - highest(capacity)
    slots.used = 0
    slots.grow_at = capacity // 2


cdef void clear(Slots* slots) noexcept nogil:
    """Empty the table and make it small again, which keeps an easy deal in the processor's cache."""
    cdef size_t capacity = FIRST_CAPACITY
    while capacity > 2 and size_of(slots, capacity) > slots.memory:
        capacity //= 2
    if slots.used or slots.current or slots.capacity != capacity:
        move_into(slots, 0, capacity)
        memset(slots.words, 0, size_of(slots, capacity))
    slots.evictions = 0


cdef void grow(Slots* slots) noexcept nogil:
    """Move the entries into a larger block, if the memory allows and no limit ends the search first."""
    cdef Slots larger
    cdef int spare = 1 - slots.current, width = slots.width
    cdef size_t capacity = slots.capacity * (4 if slots.capacity < GROW_FAST_BELOW else 2)
    cdef size_t i, size = size_of(slots, capacity), wiped = 0, wipe
    cdef u64* slot = slots.words

    slots.grow_at = SIZE_MAX
    if size + size_of(slots, slots.capacity) > slots.memory or not reserve(slots, spare, capacity):
        return
    larger = slots[0]
    move_into(&larger, spare, capacity)
    while wiped < size:
        if wiped and poll(slots.meter):
            return
        wipe = min(size - wiped, size_of(slots, STRIDE))
        memset(<char*>larger.words + wiped, 0, wipe)
        wiped += wipe
    for i in range(slots.capacity + WINDOW):
        if i % STRIDE == STRIDE - 1 and poll(slots.meter):
            return
        if slot[width]:
            settle(&larger, slot, slots.hashed, slots.keyed, width, slot[width])
        slot += width + 1
    slots[0] = larger
