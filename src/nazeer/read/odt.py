"""An OpenDocument file -> its text, with tables, footnotes and the numbers of its lists."""

import io
import zipfile
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from nazeer.errors import ReadError
from nazeer.read import footnotes
from nazeer.read.word.numbering import spell
from nazeer.read.word.text import DAMAGED, xml_part
from nazeer.text.footnotes import marker

_CHARACTERS = {"s": " ", "tab": " ", "line-break": "\n"}
_UNSEEN = {"tracked-changes", "annotation", "number", "title", "desc", "binary-data", "forms"}
_NUMBER_STYLES = {"a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman"}


def text_of_odt(data: bytes) -> str:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            content, styles = xml_part(archive, "content.xml"), xml_part(archive, "styles.xml")
        reader = _Reader([*styles.iter(), *content.iter()])
        text = "".join(reader.pieces(content.findall("body/text")[0]))
    except DAMAGED as error:
        raise ReadError(
            "not an OpenDocument text (.odt) file, or a damaged or encrypted one"
        ) from error
    lines = filter(None, (" ".join(line.split()) for line in text.split("\n")))
    return footnotes.set_down("\n".join(lines), reader.notes, 0)


class _Reader:
    def __init__(self, elements: list[Element]) -> None:
        self.notes: list[footnotes.Note] = []
        self._schemes = {each.get("name"): each for each in elements if each.tag == "list-style"}
        self._struck = {
            each.get("name") for each in elements if each.tag == "style" and _is_struck(each)
        }
        self._counts: dict[str | None, list[int]] = {}
        """The count at each depth of a list, by the list's id and also by its style."""

    def pieces(self, element: Element, scheme: str | None = None, depth: int = 0) -> Iterator[str]:
        """`scheme` is the style of the list that the element is in, `depth` lists deep."""
        tag = element.tag
        if tag in _UNSEEN or element.get("style-name") in self._struck:
            return
        if tag == "note":
            words = "".join(
                piece for body in element.iter("note-body") for piece in self.pieces(body)
            )
            number = len(self.notes) + 1
            self.notes.append(footnotes.Note(number, " ".join(words.split()), is_marked=True))
            yield marker(number)
            return
        if tag == "list":
            scheme, depth = (scheme if depth else self._begin(element)), depth + 1
        elif tag == "list-item" and len(element) and element[0].tag != "list":
            yield self._number(element, scheme, depth)
        yield _CHARACTERS.get(tag, element.text or "")
        for child in element:
            inner = self.pieces(child, scheme, 0 if tag == "table-cell" else depth)
            yield from (each.replace("\n", " ") for each in inner) if tag == "table-row" else inner
            yield (child.tail or "").replace("\n", " ")
        if tag in ("p", "h", "table-row"):
            yield "\n"

    def _begin(self, listed: Element) -> str | None:
        """Starts an outermost list's count, or takes up that of the list which it continues."""
        scheme = listed.get("style-name")
        earlier = listed.get("continue-list")
        if not earlier and listed.get("continue-numbering") == "true":
            earlier = scheme
        counts = self._counts.get(earlier, []) if earlier else []
        self._counts[scheme] = self._counts[listed.get("id", scheme)] = counts
        return scheme

    def _number(self, item: Element, scheme: str | None, depth: int) -> str:
        levels = list(self._schemes.get(scheme, ()))[:depth]
        if len(levels) < depth:
            return ""
        counts, level = self._counts[scheme], levels[-1]
        starts = [int(each.get("start-value", 1)) for each in levels]
        count = counts[depth - 1] + 1 if len(counts) >= depth else starts[-1]
        counts[:] = [
            *(counts + starts[len(counts) :])[: depth - 1],
            int(item.get("start-value", count)),
        ]
        if not level.get("num-format"):
            return ""
        shown = [
            spell(count, _NUMBER_STYLES.get(each.get("num-format", "")))
            for count, each in zip(counts, levels, strict=True)
        ][-int(level.get("display-levels", 1)) :]
        return f"{level.get('num-prefix', '')}{'.'.join(shown)}{level.get('num-suffix', '')} "


def _is_struck(style: Element) -> bool:
    """Whether text in this style is struck out or hidden."""
    return style.get("family") == "text" and any(
        each.get("text-line-through-style", "none") != "none" or each.get("display") == "none"
        for each in style
    )
