"""What the tagger sees of each segment: its words, its layout, and the cues around it."""

from typing import NamedTuple

import numpy as np

from nazeer.kernels import I32, U8, U32, Kernel, Matrix, Out, inline, signed
from nazeer.voices.segments import (
    FIRST_WORD,
    LINE,
    NUMBER,
    QUOTATION,
    START,
    Segments,
    is_digit,
    is_space,
    leads_in,
)

BLOCK = 1 << 14
FEATURES = 3 * BLOCK
"""Features are hashed into three blocks of rows: words, runs of kinds, and the setting."""

# The first kinds in law/data/voice-words.tsv, which decide a segment's cue.
WE, COUNSEL, PLEADS, PLEA, FORUM, FINDS, PRECEDENT, ACCORDING, OUR, ERRS = range(1, 11)
NO_CUE, COURT_CUE, COUNSEL_CUE, FORUM_CUE, PRECEDENT_CUE, PLEA_CUE = range(6)

NUMBERED, LED_IN = 2, 3
"""Breaks before a segment. 0 is a space and 1 a line end."""

_WORDS, _KINDS, _SETTING = range(3)
_CUE, _NAMED, _BREAK, _NUMBER, _OPENING, _ENDING, _LENGTH, _LAST_KINDS, _SUMMARY = range(9)
_SPEAKERS = 1 << COUNSEL | 1 << PLEADS | 1 << FORUM | 1 << PRECEDENT
_LAYOUTS, _CONTEXTS, _MOST_PER_WORD = 15, 16, 4
_FIRST_KINDS, _FARTHEST = 6, 4
_CAPITAL, _COLON = ord("A"), ord(":")


class Features(NamedTuple):
    """A sparse matrix by rows: segment n has `indexes[offsets[n] : offsets[n + 1]]`."""

    indexes: I32
    offsets: I32
    breaks: I32
    """What comes before each segment: a space, a line end, a number, or a colon or dash."""
    cues: I32


def features(segments: Segments) -> Features:
    size, rows = segments.size, segments.rows
    # The last row stays blank, to stand before the first segment and after the last.
    summary = np.zeros((size + 1, _SUMMARY), np.int32)
    _summarise(size, rows, segments.kinds, segments.characters, summary)
    most = _MOST_PER_WORD * int(rows[size, FIRST_WORD]) + (_LAYOUTS + _CONTEXTS) * size
    indexes, offsets = np.empty(most + 1, np.int32), np.empty(size + 1, np.int32)
    count = _add_words(size, rows, segments.words, segments.kinds, indexes, offsets)
    _add_layout(size, rows, segments.quotations, summary, indexes, offsets)
    _add_context(size, rows, segments.words, summary, indexes, offsets)
    return Features(indexes[:count], offsets, summary[:size, _BREAK], summary[:size, _CUE])


@inline
def _hashed(block: int, template: int, value: int) -> int:
    mixed = ((value + template * 0x3C6EF35F) & 0xFFFFFFFF) * 0x5BD1E995 >> 24
    return BLOCK * block + (mixed & (BLOCK - 1))


@inline
def _shape(code: int) -> int:
    """Letters by their case, digits as one, and typographic marks as plain ones."""
    if 97 <= code <= 122:
        return 97
    if 65 <= code <= 90:
        return _CAPITAL
    if is_digit(code):
        return 48
    if leads_in(code):
        return _COLON
    return 39 if code == 0x2018 or code == 0x2019 else code & 0xFF


@inline
def _cue(kinds: U8, first: int, end: int) -> int:
    """Who is first named as speaking. "We" or "our view" settles it wherever it stands."""
    cue, subject = NO_CUE, 0
    for at in range(first, end):
        kind = kinds[at]
        if kind == WE or (kind == OUR and at + 2 < end and FINDS in (kinds[at + 1], kinds[at + 2])):
            return COURT_CUE
        if cue in (NO_CUE, PLEA_CUE):
            if kind == PLEADS or (kind == COUNSEL and subject == ACCORDING):
                cue = COUNSEL_CUE
            elif (kind == FINDS and subject == FORUM) or (kind == FORUM and subject == ACCORDING):
                cue = FORUM_CUE
            elif kind == ERRS and subject == FORUM and cue == NO_CUE:
                cue = COURT_CUE
            elif kind == PRECEDENT and cue == NO_CUE:
                cue = PRECEDENT_CUE
            elif kind in (COUNSEL, PLEA):
                cue = PLEA_CUE
            elif kind in (FORUM, ACCORDING):
                subject = kind
    return cue


