"""Writing for a person at a terminal. A document's control characters never reach it."""

import shutil
import sys
import textwrap
from collections.abc import Sequence
from typing import Any

import click

from nazeer.formatting import printable


def plain(text: str) -> str:
    """The text as one line, of the same length, that the terminal can safely show."""
    encoding = sys.stdout.encoding or "utf-8"
    line = printable(text).replace("\n", " ").replace("\t", " ")
    return line.encode(encoding, "replace").decode(encoding)


def tell(message: str) -> None:
    """Write one line to stderr."""
    click.echo(plain(message), err=True)


def write(
    text: str = "",
    indent: int = 0,
    *,
    lead: str = "",
    marks: Sequence[tuple[int, int]] = (),
    **style: Any,
) -> None:
    """Write a wrapped paragraph. `lead` goes in the indent; `marks` are spans shown in bold."""
    width = max(min(shutil.get_terminal_size().columns, 100) - indent, 30)
    text, at = plain(text), 0
    for number, line in enumerate(textwrap.wrap(text, width, break_on_hyphens=False) or [""]):
        start = text.index(line, at)
        at, pieces = start, []
        for first, last in marks:
            if at <= first and last <= start + len(line):
                pieces += [text[at:first], click.style(text[first:last], bold=True)]
                at = last
        pieces.append(text[at : (at := start + len(line))])
        margin = plain(lead).rjust(indent) if number == 0 else " " * indent
        body = "".join(pieces)
        click.echo(margin + (click.style(body, **style) if style else body) if line else "")


def some(ids: Sequence[str], total: int = 0, most: int = 6) -> str:
    rest = max(total, len(ids)) - len(ids[:most])
    return ", ".join(ids[:most]) + (f" and {rest:,} more" if rest else "")
