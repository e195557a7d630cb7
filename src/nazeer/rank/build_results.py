"""A ranking to results that a person can check."""

import datetime
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from itertools import compress, repeat

import numpy as np
from msgspec.structs import replace

from nazeer.authorities import standing
from nazeer.authorities.benches import bench_sizes
from nazeer.authorities.provision_standing import grave_notes
from nazeer.authorities.provision_texts import is_current, is_cut_off, read_texts
from nazeer.kernels import F32, I64, Kernel, Mask, Matrix, Out
from nazeer.law import catalogue
from nazeer.law.codes import corresponds_to
from nazeer.law.forum import current_forum
from nazeer.rank.closeness import Fits
from nazeer.rank.contract import Ranking, Reasons
from nazeer.rank.filters import admits
from nazeer.rank.statute_cache import StoredStatutes
from nazeer.records import Filters, Provision
from nazeer.results import (
    CaseResult,
    CaseWarning,
    Counterpart,
    Lazy,
    Passage,
    Scope,
    StatuteResult,
)
from nazeer.store.entry import DocInfo
from nazeer.store.protocol import Edges, Store

_MOST_APPLIED = 10


def scope(store: Store, filters: Filters) -> Scope:
    stats = store.stats()
    left_out = stats.undated if filters.before or filters.after else 0
    forum = current_forum().name
    return Scope(stats.cases, stats.statutes, stats.earliest, stats.latest, left_out, forum)


def cases(
    store: Store, ranking: Ranking, filters: Filters, read: Callable[[int, str], Sequence[Passage]]
) -> tuple[CaseResult, ...]:
    """`read` gives the passages of a doc with a digest, when they are asked for."""
    originals = ranking.cases.docs.tolist()
    infos = store.doc_infos(originals)
    citers = citers_of(store, ranking.voters.docs, ranking.voters.cited, ranking.cases.docs, 1000)
    against = warnings(store, infos)
    benches, forum = bench_sizes(store, infos.values()), current_forum()
    fits, results = Fits(store, ranking, ranking.voters.docs, originals), []
    scores = ranking.cases.scores.tolist()
    for doc, score, (cited_by, _, _) in zip(originals, scores, citers, strict=True):
        info = infos[doc]
        if info.copies:
            copies = sorted(store.doc_infos(info.copies).values(), key=lambda c: c.document.id)
            info = next((each for each in (info, *copies) if admits(filters, each.header)), info)
        header = info.header
        results.append(
            CaseResult(
                info.document.id,
                header.title,
                header.court,
                header.date,
                header.citations,
                score,
                Lazy(partial(read, info.doc, info.digest)),
                cited_by,
                tuple(sorted(store.ids(info.copies))) if info.copies else (),
                against.get(doc, ()),
                doc in ranking.named_cases,
                header.bench or benches[doc],
                header.outcome,
                forum.binding(header.court),
                fits(doc, cited_by, named=doc in ranking.named_cases),
            )
        )
    return tuple(results)


def warnings(store: Store, docs: Iterable[int]) -> dict[int, tuple[CaseWarning, ...]]:
    """The warnings of each judgment that has any."""
    wanted = np.fromiter(docs, np.int64)
    numbers = dict(zip(wanted.tolist(), store.authority_of(wanted).tolist(), strict=True))
    found = standing.warnings(store, store.authorities(numbers.values()).values())
    return {doc: found[number] for doc, number in numbers.items() if number in found}


def statutes(store: Store, stored: StoredStatutes, ranking: Ranking) -> tuple[StatuteResult, ...]:
    (provision_ids, scores), voters = ranking.provisions, ranking.voters
    known, wanted = stored.described, provision_ids.tolist()
    if missing := [provision_id for provision_id in wanted if provision_id not in known]:
        known.update(_described(store, ranking, missing))
    citers = citers_of(store, voters.docs, voters.applied, provision_ids, _MOST_APPLIED)
    bases = ranking.basis or repeat(Reasons())
    results = []
    for id, score, (ids, count, via), why in zip(wanted, scores, citers, bases, strict=False):
        result = replace(
            known[id],
            score=float(score),
            applied_in=ids,
            applied_count=count,
            via_counterpart=via,
            basis=why.basis,
            fit=why.fit,
            matter=why.matter,
        )
        if (named := ranking.named_provisions.get(id)) and named.clause:
            others = counterparts(named.act, named.number, named.clause)
            result = replace(result, clause=named.clause, corresponds_to=others)
        results.append(result)
    return tuple(results)


