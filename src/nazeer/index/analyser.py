"""Text to terms: lower-cased stems without stop words, and the pairs that stand next to each other.

A term is a 32-bit key. Keys of words are odd and those of pairs even, so a word that the collection
has never seen is not mistaken for one of its many pairs.
"""

import threading
import unicodedata
from typing import Any, NamedTuple

import numpy as np
import Stemmer
from xxhash import xxh32_intdigest

from nazeer.kernels import I64, U8, U32, Kernel, inline, signed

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


def fact_key(fact: str) -> int:
    """The key of something other than text, whose holders will be checked: a title, say."""
    return xxh32_intdigest(fact.encode(errors="replace")) & ~1


def filter_key(fact: str) -> int:
    """The key of something that is taken on trust, such as a court. Like a word's, it is odd."""
    return fact_key(fact) | 1


def fold(word: str) -> str:
    return word.lower() if word.isascii() else unicodedata.normalize("NFKC", word).casefold()


class Analyser:
    """Remembers each word's term, so that it is stemmed once. For one thread only."""

    def __init__(self, *, collect_words: bool = False) -> None:
        self._stemmer = Stemmer.Stemmer("english", 0)
        self._fresh: list[str] | None = [] if collect_words else None
        self._busy = False
        self._block = np.empty(3 * _BLOCK, np.int64)
        self._forget(_FIRST_TABLE)

    def tokens(self, data: bytes) -> Tokens:
        size = len(data) // 2 + 1
        text = np.frombuffer(data + b"\0\0\0", np.uint8)
        terms, starts = np.empty(size, np.uint32), np.empty(size, np.uint32)
        if self._busy:  # the last call was interrupted, and left words unstemmed
            self._forget(len(self._hashes))
        self._busy = True
        while True:
            slots = len(self._hashes)
            room = slots // 2 - self._known
            found = _split(
                text, len(data), FOLDED, self._hashes, self._terms, slots - 1, room,
                terms, starts, self._new, self._block,
            )  # fmt: skip
            if found >= 0:
                break
            self._forget(slots * 4 if slots < max(_LARGEST_KEPT_TABLE, 2 * size) else slots)
        if new := int(self._new[0]):
            self._learn(data, self._new[1 : 1 + 3 * new].reshape(new, 3))
            found = _settle(terms, starts, found, self._terms)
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

    def take_words(self) -> list[str]:
        """The words met for the first time since the last call."""
        words, self._fresh = self._fresh or [], []
        return words

    def _learn(self, data: bytes, new: I64) -> None:
        words = [fold(data[a:b].decode(errors="replace")) for a, b in new[:, 1:].tolist()]
        self._terms[new[:, 0]] = self.terms_of(words)
        self._known += len(words)
        if self._fresh is not None:
            self._fresh += words

    def _forget(self, slots: int) -> None:
        self._hashes = np.zeros(slots, np.int64)
        self._terms = np.zeros(slots, np.uint32)
        self._new = np.empty(1 + 3 * slots // 2, np.int64)
        self._known = 0


_threads = threading.local()


def analyser() -> Analyser:
    """This thread's analyser."""
    if (own := getattr(_threads, "analyser", None)) is None:
        own = _threads.analyser = Analyser()
    return own


def tokens(text: str) -> Tokens:
    return analyser().tokens(text.encode(errors="replace"))


def bag(terms: U32, *, pairs: bool = True) -> Bag:
    size = len(terms)
    keys, counts = np.empty(2 * size + 1, np.uint32), np.empty(2 * size + 1, np.uint8)
    slots = 4 << size.bit_length()
    found = _count(terms, size, int(pairs), np.zeros(slots, np.uint32), slots - 1, keys, counts)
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
    text: U8, size: int, folded: U8, hashes: I64, known: U32, mask: int, room: int,
    terms: U32, starts: U32, new: I64, block: I64,
) -> int:  # fmt: skip
    """Write each word's term, and list the new words as (slot, start, end).

    Until it is stemmed, a new word's term is an even number that names its slot.
    """
    found = fresh = at = start = value = 0
    while at <= size:
        # A block's words are hashed with no branch to mispredict, and then looked up together.
        words, stop = 0, min(at + _BLOCK, size + 1)
        while at < stop:
            block[words], block[_BLOCK + words], block[2 * _BLOCK + words] = value, start, at
            letter = signed(folded[text[at]])
            if letter >= 0xC2 and gap(text, at):
                letter, at = 0, at + gap(text, at) - 1
            at += 1
            within = -letter >> 63
            words += (value != 0) & ~within
            value = (value * 0x2545F4914F6CDD1D ^ letter) & within
            start = max(start, at & ~within)
        for word in range(words):
            hashed, begin = block[word], block[_BLOCK + word]
            slot = (hashed * 0x2545F4914F6CDD1D >> 32) & mask
            while hashes[slot] != hashed and hashes[slot]:
                slot = (slot + 1) & mask
            if not hashes[slot]:
                if fresh == room:
                    return -1
                hashes[slot], known[slot] = hashed, 2 * slot + 2
                new[3 * fresh + 1], new[3 * fresh + 2] = slot, begin
                new[3 * fresh + 3] = block[2 * _BLOCK + word]
                fresh += 1
            terms[found], starts[found] = known[slot], begin
            found += known[slot] != 0
    new[0] = fresh
    return found


@Kernel
def _settle(terms: U32, starts: U32, size: int, known: U32) -> int:
    found = 0
    for at in range(size):
        term = terms[at] if terms[at] & 1 else known[terms[at] // 2 - 1]
        terms[found], starts[found] = term, starts[at]
        found += term != 0
    return found


@Kernel
def _count(terms: U32, size: int, pairs: int, table: U32, mask: int, keys: U32, counts: U8) -> int:
    found = 0
    for at in range(2 * size - 1 if pairs else size):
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
