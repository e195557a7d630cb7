"""Finds all that a text cites: provisions, and cases with how it treats them."""

from functools import cache
from typing import TYPE_CHECKING

from msgspec import Struct

from nazeer.cite.prefilter import Anchors, find_anchors
from nazeer.records import (
    ADVERSE_KINDS,
    Citation,
    Header,
    LazyVoices,
    Provision,
    Reference,
    VoiceSpan,
)

if TYPE_CHECKING:
    from nazeer.cite.cases.references import Case, Cases
    from nazeer.cite.treatment.findings import Finding

_NO_HEADER = Header()


class Scan(Struct, frozen=True):
    provisions: list[Provision]
    citations: list[Citation]
    """Each mention of a case, in order."""
    references: list[Reference]
    """Each case once, in order of first mention."""


def scan(
    text: str, header: Header = _NO_HEADER, start: int = 0, voices: LazyVoices | None = None
) -> Scan:
    """Parses the text from `start`. Offsets count from its beginning.

    The header's date tells apart Acts that share a name, and its title and citations keep a
    judgment from citing itself. A caller that needs the `voices` too can share them.
    """
    anchors = find_anchors(text, start)
    provisions: list[Provision] = []
    # Most situations cite nothing, and should not wait for the parsers to load.
    if anchors.heads or anchors.codes:
        from nazeer.cite.provisions.mentions import find_provisions

        provisions = find_provisions(text, anchors, header.date)
    if anchors.versus or anchors.reporters or _may_recall(anchors, header):
        return Scan(provisions, *_cases(text, anchors, header, voices or _lazy_voices(text, start)))
    return Scan(provisions, [], [])


def _may_recall(anchors: Anchors, header: Header) -> bool:
    """An order in review may recall a judgment without citing any case."""
    return bool(header.title and (anchors.terms_of_art or header.case_number))


def _lazy_voices(text: str, start: int) -> LazyVoices:
    @cache
    def spans() -> list[VoiceSpan]:
        from nazeer.voices.tag import voices

        return voices(text, start)

    return spans


def _cases(
    text: str, anchors: Anchors, header: Header, voices: LazyVoices
) -> tuple[list[Citation], list[Reference]]:
    from nazeer.cite.cases.mentions import find_mentions

    mentions = find_mentions(text, anchors)
    if not mentions and not _may_recall(anchors, header):
        return [], []
    from nazeer.cite.cases.references import Cases

    cases = Cases(mentions, header)
    findings = _findings(text, anchors, cases, header, voices)
    citations = [
        Citation(m.name, m.citations, text[m.start : m.end], m.start, m.end) for m in cases.mentions
    ]
    # A case that is known only by a short name is listed if the text says that it is bad law.
    listed = [
        *cases.owners,
        *(case for case, each in findings.items() if each.kind in ADVERSE_KINDS),
    ]
    places = {case: at for at, case in enumerate(dict.fromkeys(listed))}
    references = [
        Reference(
            case.name,
            tuple(case.citations),
            tuple([(mention.start, mention.end) for mention in case.mentions]),
            findings[case].treatment(places) if case in findings else None,
            case.year,
        )
        for case in places
    ]
    return citations, references


def _findings(
    text: str, anchors: Anchors, cases: "Cases", header: Header, voices: LazyVoices
) -> "dict[Case, Finding]":
    has_cues = anchors.terms_of_art or anchors.everyday_words or anchors.headnote_labels
    if not has_cues and not _may_recall(anchors, header):
        return {}
    from nazeer.cite.treatment.detect import find_treatments

    return find_treatments(text, anchors, cases, header, voices)
