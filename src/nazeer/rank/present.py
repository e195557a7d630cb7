"""A ranking to results that a person can check."""

import datetime
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

import numpy as np

from nazeer.compiled import I64, Kernel
from nazeer.index.entry import Card
from nazeer.index.store import Edges, Scored, Store
from nazeer.law import catalogue
from nazeer.law.codes import corresponds_to
from nazeer.rank.contract import Ranking
from nazeer.rank.filters import admits
from nazeer.records import Filters, Statute
from nazeer.results import (
    CaseResult,
    CaseWarning,
    Counterpart,
    LazyPassages,
    Passage,
    Scope,
    StatuteResult,
)

_MOST_APPLIED = 10


def scope(store: Store, filters: Filters) -> Scope:
    census = store.census()
    left_out = census.undated if filters.before or filters.after else 0
    return Scope(census.cases, census.statutes, census.earliest, census.latest, left_out)


def cases(
    store: Store, ranking: Ranking, filters: Filters, read: Callable[[int, str], Sequence[Passage]]
) -> tuple[CaseResult, ...]:
    """`read` gives the passages of a doc with a digest, when they are asked for."""
    originals = ranking.cases.docs.tolist()
    cards = store.cards(originals)
    citers, _ = _citers(store, ranking.similar, store.cited(ranking.similar), ranking.cases, 1000)
    against = warnings(store, cards)
    results = []
    for doc, score, cited_by in zip(originals, ranking.cases.scores.tolist(), citers, strict=True):
        card = cards[doc]
        if card.copies:
            group = [card, *sorted(store.cards(card.copies).values(), key=_by_id)]
            card = next((each for each in group if admits(filters, each.header)), card)
        header = card.header
        results.append(
            CaseResult(
                card.document.id,
                header.title,
                header.court,
                header.date,
                header.citations,
                score,
                LazyPassages(read, card.doc, card.digest),
                cited_by,
                tuple(sorted(store.ids(card.copies))) if card.copies else (),
                against.get(doc, ()),
                doc in ranking.named_cases,
            )
        )
    return tuple(results)


def warnings(store: Store, originals: Mapping[int, Card]) -> dict[int, tuple[CaseWarning, ...]]:
    """For those that have any: the publisher's note, then the courts' words by date."""
    found: dict[int, dict[tuple[str, int], CaseWarning]] = {}
    for doc, card in originals.items():
        for each in (card, *store.cards(card.copies).values()) if card.copies else (card,):
            if (status := each.header.status) and status.lower().startswith("negative"):
                note = CaseWarning("negative treatment, says the publisher", None, status)
                found[doc] = {("", 0): note}
    if links := store.adverse(list(originals)):
        citing = store.cards({link.citing for link in links})
        for link in sorted(links, key=lambda link: (*by_date(citing[link.citing]), link.position)):
            card, kind = citing[link.citing], link.kind or ""
            by = card.header
            warning = CaseWarning(
                kind, card.document.id, link.quote or "", by.title, by.court, by.date
            )
            found.setdefault(link.cited, {}).setdefault((kind, card.original), warning)
    return {doc: tuple(each.values()) for doc, each in found.items()}


def statutes(store: Store, ranking: Ranking) -> tuple[StatuteResult, ...]:
    handles, held = ranking.provisions.docs.tolist(), store.statutes()
    cards = store.cards([doc for handle in handles for doc in held.get(handle, ())])
    cited = store.provisions([handle for handle in handles if handle not in held])
    applied = store.applied(ranking.similar)
    citers, counts = _citers(store, ranking.similar, applied, ranking.provisions, _MOST_APPLIED)
    crossing = applied.mentions < 0
    results = []
    for at, (handle, score) in enumerate(
        zip(handles, ranking.provisions.scores.tolist(), strict=True)
    ):
        texts = sorted([cards[doc] for doc in held.get(handle, ())], key=named_first)
        text = texts[0].document if texts else None
        if isinstance(text, Statute):
            act, number = text.act, text.number
        else:
            text = None
            act, number = (
                cited[handle] if handle in cited or not ranking.name else ranking.name(handle)
            )
        heading, plain, others = _known(act, number) if act and number else (None, None, ())
        via: tuple[str, ...] = ()
        if others and len(edges := np.flatnonzero(crossing & (applied.targets == handle))):
            docs = ranking.similar[applied.starts.searchsorted(edges, "right") - 1]
            via = tuple(id for id in store.ids(docs.tolist()) if id in citers[at])
        results.append(
            StatuteResult(
                text.id if text else None,
                act,
                number,
                (text and text.heading) or heading,
                score,
                citers[at],
                counts[at],
                via,
                others,
                tuple([each.document.id for each in texts[1:]]),
                ranking.basis[at] if ranking.basis else ("text",),
                plain,
                bool(text and text.identified),
            )
        )
    return tuple(results)


@lru_cache(maxsize=1 << 14)
def _known(act: str, number: str) -> tuple[str | None, str | None, tuple[Counterpart, ...]]:
    return (
        catalogue.heading_of(act, number),
        catalogue.plain_of(act, number),
        counterparts(act, number),
    )


@lru_cache(maxsize=1 << 14)
def counterparts(act: str, number: str, clause: str | None = None) -> tuple[Counterpart, ...]:
    return tuple(
        Counterpart(each.act, each.number, each.clause, catalogue.heading_of(each.act, each.number))
        for each in corresponds_to(act, number, clause)
        if each.act
    )


def _by_id(card: Card) -> str:
    return card.document.id


def by_date(card: Card) -> tuple[datetime.date, bool, str]:
    return card.header.date or datetime.date.max, card.doc != card.original, card.digest


def named_first(card: Card) -> tuple[bool, str, str]:
    """Of two texts of a provision, show one that came with its name."""
    return getattr(card.document, "identified", False), card.digest, card.document.id


def _citers(
    store: Store, similar: I64, edges: Edges, shown: Scored, most: int
) -> tuple[list[tuple[str, ...]], list[int]]:
    """For each of those shown, the ids of its first citers, and how many it has."""
    size = len(shown.docs)
    ends, found = np.zeros(size + 1, np.int64), np.empty(len(edges.targets) + 1, np.int64)
    counts = np.zeros(size + 1, np.int64)
    total = _list_citers(
        similar, edges.starts, edges.targets, len(similar), shown.docs, size, most,
        counts, ends, found,
    )  # fmt: skip
    ids, bounds = tuple(store.ids(found[:total].tolist())), ends.tolist()
    return [ids[bounds[at] : bounds[at + 1]] for at in range(size)], counts.tolist()


@Kernel
def _list_citers(
    similar: I64, starts: I64, targets: I64, voters: int, shown: I64, size: int, most: int,
    counts: I64, ends: I64, found: I64,
) -> int:  # fmt: skip
    total = 0
    for at in range(size):
        voter, wanted, count = 0, shown[at], 0
        for edge in range(starts[voters]):
            if targets[edge] == wanted:
                while starts[voter + 1] <= edge:
                    voter += 1
                if count < most:
                    found[total] = similar[voter]
                    total += 1
                count += 1
        counts[at], ends[at + 1] = count, total
    return total
