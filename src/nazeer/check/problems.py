"""Turns what the check found into a list to work from."""

from collections.abc import Iterable, Iterator, Sequence

from rapidfuzz.distance import Indel

from nazeer.check.attestation import Attestation
from nazeer.check.cases import DraftCase
from nazeer.check.differences import may_be_a_misprint
from nazeer.check.places import Places
from nazeer.check.quotations import DraftQuote
from nazeer.check.results import CheckedProvision, Level, Problem, ProblemKind, Quotation
from nazeer.check.speakers import is_a_provisions
from nazeer.formatting import day, verdict_of
from nazeer.index.analyser import fold
from nazeer.results import CaseWarning, Passage
from nazeer.text.sentences import Span
from nazeer.text.words import WORD

_LEVELS: tuple[Level, ...] = ("correct", "confirm", "unchecked")
_MOST_DIFFERENCES = 5
_BAD_LAW = ("overruled", "reversed", "per incuriam", "superseded")


class Problems:
    def __init__(self, text: str, titles: dict[str, str]) -> None:
        """`titles` name the judgments that quotations were found in, by id."""
        self._text, self._titles, self._places = text, titles, Places(text)

    def all(
        self,
        cases: Sequence[DraftCase],
        quotes: Iterable[DraftQuote],
        provisions: Iterable[CheckedProvision],
        unread: Iterable[tuple[Span, str]],
    ) -> list[Problem]:
        found = [problem for case in cases for problem in self._of_case(case)]
        found += [problem for quote in quotes for problem in self._of_quotation(quote)]
        for each in provisions:
            if each.doubt:
                level: Level = "correct" if each.status == "conflict" else "unchecked"
                found.append(self._problem("provision", level, each.spans[0], each.doubt))
        found += [self._problem("unread", "confirm", span, message) for span, message in unread]
        return sorted(found, key=lambda each: (_LEVELS.index(each.level), each.start))

    def _of_case(self, case: DraftCase) -> Iterator[Problem]:
        checked = case.checked
        for span, fault in self._worth_raising(case.faults):
            level: Level = "correct" if fault.is_firm else "confirm"
            source = fault.rival.key if fault.rival else None
            yield self._problem(
                "citation", level, span, fault.doubt or "", fault.correction, source=source
            )
        if checked.warnings and not case.called_bad_law:
            warning = checked.warnings[0]
            level = "correct" if warning.kind in _BAD_LAW and not warning.partly else "confirm"
            message = _warned(warning)
            yield self._problem("standing", level, checked.spans[0], message, source=warning.by)
        for each in checked.pinpoints:
            if each.doubt:
                level = "confirm" if each.status == "conflict" else "unchecked"
                span = each.start, each.end
                yield self._problem(
                    "pinpoint", level, span, each.doubt, each.correction, source=checked.id
                )

    def _worth_raising(
        self, faults: Sequence[tuple[Span, Attestation]]
    ) -> Iterator[tuple[Span, Attestation]]:
        """A doubt is raised once, and a conflict wherever the citation is printed."""
        by_fault: dict[Attestation, list[Span]] = {}
        for span, fault in faults:
            by_fault.setdefault(fault, []).append(span)
        for fault, spans in by_fault.items():
            printed = [x for x in spans if any(map(str.isdigit, self._text[slice(*x)]))] or spans
            yield from ((span, fault) for span in printed[: None if fault.is_firm else 1])

    def _of_quotation(self, quote: DraftQuote) -> Iterator[Problem]:
        span, checked = quote.span, quote.checked
        if not checked:
            if quote.lacks_source:
                message = "These are given as a court's words, but no case is cited for them."
                yield self._problem("quotation", "confirm", span, message)
            elif is_a_provisions(self._text[slice(*quote.attribution.lead)]):
                message = "These words were not found in a stored text of that provision."
                yield self._problem("quotation", "unchecked", span, message)
            elif span[0] < quote.attribution.quote.sure_until:
                message = "No case or stored provision is given as the source of these words."
                yield self._problem("quotation", "unchecked", span, message)
            else:
                message = "If these words are meant as a quotation, they were not found."
                yield self._problem("quotation", "unchecked", span, message)
            return
        found = checked.id, checked.passage
        if not checked.found:
            is_own_text = checked.cited is not None and not checked.secondhand
            is_firm = checked.found is False and is_own_text and not _is_slight(checked)
            level: Level = "correct" if is_firm else "confirm"
            wording = _real_words(checked) if checked.verdict == "altered" else None
            yield self._problem("quotation", level, span, self._verdict(checked), wording, *found)
        if checked.caution:
            # A court may adopt the words that it quotes, and a concurrence may speak for it.
            level = "confirm" if checked.voice in ("quoted", "concurrence") else "correct"
            yield self._problem("voice", level, span, checked.caution, None, *found)

    def _verdict(self, quotation: Quotation) -> str:
        case, title = quotation.case.rstrip("."), self._titles.get(quotation.id or "")
        if quotation.verdict == "not held":
            return (
                f"The text of {case} is not here, and no judgment here quotes these words from it."
            )
        if quotation.verdict == "not found":
            return f"These words are not in {case}."
        if quotation.verdict == "elsewhere":
            return f"These words are not in {case}. They are in {title}."
        source = f"{case}, as {title} quotes it" if quotation.secondhand else case
        changes = [_change(each.draft, each.judgment) for each in quotation.differences]
        more = len(changes) - _MOST_DIFFERENCES
        listed = "; ".join(changes[:_MOST_DIFFERENCES]) + (f"; and {more} more" * (more > 0))
        slight = " The slip may be in this copy." * _is_slight(quotation)
        if quotation.cited is None:
            slight = " The stored text may be from before or after an amendment."
        return f"The words differ from those of {source}. The draft {listed}.{slight}"

    def _problem(
        self,
        kind: ProblemKind,
        level: Level,
        span: Span,
        message: str,
        correction: str | None = None,
        source: str | None = None,
        passage: Passage | None = None,
    ) -> Problem:
        words = " ".join(self._text[slice(*span)].split())
        marks, theirs = _differing(words, correction) if correction else ((), ())
        place = self._places(span[0])
        return Problem(
            kind, level, *span, place, words, message, marks, correction, theirs, source, passage
        )


