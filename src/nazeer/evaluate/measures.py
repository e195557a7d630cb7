"""Scores for runs, with their uncertainty. trec_eval does the arithmetic, through ir_measures."""

from collections.abc import Sequence
from statistics import fmean

import numpy as np
from msgspec import Struct

from nazeer.errors import UsageError
from nazeer.evaluate.trec import Labels, Run

MEASURES = {
    "P@10": "P@10",
    "MAP": "AP",
    "BPREF": "Bpref",
    "RR": "RR",
    "nDCG@10": "nDCG@10",
    "R@100": "R@100",
    "R@1000": "R@1000",
}
"""The field's name for each measure, and ir_measures' name."""

RESAMPLES = 10_000
_SEED = 0
_BATCH = 500  # Resamples kept in memory at once.


class Scores(Struct, frozen=True):
    """How one run did on every labelled query."""

    means: dict[str, float]
    per_query: dict[str, dict[str, float]]
    unanswered: tuple[str, ...]
    """Labelled queries that the run lacks. Each scores 0."""
    ignored: tuple[str, ...]
    """Queries in the run that have no labels."""

    def values(self, measure: str) -> list[float]:
        """One score a query, in an order that does not depend on the order of any file."""
        return [self.per_query[query][measure] for query in sorted(self.per_query)]


class Difference(Struct, frozen=True):
    """One run's mean less another's, on the same queries."""

    mean: float
    interval: tuple[float, float] | None
    p: float | None


class Report(Struct, frozen=True):
    """All that `nazeer evaluate` says of one run."""

    run: str
    means: dict[str, float]
    intervals: dict[str, tuple[float, float] | None]
    against_first: dict[str, Difference]
    """Empty for the first run."""
    per_query: dict[str, dict[str, float]]
    unanswered: tuple[str, ...]
    ignored: tuple[str, ...]


def score(labels: Labels, run: Run) -> Scores:
    """Score a run. The mean is over the labelled queries, whether or not the run answers them."""
    import ir_measures

    if not labels:
        raise UsageError("There are no labelled queries to score.")
    names = {ir_measures.parse_measure(theirs): ours for ours, theirs in MEASURES.items()}
    per_query = {query: dict.fromkeys(MEASURES, 0.0) for query in labels}
    answered = {query: run[query] for query in labels if run.get(query)}
    # With nothing relevant every measure is 0, and trec_eval crashes if all grades are negative.
    scorable = {query: labels[query] for query in answered if max([0, *labels[query].values()])}
    for metric in ir_measures.pytrec_eval.iter_calc(list(names), scorable, answered):
        per_query[metric.query_id][names[metric.measure]] = metric.value
    return Scores(
        means={name: fmean(row[name] for row in per_query.values()) for name in MEASURES},
        per_query=per_query,
        unanswered=tuple(query for query in labels if query not in answered),
        ignored=tuple(query for query in run if query not in labels),
    )


def intervals(scores: Scores) -> dict[str, tuple[float, float] | None]:
    """A 95% confidence interval for each mean; None for a single query."""
    return {name: _interval(scores.values(name)) for name in MEASURES}


def compare(scores: Scores, baseline: Scores, measure: str = "MAP") -> Difference:
    """How far a run is above a baseline, with a two-sided paired randomisation test."""
    from scipy.stats import permutation_test

    if scores.per_query.keys() != baseline.per_query.keys():
        raise UsageError("A paired test needs both runs scored on the same queries.")
    gains = [a - b for a, b in zip(scores.values(measure), baseline.values(measure), strict=True)]
    if len(gains) < 2:
        return Difference(gains[0], None, None)
    test = permutation_test(
        (gains,),
        np.mean,
        permutation_type="samples",
        n_resamples=RESAMPLES,
        batch=_BATCH,
        random_state=_SEED,
    )
    return Difference(fmean(gains), _interval(gains), float(test.pvalue))


def report(runs: Sequence[tuple[str, Scores]]) -> list[Report]:
    """Each named run's scores, and how it compares with the first."""
    _, first = runs[0]
    return [
        Report(
            name,
            scores.means,
            intervals(scores),
            {measure: compare(scores, first, measure) for measure in MEASURES} if at else {},
            scores.per_query,
            scores.unanswered,
            scores.ignored,
        )
        for at, (name, scores) in enumerate(runs)
    ]


def _interval(values: list[float]) -> tuple[float, float] | None:
    from scipy.stats import bootstrap

    if len(values) < 2:
        return None
    low, high = bootstrap(
        # Sorted, so that renaming the queries cannot move the interval.
        (sorted(values),),
        np.mean,
        method="percentile",
        n_resamples=RESAMPLES,
        batch=_BATCH,
        random_state=_SEED,
    ).confidence_interval
    return float(low), float(high)
