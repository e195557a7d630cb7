"""A search that is only a case's name or citation, or a provision, goes straight there."""

import re
from collections.abc import Sequence

import numpy as np

from nazeer.authorities.lookup import named_case
from nazeer.errors import UsageError
from nazeer.index.provisions import provision_id
from nazeer.law import catalogue
from nazeer.law.acts import label
from nazeer.rank.authorities import admitted, in_order, moved
from nazeer.rank.contract import NOTHING, AuthorityRanking, Ranking, Reasons, Voters
from nazeer.rank.leading import leading
from nazeer.rank.loose_citations import scan_question
from nazeer.records import Provision
from nazeer.store.protocol import IndexFilter, Scored, Store

_LONGEST_PROVISION = 100
_JOINING = {"section", "sec", "s", "article", "art", "u", "under", "of", "the"}
_UNKNOWN_CASE = (
    "No case that this collection stores, cites or lists has that name or citation. "
    "It may still exist. Any judgments shown only share some of its words."
)
_FILTERED_OUT = "The case that you named is known, but does not pass the filters."


def only_provision(text: str) -> Provision | None:
    """The provision, with its Act, that the text consists of: "498A IPC", "art 21"."""
    if len(text) > _LONGEST_PROVISION or not re.search(r"\d", text):
        return None
    from nazeer.cite.provisions.mentions import parse_provision

    try:
        first, *others = parse_provision(text)
    except UsageError:
        return None
    if not first.act and (settled := scan_question(first.text).provisions):
        first = settled[0]
    if others or not first.act or _words(text) - _JOINING - _words(first.text):
        return None
    return first


def to_provision(
    store: Store, ranking: Ranking, provision: Provision, limits: IndexFilter, top: int
) -> Ranking:
    """The ranking with the provision's leading authorities."""
    act, number = provision.act or "", provision.number
    wanted = provision_id(act, number)
    if (
        wanted in store.statutes()
        or store.provisions([wanted])
        or catalogue.heading_of(act, number)
    ):
        return ranking._replace(
            authorities=leading(store, provision, top, limits).authorities, direct="provision"
        )
    note = (
        f"{label(act, number)} is unknown here: its text is not stored, no judgment cites it, "
        "and the built-in catalogue does not list it."
    )
    return _unknown(ranking, note)


def to_case(store: Store, ranking: Ranking, text: str, limits: IndexFilter, top: int) -> Ranking:
    """If the text is only a name or citation, the cases that it means, then their citers."""
    meant = named_case(store, text)
    if meant is None or not ranking.authorities:
        return ranking
    if not meant:
        return _unknown(ranking, _UNKNOWN_CASE)
    known = np.array(meant[:top], np.int64)
    numbers: Sequence[int] = known[admitted(store, known, limits)].tolist()
    if not numbers:
        return ranking._replace(provisions=NOTHING, basis=(), notes=(_FILTERED_OUT, *ranking.notes))
    infos = store.authorities(numbers)
    docs = list(filter(None, (infos[number].doc for number in numbers)))
    cases, (ranked, _, voters) = ranking.cases, ranking.authorities
    # Any other judgment was found only because some party or judge has a like name.
    citing = {link.citing for link in store.links_to_authorities(numbers)}
    shown = moved([doc for doc in cases.docs.tolist() if doc in citing], docs, 0)[:top]
    related = np.array(shown, np.int64)
    order = moved(list(filter(None, store.authority_of(related).tolist())), numbers, 0)[:top]
    provisions = _most_applied(store, docs[:1] if infos[numbers[0]].doc else [], top)
    return ranking._replace(
        cases=in_order(shown, cases.scores),
        provisions=provisions,
        basis=(Reasons(("judgments",)),) * len(provisions.docs),
        voters=Voters(related, store.cited(related), store.applied(related)),
        named_cases=tuple(docs),
        authorities=AuthorityRanking(in_order(order, ranked.scores), tuple(numbers), voters),
        direct="case",
    )


def _most_applied(store: Store, docs: Sequence[int], top: int) -> Scored:
    """The provisions that these judgments cite, by how often they mention them."""
    applied = store.applied(np.array(docs, np.int64))
    cited = applied.mentions > 0
    ids, places = np.unique(applied.targets[cited], return_inverse=True)
    mentions = np.bincount(places, applied.mentions[cited]).astype(np.float32)
    best = np.argsort(-mentions, kind="stable")[:top]
    return Scored(ids[best], mentions[best])


def _unknown(ranking: Ranking, note: str) -> Ranking:
    notes = (note, *ranking.notes)
    return ranking._replace(authorities=AuthorityRanking(NOTHING), direct="unknown", notes=notes)


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]+|\d+", text.lower()))
