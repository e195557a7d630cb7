"""Training Sent2Vec: each word is predicted from the mean of the rest of its sentence."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numba
import numpy as np
from numpy.typing import NDArray

from nazeer.paper.sent2vec import MULTIPLIER
from nazeer.paper.sentences import MAX_TOKENS, Vectors
from nazeer.paper.training import EPOCHS, SIZE, Tokens

# The defaults of the authors' program.
RATE = 0.2
NEGATIVES = 10
SAMPLE = 1e-4
DROPOUT = 2
MAX_BUCKETS = 2_000_000

TOKENS_A_BUCKET = 16
_BLOCK = 2000


class Sent2VecTrainer:
    """Threads update the weights without locks, as in the authors' program."""

    def __init__(self, tokens: Tokens, seed: int, threads: int) -> None:
        self._tokens, self._seed, self._threads = tokens, seed, threads
        words = len(tokens.words)
        buckets = min(MAX_BUCKETS, max(len(tokens.ids) // TOKENS_A_BUCKET, 4 * words, 1))
        sources = np.random.default_rng(seed).random((words + buckets, SIZE), np.float32)
        sources -= 0.5
        sources *= 2 / SIZE
        self.weights = {"sources": sources, "targets": np.zeros((words, SIZE), np.float32)}
        rarity = SAMPLE * len(tokens.ids) / tokens.counts
        self._chance = np.sqrt(rarity) + rarity
        # A negative is drawn in proportion to the square root of its count.
        copies = np.rint(4 * np.sqrt(tokens.counts)).astype(np.int64)
        self._negatives = np.repeat(np.arange(words, dtype=np.int32), copies)

    def train(self, epoch: int, order: NDArray[np.int64], advance: Callable[[int], None]) -> None:
        def learn(start: int) -> int:
            _learn(
                order[start : start + _BLOCK],
                self._tokens.ids,
                self._tokens.starts,
                self._chance,
                self._negatives,
                self.weights["sources"],
                self.weights["targets"],
                np.float32(RATE * (1 - (epoch + start / len(order)) / EPOCHS)),
                np.random.default_rng([self._seed, epoch, start]),
            )
            return min(start + _BLOCK, len(order))

        pool = ThreadPoolExecutor(self._threads)
        try:
            for read in pool.map(learn, range(0, len(order), _BLOCK)):
                advance(read)
        finally:
            pool.shutdown(cancel_futures=True)


@numba.njit(nogil=True, fastmath=True)  # type: ignore[untyped-decorator]
def _learn(
    block: NDArray[np.int64],
    ids: NDArray[np.int32],
    starts: NDArray[np.int64],
    chance: NDArray[np.float64],
    negatives: NDArray[np.int32],
    sources: Vectors,
    targets: Vectors,
    rate: np.float32,
    random: np.random.Generator,
) -> None:
    context = np.empty(2 * MAX_TOKENS, np.int64)
    mean, step = np.empty(SIZE, np.float32), np.empty(SIZE, np.float32)
    for n in block:
        sentence = ids[starts[n] : starts[n + 1]]
        for place, word in enumerate(sentence):
            if len(sentence) < 2 or random.random() > chance[word]:
                continue
            filled = _context(sentence, place, len(targets), len(sources), random, context)
            share = np.float32(1 / filled)
            mean[:] = 0
            for row in context[:filled]:
                _add(mean, share, sources[row])
            step[:] = 0
            _predict(mean, targets[word], 1, rate, step)
            for _ in range(NEGATIVES):
                other = negatives[int(random.random() * len(negatives))]
                if other != word:
                    _predict(mean, targets[other], 0, rate, step)
            for row in context[:filled]:
                _add(sources[row], share, step)


@numba.njit(nogil=True)  # type: ignore[untyped-decorator]
def _context(
    sentence: NDArray[np.int32],
    place: int,
    words: int,
    rows: int,
    random: np.random.Generator,
    context: NDArray[np.int64],
) -> int:
    """Fill `context` with the rows of the other words and their pairs, and say how many.

    The pairs of a few words, drawn at random, are dropped, against overfitting.
    """
    unpaired = 1 << place
    for _ in range(min(DROPOUT, len(sentence) - 2)):
        unpaired |= 1 << int(random.random() * len(sentence))
    filled = 0
    for at in range(len(sentence)):
        if at != place:
            context[filled] = sentence[at]
            filled += 1
        if at + 1 < len(sentence) and not (unpaired >> at) & 0b11:
            pair = np.int64(sentence[at]) * MULTIPLIER + sentence[at + 1]
            context[filled] = words + pair % (rows - words)
            filled += 1
    return filled


@numba.njit(nogil=True, fastmath=True, inline="always")  # type: ignore[untyped-decorator]
def _predict(mean: Vectors, target: Vectors, label: int, rate: np.float32, step: Vectors) -> None:
    """One step of logistic regression. The context's part of it is gathered in `step`."""
    product = np.float32(0)
    for each in range(SIZE):
        product += mean[each] * target[each]
    likelihood = 1 / (1 + np.exp(-min(max(float(product), -30.0), 30.0)))
    error = np.float32(rate * (label - likelihood))
    _add(step, error, target)
    _add(target, error, mean)


@numba.njit(nogil=True, fastmath=True, inline="always")  # type: ignore[untyped-decorator]
def _add(to: Vectors, scale: np.float32, vector: Vectors) -> None:
    for each in range(len(to)):
        to[each] += scale * vector[each]
