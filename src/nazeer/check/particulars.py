"""Whether the bench, court, judge and date that a draft gives beside a case are that case's.

Only a description that runs up to the case's name, or on from it, is read, and it ends at the
first word that is not of this kind. So "the Bombay High Court in Alpha" describes Alpha, and "the
Bombay High Court relied on Alpha" does not.
"""

import re
from collections.abc import Iterator
from functools import cache

from rapidfuzz import fuzz

from nazeer.check.doubts import Doubt
from nazeer.check.results import Level
from nazeer.cite.cases.benches import bench_pattern, size_of
from nazeer.formatting import count, day
from nazeer.law import reporters
from nazeer.law.courts import SUPREME_COURT, canonical_court, court_of_series, level_of
from nazeer.law.tables import speech_cues
from nazeer.read.headers.fields import DATE, date_in
from nazeer.records import Header
from nazeer.store.authorities import AuthorityInfo
from nazeer.text.sentences import Span
from nazeer.voices.bylines import surname

_REACH = 220
_NAMED_BENCHES = {
    "single": range(1, 2),
    "division": range(2, 5),
    "full": range(3, 100),
    "constitution": range(5, 100),
}
_SAME_SURNAME = 80
_PERSON = (
    r"(?-i:(?:[A-Z]\.[ ]?){0,3}(?:[A-Z][a-z]{2,20}[ ](?:[A-Z]\.[ ]?){0,2}){0,2}[A-Z][a-z]{1,20})"
)
_PLACE = (
    r"(?-i:(?!The\b|In\b|Hon)[A-Z][a-z]{2,15}(?:\s(?:and\s|&\s)?(?!High|Court)[A-Z][a-z]{2,15})?)"
)
_LINKS = (
    r"a|an|the|of|by|on|this|that|its|their|hon['’]?ble|learned|landmark|celebrated|leading|recent|"
    r"unanimous|well-known|court|bench|lordships?|decision|judge?ment|ruling|verdict|majority|"
    r"dated|decided|rendered|delivered|pronounced|passed|authored|reported|speaking|writing|for|"
    r"through|per|has|have|was|is|also|mr\.?|mrs\.?|ms\.?|dr\.?"
)
_UP_TO_THE_NAME = re.compile(r"(?i)[ ,]in\s(?:the\s(?:\w+\s)?(?:case|matter)\sof\s)?$")
_OPENS_WITH_IN = re.compile(r"(?:\bIn|(?:^|[.\n]\s?)\w+, in)\s(?:the case of )?$")
_PINPOINT = r"(?:[ ,(]{1,3}(?:at )?(?:paras?|paragraphs?|pp?)\.? ?[\d-]{1,9}\)?)?"
_AFTER = re.compile(
    rf"{_PINPOINT}(?:[ ,]{{0,2}}(?P<bracket>[(\[])|(?P<said>,? (?:which )?"
    r"(?=(?:was |is )?(?:decided|delivered|pronounced|rendered|dated|judgment dated|per)\b"
    r"|(?:is |was )?an? [^.;\n]{0,50}\b(?:decision|judge?ment|ruling)\b))|,? )"
)
_YEAR_IN_NAME = re.compile(r"\(((?:19|20)\d\d)\)(?:,|$)")
_SPEAKS = re.compile(
    rf"(?i),?\s?(?:\w+ly\s)?(?:{speech_cues('court')}|considered|dealt|examined|spoke)\b"
)


