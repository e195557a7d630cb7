"""The authorities of a memo, with quotations cut from the stored text."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from nazeer.citator import citing
from nazeer.citator.opening import later_uses
from nazeer.citator.provision import named, show_provision, show_statute
from nazeer.citator.results import Case, ShownProvision, Span
from nazeer.citator.stored import cases_of, infos_of
from nazeer.errors import UsageError
from nazeer.find.excerpts import Excerpts, excerpts_of
from nazeer.index.analyser import tokens
from nazeer.kernels import F64
from nazeer.rank.query import query_of
from nazeer.rank.snippets import PassageFinder
from nazeer.records import Statute
from nazeer.results import Passage
from nazeer.store.entry import DocInfo
from nazeer.store.protocol import Store

Chosen: TypeAlias = Mapping[str, Sequence[Span | str]]


class Authority(Struct, frozen=True):
    case: Case
    case_number: str | None
    judges: tuple[str, ...]
    cited_as: tuple[str, ...]
    cited_by: int
    quotations: tuple[Passage, ...]
    picked: bool
    """The program chose the quotations."""


def authorities(
    store: Store, ids: Sequence[str], situation: str | None, chosen: Chosen, typed: Sequence[str]
) -> tuple[list[Authority], list[ShownProvision]]:
    infos = infos_of(store, ids)
    if unlisted := [id for id in chosen if id not in ids]:
        raise UsageError(f"Passages are given for {unlisted[0]}, which is not among the ids.")
    finder = _finder(store, situation) if situation else None
    cases: dict[int, Authority] = {}
    provisions: dict[str, ShownProvision] = {}
    for info in infos:
        if isinstance(info.document, Statute):
            shown = show_statute(store, info, 0, 0)
            if parts := chosen.get(id := info.document.id):
                whole = Excerpts(shown.text or "", 0)
                extracts = (_verified(id, whole, part).text for part in parts)
                shown = replace(shown, text="\n…\n".join(extracts))
            provisions.setdefault(shown.title if shown.number else info.digest, shown)
        elif info.original not in cases:
            cases[info.original] = _authority(store, info, finder, chosen.get(info.document.id))
        elif chosen.get(info.document.id):
            cases[-info.doc] = _authority(store, info, finder, chosen[info.document.id])
    for text in typed:
        shown = show_provision(store, named(text), 0, 0)
        provisions.setdefault(shown.title, shown)
    return list(cases.values()), list(provisions.values())


def _authority(
    store: Store, info: DocInfo, finder: PassageFinder | None, chosen: Sequence[Span | str] | None
) -> Authority:
    excerpts, citers = excerpts_of(store, [info])[info.doc], citing.citers(store, info.original)
    if chosen is not None:
        quotations = [_verified(info.document.id, excerpts, each) for each in chosen]
    else:
        quotations = _picked(excerpts, finder, np.add(*later_uses(store, excerpts, citers)))
    return Authority(
        cases_of(store, [info.doc])[info.doc],
        info.header.case_number,
        info.header.judges,
        citing.cited_as(store, info),
        len(citers),
        tuple(quotations),
        picked=chosen is None,
    )


def _picked(excerpts: Excerpts, finder: PassageFinder | None, uses: F64) -> list[Passage]:
    """Only the court's own words, unless the copy has none, as when it is a dissent."""
    found = finder(excerpts, uses) if finder else []
    passages = [replace(each, marks=()) for each in found if each.start >= excerpts.body]
    courts = [each for each in passages if each.voice == "court"]
    if not any(each.holding for each in courts):
        spans = (
            excerpts.holdings(uses, 1) if finder else excerpts.summary() or excerpts.holdings(uses)
        )
        holdings = [excerpts.exactly(*span) for span in spans]
        apart = [h for h in holdings if all(h.end <= c.start or h.start >= c.end for c in courts)]
        courts = apart + courts
    return courts or [each for each in passages if each.voice not in ("counsel", "lower court")]


def _finder(store: Store, text: str) -> PassageFinder:
    return PassageFinder(store, query_of(tokens(text).terms))


def _verified(id: str, excerpts: Excerpts, chosen: Span | str) -> Passage:
    text = excerpts.text
    if isinstance(chosen, str):
        start = text.find(chosen, excerpts.body)
        start = start if start >= 0 else text.find(chosen)
        if start < 0 or not chosen.strip():
            raise UsageError(f"These words are not in {id}: {' '.join(chosen.split())[:60]}")
        return excerpts.exactly(start, start + len(chosen))
    start, end = chosen
    if not 0 <= start < end <= len(text):
        raise UsageError(f"{id} has no passage from character {start} to {end}.")
    return excerpts.exactly(start, end)
