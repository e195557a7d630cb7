"""Text to terms: lower-cased stems without stop words, and the pairs that stand next to each other.

A term is a 32-bit key. Keys of words are odd and those of pairs even, so a word that the collection
has never seen is not mistaken for one of its many pairs.
"""

import threading
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
import Stemmer
from xxhash import xxh32_intdigest

from nazeer.kernels import I64, U8, U32, Kernel, Matrix, Out, inline, signed

STOP_WORDS = frozenset(
    """about above after again against all also am an and any are as at be because been before being
    below between both but by can could did do does doing down during each few for from further had
    has have having he her here hers herself him himself his how if in into is it its itself just
    may me more most must my myself no nor not now of off on once only or other our ours out over
    own same shall she should so some such than that the their theirs them themselves then there
    these they this those through to too under until up upon very was we were what when where which
    while who whom why will with would you your yours""".split()  # noqa: SIM905
)
SIGNATURE = f"Snowball {Stemmer.version()}"

FOLDED = np.array([ord(chr(b).lower()) if chr(b).isalnum() else 0 for b in range(128)], np.uint8)
FOLDED = np.concatenate([FOLDED, np.arange(128, 256, dtype=np.uint8)])
_FIRST_TABLE, _LARGEST_KEPT_TABLE = 1 << 18, 1 << 22
_BLOCK = 1024


class Tokens(NamedTuple):
    """A text's words in order, without its stop words."""

    terms: U32
    starts: U32
    """Offsets into the UTF-8 bytes."""


class Bag(NamedTuple):
    """Distinct terms, and how often each occurs (up to 255)."""

    keys: U32
    counts: U8


def metadata_key(value: str) -> int:
    """The key of metadata such as a title. It may collide with a pair's, so check each match."""
    return xxh32_intdigest(value.encode(errors="replace")) & ~1


def filter_key(value: str) -> int:
    """Two odd keys for a filter value such as a court, in one number.

    A word may share one of them by chance, so a filter asks for both.
    """
    second = xxh32_intdigest(value.encode(errors="replace"), seed=1) | 1
    return second << 32 | metadata_key(value) | 1


def key_groups(groups: Iterable[Collection[int]]) -> Iterator[list[int]]:
    """Each group of keys. A group of filter keys gives two: the first keys, then the second."""
    for group in groups:
        yield [int(key) & 0xFFFFFFFF for key in group]
        if seconds := [int(key) >> 32 for key in group if int(key) >> 32]:
            yield seconds


def fold(word: str) -> str:
    return word.lower() if word.isascii() else unicodedata.normalize("NFKC", word).casefold()


