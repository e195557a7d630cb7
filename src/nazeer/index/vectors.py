"""Judgments' vectors as the stores keep them, and a query's similarity to each judgment.

Vectors are 8-bit integers, so that both stores do the same exact arithmetic.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from nazeer.index.encoder import DIMENSIONS
from nazeer.kernels import F32, I8, I64, Kernel, Matrix, Out, inline, signed

RECIPE = 1
"""Raise this when the encoder or the choice of passages changes. Older vectors are made again."""
SCALE = 400
"""Hardly any component of the encoder's unit vectors is beyond 127 / SCALE."""
BEST, MEAN, FIRST = 0.35, 0.4, 0.25
"""A judgment's similarity mixes the cosine of its best passage, their mean, and its first's."""
OFFSET = 2.0
"""Added to a similarity to make a store's score, which is 0 for a judgment without vectors."""


def quantised(vectors: F32) -> I8:
    return np.rint(vectors * SCALE).clip(-127, 127).astype(np.int8)


class VectorTable(NamedTuple):
    """The nth judgment's vectors are rows[starts[n]:starts[n + 1]]."""

    docs: I64
    starts: I64
    rows: I8

    @classmethod
    def of(cls, vectors: Mapping[int, bytes]) -> "VectorTable":
        starts = np.cumsum([0, *map(len, vectors.values())], dtype=np.int64) // DIMENSIONS
        rows = np.frombuffer(b"".join(vectors.values()), np.int8).reshape(-1, DIMENSIONS)
        return cls(np.fromiter(vectors, np.int64), starts, rows)

    def scores(self, query: I8) -> F32:
        """One for each of `docs`."""
        scores = np.zeros(len(self.docs), np.float32)
        _score(self.rows, self.starts, query, scores)
        return scores


@Kernel
def _score(rows: Matrix[I8], starts: I64, query: I8, scores: Out[F32]) -> None:
    for at in range(len(scores)):
        start, end = starts[at], starts[at + 1]
        best, total, first = -(1 << 30), 0, 0
        for row in range(start, end):
            dot = _dot(rows[row], query)
            best, total = max(best, dot), total + dot
            if row == start:
                first = dot
        if end > start:
            mixed = BEST * best + MEAN * total / (end - start) + FIRST * first
            scores[at] = OFFSET + mixed / SCALE**2


@inline
def _dot(first: I8, second: I8) -> int:
    """In 32 bits throughout, which lets the compiler use wide instructions."""
    total = np.int32(0)
    for at in range(DIMENSIONS):
        total = np.int32(total + np.int32(first[at]) * np.int32(second[at]))
    return signed(total)
