"""Whether two spellings of a name can be one judge's: "B.P. Sinha" and "Bhuvneshwar P. Sinha"."""

import re
from difflib import SequenceMatcher
from functools import lru_cache

from nazeer.cite.cases.parties import sound

_WORD = re.compile(r"[^\s.,]+")
_SHORT_FORMS = {"Kr": "Kumar", "Mohd": "Mohammed"}


def tidy(name: str) -> str:
    """One way of printing initials: "A. B.Alpha" and "A B Alpha" become "A.B. Alpha"."""
    words = [
        f"{w.upper()}." if len(w) == 1 and w.isalpha() else f"{w} " for w in _WORD.findall(name)
    ]
    return re.sub(r"\.(?=[^.]{2})", ". ", "".join(words)).strip() if name.isascii() else name


@lru_cache(maxsize=4096)
def parts_of(name: str) -> tuple[str, ...]:
    """Its words and initials, in lower case. "DY" is two initials, but "Om" is a word."""
    parts: list[str] = []
    for word in _WORD.findall(name):
        word = _SHORT_FORMS.get(word.title(), word)
        is_initials = word.isascii() and len(word) < 4 and not re.search("(?i)[aeiou]", word)
        is_initials = is_initials or (len(word) == 2 and word.isupper() and not name.isupper())
        parts += word.lower() if is_initials else [word.lower()]
    return tuple(parts)


def words_shared(given: tuple[str, ...], name: tuple[str, ...]) -> int:
    """How many of a name's words the given parts spell out; 0 if they are someone else's.

    Words may come in any order, or be run together. Initials must open the name and keep their
    order. A word stands for an initial only if the whole name is then accounted for.
    """
    left, unmatched, shared = dict(enumerate(name)), list[str](), 0
    for part in given:
        if places := _places(part, left):
            shared += len(places)
            left = {at: word for at, word in left.items() if at not in places}
        else:
            unmatched.append(part)
    if not unmatched:
        return shared
    rest = list(left.values())
    if any(len(part) > 1 for part in unmatched):
        is_whole = len(rest) == len(unmatched) and len(name) - 1 not in left
        return shared * (is_whole and all(map(_abbreviates, unmatched, rest)))
    initials = iter(word[0] for word in rest)
    opens = bool(rest) and rest[0][0] == unmatched[0]
    return shared * (opens and all(initial in initials for initial in unmatched))


def is_same_judge(one: str, other: str) -> bool:
    """Whether two names in one cause title are the same judge's, perhaps misspelt."""
    first, second = parts_of(one), parts_of(other)
    if words_shared(first, second) or words_shared(second, first):
        return True
    return SequenceMatcher(None, "".join(first), "".join(second)).ratio() > 0.85


def _places(word: str, left: dict[int, str]) -> tuple[int, ...]:
    """Where a word stands in a name, as one of its words or as two that are run together."""
    if len(word) > 1:
        spoken = sound(word)
        for at, other in reversed(left.items()):
            if len(other) > 1 and sound(other) == spoken:
                return (at,)
            if len(other) > 1 and at + 1 in left and sound(other + left[at + 1]) == spoken:
                return at, at + 1
    return ()


def _abbreviates(one: str, other: str) -> bool:
    return one[0] == other[0] and 1 in (len(one), len(other))
