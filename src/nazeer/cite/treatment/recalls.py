"""Finds the earlier judgment that an order in review recalls.

The order calls it only "the judgment dated 1 May 1990", since it is between the same parties.
"""

import datetime
import re

from nazeer.cite.cases.match import same_parties
from nazeer.cite.cases.references import Case, Cases
from nazeer.cite.cases.reporters import report_of
from nazeer.cite.prefilter import Anchors
from nazeer.cite.treatment import stance
from nazeer.cite.treatment.findings import Finding
from nazeer.cite.treatment.other_speakers import is_quoted
from nazeer.cite.treatment.verdicts import ADVERB, Verdict
from nazeer.errors import ReadError
from nazeer.law.courts import SUPREME_COURT
from nazeer.records import Header, LazyVoices, voice_at
from nazeer.text.dates import parse_date
from nazeer.text.sentences import sentence_around

_REVIEW = re.compile(r"(?i)\b(?:review|curative)\b|^R\.? ?P\b")
_CUE = re.compile(r"set\s+aside")
_ALLOWS_A_REVIEW = re.compile(r"(?i)\breview\b.*\ballowed\b|\ballow the review\b")
_OF_A_COURT_BELOW = re.compile(r"(?i)high court|tribunal|trial|impugned|under appeal|below")
_DAY = (
    r"\d\d?[./-]\d\d?[./-]\d{4}|"
    r"(?:\d\d?\w{0,2} [A-Za-z]{3,9}|[A-Za-z]{3,9} \d\d?\w{0,2}),? \d{4}"
)
_BY_US = r"(?: (?:(?:passed|delivered|rendered) by|of) this Court)?"
_JUDGMENT = (
    rf"(?:[Tt]he|[Oo]ur) (?:earlier |final )?[Jj]udge?ment(?: and [Oo]rder)?{_BY_US} "
    rf"dated (?P<day>{_DAY}){_BY_US}"
)
_GAP = rf"(?:,? {ADVERB}){{0,3}},? "
_ACTIVE = re.compile(
    rf"\b(?:[Ww]e|I){_GAP}(?:allow [^.;]{{1,60}} and{_GAP})?(?P<verb>recall|set aside) {_JUDGMENT}"
    r"(?! (?:of|passed by) the )"
)
_PASSIVE = re.compile(
    rf"{_JUDGMENT}(?: (?:passed )?in [^;]{{1,60}}?)?{_GAP}"
    rf"(?P<verb>(?:is|stands){_GAP}(?:recalled|set aside))"
)


def is_a_review(header: Header) -> bool:
    return bool(_REVIEW.search(header.case_number or ""))


def own_recall(
    text: str, anchors: Anchors, cases: Cases, header: Header, voices: LazyVoices
) -> Finding | None:
    """Its case is made from the title and the date, if the text does not cite it."""
    is_review = is_a_review(header)
    cues = [each.start() for each in _CUE.finditer(text, anchors.start)] if is_review else []
    cues += [x + 1 for x in anchors.terms_of_art if "recall" in text[x : x + len(" recall")]]
    for cue in sorted(cues) if header.title else ():
        start, end = sentence_around(text, cue, unbroken=cases.spans)
        words = " ".join(text[start:end].split())
        if not (is_review or _REVIEW.search(words)) or not (day := day_recalled(words)):
            continue
        voice = voice_at(voices(), start, end)
        if voice in ("court", None) and not is_quoted(text, start, end, voice):
            case = _earlier_round(cases, header, day.year) or _uncited(header, day.year, start)
            return Finding(case, "recalled", start, end, scope=stance.scope_of(words))
    return None


def day_recalled(sentence: str) -> datetime.date | None:
    """The date of its own judgment that the court recalls in this sentence."""
    words = " ".join(sentence.split())
    if not (found := _ACTIVE.search(words) or _PASSIVE.search(words)):
        return None
    # An appeal sets judgments aside too, and so may a review that goes on to rehear one.
    if "recall" not in found["verb"] and (
        _OF_A_COURT_BELOW.search(words) or not _ALLOWS_A_REVIEW.search(words)
    ):
        return None
    verdict = Verdict("recalled", "predicate", *found.span("verb"), everyday=False)
    if not stance.is_asserted(words, verdict, found.start()):
        return None
    try:
        return parse_date(found["day"])
    except ReadError:
        return None


def _earlier_round(cases: Cases, header: Header, year: int) -> Case | None:
    """The one case of this court, between these parties, that was reported about then."""
    title = header.title or ""
    titles = title, " v. ".join(reversed(re.split(r"(?i) (?:vs?\.?|versus) ", title, maxsplit=1)))
    fitting = [
        case
        for case in dict.fromkeys(cases.owners)
        if case.name
        and any(same_parties(case.name, each) for each in titles)
        and any(_is_of(citation, header, year) for citation in case.citations)
    ]
    return fitting[0] if len(fitting) == 1 else None


def _is_of(citation: str, header: Header, year: int) -> bool:
    report = report_of(citation)
    is_ours = not header.court or report.supreme in (None, header.court == SUPREME_COURT)
    return is_ours and 0 <= (report.year or year) - year <= 2


def _uncited(header: Header, year: int, start: int) -> Case:
    case = Case(start)
    case.name, case.year = (
        re.sub(r"(?i) (?:vs?\.?|versus) ", " v. ", header.title or "", count=1),
        year,
    )
    return case
