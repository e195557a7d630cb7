"""How much it matters that a quotation and a copy differ in some words."""

import re

from rapidfuzz.distance import OSA

from nazeer.check.results import Difference
from nazeer.index.analyser import fold
from nazeer.text.words import WORD

NEGATIONS = frozenset(["not", "no", "never", "nor", "neither", "cannot", "without", "unless"])
_ARTICLES = frozenset(["a", "an", "the"])
_IN_FULL = {
    "art": "article", "arts": "articles", "s": "section", "sec": "section", "ss": "sections",
    "secs": "sections", "cl": "clause", "cls": "clauses", "r": "rule", "o": "order", "u": "under",
    "vs": "v", "versus": "v", "para": "paragraph", "govt": "government", "ltd": "limited",
    "co": "company", "corpn": "corporation", "judgement": "judgment",
}  # fmt: skip


def is_house_style(difference: Difference) -> bool:
    """Whether only spacing or an abbreviation differs, as "mala fide" and "Art." do by report.

    "1 5" for "15" and "not able" for "notable" are more than that.
    """
    ours, theirs = _words(difference.draft), _words(difference.judgment)
    if _figures(ours) != _figures(theirs) or _denies(ours) != _denies(theirs):
        return False
    return "".join(ours) == "".join(theirs) or _in_full(ours) == _in_full(theirs)


def may_be_a_misprint(difference: Difference) -> bool:
    """Whether it is a slip of a letter or of "the", which is as likely to be the copy's."""
    ours, theirs = _words(difference.draft), _words(difference.judgment)
    if _figures(ours) != _figures(theirs) or _denies(ours) != _denies(theirs):
        return False
    a, b = ("".join(word for word in each if word not in _ARTICLES) for each in (ours, theirs))
    return OSA.distance(a, b) <= 1


def _words(text: str) -> list[str]:
    return WORD.findall(fold(text))


def _figures(words: list[str]) -> list[str]:
    return re.findall(r"\d+", " ".join(words))


def _denies(words: list[str]) -> bool:
    return not NEGATIONS.isdisjoint(words)


def _in_full(words: list[str]) -> str:
    return "".join(_IN_FULL.get(word, word) for word in words)
