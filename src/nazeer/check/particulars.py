"""Whether the bench, court, judge, side and date that a draft gives beside a case are that case's.

Only a description that runs up to the case's name, or on from it, is read, and it ends at the
first word that is not of this kind. So "the Bombay High Court in Alpha" describes Alpha, and "the
Bombay High Court relied on Alpha" does not.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache, cached_property

from rapidfuzz import fuzz

from nazeer.check.doubts import Doubt
from nazeer.check.results import Level
from nazeer.check.sides import SAME_SURNAME, Side, against
from nazeer.check.sources import Sources
from nazeer.cite.cases.benches import bench_pattern, size_of
from nazeer.formatting import count, day
from nazeer.law import reporters
from nazeer.law.courts import SUPREME_COURT, canonical_court, court_of_series, level_of
from nazeer.law.tables import speech_cues
from nazeer.read.headers.fields import DATE, date_in
from nazeer.records import Header, Opinion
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
_PERSON = (
    r"(?-i:(?:[A-Z]\.[ ]?){0,3}(?:[A-Z][a-z]{2,20}[ ](?:[A-Z]\.[ ]?){0,2}){0,2}[A-Z][a-z]{1,20})"
)
_PLACE = (
    r"(?-i:(?!The\b|In\b|Hon)[A-Z][a-z]{2,15}(?:\s(?:and\s|&\s)?(?!High|Court)[A-Z][a-z]{2,15})?)"
)
_LINKS = (
    r"a|an|the|of|by|on|this|that|its|their|hon['’]?ble|learned|landmark|celebrated|leading|recent|"
    r"well-known|court|bench|lordships?|decision|judge?ment|ruling|verdict|opinion|view|separate|"
    r"dated|decided|rendered|delivered|pronounced|passed|authored|reported|speaking|writing|for|"
    r"through|per|has|have|was|is|also|mr\.?|mrs\.?|ms\.?|dr\.?|(?:in\s)?(?:his|her)|partly|"
    r"(?<=ing\s)in\spart|(?<=separate\s)but|in\sa(?=\s(?:separate|dissenting|concurring))|"
    r"(?:while\s)?(?:delivering|authoring)|speaks|spoke(?=\sfor)|"
    r"\(?as\s(?:he|she|his\slordship)\sthen\swas\)?"
)
_SIDES: dict[Side, str] = {
    "dissent": r"dissenting|(?:(?<=the\s)|(?<=his\s)|(?<=her\s)|(?<=[(\[]))dissent"
    r"|dissent(?:s|ed)(?!\sfrom)|minority(?=\s(?:view|opinion|judge?ment))",
    "concurrence": r"concurring",
    "majority": r"majority",
    "unanimous": r"unanimous",
}
_NAMES_ITS_JUDGE = re.compile(r"(?i)\b(?:of|by|per|through)\b[^,;]{0,25}$")
"""What stands between a side and a judge who is named after it, as in "dissent of Alpha, J."."""
_UP_TO_THE_NAME = re.compile(r"(?i)[ ,]in\s(?:the\s(?:\w+\s)?(?:case|matter)\sof\s)?$")
_OPENS_WITH_IN = re.compile(r"(?:\bIn|(?:^|[.\n]\s?)\w+, in)\s(?:the case of )?$")
_PINPOINT = r"(?:[ ,(]{1,3}(?:at )?(?:paras?|paragraphs?|pp?)\.? ?[\d-]{1,9}\)?)?"
_AFTER = re.compile(
    rf"{_PINPOINT}(?:[ ,]{{0,2}}(?P<bracket>[(\[])|(?P<where>,? where(?:in)? )"
    r"|(?P<said>,? (?:which )?"
    r"(?=(?:was |is )?(?:decided|delivered|pronounced|rendered|dated|judgment dated|per)\b"
    r"|(?:is |was )?an? [^.;\n]{0,50}\b(?:decision|judge?ment|ruling)\b))|,? )"
)
_YEAR_IN_NAME = re.compile(r"\(((?:19|20)\d\d)\)(?:,|$)")
_IN_ANOTHER_CASE = re.compile(r",? in (?:the case of )?[A-Z]")
SPEAKS = re.compile(
    rf"(?i),?\s?(?:\w+ly\s)?(?:{speech_cues('court')}|considered|dealt|examined|spoke)\b"
)


class Particulars:
    def __init__(
        self, text: str, case: AuthorityInfo, header: Header | None, sources: Sources
    ) -> None:
        """`header` is that of the case's text, where it is stored."""
        self._text, self._case, self._header, self._sources = text, case, header, sources

    @cached_property
    def _opinions(self) -> list[Opinion]:
        return self._sources.opinions(self._case.doc) if self._case.doc else []

    def beside(self, mention: Span) -> list[list[re.Match[str]]]:
        """The runs of describing words that lead up to a mention, and on from it."""
        return [self._before(mention[0]), self._after(*mention)]

    def differences(self, piece: re.Match[str]) -> Iterator[Doubt]:
        """Where a bench, court, judge or date is not this case's, or is not known to be."""
        judges = (self._of_judge(*each) for each in judges_in(piece))
        return filter(None, [self._judged(piece), *judges])

    def doubts(self, mention: Span, runs: Sequence[Sequence[re.Match[str]]]) -> Iterator[Doubt]:
        for run in runs:
            for piece in run:
                yield from self.differences(piece)
                if doubt := self._of_side(piece, run):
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
        for piece in pieces().finditer(text, first, stop.start()):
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
        is_in_it = opening["where"] or _OPENS_WITH_IN.search(text[max(start - 40, 0) : start])
        if is_subject and not is_in_it:
            return []
        at = opening.end()
        for piece in pieces().finditer(text, at, at + _REACH):
            if not _is_gap(text[at : piece.start()]) or piece["verb"]:
                break
            run.append(piece)
            at = piece.end()
        if is_subject and not (SPEAKS.match(text, at) or _takes_a_side(run)):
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
        if any(fuzz.ratio(surname(stated), word) >= SAME_SURNAME for word in words):
            return None
        if not self._header or len(judges) != self._header.bench or len(judges) == 1:
            return self._unknown(span, "judges")
        return self._doubt(span, f"The stored copy names the bench as {'; '.join(judges)}.")

    def _of_side(self, piece: re.Match[str], run: Sequence[re.Match[str]]) -> Doubt | None:
        if not (side := next((each for each in _SIDES if piece[each]), None)):
            return None
        judges = _who_took(piece, run) or [None]
        findings = filter(None, (against(side, each, self._opinions) for each in judges))
        if not (worst := min(findings, key=lambda each: each[0] == "unchecked", default=None)):
            return None
        return self._doubt(piece.span(), worst[1], level=worst[0])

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


