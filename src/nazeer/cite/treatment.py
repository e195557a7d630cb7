"""Finds where a court itself overrules, disapproves or doubts a case.

A wrong warning misleads more than a missing one, so a sentence counts only if it plainly is the
court's own holding: not counsel's, a dissenter's or another bench's, and not a supposition.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Literal, TypeAlias

from nazeer.cite.references import Case, Cases
from nazeer.cite.voice import Voice, sentence_around
from nazeer.records import Header, Treatment

Kind: TypeAlias = Literal["overruled", "disapproved", "per incuriam", "referred to a larger bench"]

_GRAVEST_FIRST: tuple[Kind, ...] = (
    "overruled",
    "per incuriam",
    "disapproved",
    "referred to a larger bench",
)

# In a sentence's outline each case is one "§", so that its name cannot be read as prose.
_CASES = r"§(?:[\s,;)\]]{0,4}(?:(?:[A-Z]\w+\s?){1,4},\s){0,4}(?:(?:and|&|as\swell\sas)\s(?:also\s)?(?:that\s)?(?:in\s|of\s)?)?(?:the\s)?§){0,12}"
_ASIDE = (
    r"(?:,?\s(?:hereby|accordingly|therefore|thus|hence|also|expressly|respectfully|clearly|now|"
    r"specifically|consequently|must|do|to\sthat\sextent|with\s(?:\w+\s)?respect|"
    r"in\sour\s(?:\w+\s)?(?:view|opinion))\b){0,4},?\s"
)
_RULING = (
    r"(?:(?:the|that|this|these|those|its|our|said|aforesaid|earlier|contrary|two|three|majority|"
    r"decisions?|judge?ments?|views?|rulings?|ratio|law|dictum|observations?|reasoning|opinion|"
    r"cases?|taken|expressed|laid|down|made|rendered|reported|of|in|by|to|with|from|[A-Z][\w-]*)\s){0,16}"
)
_WE = rf"\b(?:[Ww]e|I){_ASIDE}(?:(?:have\sno\s\w+\s(?:in|but\sto)|(?:are|am)\s\w+\sto|have\sto)\s)?"
_IS = (
    r"\b(?:is|are|stands?|(?:must|has\sto|have\sto|deserves?\sto|shall)(?:,\s\w+,)?\s(?:be|stand))"
)
_HELD = r"(?:(?:held|declared|treated|regarded|taken)\s(?:to\s(?:be|have\sbeen)\s|as\s)?)?"
_GOOD_LAW = (
    r"(?:(?:a|the)\s)?(?:good\slaw|correct\s(?:law|position|proposition|view)|law\scorrectly)"
)

# The case is the object of the first of these, and the subject of the others.
_ACTIVE: dict[Kind, str] = {
    "overruled": rf"(?:{_WE}|\b[Ww]e\b[^§]{{0,90}}(?:§[^§]{{0,60}})?\sand{_ASIDE})over-?\s?rul(?:e|ing)\s",
    "disapproved": rf"{_WE}(?:disapprov(?:e|ing)|(?:do\snot|cannot)\s(?:approve|agree)|disagree|dissent|"
    rf"(?:are|am){_ASIDE}unable\sto\s(?:agree|approve|subscribe))\s",
    "referred to a larger bench": rf"{_WE}(?:refer|doubt)\s(?:the\s(?:question\sof\s(?:the\s)?)?correctness\s)?",
}
_PASSIVE: dict[Kind, str] = {
    "overruled": rf"{_IS}{_ASIDE}{_HELD}over-?\s?ruled\b",
    "per incuriam": rf"(?:{_IS}{_ASIDE}{_HELD}|\b(?:was|were){_ASIDE})(?:(?:rendered|decided|given|a\s\w+)\s)?\W?per\sincuriam",
    "disapproved": rf"{_IS}{_ASIDE}{_HELD}(?:disapproved|not\sapproved|(?:not|no\slonger|no\smore)\s{_GOOD_LAW})"
    rf"|\b(?:do(?:es)?\snot|did\snot|cannot\sbe\s(?:said|held)\sto){_ASIDE}(?:lay|state|be|have\slaid)\s(?:down\s)?{_GOOD_LAW}"
    rf"|(?:{_IS}{_ASIDE}{_HELD}|\b(?:was|were|ha(?:s|ve)\sbeen){_ASIDE})(?:wrongly|incorrectly|not\s(?:correctly|rightly))\sdecided"
    r"|\bha(?:s|ve)\snot\sbeen\s(?:correctly|rightly)\sdecided",
    "referred to a larger bench": r"\b(?:requires?|needs?|deserves?|calls?\sfor)\s(?:to\sbe\s)?re-?consider"
    rf"|{_IS}{_ASIDE}referred\sto\sa\slarger\s[Bb]ench",
}
_RESPECTFUL = r"\b(?:is|are|runs?)\s(?:\w+\s){0,3}?(?:inconsistent|erroneous|not\scorrect|incorrect|counter\sto)\b"

_NOT_A_HOLDING = (
    r"(?i)\b(?:conten[dt]|submi[ts]|urge|argu|suggest|counsel|according\sto|canvass|plea\b|objection|"
    r"(?:if|whether|unless|until|till|would|could|might|assuming|merely|even|said\sthat|say|saying)\b|"
    r"(?:held|observed|opined|declared|stated|found|felt|concluded|ruled|holding),?\s(?:\w+\s){0,3}that|"
    r"(?:not|no|unable|difficult|wrong|preposterous|erred|cannot)\b[^§,;]{0,60}\b(?:that|hold|think|mean)|"
    r"reasons?\b[^§]{0,40}to\shold)"
)
_IN_PASSING = r"(?:view\sof|light\sof|follow\w+|rel\w+\s(?:up)?on|\bby|\bwith|\bto|\bfrom|than|ignorance\sof|notic\w+|\bafter|^In)\s"
_POINTS_BACK = (
    r"(?:^|\b(?:and|that)\s)(?:[Ii]t|[Tt]hey|[Tt]he\ssame|(?:[Tt]h(?:at|is|ese|ose)|[Tt]he\s(?:said|aforesaid))"
    r"\s(?:decision|judge?ment|view|case|ruling)s?),?\s$"
)


def find_treatments(
    text: str, anchors: Sequence[int], cases: Cases, header: Header
) -> dict[Case, Treatment]:
    """The gravest thing that the court says of each case, at the anchors."""
    found: dict[Case, Treatment] = {}
    voice = Voice(text, header)
    reached = 0
    for anchor in anchors:
        if anchor < reached:
            continue
        start, reached = sentence_around(text, anchor, cases.spans)
        for kind, case, first in _holdings(text, start, reached, cases):
            known = found.get(case)
            graver = not known or _GRAVEST_FIRST.index(kind) < _GRAVEST_FIRST.index(known.kind)
            if graver and voice.is_the_courts(start, reached):
                found[case] = Treatment(kind, first, reached)
    return found


def _holdings(text: str, start: int, end: int, cases: Cases) -> Iterator[tuple[Kind, Case, int]]:
    """What one sentence holds, of which case, and where the words that show it start."""
    if text[end - 1] == "?" or not _any_verdict().search(text, start, end):
        return
    outline, named = _outline(text, start, end, cases)
    for kind, verdict, targets in _verdicts(outline):
        if re.search(_NOT_A_HOLDING, _own_words(outline[: verdict.start()])):
            continue
        if kind == "referred to a larger bench" and not re.search(
            r"(?i)larger\sbench|constitution\sbench|bench\sof\s\w+\s\w*\s?judges",
            text[start : end + 400],
        ):
            continue
        if targets:
            first = outline.count("§", 0, targets[0])
            for case in named[first : first + outline.count("§", *targets)]:
                yield kind, case, start
        elif start > 2:
            # "It is overruled" is of the one case in the sentence before.
            before, _ = sentence_around(text, start - 3, cases.spans)
            earlier = set(named or _outline(text, before, start, cases)[1])
            if len(earlier) == 1 and (named or "\n" not in text[before:start].rstrip(" ")):
                yield kind, earlier.pop(), start if named else before


def _verdicts(outline: str) -> Iterator[tuple[Kind, re.Match[str], tuple[int, int] | None]]:
    """Each verdict, with the span of its cases, or None if it points back to one."""
    for kind, pattern in _ACTIVE.items():
        for verdict in re.finditer(pattern, outline):
            if cases := re.compile(rf"{_RULING}(?:[A-Z]\w+,\s){{0,4}}({_CASES})").match(
                outline, verdict.end()
            ):
                yield kind, verdict, cases.span(1)
            elif re.match(
                r"it\b|them\b|the\ssame|(?:that|the\ssaid)\s(?:decision|judg)",
                outline[verdict.end() :],
            ):
                yield kind, verdict, None
    passive = list(_PASSIVE.items())
    if re.match(r"With\s(?:\w+\s){0,2}respect\b(?!\sto\s(?!the\slearned))", outline):
        passive.append(("disapproved", _RESPECTFUL))
    for kind, pattern in passive:
        for verdict in re.finditer(pattern, outline):
            before, after = outline[: verdict.start()], outline[verdict.end() :]
            if kind == "overruled" and re.match(
                r"[^.;]{0,30}\b(?:by|in\s(?:§|the\s(?:case|dec|judg))|in\sview)", after
            ):
                continue
            if subject := _subject(before):
                yield kind, verdict, subject
            elif re.search(_POINTS_BACK, before) and "§" not in before:
                yield kind, verdict, None


def _subject(before: str) -> tuple[int, int] | None:
    """The last cases before a verb that are not merely named in passing."""
    for cases in reversed(list(re.finditer(_CASES, before))):
        between = before[cases.end() :]
        if len(between) > 220 or re.search(
            r";|\b(?:but|whereas|while)\b|\b(?:and|,)\sthe\s(?:\w+\s)?(?:view|decision|judg|order)|High\sCourt,?\s$",
            between,
        ):
            return None
        if not re.search(
            rf"{_IN_PASSING}(?:the\s{_RULING})?$", _without_author(before[: cases.start()])[-140:]
        ):
            return cases.span()
    return None


def _without_author(words: str) -> str:
    """ "The view taken by the Full Bench in" leads to its case as "the view in" does."""
    return re.sub(
        r"\s(?:(?:taken|expressed|down|rendered|made)\sby|to\sthe\scontrary)\s", " ", words
    )


def _own_words(words: str) -> str:
    """Leaves out "we hold that" and "in so far as it held that", which report no other voice."""
    return re.sub(
        r"\b[Ww]e\b[^§]{0,30}?no\s(?:hesitation|doubt|manner)[^§]{0,30}?that|(?:must|has\sto)\sbe\sheld\sthat"
        r"|(?:far\sas|extent|which|wherein)\s(?:\w+\s){0,3}held\sthat|§,?\sholding\sthat",
        "",
        words,
    )


def _outline(text: str, start: int, end: int, cases: Cases) -> tuple[str, list[Case]]:
    """The sentence with a "§" for each case, and those cases in order."""
    outline = ""
    named: list[Case] = []

    def bare_name(words: re.Match[str]) -> str:
        case = cases.named(words[0], start)
        if case:
            named.append(case)
        return "§" if case else words[0]

    index = bisect_left(cases.spans, (start, 0))
    while True:
        last = index == len(cases.spans) or cases.spans[index][0] >= end
        stop = end if last else cases.spans[index][0]
        outline += _capitals().sub(bare_name, text[start:stop].replace("§", "s"))
        if last:
            return re.sub(r"§(?:['’]s)?(?:\scase)?[)\]]*", "§", " ".join(outline.split())), named
        outline += "§"
        named.append(cases.owners[index])
        start = cases.spans[index][1]
        index += 1


@cache
def _capitals() -> re.Pattern[str]:
    return re.compile(
        r"\b(?!(?:The|We|In|It)\b)(?:[A-Z]\.\s?){0,4}[A-Z][a-z]{2,30}\b(?: [A-Z][a-z]{1,30}\b){0,5}"
    )


@cache
def _any_verdict() -> re.Pattern[str]:
    """A quick test that spares most sentences the full one."""
    return re.compile(
        r"rul(?:e\b|ed\b|ing)|incuriam|approve|approving|\slaw\b|correct\s|decided|consider|agree|dissent|subscribe|[Rr]efer|doubt|respect"
    )
