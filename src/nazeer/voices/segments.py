"""Cuts an opinion into the segments that the tagger labels, and hashes their words.

A segment is a sentence, cut again where a long quotation opens or closes. This runs on every
judgment that is added, so it is one pass of a kernel and not a call of `text.sentences`.
"""

from typing import NamedTuple

import numpy as np

from nazeer.kernels import I32, U8, U32, Kernel, Matrix, Out, inline, signed

LEADING, TRAILING, OPENER = 1 << 8, 1 << 9, 1 << 10
"""Flags of a word, as in text/abbreviations.txt. Its kind is in the eight bits below them."""
LEXICON_SLOTS = 1 << 12
NUMBER = 1
"""The hash of every number."""

START, FIRST_WORD, LINE, QUOTATION, COLUMNS = range(5)
"""A segment's offset, the index of its first word, its line's number, and which quotation it is
in, counted from 1."""

_SHORTEST_QUOTATION, _LONGEST_INLINE, _LONGEST_BLOCK = 70, 1500, 12_000
"""In characters. Marks that are further apart are two strays."""
_DEEPEST = 16
_NEWLINE, _SPACE, _QUOTE, _STOP, _OPEN_QUOTE, _CLOSE_QUOTE = map(ord, '\n ".“”')
_PAD = 4


class Segments(NamedTuple):
    size: int
    rows: I32
    """A row for each segment, and one more that marks the end. Offsets are into `characters`."""
    words: U32
    kinds: U8
    quotations: I32
    """The start and end of each."""
    characters: U32
    shift: int
    """What to add to an offset to get one into the judgment."""

    @property
    def bounds(self) -> I32:
        """Where each segment starts in the judgment, and where the last ends."""
        return self.rows[:, START] + self.shift


