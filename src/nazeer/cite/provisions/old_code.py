"""Tells the sections of the criminal Code of 1898 from those of 1973, which shares its name."""

import re
from functools import cache

from msgspec.structs import replace

from nazeer.law.acts import figure_of
from nazeer.law.codes import CRPC
from nazeer.law.tables import rows
from nazeer.records import Provision

OLD_CRPC = "Code of Criminal Procedure, 1898"
_ONLY_IN_OLD_CRPC = range(485, 566)
"""Later courts still discuss "s. 561A Cr.P.C.", which only the Code of 1898 had."""
_REACH = 250


def in_their_code(provisions: list[Provision], text: str) -> list[Provision]:
    """Moves a section to the old Code if the words around its mentions fit only that one."""
    old, new = set(), set()
    for each in provisions:
        if each.act == CRPC and (cues := _cues().get(each.number)):
            around = text[max(each.start - _REACH, 0) : each.end + _REACH]
            if "1973" in each.text or re.search(cues[1], around, re.I):
                new.add(each.number)
            elif re.search(cues[0], around, re.I):
                old.add(each.number)
    old -= new
    return [
        replace(each, act=OLD_CRPC)
        if each.act == CRPC and (each.number in old or figure_of(each.number) in _ONLY_IN_OLD_CRPC)
        else each
        for each in provisions
    ]


@cache
def _cues() -> dict[str, list[str]]:
    return {number: cues for number, *cues in rows("crpc-1898.tsv")}
