"""The grammar of provision numbers: "302/34", "13(1)(d) read with 13(2)", "Order IX Rule 13"."""

import re
from functools import cache, lru_cache
from typing import TypeAlias

from nazeer.law.acts import figure_of, normal_number

Item: TypeAlias = tuple[str, str | None, int, int]
"""A number, its clause, and its span within the list that it came from."""

LONGEST_RANGE = 12
"""A longer range names a whole chapter; only its two ends count."""

_LAST_RULE = 106

SECTION = r"(?i:sec(?:-\s)?tion(?:s|\(s\))?|sec[st]?|s\.?s|s)|§§?"
ARTICLE = r"(?i:article(?:s|\(s\))?|arts?)"
# Not "this section.\n20. The next paragraph", nor coach "S-3".
AFTER_HEAD = r"(?!(?<=[a-z]{5})\.\s|(?<=\b[sS])-)(?:(?<=[a-z]{3})\s[-–]|[.:-]{0,2})\s{0,3}"

_DASH = r"\s?[-–‑]\s?"
_NOT_A_CODE = r"(?!(?i:ipc|cpc|bns|bsa|hma|of|to|and|or|in|is|th|st|nd|rd|pt|ni|r/w|r\.w)\b)"
_LETTERS = (
    rf"(?:(?=[-–‑A-Za-z]|\s[-–‑])(?:{_DASH})?{_NOT_A_CODE}(?:[A-Z]{{1,3}}(?:-[A-Z])?|[a-z]{{1,2}})\b"
    r"(?!\.[A-Za-z]\.|\.P|/[Ww])"
    r"|\s(?:[A-HJ-Z]|AA|BB|(?<=(?:304|506)\s)II?)\b(?![-/&]\w|\.\s?[A-Z]\.|\.[A-Za-z]|\s[A-Z]\s)"
    r"|\s[a-h](?=\s?$|\s(?:of\s|ipc|i\.p|crpc|and\s|r/w)))"
)
_CLAUSE = r"(?:\s{0,2}\(\s?(?:\d{1,2}-?[A-Za-z]{0,2}|[a-z]{1,5}(?:-[a-z])?|[A-Z]|[IVX]{2,4})\s?\))"
_PART = r"(?:(?=.{0,3}[Pp][AaTt])[\s,-]{0,2}\(?(?i:part|pt\.?)[\s-]{0,2}(?:II?|ii?|[12]|11)\b\)?)"
NUMBER = rf"[1-9]\d{{0,2}}+(?![\d%]|\.\d|(?:th|st|nd|rd)\b){_LETTERS}?{_CLAUSE}{{0,6}}{_PART}?"

_READ_WITH = r"(?i:read\s{1,2}(?:along\s?)?with|r/w\.?|r\.?w\.?)"
_JOIN = (
    rf"(?:\s{{0,2}}[,/&]\s{{0,3}}(?:(?:and|or|{_READ_WITH})\s{{1,3}})?"
    rf"|\s{{1,3}}(?:(?:all|both)\s)?(?:and/or|and|or|to|AND|as\swell\sas|{_READ_WITH})\s{{0,3}}"
    r"|-(?=\d{3}))"
)
_QUANTITY = (
    r"(?!\d{1,3}(?:,\d{3}\b(?:/-|,\d\d\d/-)|[-/]\d\d?[-/]\d{4}|\s(?:years?|months?|days?|weeks?|"
    r"hours?|per|persons?|accused|others?|acres?|witnesses|lakhs?|crores?|rupees|people|"
    r"Jan|Feb|March|April|May|June|July|Aug|Sept|Oct|Nov|Dec)))"
)
_LEAD_IN = (
    r"(?:(?:also\s)?(?:under\s{1,2}|[uU]/))?"
    r"(?:(?i:sub-?\s?s(?:ection|ec)?s?|clauses?|cl)\.?\s?\(\w{1,4}\)\s?of\s){0,2}"
)
_RULE = rf"(?:(?:(?i:rules?)|R){_DASH}|(?i:rules?|rule\(s\)|rr?)\.?\s{{0,2}})"
_ORDER = rf"(?:(?:(?i:order)|O(?=-\w{{1,7}},? R)){_DASH}|(?i:order|or?)\.?\s{{0,2}})"
_ORDER += r"(?:[1-9][0-9]?(?!\d)|[IVXL]{1,7}|[ivxl]{1,7})(?:-?[AB])?\b"


def list_of(head: str) -> str:
    """A pattern for numbers joined by commas and words, each perhaps with its own head."""
    return (
        rf"{NUMBER}(?:(?! of ){_JOIN}(?:{_LEAD_IN}(?:{head}){AFTER_HEAD})?{_QUANTITY}{NUMBER}"
        rf"|(?:,\s?|\s(?:and|or|&)\s){_CLAUSE}{{1,3}}(?=,|\s(?:of|and|or|read)\s)){{0,40}}"
    )


ORDER = rf"{_ORDER}(?:[\s,]{{0,3}}{_RULE}(?:{list_of(_RULE)}|I\b))?|{_RULE}{NUMBER}\sof\s{_ORDER}"


@lru_cache(maxsize=16384)
def numbers_in(printed: str, ranges: bool = True) -> tuple[Item, ...]:
    """The provisions in a list that one of these patterns has matched."""
    items: list[Item] = []
    for found in _number().finditer(printed):
        number, clause = normal_number(found[0])
        if ranges and items and printed[items[-1][3] : found.start()].strip() == "to":
            items += _between(items[-1], number, found.end())
        items.append((number, clause, *found.span()))
    return tuple(items)


@lru_cache(maxsize=4096)
def rules_in(printed: str) -> tuple[Item, ...]:
    """The rules in a match of ORDER, or else the bare Order."""
    found = re.search(rf"(?<![a-z]){_ORDER}", printed)
    assert found
    order = normal_number(found[0])[0]
    offset = 0 if found.start() else found.end()
    # Scanners and typists both put "Rule I" for "Rule 1".
    rules = numbers_in(printed[: found.start()] or re.sub(r"\bI$", "1", printed[offset:]))
    return tuple(
        (
            rule if _is_section(printed[: offset + start], rule) else f"{order} Rule {rule}",
            clause,
            offset + start,
            offset + end,
        )
        for rule, clause, start, end in rules
    ) or ((order, None, *found.span()),)


def _is_section(before: str, number: str) -> bool:
    """Reads the last number of "Order 9 Rule 13 read with 151": no Order has so many rules."""
    return figure_of(number) > _LAST_RULE and not re.search(rf"{_RULE}$", before)


def _between(first: Item, last: str, end: int) -> list[Item]:
    if not (first[0].isdigit() and last.isdigit()) or int(last) - int(first[0]) > LONGEST_RANGE:
        return []
    return [(str(number), None, first[2], end) for number in range(int(first[0]) + 1, int(last))]


@cache
def _number() -> re.Pattern[str]:
    return re.compile(rf"(?<![(\d])(?<!\(\s){NUMBER}")
