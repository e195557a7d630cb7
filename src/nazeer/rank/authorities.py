"""Ranks authorities: the similar judgments and all that they cite, with or without text."""

import datetime
from collections.abc import Sequence

import numpy as np

from nazeer.authorities.resolve import identify
from nazeer.index.hash_table import Table
from nazeer.kernels import F32, I64, Mask
from nazeer.rank.closeness import close_authorities
from nazeer.rank.contract import AuthorityRanking, Voters
from nazeer.rank.features.authorities import PROMISE, authority_features
from nazeer.rank.features.contexts import ContextCache
from nazeer.rank.model import LOWEST, STEP, Features, sum_by, top_k
from nazeer.rank.retrieve import Evidence
from nazeer.rank.weights import authority_models
from nazeer.store.authorities import AuthorityFeatures, number_of
from nazeer.store.entry import name_key
from nazeer.store.protocol import NO_FILTER, IndexFilter, Scored, Store


def rank_authorities(
    store: Store,
    evidence: Evidence,
    cases: Scored,
    cache: ContextCache,
    depth: int,
    topic: IndexFilter = NO_FILTER,
) -> AuthorityRanking:
    """`cases` is the ranking of stored judgments.

    Given a `topic`, an authority must pass that filter or be cited by a voter that does.
    """
    index_filter = evidence.situation.index_filter
    size = max(evidence.settings.shortlisted, depth)
    # Otherwise, which candidates count depends on what the store knows of each.
    most = size if index_filter == topic == NO_FILTER and evidence.has_all_voters else None
    features, known, cited = authority_features(store, evidence, cases, cache, topic, most)
    model = authority_models()[evidence.kind.name.lower()]
    # An unfinished add may have left a judgment without its authority, whose number is then 0.
    passing = admitted(store, features.items, index_filter, known) & (features.items > 0)
    on_topic = known.docs > 0
    if topic != NO_FILTER:
        on_topic[on_topic] = store.allowed(known.docs[on_topic], topic)
    passing &= on_topic | (features.row("similar citers") > 0)
    kept = shortlist(features, passing, size)
    scores = np.full(len(kept), LOWEST, np.float32)
    scores[kept] = model(features.only(kept), use_network=evidence.has_all_voters)
    if topic != NO_FILTER:
        scores[kept] += _reliance(store, features.items, known.citers, topic)[kept]
    # With few voters, one stray citation can outweigh a judgment on the same facts.
    close_first = topic == NO_FILTER and not evidence.has_all_voters
    top = top_k(scores, features.items, max(depth, len(scores)) if close_first else depth)
    order = features.items[top].tolist()
    ranks = evidence.settings.best_case_ranks if topic == NO_FILTER else ()
    if ranks and features.row("case score").max(initial=LOWEST) >= evidence.settings.sure_case:
        ranks = (1, *ranks[1:])
    best_cases = store.authority_of(cases.docs[: len(ranks)]).tolist()
    for number, rank in zip(best_cases, ranks, strict=False):
        if number and number not in order[:rank]:
            order = moved(order, [number], rank - 1)
    if close_first:
        close = close_authorities(evidence, features.items, known.docs, cited)
        order.sort(key=lambda number: number not in close)
    named = _named(store, evidence)
    order = moved(order, [*_leading(store, evidence, features), *named], 0)[:depth]
    return AuthorityRanking(
        in_order(order, scores[top]), tuple(named), Voters(evidence.voters, cited, None)
    )


def shortlist(features: Features, passing: Mask, size: int) -> Mask:
    """The most promising of those that pass. The model is fitted on these alone, for speed."""
    promise = np.where(passing, PROMISE(features), np.float32(LOWEST))
    kept = np.zeros(len(passing), np.bool_)
    kept[top_k(promise, features.items, size)] = True
    return kept


