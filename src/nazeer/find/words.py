"""Finds given words in texts. Words are cut and folded as the index does it."""

from collections.abc import Sequence
from functools import reduce
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from nazeer.index.analyser import FOLDED, fold, gap
from nazeer.index.exact import Word
from nazeer.kernels import I64, U8, Kernel, Matrix, Out

FIRST, LAST, START, END, LABEL = range(5)
"""The columns of a table of hits: word positions, byte offsets, and which word or phrase it is."""

TEXT_SHIFT = 32
"""Above these bits, a position or an offset has the number of its text."""

_NOT_ASCII = -1


class Joined(NamedTuple):
    """Texts in one array, each followed by a zero byte."""

    data: U8
    starts: I64

    @classmethod
    def of(cls, texts: Sequence[bytes]) -> "Joined":
        starts = np.array([*accumulate((len(text) + 1 for text in texts), initial=0)], np.int64)
        return cls(np.frombuffer(b"\0".join([*texts, b"\0\0"]), np.uint8), starts)

    def offsets_of(self, marks: bytes) -> I64:
        """Of all these bytes, as a table of hits gives offsets."""
        found = np.flatnonzero(reduce(np.logical_or, [self.data == mark for mark in marks]))
        texts = self.starts.searchsorted(found, "right") - 1
        offsets: I64 = found - self.starts[texts] + (texts << TEXT_SHIFT)
        return offsets


class Scanner:
    def __init__(self, words: Sequence[Word]) -> None:
        self._words = words
        plain = [word.text.encode() if word.text.isascii() else b"\xff" for word in words]
        self._letters = np.frombuffer(b"".join(plain) + b"\0", np.uint8)
        self._bounds = np.array([*accumulate(map(len, plain), initial=0)], np.int64)
        self._prefixes = np.array([word.prefix for word in words], np.uint8)
        # By two bytes: 1 where a wanted word may begin, and 2 at any character beyond ASCII.
        self._triggers = np.zeros((256, 256), np.uint8)
        for letters in plain:
            for first in {letters[0], letters.upper()[0]}:
                row = self._triggers[first]
                if len(letters) > 1:
                    row[letters[1]] = row[letters.upper()[1]] = row[128:] = 1
                else:
                    row[:] = 1
        self._triggers[128:] = 2
        self._folded: dict[int, list[int]] = {}
        self._capacity = 1 << 12

    def scan(self, texts: Joined) -> dict[Word, I64]:
        """A table of hits for each word, in order."""
        while True:
            table = np.empty((self._capacity + len(self._words), 5), np.int64)
            count = _scan(
                *texts, self._triggers, self._letters, self._bounds, self._prefixes, table
            )
            if count >= 0:
                break
            self._capacity *= 4
        table = table[:count]
        labels = table[:, LABEL]
        chosen = [labels == at for at in range(len(self._words))]
        if len(others := (labels == _NOT_ASCII).nonzero()[0]):
            for wanted, hashes in zip(chosen, self._matching(table[others], texts), strict=True):
                if hashes:
                    wanted[others[np.isin(table[others, LAST], hashes)]] = True
        table[:, LAST] = table[:, FIRST]
        return {word: table[wanted] for word, wanted in zip(self._words, chosen, strict=True)}

    def _matching(self, rows: I64, texts: Joined) -> list[list[int]]:
        """For each word, the hashes of the non-ASCII spellings that fold to it."""
        hashes: list[list[int]] = [[] for _ in self._words]
        distinct = rows[np.unique(rows[:, LAST], return_index=True)[1]]
        for value, start, end in distinct[:, LAST:LABEL].tolist():
            if value not in self._folded:
                text, at = divmod(start, 1 << TEXT_SHIFT)
                at += texts.starts[text]
                folded = fold(texts.data[at : at + end - start].tobytes().decode())
                self._folded[value] = [n for n, w in enumerate(self._words) if w.matches(folded)]
            for number in self._folded[value]:
                hashes[number].append(value)
        return hashes


@Kernel
def _scan(
    data: U8,
    starts: I64,
    triggers: Matrix[U8],
    letters: U8,
    bounds: I64,
    prefixes: U8,
    table: Out[Matrix[I64]],
) -> int:
    """Count every word, but compare only those at a trigger. Returns -1 if the table is full.

    A word beyond ASCII is listed whatever it is, with a hash in place of its last position.
    """
    count, words = 0, len(prefixes)
    for text in range(len(starts) - 1):
        at, stop = starts[text], starts[text + 1]
        position, inside = text << TEXT_SHIFT, 0
        shift = position - at
        while at < stop:
            if triggers[data[at], data[at + 1]] <= inside:
                letter = 1 if FOLDED[data[at]] else 0
                position += letter & ~inside
                inside, at = letter, at + 1
                continue
            if gap(data, at):
                inside, at = 0, at + gap(data, at)
                continue
            while inside and at and 0 < FOLDED[data[at - 1]] < 128:
                at -= 1
            start, value, seen = at, 0, 0
            while FOLDED[data[at]] and (data[at] < 0xC2 or not gap(data, at)):
                value = (value ^ data[at]) * 0x100000001B3
                seen |= data[at]
                at += 1
            position, inside = position + 1 - inside, 0
            for word in range(words if seen < 128 else 1):
                first, size = bounds[word], bounds[word + 1] - bounds[word]
                same = 0
                while same < size and FOLDED[data[start + same]] == letters[first + same]:
                    same += 1
                if seen >= 128 or (same == size and (prefixes[word] or at - start == size)):
                    table[count, FIRST], table[count, LAST] = position, value
                    table[count, START], table[count, END] = start + shift, at + shift
                    table[count, LABEL] = word if seen < 128 else _NOT_ASCII
                    count += 1
            if count > len(table) - words:
                return -1
    return count
