"""Tells a draft's own cause title from the cases that it cites."""

import re

from nazeer.check.spans import Spans
from nazeer.read.headers.parse import read_header
from nazeer.records import Reference
from nazeer.text.sentences import Span
from nazeer.text.words import VERSUS

ROLE = (
    r"(?i:(?:appellant|petitioner|applicant|plaintiff|complainant|claimant|accused|"
    r"respondent|defendant|opposite\ part(?:y|ies))(?:s|\(s\))?)"
)
_ROLES = re.compile(
    rf"""{ROLE} [^\w\n]{{0,9}}\s{{1,80}} \W{{0,3}}(?:{VERSUS}|V)\b   # Alpha ... Appellant versus
    | \b(?:{VERSUS}|V)\b (?:[^\n]{{0,120}}+\s{{1,80}}+)?? [^\n]{{0,120}}?
        (?:\.\.|…|--|\t|[ ]{{3}}) [ ]? {ROLE} [^\w\n]{{0,3}} $     # versus Beta ... Respondent
    | ^[ \t-]{{0,80}} (?:{VERSUS}|V) [.\t -]{{0,9}} $                 # on a line of its own
    """,
    re.VERBOSE | re.MULTILINE,
)
_HEADING = re.compile(
    r"(?im)^\W{0,80}(?:(?:in|before) the [^\n]{0,80}\b(?:court|tribunal|commission|forum)\b"
    r"|in the matter of|between\W*$|memo of parties|cause title)"
)
_PROSE = re.compile(
    r"\b(?:is|was|were|are|has|had|that|[Ss]ee|rel(?:y|ies)|[Rr]eliance|held|appl(?:y|ies)|SCC|AIR)\b"
)
"""Words of an argument, which no heading or address has."""
_HEAD, _LONGEST_TITLE = 6000, 4000
"""Characters."""


def cause_titles(text: str) -> tuple[list[Span], list[Span]]:
    """The stretches that name the parties to the draft's own case, and others laid out so.

    Its own stand before its first sentence, or below a court's name, as above an affidavit.
    """
    header, body = read_header(text[:_HEAD])
    body = body if header.court or header.case_number else 0
    prose = _PROSE.search(text)
    opening = prose.start() if prose else len(text)
    own, others = [(0, min(body, opening))] * bool(body), list[Span]()
    for start, end in (each.span() for each in _ROLES.finditer(text)):
        headings = list(_HEADING.finditer(text, max(start - _LONGEST_TITLE, 0), start))
        is_headed = headings and not _PROSE.search(text, headings[-1].end(), end)
        (own if end <= opening or is_headed else others).append((start, end))
    return own, others


def is_own_case(reference: Reference, titles: Spans) -> bool:
    return not reference.citations and any(titles.touches(*span) for span in reference.spans)
