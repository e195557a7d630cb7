"""Running the ranker's first stage on known queries, to see its signals beside the answers."""

import random
from collections.abc import Iterator, Sequence
from datetime import timedelta
from pathlib import Path
from typing import cast

import numpy as np

from nazeer.collection import Collection
from nazeer.evaluate.situations import LaySituation
from nazeer.index.analyser import tokens
from nazeer.rank.contract import Situation
from nazeer.rank.features.cases import DRAFT_TERMS, case_features
from nazeer.rank.features.phrases import phrase_features
from nazeer.rank.features.provisions import provision_features
from nazeer.rank.model import LOWEST, Features, Model
from nazeer.rank.retrieve import gather
from nazeer.rank.weights import Fitted
from nazeer.store.protocol import NO_FILTER, IndexFilter, Store
from nazeer.training.dataset import Example
from nazeer.training.holdout import Hiding
from nazeer.training.ranking_model import TrainingExample, example

LAY, SNIPPETS = "lay situations", "snippets"


def case_examples(
    examples: Sequence[Example], fitted: Fitted, *, drafts: bool, first: Model | None = None
) -> Iterator[TrainingExample]:
    """Each query twice: among earlier judgments only, and in its whole collection.

    The second has later judgments to vote and to distract, as when someone researches an old
    dispute. It hides the source, the judgments of its day, and those that cite it.
    Given a `first` model, a lesson has only that model's leaders, with their phrases.
    """
    for each in examples:
        situation, name, date = each.situation, _name(each.collection), each.query.date
        if each.mature and each.cases and drafts == (len(situation.terms) >= DRAFT_TERMS):
            with each.collection.reading() as store:
                yield _case_example(store, situation, fitted, each.cases, name, first)
                day = store.docs_matching((), IndexFilter(date + timedelta(1), date)).tolist()
                citing = [link.citing for link in store.links_to(day)]
                hidden = {info.original for info in store.doc_infos(day + citing).values()}
                hiding = cast(Store, Hiding(store, np.array(sorted(hidden))))
                whole = situation._replace(limits=NO_FILTER)
                yield _case_example(hiding, whole, fitted, each.cases, f"{name}, whole", first)


def _case_example(
    store: Store, situation: Situation, fitted: Fitted, answers: frozenset[int], group: str,
    first: Model | None,
) -> TrainingExample:  # fmt: skip
    evidence = gather(store, situation, fitted)
    features, ties, _ = case_features(store, situation, evidence, fitted)
    allowed = store.allowed(features.items, situation.limits)
    if first:
        scores = np.where(allowed, first(features), np.float32(LOWEST))
        top, features = phrase_features(store, evidence.query, features, scores, ties)
        allowed = allowed[top]
    return example(features, allowed, answers, group)


def provision_examples(examples: Sequence[Example], fitted: Fitted) -> Iterator[TrainingExample]:
    for each in examples:
        if each.mature and each.provisions:
            with each.collection.reading() as store:
                features = _provisions(store, each.situation, fitted, False, False)
            yield _provision_example(features, _provision_ids(each), _name(each.collection))


def snippet_examples(
    examples: Sequence[Example], fitted: Fitted, encoding: bool
) -> Iterator[TrainingExample]:
    """Thirty words from the facts: a short query in a lawyer's wording rather than a client's."""
    for each in examples:
        if each.mature and each.provisions:
            words = each.query.text.split()
            start = random.Random(each.query.text).randrange(len(words) - 30)
            text = " ".join(words[start : start + 30])
            situation = Situation(text, tokens(text).terms, each.situation.limits)
            with each.collection.reading() as store:
                source = np.fromiter(store.lookup([each.query.id]).values(), np.int64)
                hiding = cast(Store, Hiding(store, source))
                features = _provisions(hiding, situation, fitted, True, encoding)
            yield _provision_example(features, _provision_ids(each), SNIPPETS)


def lay_examples(
    collection: Collection, situations: Sequence[LaySituation], fitted: Fitted, encoding: bool
) -> Iterator[TrainingExample]:
    for each in situations:
        situation = Situation(each.text, tokens(each.text).terms)
        with collection.reading() as store:
            features = _provisions(store, situation, fitted, True, encoding)
        yield _provision_example(features, each.provision_ids, LAY)


def _provisions(
    store: Store, situation: Situation, fitted: Fitted, short: bool, encoding: bool
) -> Features:
    evidence = gather(store, situation, fitted)
    return provision_features(store, situation, evidence, fitted, short=short, encoding=encoding)


def _provision_example(features: Features, answers: frozenset[int], group: str) -> TrainingExample:
    return example(features, features.row("ONLY CROSSED") == 0, answers, group)


def _provision_ids(example: Example) -> frozenset[int]:
    return frozenset(each.provision_id for each in example.provisions)


def _name(collection: Collection) -> str:
    return Path(collection.location).name
