"""The whole fit: statistics, word weights, then models, with an ablation on the dev split."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from nazeer.collection import Collection
from nazeer.evaluate.fit import lessons
from nazeer.evaluate.fit.bench import Bench, Example
from nazeer.evaluate.fit.signals import Lesson, fit_model, measure
from nazeer.evaluate.fit.statistics import fit_statistics
from nazeer.evaluate.fit.words import fit_words
from nazeer.evaluate.situations import LaySituation
from nazeer.rank import phrases
from nazeer.rank.fitted import Fitted, Form
from nazeer.rank.model import Model
from nazeer.records import Progress

_TEXT = ("text", "share of best")
_VOTES = ("votes", "own vote", "citers' votes", "similar citers", "cites similar")
_WINDOWS = ("best window", "all windows", "window votes")
_STATISTICS = ("statistics", "base rate", "listed", "votes if listed")
_CASES = (*_TEXT, *_VOTES, "often cited")
_DRAFT = ("share of best", "votes", "best window")
_PROVISIONS = ("votes", "reliance", "text", *_STATISTICS)
_PLAIN = ("trusted votes", "text", "catalogue", "commonness")
SIGNALS: dict[Form, tuple[tuple[str, ...], tuple[str, ...]]] = {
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
_ANY_OF = (lessons.LAY,)
_SNIPPETS = 200
"""From each fold."""


class Split(NamedTuple):
    train: list[Lesson]
    dev: list[Lesson]


Lessons: TypeAlias = dict[Form, Split]


class Prepared(NamedTuple):
    fitted: Fitted
    """Without signal weights."""
    lessons: Lessons
    unweighted: list[Lesson]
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
    found: Lessons = {form: Split([], []) for form in SIGNALS}
    for part, facts, drafts in zip((0, 1), (train, dev), _split(bench.drafts), strict=True):
        found["cases"][part].extend(lessons.case_lessons(facts, fitted, drafts=False))
        found["draft"][part].extend(lessons.case_lessons(drafts, fitted, drafts=True))
    first = fit_model(found["draft"].train, *SIGNALS["draft"])
    for kept, drafts in zip(found["phrases"], _split(bench.drafts), strict=True):
        kept.extend(lessons.case_lessons(drafts, fitted, drafts=True, first=first))
    halves = [[each for each in train if each.query.date.toordinal() % 2 == n] for n in (0, 1)]
    folds = [*halves, dev]
    plain: dict[Form, bool] = {"plain": False, "encoded": True}
    for done, fold in enumerate(folds, 1):
        progress("Fitting statistics", done, 4)
        others = [each for other in folds if other is not fold for each in other]
        unseen = Fitted(fitted.weights, fitted.words, fit_statistics(others))
        found["provisions"][fold is dev].extend(lessons.provision_lessons(fold, unseen))
        sample = fold[:: max(len(fold) // _SNIPPETS, 1)]
        for form, encoding in plain.items():
            found[form][fold is dev].extend(lessons.snippet_lessons(sample, unseen, encoding))
    for form, encoding in plain.items():
        for part, name in enumerate(("dev", "test")):
            chosen = [each for each in situations if each.split == name]
            found[form][part].extend(lessons.lay_lessons(lay, chosen, fitted, encoding))
    return Prepared(fitted, found, list(lessons.case_lessons(dev, even, drafts=False)))


def fit(prepared: Prepared) -> Fitted:
    fitted = prepared.fitted
    models = {
        form: fit_model(prepared.lessons[form].train, *names, any_of=_ANY_OF)
        for form, names in SIGNALS.items()
    }
    return Fitted(replace(fitted.weights, models=models), fitted.words, fitted.statistics)


def ablation(prepared: Prepared, fitted: Fitted) -> Iterator[tuple[Form, str, dict[str, float]]]:
    """Each form on held-out queries: whole, then without each part in turn."""
    for form, model in fitted.weights.models.items():
        train, dev = prepared.lessons[form]
        yield form, "as shipped", measure(dev, model, any_of=_ANY_OF)
        if form == "cases":
            yield form, "without word weights", measure(prepared.unweighted, model)
        if model.network:
            yield form, "without the network", measure(dev, Model(model.weights))
        if "often cited" in model.weights:  # the network can do without it, but the sum cannot
            rest = fit_model(train, [name for name in model.weights if name != "often cited"])
            yield form, "nor often cited", measure(dev, rest)
        for part, dropped in _PARTS.items():
            summed, networked = ([n for n in names if n not in dropped] for names in SIGNALS[form])
            if (tuple(summed), tuple(networked)) != SIGNALS[form]:
                refitted = fit_model(train, summed, networked, any_of=_ANY_OF)
                yield form, f"without {part}", measure(dev, refitted, any_of=_ANY_OF)


def _split(examples: Sequence[Example]) -> tuple[list[Example], list[Example]]:
    train = [each for each in examples if each.query.split == "train"]
    return train, [each for each in examples if each.query.split == "dev"]