def _described(
    store: Store, ranking: Ranking, provision_ids: list[int]
) -> dict[int, StatuteResult]:
    """Results for some provisions, with only the fields that do not depend on the situation."""
    docs = store.statutes()
    cited = store.provisions([each for each in provision_ids if each not in docs])
    all_texts = read_texts(store, [docs.get(each, ()) for each in provision_ids])
    names = [
        (texts[0].statute.act, texts[0].statute.number)
        if texts
        else ranking.name(id)
        if ranking.name and id not in cited
        else cited[id]
        for id, texts in zip(provision_ids, all_texts, strict=True)
    ]
    provisions = [Provision(act, number or "") for act, number in names]
    notes = grave_notes(store, list(zip(provisions, all_texts, strict=True)))
    results = {}
    for at, provision_id in enumerate(provision_ids):
        (act, number), texts = names[at], all_texts[at]
        text = texts[0].statute if texts else None
        plain = catalogue.plain_of(act, number) if act and number else None
        results[provision_id] = StatuteResult(
            id=text.id if text else None,
            act=act,
            number=number,
            heading=(text and text.heading)
            or (catalogue.heading_of(act, number) if number else None),
            score=0.0,
            applied_in=(),
            applied_count=0,
            via_counterpart=(),
            corresponds_to=counterparts(act, number) if act and number else (),
            copies=tuple(each.statute.id for each in texts[1:]),
            basis=(),
            plain_words=plain if not text or is_current(text) else None,
            identified=bool(text and text.identified),
            standing=notes[at],
            cut_off=bool(texts) and is_cut_off(texts[0].words),
        )
    return results


@lru_cache(maxsize=1 << 14)
def counterparts(act: str, number: str, clause: str | None = None) -> tuple[Counterpart, ...]:
    return tuple(
        Counterpart(each.act, each.number, each.clause, catalogue.heading_of(each.act, each.number))
        for each in corresponds_to(act, number, clause)
        if each.act
    )


def by_date(info: DocInfo) -> tuple[datetime.date, bool, str]:
    return info.header.date or datetime.date.max, info.doc != info.original, info.digest


def citers_of(
    store: Store, voters: I64, edges: Edges | None, shown: I64, most: int
) -> list[tuple[tuple[str, ...], int, tuple[str, ...]]]:
    """For each result: its first citers' ids, their count, and those citing only a counterpart."""
    if edges is None:
        return [((), 0, ())] * len(shown)
    tallies, found = np.zeros((len(shown), 2), np.int64), np.empty(len(edges.targets), np.int64)
    by_counterpart = np.empty(len(found), np.bool_)
    total = _list_citers(voters, *edges, shown, most, tallies, found, by_counterpart)
    ids, end, results = tuple(store.ids(found[:total].tolist())), 0, []
    for count, indirect in tallies.tolist():
        start, end = end, end + min(count, most)
        via = tuple(compress(ids[start:end], by_counterpart[start:end])) if indirect else ()
        results.append((ids[start:end], count, via))
    return results


@Kernel
def _list_citers(
    voters: I64,
    starts: I64,
    targets: I64,
    mentions: F32,
    shown: I64,
    most: int,
    tallies: Out[Matrix[I64]],
    found: Out[I64],
    by_counterpart: Out[Mask],
) -> int:
    """List up to `most` citers of each result. A tally is (citers, those by a counterpart)."""
    total = 0
    for at in range(len(shown)):
        wanted, count, voter, edge = shown[at], 0, 0, 0
        for each in range(starts[len(voters)]):
            count += targets[each] == wanted
        for _ in range(min(count, most)):
            while targets[edge] != wanted:
                edge += 1
            while starts[voter + 1] <= edge:
                voter += 1
            found[total], by_counterpart[total] = voters[voter], mentions[edge] < 0
            tallies[at, 1] += by_counterpart[total]
            total, edge = total + 1, edge + 1
        tallies[at, 0] = count
    return total
