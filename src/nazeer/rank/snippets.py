"""The stretches of a judgment that best match a situation."""

import re
from bisect import bisect_right

import numpy as np

from nazeer.index.analyser import analyser, paired
from nazeer.index.bm25 import Query, idf
from nazeer.index.hash_table import Table, slot_of
from nazeer.kernels import F32, I32, I64, U32, Kernel, Matrix, Out, signed
from nazeer.law.tables import speech_cues
from nazeer.read.paragraphs import numbering
from nazeer.results import Passage
from nazeer.store.protocol import Store
from nazeer.text.sentences import sentence_around
from nazeer.text.words import WORD

PASSAGES = 2
_WINDOW, _TRIED = 28, 5
"""In words other than stop words, about two sentences; and how many windows are looked at."""
_REACH = 320
"""How far a passage grows on each side to finish a sentence."""
_MOST_MARKED = 40
_PLEA_REACH = 300


class PassageFinder:
    def __init__(self, store: Store, query: Query, *, plea: float = 0.6) -> None:
        """`plea` scales the score of a passage of counsel's argument, which is no authority."""
        self._table, self._plea = Table(query.keys), plea
        doc_freqs = store.doc_freqs("cases", query.keys)
        weights = query.weights * idf(doc_freqs, store.stats().cases)
        self._weights: F32 = np.where(doc_freqs > 0, weights, np.float32(0))
        words = np.sort(self._weights[query.keys & 1 == 1])[::-1][:_MOST_MARKED]
        least = max(float(words[-1]), 1e-9) if len(words) else 1.0
        self._marked = np.append(self._weights >= least, False)

    def __call__(self, data: bytes, body: int) -> list[Passage]:
        """Best first. The header is used only if nothing else matches."""
        terms, starts = analyser().tokens(data)
        text, hits = data.decode(), np.empty((len(terms) + 1, 2), np.int32)
        _find_hits(terms, self._table.slots, self._table.keys, hits)
        first = int(starts.searchsorted(np.uint32(len(text[:body].encode()))))
        windows = self._windows(data, starts, hits, first, len(terms))
        windows = windows or self._windows(data, starts, hits, 0, first)
        numbers = numbering(text, body) if windows else []
        passages: list[Passage] = []
        for left, right in windows:
            lo = max(left - 2 * _WINDOW, 0)
            near = hits[lo : min(right + 2 * _WINDOW, len(terms)), 0]
            marked = starts[lo + self._marked[near].nonzero()[0]].tolist()
            offsets = _characters(data, text, [starts.item(left), starts.item(right), *marked])
            start, end = whole_sentences(text, *offsets[:2])
            if all(end <= other.start or start >= other.end for other in passages):
                above = bisect_right(numbers, start, key=lambda each: each[0])
                found = (WORD.match(text, at, end) for at in offsets[2:] if start <= at < end)
                marks = tuple([(m.start() - start, m.end() - start) for m in found if m])
                number = numbers[above - 1][1] if above else None
                passages.append(Passage(number, text[start:end], start, end, marks))
            if len(passages) == PASSAGES:
                break
        return passages

    def _windows(
        self, data: bytes, starts: U32, hits: I32, first: int, end: int
    ) -> list[tuple[int, int]]:
        """The first and last matching word of each of the best windows."""
        breaks = (np.frombuffer(data, np.uint8) == 10).nonzero()[0]
        found, scores = np.empty((_TRIED, 2), np.int64), np.empty(_TRIED, np.float32)
        inside, values = np.zeros(len(self._weights), np.int32), np.zeros(end, np.float32)
        lefts = np.zeros((end, 2), np.int32)
        count = _best_windows(
            hits, starts, breaks, first, self._weights, inside, values, lefts, found, scores
        )
        plea = re.compile(rf"{speech_cues('counsel')} that".encode())
        ranked = []
        for (left, right), value in zip(found[:count].tolist(), scores.tolist(), strict=False):
            line = data.rfind(b"\n", 0, starts.item(left)) + 1
            opening = data[line : line + _PLEA_REACH].partition(b"\n")[0]
            words = opening + data[max(starts.item(left) - 100, line) : starts.item(right)]
            ranked.append((-value * (self._plea if plea.search(words) else 1), left, right))
        ranked.sort()
        return [(left, right) for value, left, right in ranked if value <= 0.3 * ranked[0][0]]


def _characters(data: bytes, text: str, offsets: list[int]) -> list[int]:
    if len(data) == len(text):
        return offsets
    least = min(offsets)
    before = len(data[:least].decode())
    return [before + len(data[least:at].decode()) for at in offsets]


def whole_sentences(text: str, first: int, last: int) -> tuple[int, int]:
    """The span from the sentence at one offset to the sentence at another."""
    start, end = sentence_around(text, first, reach=_REACH)
    return start, max(end, sentence_around(text, last, reach=_REACH)[1])


@Kernel
def _find_hits(terms: U32, slots: I32, keys: I64, hits: Out[Matrix[I32]]) -> None:
    """For each word, its place in the query and that of its pair with the last word, or -1."""
    for at in range(len(terms)):
        hits[at, 0] = slots[slot_of(signed(terms[at]), slots, keys)] - 1
        hits[at, 1] = -1
        if at and hits[at, 0] >= 0 and hits[at - 1, 0] >= 0:
            pair = signed(paired(terms[at - 1], terms[at]))
            hits[at, 1] = slots[slot_of(pair, slots, keys)] - 1


@Kernel
def _best_windows(
    hits: Matrix[I32],
    starts: U32,
    breaks: I64,
    first: int,
    weights: F32,
    inside: Out[I32],
    values: Out[F32],
    lefts: Out[Matrix[I32]],
    found: Out[Matrix[I64]],
    scores: Out[F32],
) -> int:
    """Find the best windows. One lies within a line, and scores its distinct terms' weights.

    `values` and `lefts` take each window's score, first word and line, by its last word.
    """
    left, end, line, value = first, len(values), 0, 0.0
    for at in range(first, end):
        if hits[at, 0] < 0:
            continue
        while line < len(breaks) and breaks[line] < starts[at]:
            line += 1
        opens = breaks[line - 1] if line else -1
        while at - left >= _WINDOW or starts[left] < opens or hits[left, 0] < 0:
            for term in (hits[left, 0], hits[left, 1]):
                if term >= 0:
                    inside[term] -= 1
                    value -= weights[term] * (inside[term] == 0)
            left += 1
        for term in (hits[at, 0], hits[at, 1]):
            if term >= 0:
                value += weights[term] * (inside[term] == 0)
                inside[term] += 1
        values[at], lefts[at, 0], lefts[at, 1] = value, left, line
    for count in range(_TRIED):
        last, best = first, np.float32(0)
        for at in range(first, end):
            if values[at] > best:
                last, best = at, values[at]
        if best <= (0.3 * scores[0] if count else 0):
            return count
        found[count, 0], found[count, 1], scores[count] = lefts[last, 0], last, best
        for at in range(max(lefts[last, 0] - _WINDOW // 2, first), min(last + 2 * _WINDOW, end)):
            values[at] *= lefts[at, 1] != lefts[last, 1]
    return _TRIED
