"""The words under which lookup finds a case's names."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby

from nazeer.cite.cases.parties import consonants, parties_of

LONGEST = 8
"""Letters kept of each word."""
_MOST_WORDS = 10
"""Of each party."""


def index_words(names: Iterable[str]) -> tuple[str, ...]:
    """Each word as it sounds, and its outline with the next, so "Umadevi" finds "Uma Devi"."""
    return tuple(sorted({word for name in names for word in _of_name(name)}))


def outline(*sounds: str) -> str:
    """The consonants of some words run together. Spellings of a name differ mostly in vowels."""
    letters = consonants("".join(sounds))
    letters = "".join([letter for letter, _ in groupby(letters)])
    return ("a" + letters[1:] if letters[:1] in "eiou" else letters)[:LONGEST]


@lru_cache(maxsize=16384)
def _of_name(name: str) -> Sequence[str]:
    found = []
    for party in parties_of(name):
        words = party.words[:_MOST_WORDS]
        found += [outline(*words[at : at + 2]) for at in range(len(words))]
        found += [word[:LONGEST] for word in words]
        found += [party.acronym[:LONGEST]] * (len(words) > 2)
    return found
