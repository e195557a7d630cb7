"""A ranking of authorities to results that a person can check."""

import datetime
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np
from msgspec.structs import astuple, replace

from nazeer.authorities.describe import describe
from nazeer.authorities.statements import Citers, Relevance
from nazeer.rank.authorities import admitted, in_order, moved
from nazeer.rank.build_results import citers_of
from nazeer.rank.closeness import Fits
from nazeer.rank.contract import AuthorityRanking, Ranking
from nazeer.results import (
    Authority,
    CaseResult,
    Lazy,
    Passage,
    Pinpoint,
    RankedAuthority,
    Statement,
)
from nazeer.store.authorities import number_of
from nazeer.store.protocol import IndexFilter, Scored, Store


class Readers(NamedTuple):
    """What reads a result's words when they are asked for."""

    open_store: Callable[[], AbstractContextManager[Store]]
    passages: Callable[[int, str], Sequence[Passage]]
    """Of a doc with a digest."""
    relevance: Relevance | None


def authorities(
    store: Store,
    ranking: Ranking,
    cases: Sequence[CaseResult],
    index_filter: IndexFilter,
    top: int,
    readers: Readers,
) -> tuple[RankedAuthority, ...]:
    """A ranker that knows only documents gives the authorities of its cases."""
    own = Scored(store.authority_of(ranking.cases.docs), ranking.cases.scores)
    (numbers, scores), named, voters = ranking.authorities or AuthorityRanking(own)
    described = describe(store, numbers.tolist(), index_filter.before)
    order = list(described)
    if ranking.authorities:
        order = _below_overrulers(store, described, named, index_filter)[:top]
    numbers, scores = in_order(order, scores)
    infos = store.authorities(order)
    documents = store.doc_infos(filter(None, (info.doc for info in infos.values())))
    similar = citers_of(store, voters.docs, voters.cited, numbers, len(voters.docs))
    shown = {case.id: case.passages for case in cases}
    fits = Fits(store, ranking, voters.docs, (each.original for each in documents.values()))
    results = []
    for number, score, (ids, _, _) in zip(order, scores.tolist(), similar, strict=True):
        authority, text = described[number], documents.get(infos[number].doc or 0)
        said = _Said(readers, number, index_filter.before, ids)
        passages = shown.get(authority.id or "")
        if passages is None:
            passages = Lazy(partial(readers.passages, text.doc, text.digest)) if text else ()
        result = RankedAuthority(
            *astuple(authority),
            score=score,
            named=number in named,
            cited_by_similar=ids,
            passages=passages,
            copies=tuple(sorted(store.ids(text.copies))) if text and text.copies else (),
            fit=fits(text.original if text else None, ids, named=number in named),
        )
        results.append(
            replace(result, statements=Lazy(said.statements), pinpoints=Lazy(said.pinpoints))
        )
    return tuple(results)


def read_now(result: RankedAuthority) -> RankedAuthority:
    """The result with all its words read, for use after the store is closed."""
    return replace(
        result,
        statements=tuple(result.statements),
        pinpoints=tuple(result.pinpoints),
        passages=tuple(result.passages),
    )


def _below_overrulers(
    store: Store, described: dict[int, Authority], named: Sequence[int], index_filter: IndexFilter
) -> list[int]:
    """The order, with each wholly overruled case below its overruler, which joins `described`.

    A case that the query names keeps its place, and its overruler comes next.
    """
    order = list(described)
    for number in list(order):
        overruler = _overruler(described[number])
        if not overruler or not admitted(store, np.array([overruler], np.int64), index_filter)[0]:
            continue
        if overruler not in described:
            described |= describe(store, [overruler], index_filter.before)
        place = max(order.index(number), len(named))
        if overruler in described and overruler not in order[:place]:
            order = moved(order, [overruler], place)
    return order


def _overruler(authority: Authority) -> int | None:
    """The case that most of its warnings name as having wholly overruled or reversed it."""
    keys = [
        each.overruler_key
        for each in authority.warnings
        if each.kind in ("overruled", "reversed") and each.overruler_key and not each.partly
    ]
    return number_of(max(keys, key=keys.count)) if keys else None


class _Said:
    """What courts say of one authority. Its citers are read once, for both kinds of result."""

    def __init__(
        self, readers: Readers, number: int, before: datetime.date | None, similar: Sequence[str]
    ) -> None:
        self._readers, self._asked = readers, (number, before, similar)

    @cached_property
    def _read(self) -> tuple[Sequence[Statement], Sequence[Pinpoint]]:
        with self._readers.open_store() as store:
            citers = Citers(store, *self._asked)
            return citers.statements(relevance=self._readers.relevance), citers.pinpoints()

    def statements(self) -> Sequence[Statement]:
        return self._read[0]

    def pinpoints(self) -> Sequence[Pinpoint]:
        return self._read[1]
