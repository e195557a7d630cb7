"""What a collection has gained since a matter was last opened.

It is found by comparing what the collection says now with what it said then. The order of adding
would not do, since it is lost when a collection is made again.
"""

import datetime
from collections.abc import Callable, Iterator, Mapping
from hashlib import sha256
from typing import TypeAlias

import msgspec
from msgspec.structs import replace

from nazeer.authorities.citers import by_citer
from nazeer.authorities.resolve import by_key
from nazeer.citator import citing
from nazeer.matters.items import find, reference_of
from nazeer.matters.records import Contents, Item, Matter, Search, Seen
from nazeer.matters.results import News, NewTreatment
from nazeer.records import ADVERSE_KINDS
from nazeer.results import Authority, CaseResult, CaseWarning, Results
from nazeer.store.protocol import Store

Searcher: TypeAlias = Callable[..., Results]
"""`Collection.search`."""

_WATCHED = 5
"""How many of the latest searches are run again, besides the facts."""
_SHOWN, _REMEMBERED = 10, 300
"""Far more results are remembered than shown, so that one that only rises is not called new."""


def news(store: Store, search: Searcher, matter: Matter) -> News:
    seen, treatments, judgments = matter.seen, list[NewTreatment](), dict[str, CaseResult]()
    if seen.version and seen.version == store.version:
        return News(seen.date, (), ())
    for item in matter.contents.items:
        found, known = _treatments(store, item), seen.treatments.get(item.id, ())
        treatments += [each for mark, each in found.items() if mark not in known]
    listed = {reference_of(each, find(store, each)) for each in matter.contents.items}
    for digest, query in _queries(matter.contents).items():
        old = listed.union(seen.judgments.get(digest, ()))
        for rank, case in enumerate(_found(store, search, query, _SHOWN), 1):
            if (case.fit != "loose" or rank == 1) and old.isdisjoint((case.id, *case.copies)):
                judgments.setdefault(case.id, replace(case, passages=tuple(case.passages)))
    treatments.sort(key=lambda each: not each.adverse)
    return News(seen.date, tuple(treatments), tuple(judgments.values()))


def watching(store: Store, search: Searcher, matter: Matter) -> Matter:
    """Note how things stand for each item and query that the matter has gained."""
    seen, contents = matter.seen, matter.contents
    # An item that an undo brings back must still be told of what happened meanwhile.
    undoable = {each.id for step in matter.history for each in step.items}
    treatments = {id: marks for id, marks in seen.treatments.items() if id in undoable}
    for item in contents.items:
        known = seen.treatments.get(item.id)
        treatments[item.id] = tuple(_treatments(store, item)) if known is None else known
    judgments = {
        digest: seen.judgments[digest]
        if digest in seen.judgments
        else tuple(each.id for each in _found(store, search, query, _REMEMBERED))
        for digest, query in _queries(contents).items()
    }
    is_first = not (seen.treatments or seen.judgments)
    version = store.version if is_first or seen.version == store.version else ""
    return replace(matter, seen=Seen(seen.date, treatments, judgments, version))


def caught_up(store: Store, search: Searcher, matter: Matter) -> Matter:
    """The matter with nothing new. What another collection had shown it stays seen."""
    old = matter.seen
    if old.version and old.version == store.version:
        return replace(matter, seen=replace(old, date=datetime.date.today()))
    new = watching(store, search, replace(matter, seen=Seen(datetime.date.today()))).seen
    treatments = old.treatments | _with(new.treatments, old.treatments)
    # An item that an undo may bring back has not been looked at again.
    version = new.version if old.treatments.keys() <= new.treatments.keys() else ""
    judgments = _with(new.judgments, old.judgments)
    return replace(matter, seen=Seen(new.date, treatments, judgments, version))


def _with(
    new: Mapping[str, tuple[str, ...]], old: Mapping[str, tuple[str, ...]]
) -> dict[str, tuple[str, ...]]:
    return {key: tuple(dict.fromkeys((*old.get(key, ()), *each))) for key, each in new.items()}


def _queries(contents: Contents) -> dict[str, Search]:
    latest = [each for each in contents.searches if each.kind == "facts"][-_WATCHED:]
    queries = [Search(contents.facts), *latest] if contents.facts.strip() else latest
    return {sha256(msgspec.json.encode(q, order="sorted")).hexdigest()[:16]: q for q in queries}


def _found(store: Store, search: Searcher, query: Search, top: int) -> tuple[CaseResult, ...]:
    return search(query.text, top, **query.filters).cases if store.stats().cases else ()


def _treatments(store: Store, item: Item) -> dict[str, NewTreatment]:
    """By a mark that does not depend on the treating judgment's id."""
    if not isinstance(case := find(store, item), Authority):
        return {}
    return {
        f"{each.kind}|{each.date}|{each.title or each.by}": NewTreatment(
            case, each, each.kind in ADVERSE_KINDS
        )
        for each in (*case.warnings, *_milder(store, case))
    }


def _milder(store: Store, case: Authority) -> Iterator[CaseWarning]:
    """The judgments that follow or distinguish a case."""
    groups = by_citer(store, store.links_to_authorities([by_key(store, case.key) or 0]))
    treated = [links for links in groups if any(x.kind and not x.adverse for x in links)]
    for each in citing.citing(store, treated):
        if each.treatment and each.treatment not in ADVERSE_KINDS:
            where = each.title, each.court, each.date
            yield CaseWarning(each.treatment, each.id, each.passage.text, *where, each.reported)
