"""A Word file -> its text, with tables, footnotes, and the numbers that Word draws by itself."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from nazeer.errors import ReadError
from nazeer.read import limits
from nazeer.text.footnotes import LEADS_ON, marker
from nazeer.text.numerals import to_roman

_OFFICE_CONTAINER = b"\xd0\xcf\x11\xe0"
_CHARACTERS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_UNSEEN = {"del", "moveFrom", "pPr", "rPr", "Fallback"}
_DAMAGED = (
    *(zipfile.BadZipFile, zlib.error, ElementTree.ParseError),
    *(EOFError, ValueError, LookupError, RuntimeError),
)


def text_of_docx(data: bytes) -> str:
    if data.startswith(_OFFICE_CONTAINER):
        raise ReadError("the Word file is encrypted, or an old .doc; save it as a plain .docx")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return "\n".join(_Reader(archive).text())
    except _DAMAGED as error:
        raise ReadError("not a Word (.docx) file, or a damaged one") from error


class _Reader:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        main = [name for name in archive.namelist() if re.fullmatch(r"word/document\d*\.xml", name)]
        self.document = _part(archive, main[0])
        self.numbers = _Numbers(
            _part(archive, "word/numbering.xml"), _part(archive, "word/styles.xml")
        )
        self.notes = {
            (f"{kind}Reference", note.get("id")): note
            for kind in ("footnote", "endnote")
            for note in _part(archive, f"word/{kind}s.xml")
        }
        self.count = 0
        self.waiting: list[tuple[int, Element]] = []

    def text(self) -> Iterator[str]:
        """The blocks in order, with each note after the block that refers to it."""
        for block in self._blocks(self.document):
            yield block
            if not block.endswith(LEADS_ON):
                yield from self._notes()
        yield from self._notes()

    def _notes(self) -> Iterator[str]:
        waiting, self.waiting = self.waiting, []
        for number, note in waiting:
            yield f"{marker(number)} {' '.join(self._blocks(note))}"

    def _blocks(self, parent: Element) -> Iterator[str]:
        for child in parent:
            if child.tag == "p":
                words = f"{self.numbers.next(child)} {''.join(self._words(child))}"
                yield from filter(None, (" ".join(line.split()) for line in words.split("\n")))
            elif child.tag == "tr":
                cells = ["\n".join(self._blocks(cell)) for cell in child]
                yield from filter(None, " ".join(filter(None, cells)).split("\n"))
            elif child.tag not in _UNSEEN:
                yield from self._blocks(child)

    def _words(self, parent: Element) -> Iterator[str]:
        for child in parent:
            if child.tag == "t":
                yield child.text or ""
            elif child.tag in _CHARACTERS:
                yield _CHARACTERS[child.tag]
            elif (note := self.notes.pop((child.tag, child.get("id")), None)) is not None:
                self.count += 1
                self.waiting.append((self.count, note))
                yield marker(self.count)
            elif child.tag not in _UNSEEN:
                yield "\n" if child.tag == "p" else ""
                yield from self._words(child)


class _Numbers:
    """Word's automatic numbering, which the file gives as rules rather than as text."""

    def __init__(self, numbering: Element, styles: Element) -> None:
        self.styles = {style.get("styleId"): style for style in styles.iter("style")}
        self.lists = {each.get("numId"): each for each in numbering.iter("num")}
        self.levels = {
            (scheme.get("abstractNumId"), int(level.get("ilvl", 0))): level
            for scheme in numbering.iter("abstractNum")
            for level in scheme.iter("lvl")
        }
        self.counts: dict[str | None, dict[int, int]] = {}
        self.begun: set[tuple[str | None, int]] = set()

    def next(self, paragraph: Element) -> str:
        list_id = self._setting(paragraph, "numId")
        if list_id is None or list_id not in self.lists:
            return ""
        depth = int(self._setting(paragraph, "ilvl") or 0)
        scheme = _value(self.lists[list_id], "abstractNumId")
        level = self.levels.get((scheme, depth))
        if level is None or _value(level, "numFmt") == "bullet":
            return ""
        above = {at: count for at, count in self.counts.get(scheme, {}).items() if at <= depth}
        count = above[depth] + 1 if depth in above else int(_value(level, "start") or 1)
        if (list_id, depth) not in self.begun:
            self.begun.add((list_id, depth))
            restart = _value(self.lists[list_id], f"lvlOverride[@ilvl='{depth}']/startOverride")
            count = int(restart) if restart else count
        counts = self.counts[scheme] = {**above, depth: count}

        def spelled(place: re.Match[str]) -> str:
            at = int(place[1]) - 1
            return _spell(counts.get(at, 1), _value(self.levels.get((scheme, at), level), "numFmt"))

        return re.sub(r"%(\d)", spelled, (_value(level, "lvlText") or "")[:40])

    def _setting(self, paragraph: Element, name: str) -> str | None:
        """The paragraph's own, or else that of its style or a style that this is based on."""
        styled: Element | None = paragraph
        for _ in range(10):
            if styled is None:
                break
            if (value := _value(styled, f"pPr/numPr/{name}")) is not None:
                return value
            styled = self.styles.get(_value(styled, "pPr/pStyle") or _value(styled, "basedOn"))
        return None


def _spell(count: int, style: str | None) -> str:
    if style in ("lowerLetter", "upperLetter") and 0 < count < 200:
        spelled = chr(ord("a") + (count - 1) % 26) * ((count - 1) // 26 + 1)
    elif style in ("lowerRoman", "upperRoman") and 0 < count < 400:
        spelled = to_roman(count).lower()
    else:
        return "" if style == "none" else str(count)
    return spelled.upper() if style.startswith("upper") else spelled


def _value(parent: Element, path: str) -> str | None:
    found = parent.find(path)
    return None if found is None else found.get("val")


def _part(archive: zipfile.ZipFile, name: str) -> Element:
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
