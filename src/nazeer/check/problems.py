"""Turns what the check found into a list to work from."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec.structs import replace

from nazeer.check.attestation import Attestation
from nazeer.check.cases import DraftCase
from nazeer.check.corrections import differing, without_misprints
from nazeer.check.differences import may_be_a_misprint
from nazeer.check.doubts import Doubt
from nazeer.check.places import Places
from nazeer.check.quotations import DraftQuote
from nazeer.check.results import Level, Problem, ProblemKind, Quotation
from nazeer.check.speakers import is_a_provisions
from nazeer.formatting import day, verdict_of
from nazeer.records import BAD_LAW
from nazeer.results import CaseWarning, Passage
from nazeer.text.sentences import Span

_LEVELS: tuple[Level, ...] = ("correct", "confirm", "unchecked")
_MOST_DIFFERENCES = 5


class Problems:
    def __init__(self, text: str, titles: dict[str, str], usage: Callable[[str], int]) -> None:
        """`titles` name the judgments that quotations were found in, by id.

        `usage` counts the judgments that have some words, which tells a copy's misprints.
        """
        self._usage = usage
        self._text, self._titles, self._places = text, titles, Places(text)

    def all(
        self,
        cases: Sequence[DraftCase],
        quotes: Iterable[DraftQuote],
        doubts: Iterable[Doubt],
    ) -> list[Problem]:
        found = [problem for case in cases for problem in self._of_case(case)]
        found += [problem for quote in quotes for problem in self._of_quotation(quote)]
        found += map(self._placed, doubts)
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
            level = "correct" if warning.kind in BAD_LAW and not warning.partly else "confirm"
            message = _warned(warning)
            yield self._problem("standing", level, checked.spans[0], message, source=warning.by)
        for each in checked.pinpoints:
            if each.doubt:
                level = "confirm" if each.status == "conflict" else "unchecked"
                span = each.start, each.end
                is_paragraph = "ara" in self._text[slice(*span)]
                doubt = each.doubt, each.correction, checked.id, is_paragraph
                yield self._placed(Doubt("pinpoint", level, span, *doubt))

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
            elif quote.attribution.quote.is_short:
                message = "The case's text is not here, and these words are too few to trace."
                yield self._problem("quotation", "unchecked", span, message)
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
            # A few words in quotation marks may be the draft's own term.
            is_firm &= not quote.attribution.quote.is_short
            level: Level = "correct" if is_firm else "confirm"
            wording = self._real_words(checked) if checked.verdict == "altered" else None
            yield self._problem("quotation", level, span, self._verdict(checked), wording, *found)
        if checked.caution:
            # A court may adopt the words that it quotes, and a concurrence may speak for it.
            level = "confirm" if checked.voice in ("quoted", "concurrence") else "correct"
            yield self._problem("voice", level, span, checked.caution, None, *found)

    def _real_words(self, quotation: Quotation) -> str | None:
        """None if only the copy's misprints part them from the draft's."""
        if not (passage := quotation.passage):
            return None
        printed = " ".join(passage.text[slice(*passage.marks[0])].split())
        words = without_misprints(quotation.text, printed, self._usage)
        return words if any(differing(quotation.text, words)) else None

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

    def _placed(self, doubt: Doubt) -> Problem:
        problem = self._problem(*doubt[:6])
        return replace(problem, fails_strict=True) if doubt.fails_strict else problem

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
        marks, theirs = differing(words, correction) if correction else ((), ())
        place = self._places(span[0])
        problem = Problem(
            kind, level, *span, place, words, message, marks, correction, theirs, source, passage
        )
        return replace(problem, fails_strict=False) if level == "unchecked" else problem


def _warned(warning: CaseWarning) -> str:
    said = verdict_of(warning, f"{warning.title or 'an untitled judgment'}, {day(warning.date)}")
    return f"{said[0].upper()}{said[1:]}: “{' '.join(warning.quote.split())}”"


def _is_slight(quotation: Quotation) -> bool:
    return quotation.verdict == "altered" and all(map(may_be_a_misprint, quotation.differences))


def _change(drafted: str, real: str) -> str:
    drafted, real = (" ".join(each.split()) for each in (drafted, real))
    if drafted and real:
        return f"has “{drafted}” for “{real}”"
    return f"adds “{drafted}”" if drafted else f"leaves out “{real}”"
