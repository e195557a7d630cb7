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
_Rule: TypeAlias = tuple[Kind, str, str]
_Verdict: TypeAlias = tuple[Kind, int, tuple[int, int] | None]
"""Its kind, its place, and the span of its cases, or None if it says "it" or "that decision"."""

_GRAVEST_FIRST: tuple[Kind, ...] = (
    "overruled",
    "per incuriam",
    "disapproved",
    "referred to a larger bench",
)

# In a sentence's outline each case is one "§", so that its name cannot be read as prose.
_CASES = (
    r"§(?:[\s,;)\]]{0,4}(?:(?:[A-Z]\w{1,20}+\s?){1,4},\s){0,4}"
    r"(?:(?:and|&|as\swell\sas)\s(?:also\s)?(?:that\s)?(?:in\s|of\s)?)?(?:the\s)?§){0,12}"
)
_ASIDE = (
    r"(?:,?\s(?:hereby|accordingly|therefore|thus|hence|also|expressly|respectfully|clearly|now|"
    r"specifically|consequently|must|do|to\sthat\sextent|with\s(?:\w+\s)?respect|"
    r"in\sour\s(?:\w+\s)?(?:view|opinion))\b){0,4},?\s"
)
_RULING = (
    r"(?:(?:the|this|these|those|its|our|said|aforesaid|earlier|contrary|two|three|majority|"
    r"decisions?|judge?ments?|views?|rulings?|ratio|law|dictum|observations?|reasoning|opinion|"
    r"cases?|taken|expressed|laid|down|made|rendered|reported|of|in|by|to|with|from|&|"
    r"[A-Z][\w-]{0,20}+(?:,\sC?\.?JJ?\.)?)\s){0,16}"
)
_WE = (
    rf"\b(?:[Ww]e|I),?{_ASIDE}"
    r"(?:(?:have\sno\s\w+\s(?:in|but\sto)|(?:are|am)\s\w+\sto|have\sto)\s)?"
)
_IS = (
    r"\b(?:is|are|stands?|(?:must|has\sto|have\sto|deserves?\sto|shall)(?:,\s\w+,)?\s(?:be|stand))"
)
_HELD = r"(?:(?:held|declared|treated|regarded|taken)\s(?:to\s(?:be|have\sbeen)\s|as\s)?)?"
_IS_HELD = rf"{_IS}{_ASIDE}{_HELD}"
_IS_OR_WAS = rf"(?:{_IS_HELD}|\b(?:was|were|ha(?:s|ve)\sbeen){_ASIDE})"
_GOOD_LAW = (
    r"(?:(?:a|the)\s)?(?:good\slaw|correct\s(?:law|position|proposition|view)|law\scorrectly)"
)
_DOES_NOT = r"\b(?:do(?:es)?\snot|did\snot|cannot\sbe\s(?:said|held|treated|regarded)\s(?:to|as))"

