"""A provision's leading authorities: those on which the judgments that apply it rely."""

from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from nazeer.cite.scan import Scan
from nazeer.index.analyser import tokens
from nazeer.index.provisions import filter_keys, provision_id
from nazeer.kernels import F32, I64, Mask
from nazeer.law import catalogue
from nazeer.law.acts import label, with_clause
from nazeer.law.courts import level_of
from nazeer.rank.authorities import rank_authorities
from nazeer.rank.cases import rank_cases
from nazeer.rank.contract import NOTHING, AuthorityRanking, Ranking, Situation
from nazeer.rank.features.contexts import ContextCache
from nazeer.rank.model import top_k
from nazeer.rank.retrieve import QueryKind, retrieve
from nazeer.rank.weights import shipped
from nazeer.records import Provision
from nazeer.store.protocol import NO_FILTER, IndexFilter, Scored, Store

_CANDIDATES = 80
_DWELLS, _LOWER_COURT = 3, 2
"""What it counts for that a case's own text is the one most about the provision, and against a
case that it is not the highest court's. A tenfold rise in citers on the provision counts 2.3."""


class Applying(NamedTuple):
    ranked: Scored
    via_counterpart: Mask
    """Marks the judgments that cite only the counterpart."""


def leading(
    store: Store, provision: Provision, depth: int, index_filter: IndexFilter = NO_FILTER
) -> Ranking:
    """A search for its name and heading, in which only judgments that cite it have a say."""
    act, number = provision.act, provision.number
    name = label(act, with_clause(number, provision.clause))
    text = f"{name}. {catalogue.heading_of(act, number) or ''}"
    cites = Scan([replace(provision, text="", start=0, end=0)], [], [])
    situation = Situation(text, tokens(text).terms, index_filter, cites=cites)
    # As for facts, many judgments' reliance matters more than any one matching passage.
    evidence = retrieve(store, situation, QueryKind.FACTS, shipped())
    if not len(evidence.voters):
        return Ranking(authorities=AuthorityRanking(NOTHING))
    cases, _ = rank_cases(store, evidence, evidence.settings.cases_for_authorities)
    topic = IndexFilter(index_filter.before, terms=(filter_keys(provision),))
    found = rank_authorities(store, evidence, cases, ContextCache(), max(depth, _CANDIDATES), topic)
    numbers, scores = found.ranked
    scores = scores + _weight(store, provision, numbers)
    top = top_k(scores, numbers, depth)
    ranked = Scored(numbers[top], scores[top])
    return Ranking(query=evidence.query, authorities=found._replace(ranked=ranked))


def applying(store: Store, provision: Provision) -> Applying:
    """Rank the judgments that cite a provision.

    One ranks higher the more it mentions the provision and the more it is cited, especially by
    other judgments on that provision.
    """
    if not provision.act or not provision.number:
        return Applying(NOTHING, np.empty(0, np.bool_))
    citing = store.docs_matching([filter_keys(provision)])
    applied = store.applied(citing)
    edges = np.flatnonzero(applied.targets == provision_id(provision.act, provision.number))
    rows = applied.starts.searchsorted(edges, "right") - 1
    totals = np.append(0, np.cumsum(abs(applied.mentions), dtype=np.float64))
    mentions, in_all = applied.mentions[edges], np.diff(totals[applied.starts])[rows]
    docs, originals = citing[rows], store.originals(citing[rows])
    order = np.lexsort((store.doc_features(docs).ties, docs != originals))
    once = order[np.unique(originals[order], return_index=True)[1]]
    docs, originals, mentions, in_all = docs[once], originals[once], mentions[once], in_all[once]
    followers = np.sort(store.cited(docs).targets)
    followed = followers.searchsorted(originals, "right") - followers.searchsorted(originals)
    ties, citers = store.doc_features(originals)
    weight = np.log1p(abs(mentions)) * (abs(mentions) / in_all) ** 0.25
    scores = weight * (0.5 + np.log1p(followed) + 0.25 * np.log1p(citers))
    order = np.lexsort((ties, -scores))
    return Applying(Scored(docs[order], scores[order].astype(np.float32)), mentions[order] < 0)


def _weight(store: Store, provision: Provision, numbers: I64) -> F32:
    """What sets a leading case apart from the many that one similar judgment happens to list."""
    docs, scores = applying(store, provision).ranked
    own = dict(zip(store.authority_of(docs).tolist(), scores / scores.max(initial=0), strict=True))
    cited = np.sort(store.authority_edges(docs).targets)
    citers = cited.searchsorted(numbers, "right") - cited.searchsorted(numbers)
    infos = store.authorities(numbers.tolist())
    highest = {n for n, info in infos.items() if (level_of(info.court) or 0) > 1}
    weights = [
        _DWELLS * own.get(n, 0) - _LOWER_COURT * (n not in highest) for n in numbers.tolist()
    ]
    return np.asarray(np.log(np.maximum(citers, 1)) + weights, np.float32)
