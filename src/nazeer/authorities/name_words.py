"""The words under which lookup finds a case's names."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from nazeer.cite.cases.parties import Party, consonants, parties_of, undoubled

LONGEST = 8
"""Letters kept of each word."""
_MOST_WORDS = 10
"""Of each party."""


def index_words(names: Iterable[str]) -> tuple[str, ...]:
    """Each word as it sounds, and its outline with the next, so "Umadevi" finds "Uma Devi"."""
    words = [_of_party(party) for name in names for party in parties_of(name)]
    return tuple(sorted(set[str]().union(*words)))


@lru_cache(maxsize=16384)
def outline(*sounds: str) -> str:
    """The consonants of some words run together. Spellings of a name differ mostly in vowels."""
    letters = undoubled(consonants("".join(sounds)))
    return ("a" + letters[1:] if letters[:1] in "eiou" else letters)[:LONGEST]


@lru_cache(maxsize=16384)
def _of_party(party: Party) -> Sequence[str]:
    words = party.words[:_MOST_WORDS]
    found = [*map(outline, words, (*words[1:], "")), *[word[:LONGEST] for word in words]]
    return [*found, party.acronym[:LONGEST]] if len(words) > 2 else found
