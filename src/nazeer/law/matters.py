"""Matters that people often bring, such as a bounced cheque, and the provisions cited for each."""

from collections.abc import Sequence
from functools import cache

from msgspec import Struct

from nazeer.law.acts import canonical_act
from nazeer.law.tables import rows


class Matter(Struct, frozen=True):
    """Model-written: an aid to search, not the law."""

    name: str
    commonness: int
    """How often people bring it, from 1 to 5."""
    provisions: tuple[tuple[str, str], ...]
    """The Act and number of each, the most usual first."""
    phrasings: tuple[str, ...]


@cache
def matters() -> Sequence[Matter]:
    return tuple(
        Matter(name, int(commonness), provision_list(cited), tuple(phrasings))
        for name, commonness, cited, *phrasings in rows("matters.tsv")
    )


def provision_list(cell: str) -> tuple[tuple[str, str], ...]:
    """The Acts and numbers in "IPC|420;CrPC|156"."""
    pairs = (each.split("|") for each in cell.split(";") if each)
    return tuple((canonical_act(act), number) for act, number in pairs)