def admitted(
    store: Store, numbers: I64, index_filter: IndexFilter, known: AuthorityFeatures | None = None
) -> Mask:
    """Whether each authority is known to pass. One without text has no judges or provisions."""
    if index_filter == NO_FILTER:
        return np.ones(len(numbers), np.bool_)
    before, after = index_filter.before, index_filter.after
    known = known or store.authority_features(numbers, before)
    stored, years = known.docs > 0, known.years
    passing = ~stored
    for group in index_filter.terms:
        courts = [number_of(c) for c in store.names("court") if name_key("court", c) in group]
        passing &= np.isin(known.courts, np.array(courts, np.int64))
    if index_filter.bench:
        passing &= known.benches >= index_filter.bench.least
    if before:
        passing &= years <= before.year
    if after:
        passing &= years >= after.year
    doubtful = np.isin(years, [0, *(each.year for each in (before, after) if each)])
    if len(places := np.flatnonzero(passing & doubtful)) and (before or after):
        infos = store.authorities(numbers[places].tolist())
        for at, number in zip(places.tolist(), numbers[places].tolist(), strict=True):
            date = infos[number].date if number in infos else None
            passing[at] = _in_time(date, years.item(at), known.citers[at] > 0, index_filter)
    passing[stored] = store.allowed(known.docs[stored], index_filter)
    return passing


def moved(order: Sequence[int], numbers: Sequence[int], place: int) -> list[int]:
    """The order with these authorities put at one place, whether or not it had them."""
    rest = [number for number in order if number not in numbers]
    return [*rest[:place], *dict.fromkeys(numbers), *rest[place:]]


def in_order(order: Sequence[int], scores: F32) -> Scored:
    """Give falling scores to an order that rules have changed: each place keeps its score."""
    extra = np.arange(1, len(order) - len(scores) + 1, dtype=np.float32)
    lower = scores.min(initial=0) - STEP * extra
    return Scored(np.array(order, np.int64), np.concatenate([scores[: len(order)], lower]))


def _reliance(store: Store, numbers: I64, citers: F32, topic: IndexFilter) -> F32:
    """High for an authority that many judgments on the topic cite, and few others.

    Without this, one long judgment on the topic brings in all the famous cases that it surveys.
    """
    cited = store.authority_edges(store.docs_matching((), topic))
    places = Table(numbers).find(cited.targets)
    on_topic = sum_by(places[places >= 0], np.minimum(cited.weights, 1)[places >= 0], len(numbers))
    share = np.minimum((on_topic + 0.5) / (citers + 1), 1)
    return np.asarray(np.log1p(on_topic) + 2 * np.log(share), np.float32)


def _in_time(date: datetime.date | None, year: int, is_cited: bool, limits: IndexFilter) -> bool:
    """`is_cited` by a judgment from before the limit, which shows that it is from before it too."""
    before, after = limits.before, limits.after
    if date:
        return (not before or date < before) and (not after or date >= after)
    is_early = not before or is_cited or 0 < year < before.year
    return is_early and (not after or datetime.date(year or 1, 1, 1) >= after)


def _named(store: Store, evidence: Evidence) -> list[int]:
    found = evidence.situation.cites
    numbers = identify(store, found.references) if found and found.references else []
    named = np.fromiter(dict.fromkeys(filter(None, numbers)), np.int64)
    return list(named[admitted(store, named, evidence.situation.index_filter)].tolist())


def _leading(store: Store, evidence: Evidence, features: Features) -> list[int]:
    """The judgments to steer towards, and one that the query nearly copies.

    The model has met neither, since a mined query's source is hidden.
    """
    docs = list(evidence.situation.like)
    margin = features.row("own margin").max(initial=0)
    if evidence.has_all_voters and margin >= evidence.settings.near_copy:
        docs.append(evidence.voters.item(0))
    if not docs:
        return []
    numbers = store.authority_of(np.array(docs, np.int64))
    passing = admitted(store, numbers, evidence.situation.index_filter)
    return list(numbers[passing & (numbers > 0)].tolist())
