"""An RTF file -> its text, with the list numbers and footnotes that striprtf would leave out."""

import re

from striprtf.striprtf import rtf_to_text

from nazeer.errors import ReadError
from nazeer.read import footnotes
from nazeer.read.text import decode
from nazeer.text.footnotes import marker

_CONTROL = r"(?:\\[a-z]+-?\d*+ ?|\s)"
_UNSEEN = r"\\(deleted|striked?|v)1?(?![a-z\d])"
_CHANGES = (
    # Word processors write each list number out, for readers that do not count.
    (r"\\(?:listtext|pntext)\b", r"\\plain"),
    # What is deleted, struck out or hidden: to the end of its group, or until it is switched off.
    (rf"{_UNSEEN}[^{{}}]{{0,5000}}?\\\1[0] ?", ""),
    (rf"\{{(?={_CONTROL}{{0,60}}?{_UNSEEN})", r"{\\*"),
    (r"\\(?:nest)?cell(?![a-z])", r"\\tab"),
)
_NOTE = re.compile(r"\{(?:\\\*)?\\footnote(?![a-z])")
_BRACE = re.compile(r"\\.|[{}]")


def text_of_rtf(data: bytes) -> str:
    source = decode(data.rstrip(b"\0\r\n")).strip()  # WordPad ends a file with a NUL
    if not source.startswith("{\\rtf"):
        raise ReadError("not an RTF file, though it is named as one")
    if _group_end(source, 0) is None:
        raise ReadError("the RTF file is cut short; download it again")
    for pattern, change in _CHANGES:
        source = re.sub(pattern, change, source)
    page = re.search(r"\\ansicpg\d+", source[:200])
    pieces, notes, done = [], list[footnotes.Note](), 0
    while (opens := _NOTE.search(source, done)) and (end := _group_end(source, opens.start())):
        note = _text(f"{{{page[0] if page else ''}{source[opens.end() : end]}")
        notes.append(footnotes.Note(len(notes) + 1, " ".join(note.split()), is_marked=True))
        pieces += [source[done : opens.start()], f"{{{marker(len(notes))}}}"]
        done = end
    return footnotes.set_down(_text("".join([*pieces, source[done:]])), notes, 0)


def _group_end(source: str, start: int) -> int | None:
    depth = 0
    for brace in _BRACE.finditer(source, start):
        depth += {"{": 1, "}": -1}.get(brace[0], 0)
        if not depth:
            return brace.end()
    return None


def _text(source: str) -> str:
    try:
        text: str = rtf_to_text(source, errors="replace")
    except (ValueError, LookupError, TypeError, OverflowError) as error:
        raise ReadError("the RTF file is damaged") from error
    # RTF writes a rare character as two halves.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.split("\n"))))
