"""What a memo says, as a list of blocks that any format can render."""

import datetime
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from nazeer.citator.results import ShownProvision
from nazeer.formatting import count, day, particulars, verdict_of, whose
from nazeer.law.acts import label, with_clause
from nazeer.memo.authorities import Authority
from nazeer.records import Filters
from nazeer.results import CaseWarning, Scope

_LONGEST_SITUATION = 6000


class Block(NamedTuple):
    kind: Literal["title", "section", "heading", "text", "warning", "quotation", "source"]
    text: str
    lead: str = ""
    """Set in bold before the text."""


def outline(
    title: str | None,
    situation: str | None,
    cases: Sequence[Authority],
    provisions: Sequence[ShownProvision],
    scope: str,
) -> Iterator[Block]:
    yield Block("title", title or "Note of authorities")
    yield Block("text", f"Prepared on {day(datetime.date.today())}.")
    if warned := [str(at) for at, each in enumerate(cases, 1) if each.case.warnings]:
        which = f"case {warned[0]}" if len(warned) == 1 else f"cases {', '.join(warned)}"
        yield Block("warning", f"Read the warnings under {which} before citing.", "Caution:")
    if situation:
        yield Block("section", "Situation")
        lines = situation[:_LONGEST_SITUATION].splitlines()
        yield from (Block("text", line) for line in lines if line.strip())
        if len(situation) > _LONGEST_SITUATION:
            yield Block("source", f"The first {_LONGEST_SITUATION:,} characters are shown.")
    if cases:
        yield Block("section", "Cases")
    for number, each in enumerate(cases, 1):
        yield Block("heading", f"{number}. {each.case.title or each.case.id}")
        yield from _case(each)
    if provisions:
        yield Block("section", "Provisions")
    for number, provision in enumerate(provisions, len(cases) + 1):
        yield Block("heading", f"{number}. {provision.title}")
        yield from _provision(provision)
    yield Block("section", "Scope of the search")
    yield Block("text", scope)


def scope_of(scope: Scope, filters: Filters, cases: Sequence[Authority]) -> str:
    dates = f", dated {day(scope.earliest)} to {day(scope.latest)}," if scope.latest else ""
    limits = {
        "decided before": filters.before and day(filters.before),
        "decided on or after": filters.after and day(filters.after),
        "of the court": filters.court,
        "by the judge": filters.judge,
        "citing": filters.provision,
        "by a bench of at least": filters.bench,
        "with the outcome": filters.outcome,
    }
    limited = "; ".join(f"{words} {value}" for words, value in limits.items() if value)
    sentences = [
        f"The collection contained {count(scope.cases, 'judgment')}{dates} and "
        f"{count(scope.statutes, 'statute text')}.",
        limited and f"The search was limited to judgments {limited}.",
        scope.undated_left_out
        and f"That left out {count(scope.undated_left_out, 'undated judgment')}.",
        "Adverse treatment was sought by program, and only in this collection, so a case with no "
        "warning may still have been overruled or doubted. Quotations are word for word from the "
        "stored copies. Paragraph numbers are as in those copies; a reporter's may differ.",
        any(each.picked for each in cases)
        and "A passage chosen by program may not be the holding; read it in context.",
    ]
    return " ".join(each for each in sentences if each)


def warning_of(warning: CaseWarning) -> str:
    """The warning's kind and source, without its quotation."""
    by = ", ".join(filter(None, [warning.court, day(warning.date, "")]))
    words = verdict_of(warning, f"{warning.title or warning.by}{f' ({by})' if by else ''}")
    return words[:1].upper() + words[1:]


def successors_of(provision: ShownProvision) -> str:
    others = [label(x.act, with_clause(x.number, x.clause)) for x in provision.corresponds_to]
    replaced = "This Act was replaced on 1 July 2024. " if provision.replaced else ""
    return (replaced + (f"Corresponds to {'; '.join(others)}." if others else "")).strip()


def _case(authority: Authority) -> Iterator[Block]:
    case, cited_by = authority.case, authority.cited_by
    decided = particulars(case.bench, case.outcome, case.binding)
    if known := "; ".join(
        filter(None, [case.court, day(case.date, ""), authority.case_number, *decided])
    ):
        yield Block("text", known)
    lists = {
        "Citation:": case.citations,
        "Cited by later courts as:": authority.cited_as,
        "Judges named:": authority.judges,
    }
    yield from (Block("text", "; ".join(each), lead) for lead, each in lists.items() if each)
    for warning in case.warnings:
        yield Block("warning", f"{warning_of(warning)}: “{warning.quote}”", "Warning:")
    for quotation in authority.quotations:
        yield Block("quotation", _extract(quotation.text))
        number = quotation.paragraph
        where = f"Paragraph {number}, as in this copy" if number else "Unnumbered in this copy"
        if quotation.page and not number:
            where = f"Page {quotation.page} of the report, as this copy prints it"
        voice = whose(quotation.voice, quotation.author)
        per = f", per {quotation.author}" if quotation.author and not voice else ""
        yield Block("source", f"{where}{per}.")
        if voice:
            yield Block(
                "warning", f"{voice}.", "Not the court's:" if quotation.voice else "Caution:"
            )
    cited = f" Cited by {count(cited_by, 'judgment')} in the collection." if cited_by else ""
    yield Block("text", f"{case.id}.{cited}", "In the collection as:")


def _extract(words: str) -> str:
    """Add an ellipsis where a quotation starts or stops within a sentence."""
    unfinished = words[-1].isalnum() or words[-1] == ","
    return "… " * words[0].islower() + words + " …" * unfinished


def _provision(provision: ShownProvision) -> Iterator[Block]:
    if successors := successors_of(provision):
        yield Block("text", successors)
    if provision.text is None:
        yield Block("text", "Its text is not in the collection.")
        return
    yield Block("quotation", provision.text)
    yield Block("source", f"As stored in {provision.id}. It may since have been amended.")
    if provision.identified:
        yield Block("text", "The Act and number were recognised from the heading.")
