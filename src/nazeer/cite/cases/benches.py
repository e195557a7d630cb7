"""The size of the bench that decided a cited case, where the citing court states it."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Literal

_SIZES = {
    "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9,
    "eleven": 11, "thirteen": 13,
}  # fmt: skip
_REACH = 130
"""Characters on each side of a mention in which the bench may be stated."""


def stated_bench(
    text: str, spans: Sequence[tuple[int, int]]
) -> int | Literal["constitution"] | None:
    """By the words next to a case's mentions. A number tells more than "Constitution Bench"."""
    found: Literal["constitution"] | None = None
    for start, end in spans:
        before, after = text[max(start - _REACH, 0) : start], text[end : end + _REACH]
        stated = "ench" in before and _before().search(before)
        # "In Alpha v. Beta, a Constitution Bench held" is about that case, but "approving
        # Alpha v. Beta, a Constitution Bench held" is about another.
        if not stated and "ench" in after and _opening().search(before):
            stated = _after().match(after)
        if stated and (size := size_of(stated)):
            return size
        if stated:
            found = "constitution"
    return found


def size_of(bench: re.Match[str]) -> int | None:
    """In a match of `bench_pattern`. None for a bare "Constitution Bench"."""
    size = bench["size"] or bench["late_size"]
    return (_SIZES.get(size.lower()) or int(size)) if size else None


def bench_pattern() -> str:
    """To compile as verbose, and in any letter case."""
    size = "|".join([*_SIZES, *map(str, _SIZES.values())])
    return rf"""
        (?: \b(?P<size>{size}) [\s-]{{1,3}} (?:learned\s)? (?:judges?|member)['’]? [\s-]{{1,2}}
            (?:constitution(?:al)?\s)? bench
          | \b(?:constitution(?:al)?\s)? bench\s (?:consisting\s|comprising\s)?
            of\s (?P<late_size>{size})\s (?:(?:learned|hon['’]?ble)\s)? judges
          | \bconstitution(?:al)?\s bench (?!\s of\s (?:{size})\b)
        )\b"""


@cache
def _before() -> re.Pattern[str]:
    """As in "a three-Judge Bench decision of this Court in the case of"."""
    return re.compile(
        rf"""{bench_pattern()} (?:\s(?:decision|judge?ment|ruling))?
        (?:\s of\s (?:this|the\s (?:supreme|apex)) \s (?:hon['’]?ble\s)? court)? ,?
        (?:\s(?:rendered|reported))? \s in\s (?:the\s (?:case|matter)\s of\s)? $""",
        re.IGNORECASE | re.VERBOSE,
    )


@cache
def _opening() -> re.Pattern[str]:
    return re.compile(r"(?:\bIn|(?:^|[.\n]\s?)\w+, in) (?:the case of )?$")


@cache
def _after() -> re.Pattern[str]:
    """As in ", a Bench of seven Judges held". With "in" after it, the bench is the next case's."""
    return re.compile(
        rf"""[\s\d,.()\[\]]{{0,8}} (?:(?:a|the)\s | (?:the\s \w+\s) before\s a\s) {bench_pattern()}
        (?!(?:\s of\s this\s court)? \s in\s)""",
        re.IGNORECASE | re.VERBOSE,
    )
