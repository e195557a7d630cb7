"""The formatting of a Word paragraph or run: its own, or else that of its styles."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

_LONGEST_CHAIN = 10
"""Styles are based on one another, and in a damaged file they may be so in a circle."""


class Styles:
    def __init__(self, styles: Element) -> None:
        self.by_id = {style.get("styleId"): style for style in styles.iter("style")}

    def chain(self, element: Element) -> Iterator[Element]:
        """The paragraph or run, then its style, then the styles that this is based on."""
        styled: Element | None = element
        for _ in range(_LONGEST_CHAIN):
            if styled is None:
                return
            yield styled
            links = (value(styled, path) for path in ("pPr/pStyle", "rPr/rStyle", "basedOn"))
            name = next(filter(None, links), None)
            styled = self.by_id.get(name) if name else None

    def setting(self, element: Element, path: str) -> str | None:
        found = (value(each, path) for each in self.chain(element))
        return next((each for each in found if each is not None), None)

    def is_removed(self, run: Element, paragraph: Element) -> bool:
        """Whether a run is hidden or struck out, so that it is no part of what the text says."""
        formats = [
            found
            for each in (*self.chain(run), *self.chain(paragraph))
            if (found := each.find("rPr")) is not None
        ]
        return any(is_on(name, *formats) for name in ("vanish", "strike", "dstrike"))


def is_on(name: str, *formats: Element) -> bool:
    """Whether the first of the formats that has this switch turns it on."""
    for each in formats:
        if (switch := each.find(name)) is not None:
            return switch.get("val") not in ("0", "false", "off")
    return False


def value(parent: Element, path: str) -> str | None:
    found = parent.find(path)
    return None if found is None else found.get("val")
