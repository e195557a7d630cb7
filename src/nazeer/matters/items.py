"""Making an item of a shortlist, and finding it again in a collection that has since changed."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from nazeer.citator.provision import named, show_provision
from nazeer.citator.results import ShownProvision
from nazeer.citator.stored import infos_of
from nazeer.errors import NotFoundError, UsageError
from nazeer.matters.records import Item
from nazeer.matters.results import ShownItem, ShownPassage
from nazeer.memo.choices import Choice, Excerpt
from nazeer.memo.entries import resolve
from nazeer.memo.naming import name_of, provision_name
from nazeer.memo.quotations import Quotation, Quoter, finder_for
from nazeer.results import Authority
from nazeer.store.protocol import Store

Found = Authority | ShownProvision


def item_of(store: Store, id: str, is_provision: bool = False) -> Item:
    """By a document's id or an authority's key; or by a provision's name, such as "420 IPC"."""
    found = show_provision(store, named(id), 0, 0) if is_provision else resolve(store, id)
    digest = _digest(store, found.id) if found.id else None
    if isinstance(found, Authority):
        return Item(found.id or found.key, "case", name_of(found), found.key or None, digest)
    name = provision_name(found)
    return Item(found.id or name, "statute" if found.id else "provision", name, digest=digest)


def find(store: Store, item: Item) -> Found | None:
    """An id is believed only if its text or its authority is still the one that was chosen."""
    if item.digest and _digest(store, item.id) == item.digest:
        return resolve(store, item.id)
    with suppress(NotFoundError, UsageError):
        if item.kind != "case":
            return show_provision(store, named(item.name), 0, 0)
        if item.key and isinstance(found := resolve(store, item.key), Authority):
            return found
    return None


def reference_of(item: Item, found: Found | None) -> str:
    """What the collection now calls it."""
    if isinstance(found, Authority):
        return found.id or found.key
    return (found.id or item.name) if found else item.id


def excerpts_of(
    store: Store, item: Item, choices: Sequence[Choice] | None, situation: str = ""
) -> tuple[Excerpt, ...]:
    """The chosen passages with their words. With no choice, those that a memo would pick."""
    if not isinstance(case := find(store, item), Authority):
        if choices:
            raise UsageError(f"{item.name} is not a case in this collection.")
        return ()
    quoter = Quoter(store, case)
    if choices is None:
        return tuple(map(_excerpt, quoter.picked(finder_for(store, situation.strip()))))
    return tuple(_excerpt(quoter.chosen(each)) for each in choices)


def shown(store: Store, item: Item) -> ShownItem:
    found = find(store, item)
    case = found if isinstance(found, Authority) else None
    provision = found if isinstance(found, ShownProvision) else None
    passages = tuple(_passages(store, item, case))
    name = name_of(case) if case else item.name
    return ShownItem(item.id, name, case, provision, passages, item.note, item.origin)


def _passages(store: Store, item: Item, case: Authority | None) -> Iterator[ShownPassage]:
    quoter = case and Quoter(store, case)
    for each in item.passages:
        try:
            passage, by = quoter.chosen(each)[:2] if quoter else (None, None)
        except (NotFoundError, UsageError):
            passage, by = None, None
        yield ShownPassage(each, passage, by)


def _excerpt(quotation: Quotation) -> Excerpt:
    passage, by = quotation.passage, quotation.by.id if quotation.by else None
    return Excerpt(passage.start, passage.end, passage.text, by, passage.holding, quotation.quoted)


def _digest(store: Store, id: str) -> str | None:
    return infos_of(store, [id])[0].digest if store.lookup([id]) else None