def judges_in(piece: re.Match[str]) -> list[tuple[Span, str]]:
    """Each judge whom a piece names, and where."""
    if judge := piece["judge"] or piece["justice"]:
        return [(piece.span(), judge)]
    if not piece["judges"]:
        return []
    names = re.compile(_PERSON).finditer(piece.string, *piece.span("judges"))
    return [(each.span(), each[0]) for each in names]


def _takes_a_side(run: Sequence[re.Match[str]]) -> bool:
    """As in "Alpha, J., for the majority". In "Alpha, J., dissenting in Beta", the case is Beta."""
    if not run or not judges_in(run[0]) or _IN_ANOTHER_CASE.match(run[-1].string, run[-1].end()):
        return False
    return any(piece[side] for piece in run for side in _SIDES)


def _who_took(side: re.Match[str], run: Sequence[re.Match[str]]) -> Sequence[str | None]:
    """The judges in "the dissent of Alpha, J.", or else in "Alpha and Beta, JJ., dissenting"."""
    text, named = side.string, [each for each in run if judges_in(each)]
    before = [each for each in named if each.start() < side.start()]
    if after := named[len(before) :]:
        between = text[side.end() : after[0].start()]
        if ";" not in between and _NAMES_ITS_JUDGE.search(between):
            return [name for _, name in judges_in(after[0])]
    if before and ";" not in text[before[-1].end() : side.start()]:
        return [name for _, name in judges_in(before[-1])]
    return []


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
def pieces() -> re.Pattern[str]:
    """Matches one bench, court, judge, side or date, or a word that may link them."""
    sides = "|".join(f"(?P<{side}>{words})" for side, words in _SIDES.items())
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
        | (?P<judges>(?:{_PERSON},\s){{0,12}}{_PERSON},?\s(?:and|&)\s{_PERSON}),?\s(?-i:JJ)\b\.?
        | {sides}
        | (?P<date>(?-x:{DATE}))
        | (?:(?<=decided\s)in\s|(?<=the\s)|(?<=its\s)|(?<=\ba\s)|(?<=\())(?P<year>(?:19|20)\d\d)
            (?=\s(?:decision|judge?ment|ruling)|[,.)]|\s[a-z])
        | (?P<verb>{speech_cues("court")}) | {_LINKS}
        ) (?![\w'’])""",
        re.IGNORECASE | re.VERBOSE,
    )
