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
_HEAD = 6000
"""Characters. A later cause title, as above an affidavit, is known by its parties' roles."""


def cause_titles(text: str) -> list[Span]:
    """The stretches that name the parties to the draft's own case, in order."""
    header, body = read_header(text[:_HEAD])
    body = body if header.court or header.case_number else 0
    return [(0, body)] * bool(body) + [each.span() for each in _ROLES.finditer(text, body)]


def is_own_case(reference: Reference, titles: Spans) -> bool:
    return not reference.citations and any(titles.touches(*span) for span in reference.spans)
