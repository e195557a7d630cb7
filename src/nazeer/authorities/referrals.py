"""What became of a case that was referred to a larger bench.

A referral lasts only until that bench decides, so alone it would mislead for years afterwards.
"""

import datetime
import re
from collections.abc import Iterator, Sequence

import numpy as np
from msgspec.structs import replace

from nazeer.records import REFERRED, TREATMENT_KINDS
from nazeer.results import CaseWarning
from nazeer.store.authorities import AuthorityInfo, Link
from nazeer.store.protocol import Store

_VERDICTS = TREATMENT_KINDS[: TREATMENT_KINDS.index(REFERRED)]
_USUAL_BENCH = 2
"""Taken for a case whose own bench is not known."""
_CONSTITUTION_BENCH = 5
_OF_THE_HEARING = re.compile(r"\b(?:case|appeal|petition|matter)\s+was\s+(?:\w+\s+)?referred")
_OF_THE_RULING = re.compile(r"(?i)doubt|correct|re-?consider|\b(?:decision|ruling|view\s(?!of))")


def with_answers(
    store: Store, case: AuthorityInfo, warnings: Sequence[CaseWarning]
) -> Iterator[CaseWarning]:
    """The warnings, in which a referral names the first larger bench to consider the case since.

    A referral is dropped where the case was followed by that bench, or later held to be bad law,
    or is itself the answer.
    """
    referrals = [each for each in warnings if each.kind == REFERRED]
    benches = _larger_benches(store, case) if referrals else []
    for warning in warnings:
        if warning.kind != REFERRED:
            yield warning
        elif not any(_settles(each, warning) for each in warnings):
            link, bench = next(((x, b) for x, b in benches if _is_since(b, warning)), (None, None))
            if not link or not bench:
                if not _is_the_answer(case, warning, store):
                    yield warning
            elif link.treatment is None or link.kind != "followed" or link.treatment.reported:
                name = f"{bench.name or bench.key} ({bench.bench} judges, {bench.year})"
                yield replace(warning, larger_bench=name, larger_bench_key=bench.key)


def _is_the_answer(case: AuthorityInfo, referral: CaseWarning, store: Store) -> bool:
    """Whether the report only tells how the case came before the large bench that decided it."""
    if not referral.reported or referral.overruler or (case.bench or 0) < _CONSTITUTION_BENCH:
        return False
    if not _OF_THE_HEARING.search(referral.quote) or _OF_THE_RULING.search(referral.quote):
        return False
    stored = store.doc_infos([case.doc] if case.doc else [])
    return any(each.header.outcome == "answered" for each in stored.values())


def _settles(verdict: CaseWarning, referral: CaseWarning) -> bool:
    """A report has only the date of the judgment that makes it, which tells nothing of order."""
    if verdict.kind not in _VERDICTS or verdict.partly:
        return False
    is_later = verdict.date and referral.date and verdict.date > referral.date
    return referral.reported or bool(is_later)


def _is_since(bench: AuthorityInfo, referral: CaseWarning) -> bool:
    """A larger bench often opens by telling how the question was referred to it."""
    if referral.reported and bench.key == referral.overruler_key:
        return True
    if not bench.date or not referral.date:
        return False
    return bench.date >= referral.date if referral.reported else bench.date > referral.date


def _larger_benches(store: Store, case: AuthorityInfo) -> list[tuple[Link, AuthorityInfo]]:
    """Those of its own court that discuss the case, the earliest first."""
    links = [
        link
        for link in store.links_to_authorities([case.number])
        if link.treatment or (link.mentions > 1 and not link.aside)
    ]
    numbers = store.authority_of(np.array([link.citing for link in links], np.int64)).tolist()
    infos = store.authorities(filter(None, numbers))
    found = [
        (link, info)
        for link, info in zip(links, map(infos.get, numbers), strict=True)
        if info and info.court == case.court and (info.bench or 0) > (case.bench or _USUAL_BENCH)
    ]
    return sorted(found, key=lambda each: (each[1].date or datetime.date.max, each[1].key))
