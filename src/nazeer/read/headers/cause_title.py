"""A court's own cause title: its name, the case number, the parties, the coram, "JUDGMENT".

Rules find where it starts and ends, and the fields that have a form: numbers, dates and citations.
Names have none, so the tagger finds the parties and the judges.
"""

import re
from collections.abc import Iterator

from nazeer.cite.cases.reporters import find_citations
from nazeer.law.courts import SUPREME_COURT, court_of_citation
from nazeer.read.headers.body_bounds import HEADING
from nazeer.read.headers.court_lines import court_lines
from nazeer.read.headers.decision_date import decision_dates, is_date_line
from nazeer.read.headers.fields import (
    DATE,
    VERSUS,
    Found,
    case_number_in,
    is_date,
    is_prose,
    is_title,
    lines,
    only_citations,
)
from nazeer.read.headers.judges import names_in
from nazeer.read.headers.names import Kind, Line, take_names
from nazeer.read.headers.parties import mark_in, title_on_one_line
from nazeer.read.headers.run_on import is_run_on, with_line_ends

_CORAM = re.compile(
    r"\W{0,3}(?:(?:c ?o ?r ?a ?m|quorum)\b|(?:before|present)\W*$|(?:before|present) ?:"
    r"|(?:before )?(?:the )?hon\W{0,2}(?:ou?ra)?ble\b|(?:(?:mr|mrs|ms"
    r"|dr)\W{1,2})?justice (?-i:[A-Z]))",
    re.I,
)
_COUNSEL = re.compile(
    r"through\s?:|\badv(?:ocate)?s?\b|^\(?by (?:sri|smt|m)|^for (?:the )?(?:pet|app|res|state)"
    r"|\bcounsel for|^appearance|^(?:mrs?|ms|shri|sri)\b.*(?: for | with| [ia]/[bw])",
    re.I,
)
_SENTENCE = re.compile(
    r"^(?:\d+\. +)?(?:Heard|We|Learned)\b|^The .* [a-z]| (?:is|are|was|were|has|have|that|submits) "
)
_FORMAL = re.compile(
    r"jurisdiction|^\W{0,2}(?:non\W{0,3})?reportable|^\W{0,2}(?:arising|@|with$|and$|in$|at \w+$)"
    r"|\bbench\b|^(?:appellate|original) side|^[\W\d_]+$|^\$~|^\(?special leave|^item no"
    r"|^in the matter of\W{0,3}$|\?\W{0,4}(?:yes|no)?$",
    re.I,
)
_ANY_NUMBER = re.compile(
    r"(?i)^(?!\d\. |.* v(?:s|/s|ersus)?\b).*\bnos?\b[^a-z]{0,30}\d ?(?:of|/) ?\d{4}\W{0,3}$"
    r"|^(?:\W?arising|fir\b|p\.? ?s\.? ?:|police station ?:|u/s\b|along ?with$"
    r"|[a-z ]*(?:commission|forum) ?:)|\bpage (?:no\.? ?)?\d+ of \d"
)
"""Of a connected case, the case below, or the police's."""
_DATE_FIELD = re.compile(r"(?i)(?:\w{1,2}[.)] )?date(?:d| o[fn] [a-z /&]{3,45})? ?:[ -]{0,3}\d")
_PRAYER = re.compile(
    r"(?i)^\W*prayer|\b(?:filed|preferred) (?:under|u/s)|\bpraying\b|\bcoming on\b"
    r"|^\W*cases referred|made the following"
)
_OPENS_REASONS = re.compile(
    r"\(?1\\?[.)]\s+(?:[A-Z][a-z]*,? [a-z]+\b|Heard|Leave|Rule|Admit)|Leave g"
)
_CITATION = re.compile(
    r"(?i:^(?:neutral )?citation[^\d(\[]{0,9}|^NC: ?)(.{5,200})"
    r"|(\d{4}:[A-Z-]{2,10}:\d+(?:-[DF]B)?)$"
)
_PER = re.compile(r"(?i)[(\[] ?per\b([^()\[\]]{3,90})[)\]][:.-]{0,3}(?=\s)")
_DAILY_ORDER = re.compile(rf"(?:\d\d?[./]? +)?({DATE})(?=\s+(?:\d\. )?[A-Z])", re.I)
"""Some courts open each order with its serial number and its date."""

