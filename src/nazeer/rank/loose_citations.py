"""Provisions as people name them in a question: "a 498a case", "section 45" with PMLA elsewhere."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cache, partial
from typing import TypeAlias

from msgspec.structs import replace

from nazeer.cite.scan import Scan, scan
from nazeer.law import catalogue
from nazeer.law.acts import figure_of, listed_acts_in, normal_number
from nazeer.law.matters import matters
from nazeer.records import Provision
from nazeer.text.words import WORD

_ActOf: TypeAlias = Callable[[str], str | None]

_LONGEST_QUESTION = 6000
"""In characters. A longer text is a draft, which names its provisions in full."""
_NUMBER = re.compile(
    r"(?P<figure>[0-9](?<![\w.,₹-].)\d{1,2})(?:(?:-|(?<=498) )?(?P<letter>[a-eA-E])\b"
    r"|\((?P<bracketed>[a-eA-E])\))?"
    r"(?P<clause>(?:\(\w{1,3}\))*)(?![\w%]|[.,-]\d)"
)
_BEFORE = re.compile(r"(?i)\b(?:under|filed|file|booked|quash|quashing|false|fake)(?: an?)? $")
_AFTER = re.compile(
    r"(?i) (?:case|fir|complaint|notice|petition|application|proceedings?|maintenance|ka case)\b"
)
_AMOUNT_OR_ADDRESS = re.compile(r"(?i)\b(?:rs|inr|no|number|flat|plot|room|house|form|sector)\W*$")
_UNIT = re.compile(r"(?i) ?(?:rs|rupees|days?|grams?|gms?|sq|yards?|people|pages?|km|per|lakhs?)\b")
_JOINED = re.compile(r"(?i) ?(?:[,/&]|and|, and) ?")
_OF_SOME_ACT = re.compile(r"(?i) of (?!my\b|his\b|her\b)")


def scan_question(text: str) -> Scan:
    """What `scan` finds, and the provisions whose Act the rest of a short text settles."""
    found = scan(text)
    if len(text) > _LONGEST_QUESTION or not re.search(r"\d", text):
        return found
    act_of = partial(_act_of, acts_in_text=cache(lambda: listed_acts_in(WORD.findall(text))))
    provisions = [_with_act(each, text, act_of) for each in found.provisions]
    bare = [
        match
        for match in _NUMBER.finditer(text)
        if not any(each.start < match.end() and match.start() < each.end for each in provisions)
        and not _AMOUNT_OR_ADDRESS.search(text, max(match.start() - 12, 0), match.start())
        and not _UNIT.match(text, match.end())
    ]
    # Twice, as a number may be known for a section only by the one after it.
    for match in [*bare, *reversed(bare)]:
        if (provision := _bare(match, text, provisions, act_of)) and provision not in provisions:
            provisions.append(provision)
    return replace(found, provisions=sorted(provisions, key=lambda each: each.start))


def _with_act(provision: Provision, text: str, act_of: _ActOf) -> Provision:
    # "498a and 125 CrPC" reads as two sections of one Code, and only the Code of 1898 had a 498A.
    if provision.act and (
        provision.number != "498A" or "1898" in text or "1898" not in provision.act
    ):
        return provision
    if _OF_SOME_ACT.match(text, provision.end) or re.match("(?i)rule|order", provision.text):
        return provision
    if re.match("(?i)art", provision.text):
        return provision
    return replace(provision, act=act_of(provision.number))


def _bare(
    match: re.Match[str], text: str, others: list[Provision], act_of: _ActOf
) -> Provision | None:
    """A number with no "section" before it, if it is one that people use as a name."""
    letter = (match["letter"] or match["bracketed"] or "").upper()
    (start, end), number = match.span(), match["figure"] + letter
    is_section = (
        letter
        or match["clause"]
        or match[0] == text.strip()
        or _BEFORE.search(text, max(start - 14, 0), start)
        or _AFTER.match(text, end)
        or any(
            _JOINED.fullmatch(text, each.end, start) or _JOINED.fullmatch(text, end, each.start)
            for each in others
            if each.start < start or each.start > end
        )
    )
    if not is_section or not (letter or match["clause"] or figure_of(number) >= 100):
        return None
    act = act_of(number)
    clause = normal_number(number + match["clause"])[1]
    return Provision(act, number, clause, match[0], start, end) if act else None


def _act_of(number: str, acts_in_text: Callable[[], set[str]]) -> str | None:
    """The one Act in the text that has such a section, or else the Act it is known by."""
    named = acts_in_text()
    having = [act for act in named if catalogue.heading_of(act, number)]
    usual = _well_known().get(number)
    if len(having) == 1 and (not usual or len(named) == 1):
        return having[0]
    if usual and (usual in having or not having):
        return usual
    return next(iter(named)) if len(named) == 1 else None


@cache
def _well_known() -> dict[str, str]:
    """The Act that is meant by "420" or "13B". A low number such as 9 could be any Act's."""
    uses = defaultdict[str, Counter[str]](Counter)
    for matter in matters():
        for act, number in matter.provisions:
            if figure_of(number) >= 100 or (figure_of(number) and not number.isdigit()):
                uses[number][act] += matter.commonness
    best = {number: (*acts.most_common(1)[0], acts.total()) for number, acts in uses.items()}
    return {number: act for number, (act, most, total) in best.items() if most >= 0.75 * total}
