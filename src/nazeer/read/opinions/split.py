"""A judgment's text -> its opinions."""

from nazeer.read.headers.body_bounds import signed_by
from nazeer.read.opinions.bylines import bylines
from nazeer.read.opinions.sides import sides
from nazeer.read.voices.records import Opinion


def opinions(text: str, body: int = 0) -> list[Opinion]:
    """At least one. Whatever lies between `body` and the first is the reporter's headnote."""
    found = bylines(text, body)
    ends = [each.start for each in found[1:]] + [len(text)]
    return [
        Opinion(byline.author or (_signer(text, byline.start, end) if len(found) > 1 else None), kind, byline.start, end)
        for byline, kind, end in zip(found, sides(text, body, found), ends, strict=True)
    ]


def _signer(text: str, start: int, end: int) -> str | None:
    names = signed_by(text[start:end], 0)
    return names[0] if len(names) == 1 else None
