"""The stretches of a judgment that best match a situation."""

import re
from bisect import bisect_right

import numpy as np

from nazeer.compiled import F32, I32, I64, U8, U32, Kernel, signed
from nazeer.index.store import Query, Store, idf
from nazeer.index.table import Table
from nazeer.index.terms import analyser, pair_keys
from nazeer.read.paragraphs import numbering
from nazeer.results import Passage

PASSAGES = 2
_WINDOW = 28
"""In words other than stop words: about two sentences."""
_REACH = 240
"""How far a passage grows on each side to finish a sentence."""
_MOST_MARKED = 40
_SENTENCE_END = re.compile(r"""(?<=[a-z0-9)]{3}[.?!;:])["”’']?(?P<gap>\s+)(?=["“‘(]?[A-Z])""")
_NUMBER = re.compile(r"\s*(?:\d{1,4}(?:\.\d{1,2})*\.\s+)?")
_WORD = re.compile(r"(?:[^\W_]|[\u0300-\u0963\u0966-\u0dff])+")


class PassageFinder:
    def __init__(self, store: Store, query: Query) -> None:
        self._keys, self._table = query.keys, Table(query.keys)
        frequencies = store.frequencies("cases", self._keys)
        weights = query.weights * idf(frequencies, store.census().cases)
        self._weights: F32 = np.where(frequencies > 0, weights, np.float32(0))
        words = np.sort(self._weights[self._keys & 1 == 1])[::-1][:_MOST_MARKED]
        self._least_marked = max(float(words[-1]), 1e-9) if len(words) else 1.0

    def __call__(self, data: bytes, body: int) -> list[Passage]:
        """Best first. The header is used only if nothing else matches."""
        terms, starts = analyser().tokens(data)
        if not len(terms) or not len(self._keys):
            return []
        text = data.decode()
        words, pairs = (
            self._table.find(terms),
            self._table.find(np.append(pair_keys(terms), terms[:1] * 0)),
        )
        first = int(starts.searchsorted(np.uint32(len(text[:body].encode()))))
        windows = self._windows(data, starts, words, pairs, first, len(terms))
        windows = windows or self._windows(data, starts, words, pairs, 0, first)
        numbers = numbering(text, body)
        passages: list[Passage] = []
        for window in windows:
            lo = max(window[0] - _WINDOW, 0)
            near = words[lo : window[1] + _WINDOW]
            marked = lo + np.flatnonzero((near >= 0) & (self._weights[near] >= self._least_marked))
            offsets = _characters(data, text, starts[[*window, *marked]].tolist())
            start, end = sentences(text, *offsets[:2])
            if all(end <= other.start or start >= other.end for other in passages):
                above = bisect_right(numbers, start, key=lambda each: each[0])
                found = (_WORD.match(text, at, end) for at in offsets[2:] if start <= at < end)
                marks = tuple((m.start() - start, m.end() - start) for m in found if m)
                number = numbers[above - 1][1] if above else None
                passages.append(Passage(number, text[start:end], start, end, marks))
        return passages

    def _windows(
        self, data: bytes, starts: U32, words: I64, pairs: I64, first: int, end: int
    ) -> list[list[int]]:
        """The first and last matching word of each of the best windows."""
        breaks = np.flatnonzero(np.frombuffer(data, np.uint8) == 10).astype(np.uint32)
        opens = np.zeros(len(starts) + 1, np.uint8)
        opens[starts.searchsorted(breaks)] = 1
        found = np.empty(2 * PASSAGES, np.int64)
        count = _best_windows(
            words, pairs, opens, first, end, self._weights, np.zeros(len(self._keys), np.int32),
            np.zeros(len(starts), np.float32), np.empty(len(starts), np.int32), PASSAGES, found,
        )  # fmt: skip
        return [found[2 * at : 2 * at + 2].tolist() for at in range(count)]


def _characters(data: bytes, text: str, offsets: list[int]) -> list[int]:
    if len(data) == len(text):
        return offsets
    least = min(offsets)
    before = len(data[:least].decode())
    return [before + len(data[least:at].decode()) for at in offsets]


def sentences(text: str, first: int, last: int) -> tuple[int, int]:
    """Widen from two words to the sentences around them, within their line."""
    line = text.rfind("\n", 0, first) + 1
    stop = found if (found := text.find("\n", last)) >= 0 else len(text)
    earliest, latest = max(line, first - _REACH), min(stop, last + _REACH)
    if ends := list(_SENTENCE_END.finditer(text, earliest, first + 2)):
        start = min(ends[-1].end(), first)
    elif earliest == line:
        start = min(number.end() if (number := _NUMBER.match(text, line)) else line, first)
    else:
        start = text.find(" ", earliest, first) + 1 or first
    if after := _SENTENCE_END.search(text, last, latest):
        return start, after.start("gap")
    end = latest if latest == stop or (space := text.rfind(" ", last, latest)) < 0 else space
    return start, start + len(text[start:end].rstrip())


@Kernel
def _best_windows(
    words: I64, pairs: I64, opens: U8, first: int, end: int, weights: F32, inside: I32,
    values: F32, lefts: I32, wanted: int, found: I64,
) -> int:  # fmt: skip
    """A window lies in one line, and is worth the weights of the distinct terms in it."""
    left, value = first, 0.0
    for at in range(first, end):
        while left < at and (opens[at] or at - left >= _WINDOW):
            for term in (words[left], pairs[left]):
                if term >= 0:
                    inside[term] -= 1
                    value -= weights[term] * (inside[term] == 0)
            left += 1
        for term in (words[at], pairs[at]):
            if term >= 0:
                value += weights[term] * (inside[term] == 0)
                inside[term] += 1
        values[at], lefts[at] = value * (words[at] >= 0), left
    best = np.float32(0)
    for count in range(wanted):
        last = first
        for at in range(first, end):
            if values[at] > values[last]:
                last = at
        if last >= end or values[last] <= best * 0.3:
            return count
        best, left = max(best, values[last]), signed(lefts[last])
        for at in range(max(left - _WINDOW // 2, first), min(last + 2 * _WINDOW, end)):
            values[at] = 0
        while words[left] < 0:
            left += 1
        found[2 * count], found[2 * count + 1] = left, last
    return wanted
