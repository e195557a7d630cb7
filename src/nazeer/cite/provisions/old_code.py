"""Tells the criminal Code of 1898 and the Limitation Act of 1908 from their later namesakes."""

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
OLD_LIMITATION = "Indian Limitation Act, 1908"
_ONLY_IN_OLD_LIMITATION = range(138, 184)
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
        else replace(each, act=OLD_LIMITATION)
        if _is_old_article(each)
        else each
        for each in provisions
    ]


def _is_old_article(provision: Provision) -> bool:
    return (
        provision.act == "Limitation Act, 1963"
        and figure_of(provision.number) in _ONLY_IN_OLD_LIMITATION
        and "1963" not in provision.text
    )


@cache
def _cues() -> dict[str, list[str]]:
    return {number: cues for number, *cues in rows("crpc-1898.tsv")}
