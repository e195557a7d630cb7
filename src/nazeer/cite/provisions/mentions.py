"""Finds mentions of sections, articles and rules, and gives each its Act."""

import re
from datetime import date

from nazeer.cite.prefilter import Anchors, find_anchors
from nazeer.cite.provisions.act_aliases import ActsInText
from nazeer.cite.provisions.assign_act import attribute
from nazeer.cite.provisions.delegated import find_delegated
from nazeer.cite.provisions.lists import find_lists
from nazeer.cite.provisions.numbers import ARTICLE, SECTION
from nazeer.cite.provisions.old_code import in_their_code
from nazeer.errors import UsageError
from nazeer.law.acts import canonical_act, is_article, schedule_number
from nazeer.records import Provision

LONGEST_TYPED = 1000
_SCHEDULE = (
    r"(?i)(?:the )?(?P<title>(?:\w+(?:st|nd|rd|th) )?schedule(?: (?:[IVX]+|\d\d?)[A-D]?)?),? "
    r"(?!article)(?:(?:of|to) )?(?P<act>[a-z].+)"
)


def find_provisions(text: str, anchors: Anchors, on: date | None = None) -> list[Provision]:
    """Each provision at the anchors, in order. Acts that share a name are told apart by `on`."""
    lists, names = find_lists(text, anchors)
    attribute(lists, ActsInText(text, anchors.acts, names, on), text)
    provisions = []
    for found in lists:
        act, offset, first, last = found.act, found.offset, found.items[0], found.items[-1]
        if found.foreign and found.kind != "section":
            continue
        for item in found.items:
            start = found.start if item is first else offset + item[2]
            end = found.end if item is last else offset + item[3]
            number = _in_schedule(act, item[0]) if found.kind == "article" else item[0]
            provisions.append(Provision(act, number, item[1], text[start:end], start, end))
    if delegated := list(find_delegated(text, anchors)):
        provisions = sorted(provisions + delegated, key=lambda each: each.start)
    return in_their_code(provisions, text)


def _in_schedule(act: str | None, number: str) -> str:
    """An article's number, marked as in the Act's schedule if it could be taken for a section."""
    in_an_act = act and " Act" in act and not is_article(act, number)
    return f"Schedule Article {number}" if in_an_act else number


def parse_provision(text: str) -> list[Provision]:
    """The provisions that a user has typed: "498A IPC", "IPC 498-A", "art 21"."""
    if len(text) > LONGEST_TYPED:
        raise UsageError(f"A provision can be at most {LONGEST_TYPED:,} characters long.")
    typed = " ".join(text.split())
    if whole := re.fullmatch(_SCHEDULE, typed):
        return [Provision(canonical_act(whole["act"]), schedule_number(whole["title"]) or "")]
    readings = [
        find_provisions(reading, find_anchors(reading)) for reading in (typed, _spelt_out(typed))
    ]
    best = max(readings, key=lambda found: (any(p.act for p in found), bool(found)))
    if not best:
        raise UsageError(
            f"'{typed[:60]}' names no provision. Write it as '498A IPC' or 'Article 21'."
        )
    return best


def _spelt_out(typed: str) -> str:
    """Reads a bare number as a provision, and whatever stands before it as its Act."""
    number = re.search(r"(?<!\d)\d{1,3}(?!\d)", typed)
    if not number:
        return typed
    before, rest = typed[: number.start()], typed[number.start() :]
    act = re.sub(rf"(?:u/)?\b(?:{SECTION}|{ARTICLE})\W*$", "", before).strip(" ,:-")
    head = "Article" if re.search(r"(?i)\b(?:art|constitution)", typed) else "Section"
    return f"{head} {rest} of {act}" if act else f"{head} {rest}"
