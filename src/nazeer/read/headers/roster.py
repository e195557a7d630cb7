"""The judges of the Supreme Court of India, so that each has one spelling whoever printed it."""

from datetime import date
from difflib import get_close_matches
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from nazeer.cite.cases.parties import sound
from nazeer.law.tables import rows
from nazeer.read.headers.spellings import parts_of, words_shared


class _Judge(NamedTuple):
    name: str
    years: range
    chief_from: date | None
    spellings: tuple[tuple[str, ...], ...]


@lru_cache(maxsize=8192)
def judges_called(printed: str, year: int | None) -> frozenset[str]:
    """The usual names of the judges sitting in that year whom a printed name fits best."""
    parts = parts_of(printed)
    found = _best(parts, year) or _best(tuple(map(_corrected, parts)), year)
    # Indian Kanoon turns "Mr." and "Mrs." into an initial.
    return found or (_best(parts[1:], year) if parts[:1] == ("m",) and parts[2:] else found)


def judges_initialled(printed: str, year: int | None) -> frozenset[str]:
    """Those whose first and last initials are these two, as Indian Kanoon sometimes prints them."""
    return frozenset(
        judge.name
        for judge in _roster()
        if year in judge.years
        and parts_of(printed) == (judge.spellings[0][0][0], judge.spellings[0][-1][0])
    )


def chief_justice(day: date) -> str | None:
    """None under the last that is listed, whose term may have ended."""
    terms = sorted((judge.chief_from, judge.name) for judge in _roster() if judge.chief_from)
    return next((name for (start, name), (end, _) in pairwise(terms) if start <= day < end), None)


def is_called(name: str, typed: str) -> bool:
    """Whether what a user typed fits this judge's name, or another spelling of it."""
    spellings = _spellings().get(name) or (parts_of(name),)
    return any(words_shared(parts_of(typed), each) for each in spellings)


def _best(parts: tuple[str, ...], year: int | None) -> frozenset[str]:
    fits = {
        judge.name: max(words_shared(parts, each) for each in judge.spellings)
        for part in parts
        for judge in _by_sound().get(sound(part), ())
        if year is None or year in judge.years
    }
    best = max(fits.values(), default=0)
    return frozenset(name for name, shared in fits.items() if shared and shared == best)


@lru_cache(maxsize=2048)
def _corrected(word: str) -> str:
    """Mends a misprint such as "Pattabaik". Short words are too like each other."""
    if len(word) < 6 or sound(word) in _by_sound():
        return word
    close = get_close_matches(word, [each for each in _words() if each[0] == word[0]], 1, 0.8)
    return close[0] if close else word


@cache
def _roster() -> list[_Judge]:
    return [
        _Judge(
            name,
            range(int(first), int(last or date.max.year) + 1),
            date.fromisoformat(chief) if chief else None,
            tuple(parts_of(each) for each in (name, other) if each),
        )
        for name, first, last, chief, other in rows("judges.tsv")
    ]


@cache
def _spellings() -> dict[str, tuple[tuple[str, ...], ...]]:
    return {judge.name: judge.spellings for judge in _roster()}


@cache
def _words() -> dict[str, list[_Judge]]:
    """The judges under each word of their names, and under each two words run together."""
    found: dict[str, list[_Judge]] = {}
    for judge in _roster():
        for spelling in judge.spellings:
            words = [part for part in spelling if len(part) > 1]
            for word in (*words, *map("".join, pairwise(words))):
                found.setdefault(word, []).append(judge)
    return found


@cache
def _by_sound() -> dict[str, list[_Judge]]:
    found: dict[str, list[_Judge]] = {}
    for word, judges in _words().items():
        found.setdefault(sound(word), []).extend(judges)
    return found
