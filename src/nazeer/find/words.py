"""Finds given words in texts. Words are cut and folded as the index does it."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from nazeer.index.analyser import FOLDED, fold, gap
from nazeer.index.exact import Word
from nazeer.kernels import I64, U8, Kernel, Mask, Matrix, Out, inline

FIRST, LAST, START, END, LABEL = range(5)
"""The columns of a table of hits: word positions, byte offsets, and which word or phrase it is."""

TEXT_SHIFT = 32
"""Above these bits, a position or an offset has the number of its text."""

_NOT_ASCII = -1
_BEGINS, _LOOK = 1, 2
"""A byte's flags: a run of ASCII letters and digits begins here; a wanted word may be here."""
_EACH_BYTE = 0x0101010101010101


class Joined(NamedTuple):
    """Texts in one array, each followed by a zero byte."""

    data: U8
    starts: I64

    @classmethod
    def of(cls, texts: Sequence[bytes]) -> "Joined":
        starts = np.array([*accumulate((len(text) + 1 for text in texts), initial=0)], np.int64)
        return cls(np.frombuffer(b"\0".join([*texts, b"\0\0"]), np.uint8), starts)

    def unmarked(self, marks: bytes, starts: I64, ends: I64) -> Mask:
        """Whether each span, given as in a table of hits, has none of these bytes."""
        is_mark, result = np.zeros(256, np.bool_), np.empty(len(starts), np.bool_)
        is_mark[list(marks)] = True
        _unmarked(*self, is_mark, starts.copy(), ends.copy(), result)
        return result


class Scanner:
    def __init__(self, words: Sequence[Word]) -> None:
        self._words = words
        plain = [word.text.encode() if word.text.isascii() else b"\xff" for word in words]
        self._letters = np.frombuffer(b"".join(plain) + b"\0", np.uint8)
        self._bounds = np.array([*accumulate(map(len, plain), initial=0)], np.int64)
        self._prefixes = np.array([word.prefix for word in words], np.uint8)
        self._folded: dict[int, list[int]] = {}
        self._capacity = 1 << 12

    def scan(self, texts: Joined) -> dict[Word, I64]:
        """A table of hits for each word, in order."""
        flags = np.zeros((len(texts.data) + 7) // 8, np.int64)
        _flag(texts.data, self._letters, self._bounds, flags.view(np.uint8))
        while True:
            table = np.empty((self._capacity + len(self._words), 5), np.int64)
            count = _scan(
                *texts, flags.view(np.uint8), flags, self._letters, self._bounds, self._prefixes,
                table,
            )  # fmt: skip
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
def _unmarked(
    data: U8, origins: I64, is_mark: Mask, starts: I64, ends: I64, result: Out[Mask]
) -> None:
    clear_from = clear_to = 0  # neighbouring spans overlap, so what was read is remembered
    for span in range(len(starts)):
        text = starts[span] >> TEXT_SHIFT
        shift = origins[text] - (text << TEXT_SHIFT)
        at, end = starts[span] + shift, ends[span] + shift
        if not clear_from <= at <= clear_to:
            clear_from = clear_to = at
        while clear_to < end and not is_mark[data[clear_to]]:
            clear_to += 1
        result[span] = clear_to >= end


@inline
def _is_plain(byte: int) -> bool:
    return bool((np.uint8((byte | 32) - 97) < 26) | (np.uint8(byte - 48) < 10))


@Kernel
def _flag(data: U8, letters: U8, bounds: I64, flags: Out[U8]) -> None:
    """The loops have no branches, so that the compiler can take many bytes at once."""
    flags[0] = _is_plain(data[0]) | (data[0] >= 128) * _LOOK
    later, rest = data[1:], flags[1:]
    for at in range(len(later)):
        begins = _is_plain(later[at]) & ~_is_plain(data[at])
        rest[at] = begins | (np.uint8(later[at] - 1) >= 127) * _LOOK  # zero, or beyond ASCII
    for word in range(len(bounds) - 1):
        first, last = bounds[word], bounds[word + 1] - 1
        middle = (first + last) // 2
        a, b, c = letters[first] | 32, letters[middle] | 32, letters[last] | 32
        middles, lasts = data[middle - first :], data[last - first :]
        for at in range(len(lasts)):
            wrong = np.uint8((data[at] | 32) ^ a | (middles[at] | 32) ^ b | (lasts[at] | 32) ^ c)
            flags[at] |= ((wrong == 0) & flags[at]) * _LOOK


@Kernel
def _scan(
    data: U8, starts: I64, flags: U8, eights: I64, letters: U8, bounds: I64, prefixes: U8,
    table: Out[Matrix[I64]],
) -> int:  # fmt: skip
    """Count every word, but compare only those flagged. Returns -1 if the table is full.

    `eights` are the flags, eight at a time. A word beyond ASCII is listed whatever it is, with a
    hash in place of its last position.
    """
    count, words = 0, len(prefixes)
    for text in range(len(starts) - 1):
        at, stop = starts[text], starts[text + 1]
        position = text << TEXT_SHIFT
        shift = position - at
        while at < stop:
            if not at & 7:
                eight = at >> 3
                while not eights[eight] & _EACH_BYTE * _LOOK:
                    position, eight = position + (eights[eight] * _EACH_BYTE >> 56), eight + 1
                at = eight << 3
            if flags[at] <= _BEGINS:
                position, at = position + flags[at], at + 1
                continue
            if not data[at] or gap(data, at):
                at += max(gap(data, at), 1)
                continue
            position += not (at and _is_plain(data[at - 1]))
            while at and _is_plain(data[at - 1]):
                at -= 1
            start, value, seen = at, 0, 0
            while FOLDED[data[at]] and (data[at] < 0xC2 or not gap(data, at)):
                value = (value ^ data[at]) * 0x100000001B3
                seen |= data[at]
                at += 1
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
