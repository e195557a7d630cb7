"""A ranking to results that a person can check."""

import datetime
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import compress, repeat

import numpy as np
from msgspec.structs import replace

from nazeer.compiled import F32, I64, U8, Kernel
from nazeer.index.entry import Card
from nazeer.index.store import Edges, Store
from nazeer.law import catalogue
from nazeer.law.codes import corresponds_to
from nazeer.law.headings import heading_words
from nazeer.rank.contract import Ranking
from nazeer.rank.filters import admits
from nazeer.rank.held import held
from nazeer.records import Document, Filters, Statute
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
    citers = _citers(store, ranking.voters.docs, ranking.voters.cited, ranking.cases.docs, 1000)
    against = warnings(store, cards)
    results = []
    for doc, score, (cited_by, _, _) in zip(
        originals, ranking.cases.scores.tolist(), citers, strict=True
    ):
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
    (handles, scores), voters = ranking.provisions, ranking.voters
    known, wanted = held(store).described, handles.tolist()
    if missing := [handle for handle in wanted if handle not in known]:
        known.update(_described(store, ranking, missing))
    citers = _citers(store, voters.docs, voters.applied, handles, _MOST_APPLIED)
    bases = ranking.basis or repeat(("text",))
    results = []
    for handle, score, (ids, count, via), basis in zip(
        wanted, scores.tolist(), citers, bases, strict=False
    ):
        result = replace(
            known[handle], score=score, applied_in=ids, applied_count=count, via_counterpart=via,
            basis=basis,
        )  # fmt: skip
        if (named := ranking.named_provisions.get(handle)) and named.clause:
            others = counterparts(named.act, named.number, named.clause)
            result = replace(result, clause=named.clause, corresponds_to=others)
        results.append(result)
    return tuple(results)


def _described(store: Store, ranking: Ranking, handles: list[int]) -> dict[int, StatuteResult]:
    """All that is said of some provisions, whatever the situation."""
    docs = store.statutes()
    cards = store.cards([doc for handle in handles for doc in docs.get(handle, ())])
    cited = store.provisions([handle for handle in handles if handle not in docs])
    results = {}
    id: str | None
    for handle in handles:
        texts = sorted([cards[doc] for doc in docs.get(handle, ())], key=named_first)
        if texts and isinstance(text := texts[0].document, Statute):
            id, act, number, heading = text.id, text.act, text.number, text.heading
        else:
            id = heading = None
            act, number = (
                ranking.name(handle) if ranking.name and handle not in cited else cited[handle]
            )
        plain = catalogue.plain_of(act, number) if act and number else None
        results[handle] = StatuteResult(
            id=id,
            act=act,
            number=number,
            heading=heading or (catalogue.heading_of(act, number) if number else None),
            score=0.0,
            applied_in=(),
            applied_count=0,
            via_counterpart=(),
            corresponds_to=counterparts(act, number) if act and number else (),
            copies=tuple(each.document.id for each in texts[1:]),
            basis=(),
            plain_words=plain if not texts or is_current(texts[0].document) else None,
            identified=bool(texts) and named_first(texts[0])[0],
        )
    return results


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


def named_first(card: Card) -> tuple[bool, bool, str, str]:
    """Of two texts of a provision, show one that came with its name, and is not an old version."""
    text = card.document
    return getattr(text, "identified", False), not is_current(text), card.digest, text.id


def is_current(text: Document) -> bool:
    """Amendments give old numbers to new subjects. The heading then shares no word with ours."""
    if not isinstance(text, Statute) or not text.heading or not text.number:
        return True
    ours = heading_words(catalogue.heading_of(text.act, text.number) or "")
    return not ours or not ours.isdisjoint(heading_words(text.heading))


def _citers(
    store: Store, voters: I64, edges: Edges | None, shown: I64, most: int
) -> list[tuple[tuple[str, ...], int, tuple[str, ...]]]:
    """For each shown: its first citers' ids, how many it has, and which cite only a counterpart."""
    if edges is None:
        return [((), 0, ())] * len(shown)
    tallies, found = np.zeros((len(shown), 2), np.int64), np.empty(len(edges.targets), np.int64)
    crossed = np.empty(len(found), np.uint8)
    total = _list_citers(
        voters, len(voters), *edges, shown, len(shown), most, tallies, found, crossed
    )
    ids, end, results = tuple(store.ids(found[:total].tolist())), 0, []
    for count, crossing in tallies.tolist():
        start, end = end, end + min(count, most)
        via = tuple(compress(ids[start:end], crossed[start:end])) if crossing else ()
        results.append((ids[start:end], count, via))
    return results


@Kernel
def _list_citers(
    voters: I64, size: int, starts: I64, targets: I64, mentions: F32, shown: I64, places: int,
    most: int, tallies: I64, found: I64, crossed: U8,
) -> int:  # fmt: skip
    total = 0
    for at in range(places):
        wanted, count, voter, edge = shown[at], 0, 0, 0
        for each in range(starts[size]):
            count += targets[each] == wanted
        for _ in range(min(count, most)):
            while targets[edge] != wanted:
                edge += 1
            while starts[voter + 1] <= edge:
                voter += 1
            found[total], crossed[total] = voters[voter], mentions[edge] < 0
            tallies[2 * at + 1] += crossed[total]
            total, edge = total + 1, edge + 1
        tallies[2 * at] = count
    return total
