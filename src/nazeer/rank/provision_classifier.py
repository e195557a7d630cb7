"""Facts to provisions with no collection: a logistic model over terms, factored to a low rank."""

import math
from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nazeer.index.hash_table import Table
from nazeer.kernels import F32, I8, I64, U8, U32, Kernel, Matrix, Out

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
        _add_rows(rows, values, arrays["vectors"], arrays["steps"], vector)
        return vector @ self._provisions + self.base, len(rows)


def term_values(terms: Table, rarity: F32, keys: U32, counts: U8) -> tuple[I64, F32]:
    """The rows of the known terms, and their weights."""
    rows = terms.find(keys)
    known = (rows >= 0).nonzero()[0]
    rows = rows[known]
    values = _BY_COUNT.take(counts[known]) * rarity[rows]
    length = max(math.sqrt((values * values).sum(dtype=np.float64)), _LEAST_LENGTH)
    return rows, (values * np.float64(1 / length)).astype(np.float32)


@Kernel
def _add_rows(rows: I64, values: F32, vectors: Matrix[I8], steps: F32, total: Out[F32]) -> None:
    """A term's vector is quantised: its row of bytes times its step."""
    for at in range(len(rows)):
        row, scale = rows[at], values[at] * steps[rows[at]]
        for column in range(len(total)):
            total[column] += scale * np.float32(vectors[row, column])
