"""A Word file -> its text, with tables, footnotes, and the numbers that Word draws by itself."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from nazeer.errors import ReadError
from nazeer.read import limits
from nazeer.read.word.numbering import Numbering
from nazeer.read.word.styles import Styles, is_on
from nazeer.text.footnotes import LEADS_ON, marker

_OFFICE_CONTAINER = b"\xd0\xcf\x11\xe0"
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_UNSEEN = {"del", "moveFrom", "pPr", "rPr", "Fallback"}
_TWIPS_A_SPACE = 120
"""Word measures in twentieths of a point, and a space is about six points wide."""
_DEEPEST_INDENT = 60
DAMAGED = (
    *(zipfile.BadZipFile, zlib.error, ElementTree.ParseError),
    *(EOFError, ValueError, LookupError, RuntimeError),
)


class Piece(NamedTuple):
    """A stretch of the text, and where it came from."""

    text: str
    element: int | None
    """Its place among all the elements of the main document. For a note or a text box, that of
    the element which refers to it. None for an automatic number."""


def text_of_docx(data: bytes, *, indented: bool = False) -> str:
    """One block a line. If `indented`, spaces show each block's indent, which marks quotations."""
    return _read(data, indented)[0]


def pieces_of_docx(data: bytes) -> list[Piece]:
    """Joined, they are the file's text, except for white space."""
    reader = _read(data, indented=False)[1]
    places = {element: at for at, element in enumerate(reader.document.iter())}
    return [Piece(text, None if each is None else places[each]) for text, each in reader.pieces]


def _read(data: bytes, indented: bool) -> tuple[str, "_Reader"]:
    if data.startswith(_OFFICE_CONTAINER):
        raise ReadError("the Word file is encrypted, or an old .doc; save it as a plain .docx")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            reader = _Reader(archive, indented)
            return "\n".join(reader.text()), reader
    except DAMAGED as error:
        raise ReadError("not a Word (.docx) file, or a damaged one") from error


class _Aside(NamedTuple):
    """A note or a text box, which is set down after the block that it is anchored in."""

    label: str
    content: Element
    anchor: Element


class _Reader:
    def __init__(self, archive: zipfile.ZipFile, indented: bool) -> None:
        main = [name for name in archive.namelist() if re.fullmatch(r"word/document\d*\.xml", name)]
        self.document = xml_part(archive, main[0])
        self.pieces: list[tuple[str, Element | None]] = []
        self._indented = indented
        self._styles = Styles(xml_part(archive, "word/styles.xml"))
        self._numbering = Numbering(xml_part(archive, "word/numbering.xml"), self._styles)
        self._notes = {
            (f"{kind}Reference", note.get("id")): note
            for kind in ("footnote", "endnote")
            for note in xml_part(archive, f"word/{kind}s.xml")
        }
        self._note_count = 0
        self._waiting: list[_Aside] = []
        self._anchor: Element | None = None
        """That of the aside which is being read."""

    def text(self) -> Iterator[str]:
        for lines in self._blocks(self.document):
            yield from lines
            if not (lines and lines[-1].endswith(LEADS_ON)):
                yield from self._asides()
        yield from self._asides()

    def _asides(self) -> Iterator[str]:
        # An aside may have others in it, which join the list while it is read.
        for label, content, anchor in self._waiting:
            self._anchor = anchor
            self._piece(label, anchor)
            lines = [line.strip() for lines in self._blocks(content) for line in lines]
            yield from [" ".join([label, *lines])] if label else lines
        self._waiting, self._anchor = [], None

    def _blocks(self, parent: Element) -> Iterator[list[str]]:
        """The lines of each paragraph or table row."""
        joined: list[Element] = []
        children = list(parent)
        for child, following in zip(children, [*children[1:], None], strict=False):
            if child.tag == "p":
                joined.append(child)
                # Without its mark a paragraph runs on into the next, and has no number.
                if _has_mark(child) or following is None or following.tag == "tbl":
                    yield self._paragraph(joined)
                    joined = []
            elif child.tag == "tr":
                if child.find("trPr/del") is None:
                    yield self._row(child)
            elif child.tag not in _UNSEEN:
                yield from self._blocks(child)
        if joined:
            yield self._paragraph(joined)

    def _paragraph(self, parts: list[Element]) -> list[str]:
        last = parts[-1]
        number = self._piece(self._numbering.next(last) if _has_mark(last) else "", None)
        words = "".join(word for part in parts for word in self._words(part, part))
        lines = (" ".join(line.split()) for line in f"{number} {words}".split("\n"))
        indent = " " * self._indent(last) if self._indented else ""
        return [indent + line for line in lines if line]

    def _row(self, row: Element) -> list[str]:
        cells = ([line.strip() for lines in self._blocks(cell) for line in lines] for cell in row)
        return " ".join("\n".join(cell) for cell in cells if cell).splitlines()

    def _words(self, parent: Element, paragraph: Element) -> Iterator[str]:
        for child in parent:
            if child.tag == "t":
                yield self._piece(child.text or "", child)
            elif child.tag in _CHARACTERS:
                yield self._piece(_CHARACTERS[child.tag], child)
            elif child.tag == "txbxContent":
                self._set_aside("", child, parent)
            elif (note := self._notes.pop((child.tag, child.get("id")), None)) is not None:
                self._note_count += 1
                self._set_aside(marker(self._note_count), note, child)
                yield self._piece(marker(self._note_count), child)
            elif child.tag == "r" and self._styles.is_removed(child, paragraph):
                continue
            elif child.tag not in _UNSEEN:
                yield from self._words(child, paragraph)

    def _set_aside(self, label: str, content: Element, anchor: Element) -> None:
        self._waiting.append(
            _Aside(label, content, anchor if self._anchor is None else self._anchor)
        )

    def _piece(self, text: str, element: Element | None) -> str:
        if text:
            self.pieces.append((text, element if self._anchor is None else self._anchor))
        return text

    def _indent(self, paragraph: Element) -> int:
        """How far the paragraph's leftmost line stands from the margin, in spaces."""
        own, *styles = self._styles.chain(paragraph)
        indents: dict[str, str] = {}
        for each in (*reversed(styles), self._numbering.level(paragraph), own):
            if each is not None and (found := each.find("pPr/ind")) is not None:
                indents |= found.attrib
        left, hanging = indents.get("left") or indents.get("start"), indents.get("hanging")
        return min((_twips(left) - _twips(hanging)) // _TWIPS_A_SPACE, _DEEPEST_INDENT)


def _has_mark(paragraph: Element) -> bool:
    """Whether the mark that ends a paragraph is neither deleted nor hidden."""
    mark = paragraph.find("pPr/rPr")
    return mark is None or not any(is_on(each, mark) for each in ("del", "moveFrom", "vanish"))


def _twips(length: str | None) -> int:
    """Word's strict dialect gives lengths in points, such as "36pt"."""
    number = re.match(r"-?\d{1,6}", length or "")
    return int(number[0]) * (20 if number.string.endswith("pt") else 1) if number else 0


def xml_part(archive: zipfile.ZipFile, name: str) -> Element:
    """A part's XML without its namespaces, which differ between Word's two dialects."""
    if name not in archive.namelist():
        return Element("missing")
    # zipfile reads no further than the declared size, so a false one gains nothing.
    if archive.getinfo(name).file_size > limits.TEXT_BYTES:
        raise limits.too_large(limits.TEXT_BYTES)
    with archive.open(name) as part:
        root = ElementTree.parse(part).getroot()
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        element.attrib = {key.rpartition("}")[2]: value for key, value in element.items()}
    return root
