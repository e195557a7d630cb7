"""A document as a list of blocks, which any format can render."""

import datetime
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from nazeer.formatting import day


class Block(NamedTuple):
    kind: Literal["title", "section", "heading", "text", "warning", "quotation", "source"]
    text: str
    lead: str = ""
    """Set in bold before the text."""


class Table(NamedTuple):
    columns: Sequence[str]
    widths: Sequence[float]
    """In centimetres, of the 15.5 that a page has."""
    rows: Sequence[Sequence[str]]


def opening(title: str) -> Iterator[Block]:
    yield Block("title", title)
    yield Block("text", f"Prepared on {day(datetime.date.today())}.")


def numbered(noun: str, plural: str, numbers: Sequence[int]) -> str:
    """As in "cases 1, 3 and 4"."""
    *others, last = map(str, numbers)
    return f"{plural} {', '.join(others)} and {last}" if others else f"{noun} {last}"
