"""Whether a provision's stored text has the clause, proviso or Explanation that a draft cites."""

import re
from typing import Literal

from nazeer.records import Provision

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_ROMANS = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")
_MARK = re.compile(r"\(([\w-]{1,6})\)")
# A clause's own mark, unlike a reference to "sub-section (4)" or "clauses (a) and (b)".
_OWN_MARK = re.compile(r"(?<!section )(?<!clause )(?<!section)(?<![\w)])\(([\w-]{1,6})\)", re.I)
PART_BEFORE = re.compile(
    rf"(?i)\b(?:(?:(?P<ordinal>{'|'.join(_ORDINALS)}) )?proviso"
    r"|(?P<explanation>explanation|exception)(?:[ -](?P<number>\d\d?|[IVX]{1,4}))?) (?:to|of) $"
)
"""As in "the second proviso to", up to the provision's name."""

_CLAUSE_BEFORE = re.compile(r"(?i)\bclause ?(\(\w{1,4}\)) of $")

Presence = Literal["present", "missing", "unknown"]


def whole_clause(text: str, mention: Provision) -> str | None:
    """The "(1)(a)" of "Article 19(1)(a)", or of "sub-clause (a) of Article 19(1)"."""
    clause = mention.clause or ""
    if not re.fullmatch(r"(?:\((?!supra)[\w-]{1,6}\))+", clause):
        return None
    before = _CLAUSE_BEFORE.search(text, max(mention.start - 20, 0), mention.start)
    return clause + before[1] if before and before[1] not in clause else clause


def presence_of_clause(words: str, clause: str) -> Presence:
    """Some copies drop the marks and give each clause a line. These show only a missing one."""
    marks = [_plain(each) for each in _OWN_MARK.findall(words)]
    lines = sum(bool(line.strip()) for line in words.splitlines())
    at = 0
    presence: Presence = "present"
    for mark in map(_plain, _MARK.findall(clause)):
        if mark in marks[at:]:
            at = marks.index(mark, at) + 1
        elif _has_its_series(mark, marks) or _place(mark) > lines - (lines == 1):
            return "missing"
        else:
            presence = "unknown"
    return presence


def presence_of_part(words: str, part: re.Match[str]) -> Presence:
    """`part` is a match of PART_BEFORE. Some copies leave out all Explanations."""
    if kind := part["explanation"]:
        found = len(re.findall(rf"(?i)\b{kind}", words))
        if found >= _place((part["number"] or "1").lower()):
            return "present"
        return "missing" if found else "unknown"
    wanted = _ORDINALS.index(part["ordinal"].lower()) + 1 if part["ordinal"] else 1
    found = len(re.findall(r"\bProvided\b|\bPROVIDED\b|\bprovided that\b", words))
    return "present" if found >= wanted else "missing"


def _plain(mark: str) -> str:
    return mark.lower().replace("-", "")


def _has_its_series(mark: str, marks: list[str]) -> bool:
    """Whether the copy prints the first two marks of this one's kind."""
    if mark[0].isdecimal():
        return {"1", "2"} <= {*marks}
    is_roman = mark.rstrip("abcde") in _ROMANS
    return ({"i", "ii"} if is_roman else {"a", "b"}) <= {*marks}


def _place(mark: str) -> int:
    """At least how many clauses a text has, if it has this one."""
    if figure := re.match(r"\d+", mark):
        return int(figure[0])
    roman = mark.rstrip("abcde")
    return _ROMANS.index(roman) + 1 if roman in _ROMANS else ord(mark[0]) - ord("a") + 1