def segment(text: str, start: int, end: int, lexicon: U32) -> Segments:
    margin = "\n" * _PAD
    encoded = f"{margin}{text[start:end]}{margin}".encode("utf-32-le", "surrogatepass")
    characters, stop = np.frombuffer(encoded, np.uint32), _PAD + end - start
    quotations = np.empty((stop // _SHORTEST_QUOTATION + 2, 2), np.int32)
    count = _pair_quotes(characters, stop, np.empty(_DEEPEST, np.int32), quotations)
    most = stop // 2 + 2
    rows = np.empty((most, COLUMNS), np.int32)
    words, kinds = np.empty(most, np.uint32), np.empty(most, np.uint8)
    size = _cut(characters, stop, quotations, lexicon, rows, words, kinds)
    used = rows[size, FIRST_WORD]
    return Segments(
        size,
        rows[: size + 1],
        words[:used],
        kinds[:used],
        quotations[:count],
        characters,
        start - _PAD,
    )


def make_lexicon(entries: dict[str, int]) -> U32:
    """A hash table of words in lower case: pairs of a hash, and a kind with its flags."""
    table = np.zeros(2 * LEXICON_SLOTS, np.uint32)
    for word, entry in sorted(entries.items()):
        hashed = 0
        for letter in word:
            hashed = _extended(hashed, ord(letter))
        slot = _slot(table, hashed)
        table[slot : slot + 2] = hashed, entry
    return table


@inline
def _extended(hashed: int, letter: int) -> int:
    return (hashed * 31 + letter) & 0xFFFFFFFF


@inline
def _slot(lexicon: U32, hashed: int) -> int:
    slot = (hashed * 40503 >> 7) & (LEXICON_SLOTS - 1)
    while lexicon[2 * slot] != hashed and lexicon[2 * slot] != 0:
        slot = (slot + 1) & (LEXICON_SLOTS - 1)
    return 2 * slot


@inline
def is_space(code: int) -> bool:
    return code <= _SPACE or code == 0xA0


@inline
def is_digit(code: int) -> bool:
    return 48 <= code <= 57


@inline
def leads_in(code: int) -> bool:
    """A colon or a dash."""
    return code == 58 or code == 45 or code == 0x2013 or code == 0x2014


@inline
def _is_set_off(characters: U32, at: int) -> bool:
    """Whether a mark starts its line, or follows a colon or dash."""
    before = characters[at - 1]
    return bool(before == _NEWLINE or leads_in(characters[at - 2] if is_space(before) else before))


@inline
def _opens(characters: U32, at: int, is_inside: bool) -> bool:
    """A straight quotation mark is told by its neighbours, or failing that by what is open."""
    before, after = characters[at - 1], characters[at + 1]
    if _is_set_off(characters, at):
        return bool(after != _NEWLINE)
    if after == _NEWLINE or not (is_space(before) or before == 40):
        return False
    return not (is_space(after) and is_inside)


@Kernel
def _pair_quotes(characters: U32, stop: int, opened: Out[I32], found: Out[Matrix[I32]]) -> int:
    """The outermost long quotations, and then one that lies past the end."""
    depth = count = 0
    for at in range(_PAD, stop):
        code = characters[at]
        if code != _QUOTE and code | 1 != _CLOSE_QUOTE:
            continue
        is_inside = depth > 0 and at - opened[depth - 1] < _LONGEST_INLINE
        if code == _OPEN_QUOTE or (code == _QUOTE and _opens(characters, at, is_inside)):
            depth = 0 if depth == _DEEPEST else depth
            opened[depth] = at
            depth += 1
        elif depth:
            depth -= 1
            longest = _LONGEST_BLOCK if _is_set_off(characters, opened[depth]) else _LONGEST_INLINE
            if _SHORTEST_QUOTATION <= at - opened[depth] <= longest:
                while count and found[count - 1, 0] > opened[depth]:
                    count -= 1
                found[count, 0], found[count, 1] = opened[depth], at + 1
                count += 1
    found[count, 0] = found[count, 1] = stop + _PAD
    return count


@Kernel
def _cut(
    characters: U32,
    stop: int,
    quotations: Matrix[I32],
    lexicon: U32,
    rows: Out[Matrix[I32]],
    words: Out[U32],
    kinds: Out[U8],
) -> int:
    """`gap` is where the next segment would start, if the word that follows allows it."""
    size = count = line = quotation = spelt = 0
    at, gap, is_sure, last = _PAD, _PAD, True, 0
    stopped, inside = False, 0
    while at < stop:
        code = signed(characters[at])
        if not (97 <= code | 32 <= 122 or is_digit(code)):
            if at >= quotations[quotation, 1]:
                quotation, inside, is_sure = quotation + 1, 0, True
                gap = at + (code == _STOP or code == 44)
            if code == _SPACE and not stopped:
                at += 1
                continue
            if at == quotations[quotation, 0]:
                inside, gap, is_sure = quotation + 1, at, True
            elif code == _NEWLINE:
                line, gap, is_sure = line + 1, at + 1, True
            elif code == _STOP or code == 63 or code == 33:
                stopped = True
            elif code == 44 or code == 59:
                stopped = False
            elif stopped and is_space(code) and gap < 0:
                gap = at + 1
            at += 1
            continue
        hashed, first = 0, at
        while 97 <= code | 32 <= 122 or is_digit(code):
            hashed = _extended(hashed, code | 32)
            at += 1
            code = signed(characters[at])
        is_number = is_digit(characters[first])
        entry = 0 if is_number else signed(lexicon[_slot(lexicon, hashed) + 1])
        if gap >= 0 and not is_sure and characters[first] < 97 and not is_number:
            is_first_word = entry & OPENER > 0 and code != _STOP
            is_sure = not last & LEADING and (is_first_word or not last & TRAILING)
        # A paragraph's number belongs with the words after it.
        if size == 0 or (is_sure and (spelt or inside != rows[size - 1, QUOTATION])):
            rows[size, START], rows[size, FIRST_WORD] = gap if size else _PAD, count
            rows[size, LINE], rows[size, QUOTATION] = line, inside
            size, spelt = size + 1, 0
        spelt += at - first > 2 and not is_number
        last = entry | (TRAILING if at - first == 1 and not is_number else 0)
        words[count], kinds[count] = NUMBER if is_number else hashed, entry & 0xFF
        count, gap, is_sure, stopped = count + 1, -1, False, False
    rows[size, START], rows[size, FIRST_WORD] = stop, count
    rows[size, LINE] = line + 1
    return size