_COURT_WITHIN = 40
_MOST_LINES = 2000
_MOST_PROSE, _LONGEST_PRAYER = 400, 2500


class _Extent:
    """Takes lines until the reasons begin. The header ends after its last formal line."""

    def __init__(self, found: Found) -> None:
        self.found = found
        self.lines: list[Line] = []
        self.side = 0
        """The last side whose role has been printed, or 0."""
        self.has_coram = False
        self.prose = 0
        """Characters since the last sure line of the header. Those with no verb count for less."""
        self.is_prayer = False

    def take(self, line: str, end: int) -> bool:
        if (self.side or self.has_coram or self.found.title) and _is_heading(line):
            if not self.prose or self.is_prayer:
                self.found.end, self.prose = self.lines[-1].end, 0
            return False
        opens = _OPENS_REASONS.match(line)
        is_sentence = not line.startswith("Date") and _SENTENCE.search(line)
        kind = None if is_sentence and is_prose(line) else self._sure_kind(line)
        if not kind and not self.prose and not opens and (not is_sentence or "?" in line):
            kind = self._formal_kind(line)
        if kind == "first role" and not self.found.case_number:
            self.found.case_number = case_number_in(line)
        if kind:
            self.found.end, self.prose, self.is_prayer = end, 0, False
        elif self.prose or opens or is_prose(line):
            # Prose is an address or a prayer if more of the header follows it.
            is_prayer = self.is_prayer or (self.prose < 200 and _PRAYER.search(line, 0, 200))
            self.is_prayer = bool(is_prayer) and not opens
            self.prose += len(line) if opens or is_sentence else len(line) // 5 + 1
        self.lines.append(Line(line, end, kind or ("prose" if self.prose else "other")))
        most = _LONGEST_PRAYER if self.is_prayer else _MOST_PROSE * (1 if self.side == 2 else 2)
        return self.prose < most

    def title_lines(self) -> list[Line]:
        """Those above the reasons."""
        size = len(self.lines)
        while self.prose and size and self.lines[size - 1].kind == "prose":
            size -= 1
        # Where no "versus" is printed, the second party may follow the first's role.
        return self.lines[: size + (size > 0 and self.lines[size - 1].kind == "first role")]

    def _sure_kind(self, line: str) -> Kind | None:
        """Of a line that is in the header even if prose stands above it."""
        if _CORAM.match(line) and not (self.prose and is_prose(line)):
            self.has_coram = True
            return "coram"
        if _DATE_FIELD.match(line):
            return "field"
        if not _COUNSEL.search(line) and (kind := mark_in(line, in_prose=self.prose > 0)):
            self.side = max(self.side, 1 if kind in ("lead-in", "first role") else 2)
            return kind
        if self.side == 1 and line.replace(" ", "").upper() == "AND":
            kinds = [each.kind for each in self.lines]
            if "lead-in" in kinds and "first role" in kinds:
                self.side = 2
                return "versus"
        if self.lines and self.lines[-1].kind == "versus" and re.search("[A-Za-z]", line):
            return "field" if _ANY_NUMBER.search(line) else "other"
        return None

    def _formal_kind(self, line: str) -> Kind | None:
        found = self.found
        if len(line) > 250:
            return None
        if is_date_line(line):
            return "field"
        if _COUNSEL.search(line):
            return "counsel"
        if not self.side and not found.title and re.match(r"(?i)in re ?: ?\w", line):
            found.title = line
            return "other"
        if (is_prose(line) or re.search(r"(?: [a-z]+){4}", line)) and "?" not in line:
            return None
        if number := case_number_in(line):
            found.case_number = found.case_number or number
            return "other" if VERSUS.search(line) else "field"
        if citations := _citations(line):
            # Below the parties, a list of citations is of the cases referred to.
            found.citations += [each for each in citations if not self.side or ":" in each]
            return "field"
        if self.side < 2 and not found.title and is_title(line):
            found.title = title_on_one_line(line)
            return "other"
        if _ANY_NUMBER.search(line):
            return "field"
        return "other" if _FORMAL.search(line) else None


