"""Finds all that a text cites: provisions, and cases with how it treats them."""

from msgspec import Struct

from nazeer.cite.prefilter import Anchors, find_anchors
from nazeer.records import Citation, Header, Provision, Reference

_NO_HEADER = Header()


class Scan(Struct, frozen=True):
    provisions: list[Provision]
    citations: list[Citation]
    """Each mention of a case, in order."""
    references: list[Reference]
    """Each case once, in order of first mention."""


def scan(text: str, header: Header = _NO_HEADER, start: int = 0) -> Scan:
    """Parses the text from `start`. Offsets count from its beginning.

    The header's date tells apart Acts that share a name, and its title and citations keep a
    judgment from citing itself.
    """
    anchors = find_anchors(text, start)
    provisions: list[Provision] = []
    # Most situations cite nothing, and should not wait for the parsers to load.
    if anchors.heads or anchors.codes:
        from nazeer.cite.provisions.mentions import find_provisions

        provisions = find_provisions(text, anchors, header.date)
    if anchors.versus or anchors.reporters:
        return Scan(provisions, *_cases(text, anchors, header))
    return Scan(provisions, [], [])


def _cases(text: str, anchors: Anchors, header: Header) -> tuple[list[Citation], list[Reference]]:
    from nazeer.cite.cases.mentions import find_mentions

    mentions = find_mentions(text, anchors)
    if not mentions:
        return [], []
    from nazeer.cite.cases.references import Cases

    cases = Cases(mentions, header)
    treatments = {}
    if anchors.criticism:
        from nazeer.cite.treatment.detect import find_treatments

        treatments = find_treatments(text, anchors.criticism, cases, header)
    citations = [
        Citation(m.name, m.citations, text[m.start : m.end], m.start, m.end) for m in cases.mentions
    ]
    references = [
        Reference(
            case.name,
            tuple(case.citations),
            tuple([(mention.start, mention.end) for mention in case.mentions]),
            treatments.get(case),
            case.year,
        )
        for case in dict.fromkeys(cases.owners)
    ]
    return citations, references
