"""The cases that a draft cites: which are stored, and whether name and citation agree."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from nazeer.authorities import standing
from nazeer.authorities.resolve import identify, trace
from nazeer.check.results import CheckedCase
from nazeer.citator.citing import cited_as, merged
from nazeer.citator.results import Case
from nazeer.citator.stored import cases_of
from nazeer.cite.cases.match import choose
from nazeer.cite.cases.reporters import report_of
from nazeer.records import Header, Reference
from nazeer.store.protocol import Store


class _Cited(NamedTuple):
    """A stored judgment, or else the index of a reference that matches none."""

    doc: int | None
    reference: int | None


def checked_cases(store: Store, references: Sequence[Reference]) -> tuple[CheckedCase, ...]:
    """Each case once. It is in doubt if its citation alone and its name alone disagree."""
    docs = trace(store, references, Header())
    by_citation = trace(store, [replace(each, name=None) for each in references], Header())
    by_name = trace(
        store, [replace(each, citations=(), year=None) for each in references], Header()
    )
    stored = cases_of(store, filter(None, docs + by_citation + by_name))
    groups: dict[_Cited, list[Reference]] = {}
    doubts: dict[_Cited, str] = {}
    for at, reference in enumerate(references):
        doc, reported, namesake = docs[at], by_citation[at], by_name[at]
        if doc and doc == reported and not _could_name(store, reference, doc):
            doc = None
        key = _Cited(doc, None) if doc else _Cited(None, at)
        if reported and reported != doc:
            doubts[key] = (
                f"In this collection that citation belongs to {_described(stored[reported])}."
            )
        elif namesake and not doc:
            doubts[key] = (
                f"{_described(stored[namesake])} has that name, but the citation does not fit."
            )
            if differs := _miscited(store, namesake, reference.citations):
                doubts[key] = f"{_described(stored[namesake])} has that name. {differs}"
        groups.setdefault(key, []).append(reference)
    absent = {key: merged(group) for key, group in groups.items() if not key.doc}
    numbers = dict(zip(absent, identify(store, list(absent.values())), strict=True))
    against = standing.warnings(store, store.authorities(filter(None, numbers.values())).values())
    found = []
    for key, group in groups.items():
        each, case = merged(group), stored[key.doc] if key.doc else None
        id = case.id if case else None
        warnings = case.warnings if case else against.get(numbers[key] or 0, ())
        doubt = doubts.get(key) or (_miscited(store, key.doc, each.citations) if key.doc else None)
        found.append(CheckedCase(id, each.name, each.citations, each.spans, case, warnings, doubt))
    return tuple(found)


def _described(case: Case) -> str:
    known = [str(case.date or ""), *case.citations[:1]]
    return ", ".join(filter(None, [case.title or "Untitled", *known])) + f" [{case.id}]"


def _could_name(store: Store, reference: Reference, doc: int) -> bool:
    """Whether the name fits, granted that the citation is right. A short name always may."""
    infos = store.doc_infos([doc, *store.doc_infos([doc])[doc].copies]).values()
    granted = [replace(info.header, citations=reference.citations) for info in infos]
    return " v. " not in (reference.name or "") or bool(choose(reference, Header(), granted))


def _miscited(store: Store, doc: int, citations: Sequence[str]) -> str | None:
    """A note, if the collection knows the case at another place in the same series of reports."""
    info = store.doc_infos([doc])[doc]
    known = [
        c for each in store.doc_infos([doc, *info.copies]).values() for c in each.header.citations
    ]
    if set(citations) <= set(known):
        return None
    known += cited_as(store, info)
    faults = []
    for citation in citations:
        series = report_of(citation).series
        rivals = [each for each in known if report_of(each).series == series]
        if rivals and not any(_same_place(citation, each) for each in rivals):
            faults.append(f"{rivals[0]}, not {citation}")
    if not faults:
        return None
    return f"The citation differs: this collection knows the case as {'; and as '.join(faults)}."


def _same_place(a: str, b: str) -> bool:
    """Whether two citations have the same numbers, though either may leave out the volume."""
    ours, theirs = re.findall(r"\d+", a), re.findall(r"\d+", b)
    ends_agree = (ours[:1], ours[-1:]) == (theirs[:1], theirs[-1:])
    return ours == theirs or (ends_agree and len(ours) != len(theirs))
