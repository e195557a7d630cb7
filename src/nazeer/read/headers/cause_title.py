"""A court's own cause title: its name, the case number, the parties, the coram, "JUDGMENT"."""

import re
from collections.abc import Iterator

from nazeer.cite.cases.reporters import find_citations
from nazeer.law.courts import court_named, court_of_citation
from nazeer.read.headers.body_bounds import HEADING
from nazeer.read.headers.fields import (
    Found,
    case_number_in,
    date_in,
    is_date,
    is_prose,
    is_title,
    lines,
    only_citations,
)
from nazeer.read.headers.judges import bench_in
from nazeer.read.headers.parties import Parties, title_on_one_line

_BETWEEN = re.compile(r"(?:b ?e ?t ?w ?e ?e ?n|in the matter of)\W{0,3}", re.I)
_DECIDED = re.compile(
    r"\b(?:pronounce(?:d|ment)|delivered|decided|(?:date of|dated? of the) (?:decision|judge?ment"
    r"|order)|(?:judge?ment|order|decision) (?:date|on)|passed on)\b|^\W{0,3}dated?\b|\bday of\b",
    re.I,
)
_HEARD = re.compile(
    r"\b(?:reserv(?:ed|ing)|heard on|argued on|hearing|filing|institution|arising)\b"
    r"|^date (?:on which|of) (?:the )?arguments?\b",
    re.I,
)
_QUESTIONNAIRE = re.compile(r"(?i)={5}|.{12,200}\?\W{0,4}(?:yes|no)?$")
_APPEALED = re.compile(r"(?i)\b(?:passed by|against|impugned|from the)\b")
_HONOURABLE = re.compile(r"(?:the )?hon\W{0,2}(?:ou?ra)?ble\b", re.I)
_JUSTICE = re.compile(r"(?i:justice )|, ?(?:JJ?|C\.?J)\.?$")
_CORAM = re.compile(r"(?:c ?o ?r ?a ?m|before|present)\b\W{0,4}", re.I)
_AFTER_CORAM = re.compile(r"(?i)\s(?:dated?|reserved|pronounced|heard on)\b.*")
_COUNSEL = re.compile(
    r"through\s?:|\badv(?:ocate)?s?\b|^\(?by (?:sri|smt|m)|^for (?:the )?(?:pet|app|res|state)"
    r"|\bcounsel for|^appearance|^(?:mr|ms)\. .*(?:,| and| with)",
    re.I,
)
_FORMAL = re.compile(
    r"jurisdiction|^\W{0,2}(?:non\W{0,3})?reportable|^\W{0,2}(?:arising|@|with$|and$|in$|at \w+$)"
    r"|\bbench\b|^(?:appellate|original) side|^[\W\d_]+$|^\$~|^\(?special leave|^item no",
    re.I,
)
_OPENS_REASONS = re.compile(
    r"\(?1\\?[.)]\s+(?:[A-Z][a-z]*,? [a-z]+\b|Heard|Leave|Rule|Admit)|Leave g"
)
_RUN_ON = re.compile(
    r"(?:(?<=REPORTABLE)|(?<=COURT OF INDIA)|(?<=JURISDICTION)|(?<=(?:of|OF) \d{4})|(?<=\d{4}[)\]])"
    r"|(?<=[Vv]ersus)|(?<=VERSUS)) +| (?=-?(?i:versus)|WITH |J ?U ?D ?G ?E? ?M|O ?R ?D ?E ?R )"
)
_IS_RUN_ON = re.compile(
    r"COURT OF INDIA .{0,30}JURISDICTION|(?:ant|er)(?:s|\(s\))? -?versus\b|\d J U D G M", re.I
)
_CITATION_LABEL = re.compile(r"(?i)^neutral citation\D{0,9}")
_SEAT_BELOW = re.compile(r"(?i)high court(?: of judicature)?(?: of| for| at)?$")
_COVER = re.compile(
    r"(?:.{0,200}\n){0,8}?(?:Neutral )?Citation ?:(?P<citation>.{5,200})\n(?s:.{20,1200}?)"
    r"(?=IN +THE +(?:JUDICATURE OF )?(?:HIGH|SUPREME) +COURT\b|(?<=\n)HIGH COURT )"
)
"""A publisher's page above the court's own first page."""
_RAISED_ORDINAL = re.compile(r"(?:st|nd|rd|th|ST|ND|RD|TH)\s{1,3}[A-Za-z]{3,9}[,. ]{1,3}\d{4}")
_COURT_WITHIN = 16
_MOST_LINES = 2000
_MOST_PROSE = 400


