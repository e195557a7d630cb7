"""What was fitted on public judgments. `python -m nazeer.evaluate.fit` writes these files."""

import re
from collections.abc import Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Literal, TypeAlias

import msgspec
import numpy as np
from numpy.typing import NDArray

from nazeer.compiled import F32, I64, U8, U32
from nazeer.index.table import Table
from nazeer.rank.model import Model

FOLDER = Path(__file__).parent / "data"

Form: TypeAlias = Literal["cases", "draft", "provisions", "plain", "encoded"]
"""A set of weights. Cases: for facts, or for a draft. Provisions: for facts, or for a few words
without the encoder or with it."""


class Weights(msgspec.Struct, frozen=True):
    models: dict[Form, Model]
    repeats: float = 1.0
    """A query's term weighs (1 + ln count) to this power."""
    pairs: float = 1.0
    """What a pair weighs, as a share of the geometric mean of its words' weights."""


class WordWeights:
    """Discounts words that public judgments show to be names or numbers."""

    def __init__(self, keys: U32, weights: F32) -> None:
        """The last weight is for words that are not listed."""
        self.keys, self.weights, self._table = keys, weights, Table(keys)

    def __call__(self, terms: U32) -> F32:
        return self.weights[self._table.find(terms)]


class Statistics:
    """Facts to provisions: a logistic model over terms, factored to a low rank."""

    def __init__(self, arrays: Mapping[str, NDArray[Any]]) -> None:
        self.arrays = arrays
        self.handles: I64 = arrays["handles"]
        self.base: F32 = arrays["base"]
        """Each provision's log-odds when nothing is known of the facts."""
        self._terms = Table(arrays["terms"])
        self._provisions = arrays["provisions"].astype(np.float32)

    @cached_property
    def names(self) -> dict[int, tuple[str, str]]:
        lines = self.arrays["names"].tobytes().decode().split("\n")
        pairs = [line.partition("\t")[::2] for line in lines]
        return dict(zip(self.handles.tolist(), pairs, strict=False))

    def log_odds(self, keys: U32, counts: I64) -> tuple[F32, int]:
        """Of each provision being cited; and how many of the terms were known."""
        rows, values = term_values(self._terms, self.arrays["rarity"], keys, counts)
        values *= self.arrays["steps"][rows]
        vector = values @ self.arrays["vectors"].take(rows, 0).astype(np.float32)
        return vector @ self._provisions + self.base, len(rows)


def term_values(terms: Table, rarity: F32, keys: U32, counts: I64 | U8) -> tuple[I64, F32]:
    """The known terms' rows and weights. A few words prove little, so they are not scaled up."""
    rows = terms.find(keys)
    known = rows >= 0
    rows = rows[known]
    values = (1 + np.log(counts[known], dtype=np.float32)) * rarity[rows]
    return rows, values / np.float32(max(float(values @ values) ** 0.5, 12))


class Fitted:
    def __init__(self, weights: Weights, words: WordWeights, statistics: Statistics) -> None:
        self.weights, self.words, self.statistics = weights, words, statistics

    def save(self, folder: Path) -> None:
        text = msgspec.json.format(msgspec.json.encode(self.weights), indent=2)
        text = re.sub(rb"\[[^][]*\]", lambda row: b" ".join(row[0].split()), text)
        (folder / "weights.json").write_bytes(text + b"\n")
        arrays = {"words": self.words.keys, "word_weights": self.words.weights}
        np.savez(folder / "statistics.npz", allow_pickle=False, **arrays, **self.statistics.arrays)


@cache
def shipped() -> Fitted:
    weights = msgspec.json.decode((FOLDER / "weights.json").read_bytes(), type=Weights)
    with np.load(FOLDER / "statistics.npz") as file:
        arrays = dict(file)
    words = WordWeights(arrays.pop("words"), arrays.pop("word_weights"))
    return Fitted(weights, words, Statistics(arrays))
