"""What was fitted on public judgments. `nazeer fit` writes these files."""

import re
from functools import cache
from pathlib import Path
from typing import Literal, TypeAlias

import msgspec
import numpy as np

from nazeer.index.hash_table import Table
from nazeer.kernels import F32, U32
from nazeer.rank.model import Model
from nazeer.rank.provision_classifier import LOG_COUNTS, ProvisionClassifier

FOLDER = Path(__file__).parent / "data"
AVERAGE_FILE = FOLDER / "average-judgment.npy"

ModelName: TypeAlias = Literal["cases", "draft", "phrases", "provisions"]
"""The first three score cases: for facts, for a draft, and to rerank a draft's top cases."""


class Weights(msgspec.Struct, frozen=True):
    models: dict[ModelName, Model]
    repeats: float = 1.0
    """A query's term weighs (1 + ln count) to this power."""
    pairs: float = 1.0
    """What a pair weighs, as a share of the geometric mean of its words' weights."""


class WordWeights:
    """Discounts words that public judgments show to be names or numbers."""

    def __init__(self, keys: U32, weights: F32) -> None:
        """The first weight is for words that are not listed; then one for each key."""
        self.keys, self.weights, self.table = keys, weights, Table(keys)


class Fitted:
    def __init__(
        self, weights: Weights, words: WordWeights, classifier: ProvisionClassifier
    ) -> None:
        self.weights, self.words, self.classifier = weights, words, classifier
        self.repeats: F32 = LOG_COUNTS**weights.repeats

    def save(self, folder: Path) -> None:
        (folder / "weights.json").write_bytes(_as_json(self.weights))
        arrays = {"words": self.words.keys, "word_weights": self.words.weights}
        np.savez(folder / "statistics.npz", allow_pickle=False, **arrays, **self.classifier.arrays)


def save_authority_models(models: dict[str, Model], folder: Path) -> None:
    (folder / "authorities.json").write_bytes(_as_json(models))


@cache
def authority_models() -> dict[str, Model]:
    """By the kind of query: "short", "facts" or "draft"."""
    return msgspec.json.decode((FOLDER / "authorities.json").read_bytes(), type=dict[str, Model])


@cache
def average_judgment() -> F32:
    """The mean of public judgments' vectors."""
    mean: F32 = np.load(AVERAGE_FILE)
    return mean


def save_everyday_models(models: dict[str, Model], folder: Path) -> None:
    (folder / "everyday.json").write_bytes(_as_json(models))


@cache
def everyday_models() -> dict[str, Model]:
    """For everyday wording, the provision scorers "encoder" and (without it) "words".

    "encoder, chance", "words, chance" and "facts, chance" give the log-odds that one is right.
    """
    return msgspec.json.decode((FOLDER / "everyday.json").read_bytes(), type=dict[str, Model])


def _as_json(weights: object) -> bytes:
    """With each row of numbers on one line."""
    text = msgspec.json.format(msgspec.json.encode(weights), indent=2)
    return re.sub(rb"\[[^][]*\]", lambda row: b" ".join(row[0].split()), text) + b"\n"


@cache
def shipped() -> Fitted:
    weights = msgspec.json.decode((FOLDER / "weights.json").read_bytes(), type=Weights)
    with np.load(FOLDER / "statistics.npz") as file:
        arrays = dict(file)
    words = WordWeights(arrays.pop("words"), arrays.pop("word_weights"))
    return Fitted(weights, words, ProvisionClassifier(arrays))
