"""A court's own cause title: its name, the case number, the parties, the coram, "JUDGMENT"."""

import re
from collections.abc import Iterator

from nazeer.law.courts import court_named, court_of_citation
from nazeer.read.headers.edges import HEADING
from nazeer.read.headers.fields import (
    VERSUS,
    Found,
    case_number_in,
    date_in,
    is_date,
    is_prose,
    is_title,
    joined,
    lines,
    only_citations,
)
from nazeer.read.headers.judges import names_in

_ROLES = (
    r"(?:(?P<first>appell?ant|petitioner|applicant|plaintiff|complainant|revisionist|claimant)"
    r"|respondent|defendant|opp(?:osite|\.) ?part(?:y|ie)|non-applicant|contemnor|accused)"
)
_ROLE = re.compile(
    rf"(?<![a-z]){_ROLES}(?: ?\(s\)|/?s)?(?:[ /(-]{{1,3}}(?:accused|nos?\b|in\b|[a-z]{{3,9}}(?:ant|ent|"
    r"er|iff)s?\b|\d).{0,40})?[\s.:)-]{0,5}$",
    re.I,
)
_VERSUS = re.compile(
    r"[\W_]{0,12}(?:v ?e ?r ?s ?u ?s|v/?s?|vrs|verses)[\W_]{0,12}|and ?:|a n d ?:?", re.I
)
_BETWEEN = re.compile(r"(?:b ?e ?t ?w ?e ?e ?n|in the matter of)\W{0,3}", re.I)
_DECIDED = re.compile(
    r"\b(?:pronounce(?:d|ment)|delivered|decided|(?:date of|dated? of the) (?:decision|judge?ment"
    r"|order)|(?:judge?ment|order|decision) (?:date|on)|passed on)\b|^\W{0,3}dated?\b|\bday of\b",
    re.I,
)
_HEARD = re.compile(r"\b(?:reserv(?:ed|ing)|heard on|hearing|filing|institution|arising)\b", re.I)
_APPEALED = re.compile(r"(?i)\b(?:passed by|against|impugned|from the)\b")
_HONOURABLE = re.compile(r"(?:the )?hon\W{0,2}(?:ou?ra)?ble\b", re.I)
_JUSTICE = re.compile(r"(?i:justice )|, ?(?:JJ?|C\.?J)\.?$")
_CORAM = re.compile(r"(?:c ?o ?r ?a ?m|before|present)\b\W{0,4}", re.I)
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
_ADDRESS = re.compile(
    r",?\s(?:[sdwrc]/o|son of|wife of|daughter of|aged?\b|age:|resident of|residing|having its"
    r"|rep(?:resented|\.)? by|occ(?:upation)?\b|\d{1,2}[.)]\s?(?=[a-z]))",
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
    r"COURT OF INDIA .{0,30}JURISDICTION|(?:ant|er)(?:s|\(s\))? -?versus\b", re.I
)
_CITATION_LABEL = re.compile(r"(?i)^neutral citation\D{0,9}")
_COURT_WITHIN = 16
_MOST_LINES = 2000
_MOST_PROSE = 400


