"""One spelling for line ends and ligatures."""

import re

_LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"}


def line_feeds(text: str) -> str:
    """The text with every line ending in a line feed."""
    return re.sub(r"\r\r?\n|\r", "\n", text) if "\r" in text else text


def plain_characters(text: str) -> str:
    """The text with line feeds, and without ligatures or a byte-order mark."""
    text = line_feeds(text)
    if text.isascii():
        return text
    for ligature, letters in _LIGATURES.items():
        text = text.replace(ligature, letters)
    return text.removeprefix("\ufeff")
