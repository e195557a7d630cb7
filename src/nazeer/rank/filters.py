"""Filters as a user types them, to the IndexFilter that a store applies."""

import re
from typing import Literal

from nazeer.cite.provisions.mentions import parse_provision
from nazeer.errors import UsageError
from nazeer.index.provisions import filter_keys
from nazeer.law.courts import canonical_court
from nazeer.records import Filters, Header
from nazeer.store.entry import name_key
from nazeer.store.protocol import NO_FILTER, IndexFilter, Store

NO_FILTERS = Filters()
_HONORIFICS = {"justice", "chief", "hon", "ble", "honble", "mr", "mrs", "ms", "dr", "shri", "smt"}
_IGNORED_WORDS = _HONORIFICS | {"the", "of", "at"}
_SHORT_FORMS = {"sc": ("supreme", "court"), "hc": ("high", "court")}


def index_filter_of(store: Store, filters: Filters) -> tuple[IndexFilter, tuple[str, ...]]:
    """The filter, and a note for each court or judge that the collection does not have."""
    if filters == NO_FILTERS:
        return NO_FILTER, ()
    if filters.before and filters.after and filters.after >= filters.before:
        raise UsageError(f"No date is both from {filters.after} and before {filters.before}.")
    filter_terms, notes = list[tuple[int, ...]](), list[str]()
    asked: dict[Literal["court", "judge"], str | None]
    asked = {"court": filters.court, "judge": filters.judge}
    for kind, typed in asked.items():
        if typed:
            means = _means_court if kind == "court" else _means_judge
            filter_terms.append(
                tuple(name_key(kind, n) for n in store.names(kind) if means(typed, n))
            )
            if not filter_terms[-1]:
                notes.append(f'No {kind} in this collection is named like "{typed}".')
    if filters.provision:
        filter_terms += map(filter_keys, parse_provision(filters.provision))
    return IndexFilter(filters.before, filters.after, tuple(filter_terms)), tuple(notes)


def admits(filters: Filters, header: Header) -> bool:
    """Whether one copy's own header passes, where the copies of a judgment differ."""
    date = header.date
    return (
        (not filters.before or bool(date and date < filters.before))
        and (not filters.after or bool(date and date >= filters.after))
        and (not filters.court or _means_court(filters.court, header.court or ""))
        and (
            not filters.judge or any(_means_judge(filters.judge, judge) for judge in header.judges)
        )
    )


def _means_court(typed: str, name: str) -> bool:
    """Each word typed is in the name, or it is another name of that High Court: "P&H"."""
    asked = set(_words(typed))
    return bool(asked) and (asked <= set(_words(name)) or canonical_court(f"{typed} HC") == name)


def _means_judge(typed: str, name: str) -> bool:
    """Each word typed is in the name, and each initial begins one of its words."""
    words, asked = _words(name), _words(typed)
    if len(asked) > 1 and asked[-1] in ("j", "jj"):
        asked.pop()
    initials = "".join(word[0] for word in words)
    return bool(asked) and all(w in words or (len(w) <= 2 and w in initials) for w in asked)


def _words(name: str) -> list[str]:
    words = (word for word in re.findall(r"\w+", name.casefold()) if word not in _IGNORED_WORDS)
    return [part for word in words for part in _SHORT_FORMS.get(word, (word,))]
