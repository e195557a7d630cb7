"""What looks like a citation or a quotation in a draft, but could not be read as one."""

import re
from collections.abc import Iterator

from nazeer.check.spans import Spans
from nazeer.text.sentences import Span
from nazeer.text.words import VERSUS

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
)
_OPENED = r'(?<![^\s(\[:])[“"](?:[^\s“”"]{1,30} ){7}[^\s“”"]{1,30}'
_UNCLOSED = "This quotation mark is never closed, so the words after it were not checked."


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
