"""The whole fit: statistics, word weights, then models, with an ablation on the dev split."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from nazeer.collection import Collection
from nazeer.evaluate.situations import LaySituation
from nazeer.rank.features import phrases
from nazeer.rank.model import Model
from nazeer.rank.weights import Fitted, Form
from nazeer.records import Progress
from nazeer.training import examples
from nazeer.training.dataset import Bench, Example
from nazeer.training.provision_classifier import fit_statistics
from nazeer.training.ranking_model import TrainingExample, fit_model, measure
from nazeer.training.word_weights import fit_words

_TEXT = ("text", "share of best")
_VOTES = ("votes", "own vote", "citers' votes", "similar citers", "cites similar")
_WINDOWS = ("best window", "all windows", "window votes")
_STATISTICS = ("statistics", "base rate", "listed", "votes if listed")
_CASES = (*_TEXT, *_VOTES, "often cited")
_DRAFT = ("share of best", "votes", "best window")
_PROVISIONS = ("votes", "reliance", "text", *_STATISTICS)
_PLAIN = ("trusted votes", "text", "catalogue", "commonness")
FEATURES: dict[Form, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "cases": ((*_TEXT, "votes", "often cited"), _CASES),
    "draft": (_DRAFT, (*_CASES, *_WINDOWS)),
    "phrases": ((*_DRAFT, *phrases.NAMES), (*_CASES, *_WINDOWS, *phrases.NAMES)),
    "provisions": (_PROVISIONS, (*_PROVISIONS, "close votes")),
    "plain": (_PLAIN, ()),
    "encoded": ((*_PLAIN, "encoder"), ()),
}
"""Those in the weighted sum, and those that the network sees."""
_PARTS = {
    "votes": (
        *_VOTES,
        "window votes",
        "close votes",
        "trusted votes",
        "reliance",
        "votes if listed",
    ),
    "windows": _WINDOWS,
    "phrases": phrases.NAMES,
    "statistics": _STATISTICS,
    "catalogue": ("catalogue", "commonness"),
}
_ANY_OF = (examples.LAY,)
_SNIPPETS = 200
"""From each fold."""


class Split(NamedTuple):
    train: list[TrainingExample]
    dev: list[TrainingExample]


TrainingExamples: TypeAlias = dict[Form, Split]


class Prepared(NamedTuple):
    fitted: Fitted
    """Without signal weights."""
    examples: TrainingExamples
    unweighted: list[TrainingExample]
    """The dev lessons for cases again, with all words weighing alike."""


def prepare(
    collections: Sequence[Collection], bench: Bench, lay: Collection,
    situations: Sequence[LaySituation], progress: Progress,
) -> Prepared:  # fmt: skip
    """The statistics that ship see every judgment; no lesson's statistics have seen its source."""
    train, dev = _split(bench.facts)
    progress("Fitting statistics", 0, 4)
    statistics = fit_statistics(bench.facts)
    linked = [each for each in train if each.mature and each.cases]
    even, fitted = fit_words(collections, linked, statistics, progress)
    found: TrainingExamples = {form: Split([], []) for form in FEATURES}
    for part, facts, drafts in zip((0, 1), (train, dev), _split(bench.drafts), strict=True):
        found["cases"][part].extend(examples.case_examples(facts, fitted, drafts=False))
        found["draft"][part].extend(examples.case_examples(drafts, fitted, drafts=True))
    first = fit_model(found["draft"].train, *FEATURES["draft"])
    for kept, drafts in zip(found["phrases"], _split(bench.drafts), strict=True):
        kept.extend(examples.case_examples(drafts, fitted, drafts=True, first=first))
    halves = [[each for each in train if each.query.date.toordinal() % 2 == n] for n in (0, 1)]
    folds = [*halves, dev]
    plain: dict[Form, bool] = {"plain": False, "encoded": True}
    for done, fold in enumerate(folds, 1):
        progress("Fitting statistics", done, 4)
        others = [each for other in folds if other is not fold for each in other]
        unseen = Fitted(fitted.weights, fitted.words, fit_statistics(others))
        found["provisions"][fold is dev].extend(examples.provision_examples(fold, unseen))
        sample = fold[:: max(len(fold) // _SNIPPETS, 1)]
        for form, encoding in plain.items():
            found[form][fold is dev].extend(examples.snippet_examples(sample, unseen, encoding))
    for form, encoding in plain.items():
        for part, name in enumerate(("dev", "test")):
            chosen = [each for each in situations if each.split == name]
            found[form][part].extend(examples.lay_examples(lay, chosen, fitted, encoding))
    return Prepared(fitted, found, list(examples.case_examples(dev, even, drafts=False)))


def fit(prepared: Prepared) -> Fitted:
    fitted = prepared.fitted
    models = {
        form: fit_model(prepared.examples[form].train, *names, any_of=_ANY_OF)
        for form, names in FEATURES.items()
    }
    return Fitted(replace(fitted.weights, models=models), fitted.words, fitted.statistics)


def ablation(prepared: Prepared, fitted: Fitted) -> Iterator[tuple[Form, str, dict[str, float]]]:
    """Each form on held-out queries: whole, then without each part in turn."""
    for form, model in fitted.weights.models.items():
        train, dev = prepared.examples[form]
        yield form, "as shipped", measure(dev, model, any_of=_ANY_OF)
        if form == "cases":
            yield form, "without word weights", measure(prepared.unweighted, model)
        if model.network:
            yield form, "without the network", measure(dev, Model(model.weights))
        if "often cited" in model.weights:  # the network can do without it, but the sum cannot
            rest = fit_model(train, [name for name in model.weights if name != "often cited"])
            yield form, "nor often cited", measure(dev, rest)
        for part, dropped in _PARTS.items():
            summed, networked = ([n for n in names if n not in dropped] for names in FEATURES[form])
            if (tuple(summed), tuple(networked)) != FEATURES[form]:
                refitted = fit_model(train, summed, networked, any_of=_ANY_OF)
                yield form, f"without {part}", measure(dev, refitted, any_of=_ANY_OF)


def _split(examples: Sequence[Example]) -> tuple[list[Example], list[Example]]:
    train = [each for each in examples if each.query.split == "train"]
    return train, [each for each in examples if each.query.split == "dev"]