class _Reader:
    """Takes lines until the reasons begin. The header ends after its last formal line."""

    def __init__(self, found: Found) -> None:
        self.found = found
        self.parties = Parties()
        self.dated = False
        """Whether a line has said outright when the case was decided."""
        self.prose = 0
        """Characters of prose since the last line that is surely part of the header."""
        self.last = ""
        """The kind of the line above, for values that run on."""

    def take(self, line: str, end: int) -> bool:
        parties = self.parties
        if (parties.second or parties.complete or self.found.title) and _is_heading(line):
            return False
        last, self.last = self.last, ""
        opens = _OPENS_REASONS.match(line)
        marked = not _COUNSEL.search(line) and parties.take_mark(line, in_prose=self.prose > 0)
        if not parties.second and _QUESTIONNAIRE.match(line):
            # Gujarat puts a questionnaire above the parties, and often rules it off.
            parties.interrupt()
            self.prose = 0
        elif marked or self._take_coram(line, last):
            self.prose = 0
        elif self.prose or opens or not self._take_formal(line, last):
            # Prose is an address or a prayer if more of the header follows it.
            if self.prose or opens or is_prose(line):
                self.prose += len(line)
            if not (self.prose and parties.name):
                parties.add(line)
            return self.prose < _MOST_PROSE * (1 if parties.second else 2)
        self.found.end = end
        return True

    def _take_coram(self, line: str, last: str) -> bool:
        if len(line) > 150 or is_prose(line) or _COUNSEL.search(line):
            return False
        coram, judges = _CORAM.match(line), self.found.judges
        named = line[coram.end() :] if coram else line
        titled = (
            last == "and"
            or _HONOURABLE.match(named)
            or ((coram or last) and _JUSTICE.search(named))
        )
        if self.prose and not coram and not _JUSTICE.search(line):
            return False
        if coram and not named:
            self.last = "coram"
        elif titled or (coram and coram[0][0] in "Cc"):
            named = _AFTER_CORAM.sub("", named)
            judges += bench_in(
                _HONOURABLE.sub(", Justice", named) if named[-7:].upper() != "JUSTICE" else named
            )
            self.last = "judge" if len(line) > 38 and line.isupper() else "coram"
            if named.upper().endswith(("&", " AND")):
                self.last = "and"
        elif last == "judge" and judges and re.fullmatch(r"(?!AND$|BETWEEN)[A-Z]{3,}", line):
            judges[-1] += f" {line.title()}"
        else:
            return False
        self.parties.interrupt()
        return True

    def _take_formal(self, line: str, last: str) -> bool:
        found, parties = self.found, self.parties
        if len(line) > 250:
            return False
        if _COUNSEL.search(line) and not line.startswith(("Heard", "The ", "We ", "Learned")):
            parties.complete = parties.complete or bool(parties.name)
            return True
        if _DECIDED.search(line) or _HEARD.search(line) or is_date(line):
            if not self._take_date(line, last):
                return False
        elif is_prose(line) or re.search(r"(?: [a-z]+){4}| (?:is|are|was) ", line):
            return False
        elif _BETWEEN.fullmatch(line):
            pass
        elif number := case_number_in(line):
            found.case_number = found.case_number or number
        elif citations := only_citations(_CITATION_LABEL.sub("", line)):
            found.citations += citations
        elif not parties.second and not found.title and is_title(line):
            found.title = title_on_one_line(line)
        elif not _FORMAL.search(line) or (
            parties.second and not parties.name and line[0].isalpha()
        ):
            return False
        self.parties.interrupt()
        return True

    def _take_date(self, line: str, last: str) -> bool:
        """Keep the day of decision, and pass over those of hearings and of orders under appeal."""
        decided = _DECIDED.search(line)
        if line[0].islower() or (is_prose(line) and (not decided or decided.start() > 30)):
            return False
        if not date_in(line):
            self.last = "" if decided else "heard"
        elif not decided:
            if last != "heard" and is_date(line):
                self.found.add_date(line)
        elif not _HEARD.search(line, decided.start()) and not _APPEALED.search(line):
            # "The 5th day of June" has its day before the words.
            day = date_in(line[decided.end() :]) or date_in(line)
            if day and decided[0].lower().endswith(("date", "dated")):
                self.found.dates.append(day)
            elif day and not self.dated:
                self.found.dates.insert(0, day)
                self.dated = True
        return True


