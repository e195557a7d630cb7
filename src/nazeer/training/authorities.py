"""Fits the authority models on queries mined from the latest judgments of one collection."""

import datetime
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from nazeer.collection import Collection
from nazeer.errors import NazeerError
from nazeer.evaluate.mine_authorities import AuthorityQuery, mine_authorities
from nazeer.index.analyser import tokens
from nazeer.rank.authorities import admitted, shortlist
from nazeer.rank.contract import Depth, Situation
from nazeer.rank.default import first_stages
from nazeer.rank.features.authorities import authority_features
from nazeer.rank.features.contexts import ContextCache
from nazeer.rank.model import Model
from nazeer.rank.retrieve import QueryKind
from nazeer.rank.settings import SETTINGS
from nazeer.rank.statute_cache import StatuteCache
from nazeer.rank.weights import Fitted
from nazeer.records import Progress
from nazeer.store.protocol import IndexFilter
from nazeer.training.ranking_model import TrainingExample, example, fit_model

_LATEST = 0.15
"""The share of judgments that give queries. They have most of the collection behind them."""
_DRAFT_EVERY = 3
"""Drafts are slow to rank, so only some are used."""

_USUAL_KIND = {"facts": "facts", "question": "short", "rule": "short", "draft": "draft"}

_VOTES = ("votes", "recent votes", "strong votes", "best citer", "similar citers", "co-cited")
_CONTEXTS = ("best context", "share of best context", "context votes")
_STANDING = ("often cited", "age", "last cited", "usually cited", "followed", "criticised")
_OWN = ("case score", "stored", "own vote", "own margin", "own agreement")
_ALL = (*_OWN, *_VOTES, *_CONTEXTS, *_STANDING, "lead", "query length")
_SUMMED = ("case score", "stored", "recent votes", "context votes", "age")
"""Few enough that each weight has the sign one expects, as a small collection needs."""
_PARTS = {"votes": _VOTES, "contexts": _CONTEXTS, "standing": _STANDING}


class AuthorityExamples(NamedTuple):
    """By kind of query."""

    train: dict[str, list[TrainingExample]]
    dev: dict[str, list[TrainingExample]]


def training_queries(
    collection: Collection, exclude: Sequence[str], progress: Progress
) -> list[AuthorityQuery]:
    queries = mine_authorities(collection, _since(collection), exclude=exclude, progress=progress)
    drafts = [each for each in queries if each.form == "draft"][::_DRAFT_EVERY]
    return [each for each in queries if each.form != "draft"] + drafts


def authority_examples(
    collection: Collection, queries: Sequence[AuthorityQuery], fitted: Fitted, progress: Progress
) -> AuthorityExamples:
    found, caches = AuthorityExamples({}, {}), (StatuteCache(), ContextCache())
    latest = max((query.date.year for query in queries), default=0)
    for done, query in enumerate(queries, 1):
        progress("Ranking authorities", done, len(queries))
        kind, made = _example(collection, query, fitted, *caches)
        # The few drafts as short as facts would be a group, and weigh as much as all the facts.
        if kind != _USUAL_KIND[query.form]:
            continue
        # Each group counts equally, and the latest year's queries are most like a user's.
        if query.date.year == latest and query.form != "question":  # too few to divide
            made = made._replace(group=f"{made.group} {latest}")
        found[query.split == "dev"].setdefault(kind, []).append(made)
        # Questions and drafts have the same answers as facts, which alone are too few.
        if query.split == "train" and query.form != "rule" and kind != "facts":
            found.train.setdefault("facts", []).append(made._replace(group="other forms"))
    return found


def fit_authorities(examples: AuthorityExamples) -> dict[str, Model]:
    models = {}
    for kind in sorted(each.name.lower() for each in QueryKind):
        if not any(each.relevant.any() for each in examples.train.get(kind, ())):
            raise NazeerError(f"The collection is too small: it gives no {kind} query to fit on.")
        models[kind] = fit_model(examples.train[kind], _SUMMED, _ALL)
    return models


def authority_ablation(
    examples: AuthorityExamples, models: dict[str, Model]
) -> Iterator[tuple[str, str, dict[str, float]]]:
    """The share of answers in the top ten, on held-out queries: whole, then without each part."""
    for kind, model in models.items():
        dev = examples.dev.get(kind, [])
        yield kind, "as shipped", recall(dev, model)
        yield kind, "without the network", recall(dev, Model(model.weights))
        for part, dropped in _PARTS.items():
            names = ([name for name in each if name not in dropped] for each in (_SUMMED, _ALL))
            yield kind, f"without {part}", recall(dev, fit_model(examples.train[kind], *names))


def recall(examples: Sequence[TrainingExample], model: Model, top: int = 10) -> dict[str, float]:
    groups: dict[str, list[float]] = {}
    for each in examples:
        best = np.lexsort((each.features.items, -model(each.features)))[:top]
        groups.setdefault(each.group, []).append(each.relevant[best].sum() / each.answers)
    return {group: float(np.mean(values)) for group, values in sorted(groups.items())}


def _since(collection: Collection) -> datetime.date:
    with collection.reading() as store:
        infos = store.doc_infos(store.docs("cases").tolist()).values()
    dates = sorted(filter(None, (info.header.date for info in infos)))
    return dates[int(len(dates) * (1 - _LATEST))] if dates else datetime.date.max


def _example(
    collection: Collection,
    query: AuthorityQuery,
    fitted: Fitted,
    statutes: StatuteCache,
    contexts: ContextCache,
) -> tuple[str, TrainingExample]:
    situation = Situation(query.text, tokens(query.text).terms, IndexFilter(query.date))
    with collection.reading() as store:
        depth = Depth(SETTINGS.cases_for_authorities, 0)
        evidence, ranking = first_stages(store, situation, depth, statutes, fitted)
        features, known, _ = authority_features(store, evidence, ranking.cases, contexts)
        passing = admitted(store, features.items, situation.index_filter, known)
    kept = shortlist(features, passing, SETTINGS.shortlisted)
    return evidence.kind.name.lower(), example(features, kept, query.answers, query.form)
