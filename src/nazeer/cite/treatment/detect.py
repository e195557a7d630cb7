"""Finds how a judgment treats each case that it cites, and the passage that shows it."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from nazeer.cite.cases.references import Case, Cases
from nazeer.cite.prefilter import Anchors
from nazeer.cite.treatment import stance
from nazeer.cite.treatment.findings import Finding, findings_of
from nazeer.cite.treatment.headnotes import is_in_a_dissent, list_at
from nazeer.cite.treatment.other_speakers import is_part_of_a_plea, is_quoted
from nazeer.cite.treatment.outline import Outline, Outliner
from nazeer.cite.treatment.phrases import Sentence
from nazeer.cite.treatment.recalls import own_recall
from nazeer.cite.treatment.stance import Scope
from nazeer.cite.treatment.verdicts import Verdict, verdicts_in
from nazeer.records import (
    ADVERSE_KINDS,
    TREATMENT_KINDS,
    Header,
    LazyVoices,
    Voice,
    VoiceSpan,
    voice_at,
)

_NEAR = 250
"""An everyday word such as "followed" is looked at only so near to a mention."""


def find_treatments(
    text: str, anchors: Anchors, cases: Cases, header: Header, spans: LazyVoices
) -> dict[Case, Finding]:
    """The most adverse treatment of each case, from the passages at the anchors."""
    by_case: dict[Case, list[Finding]] = {}
    for each in _findings(text, anchors, cases, spans):
        by_case.setdefault(each.case, []).append(each)
    if recall := own_recall(text, anchors, cases, header, spans):
        by_case.setdefault(recall.case, []).append(recall)
    return {case: _decisive(found, text) for case, found in by_case.items()}


def _findings(text: str, anchors: Anchors, cases: Cases, spans: LazyVoices) -> Iterator[Finding]:
    reached, outliner = 0, Outliner(text, cases)
    to_read = {*anchors.terms_of_art}
    to_read.update(cue for cue in anchors.everyday_words if _is_near_a_case(text, cue, cases))
    labels = (cue + text.startswith(" ", cue) for cue in anchors.headnote_labels)
    for cue in sorted({*to_read, *labels}):
        if listed := list_at(text, cue, cases):
            if listed.kind not in ADVERSE_KINDS or not is_in_a_dissent(text, listed.start):
                for case in listed.cases:
                    scope: Scope = "limited" if listed.partly else "whole"
                    yield Finding(
                        case,
                        listed.kind,
                        listed.start,
                        listed.end,
                        listed.reported,
                        scope,
                        headnote=True,
                    )
        elif cue >= reached and cue in to_read:
            outline = outliner.at(cue)
            reached = outline.end
            if verdicts := list(verdicts_in(outline.text)):
                sentence = Sentence(outline)
                for verdict in verdicts:
                    for each in findings_of(verdict, sentence, outliner):
                        voice = _voice(spans(), text, outline)
                        if spoken := _as_spoken(each, voice, verdict, outline, text):
                            yield spoken


def _decisive(found: list[Finding], text: str) -> Finding:
    best = min(
        found,
        key=lambda each: (
            each.by_lower_court or (each.reported and each.kind not in ADVERSE_KINDS),
            TREATMENT_KINDS.index(each.kind),
            each.reported,
            each.concurring,
            each.scope != "limited",
            each.reported and not each.overruler,
            each.scope == "remark",
            each.inferred,
            each.headnote,
            -each.start,  # A court states its conclusions last.
        ),
    )
    # An editor's "overruled" leaves out the limit that the court itself set.
    if best.headnote and any(
        each.scope == "limited" and each.partly and not each.reported for each in found
    ):
        return replace(best, scope="limited")
    # So does a passing report of what the same judgment elsewhere reports in full.
    if fuller := next((each for each in found if _limits(each, best)), None):
        quoted = fuller if best.kind in text[fuller.start : fuller.end] else best
        return replace(best, scope="limited", start=quoted.start, end=quoted.end)
    return best


def _limits(other: Finding, report: Finding) -> bool:
    """Whether it reports the same overruling, with an express limit."""
    return (
        (report.kind, report.scope, other.scope) == ("overruled", "whole", "limited")
        and other.kind in ("overruled", "disapproved")
        and report.reported
        and other.reported
        and not other.by_lower_court
        and other.overruler in (None, report.overruler)
    )


def _is_near_a_case(text: str, cue: int, cases: Cases) -> bool:
    index = bisect_left(cases.spans, (cue, 0))
    near = cases.spans[max(index - 1, 0) : index + 1]
    is_near = any(start - _NEAR < cue < end + _NEAR for start, end in near)
    return is_near and not text.startswith("the following", cue - len("the "))


def _voice(spans: Sequence[VoiceSpan], text: str, outline: Outline) -> Voice | None:
    """A judge's own list of conclusions looks like a quotation, but is in that judge's voice."""
    start, end = outline.start, outline.end
    voice = voice_at(spans, start, end)
    if voice != "quoted" or is_quoted(text, start, end, None):
        return voice
    earlier = spans[: bisect_left(spans, start, key=lambda span: span.start)]
    judges = (x.voice for x in reversed(earlier) if x.voice in ("court", "concurrence", "dissent"))
    return "dissent" if next(judges, None) == "dissent" else voice


def _as_spoken(
    finding: Finding, voice: Voice | None, verdict: Verdict, outline: Outline, text: str
) -> Finding | None:
    """Only the court passes a verdict, but anyone may record what a named case did."""
    start, end = outline.start, outline.end
    if voice == "dissent" or (voice == "headnote" and is_in_a_dissent(text, start)):
        return finding if finding.reported else None
    is_a_record = finding.reported and (
        finding.overruler
        or " but " in outline.text[: verdict.start]
        or re.match(r" (?:by|in) [^§]{0,80}§", outline.text[verdict.end :])
    )
    if not (is_a_record or stance.is_own(outline.text, verdict)):
        if voice in ("counsel", "lower court"):
            return None
        may_be_a_plea = not finding.reported and voice != "quoted" and finding.kind in ADVERSE_KINDS
        if may_be_a_plea and is_part_of_a_plea(text, start, end, across_paragraphs=voice is None):
            return None
    is_reported = finding.reported or is_quoted(text, start, end, voice)
    return replace(finding, reported=is_reported, concurring=voice == "concurrence")
