"""Fitting the models that rank provisions for everyday wording, and those that judge their fit."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import optimize, special

from nazeer.collection import Collection
from nazeer.evaluate.mine import MinedQuery, mine
from nazeer.evaluate.situations import read_situations
from nazeer.index.analyser import tokens
from nazeer.kernels import F64
from nazeer.rank.contract import Situation
from nazeer.rank.features.everyday import EverydayQuery
from nazeer.rank.features.provisions import provision_features
from nazeer.rank.model import Model
from nazeer.rank.provisions import with_rank
from nazeer.rank.retrieve import query_kind, retrieve
from nazeer.rank.statute_cache import StatuteCache
from nazeer.rank.weights import Fitted
from nazeer.records import Progress
from nazeer.store.protocol import NO_FILTER, IndexFilter
from nazeer.training.dataset import MATURE
from nazeer.training.examples import SNIPPETS, snippet_of
from nazeer.training.ranking_model import TrainingExample, example, fit_model

_WORDS = (
    "trusted votes",
    "text",
    "catalogue",
    "commonness",
    "matter",
    "matter's Act",
    "story's matter",
)
_REFITTED = ("catalogue", "commonness", "matter", "matter's Act", "encoder")
"""The features that have another weight in a story."""
RANKING = {"words": _WORDS, "encoder": (*_WORDS, "encoder")}
_CHANCE = ("constant", "log share")
_STORY = ("story", "story's matter", "story's catalogue strength")
_CALIBRATION = {
    "facts": (*_CHANCE, "text"),
    "words": ("constant", "matter", "catalogue strength", "commonness", *_STORY),
    "encoder": (*_CHANCE, "matter", "catalogue strength", "encoder", *_STORY, "story's encoder"),
}
FACTS, SITUATIONS, STORIES = "facts", "situations", "stories"
_SHOWN, _MINED = 10, 250


class Question(NamedTuple):
    text: str
    answers: frozenset[int]
    """Provision ids. None, if the text raises no legal question."""
    group: str
    index_filter: IndexFilter = NO_FILTER


def training_questions(
    collection: Collection, tables: Sequence[Path], exclude: Sequence[str], progress: Progress
) -> list[Question]:
    """The English dev rows of each table, as situations or as stories, and some mined queries."""
    mined = mine(collection, exclude=exclude, progress=progress)
    mature = [each for each in mined[int(MATURE * len(mined)) :] if each.provisions]
    questions = list(_mined_questions(collection, mature[:: max(len(mature) // _MINED, 1)]))
    return questions + [
        Question(each.text, each.provision_ids, SITUATIONS if table.stem == SITUATIONS else STORIES)
        for table in tables
        for each in read_situations(table)
        if (each.split, each.language) == ("dev", "English")
    ]


def _mined_questions(collection: Collection, queries: Sequence[MinedQuery]) -> Iterator[Question]:
    """Each judgment's facts, and a snippet of them, to be answered from earlier judgments."""
    with collection.reading() as store:
        for each in queries:
            doc = store.lookup([each.id])[each.id]
            applied = store.parses([doc])[doc].applied
            answers = frozenset(cited.provision_id for cited in applied if cited.mentions > 0)
            yield Question(each.text, answers, FACTS, IndexFilter(each.date))
            yield Question(snippet_of(each.text), answers, SNIPPETS, IndexFilter(each.date))


def gather(
    collection: Collection, questions: Sequence[Question], fitted: Fitted, progress: Progress
) -> dict[str, list[TrainingExample]]:
    """The examples for each model: "words", "encoder" and "facts"."""
    found: dict[str, list[TrainingExample]] = {name: [] for name in _CALIBRATION}
    with collection.reading() as store:
        statutes = StatuteCache().get(store)
        for done, (text, answers, group, index_filter) in enumerate(questions):
            progress("Ranking provisions", done, len(questions))
            situation = Situation(text, tokens(text).terms, index_filter)
            evidence = retrieve(store, situation, query_kind(situation), fitted)
            for name in [FACTS] if group == FACTS else RANKING:
                everyday = None
                if name != FACTS:
                    everyday = EverydayQuery(store, statutes, evidence, use_encoder=name != "words")
                each = provision_features(store, statutes, evidence, everyday)
                if name != "encoder" or "encoder" in each.features.names:
                    kept = ~each.counterpart_only
                    found[name].append(example(each.features, kept, answers, group))
    return found


def fit_everyday(examples: dict[str, list[TrainingExample]], fitted: Fitted) -> dict[str, Model]:
    """Any right provision will do for a one-line situation, but a story should get them all."""
    models = {name: _fit_ranking(examples[name], names) for name, names in RANKING.items()}
    for name, names in _CALIBRATION.items():
        scorer = models.get(name) or fitted.weights.models["provisions"]
        # A snippet's answers are its whole judgment's, most of which it gives no hint of.
        labelled = [each for each in examples[name] if each.group != SNIPPETS]
        models[f"{name}, chance"] = _calibrate(labelled, scorer, names)
    return models


def _fit_ranking(examples: Sequence[TrainingExample], names: Sequence[str]) -> Model:
    """Weights from all the examples, and what to add to each in a story, from the stories alone.

    Fitted together, the first would rest only on one-line situations, which are too tidy.
    """
    usual = fit_model(examples, names, any_of=[SITUATIONS]).weights
    stories = [k for k in examples if k.relevant.any() and k.features.row("story").min() == 1]
    if not stories:
        return Model(usual)
    told = fit_model(stories, [name for name in names if name in _REFITTED]).weights
    return Model(usual | {f"story's {name}": round(told[name] - usual[name], 4) for name in told})


def _calibrate(examples: Sequence[TrainingExample], scorer: Model, names: Sequence[str]) -> Model:
    """A logistic regression of being right, over the provisions that a search would show."""
    columns, labels = [], []
    for each in examples:
        scores = scorer(each.features)
        shown = np.argsort(-scores, kind="stable")[:_SHOWN]
        columns.append(with_rank(each.features, scores).rows(names)[:, shown])
        labels.append(each.relevant[shown])
    table, right = np.hstack(columns).astype(np.float64), np.concatenate(labels)
    scale = np.sqrt((table**2).mean(axis=1)) + 1e-9
    table /= scale[:, None]

    def loss(weights: F64) -> tuple[float, F64]:
        log_odds = weights @ table
        value = np.logaddexp(0, log_odds).sum() - log_odds[right].sum() + weights @ weights / 10
        return float(value), table @ (special.expit(log_odds) - right) + weights / 5

    weights = optimize.minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x / scale
    return Model(dict(zip(names, weights.round(4).tolist(), strict=True)))
