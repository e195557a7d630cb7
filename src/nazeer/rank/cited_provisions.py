"""The provisions that a situation names, and rewritings of its text around them."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence

from nazeer.index.provisions import counterparts, provision_id
from nazeer.law.codes import BNS, BNSS
from nazeer.records import Provision

_OLD_CODES = {BNS: "IPC", BNSS: "CrPC"}


def by_provision_id(provisions: Sequence[Provision]) -> dict[int, Provision]:
    """Each once, with its clause if every mention gives the same one."""
    mentions = defaultdict(list)
    for each in provisions:
        mentions[provision_id(each.act or "", each.number)].append(each)
    return {
        key: same[0]
        if len({p.clause for p in same}) == 1
        else Provision(same[0].act, same[0].number)
        for key, same in mentions.items()
    }


def in_old_numbers(text: str, provisions: Sequence[Provision]) -> str | None:
    """The text with the 2023 codes' sections changed to the old codes', or None if it has none.

    Otherwise "482 BNSS" would find the many judgments on section 482 of the old Code.
    """

    def old(provision: Provision) -> str:
        if not provision.act or provision.act not in _OLD_CODES:
            return provision.text
        others = counterparts(provision.act, provision.number, provision.clause).values()
        sections = [f"section {number} {_OLD_CODES[provision.act]}" for _, number in others]
        return " ".join([re.sub(r"\d\w*", "", provision.text), *sections])

    names_new_code = any(each.act in _OLD_CODES for each in provisions)
    return _replaced(text, provisions, old) if names_new_code else None


def without(text: str, provisions: Sequence[Provision]) -> str:
    """The text without its citations, whose "section" and "act" would match catalogue entries."""
    return _replaced(text, provisions, lambda each: "" if each.act else each.number)


def _replaced(text: str, provisions: Sequence[Provision], by: Callable[[Provision], str]) -> str:
    pieces, start = [], 0
    for each in provisions:
        pieces += [text[start : each.start], by(each)]
        start = max(start, each.end)
    return " ".join([*pieces, text[start:]])
