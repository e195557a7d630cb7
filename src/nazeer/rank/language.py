"""Tells a situation's language, and puts Hindi into English words."""

import re
from collections.abc import Collection, Iterator
from functools import cache
from itertools import filterfalse
from typing import NamedTuple

import numpy as np

from nazeer.index import encoder
from nazeer.index.analyser import STOP_WORDS, analyser, tokens
from nazeer.law.hindi import LONGEST_PHRASE, glossary, in_latin
from nazeer.law.tables import word_list
from nazeer.rank.catalogue_index import catalogue
from nazeer.rank.contract import Situation
from nazeer.rank.matter_index import matter_index
from nazeer.rank.weights import shipped
from nazeer.results import Understood
from nazeer.store.protocol import Store
from nazeer.text.words import WORD, first_words

_SAMPLED_WORDS = 500
_LONGEST_HINDI = 50_000
"""In characters. The rest of a longer text is not read."""
_DEVANAGARI = re.compile("[\u0900-\u097f]")
_LATIN = re.compile("[a-z\xe0-\u024f]")
_HINDI_GRAMMAR = re.compile("है|हैं|और|में|से|को|नहीं|था|थी|थे|के|पर|मुझे|मेरे|मेरी|क्या")
"""Words that Marathi and Nepali, in the same script, do without or seldom use."""
_NEVER_NAMES = frozenset({"hai", "hain", "nahi", "nahin", "kya", "aur", "kaise", "mujhe", "tha"})
_LONG_STOP_WORDS = frozenset(word for word in STOP_WORDS if len(word) > 2)
_LEAST_STOP_WORDS, _LEAST_HINDI = 0.1, 0.12
"""The share of a text's words that shows it to have English grammar, or Hindi in it."""
_NEEDS_MODEL = (
    "Hindi in Devanagari needs its own model, so nothing was searched. "
    "Run: nazeer fetch model --hindi. Or write it in English, or in Hindi with Latin letters."
)
_OTHER_LANGUAGE = (
    "This does not seem to be in English or Hindi, so nothing was searched. "
    "Describe the situation in one of those."
)


class Translated(NamedTuple):
    situation: Situation
    understood: tuple[Understood, ...] = ()
    refusal: str | None = None
    """Why it cannot be searched."""


def in_english(store: Store, situation: Situation) -> Translated:
    """Devanagari stays in the situation's text for the encoder. Its terms are always English."""
    spelt = first_words(situation.text, _SAMPLED_WORDS)
    if _is_plainly_english(spelt):
        return Translated(situation)
    listed, also_english = glossary().words, glossary().also_english
    words = _words_that_tell_language(spelt)
    foreign = [word for word in filterfalse(str.isascii, words) if not _LATIN.match(word)]
    if 2 * len(foreign) > len(words) and not situation.like:
        return _from_another_script(store, situation, foreign)
    hindi = [word for word in words if word in listed and word not in also_english]
    hindi += filter(_DEVANAGARI.match, foreign)
    others = word_list("not Hindi").intersection(words)
    if len(others) >= max(2, 0.2 * len(set(words)), len(hindi)) and not situation.like:
        return Translated(situation, refusal=_OTHER_LANGUAGE)
    has_hindi = len(hindi) >= max(min(2, len(spelt)), _LEAST_HINDI * len(words), 1)
    stop_words = sum(map(STOP_WORDS.__contains__, words))
    lacks_english = len(words) >= 6 and stop_words < _LEAST_STOP_WORDS * len(words)
    if not has_hindi and not lacks_english:
        return Translated(situation)
    known = _known(store, words).union(hindi) - word_list("foreign")
    unknown = sum(word not in known for word in words)
    if has_hindi and unknown < 2 * len(hindi):
        text, understood = _glossed(store, situation.text)
        return Translated(situation._replace(text=text, terms=tokens(text).terms), understood)
    is_other = lacks_english and 2 * unknown > len(words) and not situation.like
    # A long text may only open with something that is not prose, such as a table of names.
    is_other &= len(spelt) < _SAMPLED_WORDS or not word_list("foreign").isdisjoint(words)
    return Translated(situation, refusal=_OTHER_LANGUAGE if is_other else None)


def _is_plainly_english(spelt: list[str]) -> bool:
    """Most situations are, and counting shows it without a closer look at each word."""
    common, joined = sum(map(_LONG_STOP_WORDS.__contains__, spelt)), " ".join(spelt)
    if common < _LEAST_STOP_WORDS * len(spelt) or not joined.isascii():
        return False
    others = sum(map(_never_english().__contains__, joined.lower().split()))
    return others < min(2, _LEAST_HINDI * common)


