"""Telling that two texts are one judgment, as when two publishers print it."""

import re
from collections.abc import Iterable
from datetime import date

import numpy as np
from xxhash import xxh32_intdigest

from nazeer.cite.cases.match import same_parties
from nazeer.index.analyser import metadata_key
from nazeer.kernels import U32, Kernel, Out
from nazeer.store.entry import DocInfo, Parse

_BINS, _BAND = 64, 4
_EMPTY = 0xFFFFFFFF

# The least share of three-word runs that copies have in common, by what their headers confirm.
# It is low when parties and date agree because one publisher's headnote can outweigh a short order.
_WITH_PARTIES_AND_DATE, _WITH_PARTIES, _WITH_DATE, _WITH_NOTHING = 0.25, 0.5, 0.75, 0.85


def sketch(terms: U32) -> bytes:
    """A MinHash of the text's three-word runs: 16 bits from each of 64 bins, 0 where empty."""
    least = np.full(_BINS, _EMPTY, np.uint32)
    _least_hashes(terms, len(terms), least)
    return (~least).astype("<u2").tobytes()


def bands(sketch: bytes, digest: str, day: date | None, titles: Iterable[str]) -> tuple[int, ...]:
    """The first key is shared only by texts that are the same to the letter."""
    parts = [sketch[at : at + 2 * _BAND] for at in range(0, len(sketch), 2 * _BAND)]
    dated = f"day:{day}"
    return (
        metadata_key(f"text:{digest}"),
        *[xxh32_intdigest(part) & ~1 for part in parts if any(part)],
        *sorted([metadata_key(dated + key) for key in titles if day]),
    )


def overlap(first: bytes, second: bytes) -> float:
    a, b = np.frombuffer(first, "<u2"), np.frombuffer(second, "<u2")
    return int(np.count_nonzero((a == b) & (a != 0))) / (int(np.count_nonzero(a | b)) or 1)


def are_copies(first: DocInfo, second: DocInfo, first_parse: Parse, second_parse: Parse) -> bool:
    """Courts issue near-identical orders to different parties, so the headers have a veto."""
    shared = overlap(first_parse.sketch, second_parse.sketch)
    exact = first.digest == second.digest
    if shared < _WITH_PARTIES_AND_DATE and not exact:
        return False
    a, b = first.header, second.header
    long = _is_long(first_parse) or _is_long(second_parse)
    same_day = a.date is not None and a.date == b.date
    other_day = bool(a.date and b.date) and not same_day
    if other_day and a.court and b.court and a.court != b.court:  # an appeal that quotes it
        return False
    if _numbers_differ(a.case_number, b.case_number) and shared < 1:
        return False
    if a.title and b.title:
        if _numbers_differ(a.title, b.title, every=True):
            return False
        if a.title.casefold() != b.title.casefold() and not same_parties(a.title, b.title):
            return False
        if other_day:  # a misprint, unless the text is so short that it may be a form of order
            return not exact and shared >= _WITH_NOTHING and long
        if not set(a.citations).isdisjoint(b.citations):
            return True
        if not long:  # so much of a short order is its heading and set phrases
            return exact or shared >= _WITH_DATE
        return exact or shared >= (_WITH_PARTIES_AND_DATE if same_day else _WITH_PARTIES)
    if other_day:
        return False
    return exact or (long and shared >= (_WITH_DATE if same_day else _WITH_NOTHING))


def _is_long(parse: Parse) -> bool:
    """Hardly a bin is empty, which takes about 300 words."""
    return int(np.count_nonzero(np.frombuffer(parse.sketch, "<u2"))) >= _BINS - 6


def _numbers_differ(first: str | None, second: str | None, *, every: bool = False) -> bool:
    a, b = ({*re.findall(r"\b(?!(?:19|20)\d\d\b)\d+", text or "")} for text in (first, second))
    return bool(a and b) and (a != b if every else a.isdisjoint(b))


@Kernel
def _least_hashes(terms: U32, size: int, least: Out[U32]) -> int:
    for at in range(size - 2):
        value = np.uint64(0)
        for step in range(3):
            value = (value ^ np.uint64(terms[at + step])) * np.uint64(0x9E3779B97F4A7C15)
            value ^= value >> np.uint64(29)
        slot = value >> np.uint64(58)
        least[slot] = min(least[slot], np.uint32(value))
    return 0
