"""How provisions are indexed: an id for each, the same in every collection, and filter keys."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from operator import attrgetter

from msgspec import Struct
from xxhash import xxh3_64_intdigest

from nazeer.index.analyser import filter_key
from nazeer.law.acts import provision_key
from nazeer.law.codes import corresponds_to
from nazeer.records import Provision

_MOST_COUNTERPARTS = 3
"""A bare "section 2 BNS" corresponds to forty old sections, so it is evidence for none."""
_WHOLE = "*"
_NAMED = attrgetter("act", "number", "clause")


class Applied(Struct, frozen=True, array_like=True, gc=False):
    """A provision that a judgment cites."""

    provision_id: int
    act: str
    number: str
    mentions: int
    """Negative where the judgment cites only the counterpart in the other criminal code."""


@lru_cache(maxsize=16384)
def provision_id(act: str, number: str) -> int:
    return xxh3_64_intdigest(provision_key(act, number).encode(errors="replace")) >> 1


@lru_cache(maxsize=1 << 14)
def counterparts(act: str, number: str, clause: str | None) -> dict[int, tuple[str, str]]:
    """The sections of the other criminal code that a citation of this one also counts for."""
    others = {
        provision_id(each.act, each.number): (each.act, each.number)
        for each in corresponds_to(act, number, clause)
        if each.act
    }
    return others if len(others) <= _MOST_COUNTERPARTS else {}


def summarise(provisions: Iterable[Provision]) -> tuple[tuple[Applied, ...], set[int]]:
    """The provisions that a judgment cites, with their counterparts, and its filter keys."""
    own: dict[int, Applied] = {}
    indirect: dict[int, Applied] = {}
    filter_terms: set[int] = set()
    for (act, number, clause), count in Counter(map(_NAMED, provisions)).items():
        keys, vote, others = _indexed_as(act, number, clause)
        filter_terms.update(keys)
        if act:
            _tally(own, vote, act, number, count)
            for key, name in others.items():
                _tally(indirect, key, *name, -count)
    return tuple((indirect | own).values()), filter_terms


def filter_keys(provision: Provision) -> tuple[int, ...]:
    """The keys of the judgments that cite a provision or its counterparts."""
    if not provision.act:
        return (_key(None, provision.number, _WHOLE),)
    keys = []
    for each in (provision, *corresponds_to(provision.act, provision.number, provision.clause)):
        # Whoever cites a section without a clause may mean the one that is asked for.
        clauses = (_top(each.clause), "") if each.clause else (_WHOLE,)
        keys += [_key(each.act, each.number, clause) for clause in clauses]
    return tuple(keys)


def ruling_key(provision: Provision, group: str) -> int:
    """The key of the judgments that have a ruling of this group on its validity."""
    return _key(provision.act, provision.number, f"ruling:{group}")


def _tally(found: dict[int, Applied], key: int, act: str, number: str, count: int) -> None:
    if old := found.get(key):
        act, count = max(act, old.act), count + old.mentions
    found[key] = Applied(key, act, number, count)


@lru_cache(maxsize=16384)
def _indexed_as(
    act: str | None, number: str, clause: str | None
) -> tuple[tuple[int, ...], int, dict[int, tuple[str, str]]]:
    """A citation's filter keys, its provision id and its counterparts."""
    any_act = _key(None, number, _WHOLE)
    if not act:
        return (any_act,), 0, {}
    keys = any_act, _key(act, number, _WHOLE), _key(act, number, _top(clause))
    return keys, provision_id(act, number), counterparts(act, number, clause)


@lru_cache(maxsize=16384)
def _key(act: str | None, number: str, clause: str) -> int:
    return filter_key(f"provision:{provision_id(act, number) if act else number}:{clause}")


def _top(clause: str | None) -> str:
    """The first level of a clause: "(1)" of "(1)(d)"."""
    return clause[: clause.find(")") + 1].lower() if clause else ""
