"""Joins a case's name in the text to its citation in a footnote."""

import re
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from nazeer.cite.cases.mentions import Mention

_PAGE = 5000
"""More characters than a page of a law report holds."""


def join_footnotes(text: str, mentions: "list[Mention]") -> None:
    """Gives "Alpha v. Beta(1)" the citations of the next footnote "(1) AIR 1970 SC 10"."""
    waiting: dict[str, Mention] = {}
    for mention in mentions:
        if not mention.citations:
            if marker := _footnote_marker().match(text, mention.end):
                waiting[marker[1] or marker[2]] = mention
        elif waiting and mention.name is None:
            note = _footnote_number().search(text, max(mention.start - 22, 0), mention.start)
            named = waiting.pop(note[1] or note[2], None) if note else None
            # Notes in round brackets start again from (1) on each page; others run on to the end.
            if note and named and (note[0][0] != "(" or mention.start - named.end < _PAGE):
                named.citations = mention.citations


@cache
def _footnote_marker() -> re.Pattern[str]:
    return re.compile(r"[.,]?\s?[(\[][\s^]?(\d{1,3})\s?[)\]]|\.?(\d{1,3})\b")


@cache
def _footnote_number() -> re.Pattern[str]:
    return re.compile(
        r"(?:[(\[]\^?(\d{1,3})[)\]]:?|\n(\d{1,3})\.?)"
        r"(?: See| Reported (?:in|at))?[\s(\[]{0,3}$"
    )
