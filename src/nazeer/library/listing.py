"""Lists the stored documents that fit a selection."""

import sys
from collections import Counter
from collections.abc import Iterable, Mapping

from msgspec import Struct

from nazeer.citator.stored import page_of
from nazeer.errors import UsageError
from nazeer.law.acts import canonical_act, figure_of, split_year
from nazeer.library import folders
from nazeer.library.results import ActCount, Listed, Listing
from nazeer.rank.filters import NO_FILTERS, index_filter_of
from nazeer.records import Filters, Judgment, Statute, Task
from nazeer.store.entry import DocInfo
from nazeer.store.protocol import Store


class Selection(Struct, frozen=True):
    """A document is selected if it meets every condition that is given."""

    text: str = ""
    """Words that its title, citations, case number, Act, number or id must contain."""
    kind: Task | None = None
    undated: bool = False
    copies: bool = False
    act: str | None = None
    folder: str | None = None
    """A resolved path, which takes in the folders below it."""
    folder_key: str | None = None
    filters: Filters = NO_FILTERS


def listing(store: Store, selection: Selection, offset: int, top: int | None) -> Listing:
    page, sources = page_of(offset, sys.maxsize if top is None else top), store.ids_under("")
    infos, notes = _selected(store, selection, sources)
    if selection.copies:
        copies = _copies(store, infos)
        infos = [info for info in infos if copies[info.doc]]
    originals = store.doc_infos({info.original for info in infos if info.copies})
    # Copies stand together, at the place of their original.
    infos.sort(key=lambda i: (*_place(originals.get(i.original, i)), i.document.id))
    copies = _copies(store, infos[page])
    acts = Counter(i.document.act for i in infos if isinstance(i.document, Statute))
    return Listing(
        len(infos),
        offset,
        tuple(_listed(info, sorted(store.ids(copies[info.doc]))) for info in infos[page]),
        tuple(ActCount(act, acts[act]) for act in sorted(filter(None, acts))),
        folders.folders(sources[info.document.id] for info in infos),
        notes,
    )


def _selected(
    store: Store, selection: Selection, sources: Mapping[str, str]
) -> tuple[list[DocInfo], tuple[str, ...]]:
    if selection.kind not in (None, "cases", "statutes"):
        raise UsageError(f"The kind is 'cases' or 'statutes', not '{selection.kind}'.")
    limits, notes = index_filter_of(store, selection.filters)
    docs: list[int] = []
    if selection.kind != "statutes" and not selection.act:
        docs += store.docs_matching((), limits).tolist()
    if selection.kind != "cases" and selection.filters == NO_FILTERS and not selection.undated:
        docs += store.docs("statutes").tolist()
    infos = list(store.doc_infos(docs).values())
    if selection.undated:
        infos = [info for info in infos if not info.header.date]
    if selection.act:
        infos = _of_act(infos, selection.act)
    if path := selection.folder:
        infos = [info for info in infos if folders.is_under(sources[info.document.id], path)]
    if key := selection.folder_key:
        infos = [
            i for i in infos if folders.key_of(folders.folder_of(sources[i.document.id])) == key
        ]
    if words := selection.text.casefold().split():
        infos = [info for info in infos if all(map(_searchable(info).__contains__, words))]
    return infos, notes


def _of_act(infos: Iterable[DocInfo], typed: str) -> list[DocInfo]:
    """The Act of exactly that name if there is one, or else the one that it is short for."""
    by_act: dict[str, list[DocInfo]] = {}
    for info in infos:
        if isinstance(info.document, Statute) and info.document.act:
            by_act.setdefault(info.document.act, []).append(info)
    if typed in by_act:
        return by_act[typed]
    name = canonical_act(typed).casefold()
    meant = [
        act
        for act in sorted(by_act)
        if act.casefold() == name or split_year(act)[0].casefold() == typed.strip().casefold()
    ]
    if len(meant) > 1:
        raise UsageError(f"'{typed}' could be {' or '.join(meant)}. Give its year.")
    return by_act[meant[0]] if meant else []


def _searchable(info: DocInfo) -> str:
    document, header = info.document, info.header
    fields = [document.id, header.title, header.case_number, *header.citations]
    if isinstance(document, Statute):
        fields += [document.heading, document.act, document.number]
    return " ".join(filter(None, fields)).casefold()


def _copies(store: Store, infos: Iterable[DocInfo]) -> dict[int, list[int]]:
    texts = {doc: docs for docs in store.statutes().values() for doc in docs}
    return {
        info.doc: [doc for doc in texts.get(info.doc, info.copies) if doc != info.doc]
        for info in infos
    }


def _place(info: DocInfo) -> tuple[int, str, int, str, str]:
    document = info.document
    if isinstance(document, Statute):
        number = document.number or ""
        return 2 if document.act else 3, document.act or "", figure_of(number), number, document.id
    date = info.header.date
    return not date, "", -date.toordinal() if date else 0, info.header.title or "", document.id


def _listed(info: DocInfo, copies: list[str]) -> Listed:
    document, header = info.document, info.header
    if isinstance(document, Judgment):
        return Listed(
            document.id, "cases", header.title, header.court, header.date, header.judges,
            header.citations, header.case_number, header.bench, header.outcome,
            copies=tuple(copies),
        )  # fmt: skip
    act, number = document.act, document.number
    return Listed(
        document.id, "statutes", document.heading, act=act, number=number, copies=tuple(copies)
    )
