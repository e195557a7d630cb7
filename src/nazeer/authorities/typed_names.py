"""How well a name, as someone types it from memory, fits the name of a case."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz.distance import Indel

from nazeer.authorities.name_words import LONGEST, outline
from nazeer.cite.cases.parties import Party, parties_of, party, word_weight

_MOST_WORDS = 16
_HEAVIEST = 2
"""The most that a word weighs."""
_VERSUS = re.compile(r"(?i)\s(?:vs|v/s|versus|v)\b\.?(?:\s|$)")
_TOKEN = re.compile(r"[^\W\d_]+")
_PREFIX, _ACRONYM, _RESPELT = 0.85, 0.9, 0.9
"""What a word counts for when it is unfinished, stands for several, or is spelt another way."""


class Word(NamedTuple):
    letters: str
    sounds: tuple[str, ...]
    """Several where it is a short form, such as "LIC"."""
    side: int | None
    """Which party it was typed as part of, if the name has a "v."."""

    @property
    def may_be_initials(self) -> bool:
        return len(self.letters) <= 2 or (
            len(self.letters) <= 4 and not re.search("[aeiou]", self.letters)
        )


class Fit(NamedTuple):
    typed: float
    """How much of what was typed the name has, from 0 to 1."""
    party: float
    """How much of the best-fitting party was typed."""
    first: bool
    """Whether that party is the first, by which most cases are known."""


def words_of(text: str) -> list[Word]:
    """Without titles, "and others" and "case"."""
    # A "V" that follows an initial, or ends the text, is an initial too.
    cuts = [
        m for m in _VERSUS.finditer(text) if not re.search(r"(?:^|[\s.])\w\.?$", text[: m.start()])
    ]
    cuts = cuts or [m for m in _VERSUS.finditer(text) if m[0].strip().islower() and m.start() > 2]
    sides = [text[: cuts[0].start()], text[cuts[0].end() :]] if cuts else [text]
    words = []
    for at, side in enumerate(sides):
        plain = re.sub(r"(?i)['’]s\b|\bm/s\b|\b(?:judge?ment|verdict|ruling)\b", " ", side).lower()
        # "U.P." and "D. K." are read as "up" and "dk".
        plain = re.sub(r"\b[a-z](?:[.&\s]+[a-z]\b)+", lambda m: re.sub(r"\W", "", m[0]), plain)
        for letters in _TOKEN.findall(plain):
            if (sounds := party(letters).words) or len(letters) == 1:
                words.append(Word(letters, sounds, at if cuts else None))
    return words[:_MOST_WORDS]


def prefixes(words: Sequence[Word]) -> list[str]:
    """The beginnings of the index words that a case of this name is likely to have."""
    spelt = [word for word in words if not word.may_be_initials] or words
    sounds = [
        sound for word in words for sound in word.sounds if word in spelt or len(word.sounds) > 1
    ]
    found = [outline(*pair) for pair in pairwise(sounds)]
    for sound in sounds:
        found += [sound[:LONGEST], outline(sound)]
        if word_weight(sound) >= 1:  # enough to find it with a slip further on
            found += [sound[:4], outline(sound)[:3]]
    found += [word.letters for word in words if 2 < len(word.letters) <= 5]
    return found


def fit(words: Sequence[Word], name: str, unfinished: bool, least: float = 0) -> Fit | None:
    """None if the name lacks a telling word, or fits by less than `least`.

    If `unfinished`, the last word may be a prefix.
    """
    parties = parties_of(name)
    used: list[set[int]] = [set() for _ in parties]
    total = got = 0.0
    at, last_side = 0, 0
    while at < len(words):
        word, is_last = words[at], at == len(words) - 1
        score, side, taken, places = max(
            (score * (0.9 if word.side not in (None, side) else 1), -side, taken, places)
            for side, each in enumerate(parties)
            for score, taken, places in [
                _word_fit(words[at : at + 2], each, unfinished and is_last)
            ]
        )
        weight = 0.7 if word.may_be_initials else max(map(word_weight, word.sounds))
        is_telling = weight >= 1
        if weight == 0.5 and not party(word.letters).public and word.side == 0:
            weight = 1  # "Ram" and "Singh" are common, but they are all that names that party
        if score:
            last_side = -side
            used[last_side].update(places)
        elif is_telling and len(words) < 4:
            return None
        total, got, at = total + weight * taken, got + weight * taken * score, at + taken
        rest = _HEAVIEST * (len(words) - at)
        if got + rest < least * (total + rest):
            return None
    shares = [
        _weight(each, places)
        / (_weight(each, range(min(each.main, len(each.words)))) or 1)
        * (0.5 if each.public and not each.rare else 1)
        for each, places in zip(parties, used, strict=True)
    ]
    if not any(used):
        return None
    return Fit(got / total, min(max(shares), 1), bool(used[0]))


def _weight(side: Party, places: Sequence[int] | set[int]) -> float:
    return sum(word_weight(side.words[at]) for at in places)


def _word_fit(
    words: Sequence[Word], side: Party, is_prefix: bool
) -> tuple[float, int, tuple[int, ...]]:
    """The first word's fit, how many typed words that took, and which of the party's words."""
    word, theirs = words[0], side.words
    if len(word.sounds) > 1 and set(word.sounds) <= set(theirs):
        return 1.0, 1, tuple(map(theirs.index, word.sounds))
    if word.may_be_initials and word.letters in side.initials:
        return 1.0, 1, ()
    ours = party(word.letters).words[0] if len(word.sounds) == 1 else word.letters
    if ours in theirs:
        return 1.0, 1, (theirs.index(ours),)
    fits: list[tuple[float, int, tuple[int, ...]]] = [(0.0, 1, ())]
    if word.may_be_initials and word.letters in (side.initials + side.acronym):
        fits.append((_ACRONYM, 1, ()))
    for letters in (word.letters, word.letters.removesuffix("l")):  # the L of "BSNL" is "Limited"
        if len(letters) > 2 and (start := side.acronym.find(letters)) >= 0:
            fits.append((_ACRONYM, 1, tuple(range(start, start + len(letters)))))
    joined = ours + "".join(words[1].sounds) if len(words) > 1 and words[1].sounds else ""
    for at, other in enumerate(theirs):
        if is_prefix and other.startswith(ours):
            fits.append((_PREFIX, 1, (at,)))
        fits.append((_spelling_fit(ours, other), 1, (at,)))
        if len(joined) > len(ours) < len(other) - 1:
            unfinished = other.startswith(joined) and len(joined) > len(ours) + 1
            fits.append((_spelling_fit(joined, other) or 0.7 * unfinished, 2, (at,)))
        if len(ours) > len(other) + 1 and at + 1 < len(theirs):
            fits.append((_spelling_fit(ours, other + theirs[at + 1]), 1, (at, at + 1)))
    if side.initials and ours[:1] in side.initials and len(words) > 1:  # "Ramana" for "R."
        fits.append((0.5, 1, ()))
    return max(fits)


def _spelling_fit(ours: str, theirs: str) -> float:
    if ours == theirs:
        return 1.0
    similarity = Indel.normalized_similarity(ours, theirs, score_cutoff=0.66)
    if not similarity or min(len(ours), len(theirs)) < 4:
        return 0.0
    if outline(ours) == outline(theirs):
        return _RESPELT * (1 + similarity) / 2
    return _RESPELT * similarity if similarity >= 0.8 else 0.0