@Kernel
def _summarise(
    size: int, rows: Matrix[I32], kinds: U8, characters: U32, summary: Out[Matrix[I32]]
) -> None:
    """A paragraph's number is the judgment's own (1), follows another's (2), or is neither (3)."""
    own = other = 0
    for segment in range(size):
        first, end = rows[segment, FIRST_WORD], rows[segment + 1, FIRST_WORD]
        at, last = signed(rows[segment, START]), signed(rows[segment + 1, START]) - 1
        while at < last and is_space(characters[at]):
            at += 1
        while last > at and is_space(characters[last]):
            last -= 1
        summary[segment, _CUE] = _cue(kinds, first, end)
        summary[segment, _OPENING] = _shape(signed(characters[at]))
        summary[segment, _ENDING] = _shape(signed(characters[last]))
        summary[segment, _LENGTH] = min((end - first) // 4, 2) + (end - first > 35)
        for word in range(first, end):
            summary[segment, _NAMED] |= 1 << kinds[word] & _SPEAKERS
            if word >= end - 5 and kinds[word]:
                summary[segment, _LAST_KINDS] = (summary[segment, _LAST_KINDS] & 63) << 6 | kinds[
                    word
                ]
        number = 0
        while is_digit(characters[at]) and number < 1000:
            number, at = 10 * number + signed(characters[at]) - 48, at + 1
        is_new = segment == 0 or rows[segment, LINE] != rows[segment - 1, LINE]
        if number and is_new:
            if number == own + 1 or (own <= number <= own + 2 and not rows[segment, QUOTATION]):
                summary[segment, _NUMBER], own = 1, number
            else:
                summary[segment, _NUMBER], other = 2 if number == other + 1 else 3, number
        summary[segment, _BREAK] = NUMBERED if summary[segment, _NUMBER] == 1 else is_new
        if segment and summary[segment - 1, _ENDING] == _COLON:
            summary[segment, _BREAK] = LED_IN


@Kernel
def _add_words(
    size: int, rows: Matrix[I32], words: U32, kinds: U8, indexes: Out[I32], offsets: Out[I32]
) -> int:
    """Each word, each kind, and early runs of two and three kinds. Leaves room for the rest."""
    count = 0
    for segment in range(size):
        offsets[segment] = count
        count += _LAYOUTS + _CONTEXTS
        run = seen = place = 0
        for at in range(rows[segment, FIRST_WORD], rows[segment + 1, FIRST_WORD]):
            kind = signed(kinds[at])
            indexes[count] = _hashed(_WORDS, 0, signed(words[at]))
            count += 1
            if kind == 0 or kind == run & 63:
                continue
            run, place = (run << 6 | kind) & 0x3FFFF, place + 1
            if not seen >> kind & 1:
                seen |= 1 << kind
                indexes[count] = _hashed(_KINDS, 1, kind << 1 | (place <= 3))
                count += 1
            if place <= 2 * _FIRST_KINDS:
                indexes[count] = _hashed(_KINDS, 2, run & 0xFFF)
                count += 1
            if place <= _FIRST_KINDS:
                indexes[count] = _hashed(_KINDS, 3, run)
                count += 1
    offsets[size] = count
    return count


@Kernel
def _add_layout(
    size: int,
    rows: Matrix[I32],
    quotations: Matrix[I32],
    summary: Matrix[I32],
    indexes: Out[I32],
    offsets: I32,
) -> None:
    """Quotation marks, paragraph numbers, and how the segment and its line start and end."""
    numbered = line_start = line_end = was_quoted = 0
    for segment in range(size):
        line, gap, number = rows[segment, LINE], summary[segment, _BREAK], summary[segment, _NUMBER]
        line_start = line_start if rows[line_start, LINE] == line else segment
        while line_end + 1 < size and rows[line_end + 1, LINE] <= line:
            line_end += 1
        line_shape = summary[line_start, _OPENING] << 8
        line_shape |= summary[line_end, _ENDING]
        numbered, quotation, length = number or numbered, rows[segment, QUOTATION], 0
        if quotation:
            length = quotations[quotation - 1, 1] - quotations[quotation - 1, 0]
        quoted, is_new, ending = (
            signed(quotation > 0),
            line_start == segment,
            summary[segment, _ENDING],
        )
        values = (
            segment * 8 // size,
            quoted,
            quoted + (length > 1500) + (length > 5000),
            (quoted << 1 | was_quoted) << 2 | gap,
            quoted << 3 | summary[segment, _CUE],
            number << 1 | quoted,
            signed(numbered),
            line_shape << 1 | quoted,
            summary[segment, _OPENING] << 2 | gap,
            ending << 1 | (line_end == segment),
            summary[segment, _LENGTH] << 1 | is_new,
            summary[segment - 1, _ENDING] << 1 | is_new,
            signed(summary[segment + 1, _OPENING]),
            summary[segment - 1, _LAST_KINDS] << 1 | (gap == LED_IN),
            summary[segment, _LAST_KINDS] if ending == _COLON else -1,
        )
        for template in range(_LAYOUTS):
            indexes[offsets[segment] + template] = _hashed(_SETTING, template, values[template])
        was_quoted = quoted


@Kernel
def _add_context(
    size: int, rows: Matrix[I32], words: U32, summary: Matrix[I32], indexes: Out[I32], offsets: I32
) -> None:
    """Who was last named as speaking and who is next, since half of the segments name nobody."""
    cued = cited = -99
    history = coming = introduced = pleas = line_cue = previous = since = 0
    for segment in range(size):
        line, cue, gap = (
            rows[segment, LINE],
            signed(summary[segment, _CUE]),
            summary[segment, _BREAK],
        )
        is_new = segment == 0 or line != rows[segment - 1, LINE]
        since, last = min(since + is_new, _FARTHEST), history & 7
        while coming < size and (coming <= segment or summary[coming, _CUE] == NO_CUE):
            coming += 1
        following = summary[coming, _CUE]
        until = min(rows[coming, LINE] - line, 2)
        # What follows a colon, item after item, is in the voice that introduced it.
        if gap == LED_IN:
            introduced = 1 + (previous or 6 + last)
        elif gap == NUMBERED or (is_new and summary[segment, _OPENING] == _CAPITAL):
            introduced = 0
        first, end = rows[segment, FIRST_WORD], rows[segment + 1, FIRST_WORD]
        first += words[first] == NUMBER and first + 1 < end
        opener, behind = signed(words[first]), last << 1 | (since > 0)
        values = (
            opener,
            opener * 31 + (signed(words[first + 1]) if first + 1 < end else 0),
            opener * 31 + behind if cue == NO_CUE else -1,
            cue,
            cue << 2 | gap,
            previous << 2 | gap,
            summary[segment, _NAMED] << 3 | cue,
            (last << 3 | since) << 3 | cue,
            (following << 2 | until) << 3 | cue,
            (behind << 3 | following) << 1 | (until > 0) if cue == NO_CUE else -1,
            min(segment - cued, 8) << 3 | last if cue == NO_CUE else -1,
            -1 if is_new else line_cue << 3 | cue,
            history << 3 | cue,
            introduced << 1 | (rows[segment, QUOTATION] > 0),
            min(pleas, 2) << 3 | cue,
            (segment - cited < 4) << 4 | (segment - cited < 12) << 3 | cue,
        )
        for template in range(_CONTEXTS):
            index = _hashed(_SETTING, _LAYOUTS + template, values[template])
            indexes[offsets[segment] + _LAYOUTS + template] = index
        if cue:
            cued, since, history = segment, 0, (history << 3 | cue) & 63
        previous, line_cue, pleas = cue, cue if is_new else line_cue, pleas + (cue == COUNSEL_CUE)
        cited = segment if summary[segment, _NAMED] >> PRECEDENT & 1 else cited
