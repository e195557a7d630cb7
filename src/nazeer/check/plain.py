"""A draft without the invisible characters and odd quotation marks that would hide its words."""

import re
from bisect import bisect_left, bisect_right

from nazeer.errors import UsageError
from nazeer.text.sentences import Span

_GAP = "\u200b"
# In Indian scripts the two joiners are part of the spelling.
_INVISIBLE = re.compile(
    r"[\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]|(?<![\u0900-\u0dff])[\u200c\u200d]"
)
_SAME_AS = str.maketrans("«„‟〝❝»〞❞‹‚‛›＂″\xa0\u202f\u2007\u2009", '“““““”””‘‘‘’""    ')
# Each keeps the length, so that only the removal of invisible characters moves an offset.
_MENDED = (
    (r"‘‘|``", f"{_GAP}“"),
    (r"’’", f"”{_GAP}"),
    (r"(?<![^\s(\[:])''(?=\w)", f"{_GAP}“"),
    (r"(?<=[\w.,;?!])''(?!\w)", f"”{_GAP}"),
    (r"`(?=\w)", "‘"),
    (r"(?<![^\s(\[:])”(?=\w)", "“"),
    (r"(?<=[\w.,;?!])“(?![\w(\[…]|\.\.)", "”"),
    (r'(?<=[a-z][.?!])"(?=[ ]*\n)', "”"),
    (r"(?<![^\s(\[:])’(?=[A-Za-z]{3})", "‘"),
)
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,2})(?=[^\s*_])([^*_\n]{1,300})(?<=\S)\1(?![\w*])")
"""Markdown's, which text that is pasted from a chat keeps."""
_ENCODED = re.compile(r"(?im)^Content-Transfer-Encoding: *(?:quoted-printable|base64)|\A\{\\rtf")


class PlainDraft:
    def __init__(self, given: str) -> None:
        if _ENCODED.search(given):
            raise UsageError(
                "The draft is the source of a mail, web archive or RTF file. "
                "Save it as DOCX or PDF, give it its own suffix, or paste its words."
            )
        text = given.translate(_SAME_AS)
        for pattern, mark in _MENDED:
            text = re.sub(pattern, mark, text)
        text = _EMPHASIS.sub(lambda x: x[2].center(len(x[0]), _GAP), text)
        self._removed = [each.start() - n for n, each in enumerate(_INVISIBLE.finditer(text))]
        self.text = _INVISIBLE.sub("", text)

    def as_given(self, start: int, end: int) -> Span:
        """Where a span of `text` stands in the draft as it was given."""
        return start + bisect_right(self._removed, start), end + bisect_left(self._removed, end)
