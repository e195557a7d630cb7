"""What a memo says of the collection, and of each search that its authorities came from."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from nazeer.formatting import count, day
from nazeer.memo.blocks import numbered
from nazeer.memo.choices import Origin
from nazeer.records import Filters
from nazeer.results import Scope


def collection_of(scope: Scope) -> str:
    dates = f", dated {day(scope.earliest)} to {day(scope.latest)}," if scope.latest else ""
    return (
        f"When this was prepared, the collection contained {count(scope.cases, 'judgment')}{dates} "
        f"and {count(scope.statutes, 'statute text')}. Adverse treatment was sought by program, "
        "and only in this collection, so a case with no warning may still have been overruled or "
        "doubted."
    )


def searches_of(origins: Sequence[Origin | None], undated: int) -> Iterator[str]:
    """A sentence or two for each search. `origins` are in the order of the memo's numbers."""
    groups = defaultdict(list)
    for number, origin in enumerate(origins, 1):
        groups[origin].append(number)
    if not any(groups):
        return
    for origin, numbers in groups.items():
        which = numbered("Authority", "Authorities", numbers)
        if not origin:
            yield f"{which} did not come from a recorded search."
            continue
        search = f"the exact search “{origin.expression}”" if origin.kind == "exact" else "a search"
        when = f" on {day(origin.date)}" if origin.date else ""
        limits = _limits(origin.filters)
        limited = f"limited to judgments {limits}" if limits else "with no filters"
        is_dated = undated and (origin.filters.before or origin.filters.after)
        left_out = f" Such a limit leaves out {count(undated, 'undated judgment')}."
        yield f"{which} came from {search}{when}, {limited}.{left_out if is_dated else ''}"


def _limits(filters: Filters) -> str:
    limits = {
        "decided before": filters.before and day(filters.before),
        "decided on or after": filters.after and day(filters.after),
        "of the court": filters.court,
        "by the judge": filters.judge,
        "citing": filters.provision,
        "by a bench of at least": filters.bench,
        "with the outcome": filters.outcome,
    }
    return "; ".join(f"{words} {value}" for words, value in limits.items() if value)
