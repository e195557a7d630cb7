"""Finds many short literals in a long text at once, at a few cycles a character."""

from collections.abc import Sequence

import numpy as np

from nazeer.kernels import I64, U8, U16, Kernel, Out, signed

_ALPHABET = " 0abcdefghijklmnopqrstuvwxyz"
_SYMBOLS = 32
_BLOCK = 2048
_LOOKAHEAD = 5
"""After so many characters, few words could still be the start of a literal."""


class KeywordTrie:
    """Kinds of literal, each starting with a space or a zero.

    In a literal, a letter stands for either case, a zero for any digit, "s" for "§" too, and a
    space for anything else, or for either end of the text.
    """

    def __init__(self, kinds: Sequence[Sequence[str]]) -> None:
        self._kinds = len(kinds)
        self._folded = np.zeros(256, np.uint8)
        for symbol, letter in enumerate(_ALPHABET):
            same = {"0": "0123456789", "s": "sS§"}.get(letter, letter + letter.upper())
            self._folded[list(same.encode("latin-1"))] = symbol
        # A trie, in which state 0 is a dead end and state 1 the root.
        transitions: dict[int, int] = {}
        ends: dict[int, int] = {}
        fold = self._folded.tobytes()
        for kind, literals in enumerate(kinds):
            for literal in literals:
                state = 1
                for symbol in literal.encode().translate(fold):
                    state = transitions.setdefault(state * _SYMBOLS + symbol, len(transitions) + 2)
                ends[state] = kind + 1
        self._transitions = np.zeros((len(transitions) + 2) * _SYMBOLS, np.uint16)
        self._transitions[list(transitions)] = list(transitions.values())
        self._ends = np.zeros(len(transitions) + 2, np.uint8)
        self._ends[list(ends)] = list(ends.values())

    def find(self, text: str, start: int) -> list[list[int]]:
        """For each kind, the offsets just after the first character of its literals."""
        # Latin-1 keeps one byte to a character.
        data = b"".join((b" ", text[start:].encode("latin-1", "replace"), b" " * _LOOKAHEAD))
        hits = np.empty(_BLOCK + len(data), np.int64)
        count = _find(
            np.frombuffer(data, np.uint8), self._folded, self._transitions, self._ends, hits
        )
        found: list[list[int]] = [[] for _ in range(self._kinds)]
        for hit in hits[_BLOCK : _BLOCK + count].tolist():
            found[hit & 0xFF].append(start + (hit >> 8))
        return found


@Kernel
def _find(text: U8, folded: U8, transitions: U16, ends: U8, hits: Out[I64]) -> int:
    """Write each hit as offset << 8 | kind, from hits[_BLOCK] on. Before that is scratch space.

    The first two loops have no branch to mispredict, which is what makes them quick.
    """
    found, size = 0, len(text) - _LOOKAHEAD + 1
    for block in range(0, size - 1, _BLOCK):
        places = 0
        for at in range(block, min(block + _BLOCK, size - 1)):
            hits[places] = at
            places += folded[text[at]] < 2
        survivors = 0
        for place in range(places):
            at, state, ended = hits[place], 1, 0
            for step in range(_LOOKAHEAD):
                state = signed(transitions[state * _SYMBOLS + folded[text[at + step]]])
                ended |= ends[state]
            hits[survivors] = at
            survivors += (state | ended) != 0
        for place in range(survivors):
            at, state, kind = hits[place], 1, 0
            while state and at < size and found < size:
                state = signed(transitions[state * _SYMBOLS + folded[text[at]]])
                if ends[state] and ends[state] != kind:
                    kind = signed(ends[state])
                    hits[_BLOCK + found] = hits[place] << 8 | (kind - 1)
                    found += 1
                at += 1
    return found