class Particulars:
    def __init__(self, text: str, case: AuthorityInfo, header: Header | None) -> None:
        """`header` is that of the case's text, where it is stored."""
        self._text, self._case, self._header = text, case, header

    def doubts(self, mention: Span) -> Iterator[Doubt]:
        for piece in (*self._before(mention[0]), *self._after(*mention)):
            if doubt := self._judged(piece):
                yield doubt
        year = _YEAR_IN_NAME.search(self._text, *mention)
        if year and (doubt := self._of_year(year.span(1), int(year[1]))):
            yield doubt

    def _before(self, start: int) -> list[re.Match[str]]:
        """As in "a three-Judge Bench of this Court has held in"."""
        text, first = self._text, max(start - _REACH, 0)
        if not (stop := _UP_TO_THE_NAME.search(text, max(start - 40, 0), start)):
            return []
        run: list[re.Match[str]] = []
        for piece in _pieces().finditer(text, first, stop.start()):
            if run and not _is_gap(text[run[-1].end() : piece.start()]):
                run = []
            run.append(piece)
        if not run or not _is_gap(text[run[-1].end() : stop.start()]):
            return []
        # In "the Delhi High Court held that the decision in", the subject is another case's.
        verbs = [at for at, each in enumerate(run[:-1]) if each["verb"]]
        return run[verbs[-1] + 1 :] if verbs else run

    def _after(self, start: int, end: int) -> list[re.Match[str]]:
        """As in "(5 Judges)", ", decided on 4 May 1989" and "In Alpha, a Full Bench held"."""
        text, run = self._text, list[re.Match[str]]()
        if not (opening := _AFTER.match(text, end)):
            return []
        is_subject = not (opening["bracket"] or opening["said"])
        if is_subject and not _OPENS_WITH_IN.search(text[max(start - 40, 0) : start]):
            return []
        at = opening.end()
        for piece in _pieces().finditer(text, at, at + _REACH):
            if not _is_gap(text[at : piece.start()]) or piece["verb"]:
                break
            run.append(piece)
            at = piece.end()
        if is_subject and not _SPEAKS.match(text, at):
            return []
        is_closed = text[at : at + 2].lstrip(".").startswith((")", "]"))
        if not opening["bracket"]:
            return run
        close = at + text.startswith(".", at) + 1
        return [*run, *self._after(start, close)] if is_closed else []

    def _judged(self, piece: re.Match[str]) -> Doubt | None:
        span = piece.span()
        if piece["bench"]:
            return self._of_bench(span, _sizes(piece))
        if piece["court"] or piece["code"]:
            return self._of_court(span, _court(piece))
        if judge := piece["judge"] or piece["justice"]:
            return self._of_judge(span, judge)
        if piece["year"]:
            return self._of_year(piece.span("year"), int(piece["year"]))
        if piece["date"] and (stated := date_in(piece["date"])):
            if not self._case.date:
                return self._of_year(span, stated.year) or self._unknown(span, "date")
            if stated != self._case.date:
                known = day(self._case.date)
                return self._doubt(span, f"This collection dates the judgment {known}.", known)
        return None

    def _of_bench(self, span: Span, stated: range) -> Doubt | None:
        if (size := self._case.bench or 0) in stated:
            return None
        # A copy of a Supreme Court judgment that names one judge most often names its author.
        if not size or (size == 1 and self._case.court == SUPREME_COURT):
            return self._unknown(span, "bench")
        if self._header and self._header.bench == size:
            return self._doubt(span, f"The stored copy has a bench of {count(size, 'judge')}.")
        # Courts that say only "Constitution Bench" are recorded as five.
        if size == 5 and stated.start > 5:
            return self._doubt(span, "Courts here give it five judges, or a Constitution Bench.")
        return self._doubt(span, f"Courts here give it a bench of {count(size, 'judge')}.")

    def _of_court(self, span: Span, stated: str | None) -> Doubt | None:
        known = self._case.court
        if not level_of(stated) or stated == known:
            return None
        if not known:
            return self._unknown(span, "court")
        return self._doubt(span, f"This is a judgment of the {known}.", known)

    def _of_judge(self, span: Span, stated: str) -> Doubt | None:
        judges = self._header.judges if self._header else ()
        words = [word for judge in judges for word in re.findall(r"\w+", judge.lower())]
        if any(fuzz.ratio(surname(stated), word) >= _SAME_SURNAME for word in words):
            return None
        if not self._header or len(judges) != self._header.bench or len(judges) == 1:
            return self._unknown(span, "judges")
        return self._doubt(span, f"The stored copy names the bench as {'; '.join(judges)}.")

    def _of_year(self, span: Span, stated: int) -> Doubt | None:
        """A case is also known by the year of its report, which may be a later one."""
        year = self._case.year
        if (
            not year
            or abs(stated - year) <= 1
            or any(str(stated) in x[:9] for x in self._case.citations)
        ):
            return None
        return self._doubt(span, f"This collection has it as a case of {year}.")

    def _unknown(self, span: Span, what: str) -> Doubt:
        message = f"Nothing here gives the {what} of {self._case.name or 'this case'}."
        return self._doubt(span, message, level="unchecked")

    def _doubt(
        self, span: Span, message: str, correction: str | None = None, level: Level = "confirm"
    ) -> Doubt:
        """A stored header may itself be wrong, so a difference is only for the user to confirm."""
        return Doubt("citation", level, span, message, correction, self._case.key)


def _is_gap(between: str) -> bool:
    return len(between) <= 3 and not between.strip(" ,;:") and "\n" not in between


def _sizes(piece: re.Match[str]) -> range:
    if size := size_of(piece) or int(piece["figure"] or 0):
        return range(size, size + 1)
    named = piece["named"] or {"DB": "division", "FB": "full"}.get(piece["letters"], "constitution")
    return _NAMED_BENCHES[named.lower()]


def _court(piece: re.Match[str]) -> str | None:
    if code := piece["code"]:
        short = reporters.courts().get(reporters.letters(code))
        return SUPREME_COURT if short == "SC" else court_of_series(f"AIR {short}")
    name = piece["court"]
    if re.match(r"(?i)supreme|apex", name):
        return SUPREME_COURT
    return "Privy Council" if name.lower().startswith("privy") else canonical_court(name)


@cache
def _pieces() -> re.Pattern[str]:
    return re.compile(
        rf"""(?<![\w'’]) (?:
          (?P<bench> {bench_pattern()}
            | (?P<named>single|division|full)[\s-](?:judge\s)?(?:bench|judge)
            | (?P<figure>\d\d?)[ -]?(?:judges|jj?\b\.?) | (?<=[(\[])(?-i:(?P<letters>DB|FB|CB)) )
        | (?P<court> (?:supreme|apex)\scourt (?!\sof\s(?!india)|\sin\sthe\sU) (?:\sof\sindia)?
            | privy\scouncil | {_PLACE}\s(?:high\scourt|HC)
            | high\scourt\s(?:of\sjudicature\s)?(?:of|at)\s{_PLACE} )
        | (?<=[(\[]) (?-i:(?P<code>[A-Z][A-Za-z&.]{{1,7}})) (?=[)\]])
        | (?:chief\s)?justice\s(?P<justice>{_PERSON})
        | (?P<judge>{_PERSON}),?\s(?-i:C\.?J\.?I?|J)\b\.?
        | (?P<date>(?-x:{DATE}))
        | (?:(?<=decided\s)in\s|(?<=the\s)|(?<=its\s)|(?<=\ba\s)|(?<=\())(?P<year>(?:19|20)\d\d)
            (?=\s(?:decision|judge?ment|ruling)|[,.)]|\s[a-z])
        | (?P<verb>{speech_cues("court")}) | {_LINKS}
        ) (?![\w'’])""",
        re.IGNORECASE | re.VERBOSE,
    )
