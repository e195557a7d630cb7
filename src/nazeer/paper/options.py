"""What `--option KEY=VALUE` may set for the paper's runs."""

import math
import os
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Any

from msgspec import Struct, field

from nazeer.errors import UsageError

DEFAULT_BERT = "google-bert/bert-base-uncased"
PAPER_WEIGHTS = (0.63, 0.36)
KEEP = 1 / 3
POOLINGS = {"last": -1, "second-last": -2, "first": 1, "cls": -1}
"""The layer that each takes. All but `cls` are the mean of its tokens."""


class Options(Struct, frozen=True):
    sent2vec: Path | None = None
    """A pretrained model. Without one, a model is trained on the collection."""
    weights: tuple[float, float] | None = None
    """The shares of Sent2Vec and FastText in the vote. Without them, the paper's."""
    seed: int = 1
    threads: int = field(default_factory=lambda: os.cpu_count() or 1)
    bert: str = DEFAULT_BERT
    pooling: str = "last"
    keep: float = KEEP
    """The share of a text's phrases that are its key phrases."""
    phrases: Path | None = None
    """Phrases to add or remove. Without a file, the paper's one example."""


def parse_options(given: Mapping[str, str], allowed: Collection[str], owner: str) -> Options:
    values = {}
    for key, value in given.items():
        if key not in allowed:
            raise UsageError(f"{owner} has no option '{key}'. It takes: {', '.join(allowed)}.")
        parse, wanted = _PARSERS[key]
        try:
            values[key] = parse(value.strip())
        except (ValueError, OSError, RuntimeError):
            raise UsageError(f"The option {key} must be {wanted}, not '{value}'.") from None
    return Options(**values)


def shares(first: float, second: float) -> tuple[float, float]:
    total = first + second
    if not (first >= 0 and second >= 0 and 0 < total < math.inf):
        raise ValueError
    return first / total, second / total


def _file(value: str) -> Path:
    path = Path(value).expanduser()
    if not path.is_file():
        raise ValueError
    return path


def _weights(value: str) -> tuple[float, float]:
    first, second = map(float, value.split(","))
    return shares(first, second)


def _whole(least: int, most: int) -> tuple[Callable[[str], int], str]:
    def parse(value: str) -> int:
        if not least <= int(value) <= most:
            raise ValueError
        return int(value)

    return parse, f"a whole number from {least} to {most}"


def _name(value: str) -> str:
    if not value:
        raise ValueError
    return value


def _share(value: str) -> float:
    if not 0 < float(value) <= 1:
        raise ValueError
    return float(value)


def _pooling(value: str) -> str:
    if value.lower() not in POOLINGS:
        raise ValueError
    return value.lower()


_PARSERS: dict[str, tuple[Callable[[str], Any], str]] = {
    "sent2vec": (_file, "the path of a Sent2Vec .bin file that exists"),
    "weights": (_weights, "two numbers, for Sent2Vec and FastText, as in 0.63,0.36"),
    "seed": _whole(0, 2**32 - 1),
    "threads": _whole(1, 1024),
    "bert": (_name, "a model's name or folder"),
    "pooling": (_pooling, f"one of {', '.join(POOLINGS)}"),
    "keep": (_share, "a number above 0 and at most 1"),
    "phrases": (_file, "the path of a CSV file that exists"),
}
