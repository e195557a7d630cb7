"""Compares the names of parties as courts and publishers spell and shorten them."""

import re
from functools import cache, lru_cache
from pathlib import Path

from msgspec import Struct
from rapidfuzz.distance import Indel

_VERSUS = r"\s(?:v|vs|v/s|versus)(?:\.\s*|\s+)"


class Party(Struct, frozen=True, gc=False):
    words: tuple[str, ...]
    """In a spelling that hides the usual variants, without titles, initials or "and others"."""
    rare: tuple[str, ...]
    """Those that few other litigants have."""
    initials: str
    acronym: str
    """The first letters of its words, as in "BSNL"."""
    states: frozenset[str]
    public: bool
    """Whether it is a government or one of its officers, which names no one case."""


class _Vocabulary(Struct, frozen=True):
    noise: frozenset[str]
    public: frozenset[str]
    common: frozenset[str]
    states: frozenset[str]
    long_forms: dict[str, str]


@lru_cache(maxsize=32768)
def parties_of(name: str) -> tuple[Party, ...]:
    """The two sides of a case's name, or the one that a short name gives."""
    name = name[:400]
    # A capital V alone is more likely an initial, so it divides only if nothing else does.
    splits = [found for found in re.finditer(_VERSUS, name, re.IGNORECASE)]
    split = next((f for f in splits if f[0].strip(". \n") != "V"), splits[0] if splits else None)
    if not split:
        return (party(name),)
    return party(name[: split.start()]), party(name[split.end() :])


@lru_cache(maxsize=32768)
def party(name: str) -> Party:
    vocabulary = _vocabulary()
    words: list[str] = []
    initials = ""
    for token in _token_pattern().findall(name.lower()):
        letters = (
            token.replace(".", "").replace(" ", "").replace("&", "")
            if not token.isalpha()
            else token
        )
        long_form = vocabulary.long_forms.get(letters)
        # "M.P. Sharma" is a person; "State of M.P." is not.
        if long_form and (
            len(letters) > 2
            or words
            or not token.endswith(".")
            or name.lower().rstrip().endswith(token)
        ):
            words += long_form.split()
        elif len(letters) == 1 or "." in token:
            initials += letters
        elif letters not in vocabulary.noise:
            words.append(letters)
    acronym = "".join(word[0] for word in words)
    if not words and len(initials) > 1:
        words, initials = [initials], ""
    sounds = tuple(map(sound, words))
    rare = tuple(word for word in sounds if word not in vocabulary.common and len(word) > 2)
    states = vocabulary.states.intersection(sounds)
    public = not vocabulary.public.isdisjoint(sounds)
    return Party(sounds, rare, initials, acronym, states, public)


@lru_cache(maxsize=65536)
def sound(word: str) -> str:
    """One spelling for the ways that a name is put into English: Chowdhury, Choudhuri."""
    word = word.replace("ee", "i").replace("oo", "u").replace("ph", "f").replace("x", "ks")
    word = word.replace("ow", "ou").replace("w", "v").replace("y", "i").replace("z", "j")
    word = word[:1] + word[1:].replace("q", "k").replace("h", "")
    word = "".join(b for a, b in zip(f" {word}", word, strict=False) if a != b)
    return word.removesuffix("s") if len(word) > 5 else word


@lru_cache(maxsize=65536)
def skeleton(word: str) -> str:
    """A word's first few consonants, which most misspellings keep."""
    return (word[0] + re.sub("[aeiou]", "", word[1:]))[:4]


def is_common(word: str) -> bool:
    return word in _vocabulary().common


def shared_words(a: Party, b: Party) -> tuple[set[str], set[str]]:
    """The words of each party that the other has too, however spelt, joined or shortened."""
    ours, theirs = set(a.words), set(b.words)
    in_a = ours & theirs
    in_b = set(in_a)
    if in_a == ours and in_a == theirs:
        return in_a, in_b
    pieces = _pieces(b.words)
    for piece, words in _pieces(a.words):
        for other, other_words in pieces:
            if (in_a.issuperset(words) and in_b.issuperset(other_words)) or (
                piece[0] != other[0] and piece[1:4] != other[1:4]
            ):
                continue
            joined = len(words) + len(other_words) - 2
            if joined < 2 and _alike(piece, other, bool(joined)):
                if joined and not set(words).isdisjoint(other_words):
                    continue
                in_a.update(words)
                in_b.update(other_words)
    for one, two, in_one, in_two in ((a, b, in_a, in_b), (b, a, in_b, in_a)):
        for word in (*one.words, one.initials):
            if (
                len(word) > 2
                and len(two.acronym) > 2
                and word in (sound(two.acronym), sound(two.acronym + "l"), two.acronym)
            ):
                in_one.add(word)
                in_two.update(two.words)
    return in_a, in_b


@lru_cache(maxsize=32768)
def _pieces(words: tuple[str, ...]) -> list[tuple[str, tuple[str, ...]]]:
    """Each word, and each two run together: "Uma Devi" is also "Umadevi"."""
    words = words[:14]
    pairs = zip(words, words[1:], strict=False)
    return [(word, (word,)) for word in words] + [(a + b, (a, b)) for a, b in pairs]


def _alike(a: str, b: str, joined: bool) -> bool:
    if a == b:
        return True
    shorter = min(len(a), len(b))
    if shorter < 4 or (is_common(a) and is_common(b)):
        return False
    similarity = Indel.normalized_similarity(a, b)
    if joined:
        return similarity >= 0.88
    return similarity >= 0.82 or (
        similarity >= 0.7 and re.sub("[aeiou]", "", a) == re.sub("[aeiou]", "", b) and shorter > 4
    )


@cache
def _token_pattern() -> re.Pattern[str]:
    return re.compile(
        r"\bm/s\b|\b[sdw]/o\b|(?:\b[a-z]\. ?){1,7}[a-z]\b\.?|\b[a-z] ?& ?[a-z]\b|[^\W\d_]+"
    )


@cache
def _vocabulary() -> _Vocabulary:
    text = (Path(__file__).parent / "party_words.txt").read_text(encoding="utf-8")
    groups = {
        name: body.split()
        for name, body in re.findall(r"^\[(.+)\]\n([^\[]*)", re.sub("(?m)^#.*\n", "", text), re.M)
    }
    public, states = (frozenset(map(sound, groups[name])) for name in ("public", "states"))
    return _Vocabulary(
        noise=frozenset(groups["noise"]),
        public=public,
        common=public | states | set(map(sound, groups["common"])),
        states=states,
        long_forms=dict(pair.replace("_", " ").split("=") for pair in groups["long forms"]),
    )
