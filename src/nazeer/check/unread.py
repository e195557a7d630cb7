"""What looks like a citation or a quotation in a draft, but could not be read as one."""

import re
from collections.abc import Iterator

from nazeer.check.cause_title import ROLE
from nazeer.check.spans import Spans
from nazeer.text.sentences import Span
from nazeer.text.words import VERSUS

_RELIES_ON = r"(?:[Ss]ee(?: also)?|(?:reli(?:es|ed|ance is placed)|rely) (?:up)?on|laid down in)"
_SIGNS = (
    (
        rf"(?<!\S)(?![\W\d]*\s)\S{{1,30}} (?:{VERSUS}\.?(?= [A-Z])|बनाम) \S{{1,30}}",
        "This looks like a case, but its name could not be read. Check it yourself.",
    ),
    (
        r"(?:[(\[](?:19|20)\d\d[)\]] ?(?:\d{1,2} )?|\b(?:19|20)\d\d ?\(\d{1,2}\) ?|\bAIR \d{4} )"
        r"(?!Vol|No)(?:[A-Z][A-Za-z.&]{0,9} ?){1,4}(?<=[A-Z. ])\d{1,5}\b",
        "This looks like a citation, but not of a series that Nazeer reads. Check it yourself.",
    ),
    (
        r"(?:\b[A-Z][\w.’']{0,20} ){1,4}(?:case )?\([Ss]upra\)",
        "No case of this name is cited in full in the draft.",
    ),
    (
        rf"\b{_RELIES_ON} (?:[A-Z][\w.]{{0,20}} ){{0,3}}(?!{ROLE})[A-Z]\w{{1,20}}['’]s case\b",
        "No case of this name is cited in full in the draft.",
    ),
    (
        rf"\b{_RELIES_ON} (?:[A-Z(][\w.()]{{0,20}} ){{1,4}}Nos?\. ?\d{{1,6}}(?: of |/)\d{{4}}\b",
        "A case that is cited only by its number cannot be looked up. Check it yourself.",
    ),
)
_IN_DOUBLE = r'[^\s“”"]{1,30}'
_IN_SINGLE = r"(?:[^\s‘’']|['’](?=\w)){1,30}"
_OPENED = (
    rf"""(?<![^\s(\[:])(?:[“"](?:{_IN_DOUBLE}\s){{7}}{_IN_DOUBLE}"""
    rf"|[‘'](?:{_IN_SINGLE}\s){{7}}{_IN_SINGLE})"
)
_UNCLOSED = "The end of this quotation could not be found, so its words were not checked."


def unread(text: str, cited: Spans, quoted: Spans) -> Iterator[tuple[Span, str]]:
    """`cited` are the mentions that were read, and `quoted` the quotations with their marks."""
    seen = set[str]()
    for pattern, message in _SIGNS:
        for found in re.finditer(pattern, text):
            if not (found[0] in seen or any(x.touches(*found.span()) for x in (cited, quoted))):
                seen.add(found[0])
                yield found.span(), message
    for found in re.finditer(_OPENED, text):
        if not quoted.touches(found.start(), found.start() + 2):
            yield found.span(), _UNCLOSED
