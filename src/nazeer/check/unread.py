"""What looks like a citation or a quotation in a draft, but could not be read as one."""

import re
from collections.abc import Iterable, Iterator

from nazeer.check.doubts import Doubt
from nazeer.check.spans import Spans
from nazeer.law.tables import speech_cues
from nazeer.text.sentences import Span
from nazeer.text.words import VERSUS

_RELIES_ON = r"(?:[Ss]ee(?: also)?|(?:reli(?:es|ed|ance is placed)|rely) (?:up)?on|laid down in)"
_NUMBERED = r"(?:[A-Z(][\w.()]{0,20} ){1,4}Nos?\. ?\d{1,6}(?: of |/)\d{4}\b"
_TOP_COURT = r"(?:the )?(?:Hon['’]?ble )?(?:Supreme|Apex) Court"
_HELD = rf"(?:has )?(?:{speech_cues('court')})\b"
_SIGNS = (
    (
        rf"(?<!\S)(?![\W\d]*\s)\S{{1,30}} (?:{VERSUS}\.?(?= [A-Z])|बनाम) \S{{1,30}}",
        "This looks like a case, but its name could not be read. Check it yourself.",
    ),
    (
        r"(?:[(\[](?:19|20)\d\d[)\]] ?(?:\d{1,2} )?|\b(?:19|20)\d\d ?\(\d{1,2}\) ?|\bAIR \d{4} "
        r"|\b(?:19|20)\d\d (?=[A-Z]{3,6} \d)(?!FIR|INR|IPC|BNS))"
        r"(?!Vol|No)(?:[A-Z][A-Za-z.&]{0,9} ?){1,4}(?<=[A-Z. ])\d{1,5}\b",
        "This looks like a citation, but not of a series that Nazeer reads. Check it yourself.",
    ),
    (
        rf"\b(?:{_RELIES_ON}|{_TOP_COURT} {_HELD}(?: so)? in) {_NUMBERED}"
        rf"|\bIn {_NUMBERED}(?=,? {_TOP_COURT} {_HELD})",
        "A case that is cited only by its number cannot be looked up. Check it yourself.",
    ),
)
_IN_DOUBLE = r'[^\s“”"]{1,30}'
_IN_SINGLE = r"(?:[^\s‘’']|['’](?=\w)){1,30}"
_OPENED = (
    rf"""(?<![^\s(\[:])(?:[“"](?:{_IN_DOUBLE}\s){{7}}{_IN_DOUBLE}"""
    rf"|[‘'](?:{_IN_SINGLE}\s){{7}}{_IN_SINGLE})"
)
_TITLE = "If these are the parties to another case, its name could not be read."
_UNCLOSED = "The end of this quotation could not be found, so its words were not checked."


def unread(text: str, cited: Spans, quoted: Spans, titles: Iterable[Span]) -> Iterator[Doubt]:
    """`cited` are the mentions that were read, and `quoted` the quotations with their marks.

    `titles` are laid out as cause titles, but are not the draft's own.
    """
    seen, spans = set[str](), []
    for pattern, message in _SIGNS:
        for found in re.finditer(pattern, text):
            if not (found[0] in seen or any(x.touches(*found.span()) for x in (cited, quoted))):
                seen.add(found[0])
                spans.append(found.span())
                yield Doubt("unread", "confirm", found.span(), message)
    raised = Spans(spans)
    for start, end in titles:
        span = max(start, text.rfind("\n", start, end) + 1), end
        if not any(each.touches(*span) for each in (cited, quoted, raised)):
            yield Doubt("unread", "unchecked", span, _TITLE)
    for found in re.finditer(_OPENED, text):
        if not quoted.touches(found.start(), found.start() + 2):
            yield Doubt("unread", "confirm", found.span(), _UNCLOSED)
