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


def find_delegated(text: str, anchors: Anchors) -> Iterator[Provision]:
    """Only those whose Rules are named beside them. "The Rules" could be any."""
    reached = 0
    for start in anchors.heads:
        if start < reached or text[start] not in "rR" or not (found := _rule().match(text, start)):
            continue
        # Rules within an Order are numbered afresh in each.
        before = text[max(start - 18, 0) : start]
        if re.search(r"(?i)\b(?:order|or?\.)\s?\w{1,7},?\s$|sub-\s?$", before):
            continue
        act, offset, reached = canonical_act(found["name"]), found.start("numbers"), found.end()
        items = numbers_in(found["numbers"])
        for item in items:
            first = start if item is items[0] else offset + item[2]
            last = reached if item is items[-1] else offset + item[3]
            yield Provision(act, item[0], item[1], text[first:last], first, last)


@cache
def _rule() -> re.Pattern[str]:
    return re.compile(
        rf"{_HEAD}\s?(?P<numbers>{list_of(_HEAD)}),?\s(?:of\s)?(?:the\s)?"
        rf"(?P<name>(?:{_WORD}\s{{1,2}}(?:(?:of|and|for|to|in|on|&)\s){{0,2}}){{1,14}}?"
        r"(?:Rules|Regulations)\b(?:,?\s(?:1[89]|20)\d\d\b)?)"
    )
