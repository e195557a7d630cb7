"""A memo of chosen authorities, as a document or as rows."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from nazeer.errors import UsageError
from nazeer.memo.choices import Choices
from nazeer.memo.entries import CaseEntry, ProvisionEntry, entries
from nazeer.memo.formats import document, format_named, spreadsheet
from nazeer.memo.naming import cited, name_of, warning_of
from nazeer.memo.outline import NO_TEXT, NONE_FOUND, outline, successors_of
from nazeer.memo.scope import collection_of, searches_of
from nazeer.rank import build_results
from nazeer.rank.filters import NO_FILTERS
from nazeer.rank.search import LONGEST_SITUATION
from nazeer.store.protocol import Store

_COLUMNS = (
    "number", "kind", "title", "citation", "court", "date", "bench", "paragraph (as in this copy)",
    "quotation", "quoted from", "voice", "warnings", "corresponds to", "note", "scope",
)  # fmt: skip
_QUOTATIONS = (
    "Quotations are word for word from the stored copies. Paragraph numbers are as in those "
    "copies; a reporter's may differ. A holding is picked by program and may be obiter, so read "
    "it in context."
)


def memo(store: Store, chosen: Choices, format: str) -> bytes:
    format = format_named(format)
    if len(chosen.situation or "") > LONGEST_SITUATION:
        raise UsageError(f"The situation is longer than {LONGEST_SITUATION:,} characters.")
    chosen = replace(chosen, situation=(chosen.situation or "").strip())
    cases, provisions = entries(store, chosen)
    origins = [each.origin for each in cases] + [each.origin for each in provisions]
    scope = [
        *searches_of(origins, store.stats().undated),
        collection_of(build_results.scope(store, NO_FILTERS)),
        _QUOTATIONS,
    ]
    if format == "csv":
        rows = (row | {"scope": " ".join(scope)} for row in _rows(cases, provisions))
        return spreadsheet(_COLUMNS, ([str(r.get(name) or "") for name in _COLUMNS] for r in rows))
    return document(outline(chosen.title, chosen.situation, cases, provisions, scope), format)


def _rows(
    cases: Sequence[CaseEntry], provisions: Sequence[ProvisionEntry]
) -> Iterator[dict[str, object]]:
    """One row for each quotation."""
    for number, entry in enumerate(cases, 1):
        case = entry.case
        warnings = "\n".join(f"{warning_of(each)}: “{each.quote}”" for each in case.warnings)
        known: dict[str, object] = {
            "number": number,
            "kind": "case",
            "title": name_of(case),
            "citation": next(iter(case.citations), ""),
            "court": case.court,
            "date": case.date or case.year,
            "bench": case.bench,
            "quoted from": "" if case.id else NO_TEXT,
            "warnings": warnings or NONE_FOUND,
            "note": entry.note,
        }
        if not entry.quotations:
            yield known
        for passage, by, _ in entry.quotations:
            source = f"{known['quoted from']} From {cited(by)}." if by else "The judgment"
            yield known | {
                "paragraph (as in this copy)": passage.paragraph,
                "quotation": passage.text,
                "quoted from": source.strip(),
                "voice": passage.voice or "not clear",
            }
    for number, each in enumerate(provisions, len(cases) + 1):
        yield {
            "number": number,
            "kind": "provision",
            "title": each.provision.title,
            "quotation": each.provision.text,
            "corresponds to": successors_of(each.provision),
            "note": each.note,
        }
