"""A file's bytes -> text with one block a line. A format's library loads when it is first met."""

import re
from collections.abc import Callable

from nazeer.errors import ReadError
from nazeer.read.judgment import from_pages
from nazeer.read.screening import refuse_error_page
from nazeer.read.text import decode
from nazeer.read.word.text import text_of_docx
from nazeer.records import Judgment

_NO_TEXT = "the file is empty of text"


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
        raise ReadError(_NO_TEXT)
    return text


def printed_judgment(pages: list[str]) -> Judgment:
    """A PDF's pages as a judgment, which as yet has no id."""
    judgment = from_pages("", pages)
    if not judgment.text.strip():
        raise ReadError(_NO_TEXT)
    refuse_error_page(judgment.text)
    return judgment


def _pdf(data: bytes) -> str:
    from nazeer.read.pdf import pages

    return printed_judgment(pages(data)).text


def _html(data: bytes) -> str:
    from nazeer.read.html import text_of_html

    text = text_of_html(decode(data))
    if not text and b"<script" in data:
        raise ReadError("a block page or script with no text, not a judgment; download it again")
    title = re.search(rb"(?i)<title>([^<]{1,80})", data[:4000])
    refuse_error_page(f"{title[1].decode('latin-1') if title else ''}\n{text}")
    return text


def _web_archive(data: bytes) -> str:
    """A page that a browser or Word saved as one file, which is laid out as a mail is."""
    import email

    parts = email.message_from_bytes(data).walk()
    page = next((part for part in parts if part.get_content_type() == "text/html"), None)
    content = page.get_payload(decode=True) if page else None
    if not isinstance(content, bytes):
        raise ReadError("not a web archive (.mhtml), or a damaged one")
    return _html(content)


def _rtf(data: bytes) -> str:
    from nazeer.read.rtf import text_of_rtf

    return text_of_rtf(data)


def _odt(data: bytes) -> str:
    from nazeer.read.odt import text_of_odt

    return text_of_odt(data)


def _markdown(data: bytes) -> str:
    from nazeer.read.markdown import text_of_markdown

    return text_of_markdown(decode(data))


_READERS: dict[str, Callable[[bytes], str]] = {
    ".pdf": _pdf,
    ".docx": text_of_docx,
    ".html": _html,
    ".htm": _html,
    ".xhtml": _html,
    ".mhtml": _web_archive,
    ".mht": _web_archive,
    ".rtf": _rtf,
    ".odt": _odt,
    ".md": _markdown,
    ".markdown": _markdown,
    ".txt": decode,
    ".text": decode,
}
SUFFIXES = frozenset(_READERS)
