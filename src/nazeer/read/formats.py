"""A file's bytes -> text with one block a line. A format's library loads when it is first met."""

import re
from collections.abc import Callable

from nazeer.errors import ReadError
from nazeer.read.judgment import from_pages
from nazeer.read.text import decode
from nazeer.read.word.text import text_of_docx
from nazeer.records import Judgment, Pages

_BLOCK_PAGE = r"""(?ix)
    ^\W* (?: just[ ]a[ ]moment | attention[ ]required | access[ ]denied
        | (?:error[ ])? (?:40[0-4]|429|50[0-4]) \W{0,3}          # Error 403: Forbidden
        (?:error|forbidden|not[ ]found|bad[ ]|service|gateway|internal|too[ ]many|unauthori) )
    | enable[ ]javascript | verif(?:y|ying)[ ](?:that[ ])?you[ ]are[ ](?:a[ ])?human
    | checking[ ]your[ ]browser | you[ ]have[ ]been[ ]blocked | cloudflare[ ]ray[ ]id
    | requested[ ]url[ ]was[ ](?:rejected|not[ ]found)
    | ^\W* (?:forbidden|(?:page[ ])?not[ ]found|too[ ]many[ ]requests|service[ ]unavailable) \W*$
    | (?:enter|complete|solve)[ ](?:the[ ])?captcha
"""
_LONGEST_BLOCK_PAGE = 1500


def extract(suffix: str, data: bytes, *, indented: bool = False) -> str:
    """The file's text. Raises ReadError, naming the cause, if it has none that can be read.

    If `indented`, a Word file's indents are kept as spaces, for they mark a draft's quotations.
    """
    read = _READERS.get(suffix.lower())
    if read is None:
        raise ReadError(f"{suffix or 'a file with no suffix'} is not a format that Nazeer reads")
    if not data:
        raise ReadError("the file is empty")
    text = text_of_docx(data, indented=indented) if read is text_of_docx else read(data)
    if not text or text.isspace():
        raise ReadError("the file is empty of text")
    return text


def extract_with_pages(suffix: str, data: bytes) -> tuple[str, Pages]:
    """The text, and the law report's pages, whose numbers are taken out of a PDF's text."""
    if suffix.lower() == ".pdf" and data and (judgment := _printed(data)).text.strip():
        return judgment.text, judgment.pages
    return extract(suffix, data), ()


def _pdf(data: bytes) -> str:
    return _printed(data).text


def _printed(data: bytes) -> Judgment:
    from nazeer.read.pdf import pages

    judgment = from_pages("", pages(data))
    _refuse_block_page(judgment.text)
    return judgment


def _html(data: bytes) -> str:
    from nazeer.read.html import text_of_html

    text = text_of_html(decode(data))
    if not text and b"<script" in data:
        raise ReadError("a block page or script with no text, not a judgment; download it again")
    title = re.search(rb"(?i)<title>([^<]{1,80})", data[:4000])
    _refuse_block_page(f"{title[1].decode('latin-1') if title else ''}\n{text}")
    return text


def _markdown(data: bytes) -> str:
    from nazeer.read.markdown import text_of_markdown

    return text_of_markdown(decode(data))


def _refuse_block_page(text: str) -> None:
    if len(text) < _LONGEST_BLOCK_PAGE and (found := re.search(_BLOCK_PAGE, text, re.M)):
        said = " ".join(found[0].split())
        raise ReadError(f"a website's block page ({said!r}), not a judgment; download it again")


_READERS: dict[str, Callable[[bytes], str]] = {
    ".pdf": _pdf,
    ".docx": text_of_docx,
    ".html": _html,
    ".htm": _html,
    ".xhtml": _html,
    ".md": _markdown,
    ".markdown": _markdown,
    ".txt": decode,
    ".text": decode,
}
SUFFIXES = frozenset(_READERS)