def _warned(warning: CaseWarning) -> str:
    said = verdict_of(warning, f"{warning.title or 'an untitled judgment'}, {day(warning.date)}")
    return f"{said[0].upper()}{said[1:]}: “{' '.join(warning.quote.split())}”"


def _is_slight(quotation: Quotation) -> bool:
    return quotation.verdict == "altered" and all(map(may_be_a_misprint, quotation.differences))


def _real_words(quotation: Quotation) -> str | None:
    passage = quotation.passage
    return " ".join(passage.text[slice(*passage.marks[0])].split()) if passage else None


def _change(drafted: str, real: str) -> str:
    drafted, real = (" ".join(each.split()) for each in (drafted, real))
    if drafted and real:
        return f"has “{drafted}” for “{real}”"
    return f"adds “{drafted}”" if drafted else f"leaves out “{real}”"


def _differing(ours: str, theirs: str) -> tuple[tuple[Span, ...], tuple[Span, ...]]:
    """The words of each text that the other lacks."""
    a, b = list(WORD.finditer(ours)), list(WORD.finditer(theirs))
    edits = Indel.opcodes([fold(each[0]) for each in a], [fold(each[0]) for each in b])
    return (
        tuple((a[x.src_start].start(), a[x.src_end - 1].end()) for x in edits if x.tag == "delete"),
        tuple(
            (b[x.dest_start].start(), b[x.dest_end - 1].end()) for x in edits if x.tag == "insert"
        ),
    )
