"""Facts to provisions with no collection: a logistic model over terms, factored to a low rank."""

import math
from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nazeer.index.hash_table import Table, slot_of
from nazeer.kernels import F32, I32, I64, U8, U32, Kernel, signed

_BY_COUNT = 1 + np.log(np.arange(256).clip(1), dtype=np.float32)
_LEAST_LENGTH = 12.0
"""A few words prove little, so a shorter vector of terms is not stretched to unit length."""


class Statistics:
    def __init__(self, arrays: Mapping[str, NDArray[Any]]) -> None:
        self.arrays = arrays
        self.provision_ids: I64 = arrays["handles"]
        self.table = Table(self.provision_ids)
        self.base: F32 = arrays["base"]
        """Each provision's log-odds when nothing is known of the facts."""
        self._terms = Table(arrays["terms"])
        self._provisions = arrays["provisions"].astype(np.float32)

    @cached_property
    def names(self) -> dict[int, tuple[str, str]]:
        lines = self.arrays["names"].tobytes().decode().split("\n")
        pairs = [line.partition("\t")[::2] for line in lines]
        return dict(zip(self.provision_ids.tolist(), pairs, strict=False))

    def log_odds(self, keys: U32, counts: U8) -> tuple[F32, int]:
        """Of each provision being cited; and how many of the terms were known."""
        arrays, vector = self.arrays, np.zeros(len(self._provisions), np.float32)
        rows, values = term_values(self._terms, arrays["rarity"], keys, counts)
        _add_rows(rows, values, len(rows), arrays["vectors"], arrays["steps"], len(vector), vector)
        return vector @ self._provisions + self.base, len(rows)


def term_values(terms: Table, rarity: F32, keys: U32, counts: U8) -> tuple[I64, F32]:
    """The rows of the known terms, and their weights."""
    rows, values = np.empty(len(keys) + 1, np.int64), np.empty(len(keys), np.float32)
    size = _look_up(keys, counts, len(keys), *terms.parts, rarity, _BY_COUNT, rows, values)
    return rows[:size], values[:size]


@Kernel
def _look_up(
    keys: U32, counts: U8, size: int, slots: I32, mask: int, known: I64, rarity: F32,
    by_count: F32, rows: I64, values: F32,
) -> int:  # fmt: skip
    found, squares = 0, 0.0
    for at in range(size):
        row = slots[slot_of(signed(keys[at]), slots, mask, known)]
        if row:
            value = by_count[counts[at]] * rarity[row - 1]
            rows[found] = row - 1
            values[found] = value
            found, squares = found + 1, squares + value * value
    scale = 1 / max(math.sqrt(squares), _LEAST_LENGTH)
    for at in range(found):
        values[at] *= scale
    return found


@Kernel
def _add_rows(
    rows: I64, values: F32, size: int, vectors: NDArray[np.int8], steps: F32, rank: int, total: F32
) -> int:
    """A term's vector is its row of bytes times its step."""
    for at in range(size):
        scale, start = values[at] * steps[rows[at]], rows[at] * rank
        for column in range(rank):
            total[column] += scale * np.float32(vectors[start + column])
    return 0
