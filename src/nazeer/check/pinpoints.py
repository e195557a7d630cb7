"""Whether a draft's paragraph and page numbers are right.

A copy's paragraph numbers may not be the law report's. So a number passes if any copy has the
words under it, or if a court cites them by it.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from nazeer.authorities.statements import Citers
from nazeer.check.attestation import WORST_FIRST
from nazeer.check.cases import DraftCase
from nazeer.check.quotations import DraftQuote
from nazeer.check.quote_match import QUOTED_NUMBER
from nazeer.check.results import CheckedPinpoint, Status
from nazeer.check.sources import Match, Sources
from nazeer.check.spans import Spans
from nazeer.check.speakers import is_anothers, is_the_courts
from nazeer.cite.cases.pinpoints import PARAGRAPHS, numbers_in, pinpoint_matches
from nazeer.cite.cases.reporters import report_of
from nazeer.store.authorities import AuthorityInfo
from nazeer.store.protocol import Store
from nazeer.text.sentences import sentence_around, sentences

_STATED = re.compile(
    rf"{PARAGRAPHS}(?!\d|,? of (?!the (?:said|report|judg|deci)|th(?:at|is)|[A-Z]))"
)
_PAGE = re.compile(r"[\s,(]{1,3}(?:at )?(?P<words>(?:pp?\.|page) ?(?P<page>\d{1,5}))\b")
_BARE = re.compile(r"[\s,(]{1,3}(?P<words>(?:at )?¶{1,2} ?\d{1,4}|at (?:\[\d{1,4}\]|\d{1,5}\b))")
_IBID = re.compile(r"(?i)\b(?:ibid|id|idem)\b[.,\s]{0,3}(?:at )?$")
_OF_ANOTHER = re.compile(
    r",? (?:of (?!th(?:e|at) (?:said )?(?:judg|deci|report))|above|below|supra|here)"
)
_REACH = 1200
_RANGE = re.compile(r"(\d+) ?(?:[–-]|to) ?(\d+)")
_LONGEST_REPORT = 1200
"""Pages. Few judgments fill even half as many."""
_ALL = 1000


class _Stated(NamedTuple):
    start: int
    end: int
    listed: str
    """As in "3-5 and 9"."""

    def covers(self, paragraphs: Iterable[str]) -> bool:
        """Paragraph 5 takes in 5.1."""
        named = set(numbers_in(self.listed))
        ranges = [range(int(a), int(b) + 1) for a, b in _RANGE.findall(self.listed)]
        for paragraph in paragraphs:
            whole = paragraph.partition(".")[0]
            if paragraph in named or whole in named or any(int(whole) in x for x in ranges):
                return True
        return False

    def judged(
        self, status: Status, doubt: str | None = None, paragraph: str | None = None
    ) -> CheckedPinpoint:
        correction = paragraph and f"para {paragraph}"
        return CheckedPinpoint(self.start, self.end, status, doubt, correction)


class Pinpoints:
    def __init__(self, store: Store, sources: Sources, text: str, cases: Sequence[DraftCase]):
        self._store, self._sources, self._text, self._cases = store, sources, text, cases
        self._referred_to = lru_cache(maxsize=None)(self._load_referred_to)

    def check(self, quotes: Sequence[DraftQuote]) -> list[tuple[CheckedPinpoint, ...]]:
        """Those of each case. One that goes with a quotation must be where its words are."""
        quoted = Spans(each.span for each in quotes if each.checked)
        stated = [
            _Stated(*each.span(), each["numbers"])
            for each in _STATED.finditer(self._text)
            if not quoted.touches(*each.span())
        ]
        owners = self._owners(stated)
        found: list[dict[int, CheckedPinpoint]] = [{} for _ in self._cases]
        for quote in quotes:
            if quote.checked and (case := quote.checked.cited) is not None:
                own = [each for each in _beside(quote, stated) if owners.get(each, case) == case]
                for each in self._of_quotation(quote, own, self._cases[case].info):
                    rival = found[case].get(each.start, each)
                    found[case][each.start] = max(rival, each, key=_soundness)
        for pinpoint, case in owners.items():
            if pinpoint.start not in found[case]:
                found[case][pinpoint.start] = self._alone(pinpoint, self._cases[case].info)
        return [
            tuple(
                sorted(
                    [*own.values(), *self._pages(case, quoted), *self._bare(case, quoted)],
                    key=lambda x: x.start,
                )
            )
            for own, case in zip(found, self._cases, strict=True)
        ]

    def _owners(self, stated: Sequence[_Stated]) -> dict[_Stated, int]:
        """The case of each pinpoint that stands with a case's name or citation."""
        by_end, owners = {each.end: each for each in stated}, {}
        spans = sorted(span for case in self._cases for span in case.checked.spans)
        for at, case in enumerate(self._cases):
            for span in case.checked.spans:
                after = bisect_right(spans, span)
                for match in pinpoint_matches(self._text, span, spans[after : after + 1]):
                    if pinpoint := by_end.get(match.end("numbers")):
                        owners[pinpoint] = at
        cases = {span: at for at, case in enumerate(self._cases) for span in case.checked.spans}
        for each in stated:
            before = 0 if each in owners else bisect_left(spans, (each.start,))
            if before and self._goes_on_from(spans[before - 1][1], each):
                owners[each] = cases[spans[before - 1]]
        return owners

    def _goes_on_from(self, named: int, stated: _Stated) -> bool:
        """As "Ibid., para 5" and "In paragraph 5 the Court held" do, from the case last named."""
        if stated.start - named > _REACH:
            return False
        start, end = sentence_around(self._text, stated.start)
        if _IBID.search(self._text, max(stated.start - 20, 0), stated.start):
            return True
        sentence = re.split('[“"]', self._text[start:end])[0]
        is_next = len(sentences(self._text[named:start].lstrip(". "))) <= 1
        is_about = is_next and not _OF_ANOTHER.match(self._text, stated.end)
        return is_about and is_the_courts(sentence) and not is_anothers(sentence, None)

    def _of_quotation(
        self, quote: DraftQuote, stated: Sequence[_Stated], info: AuthorityInfo | None
    ) -> list[CheckedPinpoint]:
        if not stated or not info or not quote.checked:
            return []
        if not quote.checked.found and quote.checked.verdict != "altered":
            return []
        copies = self._sources.in_copies(quote.words, info.doc) if info.doc else []
        here = [number for each in copies for number in self._numbers_in_copy(each)]
        if fitting := [each for each in stated if each.covers(here)]:
            return [each.judged("verified") for each in fitting]
        quoters = self._sources.quoted_from(quote.words, info.number)
        there = [number for each in quoters for number in self._numbers_in_quoter(each)]
        if fitting := [each for each in stated if each.covers(there)]:
            return [each.judged("attested") for each in fitting]
        # A quotation that brings its own number was copied from a report numbered so.
        reported = QUOTED_NUMBER.findall(quote.attribution.words)
        if not (here or there) or any(each.covers(reported) for each in stated):
            doubt = "No copy here gives these words that number, but a law report may."
            return [each.judged("unverified", doubt) for each in stated]
        said = [f"In this copy the words are at paragraph {number}." for number in here[:1]]
        said += [f"A court quotes them as paragraph {number}." for number in there[:1]]
        doubt = " ".join([*said, "The report that you cite may number them differently."])
        return [each.judged("conflict", doubt, (there or here)[0]) for each in stated]

    def _alone(self, stated: _Stated, info: AuthorityInfo | None) -> CheckedPinpoint:
        """With no words to look for, all that can be asked is whether the paragraph exists."""
        if not info:
            return stated.judged("unverified", "The case is not known here.")
        docs = self._sources.copies(info.doc) if info.doc else []
        wholes = (int(n.partition(".")[0]) for d in docs for _, n in self._numbers(d))
        last, highest = max(wholes, default=0), max(map(float, numbers_in(stated.listed)))
        if int(highest) <= last:
            return stated.judged("verified")
        if any(float(each) >= highest for each in self._referred_to(info.number)):
            return stated.judged("attested")
        if last:
            # Reporters split long paragraphs, but seldom into twice as many.
            doubt = f"This copy ends at paragraph {last}, though a law report may have more."
            return stated.judged("conflict" if highest > 2 * last else "unverified", doubt)
        return stated.judged("unverified", "No numbered copy is stored, and no court cites it.")

    def _pages(self, case: DraftCase, quoted: Spans) -> Iterator[CheckedPinpoint]:
        pages = [report_of(each).page for each in case.checked.citations]
        firsts = [int(page) for page in pages if page.isdecimal()]
        for _, end in case.checked.spans if firsts else ():
            if (match := _PAGE.match(self._text, end)) and not quoted.touches(*match.span()):
                page, span = int(match["page"]), match.span("words")
                if any(0 <= page - first <= _LONGEST_REPORT for first in firsts):
                    yield CheckedPinpoint(*span, "unverified", "The report's pages are not here.")
                else:
                    doubt = f"The report starts at page {firsts[0]}, so it has no page {page}."
                    yield CheckedPinpoint(*span, "conflict", doubt)

    def _bare(self, case: DraftCase, quoted: Spans) -> Iterator[CheckedPinpoint]:
        for _, end in case.checked.spans:
            if (match := _BARE.match(self._text, end)) and not quoted.touches(*match.span()):
                doubt = "Write “para” or “p.” before this number to have it checked."
                yield CheckedPinpoint(*match.span("words"), "unverified", doubt)

    def _numbers(self, doc: int) -> list[tuple[int, str]]:
        return self._sources.text(doc).numbers

    def _numbers_in_copy(self, match: Match) -> list[str]:
        if not (span := match.comparison.span) or match.comparison.verdict == "not found":
            return []
        text = self._sources.text(match.doc)
        within = [number for at, number in text.numbers if span[0] <= at < span[1]]
        return list(filter(None, [text.exactly(*span).paragraph, *within]))

    def _numbers_in_quoter(self, match: Match) -> list[str]:
        """The numbers that a court prints in its quotation, or gives in bringing it in."""
        reading, (start, end) = self._sources.text(match.doc), match.comparison.span or (0, 0)
        text, own = reading.text, {at for at, _ in reading.numbers}
        line = text.rfind("\n", 0, start) + 1
        printed = [x[1] for x in QUOTED_NUMBER.finditer(text, line, end) if x.start() not in own]
        given = _STATED.finditer(text, max(line - 150, 0), start)
        return printed or [number for each in given for number in numbers_in(each["numbers"])]

    def _load_referred_to(self, authority: int) -> list[str]:
        return [each.paragraph for each in Citers(self._store, authority).pinpoints(_ALL)]


def _beside(quote: DraftQuote, stated: Sequence[_Stated]) -> list[_Stated]:
    """Those in the quotation's own sentence, or else those given with its source."""

    def within(start: int, end: int) -> Sequence[_Stated]:
        return stated[bisect_left(stated, (start,)) : bisect_left(stated, (end,))]

    given = quote.attribution
    return [*within(*given.lead), *within(*given.tail)] or list(within(*given.source))


def _soundness(pinpoint: CheckedPinpoint) -> int:
    return WORST_FIRST.index(pinpoint.status)
