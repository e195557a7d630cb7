"""Corresponding provisions of the old criminal codes and those in force since 1 July 2024.

The tables are the National Crime Records Bureau's, except that for the law of evidence, whose
file says how it was made. They are not one to one, and not complete.
"""

from collections import defaultdict
from functools import cache, lru_cache
from typing import TypeAlias

from nazeer.law.acts import canonical_act, normal_number
from nazeer.law.tables import rows
from nazeer.records import Provision

IPC = "Indian Penal Code, 1860"
BNS = "Bharatiya Nyaya Sanhita, 2023"
CRPC = "Code of Criminal Procedure, 1973"
BNSS = "Bharatiya Nagarik Suraksha Sanhita, 2023"
EVIDENCE = "Indian Evidence Act, 1872"
BSA = "Bharatiya Sakshya Adhiniyam, 2023"
_TABLES = (("ipc-bns.tsv", IPC, BNS), ("crpc-bnss.tsv", CRPC, BNSS), ("iea-bsa.tsv", EVIDENCE, BSA))

# A clause of one section ("" for all of it), and its counterpart if it has one.
_Link: TypeAlias = tuple[str, Provision | None]


@lru_cache(maxsize=8192)
def corresponds_to(
    act: str | None, number: str, clause: str | None = None
) -> tuple[Provision, ...]:
    """The counterparts in the other code: of the clause if one is given, else of the section."""
    links = _links(act, number, clause)
    return tuple(dict.fromkeys(other for _, other in links if other))


def _links(act: str | None, number: str, clause: str | None) -> list[_Link]:
    if not act:
        return []
    number, inline = normal_number(number)
    links = _table().get((canonical_act(act), number), [])
    asked = "".join((clause or inline or "").lower().split())
    if asked and not asked.startswith("("):
        asked = f"({asked})"
    # The narrowest row that contains the clause, and any rows for parts of the clause.
    within = max((own for own, _ in links if asked.startswith(own)), key=len, default=None)
    return [link for link in links if link[0] == within or link[0].startswith(asked)]


@cache
def _table() -> dict[tuple[str, str], list[_Link]]:
    table: defaultdict[tuple[str, str], list[_Link]] = defaultdict(list)
    for name, old_act, new_act in _TABLES:
        for row in rows(name):
            old, new = _provision(old_act, *row[:2]), _provision(new_act, *row[2:])
            for act, own, other in ((old_act, old, new), (new_act, new, old)):
                if own:
                    table[act, own.number].append((own.clause or "", other))
    return dict(table)


def _provision(act: str, number: str, clause: str) -> Provision | None:
    return None if number == "-" else Provision(act, number, None if clause == "-" else clause)
