"""The list of authorities that is filed with a draft: all that it cites, and where."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from nazeer.authorities.keys import citation_order
from nazeer.check.places import Places
from nazeer.check.results import CheckedCase, CheckedProvision, DraftCheck, Problem
from nazeer.citator.results import Span
from nazeer.errors import UsageError
from nazeer.law.acts import label
from nazeer.memo.blocks import Block, Table, numbered, opening
from nazeer.memo.formats import document, format_named, spreadsheet
from nazeer.memo.naming import joined_places, warning_of
from nazeer.memo.outline import bench_of
from nazeer.memo.scope import collection_of
from nazeer.text.titles import tidy_name

_CASES = ("No.", "Case", "Citation", "Bench", "Cited at")
_PROVISIONS = ("No.", "Provision", "Cited at")


class _Row(NamedTuple):
    name: str
    citation: str
    bench: str
    places: str
    remarks: Sequence[str]
    """What to settle before filing."""


def draft_list(text: str, checked: DraftCheck, format: str, title: str | None) -> bytes:
    format, places = format_named(format), Places(text)
    cases = [_case(each, places) for each in checked.cases]
    provisions = [_provision(each, checked.problems, places) for each in checked.provisions]
    if not cases and not provisions:
        raise UsageError("No case or provision was found in the draft.")
    if format == "csv":
        rows = enumerate([*cases, *provisions], 1)
        return spreadsheet(
            ("number", "authority", "citation", "bench", "cited at", "to settle before filing"),
            ([str(number), *row[:4], "\n".join(row.remarks)] for number, row in rows),
        )
    return document(_outline(title, cases, provisions, collection_of(checked.scope)), format)


def _outline(
    title: str | None, cases: Sequence[_Row], provisions: Sequence[_Row], scope: str
) -> Iterator[Block | Table]:
    yield from opening(title or "List of authorities")
    rows = list(enumerate([*cases, *provisions], 1))
    if doubted := [number for number, row in rows if row.remarks]:
        which = numbered("entry", "entries", doubted)
        yield Block("warning", f"Settle the remarks on {which} before filing.", "Caution:")
    if cases:
        yield Block("section", "Cases")
        lines = [[str(number), *row[:4]] for number, row in rows[: len(cases)]]
        yield Table(_CASES, (1, 5, 4.2, 2.1, 3.2), lines)
    if provisions:
        yield Block("section", "Provisions")
        lines = [[str(number), row.name, row.places] for number, row in rows[len(cases) :]]
        yield Table(_PROVISIONS, (1, 9.2, 5.3), lines)
    yield Block("section", "Remarks")
    for number, row in rows:
        yield from (Block("warning", each, f"{number}.") for each in row.remarks)
    yield Block("text", f"This list does not check the draft's quotations. {scope}")


def _case(case: CheckedCase, places: Places) -> _Row:
    """One that the collection does not confirm is listed as the draft gives it, never mended."""
    known = case.authority if case.status in ("verified", "attested") else None
    name = (known and known.name) or (case.name and tidy_name(case.name)) or "Not named"
    # The draft's own series comes first, so that the list agrees with its pinpoints.
    citations = sorted(case.citations, key=citation_order) or (known.citations if known else ())
    remarks = [] if known else [case.doubt or "Nothing in the collection confirms it."]
    remarks += [f"{warning_of(each)}." for each in case.warnings[:2]]
    bench = bench_of(known) if known else ""
    return _Row(name, next(iter(citations), ""), bench, _cited_at(case.spans, places), remarks)


def _provision(provision: CheckedProvision, problems: Sequence[Problem], places: Places) -> _Row:
    remarks = [provision.doubt] if provision.doubt and provision.status == "conflict" else []
    remarks += [] if provision.act else ["The draft does not say which Act this is from."]
    remarks += [
        each.message
        for each in problems
        if each.kind == "standing" and (each.start, each.end) in provision.spans
    ]
    name = label(provision.act, provision.number)
    return _Row(name, "", "", _cited_at(provision.spans, places), remarks)


def _cited_at(spans: Sequence[Span], places: Places) -> str:
    return joined_places(places(start).replace("paragraph", "para") for start, _ in spans)
