"""Tracing references to stored judgments."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from nazeer.cite.cases.match import choose, reference_keys
from nazeer.records import Header, Reference
from nazeer.store.entry import Cite, DocInfo, title_key
from nazeer.store.protocol import Store

_CROWD = 300
"""A key that more judgments share than this tells nothing, and is passed over."""


class Target(NamedTuple):
    original: int
    direct: bool


def trace(store: Store, references: Sequence[Reference], citing: Header) -> list[int | None]:
    """The original that each reference of one text means, where it is stored."""
    cites = [Cite(each, tuple(map(title_key, reference_keys(each)))) for each in references]
    targets = resolve(store, [(citing, cite) for cite in cites])
    return [target.original if target else None for target in targets]


def resolve(store: Store, cites: Sequence[tuple[Header, Cite]]) -> list[Target | None]:
    """By the stored judgment's own header, else by what other courts mean by the citation."""
    # A shared citation outranks any likeness of names, and spares looking at the namesakes.
    found = _choices(
        store,
        cites,
        {at: [*map(title_key, c.reference.citations)] for at, (_, c) in enumerate(cites)},
    )
    found |= _choices(
        store, cites, {at: c.keys for at, (_, c) in enumerate(cites) if at not in found}
    )
    targets = {at: Target(each.pop(), direct=True) for at, each in found.items() if len(each) == 1}
    rest = {at: c.reference.citations for at, (_, c) in enumerate(cites) if at not in targets}
    if citation_aliases := store.citation_aliases(
        {each for citations in rest.values() for each in citations}
    ):
        infos = store.doc_infos(set(citation_aliases.values()))
        for at, citations in rest.items():
            meant = {citation_aliases[each] for each in citations if each in citation_aliases}
            info = infos.get(meant.pop()) if len(meant) == 1 else None
            if info and _precedes(info, cites[at][0]):
                targets[at] = Target(info.original, direct=False)
    return list(map(targets.get, range(len(cites))))


def _choices(
    store: Store, cites: Sequence[tuple[Header, Cite]], keys: Mapping[int, Sequence[int]]
) -> dict[int, set[int]]:
    """For each of some cites, the originals that fit best among the judgments with its keys."""
    postings = store.postings(set().union(*keys.values()))
    postings = {key: docs for key, docs in postings.items() if len(docs) <= _CROWD}
    infos = store.doc_infos(set().union(*postings.values()))
    headers = {doc: info.header for doc, info in infos.items()}
    found = {}
    for at, own in keys.items():
        if lists := [postings[key] for key in own if key in postings]:
            (citing, cite), docs = cites[at], list(set().union(*lists))
            if best := choose(cite.reference, citing, [headers[doc] for doc in docs]):
                found[at] = {infos[docs[each]].original for each in best}
    return found


def _precedes(cited: DocInfo, citing: Header) -> bool:
    date = cited.header.date
    return not (date and citing.date and date > citing.date)
