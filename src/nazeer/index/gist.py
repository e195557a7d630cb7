"""A judgment's text -> the few short passages that its vectors are made from.

The encoder's time goes by the token, and it gives names, dates and case numbers as much weight as
anything else. So those are left out, and so are sentences that only recite the litigation.
"""

import re
from collections.abc import Container, Iterator
from itertools import islice
from pathlib import Path

from nazeer.text.sentences import sentence_spans
from nazeer.text.words import word_lists
from nazeer.voices.holdings import Reasons

PASSAGE_WORDS = 130
FACT_PASSAGES = 3
_LISTS = Path(__file__).with_name("gist.txt")
_REACH = 14_000
"""In characters: ample for the facts, even if most sentences are left out."""
_CATCHWORDS = 60
_MOST_PROCEDURE = 0.5
_LEAST_WORDS = 4

_ASIDE = re.compile(r"\((?:here|for short|in short)[^()]{0,120}\)|\[[^][]{0,80}\]", re.IGNORECASE)
_BROKEN = re.compile(r"(?<=[a-z])- (?=[a-z])")
_DASHES = re.compile(r"--+|[—–]|\.{2,}")
_MARKS = "\"'“”‘’()[],.;:?!-*"
_ENGLISH = ("ing", "ion", "ions", "ment", "ed", "ers", "ity", "ive", "ory", "nce", "ies", "able")
_ACT = re.compile(r"^ACT:", re.MULTILINE)
_HEADNOTE = re.compile(r"\bHEAD ?NOTE:?")


def passages(text: str, body: int, vocabulary: Container[str]) -> list[str]:
    """Its facts, and then what it decides. `vocabulary` has the encoder's whole words."""
    reasons = Reasons(text, body)
    return [each for each in (*facts(reasons, vocabulary), rule(reasons, vocabulary)) if each]


def facts(reasons: Reasons, vocabulary: Container[str]) -> list[str]:
    """A headnote's summary of the facts, if there is one, and the opening of the first opinion."""
    text, start = reasons.text, reasons.tagged[0].opinion.start
    found: list[str] = []
    if headnote := _HEADNOTE.search(text, reasons.body, start):
        found += islice(narrative(text, headnote.end(), start, vocabulary), 1)
    found += islice(narrative(text, start, len(text), vocabulary), FACT_PASSAGES - len(found))
    return found


def rule(reasons: Reasons, vocabulary: Container[str]) -> str:
    """A reporter's catchwords, the question that the court put to itself, and its holdings."""
    text, start = reasons.text, reasons.tagged[0].opinion.start
    words: list[str] = []
    if (headnote := _HEADNOTE.search(text, reasons.body, start)) and (
        act := _ACT.search(text, reasons.body, headnote.start())
    ):
        words += plain_words(text[act.end() : headnote.start()], vocabulary)[:_CATCHWORDS]
    for begin, end in filter(None, [reasons.question(), *reasons.holdings()]):
        words += plain_words(text[begin:end], vocabulary)[:_CATCHWORDS]
    return " ".join(words[: PASSAGE_WORDS + _CATCHWORDS // 2])


def narrative(text: str, start: int, end: int, vocabulary: Container[str]) -> Iterator[str]:
    """The sentences that tell what happened, in passages of about PASSAGE_WORDS."""
    passage: list[str] = []
    for begin, stop in sentence_spans(text, start, min(end, start + _REACH)):
        words = plain_words(sentence := text[begin:stop], vocabulary)
        if " shall " not in sentence and not _is_procedure(words):
            passage += words
        if len(passage) >= PASSAGE_WORDS - 10:
            yield " ".join(passage[: PASSAGE_WORDS + 30])
            passage = []
    if passage:
        yield " ".join(passage)


def plain_words(text: str, vocabulary: Container[str]) -> list[str]:
    """The words, without numbers, initials, dates and names that the encoder does not know."""
    kept, dropped = [], _words("no meaning")
    for word in _DASHES.sub(", ", _BROKEN.sub("", _ASIDE.sub("", text))).split():
        bare = word.strip(_MARKS)
        lower = bare.lower()
        is_name = bare[:1].isupper() and not (
            lower.endswith(_ENGLISH) or all(part in vocabulary for part in lower.split("-"))
        )
        is_word = re.sub("['’-]", "", lower).isalpha() and (
            len(bare) > 1 or word in ("a", "A", "I")
        )
        if is_word and not is_name and lower not in dropped:
            kept.append(bare + word[-1] * (word[-1] in ",.;?"))
        elif kept and word[-1] == "." and len(bare) > 3 and kept[-1][-1].isalpha():
            kept[-1] += "."
    return kept


def _is_procedure(words: list[str]) -> bool:
    small, procedure = _words("small"), _words("procedure")
    content = [lower for word in words if (lower := word.strip(_MARKS).lower()) not in small]
    others = sum(word not in procedure for word in content)
    return others < _LEAST_WORDS or others < (1 - _MOST_PROCEDURE) * len(content)


def _words(name: str) -> frozenset[str]:
    return word_lists(_LISTS)[name]
