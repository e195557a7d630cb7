"""A judgment's text -> its opinions."""

from nazeer.records import Opinion
from nazeer.voices.bylines import bylines
from nazeer.voices.sides import sides


def opinions(text: str, body: int = 0) -> list[Opinion]:
    """At least one. Whatever lies between `body` and the first is the reporter's headnote."""
    found = bylines(text, body)
    ends = [each.start for each in found[1:]] + [len(text)]
    return [
        Opinion(byline.author, kind, byline.start, end)
        for byline, kind, end in zip(found, sides(text, body, found), ends, strict=True)
    ]
