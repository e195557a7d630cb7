"""Finds given words in texts. Words are cut and folded as the index does it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from nazeer.index.analyser import FOLDED, fold, gap
from nazeer.kernels import I64, U8, Kernel, Matrix, Out

FIRST, LAST, START, END, LABEL = range(5)
"""The columns of a table of hits: word positions, byte offsets, and which word or phrase it is."""

TEXT_SHIFT = 32
"""Above these bits, a position or an offset has the number of its text."""

_NOT_ASCII = -1


class Word(NamedTuple):
    text: str
    """Folded."""
    prefix: bool = False

    def matches(self, folded: str) -> bool:
        return folded.startswith(self.text) if self.prefix else folded == self.text


def split(text: str) -> list[tuple[str, int]]:
    """Each word of a short text, folded, with the byte offset of its end in UTF-8."""
    data = text.encode(errors="replace")
    hits = Scanner([Word("", prefix=True)]).scan([data])[Word("", prefix=True)]
    return [(fold(data[a:b].decode()), b) for a, b in hits[:, START : END + 1].tolist()]


class Scanner:
    def __init__(self, words: Sequence[Word]) -> None:
        self._words = words
        plain = [word.text.encode() if word.text.isascii() else b"\xff" for word in words]
        self._letters = np.frombuffer(bytearray(b"".join(plain) + b"\0"), np.uint8)
        self._bounds = np.cumsum([0, *map(len, plain)], dtype=np.int64)
        self._prefixes = np.array([word.prefix for word in words], np.uint8)
        # By two bytes: 1 where a wanted word may begin, and 2 at any character beyond ASCII.
        self._triggers = np.zeros((256, 256), np.uint8)
        for word, letters in zip(words, plain, strict=True):
            first = np.equal(FOLDED, letters[0]) if letters else FOLDED > 0
            second = np.equal(FOLDED, (letters + b"\0\0")[1]) | (FOLDED >= 128)
            self._triggers[np.ix_(first, second | (word.prefix and len(letters) < 2))] = 1
        self._triggers[128:] = 2
        self._folded: dict[int, list[int]] = {}
        self._capacity = 1 << 12

    def scan(self, texts: Sequence[bytes]) -> dict[Word, I64]:
        """A table of hits for each word, in order."""
        data = np.frombuffer(b"\0".join([*texts, b"\0\0"]), np.uint8)
        starts = np.cumsum([0, *(len(text) + 1 for text in texts)], dtype=np.int64)
        while True:
            table = np.empty((self._capacity + len(self._words), 5), np.int64)
            count = _scan(
                data, starts, self._triggers, self._letters, self._bounds, self._prefixes, table
            )
            if count >= 0:
                break
            self._capacity *= 4
        table = table[:count]
        labels = table[:, LABEL]
        chosen = [labels == at for at in range(len(self._words))]
        if len(others := np.flatnonzero(labels == _NOT_ASCII)):
            for wanted, hashes in zip(chosen, self._matching(table[others], texts), strict=True):
                if hashes:
                    wanted[others[np.isin(table[others, LAST], hashes)]] = True
        table[:, LAST] = table[:, FIRST]
        return {word: table[wanted] for word, wanted in zip(self._words, chosen, strict=True)}

    def _matching(self, rows: I64, texts: Sequence[bytes]) -> list[list[int]]:
        """For each word, the hashes of the non-ASCII spellings that fold to it."""
        hashes: list[list[int]] = [[] for _ in self._words]
        distinct = rows[np.unique(rows[:, LAST], return_index=True)[1]]
        for value, start, end in distinct[:, LAST:LABEL].tolist():
            if value not in self._folded:
                text, at = divmod(start, 1 << TEXT_SHIFT)
                folded = fold(texts[text][at : at + end - start].decode())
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
