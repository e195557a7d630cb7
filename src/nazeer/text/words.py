"""What a word is, its stem, and the lists of words that ship as data."""

import re
from collections.abc import Iterable
from functools import cache
from itertools import groupby, islice
from pathlib import Path

import Stemmer

WORD = re.compile(r"[^\W_]++(?:[\xad\u0300-\u0963\u0966-\u0dff]++[^\W_]*+)*+")
"""Letters and digits, with the accents, Indian vowel signs and soft hyphens among them."""
_CHARACTERS_A_WORD = 10
_SPACED = bytes(each if each > 127 or chr(each).isalnum() else 32 for each in range(256))
"""Turns the ASCII characters that no word has into spaces."""

VERSUS_SPELLINGS = ("versus", "vrs", "v/s", "vs", "v")
VERSUS = rf"(?:(?i:{'|'.join(VERSUS_SPELLINGS[:-1])})|v)"
"""A pattern for any of them. A capital V alone is left out, as it is more often an initial."""


def first_words(text: str, count: int) -> list[str]:
    """Up to `count` words. Only the start of a long text is read."""
    if len(text) > count * _CHARACTERS_A_WORD:
        words = _words(text[: count * _CHARACTERS_A_WORD])
        if len(words) > count:  # so the last that is wanted was not cut short
            return words[:count]
        return [each[0] for each in islice(WORD.finditer(text), count)]
    return _words(text)[:count]


def _words(text: str) -> list[str]:
    """WORD.findall, which is several times slower and so is kept for what is not ASCII."""
    pieces = text.encode(errors="replace").translate(_SPACED).decode().split()
    if text.isascii():
        return pieces
    words: list[str] = []
    for is_ascii, run in groupby(pieces, str.isascii):
        some = list(run)
        words += some if is_ascii else WORD.findall(" ".join(some))
    return words


def stems(words: Iterable[str]) -> list[str]:
    """The Snowball stem of each lower-case word."""
    found: list[str] = Stemmer.Stemmer("english", 0).stemWords(list(words))
    return found


@cache
def word_lists(path: Path) -> dict[str, frozenset[str]]:
    """The words under each "[name]" in a file. In a phrase, "_" stands for a space."""
    text = re.sub(r"(?m)^#.*", "", path.read_text(encoding="utf-8"))
    return {
        name: frozenset(word.replace("_", " ") for word in words.split())
        for name, words in re.findall(r"\[(.+)\]([^\[]*)", text)
    }


def any_of(words: Iterable[str]) -> str:
    """A pattern for any of these words or phrases, which tries the longest first."""
    longest_first = sorted(words, key=lambda word: (-len(word), word))
    return "(?:" + "|".join(re.escape(word).replace("\\ ", r"\s") for word in longest_first) + ")"
