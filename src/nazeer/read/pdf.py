"""PDF -> the raw text of each page."""

import threading

import pypdfium2

from nazeer.errors import ReadError

_PDFIUM = threading.Lock()


def pages(data: bytes) -> list[str]:
    """Each page's lines as printed, ended by "\\n", with running heads and footnotes in place."""
    try:
        with _PDFIUM, pypdfium2.PdfDocument(data) as document:
            texts = [page.get_textpage().get_text_range() for page in document]
    except pypdfium2.PdfiumError as error:
        raise ReadError("the PDF is damaged or cut short") from error
    return [text.replace("\r\n", "\n").replace("\ufffe", "-\n") for text in texts]
