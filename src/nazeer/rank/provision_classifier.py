"""Predicts provisions from a query alone: a low-rank logistic regression on tf-idf vectors."""

import math
from functools import cached_property

import numpy as np

from nazeer.cache import Arrays
from nazeer.index.hash_table import Table, slot_of
from nazeer.kernels import F32, I8, I32, I64, U8, U32, Kernel, Mask, Matrix, Out, signed

LOG_COUNTS = 1 + np.log(np.arange(256).clip(1), dtype=np.float32)
"""1 + ln(count), for each count that a byte can hold."""
_LEAST_LENGTH = 12.0
"""A few words prove little, so a shorter vector of terms is not stretched to unit length."""


class ProvisionClassifier:
    def __init__(self, arrays: Arrays) -> None:
        self.arrays = arrays
        self.provision_ids: I64 = arrays["provision_ids"]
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

    def knows(self, keys: U32) -> Mask:
        return self._terms.find(keys) >= 0

    def log_odds(self, keys: U32, counts: U8) -> tuple[F32, int]:
        """The log-odds that each provision is cited, and how many of the terms are known."""
        arrays, vector = self.arrays, np.zeros(len(self._provisions), np.float32)
        rows, values = term_values(self._terms, arrays["idf"], keys, counts)
        _add_rows(rows, values, arrays["vectors"], arrays["steps"], vector)
        return vector @ self._provisions + self.base, len(rows)


def term_values(terms: Table, idf: F32, keys: U32, counts: U8) -> tuple[I64, F32]:
    """The rows of the known terms, and their normalised tf-idf weights."""
    rows, values = np.empty(len(keys), np.int64), np.empty(len(keys), np.float32)
    size = _look_up(keys, counts, terms.slots, terms.keys, idf, rows, values)
    return rows[:size], values[:size]


@Kernel
def _look_up(
    keys: U32, counts: U8, slots: I32, known: I64, idf: F32, rows: Out[I64], values: Out[F32]
) -> int:
    found, squares = 0, 0.0
    for at in range(len(keys)):
        row = slots[slot_of(signed(keys[at]), slots, known)] - 1
        if row >= 0:
            value = LOG_COUNTS[counts[at]] * idf[row]
            rows[found] = row
            values[found] = value
            found += 1
            squares += value * value
    scale = 1 / max(math.sqrt(squares), _LEAST_LENGTH)
    for at in range(found):
        values[at] *= scale
    return found


@Kernel
def _add_rows(rows: I64, values: F32, vectors: Matrix[I8], steps: F32, total: Out[F32]) -> None:
    """A term's vector is quantised: its row of bytes times its step."""
    for at in range(len(rows)):
        row, scale = rows[at], values[at] * steps[rows[at]]
        for column in range(len(total)):
            total[column] += scale * np.float32(vectors[row, column])
