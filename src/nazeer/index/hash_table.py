"""Hash tables of integers, several times quicker than sorting for the sizes that a search has."""

import numpy as np

from nazeer.kernels import I32, I64, U32, Kernel, inline, signed


class Table:
    """Numbers the distinct keys from 0, in order of first appearance."""

    __slots__ = ("_slots", "keys", "places")

    def __init__(self, keys: I64 | U32) -> None:
        size = len(keys)
        self._slots = np.zeros(4 << size.bit_length(), np.int32)
        distinct, places = np.empty(size + 1, np.int64), np.empty(size + 1, np.int64)
        given = keys.astype(np.int64, copy=False)
        found = _insert(given, size, self._slots, len(self._slots) - 1, distinct, places)
        self.keys: I64 = distinct[:found]
        self.places: I64 = places[:size]
        """The number of each key that was given."""

    @property
    def parts(self) -> tuple[I32, int, I64]:
        """For a kernel, in which slots[slot_of(key, slots, mask, keys)] - 1 is a key's number."""
        return self._slots, len(self._slots) - 1, self.keys

    def find(self, keys: I64 | U32) -> I64:
        """Each key's number, or -1."""
        places = np.empty(len(keys), np.int64)
        _find(keys.astype(np.int64, copy=False), len(keys), *self.parts, places)
        return places


@inline
def slot_of(key: int, slots: I32, mask: int, keys: I64) -> int:
    slot = signed((np.uint64(key) * np.uint64(0x9E3779B97F4A7C15)) >> np.uint64(32)) & mask
    while slots[slot] and keys[slots[slot] - 1] != key:
        slot = (slot + 1) & mask
    return slot


@Kernel
def _insert(given: I64, size: int, slots: I32, mask: int, keys: I64, places: I64) -> int:
    found = 0
    for at in range(size):
        slot = slot_of(given[at], slots, mask, keys)
        if not slots[slot]:
            keys[found] = given[at]
            found += 1
            slots[slot] = found
        places[at] = slots[slot] - 1
    return found


@Kernel
def _find(given: I64, size: int, slots: I32, mask: int, keys: I64, places: I64) -> int:
    for at in range(size):
        places[at] = slots[slot_of(given[at], slots, mask, keys)] - 1
    return 0
