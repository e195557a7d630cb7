"""Tracing references to held judgments."""

from collections.abc import Sequence
from typing import NamedTuple

from nazeer.cite.match import choose, reference_keys
from nazeer.index.entry import Card, Cite, title_fact
from nazeer.index.store import Store
from nazeer.records import Header, Reference

_CROWD = 300
"""A key that more judgments share than this tells nothing, and is passed over."""


class Target(NamedTuple):
    original: int
    direct: bool


def trace(store: Store, references: Sequence[Reference], citing: Header) -> list[int | None]:
    """The original that each reference of one text means, where it is held."""
    cites = [Cite(each, tuple(map(title_fact, reference_keys(each)))) for each in references]
    targets = resolve(store, [(citing, cite) for cite in cites])
    return [target.original if target else None for target in targets]


def resolve(store: Store, cites: Sequence[tuple[Header, Cite]]) -> list[Target | None]:
    """By the held judgment's own header, else by what other courts mean by the citation."""
    holders = store.holders({key for _, cite in cites for key in cite.keys})
    holders = {key: docs for key, docs in holders.items() if len(docs) <= _CROWD}
    learned = store.learned({each for _, cite in cites for each in cite.reference.citations})
    cards = store.cards({doc for docs in holders.values() for doc in docs}.union(learned.values()))
    headers = {doc: card.header for doc, card in cards.items()}
    targets: list[Target | None] = []
    for citing, cite in cites:
        target = None
        if docs := list({doc for key in cite.keys for doc in holders.get(key, ())}):
            best = choose(cite.reference, citing, [headers[doc] for doc in docs])
            if len(originals := {cards[docs[at]].original for at in best}) == 1:
                target = Target(originals.pop(), direct=True)
        if not target and learned:
            meant = {learned[each] for each in cite.reference.citations if each in learned}
            if len(meant) == 1 and (card := cards.get(meant.pop())) and _precedes(card, citing):
                target = Target(card.original, direct=False)
        targets.append(target)
    return targets


def _precedes(cited: Card, citing: Header) -> bool:
    date = cited.header.date
    return not (date and citing.date and date > citing.date)
