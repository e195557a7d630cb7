"""One exact search of a store, from the expression to results."""

import re
from collections.abc import Mapping, Sequence
from typing import get_args

from msgspec.structs import replace

from nazeer.errors import UsageError
from nazeer.find.expression import parse, written
from nazeer.find.hits import Locator
from nazeer.find.matches import matches
from nazeer.find.order import cited_by, page_of
from nazeer.find.passages import passages_of
from nazeer.find.plan import resolved
from nazeer.find.results import Found, FoundStatute, Sort
from nazeer.index.exact import NOTHING, phrases
from nazeer.rank import build_results
from nazeer.rank.contract import Ranking
from nazeer.rank.filters import NO_FILTERS, index_filter_of
from nazeer.records import Filters, Statute, Task
from nazeer.results import CaseResult, Passage
from nazeer.store.protocol import NO_FILTER, IndexFilter, Scored, Store

STATUTES_BESIDE_CASES = 3
_SMALL_OPERATOR = re.compile(r'"[^"]*"|“[^”]*”|(?<=\s)(or|not)(?=\s)')


def find(
    store: Store, expression: str, top: int, offset: int, filters: Filters,
    sort: Sort = "relevance", kind: Task | None = None,
) -> Found:  # fmt: skip
    """Without a kind, the first page has the best few provisions too, unless there are filters."""
    _check(top, offset, filters, sort, kind)
    node, stats = parse(expression), store.stats()
    locator, page = Locator(resolved(store, node)), slice(offset, offset + top)
    limits, notes = index_filter_of(store, filters)
    if not stats.cases and kind != "statutes":
        notes += ("The collection has no judgments. Add some with: nazeer add PATH",)
    if small := next(filter(None, _SMALL_OPERATOR.findall(expression)), None):
        notes += (f'"{small}" was sought as a word. The operator is {small.upper()}.',)
    for phrase in phrases(node):
        if phrase.field == "judge" and resolved(store, phrase) == NOTHING:
            notes += (f"No judge in this collection fits {written(phrase)}.",)
    found = Found(0, (), offset, written(node), build_results.scope(store, filters), notes)
    if kind != "statutes":
        found = _with_cases(found, store, locator, limits, sort, page)
    if kind != "cases" and stats.statutes:
        if filters != NO_FILTERS:
            note = "Filters apply to judgments, so provisions were not searched."
            return replace(found, notes=(*notes, note))
        beside = slice(0, 0 if offset else min(top, STATUTES_BESIDE_CASES))
        found = _with_statutes(found, store, locator, page if kind else beside)
    return found


def listed(
    store: Store, ranked: Scored, passages: Mapping[int, Sequence[Passage]]
) -> tuple[CaseResult, ...]:
    """Results for exactly these docs. One that is a copy gets its original's warnings."""
    docs = ranked.docs.tolist()
    infos = store.doc_infos(docs)
    originals = store.doc_infos({info.original for info in infos.values()})
    against = build_results.warnings(store, originals)
    cases = build_results.cases(store, Ranking(ranked), NO_FILTERS, lambda doc, _: passages[doc])
    return tuple(
        replace(case, passages=tuple(case.passages), warnings=against.get(infos[doc].original, ()))
        for doc, case in zip(docs, cases, strict=True)
    )


def _check(top: int, offset: int, filters: Filters, sort: Sort, kind: Task | None) -> None:
    if top < 1:
        raise UsageError(f"The number of results must be at least 1, not {top}.")
    if offset < 0:
        raise UsageError(f"The offset must be at least 0, not {offset}.")
    if sort not in get_args(Sort):
        raise UsageError(f"Sort by one of {', '.join(get_args(Sort))}, not '{sort}'.")
    if kind not in (None, "cases", "statutes"):
        raise UsageError(f"The kind is cases or statutes, not '{kind}'.")
    if kind == "statutes" and (filters != NO_FILTERS or sort != "relevance"):
        raise UsageError("Filters and sorting apply to judgments, not to provisions.")


def _with_cases(
    found: Found, store: Store, locator: Locator, limits: IndexFilter, sort: Sort, page: slice
) -> Found:
    docs = matches(store, "cases", locator, limits)
    total, docs, scores = page_of(store, "cases", locator.node, docs, sort, page)
    if not len(docs):
        return replace(found, total=total)
    passages = passages_of(store, "cases", locator, store.doc_infos(docs.tolist()))
    cases = listed(store, Scored(docs, scores), passages)
    counts = zip(cases, cited_by(store, docs).tolist(), strict=True)
    return replace(found, total=total, cases=cases, cited_by={c.id: int(n) for c, n in counts})


def _with_statutes(found: Found, store: Store, locator: Locator, page: slice) -> Found:
    docs = matches(store, "statutes", locator, NO_FILTER)
    total, docs, _ = page_of(store, "statutes", locator.node, docs, "relevance", page)
    infos = store.doc_infos(docs.tolist())
    passages = passages_of(store, "statutes", locator, infos)
    statutes = tuple(
        FoundStatute(text.id, text.act, text.number, text.heading, passages[doc])
        for doc in docs.tolist()
        if isinstance(text := infos[doc].document, Statute)
    )
    return replace(found, statutes=statutes, statute_total=total)
