"""Held documents by id, and how a list names them."""

from collections.abc import Iterable, Sequence

from nazeer.desk.results import Case
from nazeer.errors import NotFoundError, UsageError
from nazeer.index.entry import Card
from nazeer.index.store import Store
from nazeer.rank import present

MOST_IDS = 1000


def cards_of(store: Store, ids: Sequence[str]) -> list[Card]:
    """In order, each once."""
    ids = [ids] if isinstance(ids, str) else list(dict.fromkeys(ids))
    if len(ids) > MOST_IDS:
        raise UsageError(f"Give at most {MOST_IDS:,} ids at once, not {len(ids):,}.")
    docs = store.lookup(ids)
    if missing := [id for id in ids if id not in docs]:
        raise NotFoundError(f"The collection has no document {', '.join(missing[:5])}.")
    cards = store.cards(docs.values())
    return [cards[docs[id]] for id in ids]


def cases_of(store: Store, docs: Iterable[int]) -> dict[int, Case]:
    """A copy bears the warnings of its original."""
    cards = store.cards(docs)
    against = present.warnings(store, store.cards({card.original for card in cards.values()}))
    cases = {}
    for doc, card in cards.items():
        header, warnings = card.header, against.get(card.original, ())
        cases[doc] = Case(
            card.document.id, header.title, header.court, header.date, header.citations, warnings
        )
    return cases


def page_of(offset: int, limit: int) -> slice:
    if offset < 0 or limit < 0:
        raise UsageError(f"The offset and limit must be at least 0, not {min(offset, limit)}.")
    return slice(offset, offset + limit)
