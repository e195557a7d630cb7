"""Finds where a court itself overrules, disapproves or doubts a case.

A wrong warning misleads more than a missing one, so a sentence counts only if it plainly is the
court's own holding: not counsel's, a dissenter's or another bench's, and not a supposition.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache
from typing import TypeAlias

from nazeer.cite.cases.references import Case, Cases
from nazeer.cite.treatment.patterns import (
    ACTIVE,
    ANOTHERS_VIEW,
    ASIDES,
    AUTHOR,
    CASES,
    DECISION,
    DISAGREES,
    IN_PASSING,
    IT,
    LARGER_BENCH,
    NOT_A_HOLDING,
    OPENS_A_CLAUSE,
    OWN_VOICE,
    OWN_WORDS,
    PASSIVE,
    RELIED_ON,
    RIVAL,
    RULING,
    SAME_SUBJECT,
    UNSAID,
    Kind,
    Rule,
)
from nazeer.cite.treatment.speaker import Voice
from nazeer.records import Header, Treatment
from nazeer.text.sentences import sentence_around

_Verdict: TypeAlias = tuple[Kind, int, tuple[int, int] | None]
"""Its kind, its place, and the span of its cases, or None if it says "it" or "that decision"."""

# In "We overrule Alpha, and Beta is restored", the list ends before Beta.
_OBJECT = rf"{RULING}(?:[A-Z]\w+,\s){{0,4}}({CASES})(?!\s(?:is|are|stands?|must|shall)\b)"

_GRAVEST_FIRST: tuple[Kind, ...] = (
    "overruled",
    "per incuriam",
    "disapproved",
    "referred to a larger bench",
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
        start, reached = sentence_around(text, anchor, unbroken=cases.spans)
        for kind, case, first in _holdings(text, start, reached, cases):
            known = found.get(case)
            graver = not known or _GRAVEST_FIRST.index(kind) < _GRAVEST_FIRST.index(known.kind)
            if graver and voice.is_the_courts(start, reached):
                found[case] = Treatment(kind, first, reached)
    return found


def _holdings(text: str, start: int, end: int, cases: Cases) -> Iterator[tuple[Kind, Case, int]]:
    """What one sentence holds, of which case, and where the words that show it start."""
    sentence = text[start:end].replace("OVERRULED", "overruled")
    # A page number in front shows that the start of the sentence is on another page.
    active, passive = (
        [r for r in rules if re.search(r[1], sentence)] for rules in (ACTIVE, PASSIVE)
    )
    if sentence.endswith("?") or re.match(r"\d{2,}\s", sentence) or not (active or passive):
        return
    outline, named = _outline(text, start, end, cases)
    outline = outline.replace("OVERRULED", "overruled")
    for kind, verdict, targets in (*_objects(outline, active), *_subjects(outline, passive)):
        if not _is_a_holding(outline[:verdict]):
            continue
        if kind == "referred to a larger bench" and not re.search(
            LARGER_BENCH, text[start : end + 400]
        ):
            continue
        if targets:
            first = outline.count("§", 0, targets[0])
            for case in named[first : first + outline.count("§", *targets)]:
                yield kind, case, start
        elif not named and start > 2 and len(outline) < 200:
            plain = kind == "overruled" and bool(re.search(DECISION, outline))
            if earlier := _antecedent(text, start, cases, plain):
                yield kind, *earlier


def _antecedent(text: str, start: int, cases: Cases, plain: bool) -> tuple[Case, int] | None:
    """The one case in the sentence before, which "it" means, and where that sentence starts.

    "That decision is overruled" is `plain`: it may follow a report of what the case held, or of
    who relied on it, and a few words of disagreement.
    """
    before, _ = sentence_around(text, start - 3, unbroken=cases.spans)
    if (
        plain
        and before > 2
        and re.fullmatch(r"(?:We|It|That)\b[a-z ,]{3,40}\.\s+", text[before:start])
    ):
        before, _ = sentence_around(text, before - 3, unbroken=cases.spans)
    outline, named = _outline(text, before, start, cases)
    if len(set(named)) != 1 or "\n" in text[before:start] or not _is_the_topic(outline):
        return None
    is_safe = plain and not re.search(ANOTHERS_VIEW, outline)
    return (named[0], before) if is_safe or not re.search(NOT_A_HOLDING, outline) else None


def _is_the_topic(outline: str) -> bool:
    """Whether some words are about their one case, and offer "it" nothing else to mean."""
    lead, _, rest = outline.partition("§")
    if re.fullmatch(rf"In\s{RULING}", lead):
        return not re.search(r"contrary|over-?\s?rul|disapprov|dissent|revers", rest)
    opening = re.search(rf"(?:{RELIED_ON}|{DISAGREES}){RULING}$", lead)
    opening = opening or re.search(OPENS_A_CLAUSE, lead)
    return bool(opening and not re.search(RIVAL, lead[: opening.start()] + rest))


def _objects(outline: str, rules: Sequence[Rule]) -> Iterator[_Verdict]:
    for kind, _, pattern in rules:
        for verdict in re.finditer(pattern, outline):
            at, after = verdict.start(), verdict.end()
            if cases := re.compile(_OBJECT).match(outline, after):
                if not re.search(UNSAID, outline[cases.end() :]):
                    yield kind, at, cases.span(1)
            elif re.match(IT, outline[after:]):
                if "§" in verdict[0] and _is_the_topic(verdict[0]):
                    yield kind, at, (at, outline.index("§", at) + 1)
                elif after < 40:
                    yield kind, at, None


def _subjects(outline: str, rules: Sequence[Rule]) -> Iterator[_Verdict]:
    for kind, _, pattern in rules:
        for verdict in re.finditer(pattern, outline):
            if re.search(UNSAID, outline[verdict.end() :]):
                continue
            before = outline[: verdict.start()]
            if subject := _subject(before):
                yield kind, verdict.start(), subject
            elif "§" not in before and re.search(
                rf"(?:^|\b(?:and|that)\s){IT},?\s$|^{DECISION}\s(?:is|was)\s[a-z ]{{3,30}}\sand\s$",
                before,
            ):
                yield kind, verdict.start(), None


def _subject(before: str) -> tuple[int, int] | None:
    """The last cases before a verb that open a clause, and are not merely named in passing."""
    if re.match(rf"{DECISION}\s(?:is|was|are)\b", before):
        return None
    for cases in reversed(list(re.finditer(CASES, before))):
        between = before[cases.end() :]
        if len(between) > 220:
            return None
        is_subject = re.fullmatch(SAME_SUBJECT, re.sub(ASIDES, "", between))
        lead = re.sub(AUTHOR, " ", before[: cases.start()])
        if not re.search(IN_PASSING, lead[-140:]):
            return cases.span() if is_subject and re.search(OPENS_A_CLAUSE, lead) else None
        # "In view of Alpha, Beta is overruled" is no list.
        comma = before.rfind(",", *cases.span())
        if comma > 0 and before.startswith(("In view of", "In the light of", "Following")):
            return (comma, cases.end()) if is_subject else None
    return None


def _is_a_holding(lead: str) -> bool:
    """Whether the words before a verdict leave it as the speaker's own."""
    if re.search(NOT_A_HOLDING, re.sub(OWN_WORDS, "", lead)):
        return False
    clause = re.search(
        r"(?<![Tt]o\s)(?<!extent\s)(?<!as\sit\sholds\s)that\s(?!extent|decision|view|case)", lead
    )
    return not clause or bool(re.search(OWN_VOICE, lead[: clause.start()]))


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
            return re.sub(
                r"§(?:['’]s)?(?:\s[Cc]ase)?[)\]]*(?:\s?\(\d\d?\))?", "§", " ".join(outline.split())
            ), named
        outline += "§"
        named.append(cases.owners[index])
        start = cases.spans[index][1]
        index += 1


@cache
def _capitals() -> re.Pattern[str]:
    return re.compile(
        r"\b(?!(?:The|We|In|It)\b)(?:[A-Z]\.\s?){0,4}[A-Z][a-z]{2,30}\b(?: [A-Z][a-z]{1,30}\b){0,5}"
    )
