"""PDF -> the raw text of each page, read from the page's image where it has no text."""

import math
import re
import threading
from collections import Counter
from collections.abc import Callable

import pypdfium2
import pypdfium2.raw

from nazeer.errors import ReadError
from nazeer.read import language, ocr
from nazeer.text.characters import plain_characters

_PDFIUM = threading.Lock()
"""PDFium is not thread-safe, even across documents."""

_STAMP = 600
"""The most characters that stamps are taken to put on a scanned page."""

_PROBE = 3
"""So many pages at the start tell what language a file is in."""

_DPI = 300
_MOST_PIXELS = 20_000_000
_LOCKED = (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY)


def pages(data: bytes, unless: Callable[[str], object] | None = None) -> list[str]:
    """Each page's lines as printed, with running heads and footnotes in place.

    There are none if `unless` is true of the first page's text, and then no more is read.
    """
    _check_is_pdf(data)
    try:
        with _PDFIUM:
            document = pypdfium2.PdfDocument(data)
        try:
            return _read(document, unless)
        finally:
            with _PDFIUM:
                document.close()
    except pypdfium2.PdfiumError as error:
        if error.err_code in _LOCKED:
            raise ReadError("the PDF is encrypted; save a copy without its password") from error
        raise ReadError("the PDF is damaged or cut short; download it again") from error


def _check_is_pdf(data: bytes) -> None:
    if not data:
        raise ReadError("the file is empty")
    if b"%PDF" in data[:1024]:
        return
    if re.search(rb"(?i)<(?:!doctype html|html|head|body|script|\?xml)", data[:1024]):
        raise ReadError("an HTML web page (a block or error page), not a PDF; download it again")
    raise ReadError("not a PDF, though it is named as one")


def _read(document: pypdfium2.PdfDocument, unless: Callable[[str], object] | None) -> list[str]:
    texts, covered = [], {}
    with _PDFIUM:
        for index in range(len(document)):
            page = document[index]
            texts.append(_tidy(page.get_textpage().get_text_range()))
            if not index and unless and unless(texts[0]):
                return []
            if len(texts[-1]) < _STAMP:
                covered[index] = _covered(page)
            page.close()
    garbled = _garbled(texts)
    if unread := sorted({*_scans(texts, covered), *garbled}):
        ocr.require(unread, len(texts), is_garbled=unread[0] in garbled)
        _read_images(document, texts, unread, garbled)
    return texts


def _garbled(texts: list[str]) -> set[int]:
    """The pages whose text is not what they show."""
    found = {index for index, text in enumerate(texts) if language.is_garbled(text)}
    sample = "\n".join(texts[:_PROBE])
    if len(sample) < language.SHORTEST or " the " in sample or language.common_words(sample):
        return found
    # Not one English word: the font is broken, though its garbage looks like letters.
    is_indian = language.other_script(sample) in language.INDIAN_SCRIPTS
    return found if is_indian else {index for index, text in enumerate(texts) if text.strip()}


def _read_images(
    document: pypdfium2.PdfDocument, texts: list[str], unread: list[int], garbled: set[int]
) -> None:
    """Puts what OCR sees in place of these pages' texts. It reads only English."""
    foreign = 0
    for index in unread:
        with _PDFIUM:
            image = _image(document, index)
        seen = _tidy(ocr.read(image))
        if seen and not language.is_english(seen) and (script := ocr.other_script(image)):
            texts[index] = f"[Page {index + 1} is in {script} script, and was not read.]"
            foreign += 1
            if foreign * 2 > len(texts) or foreign == index + 1 == _PROBE:
                raise ReadError(
                    f"the PDF is a scan or print in {script} script, and only English can be "
                    "read from it; add a translation"
                )
        # Where a scan's image gave little more than its text did, the text is the better copy.
        elif index in garbled or len(seen) > len(texts[index]) * 1.2:
            texts[index] = seen


def _tidy(text: str) -> str:
    # PDFium marks a hyphen at a line's end with U+FFFE, and drops the line end.
    text = text.replace("\r\n", "\n").replace("\ufffe", "-\n").replace("\f", "\n")
    text = text.replace("\t", " ").replace("\0", "")
    if not text.isascii():
        # A soft hyphen that reached the page was printed, and some fonts map every hyphen to it.
        text = text.replace("\xad", "-").replace("\xa0", " ").replace("\u2060", "")
        text = text.replace("ﬁ ", "ﬁ").replace("ﬂ ", "ﬂ").replace("ﬃ ", "ﬃ")
    return plain_characters(text)


def _covered(page: pypdfium2.PdfPage) -> float | None:
    """The share of the page that lies under images, or None if nothing but text is drawn on it."""
    width, height = page.get_size()
    area = None
    for drawn in page.get_objects(max_depth=4):
        if drawn.type == pypdfium2.raw.FPDF_PAGEOBJ_IMAGE:
            # An image in a form is placed in the form's space, so the outermost is measured.
            while drawn.container is not None:
                drawn = drawn.container
            left, bottom, right, top = drawn.get_bounds()
            area = (area or 0) + (right - left) * (top - bottom)
        elif drawn.type == pypdfium2.raw.FPDF_PAGEOBJ_PATH:
            area = area or 0
    return None if area is None else float(area / max(width * height, 1))


def _scans(texts: list[str], covered: dict[int, float | None]) -> list[int]:
    """The pages whose words are in a picture. A stamp laid over one does not count as text."""
    drawn = {index: share for index, share in covered.items() if share is not None}
    if not any(map(str.strip, texts)):
        return list(drawn)
    pictured = [index for index, share in drawn.items() if share > 0.3]
    if not pictured or len(covered) == len(texts):
        return pictured
    # Among typed pages, a picture may be a watermark; a scan has next to no words of its own.
    lines = [set(re.sub(r"\d", "", text).split("\n")) for text in texts]
    seen = Counter(line for page in lines for line in page)
    own = {index: sum(len(line) for line in lines[index] if seen[line] == 1) for index in pictured}
    return [index for index in pictured if own[index] < 100]


def _image(document: pypdfium2.PdfDocument, index: int) -> ocr.Image:
    page = document[index]
    width, height = page.get_size()
    scale = min(_DPI / 72, math.sqrt(_MOST_PIXELS / max(width * height, 1)))
    bitmap = page.render(scale=scale, grayscale=True)
    image = ocr.Image(bitmap.stride, bitmap.height, round(scale * 72), bytes(bitmap.buffer))
    bitmap.close()
    page.close()
    return image