def read(text: str, start: int = 0, *, has_names: bool = False) -> Found | None:
    """With `has_names`, a publisher has given them, and the Supreme Court's are not read again."""
    top = _top(text, start)
    court = court_lines([line.text for line in top])
    found, first = Found(end=start), court.first if court else 0
    extent = _Extent(found)
    if court:
        found.citations = [each for line in top[: first + 1] for each in _citations(line.text)]
        extent.lines = top[first : first + len(court.lines)]
        found.end = extent.lines[-1].end
    for line, end in _lines(text, found.end, _MOST_LINES):
        if not extent.take(line, end):
            break
        if not court and not extent.side and len(extent.lines) < 3 and _SENTENCE.search(line):
            return None
    neutral = (each for each in found.citations if ":" in each or "INSC" in each)
    found.court = (
        court.listed if court else next(filter(None, map(court_of_citation, neutral)), None)
    )
    signs = (found.case_number, extent.side, extent.has_coram)
    is_case = extent.side == 2 or sum(map(bool, signs)) > 1
    if not (found.court or is_case or (court and (court.is_sure or extent.has_coram))):
        return None
    own = extent.title_lines()
    if not has_names or found.court != SUPREME_COURT or extent.has_coram:
        take_names(own, found)
    if court:
        found.court = court.name(found.judges)
    found.dates = decision_dates("\n".join(line.text for line in own if line.end <= found.end))
    _take_below(text, found)
    found.dates += decision_dates("\n".join(line.text for line in top[:first]), labelled_only=True)
    return found


def _top(text: str, start: int) -> list[Line]:
    """The lines in which the court may be named: a cover sheet, stamps and its own first lines."""
    top, prose = list[Line](), 0
    for line, end in _lines(text, start, _COURT_WITHIN):
        prose += len(line) * is_prose(line)
        if prose > _MOST_PROSE or _OPENS_REASONS.match(line) or mark_in(line, in_prose=True):
            break
        top.append(Line(line, end, "court"))
    return top


def _take_below(text: str, found: Found) -> None:
    """Reads a date and an author printed under the heading "ORDER", or in its place."""
    for line, end in lines(text, found.end, 5):
        if end <= found.end or HEADING.fullmatch(line):
            continue
        start = text.rfind(line, 0, end)
        if is_date(line) or (len(line) < 60 and is_date_line(line) and decision_dates(line)):
            found.add_date(line)
            found.end = end
        elif per := _PER.match(text, start):
            found.authors += names_in(per[1])
            found.end = per.end()
        else:
            if daily := _DAILY_ORDER.match(text, start):
                found.add_date(daily[1])
                found.end = daily.end()
            return


def _citations(line: str) -> list[str]:
    labelled = _CITATION.search(line)
    return find_citations(labelled[1] or labelled[2]) if labelled else only_citations(line)


def _lines(text: str, start: int, most: int) -> Iterator[tuple[str, int]]:
    """The next lines. A cause title that a copy runs together is split into its parts."""
    for line, end in lines(text, start, most):
        parts = with_line_ends(line).split("\n") if is_run_on(line) else [line]
        at = text.rfind(line, 0, end) if len(parts) > 1 else end
        for part in filter(None, parts):
            at = text.index(part, at) + len(part) if len(parts) > 1 else end
            # Bars are what is left of a table's rules.
            yield " ".join(part.replace("|", " ").split()) or part, at


def _is_heading(line: str) -> bool:
    heading = HEADING.match(line)
    if not heading or re.match(r"(?:and|dated|of|in)\b", line[heading.end() :], re.I):
        return False
    return not is_date_line(line[:60])
