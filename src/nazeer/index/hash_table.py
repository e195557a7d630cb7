"""Hash tables of integers, several times quicker than sorting for the sizes that a search has."""

from collections.abc import Collection

import numpy as np

from nazeer.kernels import I32, I64, U32, Kernel, Mask, Out, inline, signed

_FEWEST_SLOTS = 1024
"""A small table is kept nearly empty, so that the processor can predict a miss."""


class Table:
    """Numbers the distinct keys from 0, in order of first appearance."""

    __slots__ = ("keys", "places", "slots")

    def __init__(self, keys: I64 | U32) -> None:
        self.slots: I32 = np.zeros(max(4 << len(keys).bit_length(), _FEWEST_SLOTS), np.int32)
        """Each holds a key's number plus one, or 0 if it is empty."""
        self.places: I64 = np.empty(len(keys), np.int64)
        """The number of each key that was given."""
        found = np.empty(len(keys), np.int64)
        count = _insert(keys.astype(np.int64, copy=False), self.slots, found, self.places)
        self.keys: I64 = found[:count]

    def find(self, keys: I64 | U32) -> I64:
        """Each key's number, or -1."""
        places = np.empty(len(keys), np.int64)
        _find(keys.astype(np.int64, copy=False), self.slots, self.keys, places)
        return places


def is_among(keys: I64 | U32, others: I64 | U32 | Collection[int]) -> Mask:
    """As np.isin, which takes ten times as long at these sizes."""
    array = others if isinstance(others, np.ndarray) else np.fromiter(others, np.int64)
    return Table(np.asarray(array, np.int64)).find(keys) >= 0


def distinct(*groups: I64 | U32) -> I64:
    """All their keys in order, each once. np.unique would first import masked arrays."""
    return np.sort(Table(np.concatenate(groups, dtype=np.int64)).keys)


@inline
def slot_of(key: int, slots: I32, keys: I64) -> int:
    """The slot that has the key, or the empty one where it belongs."""
    mask = len(slots) - 1
    slot = signed((np.uint64(key) * np.uint64(0x9E3779B97F4A7C15)) >> np.uint64(32)) & mask
    while slots[slot] and keys[slots[slot] - 1] != key:
        slot = (slot + 1) & mask
    return slot


@Kernel
def _insert(given: I64, slots: Out[I32], keys: Out[I64], places: Out[I64]) -> int:
    count = 0
    for at in range(len(given)):
        slot = slot_of(given[at], slots, keys)
        if not slots[slot]:
            keys[count] = given[at]
            count += 1
            slots[slot] = count
        places[at] = slots[slot] - 1
    return count


@Kernel
def _find(given: I64, slots: I32, keys: I64, places: Out[I64]) -> None:
    for at in range(len(given)):
        places[at] = slots[slot_of(given[at], slots, keys)] - 1