# Each rule is a kind, a cue that spares most sentences the rest, and the words of the verdict.
# The case is the object of the first rules, and the subject of the others.
_ACTIVE: tuple[_Rule, ...] = (
    (
        "overruled",
        r"over-?\s?rul(?:e|ing)\s",
        rf"(?:{_WE}|\b[Ww]e\b[^§]{{0,90}}(?:§[^§]{{0,60}})?\sand{_ASIDE})over-?\s?rul(?:e|ing)\s",
    ),
    (
        "disapproved",
        r"\b(?:[Ww]e|I)\b.{0,60}(?:approv|agree|dissent|subscribe)",
        rf"{_WE}(?:disapprov(?:e|ing)|(?:do\snot|cannot)\s(?:approve|agree)|disagree|dissent|"
        rf"(?:are|am){_ASIDE}unable\sto\s(?:agree|approve|subscribe))\s",
    ),
    (
        "referred to a larger bench",
        r"larger\s[Bb]ench",
        rf"{_WE}(?:refer|doubt)\s(?:the\s(?:question\sof\s(?:the\s)?)?correctness\s)?",
    ),
)
_PASSIVE: tuple[_Rule, ...] = (
    (
        "overruled",
        r"over-?\s?ruled",
        rf"{_IS_HELD}over-?\s?ruled\b"
        r"(?![^.;]{0,30}\b(?:by|in\s(?:§|view|the\s(?:case|decision|judg))))",
    ),
    (
        "per incuriam",
        "incuriam",
        rf"{_IS_OR_WAS}(?:(?:rendered|decided|given|a\s\w+)\s)?\W?per\sinc",
    ),
    (
        "disapproved",
        "approved",
        rf"{_IS_HELD}(?:dis|not\s)approved\b(?![^.;]{{0,30}}\b(?:by|in\s§))",
    ),
    (
        "disapproved",
        r"good\slaw|correct",
        rf"{_IS_HELD}(?:not|no\slonger|no\smore)\s{_GOOD_LAW}|{_DOES_NOT}{_ASIDE}"
        rf"(?:(?:lay|laying|state|represent|be|have\slaid)\s(?:down\s)?{_GOOD_LAW}"
        r"|correctly\s(?:lay\sdown|state)\sthe\slaw)",
    ),
    (
        "disapproved",
        r"ly\sdecided",
        rf"(?:{_IS_OR_WAS}(?:wrongly|incorrectly|not\s(?:been\s)?(?:correctly|rightly))"
        r"|\bha(?:s|ve)\snot\sbeen\s(?:correctly|rightly))\sdecided",
    ),
    (
        "disapproved",
        r"^With\s(?:\w+\s){0,2}respect\b(?!\sto\s(?!the\slearned))",
        r"\b(?:is|are|runs?)\s(?:(?!not\b)\w+\s){0,3}?"
        r"(?:inconsistent|erroneous|not\scorrect|incorrect|counter\sto)\b",
    ),
    (
        "referred to a larger bench",
        r"re-?consider|larger\s[Bb]ench",
        r"\b(?:requires?|needs?|deserves?|calls?\sfor)\s(?:to\sbe\s)?re-?consider"
        rf"|{_IS}{_ASIDE}referred\sto\sa\slarger\s[Bb]ench",
    ),
)

