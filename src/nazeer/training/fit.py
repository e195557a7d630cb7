"""The whole fit: the classifier, word weights, then models, with an ablation on the dev split."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from nazeer.collection import Collection
from nazeer.rank.features import phrases
from nazeer.rank.model import Model
from nazeer.rank.settings import Settings
from nazeer.rank.weights import Fitted, ModelName
from nazeer.records import Progress
from nazeer.training import examples
from nazeer.training.dataset import Dataset, KnownQuery
from nazeer.training.provision_classifier import fit_classifier
from nazeer.training.ranking_model import TrainingExample, fit_model, measure
from nazeer.training.word_weights import fit_words

_TEXT = ("text", "share of best")
_VOTES = ("votes", "own vote", "citers' votes", "similar citers", "cites similar")
_PROVISION_VOTES = ("close votes", "reliance", "votes if listed")
_WINDOWS = ("best window", "all windows", "window votes")
_CLASSIFIER = ("statistics", "base rate", "listed", "votes if listed")
_CASES = (*_TEXT, *_VOTES, "often cited")
_DRAFT = ("share of best", "votes", "best window")
_PROVISIONS = ("votes", "reliance", "text", *_CLASSIFIER)
FEATURES: dict[ModelName, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "cases": ((*_TEXT, "votes", "often cited"), (*_CASES, "best citer", "lead")),
    "draft": (_DRAFT, (*_CASES, *_WINDOWS)),
    "phrases": ((*_DRAFT, *phrases.NAMES), (*_CASES, *_WINDOWS, *phrases.NAMES)),
    "provisions": (_PROVISIONS, (*_PROVISIONS, "close votes")),
}
"""For each model, the features of its weighted sum and those of its network."""
_PARTS = {
    "votes": (*_VOTES, *_PROVISION_VOTES, "window votes", "best citer"),
    "windows": _WINDOWS,
    "phrases": phrases.NAMES,
    "statistics": _CLASSIFIER,
}
_BOOSTS = {
    "short, as shipped": Settings(),
    "short, without votes": Settings(own_words_votes=0),
}


class Split(NamedTuple):
    train: list[TrainingExample]
    dev: list[TrainingExample]


TrainingExamples: TypeAlias = dict[ModelName, Split]


class Prepared(NamedTuple):
    fitted: Fitted
    """Without the ranking models."""
    examples: TrainingExamples
    unweighted: list[TrainingExample]
    """The dev examples for cases again, with all words weighing alike."""
    dev: list[KnownQuery]


def prepare(
    collections: Sequence[Collection],
    dataset: Dataset,
    progress: Progress,
) -> Prepared:
    """Fit the classifier and word weights, and gather the ranking models' training examples.

    The shipped classifier sees every judgment. An example's features come from one that was
    fitted without the example's source.
    """
    train, dev = _split(dataset.facts)
    progress("Fitting the classifier", 0, 4)
    classifier = fit_classifier(dataset.facts)
    linked = [each for each in train if each.mature and each.cases]
    uniform, fitted = fit_words(collections, linked, classifier, progress)
    found: TrainingExamples = {name: Split([], []) for name in FEATURES}
    for part, facts, drafts in zip((0, 1), (train, dev), _split(dataset.drafts), strict=True):
        found["cases"][part].extend(examples.case_examples(facts, fitted, drafts=False))
        found["draft"][part].extend(examples.case_examples(drafts, fitted, drafts=True))
    first = fit_model(found["draft"].train, *FEATURES["draft"])
    for kept, drafts in zip(found["phrases"], _split(dataset.drafts), strict=True):
        kept.extend(examples.case_examples(drafts, fitted, drafts=True, first=first))
    halves = [[each for each in train if each.query.date.toordinal() % 2 == n] for n in (0, 1)]
    folds = [*halves, dev]
    for done, fold in enumerate(folds, 1):
        progress("Fitting the classifier", done, 4)
        others = [each for other in folds if other is not fold for each in other]
        unseen = Fitted(fitted.weights, fitted.words, fit_classifier(others))
        found["provisions"][fold is dev].extend(examples.provision_examples(fold, unseen))
    return Prepared(fitted, found, list(examples.case_examples(dev, uniform, drafts=False)), dev)


def fit(prepared: Prepared) -> Fitted:
    fitted = prepared.fitted
    models = fitted.weights.models | {
        name: fit_model(split.train, *FEATURES[name]) for name, split in prepared.examples.items()
    }
    return Fitted(replace(fitted.weights, models=models), fitted.words, fitted.classifier)


def prepare_cases(dataset: Dataset, fitted: Fitted) -> Prepared:
    """To refit only the model from facts to cases, keeping the rest of `fitted`."""
    train, dev = _split(dataset.facts)
    found = (list(examples.case_examples(each, fitted, drafts=False)) for each in (train, dev))
    return Prepared(fitted, {"cases": Split(*found)}, [], dev)


def ablation(
    prepared: Prepared, fitted: Fitted
) -> Iterator[tuple[ModelName, str, dict[str, float]]]:
    """Each model on held-out queries: whole, then without each part in turn."""
    for name, (train, dev) in prepared.examples.items():
        model = fitted.weights.models[name]
        yield name, "as shipped", measure(dev, model)
        if name == "cases" and prepared.unweighted:
            yield name, "without word weights", measure(prepared.unweighted, model)
        if model.network:
            yield name, "without the network", measure(dev, Model(model.weights))
        if "often cited" in model.weights:  # the network can do without it, but the sum cannot
            rest = fit_model(train, [each for each in model.weights if each != "often cited"])
            yield name, "nor often cited", measure(dev, rest)
        for part, dropped in _PARTS.items():
            summed, networked = ([n for n in names if n not in dropped] for names in FEATURES[name])
            if (tuple(summed), tuple(networked)) != FEATURES[name]:
                refitted = fit_model(train, summed, networked)
                yield name, f"without {part}", measure(dev, refitted)
    for variant, settings in _BOOSTS.items():
        figure = examples.snippet_case_map(prepared.dev, fitted, settings)
        yield "cases", variant, {examples.SNIPPETS: figure}


def _split(examples: Sequence[KnownQuery]) -> tuple[list[KnownQuery], list[KnownQuery]]:
    train = [each for each in examples if each.query.split == "train"]
    return train, [each for each in examples if each.query.split == "dev"]
