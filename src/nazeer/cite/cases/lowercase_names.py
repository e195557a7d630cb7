"""The edges of a case's name that was typed without capitals."""

import re
from itertools import takewhile

from nazeer.law.tables import word_list

_GOVERNMENT = (
    r"(?:union of india|uoi|state of (?:west |tamil )?[a-z]{2,12}(?: pradesh)?|state(?! [a-z]))\b"
)


def lower_name_before(text: str, end: int, floor: int) -> int:
    """How many characters the name has that runs up to `end`: four words at most."""
    before = text[max(end - 80, floor) : end]
    if government := re.search(rf"\b{_GOVERNMENT} $|\bstate $", before):
        return len(government[0])
    words = re.search(r"(?:\b[a-z][a-z.]{0,20} ){1,4}$", before)
    backwards = reversed(words[0].split()) if words else ()
    return sum(len(word) + 1 for word in takewhile(_is_of_a_name, backwards))


def lower_name_ends(text: str, start: int) -> list[int]:
    """Where a name that starts here could end."""
    words = re.match(r"[a-z][a-z.]{0,20}(?: [a-z&][a-z.]{0,20}){0,5}", text[start : start + 140])
    return [start + word.end() for word in re.finditer(r"\S+", words[0])] if words else []


def government_after(text: str, start: int) -> int | None:
    found = re.match(_GOVERNMENT, text[start : start + 50])
    return start + found.end() if found else None


def _is_of_a_name(word: str) -> bool:
    ends_a_sentence = word.endswith(".") and len(word) > 4 and word.count(".") == 1
    is_prose = word in word_list("before a party") or word in word_list("before a typed party")
    return not (is_prose or ends_a_sentence)
