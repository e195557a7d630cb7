"""The lines at the top of a cause title that name the court."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from nazeer.law.courts import canonical_court, court_named, high_court_over, is_listed
from nazeer.read.headers.fields import VERSUS, case_number_in, date_in, is_prose

_BODY = re.compile(r"(?i)\b(?:c ?o ?u ?r ?t|tribunal|commission|forum)\b(?! ?[-:.]? ?no\b)")
_INTRODUCED = re.compile(r"(?i)\W*(?:in|before)\s+(?:the\s+(?!matter)|court)|the court of\b")
_OFFICE = re.compile(
    r"(?i)\b(?:courts?|tribunal|commission|forum|bench(?:es)?|judge|magistrate|dist(?:ric)?t"
    r"|m\.?a\.?c\.?t|a[ds]j|controller)\b"
)
_NEXT_FIELD = re.compile(
    r"(?i)\W*(?:c ?o ?r ?a ?m|before|present|presid|in the|in re|between"
    r"|(?:the )?hon\W{0,2}(?:ou?ra)?ble)"
    r"|.*\b(?:nos?\b|member\b|jurisdiction)"
)
_HAS_BENCH = re.compile(r"(?i)\bhon\W{0,2}(?:ou?ra)?ble\b")
_OF_THE_COURT = re.compile(r"(?i)^presiding officer\W+(?!(?:sh|s?h?ri|smt|mr?s?)\b)|\([^)]*no\b")
_UNFINISHED = re.compile(
    r"(?i)(?:[,&]|\b(?:at|of|and|for|new|the|small|city|civil|claims|addl\.?|additional))$"
)
_NOT_OF_THE_NAME = re.compile(
    r"(?i)^\W*(?:(?:in|before|the|hon\W?ble)\s+)*(?:court of\b(?! small)\s*(?:the\b)?)?"
    r"|\b(?:sh|shri|sri|smt|mr|mrs|ms|dr|ld)\b\.?|presiding officer"
    r"|(?<=,) ?court ?(?:no\.?)?[ -]{0,3}[IVX\d]+$"
)


class CourtLines(NamedTuple):
    first: int
    lines: Sequence[str]
    listed: str | None
    """The court, if it is the Supreme Court or a High Court."""
    is_sure: bool
    """Whether it is listed, or follows "In the". A bare name could be a letterhead."""

    def name(self, judges: Iterable[str]) -> str | None:
        """A trial court is named after its judge, who is left out: the office lasts."""
        if self.listed:
            return self.listed
        name = self.lines[0]
        for line in self.lines[1:]:
            is_cut = _UNFINISHED.search(name) or not _OFFICE.search(name[-12:])
            name += f" {line}" if is_cut and not high_court_over(line, alone=True) else f", {line}"
        for judge in judges:
            name = re.sub(r"\W*".join(map(re.escape, judge.split())), ",", name, flags=re.I)
        parts = re.split(r"[,:;]", _NOT_OF_THE_NAME.sub("", name))
        name = ", ".join(filter(None, (part.strip(" .-") for part in parts)))
        return canonical_court(re.sub(r"(?i)\b(at|new|of),", r"\1", name)) if name else None


def court_lines(lines: Sequence[str]) -> CourtLines | None:
    """The first that open with "In the", or else name a listed court, or else name any."""
    listed, bare, is_numbered = None, None, False
    for at, line in enumerate(lines):
        if _BODY.search(line) and not VERSUS.search(line) and len(line) < 200:
            # A stamp may share the line, and the seat may have wrapped.
            named = re.split(r"\s\S*\d", line, maxsplit=1)[0]
            both = map(court_named, (named, " ".join([named, *lines[at + 1 : at + 2]])))
            court = next((each for each in both if each and is_listed(each)), None)
            is_introduced = _INTRODUCED.match(line) and (court or not is_prose(line))
            if is_introduced and (court or not (is_numbered and (listed or bare))):
                return CourtLines(at, [line] if court else _with_the_rest(lines, at), court, True)
            if court and not (is_numbered and (bare or _HAS_BENCH.search(" ".join(lines[:at])))):
                listed = listed or CourtLines(at, [line], court, True)
            elif not bare and not is_numbered and court_named(named):
                first = at - bool(at and _BODY.match(line) and lines[at - 1].isupper())
                bare = CourtLines(first, _with_the_rest(lines, first), None, False)
        is_numbered = is_numbered or bool(case_number_in(line))
    return listed or bare


def _with_the_rest(lines: Sequence[str], first: int) -> list[str]:
    """The line, and those below it that give the office, the bench or the seat."""
    kept = [lines[first]]
    for line in lines[first + 1 : first + 4]:
        is_office = re.search(r"(?i)\b(?:tribunal|courts?|judge)\b", line)
        is_next = _NEXT_FIELD.match(line) and not (is_office and _OF_THE_COURT.search(line))
        is_next = is_next or len(line) > 100
        if is_next or date_in(line) or re.search(r"\d/\d|\d{4}", line) or VERSUS.search(line):
            break
        is_seat = high_court_over(line, alone=True) or re.search(r"(?i)[:)] ?(?:new )?delhi$", line)
        if not (is_seat or _OFFICE.search(line) or _UNFINISHED.search(kept[-1])):
            break
        kept.append(line)
    return kept
