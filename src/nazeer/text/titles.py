"""Cases' titles in one style, however a source prints them."""

import re
from functools import lru_cache

_OTHERS = re.compile(
    r"(?i),?\s*(?:(?:\band|&)\s*(?:others?|another|[oa]rs|anr|ano)\b|\betc\b)[.,]*"
    r"|\s*\((?:smt|mrs?|ms|dr)\.?\)|^the\s|\b(?:m/s|messrs|smt|shri|mrs?|mst)\b\.?\s*"
)
_VERSUS = re.compile(
    r"\s(?:v|(?i:vs|versus|v/s)"
    r"|(?<=[A-Z]{3}\s)V(?!.*\s(?i:v|vs|versus)\b))\b\.?\s*"  # in capitals, if nothing later divides
)
_ACRONYMS = re.compile(
    r"\b(?:Nct|Llp|Cbi|Uoi|Lic|Sbi|Rbi|Cit|Sebi|Ongc|Nhai|Ntpc|Bsnl|Mtnl|Dlf|Dda|Icici|Hdfc)\b"
)
"""As a title reads once each word has only its first capital."""
_SMALL_WORDS = re.compile(r"(?<=\s)(?:Of|And|The|For|In|By|At)(?=\s)|(?<=\w')S\b")
_SPACE_BEFORE_A_COMMA = re.compile(r" (?=,)")
_NO_SPACE_AFTER_A_STOP = re.compile(r"(?<=[a-z]{2}\.)(?=[A-Z])")


@lru_cache(maxsize=16384)
def tidy_name(printed: str) -> str:
    """Without "and others" and forms of address, and not all in capitals."""
    sides = list(map(_without_others, _VERSUS.split(printed, 1)))
    if not all(sides):
        return printed
    is_shouted = "".join(sides).isupper()
    # Beside a side in small letters, one short word in capitals is an acronym.
    sides = [side.title() if is_shouted or _is_shouted(side) else side for side in sides]
    name = _ACRONYMS.sub(lambda word: word[0].upper(), " ".join(" v. ".join(sides).split()))
    name = _NO_SPACE_AFTER_A_STOP.sub(" ", _SPACE_BEFORE_A_COMMA.sub("", name))
    return _SMALL_WORDS.sub(lambda word: word[0].lower(), name)


def title_of(title: str | None, unknown: str = "Untitled") -> str:
    """A stored judgment's title, as it is shown."""
    return tidy_name(title) if title else unknown


@lru_cache(maxsize=16384)
def _without_others(side: str) -> str:
    return _OTHERS.sub("", side).strip(" ,'’\"“”")


def _is_shouted(side: str) -> bool:
    return side.isupper() and len(re.findall(r"[A-Z]{5,}", side)) > 1
