"""Training examples: the ranker's candidates and features for queries whose answers are known."""

import random
from collections.abc import Iterator, Sequence
from datetime import timedelta
from pathlib import Path
from typing import cast

import numpy as np

from nazeer.collection import Collection
from nazeer.index.analyser import tokens
from nazeer.rank.contract import Depth, Situation
from nazeer.rank.default import default
from nazeer.rank.features.cases import case_features
from nazeer.rank.features.phrases import phrase_features
from nazeer.rank.features.provisions import ProvisionCandidates, provision_features
from nazeer.rank.model import LOWEST, Model
from nazeer.rank.retrieve import QueryKind, query_kind, retrieve
from nazeer.rank.settings import Settings
from nazeer.rank.statute_cache import StatuteCache
from nazeer.rank.weights import Fitted
from nazeer.store.protocol import NO_FILTER, IndexFilter, Store
from nazeer.training.dataset import KnownQuery
from nazeer.training.holdout import HoldoutStore
from nazeer.training.ranking_model import TrainingExample, average_precision, example

SNIPPETS = "snippets"


def case_examples(
    queries: Sequence[KnownQuery], fitted: Fitted, *, drafts: bool, first: Model | None = None
) -> Iterator[TrainingExample]:
    """Each query twice: among earlier judgments only, and in its whole collection.

    The second has later judgments to vote and to distract, as when someone researches an old
    dispute. It hides the source, the judgments of its day, and those that cite it.
    Given a `first` model, an example has only that model's top cases, with phrase features.
    """
    for each in queries:
        situation, name, date = each.situation, _name(each.collection), each.query.date
        if each.mature and each.cases and drafts == (query_kind(situation) is QueryKind.DRAFT):
            with each.collection.reading() as store:
                yield _case_example(store, situation, fitted, each.cases, name, first)
                day = store.docs_matching((), IndexFilter(date + timedelta(1), date)).tolist()
                citing = [link.citing for link in store.links_to(day)]
                hidden = {info.original for info in store.doc_infos(day + citing).values()}
                holdout = cast(Store, HoldoutStore(store, np.array(sorted(hidden))))
                whole = situation._replace(index_filter=NO_FILTER)
                yield _case_example(holdout, whole, fitted, each.cases, f"{name}, whole", first)


def _case_example(
    store: Store,
    situation: Situation,
    fitted: Fitted,
    answers: frozenset[int],
    group: str,
    first: Model | None,
) -> TrainingExample:
    evidence = retrieve(store, situation, query_kind(situation), fitted)
    features, ties, _ = case_features(store, evidence)
    allowed = store.allowed(features.items, situation.index_filter)
    if first:
        scores = np.where(allowed, first(features), np.float32(LOWEST))
        top, features = phrase_features(store, evidence, features, scores, ties)
        allowed = allowed[top]
    return example(features, allowed, answers, group)


def provision_examples(queries: Sequence[KnownQuery], fitted: Fitted) -> Iterator[TrainingExample]:
    cache = StatuteCache()
    for each in queries:
        if each.mature and each.provisions:
            with each.collection.reading() as store:
                evidence = retrieve(store, each.situation, QueryKind.FACTS, fitted)
                found = provision_features(store, cache.get(store), evidence)
            yield _provision_example(found, _provision_ids(each), _name(each.collection))


def snippet_case_map(queries: Sequence[KnownQuery], fitted: Fitted, settings: Settings) -> float:
    """MAP of the whole ranker's top 100 cases for the snippets, to measure hand-set numbers."""
    precisions, cache = [], StatuteCache()
    for each in queries:
        if each.mature and each.cases:
            with each.collection.reading() as store:
                docs = default(
                    store, _snippet(each), Depth(100, 0), cache, fitted, settings
                ).cases.docs
            precisions.append(average_precision(np.isin(docs, list(each.cases)), len(each.cases)))
    return float(np.mean(precisions))


def _snippet(query: KnownQuery) -> Situation:
    """Thirty words from the facts: a short query in a lawyer's wording rather than a client's."""
    text = snippet_of(query.query.text)
    return Situation(text, tokens(text).terms, query.situation.index_filter)


def snippet_of(facts: str) -> str:
    words = facts.split()
    start = random.Random(facts).randrange(len(words) - 30)
    return " ".join(words[start : start + 30])


def _provision_example(
    found: ProvisionCandidates, answers: frozenset[int], group: str
) -> TrainingExample:
    return example(found.features, ~found.counterpart_only, answers, group)


def _provision_ids(query: KnownQuery) -> frozenset[int]:
    return frozenset(each.provision_id for each in query.provisions)


def _name(collection: Collection) -> str:
    return Path(collection.location).name
