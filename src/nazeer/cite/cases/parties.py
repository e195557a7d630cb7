"""Reduces the name of a party to the words that distinguish it from others."""

import re
from functools import cache, lru_cache
from operator import itemgetter
from pathlib import Path

from msgspec import Struct

from nazeer.text.words import VERSUS, word_lists

_LONGEST_NAME = 400
_ASIDES = frozenset({"alias", "@", "s/o", "d/o", "w/o", "through", "thr", "represented", "by", ","})
_NO_VOWELS = str.maketrans("", "", "aeiou")
_NO_STATES = frozenset[str]()
_FIRST_LETTER = itemgetter(0)


class Party(Struct, frozen=True, gc=False, cache_hash=True):
    words: tuple[str, ...]
    """Each in its phonetic spelling, without titles, initials or "and others"."""
    main: int
    """How many of them come before an alias, an address or an agent."""
    rare: tuple[str, ...]
    """Those that are not common to many litigants."""
    initials: str
    acronym: str
    """The first letter of each word."""
    states: frozenset[str]
    public: bool
    """Whether it is a government or one of its officers."""


class _Vocabulary(Struct, frozen=True):
    noise: frozenset[str]
    public: frozenset[str]
    states: frozenset[str]
    weights: dict[str, float]
    long_forms: dict[str, str]


@lru_cache(maxsize=65536)
def parties_of(name: str) -> tuple[Party, ...]:
    """The two sides of a case's name, or the one that a short name gives."""
    name = name[:_LONGEST_NAME]
    if "onnected" in name:
        name = re.sub(r"(?i)\(?\b(?:and|with)\s?connected.*", "", name)
    if " v. " in name:
        return tuple(map(party, name.split(" v. ", 1)))
    for versus in _dividers():
        if len(sides := versus.split(name, 1)) == 2:
            return tuple(map(party, sides))
    return (party(name),)


@lru_cache(maxsize=65536)
def party(name: str) -> Party:
    vocabulary = _vocabulary()
    tokens = _token_pattern().findall(name.lower().replace("’", "'").replace("'s ", " "))
    words: list[str] = []
    initials = ""
    main = 0
    for token in tokens:
        if token in _ASIDES:
            main = main or (len(words) if token != "," or len(words) > 1 else 0)
            continue
        sounds, letters = _read_token(token)
        # "M.P. Sharma" is a person; "State of M.P." is not.
        leading = not words and len(letters) == 2 and not token.isalpha() and len(tokens) > 1
        if leading and vocabulary.public.isdisjoint(map(sound, tokens)):
            sounds = ()
        if sounds:
            words += sounds
        elif not main:
            initials += letters
    if not words and len(initials) > 1:
        words, initials = [initials], ""
    return Party(
        tuple(words),
        main or len(words),
        tuple(filter(_is_rare, words)),
        initials,
        "".join(map(_FIRST_LETTER, words)),
        vocabulary.states.intersection(words) or _NO_STATES,
        not vocabulary.public.isdisjoint(words),
    )


@lru_cache(maxsize=16384)
def sound(word: str) -> str:
    """One spelling for the ways that a name is put into English: Chowdhury, Choudhuri."""
    word = word.replace("ee", "i").replace("oo", "u").replace("ph", "f").replace("x", "ks")
    word = word.replace("ow", "ou").replace("w", "v").replace("y", "i").replace("z", "j")
    word = undoubled(word[:1] + word[1:].replace("q", "k").replace("h", ""))
    return word.removesuffix("s") if len(word) > 5 else word


def undoubled(word: str) -> str:
    """With one letter for each run of the same letter."""
    return _doubles().sub("", word)


def consonants(word: str) -> str:
    return word[:1] + word[1:].translate(_NO_VOWELS)


@lru_cache(maxsize=16384)
def skeleton(word: str) -> str:
    """A word's first few consonants, which most misspellings keep."""
    return consonants(word)[:4]


@lru_cache(maxsize=16384)
def word_weight(word: str) -> float:
    """How distinctive a word is: 0.5 if it is common, 1 if it is frequent or short, else 2."""
    return _vocabulary().weights.get(word, 2.0 if len(word) > 3 else 1.0)


@lru_cache(maxsize=16384)
def _is_rare(word: str) -> bool:
    return len(word) > 2 and word_weight(word) >= 1


@lru_cache(maxsize=16384)
def _read_token(token: str) -> tuple[tuple[str, ...], str]:
    """The words that a token stands for, and its letters if it could be initials."""
    vocabulary = _vocabulary()
    if token in vocabulary.noise:
        return (), ""
    letters = token if token.isalpha() else "".join(filter(str.isalpha, token))
    if long_form := vocabulary.long_forms.get(letters):
        return tuple(map(sound, long_form.split())), letters
    return ((sound(token),), "") if len(token) > 1 and token == letters else ((), letters)


@cache
def _dividers() -> list[re.Pattern[str]]:
    """A capital V alone is more likely an initial, so it divides only if nothing else does."""
    forms = rf"\s{VERSUS}\b\.?", r"\s(?<![A-Z]\.\s)V\b\.?", r"\sV\b\.?"
    return list(map(re.compile, forms))


@cache
def _doubles() -> re.Pattern[str]:
    return re.compile(r"(.)(?=\1)")


@cache
def _token_pattern() -> re.Pattern[str]:
    return re.compile(r"[^\W\d_]{2,}|[,@]|m/s\b|[sdw]/o\b|[a-z](?:(?:\.? ?& ?|\. ?)[a-z]\b){0,7}")


@cache
def _vocabulary() -> _Vocabulary:
    groups = word_lists(Path(__file__).with_name("party_words.txt"))
    public, states = (frozenset(map(sound, groups[name])) for name in ("public", "states"))
    weights = dict.fromkeys(map(sound, groups["frequent"]), 1.0)
    weights |= dict.fromkeys([*public, *states, *map(sound, groups["common"])], 0.5)
    return _Vocabulary(
        noise=groups["noise"],
        public=public,
        states=states,
        weights=weights,
        long_forms=dict(pair.split("=") for pair in groups["long forms"]),
    )