class _Reader:
    """Takes lines until the reasons begin. The header ends after its last formal line."""

    def __init__(self, found: Found) -> None:
        self.found = found
        self.sides: list[list[str]] = [[], []]
        self.side = 0
        self.closed = False
        """Whether the name on this side is complete."""
        self.dated = False
        """Whether a line has said outright when the case was decided."""
        self.prose = 0
        """Characters of prose since the last line that is surely part of the header."""
        self.last = ""
        """The kind of the line above, for values that run on."""

    def take(self, line: str, end: int) -> bool:
        if (self.side or self.found.title or self.closed) and _is_heading(line):
            return False
        last, self.last = self.last, ""
        opens = _OPENS_REASONS.match(line)
        if self._take_party_mark(line) or self._take_coram(line, last):
            self.prose = 0
        elif self.prose or opens or not self._take_formal(line, last):
            # Prose is an address or a prayer if more of the header follows it.
            if self.prose or opens or is_prose(line):
                self.prose += len(line)
            if not self.closed and not (self.prose and self.sides[self.side]):
                self.sides[self.side].append(line)
            return self.prose < _MOST_PROSE
        self.found.end = end
        return True

    def title(self) -> str | None:
        first, second = (_party(side) for side in self.sides)
        if re.match(r"(?i)in\s+re\b", first) and not second:
            return first
        return joined(first, second) if self.side else None

    def _take_party_mark(self, line: str) -> bool:
        if _VERSUS.fullmatch(line) or (line.upper() == "AND" and self.closed and not self.side):
            if not self.side:
                self.side, self.closed = 1, False
            return True
        role = _ROLE.search(line, max(len(line) - 70, 0))
        if not role or len(line) > 200 or _COUNSEL.search(line):
            return False
        name = line[: role.start()].rstrip()
        led = name.endswith(("..", "…", "….", "--", "__", ". .")) or not name
        if not led and (self.prose or is_prose(line) or role[0].islower()):
            return False
        if not name and line.endswith(":"):
            # Kerala puts the role above the name.
            if not self.side:
                self.side, self.closed = (0 if role["first"] else 1), False
                self.sides[self.side].clear()
            return True
        if not self.closed:
            self.sides[self.side].append(name)
            self.closed = True
        return True

    def _take_coram(self, line: str, last: str) -> bool:
        if len(line) > 150 or is_prose(line) or _COUNSEL.search(line):
            return False
        coram, judges = _CORAM.match(line), self.found.judges
        named = line[coram.end() :] if coram else line
        titled = _HONOURABLE.match(named) or ((coram or last) and _JUSTICE.search(named))
        if coram and not named:
            self.last = "coram"
        elif titled or (coram and coram[0][0] in "Cc" and ":" in coram[0]):
            judges += names_in(_HONOURABLE.sub(", Justice", named))
            self.last = "judge" if len(line) > 38 and line.isupper() else "coram"
        elif last == "judge" and judges and re.fullmatch(r"(?!AND$|BETWEEN)[A-Z]{3,}", line):
            judges[-1] += f" {line.title()}"
        else:
            return False
        self._part()
        return True

    def _take_formal(self, line: str, last: str) -> bool:
        found = self.found
        if len(line) > 250:
            return False
        if _COUNSEL.search(line) and not line.startswith(("Heard", "The ", "We ", "Learned")):
            self.closed = self.closed or bool(self.sides[self.side])
            return True
        if _DECIDED.search(line) or _HEARD.search(line) or is_date(line):
            if not self._take_date(line, last):
                return False
        elif is_prose(line):
            return False
        elif _BETWEEN.fullmatch(line):
            pass
        elif number := case_number_in(line):
            found.case_number = found.case_number or number
        elif citations := only_citations(_CITATION_LABEL.sub("", line)):
            found.citations += citations
        elif not self.side and not found.title and is_title(line):
            found.title = _inline_title(line)
        elif not _FORMAL.search(line) or (self.side and not self.sides[1] and line[0].isalpha()):
            return False
        self._part()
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

    def _part(self) -> None:
        """A formal line ends a name, and what stood above it was not yet the first party."""
        if not self.side and not self.closed:
            self.sides[0].clear()
        elif self.sides[self.side]:
            self.closed = True


def read(text: str, start: int = 0) -> Found | None:
    found = _court(text, start)
    if found is None:
        return None
    reader = _Reader(found)
    for line, end in _lines(text, found.end, _MOST_LINES):
        if not reader.take(line, end):
            if not reader.prose and _is_heading(line):
                found.end = text.rfind(line, 0, end)
                _take_below_heading(text, end, found)
            break
    found.title = reader.title() or found.title
    return found


def _take_below_heading(text: str, start: int, found: Found) -> None:
    """Orders are often dated under the word "ORDER", and their author named there."""
    for line, end in lines(text, start, 3):
        if is_date(line):
            found.add_date(line)
        elif not re.fullmatch(r"(?i)[(\[]per\b.{3,80}[)\]]\W{0,2}", line):
            break
        found.end = end


def _court(text: str, start: int) -> Found | None:
    """Read down to the court's name, past citations, list numbers and "Reportable"."""
    found = Found()
    above = list(_lines(text, start, _COURT_WITHIN))
    for index, (line, end) in enumerate(above):
        if re.search(r"(?i)high court(?: of| for| at| of judicature(?: at| for)?)?$", line):
            line = (
                " ".join(each for each, _ in above[index : index + 2])
                if not _is_listed(line)
                else line
            )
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
    """Some copies run the whole cause title together; its parts are taken as lines."""
    for line, end in lines(text, start, most):
        parts = _RUN_ON.split(line) if _IS_RUN_ON.search(line) and not is_prose(line) else [line]
        at = text.rfind(line, 0, end) if len(parts) > 1 else end
        for part in filter(None, parts):
            at = text.index(part, at) + len(part) if len(parts) > 1 else end
            yield part, at


def _is_listed(line: str) -> bool:
    court = court_named(line) or ""
    return court.endswith((" High Court", " Court of India"))


def _is_heading(line: str) -> bool:
    heading = HEADING.match(line)
    return bool(heading) and not (_DECIDED.search(line, 0, 40) or _HEARD.search(line, 0, 40))


def _inline_title(line: str) -> str | None:
    sides = VERSUS.split(line, 1)
    return joined(_party(sides[:1]), _party(sides[1:])) if len(sides) == 2 else line


def _party(side: list[str]) -> str:
    """The first name on one side, without its serial number, address or leader dots."""
    name = re.sub(r"^\(?1[.)]?\s+|^1\.", "", " ".join(side[:5]))[:400]
    name = _ADDRESS.split(name, 1)[0]
    name = re.split(r"…|\.{2,}|_{2,}|-{2,}| \. ", name)[0] + (
        "." if re.search(r"(?i)(?:ors|anr|ltd)\.{2}", name) else ""
    )
    return name.strip(" ,-:")
