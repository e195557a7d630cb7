"""Finds the provisions of Rules and Regulations: "Rule 3 of the Ferry Tolls Rules, 1902"."""

import re
from collections.abc import Iterator
from functools import cache

from nazeer.cite.prefilter import Anchors
from nazeer.cite.provisions.numbers import list_of, numbers_in
from nazeer.law.acts import canonical_act
from nazeer.records import Provision

_HEAD = r"(?i:(?:rule|regulation)s?|rr?\.|regn?s?\.)"
_WORD = r"(?:(?!The\b|Act\b|Rules?\b)[A-Z][\w.'’&-]{0,30}+,?|\([^()]{2,110}+\))"
_NUMBERED = rf"{_HEAD}\s?(?P<numbers>{list_of(_HEAD)})"
_NAME = (
    rf"(?:{_WORD}\s{{1,2}}(?:(?:of|and|for|to|in|on|&)\s){{0,2}}){{1,14}}?"
    r"(?:Rules|Regulations)\b(?:,?\s(?:1[89]|20)\d\d\b)?"
)


def find_delegated(text: str, anchors: Anchors) -> Iterator[Provision]:
    """Only those whose Rules are named beside them. "The Rules" could be any."""
    reached = 0
    for start in anchors.heads:
        if start < reached or text[start] not in "rR" or not (found := _rule().match(text, start)):
            continue
        if not _is_within_another(text, start):
            reached = found.end()
            yield from _each_of(found, canonical_act(found["name"]))


def bare_rules(text: str, start: int, end: int) -> Iterator[Provision]:
    """The rules in a span, whether or not their Rules are named, each with no Act."""
    for found in re.compile(rf"\b{_NUMBERED}").finditer(text, start, end):
        if not _is_within_another(text, found.start()):
            yield from _each_of(found, None)


def named_rules(text: str) -> Iterator[tuple[int, str]]:
    """The offset and title of each set of Rules or Regulations that the text names."""
    for word in re.finditer(r"R(?:ules|egulations)\b(?:,?\s\d{4})?", text):
        before = text[max(word.start() - 150, 0) : word.end()]
        if found := re.search(rf"(?<=[Tt]he\s){_NAME}$", before):
            yield word.end() - len(found[0]), canonical_act(found[0])


def _is_within_another(text: str, start: int) -> bool:
    """Rules within an Order are numbered afresh in each, and so are sub-rules."""
    before = text[max(start - 18, 0) : start]
    return bool(re.search(r"(?i)\b(?:order|or?\.)\s?\w{1,7},?\s$|sub-\s?$", before))


def _each_of(found: re.Match[str], act: str | None) -> Iterator[Provision]:
    items, offset = numbers_in(found["numbers"]), found.start("numbers")
    for item in items:
        first = found.start() if item is items[0] else offset + item[2]
        last = found.end() if item is items[-1] else offset + item[3]
        yield Provision(act, item[0], item[1], found.string[first:last], first, last)


@cache
def _rule() -> re.Pattern[str]:
    return re.compile(rf"{_NUMBERED},?\s(?:of\s)?(?:the\s)?(?P<name>{_NAME})")
