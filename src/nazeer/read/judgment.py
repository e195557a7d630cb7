"""Raw text in any layout -> a judgment: clean text, its header, and where the body starts."""

import re

from nazeer.read import footnotes
from nazeer.read.headers.parse import read_header
from nazeer.read.page_headers import (
    has_furniture,
    is_from_kanoon,
    pages_of,
    without_furniture,
    without_stamps,
)
from nazeer.read.reflow import has_long_lines, is_wrapped, reflow
from nazeer.records import Judgment

_LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"}


def read_judgment(id: str, text: str) -> Judgment:
    """Text with a paragraph on each line is kept as it is; a PDF's raw text is rebuilt."""
    text = plain_characters(text)
    if not has_long_lines(text, 0) and has_furniture(text):
        return from_pages(id, pages_of(text))
    header, body = read_header(text)
    if is_wrapped(text, body):
        text = text[:body] + reflow(without_stamps(text[body:]))
    return Judgment(id, text, header, body)


def from_pages(id: str, pages: list[str]) -> Judgment:
    """The header keeps its lines, since they are what tells its fields apart."""
    bare = without_furniture(pages)
    # Indian Kanoon sets the text afresh, so its pages have no notes at their feet.
    bare, notes = (bare, []) if is_from_kanoon(pages) else footnotes.lift(bare)
    text = "\n".join(filter(None, bare))
    header, body = read_header(text)
    return Judgment(id, text[:body] + footnotes.set_down(reflow(text[body:]), notes), header, body)


def plain_characters(text: str) -> str:
    """One kind of line end, no byte-order mark and no ligatures."""
    if "\r" in text:
        text = re.sub(r"\r\r?\n|\r", "\n", text)
    if text.isascii():
        return text
    for ligature, letters in _LIGATURES.items():
        text = text.replace(ligature, letters)
    return text.removeprefix("\ufeff")
