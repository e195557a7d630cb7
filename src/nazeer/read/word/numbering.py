"""Word's automatic numbering, which the file gives as rules rather than as text."""

import re
from xml.etree.ElementTree import Element

from nazeer.read.word.styles import Styles, value
from nazeer.text.numerals import to_roman


class Numbering:
    """Counts the numbered paragraphs of one document. Lists that share a scheme share a count."""

    def __init__(self, numbering: Element, styles: Styles) -> None:
        self._styles = styles
        self._lists = {each.get("numId"): each for each in numbering.iter("num")}
        self._schemes = {each.get("abstractNumId"): each for each in numbering.iter("abstractNum")}
        self._counts: dict[Element | None, dict[int, int]] = {}
        self._begun: set[tuple[Element, int]] = set()

    def level(self, paragraph: Element) -> Element | None:
        """The definition of the list level that a paragraph is at, if it is in a list."""
        place = self._place(paragraph)
        return self._level(*place) if place else None

    def next(self, paragraph: Element) -> str:
        """The number that Word draws before the paragraph. Call it once for each, in order."""
        place = self._place(paragraph)
        level = self._level(*place) if place else None
        if not place or level is None or value(level, "numFmt") == "bullet":
            return ""
        listed, depth = place
        scheme = self._scheme(listed)
        above = {at: count for at, count in self._counts.get(scheme, {}).items() if at <= depth}
        count = above[depth] + 1 if depth in above else _start(level)
        if place not in self._begun:
            self._begun.add(place)
            count = int(value(listed, f"lvlOverride[@ilvl='{depth}']/startOverride") or count)
        counts = self._counts[scheme] = {**above, depth: count}

        def spelled(placeholder: re.Match[str]) -> str:
            at = int(placeholder[1]) - 1
            shown = self._level(listed, at)
            shown = level if shown is None else shown
            return spell(counts.get(at, _start(shown)), value(shown, "numFmt"))

        return re.sub(r"%(\d)", spelled, (value(level, "lvlText") or "")[:40])

    def _place(self, paragraph: Element) -> tuple[Element, int] | None:
        """The paragraph's list, and its depth in it."""
        list_id = self._styles.setting(paragraph, "pPr/numPr/numId")
        if list_id is None or (listed := self._lists.get(list_id)) is None:
            return None
        return listed, int(self._styles.setting(paragraph, "pPr/numPr/ilvl") or 0)

    def _scheme(self, listed: Element) -> Element | None:
        scheme = self._schemes.get(value(listed, "abstractNumId"))
        # A scheme may only point to a list style, whose own list has the levels.
        if scheme is not None and (name := value(scheme, "numStyleLink")):
            style = self._styles.by_id.get(name)
            linked = None if style is None else self._lists.get(value(style, "pPr/numPr/numId"))
            return None if linked is None else self._schemes.get(value(linked, "abstractNumId"))
        return scheme

    def _level(self, listed: Element, depth: int) -> Element | None:
        if (own := listed.find(f"lvlOverride[@ilvl='{depth}']/lvl")) is not None:
            return own
        scheme = self._scheme(listed)
        return None if scheme is None else scheme.find(f"lvl[@ilvl='{depth}']")


def _start(level: Element) -> int:
    return int(value(level, "start") or 1)


def spell(count: int, style: str | None) -> str:
    """A list item's number in one of Word's styles, such as "lowerRoman"."""
    if style in ("lowerLetter", "upperLetter") and 0 < count < 200:
        spelled = chr(ord("a") + (count - 1) % 26) * ((count - 1) // 26 + 1)
    elif style in ("lowerRoman", "upperRoman") and 0 < count < 400:
        spelled = to_roman(count).lower()
    else:
        return "" if style == "none" else str(count)
    return spelled.upper() if style.startswith("upper") else spelled