_NOT_A_HOLDING = (
    r"(?i)\b(?:conten[dt]|submi[ts]|urge|argu|suggest|counsel|according\sto|canvass|pray|objection|"
    r"(?:plea|if|in\scase|whether|unless|until|till|would|could|might|assuming|merely|say|saying)\b|"
    r"(?:held|observed|opined|declared|stated|said|found|felt|concluded|ruled|holding|was\sof),?\s"
    r"(?:\w+\s){0,3}that|reasons?\b[^§]{0,40}to\shold|"
    r"(?:not|no|unable|difficult|wrong|preposterous|erred|cannot)\b[^§,;]{0,60}"
    r"\b(?:that|hold|think|mean))"
)
_OWN_WORDS = (
    r"\b[Ww]e\b[^§]{0,30}?no\s(?:hesitation|doubt|manner|option)[^§]{0,50}?that|"
    r"(?:must|has\sto)\sbe\sheld\sthat|§,?\sholding\sthat|"
    r"(?:far\sas|extent|which|wherein)\s(?:\w+\s){0,3}held\sthat"
)
"""Words that look like a report or a denial, but are neither."""
_LARGER_BENCH = r"(?i)larger\sbench|constitution\sbench|bench\sof\s\w+\s\w*\s?judges"
_IN_PASSING = (
    r"(?:view\sof|light\sof|follow\w+|rel\w+\s(?:up)?on|applied|\bby|\bwith|\bto|\bfrom|than|"
    rf"ignorance\sof|notic\w+|\bafter|^In)\s(?:the\s(?:rule\senunciated\s)?{_RULING})?$"
)
_AUTHOR = (
    r"\s(?:(?:taken|expressed|down|rendered|made|pronounced|delivered)\sby|to\sthe\scontrary)\s"
)
"""In "the view taken by the Full Bench in", these words lead to the subject, not away from it."""
_NEW_SUBJECT = (
    r";|\b(?:but|whereas|while)\b|(?:\band|,)\sthe\s(?:\w+\s)?(?:view|decision|judg|order|appeal)|"
    r"High\sCourt,?\s$|\b(?:objection|contention|argument|submission|plea)s?\b"
)
_DECISION = (
    r"(?:[Tt]h(?:at|is|ese|ose)|[Tt]he\s(?:said|aforesaid))\s"
    r"(?:decision|judge?ment|view|case|ruling)s?"
)
_IT = rf"(?:[Ii]t|[Tt]hey|them|[Tt]he\ssame|{_DECISION})\b"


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
    sentence = text[start:end]
    active, passive = (
        [r for r in rules if re.search(r[1], sentence)] for rules in (_ACTIVE, _PASSIVE)
    )
    if sentence.endswith("?") or not (active or passive):
        return
    outline, named = _outline(text, start, end, cases)
    for kind, verdict, targets in (*_objects(outline, active), *_subjects(outline, passive)):
        if re.search(_NOT_A_HOLDING, re.sub(_OWN_WORDS, "", outline[:verdict])):
            continue
        if kind == "referred to a larger bench" and not re.search(
            _LARGER_BENCH, text[start : end + 400]
        ):
            continue
        if targets:
            first = outline.count("§", 0, targets[0])
            for case in named[first : first + outline.count("§", *targets)]:
                yield kind, case, start
        elif len(set(named)) == 1:
            yield kind, named[0], start
        elif not named and start > 2 and len(outline) < 200:
            # "It is overruled" is of the one case in the sentence before.
            before, _ = sentence_around(text, start - 3, cases.spans)
            earlier = set(_outline(text, before, start, cases)[1])
            if (
                len(earlier) == 1
                and "\n" not in text[before:start]
                and not re.search(_NOT_A_HOLDING, text[before:start])
            ):
                yield kind, earlier.pop(), before


def _objects(outline: str, rules: Sequence[_Rule]) -> Iterator[_Verdict]:
    for kind, _, pattern in rules:
        for verdict in re.finditer(pattern, outline):
            after = outline[verdict.end() :]
            if cases := re.match(rf"{_RULING}(?:[A-Z]\w+,\s){{0,4}}({_CASES})", after):
                yield (
                    kind,
                    verdict.start(),
                    (verdict.end() + cases.start(1), verdict.end() + cases.end(1)),
                )
            elif re.match(_IT, after) and (verdict.end() < 40 or "§" in verdict[0]):
                yield kind, verdict.start(), None


def _subjects(outline: str, rules: Sequence[_Rule]) -> Iterator[_Verdict]:
    for kind, _, pattern in rules:
        for verdict in re.finditer(pattern, outline):
            before = outline[: verdict.start()]
            if subject := _subject(before):
                yield kind, verdict.start(), subject
            elif "§" not in before and re.search(rf"(?:^|\b(?:and|that)\s){_IT},?\s$", before):
                yield kind, verdict.start(), None


def _subject(before: str) -> tuple[int, int] | None:
    """The last cases before a verb that are not merely named in passing."""
    for cases in reversed(list(re.finditer(_CASES, before))):
        between = before[cases.end() :]
        if len(between) > 220 or re.search(_NEW_SUBJECT, between):
            return None
        if not re.search(_IN_PASSING, re.sub(_AUTHOR, " ", before[: cases.start()])[-140:]):
            return cases.span()
        # "In view of Alpha, Beta is overruled" is no list.
        comma = before.rfind(",", *cases.span())
        if comma > 0 and before.startswith(("In view of", "In the light of", "Following")):
            return comma, cases.end()
    return None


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
