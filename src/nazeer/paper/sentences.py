"""A text as the paper's sentences of at most 20 tokens, and as the mean of their vectors."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from typing import Protocol, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

Vectors: TypeAlias = NDArray[np.float32]
Feature = TypeVar("Feature", bound=Hashable)

MAX_TOKENS = 20

# A stop after one or two letters ("v.", "Rs.", "I.P.C.") is taken for an abbreviation.
_STOP = r"(?:(?<=[a-z]{3})|(?<![a-z]))[.?!][\"'”’)]*\s"
_WORD = r"[^\W_]+"


class Encoder(Protocol[Feature]):
    """A model in which a sentence's vector is the mean of the vectors of its features."""

    @property
    def size(self) -> int: ...

    def features(self, sentence: list[str]) -> Sequence[Feature]: ...

    def vectors(self, features: list[Feature]) -> Vectors: ...


def sentences(text: str) -> Iterator[list[str]]:
    """Words in lower case. A long sentence is split, so that none of it is lost."""
    for sentence in re.split(_STOP, text.lower()):
        words = re.findall(_WORD, sentence)
        for start in range(0, len(words), MAX_TOKENS):
            yield words[start : start + MAX_TOKENS]


def direction(encoder: Encoder[Feature], text: str) -> Vectors:
    """The mean of the sentences' vectors, at length one; zero if the model knows no word."""
    shares: dict[Feature, float] = defaultdict(float)
    for sentence in sentences(text):
        features = encoder.features(sentence)
        for feature in features:
            shares[feature] += 1 / len(features)
    if not shares:
        return np.zeros(encoder.size, np.float32)
    weights = np.fromiter(shares.values(), np.float32)
    return unit(np.einsum("i,ij->j", weights, encoder.vectors(list(shares))))


def unit(vectors: Vectors) -> Vectors:
    """Each vector at length one, so that a product is a cosine. Zero stays zero."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    scaled: Vectors = vectors / np.maximum(lengths, np.finfo(np.float32).tiny)
    return scaled