def read(text: str, start: int = 0) -> Found | None:
    found = _court(text, start)
    if found is None:
        return None
    reader = _Reader(found)
    for line, end in _lines(text, found.end, _MOST_LINES):
        if not reader.take(line, end):
            if not reader.prose and _is_heading(line):
                found.end = max(text.rfind(line, 0, end), found.end)
                _take_below_heading(text, end, found)
            break
    found.title = reader.parties.title() or found.title
    return found


def _take_below_heading(text: str, start: int, found: Found) -> None:
    """Reads a date and an author printed under the heading "ORDER"."""
    for line, end in lines(text, start, 3):
        if is_date(line):
            found.add_date(line)
        elif not re.fullmatch(r"(?i)[(\[]per\b.{3,80}[)\]]\W{0,2}", line):
            break
        found.end = end


def _court(text: str, start: int) -> Found | None:
    """Read down to the court's name, past citations, list numbers and "Reportable"."""
    found = Found()
    if cover := _COVER.match(text, start):
        found.citations, start = find_citations(cover["citation"]), cover.end()
    above = list(_lines(text, start, _COURT_WITHIN))
    for index, (line, end) in enumerate(above):
        if _SEAT_BELOW.search(line) and not _is_listed(line):
            line = " ".join(each for each, _ in above[index : index + 2])
        court = court_named(line)
        if court and (_is_listed(line) or re.match(r"(?i)\W*(?:in|before) the ", line)):
            found.court, found.end = court, end
            return found
        if is_prose(line) or (index and _is_heading(line)):
            break
        if citations := only_citations(_CITATION_LABEL.sub("", line)):
            found.citations += citations
            found.end = end
    neutral = [citation for citation in found.citations if ":" in citation or "INSC" in citation]
    found.court = next(filter(None, map(court_of_citation, neutral)), None)
    return found if found.court else None


def _lines(text: str, start: int, most: int) -> Iterator[tuple[str, int]]:
    """The next lines. A cause title that a copy runs together is split into its parts."""
    for line, end in lines(text, start, most):
        if line[-1].isdigit() and (rest_of_date := _RAISED_ORDINAL.match(text, end)):
            line += " ".join(rest_of_date[0].split())
        parts = _RUN_ON.split(line) if _IS_RUN_ON.search(line) and not is_prose(line) else [line]
        at = text.rfind(line, 0, end) if len(parts) > 1 else end
        for part in filter(None, parts):
            at = text.index(part, at) + len(part) if len(parts) > 1 else end
            # Bars are what is left of a table's rules.
            yield part.replace("|", " ").strip() or part, at


def _is_listed(line: str) -> bool:
    court = court_named(line) or ""
    return court.endswith((" High Court", " Court of India"))


def _is_heading(line: str) -> bool:
    heading = HEADING.match(line)
    return bool(heading) and not (_DECIDED.search(line, 0, 40) or _HEARD.search(line, 0, 40))
