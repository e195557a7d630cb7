"""Filters as a user types them, to the IndexFilter that a store applies."""

import datetime
import re
from typing import Literal, TypeAlias, get_args

from nazeer.authorities.benches import LARGEST_BENCH, bench_filter
from nazeer.cite.provisions.mentions import parse_provision
from nazeer.errors import ReadError, UsageError
from nazeer.index.provisions import filter_keys
from nazeer.law.courts import canonical_court
from nazeer.read.headers.judges import names_in
from nazeer.read.headers.roster import is_called
from nazeer.records import Filters, Header, OutcomeKind
from nazeer.store.entry import name_key
from nazeer.store.protocol import NO_FILTER, IndexFilter, Store
from nazeer.text.dates import parse_date

DateLike: TypeAlias = datetime.date | str | int | None

NO_FILTERS = Filters()
_IGNORED_WORDS = {"hon", "ble", "honble", "the", "of", "at"}
_OTHER_WORDINGS = {
    **dict.fromkeys(("partly", "allowed in part", "partially allowed"), "partly allowed"),
    "disposed": "disposed of",
}
_SHORT_FORMS = {"sc": ("supreme", "court"), "hc": ("high", "court")}


def filters_of(
    before: DateLike = None,
    after: DateLike = None,
    court: str | None = None,
    judge: str | None = None,
    provision: str | None = None,
    bench: int | None = None,
    outcome: str | None = None,
) -> Filters:
    return Filters(date_of(before), date_of(after), court, judge, provision, bench, outcome)


def date_of(value: DateLike) -> datetime.date | None:
    if not isinstance(value, str | int):
        return value.date() if isinstance(value, datetime.datetime) else value
    if len(year := str(value).strip()) == 4 and year.isdecimal() and int(year):
        return datetime.date(int(year), 1, 1)
    try:
        return parse_date(str(value))
    except ReadError as error:
        raise UsageError(str(error)) from None


def index_filter_of(store: Store, filters: Filters) -> tuple[IndexFilter, tuple[str, ...]]:
    """The filter, and notes on what it leaves out or cannot find."""
    if filters == NO_FILTERS:
        return NO_FILTER, ()
    if filters.before and filters.after and filters.after >= filters.before:
        raise UsageError(f"No date is both from {filters.after} and before {filters.before}.")
    filter_terms, notes = list[tuple[int, ...]](), list[str]()
    asked: dict[Literal["court", "judge"], str | None]
    asked = {"court": filters.court, "judge": filters.judge}
    for kind, typed in asked.items():
        if typed:
            means = _means_court if kind == "court" else means_judge
            filter_terms.append(
                tuple(name_key(kind, n) for n in store.names(kind) if means(typed, n))
            )
            if not filter_terms[-1]:
                notes.append(f'No {kind} in this collection is named like "{typed}".')
    if filters.provision:
        filter_terms += map(filter_keys, parse_provision(filters.provision))
    if filters.outcome:
        filter_terms.append((name_key("outcome", _outcome(filters.outcome)),))
        notes.append("The outcome filter leaves out cases whose text or outcome is not known.")
    bench = None
    if filters.bench is not None:
        if not 1 <= filters.bench <= LARGEST_BENCH:
            raise UsageError(f"A bench has 1 to {LARGEST_BENCH} judges, not {filters.bench}.")
        bench = bench_filter(store, filters.bench)
        notes.append("The bench filter leaves out cases whose bench's size is not known.")
    return IndexFilter(filters.before, filters.after, tuple(filter_terms), bench), tuple(notes)


def _outcome(typed: str) -> str:
    kinds: tuple[str, ...] = get_args(OutcomeKind)
    words = " ".join(re.findall("[a-z]+", typed.lower()))
    if (kind := _OTHER_WORDINGS.get(words, words)) not in kinds:
        raise UsageError(f"'{typed[:40]}' is not an outcome. Give one of: {', '.join(kinds)}.")
    return kind


def admits(filters: Filters, header: Header) -> bool:
    """Whether one copy's own header passes, where the copies of a judgment differ."""
    date = header.date
    return (
        (not filters.before or bool(date and date < filters.before))
        and (not filters.after or bool(date and date >= filters.after))
        and (not filters.court or _means_court(filters.court, header.court or ""))
        and (not filters.bench or not header.bench or header.bench >= filters.bench)
        and (not filters.outcome or header.outcome == _outcome(filters.outcome))
        and (not filters.judge or any(means_judge(filters.judge, judge) for judge in header.judges))
    )


def _means_court(typed: str, name: str) -> bool:
    """Each word typed is in the name, or it is another name of that High Court: "P&H"."""
    asked = set(_words(typed))
    return bool(asked) and (asked <= set(_words(name)) or canonical_court(f"{typed} HC") == name)


def means_judge(typed: str, name: str) -> bool:
    """Initials count, in their order: "S.B. Sinha" is not B.P. Sinha, though "Sinha" is."""
    return any(is_called(name, each) for each in names_in(typed) or [typed])


def _words(name: str) -> list[str]:
    words = (word for word in re.findall(r"\w+", name.casefold()) if word not in _IGNORED_WORDS)
    return [part for word in words for part in _SHORT_FORMS.get(word, (word,))]
