"""BM25's parameters, and a query as both stores score it."""

from typing import NamedTuple

import numpy as np

from nazeer.kernels import F32, I64, U32

K1, B = 3.0, 0.8
"""BM25's saturation and length normalisation."""


def idf(doc_freqs: I64, documents: int) -> F32:
    """As Lucene has it: positive even for a term that is in every document."""
    return np.log((documents + 1) / (doc_freqs + 0.5)).astype(np.float32)


class Query(NamedTuple):
    """A document scores the sum of weight * idf**idf_exponent * tf / (tf + K1 * length norm)."""

    keys: U32
    weights: F32
    idf_exponent: float = 1.0
