"""What a memo says, as blocks."""

from collections.abc import Iterator, Sequence

from nazeer.citator.results import ShownProvision
from nazeer.formatting import count, day, particulars, treated, whose
from nazeer.law.acts import label, with_clause
from nazeer.memo.blocks import Block, Table, numbered, opening
from nazeer.memo.entries import CaseEntry, ProvisionEntry
from nazeer.memo.naming import (
    citation_of,
    cited,
    joined_places,
    name_of,
    place_of,
    provision_name,
    warning_of,
)
from nazeer.memo.quotations import Quotation, with_ellipses
from nazeer.results import Authority

NO_TEXT = "The text of this judgment is not in the collection."
NONE_FOUND = "None found"
_LONGEST_SITUATION = 6000
_QUOTED_WARNINGS = 2
"""A well-known overruling is reported many times. The other reports are only named."""


def outline(
    title: str | None,
    situation: str | None,
    cases: Sequence[CaseEntry],
    provisions: Sequence[ProvisionEntry],
    scope: Sequence[str],
) -> Iterator[Block | Table]:
    yield from opening(title or "Note of authorities")
    if warned := [at for at, each in enumerate(cases, 1) if each.case.warnings]:
        which = numbered("case", "cases", warned)
        yield Block("warning", f"Read the warnings under {which} before citing.", "Caution:")
    if situation:
        yield Block("section", "Situation")
        lines = situation[:_LONGEST_SITUATION].splitlines()
        yield from (Block("text", line) for line in lines if line.strip())
        if len(situation) > _LONGEST_SITUATION:
            yield Block("source", f"The first {_LONGEST_SITUATION:,} characters are shown.")
    yield Block("section", "Table of authorities")
    yield _table(cases, provisions)
    if cases:
        yield Block("section", "Cases")
    for number, each in enumerate(cases, 1):
        yield Block("heading", f"{number}. {cited(each.case)}")
        yield from _case(each)
    if provisions:
        yield Block("section", "Provisions")
    for number, entry in enumerate(provisions, len(cases) + 1):
        yield Block("heading", f"{number}. {entry.provision.title}")
        yield from _provision(entry.provision)
        yield from _note(entry.note)
    yield Block("section", "Scope of the search")
    yield from (Block("text", each) for each in scope)


def successors_of(provision: ShownProvision) -> str:
    others = [label(x.act, with_clause(x.number, x.clause)) for x in provision.corresponds_to]
    replaced = "This Act was replaced on 1 July 2024. " if provision.replaced else ""
    return (replaced + (f"Corresponds to {'; '.join(others)}." if others else "")).strip()


def bench_of(case: Authority) -> str:
    return "".join(particulars(case.bench, None, None)).capitalize() or "Not known"


def standing_of(case: Authority) -> str:
    kinds = dict.fromkeys(treated(each.kind, each.partly) for each in case.warnings)
    return "; ".join(kinds).capitalize() or NONE_FOUND


def _table(cases: Sequence[CaseEntry], provisions: Sequence[ProvisionEntry]) -> Table:
    rows = [
        [name_of(e.case), citation_of(e.case), bench_of(e.case), _pinpoint(e), standing_of(e.case)]
        for e in cases
    ]
    for each in (entry.provision for entry in provisions):
        grave = dict.fromkeys(
            note.verdict + f" (by a judgment since {note.since})" * bool(note.since)
            for note in each.standing
            if note.kind != "amended"
        )
        rows.append([provision_name(each), "", "", "", "; ".join(grave) or NONE_FOUND])
    return Table(
        ("No.", "Authority", "Citation", "Bench", "Pinpoint", "Adverse treatment"),
        (1, 4.3, 3.6, 2.1, 2.3, 2.2),
        [[str(number), *row] for number, row in enumerate(rows, 1)],
    )


def _pinpoint(entry: CaseEntry) -> str:
    if not entry.case.id:
        return "Text not in the collection"
    return joined_places(place_of(each.passage) for each in entry.quotations if not each.by)


def _case(entry: CaseEntry) -> Iterator[Block]:
    case = entry.case
    decided = day(case.date, str(case.year or ""))
    known = [case.court, decided, entry.case_number]
    if line := "; ".join(filter(None, known + particulars(case.bench, case.outcome, case.binding))):
        yield Block("text", line)
    if entry.judges:
        yield Block("text", "; ".join(entry.judges), "Judges named:")
    if not case.id:
        yield Block("text", f"{NO_TEXT} Read the report before you rely on it.")
        if not case.statements and not entry.quotations:
            yield Block("text", "No statement of its rule was found in the judgments here.")
    if case.pinpoints:
        paragraphs = ", ".join(each.paragraph for each in case.pinpoints)
        yield Block("text", f"{paragraphs}.", "Paragraphs that later courts cite:")
    for at, warning in enumerate(case.warnings):
        words = f": “{warning.quote}”" if at < _QUOTED_WARNINGS else "."
        yield Block("warning", warning_of(warning) + words, "Warning:")
    for quotation in entry.quotations:
        yield from _quotation(quotation)
    yield from _note(entry.note)
    if not case.warnings:
        citers = count(case.cited_by_count, "judgment")
        where = f"cited in {citers}" if case.cited_by_count else "not cited"
        found = f"none found in this collection, where it is {where}."
        yield Block("text", found, "Adverse treatment:")


def _quotation(quotation: Quotation) -> Iterator[Block]:
    passage, by, quoted = quotation
    yield Block("quotation", with_ellipses(passage.text))
    voice = whose(passage.voice, passage.author)
    per = f", per {passage.author}" if passage.author and not voice else ""
    if by:
        verb = "quoted" if quoted else "stated"
        yield Block("source", f"As {verb} in {cited(by, place_of(passage))}{per}.")
    else:
        if passage.paragraph:
            where = f"Paragraph {passage.paragraph}, as in this copy"
        elif passage.page:
            where = f"Page {passage.page} of the report, as this copy prints it"
        else:
            where = "Unnumbered in this copy"
        role = "The holding. " if passage.holding and passage.voice == "court" else ""
        yield Block("source", f"{role}{where}{per}.")
    if voice and not (quoted and passage.voice == "quoted"):
        yield Block("warning", f"{voice}.", "Not the court's:" if passage.voice else "Caution:")


def _note(note: str) -> Iterator[Block]:
    lines = filter(str.strip, note.splitlines())
    yield from (Block("text", line, "" if at else "Note:") for at, line in enumerate(lines))


def _provision(provision: ShownProvision) -> Iterator[Block]:
    if successors := successors_of(provision):
        yield Block("text", successors)
    for note in provision.standing:
        if note.kind != "amended":
            yield Block("text", note.described(note.title or note.by))
            yield Block("quotation", note.quote)
    if cases := "; ".join(note.title or note.by for note in provision.discussions):
        yield Block("text", f"Its validity is discussed, perhaps only to uphold it, in: {cases}.")
    if provision.cut_off or provision.other_texts:
        yield Block("text", "The stored text is cut short, or differs from another. Check it.")
    if provision.text is None:
        yield Block("text", "Its text is not in the collection.")
        return
    yield Block("quotation", provision.text)
    yield Block("source", "As stored in the collection. It may since have been amended.")
    if provision.identified:
        yield Block("text", "The Act and number were recognised from the heading.")
