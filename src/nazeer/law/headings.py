"""Tells which provision a heading belongs to, by its words and by cues in the text below it."""

import math
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import TypeAlias

from rapidfuzz import process
from rapidfuzz.distance import OSA

from nazeer.law.acts import CONSTITUTION
from nazeer.law.codes import BNS, BNSS, BSA, CRPC, EVIDENCE, IPC, corresponds_to
from nazeer.law.tables import word_list

WHOLE_ACT = "*"
"""Stands for the number, in cues that apply to every provision of an Act."""

Key: TypeAlias = tuple[str, str]
Words: TypeAlias = frozenset[str]

_REPLACED = {BNS: IPC, BNSS: CRPC, BSA: EVIDENCE}
_READ = 6000
"""How many characters of a text are searched for cues."""
_LEAST_SIMILARITY = 0.83
_MARGIN = 0.05


def heading_words(heading: str) -> Words:
    """What is left of a heading without case, punctuation, numbers, small words and plurals."""
    heading = re.sub(
        r"^\W*(?:section|sec|article|art)\W*(?=\d)|\d+[a-z]{0,2}\b", "", heading.lower()
    )
    return frozenset(map(_stem, re.findall(r"[^\W\d_]+", heading))) - {""}


@lru_cache(maxsize=16384)
def _stem(word: str) -> str:
    if word in word_list("small in a heading"):
        return ""
    word = re.sub(r"ies$", "y", word).removesuffix("s")
    return word.replace("iz", "is").replace("ense", "ence").replace("gement", "gment")


class Headings:
    def __init__(self, headings: Mapping[Key, str], cues: Mapping[Key, Sequence[str]]) -> None:
        self._cues = cues
        self._boilerplate = heading_words(" ".join(word_list("in any heading")))
        self._provisions: defaultdict[Words, list[Key]] = defaultdict(list)
        for key, heading in headings.items():
            self._provisions[heading_words(heading)].append(key)
        self._containing: defaultdict[str, list[Words]] = defaultdict(list)
        for words in self._provisions:
            for word in words:
                self._containing[word].append(words)
        count = len(self._provisions)
        self._weights = {w: math.log(count / len(found)) for w, found in self._containing.items()}
        self._unknown_weight = math.log(count)
        self._vocabulary: defaultdict[str, list[str]] = defaultdict(list)
        for word in sorted(self._weights):
            self._vocabulary[word[0]].append(word)

    def identify(self, heading: str, text: str) -> Key | None:
        words = heading_words(heading[:_READ])
        text = " ".join(text[:_READ].lower().split())
        found = _possible(self._provisions.get(words, []), text) or self._similar(words, text)
        found = _old_or_new(found, text)
        generic = words <= self._boilerplate
        if len(found) == 1 and not generic:
            return found[0]
        hits = {key: self._hits(key, text) for key in found}
        best = max(hits.values(), default=0)
        top = [key for key in found if hits[key] == best]
        return top[0] if len(top) == 1 and best >= (2 if generic else 1) else None

    def _hits(self, key: Key, text: str) -> int:
        cues = (*self._cues.get(key, ()), *self._cues.get((key[0], WHOLE_ACT), ()))
        return sum(cue in text for cue in cues)

    def _similar(self, words: Words, text: str) -> list[Key]:
        """The provisions whose headings share most of their weight of words with this one."""
        words = frozenset(self._corrected(word) for word in words)
        known = sorted(words & self._weights.keys(), key=lambda w: (-self._weights[w], w))
        weight = self._weight(words)
        similarity: dict[Key, float] = {}
        for other in {other for word in known[:2] for other in self._containing[word]}:
            # "Relevant" and "not relevant" are alike in words only.
            if 3 * len(words & other) >= len(words | other) and "not" not in words ^ other:
                score = 2 * self._weight(words & other) / (weight + self._weight(other))
                if score >= _LEAST_SIMILARITY:
                    similarity |= dict.fromkeys(_possible(self._provisions[other], text), score)
        best = max(similarity.values(), default=0.0)
        return sorted(key for key, score in similarity.items() if score >= best - _MARGIN)

    def _corrected(self, word: str) -> str:
        """The word, corrected if it is long and one letter away from a known word."""
        if word in self._weights or len(word) < 6:
            return word
        choices = self._vocabulary.get(word[0], [])
        near = process.extractOne(word, choices, scorer=OSA.distance, score_cutoff=1)
        return near[0] if near else word

    def _weight(self, words: Words) -> float:
        return math.fsum([self._weights.get(word, self._unknown_weight) for word in words])


def _possible(found: list[Key], text: str) -> list[Key]:
    """The candidates that fit the text's wording: "this Act" rules out the Constitution, say."""
    if "this constitution" in text:
        return [key for key in found if key[0] == CONSTITUTION]
    ruled_out: set[str] = set()
    if "this act" in text:
        ruled_out.add(CONSTITUTION)
    if any(sign in text for sign in word_list("code of 1898")):
        ruled_out.update((CRPC, *_REPLACED))
    if any(sign in text for sign in word_list("new codes")):
        ruled_out.update(_REPLACED.values())
    elif any(sign in text for sign in word_list("old codes")):
        ruled_out.update(_REPLACED)
    return [key for key in found if key[0] not in ruled_out]


def _old_or_new(found: list[Key], text: str) -> list[Key]:
    """Of an old code and its successor, keeps the old one, since precedents cite it."""
    acts = {act for act, _ in found}
    dropped = {new for new, old in _REPLACED.items() if old in acts}
    # The Nyaya Sanhita joined an offence and its punishment as sub-sections of one section.
    if BNS in acts and text.startswith("(1)"):
        olds = [number for act, number in found if act == IPC]
        if any(new.clause == "(1)" for old in olds for new in corresponds_to(IPC, old)):
            dropped ^= {BNS, IPC}
    return [key for key in found if key[0] not in dropped]