class Analyser:
    """Remembers each word's term, so that it is stemmed once. For one thread only."""

    def __init__(self) -> None:
        self._stemmer = Stemmer.Stemmer("english", 0)
        self._busy = False
        self._block = np.empty((3, _BLOCK), np.int64)
        self._reset(_FIRST_TABLE)

    def tokens(self, data: bytes) -> Tokens:
        size = len(data) // 2 + 1
        text = np.frombuffer(data + b"\0\0\0", np.uint8)
        terms, starts = np.empty(size, np.uint32), np.empty(size, np.uint32)
        if self._busy:  # the last call was interrupted, and left words unstemmed
            self._reset(len(self._hashes))
        self._busy = True
        while True:
            slots = len(self._hashes)
            new = self._new[: slots // 2 - self._known]
            found, added = _split(text, self._hashes, self._terms, terms, starts, new, self._block)
            if found >= 0:
                break
            self._reset(slots * 4 if slots < max(_LARGEST_KEPT_TABLE, 2 * size) else slots)
        if added:
            self._stem(data, new[:added])
            found = _fill_in(terms[:found], starts, self._terms)
        self._busy = False
        return Tokens(terms[:found], starts[:found])

    def terms_of(self, words: list[str]) -> list[int]:
        """The term of each folded word; 0 for one that is not indexed."""
        return [
            0
            if word in STOP_WORDS or (len(word) < 2 and word.isascii())
            else xxh32_intdigest(stem.encode()) | 1
            for word, stem in zip(words, self._stemmer.stemWords(words), strict=True)
        ]

    def _stem(self, data: bytes, new: I64) -> None:
        words = [fold(data[a:b].decode(errors="replace")) for a, b in new[:, 1:].tolist()]
        self._terms[new[:, 0]] = self.terms_of(words)
        self._known += len(words)

    def _reset(self, slots: int) -> None:
        self._hashes = np.zeros(slots, np.int64)
        self._terms = np.zeros(slots, np.uint32)
        self._new = np.empty((slots // 2, 3), np.int64)
        self._known = 0


_threads = threading.local()


def analyser() -> Analyser:
    """This thread's analyser."""
    if (own := getattr(_threads, "analyser", None)) is None:
        own = _threads.analyser = Analyser()
    return own


def tokens(text: str) -> Tokens:
    return analyser().tokens(text.encode(errors="replace"))


def word_offsets(data: bytes) -> tuple[U32, I64]:
    """The terms of a text in UTF-8, with their offsets in characters."""
    terms, starts = analyser().tokens(data)
    offsets = starts.astype(np.int64)
    if not data.isascii():
        offsets -= np.flatnonzero(np.frombuffer(data, np.uint8) >> 6 == 2).searchsorted(offsets)
    return terms, offsets


def bag(terms: U32, *, pairs: bool = True) -> Bag:
    size = max(2 * len(terms) - 1, 0) if pairs else len(terms)
    keys, counts = np.empty(size, np.uint32), np.empty(size, np.uint8)
    found = _count(terms, np.zeros(4 << len(terms).bit_length(), np.uint32), keys, counts)
    return Bag(keys[:found], counts[:found])


def pair_keys(terms: U32) -> U32:
    """The key of each term with the next one."""
    wide = terms.astype(np.uint64)
    return np.asarray(paired(wide[:-1], wide[1:]), np.uint32)


@inline
def paired(first: Any, second: Any) -> Any:
    mixed = ((first << np.uint64(32)) | second) * np.uint64(0x9E3779B97F4A7C15)
    return (mixed >> np.uint64(33)) << np.uint64(1)


@inline
def gap(text: U8, at: int) -> int:
    """The length of the non-ASCII punctuation mark or symbol here, or 0."""
    lead = text[at]
    if lead == 0xC2:
        return 2
    danda = lead == 0xE0 and text[at + 1] == 0xA5 and text[at + 2] & 0xFE == 0xA4
    unseen = lead == 0xEE or (lead == 0xEF and text[at + 1] != 0xAC)  # not the ligatures
    return 3 if lead == 0xE2 or danda or unseen else 0


@Kernel
def _split(
    text: U8,
    hashes: Out[I64],
    known: Out[U32],
    terms: Out[U32],
    starts: Out[U32],
    new: Out[Matrix[I64]],
    block: Out[Matrix[I64]],
) -> tuple[int, int]:
    """Write each word's term, and list the new words as (slot, start, end).

    Returns how many of each, or -1 if `new` is full. Until it is stemmed, a new word's term is an
    even number that names its slot. The text ends in three zero bytes.
    """
    size, mask = len(text) - 3, len(hashes) - 1
    found = added = at = start = value = 0
    while at <= size:
        # A block's words are hashed with no branch to mispredict, and then looked up together.
        words, stop = 0, min(at + _BLOCK, size + 1)
        while at < stop:
            block[0, words], block[1, words], block[2, words] = value, start, at
            letter = signed(FOLDED[text[at]])
            if letter >= 0xC2 and gap(text, at):
                letter, at = 0, at + gap(text, at) - 1
            at += 1
            within = -letter >> 63
            words += (value != 0) & ~within
            value = (value * 0x2545F4914F6CDD1D ^ letter) & within
            start = max(start, at & ~within)
        for word in range(words):
            hashed, begin = block[0, word], block[1, word]
            slot = (hashed * 0x2545F4914F6CDD1D >> 32) & mask
            while hashes[slot] != hashed and hashes[slot]:
                slot = (slot + 1) & mask
            if not hashes[slot]:
                if added == len(new):
                    return -1, 0
                hashes[slot], known[slot] = hashed, 2 * slot + 2
                new[added, 0], new[added, 1], new[added, 2] = slot, begin, block[2, word]
                added += 1
            terms[found], starts[found] = known[slot], begin
            found += known[slot] != 0
    return found, added


@Kernel
def _fill_in(terms: Out[U32], starts: Out[U32], known: U32) -> int:
    """Give the new words their terms, and drop the stop words among them."""
    found = 0
    for at in range(len(terms)):
        term = terms[at] if terms[at] & 1 else known[terms[at] // 2 - 1]
        terms[found], starts[found] = term, starts[at]
        found += term != 0
    return found


@Kernel
def _count(terms: U32, table: Out[U32], keys: Out[U32], counts: Out[U8]) -> int:
    """Count the words, and then the pairs if `keys` has room for them."""
    found, size, mask = 0, len(terms), len(table) - 1
    for at in range(len(keys)):
        key = terms[at] if at < size else paired(terms[at - size], terms[at - size + 1])
        slot = signed(key >> np.uint32(1)) & mask
        while table[slot] and keys[table[slot] - 1] != key:
            slot = (slot + 1) & mask
        if not table[slot]:
            keys[found], counts[found] = key, 0
            found += 1
            table[slot] = found
        counts[table[slot] - 1] += counts[table[slot] - 1] < 255
    return found