@cache
def _never_english() -> frozenset[str]:
    return word_list("not Hindi").union(glossary().words.keys() - glossary().also_english)


def _words_that_tell_language(spelt: list[str]) -> list[str]:
    """In lower case."""
    # A capital marks a name, which says nothing of the language, unless Hindi's "hai" has one too.
    plain = [word for word in spelt[1:] if not word[0].isupper()]
    has_names = _NEVER_NAMES.isdisjoint(map(str.lower, set(spelt[1:]).difference(plain)))
    return [
        word
        for word in map(str.lower, spelt[:1] + plain if has_names else spelt)
        if (len(word) > 2 and word.isalpha() if word.isascii() else word[0].isalpha())
    ]


def _from_another_script(store: Store, situation: Situation, words: list[str]) -> Translated:
    known = _known(store, words)
    if 2 * sum(word in known for word in words) > len(words):  # the judgments are in that script
        return Translated(situation)
    in_devanagari = 2 * sum(bool(_DEVANAGARI.match(word)) for word in words) > len(words)
    grammar = sum(bool(_HINDI_GRAMMAR.fullmatch(word)) for word in words)
    is_other = len(words) >= 10 and grammar < 0.04 * len(words)
    is_other |= sum(word in word_list("not Hindi") for word in words) > grammar
    if not in_devanagari or is_other:
        return Translated(situation, refusal=_OTHER_LANGUAGE)
    if not encoder.hindi_installed():
        return Translated(situation, refusal=_NEEDS_MODEL)
    gloss, understood = _glossed(store, situation.text)
    return Translated(situation._replace(terms=tokens(gloss).terms, gloss=gloss), understood)


def _known(store: Store, words: Collection[str]) -> set[str]:
    """Those of the words that judgments or the built-in catalogue use, and the stop words."""
    distinct = sorted(set(words))
    keys = np.array(analyser().terms_of(distinct), np.uint32)
    known = store.doc_freqs("cases", keys) > store.stats().cases / 500
    known |= store.doc_freqs("statutes", keys) > 0
    known |= shipped().classifier.knows(keys) | catalogue().knows(keys) | matter_index().knows(keys)
    return {word for word, is_known in zip(distinct, known | (keys == 0), strict=True) if is_known}


def _glossed(store: Store, text: str) -> tuple[str, tuple[Understood, ...]]:
    """The text with its Hindi put into English word by word, and each word that was."""
    text = text[:_LONGEST_HINDI].replace("।", ".")
    found = list(WORD.finditer(text))
    words = [each[0].lower() for each in found]
    known, pieces, end = _known(store, words), [], 0
    understood: dict[str, Understood] = {}
    for first, last, meaning in _meanings(words, known):
        original = text[found[first].start() : found[last].end()]
        if meaning is None:
            # A name or a number stays. Any other word would only match something by accident.
            is_kept = words[first] in known or not (original[0].islower() or _is_hindi(original))
            english = in_latin(original) if is_kept else ""
        else:
            # Judgments themselves say "talaq" and "patta".
            is_borrowed = (
                meaning and len(original) > 4 and original.lower() in known - set(meaning.split())
            )
            english = f"{meaning} {original}" if is_borrowed else meaning
            if len(tokens(meaning).terms):
                understood.setdefault(original.lower(), Understood(original, meaning))
        pieces += [text[end : found[first].start()], english]
        end = found[last].end()
    return " ".join("".join([*pieces, text[end:]]).split()), tuple(understood.values())


def _meanings(words: list[str], known: set[str]) -> Iterator[tuple[int, int, str | None]]:
    """The first and last word of each phrase, longest first, and its meaning if it is Hindi."""
    at, listed = 0, glossary()
    while at < len(words):
        for last in range(min(at + LONGEST_PHRASE, len(words)) - 1, at, -1):
            if meaning := listed.by_sound(words[at : last + 1]):
                break
        else:
            last, word = at, words[at]
            if word in listed.also_english:
                beside = [*words[max(at - 1, 0) : at], *words[at + 1 : at + 2]]
                is_hindi = any(
                    each not in listed.also_english and (each in listed.words or each not in known)
                    for each in beside
                )
                meaning = listed.words[word] if is_hindi else None
            elif word in listed.words:
                meaning = listed.words[word]
            else:
                is_english = word in known and not _is_hindi(word)
                meaning = None if is_english else listed.by_sound([word])
        yield at, last, meaning
        at = last + 1


def _is_hindi(word: str) -> bool:
    return bool(_DEVANAGARI.match(word)) and not word[0].isdigit()
