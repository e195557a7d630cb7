"""Finds the names of Acts, and the short names that a text defines for them."""

import re
from functools import cache, lru_cache
from typing import TypeAlias

from nazeer.law.acts import acts_named, name_key, split_year
from nazeer.law.tables import word_list

Named: TypeAlias = tuple[int, int, str]
"""The span of an Act's name in a text, and the name."""

GENERIC = frozenset({"act", "code", "ordinance", "sanhita", "adhiniyam"})
"""The keys of names that say nothing of which Act they mean."""

_YEAR = r"(?:1[6-9]|20)\d\d(?!\d)"
_SERIAL = r"(?:No\.?\s?)?(?:[IVXLC]{1,8}|\d{1,3})\sof\s"
YEAR = rf"(?:[\s,]{{1,3}}(?:of\s|{_SERIAL})?{_YEAR}|\s?\((?:(?:Act\s)?{_SERIAL})?{_YEAR}\))?"
CODE = (
    r"(?i:i\.?\s?p\.?\s?c|c\.?rl?\.?\s?p\.?\s?c|c\.?\s?p\.?\s?c|b\.?n\.?s(?:\.?s)?|bsa)\b"
    r"(?:(?<=\..)\.)?"
)
_PROCEDURE = r"(?:\s{1,2}(?i:of\s{1,2}(?:the\s)?(?:civil|criminal)\s{1,2}procedure)|\son\sWages)?"
_ENDING = (
    rf"(?:(?:Act|ACT|act|Sanhita|sanhita|Adhiniyam|adhiniyam|Ordinance)\b|(?i:code)\b{_PROCEDURE}"
    r"|(?i:constitution)\b(?!\s\([^()]{1,40}\)\sAct)"
    r"(?:\s(?i:of\s{1,2}india)|\sof\s(?:the\s)?[A-Z][a-z]++(?:\s(?:and\s|&\s)?[A-Z][a-z]++)?)?)"
)
_WORD = r"(?:(?:[A-Z][a-z]{0,3}+\.){1,6}|(?!The\b)[A-Z][\w'’/&-]{0,30}+,?|\([^()]{2,110}+\))"
_SMALL = ("of", "and", "the", "to", "from", "for", "in", "on", "with", "at", "&", "tax")
_POINTERS = ("said", "aforesaid", "above", "same", "that", "this", "present", "impugned")
_AGES = ("new", "old", "repealed", "principal", "parent", "amended", "amending", "erstwhile")
NAME = (
    rf"{CODE}{YEAR}"
    rf"|(?:(?:{'|'.join(_POINTERS + _AGES)}|{_YEAR})\s{{1,2}}){{0,2}}(?=[A-Z(]|act|co[dn])"
    rf"(?:{_WORD}\s{{0,3}}+(?:(?:{'|'.join(_SMALL)})\s{{1,2}}){{0,2}}){{0,18}}?{_ENDING}{YEAR}"
)
"""An Act's name as a court prints it, or words that point to one ("said Act")."""

TYPED_NAME = rf"(?:[A-Za-z&/().'-]{{1,20}}+\s){{1,10}}?{_ENDING}{YEAR}"
"""Any words that end as an Act's name does. Only those that pass `is_typed_name` are one."""

_CATCHWORD = r"\b(?:Act|Code|High Court|Supreme Court|Tribunal|Validity|Scope|of|\d{4})-+(?=[A-Z])"
"""With the dash that ends it in a headnote."""


@lru_cache(maxsize=4096)
def is_typed_name(words: str) -> bool:
    """Whether words without their capitals are still the name of an Act."""
    parts = split_year(words)[0].lower().split()
    if parts[0] in (".", "and", "to", "for", "with"):  # which a listed name's key would ignore
        return False
    return bool(acts_named(words)) or (
        len(parts) <= 7
        and parts[0] not in word_list("before an act")
        and word_list("never in an act").isdisjoint(parts)
    )


@lru_cache(maxsize=16384)
def pointer_and_name(printed: str) -> tuple[bool, str]:
    """Whether a name has a word such as "said" before it, and the name alone."""
    # Old reports have a letter in the margin of each few lines, and it strays into names.
    name = re.sub(r"(?<=[a-z]) [A-H] (?=[A-Z][a-z])", " ", " ".join(printed.split()))
    if "Sch" in name:
        name = re.sub(r"^(?:\S+ ){0,2}?Sch(?:edule|\.) (?:\S+ )?(?:to|of) (?:the )?", "", name)
    name = re.sub(r"^(?:Chapter|Part) [IVXL\d]+(?:-?[A-Z])? of (?:the )?", "", name)
    words = re.sub(r"^\((\w+)\)", r"\1", name).split()
    points = words[0] in _POINTERS
    while len(words) > 1 and words[0] in _POINTERS + _AGES:
        del words[0]
    return points, " ".join(words)


def name_around(text: str, last_word: int, floor: int = 0) -> Named | None:
    """The name that ends with the "Act" or "Code" at this offset."""
    ending, backwards = _name_patterns()
    after = ending.match(text, last_word)
    if not after:
        return None
    before = backwards.match(text[max(last_word - 200, floor) : last_word][::-1])
    start = last_word - (before.end() if before else 0)
    name = _trim(text[start : after.end()])
    return (after.end() - len(name), after.end(), pointer_and_name(name)[1]) if name else None


def short_name_defined(text: str, end: int) -> str | None:
    """The key of the short name defined straight after a name: "(in short the 'Code')"."""
    found = _definition_pattern().match(text, end)
    return _short_name(found["bracketed"] or found["plain"]) if found else None


@lru_cache(maxsize=16384)
def _trim(printed: str) -> str | None:
    """Drops the capitalised words before a name that are no part of it."""
    printed = re.split(_CATCHWORD, printed)[-1]
    # "Arms Act and Explosives Act" is two names, and "Collector under the Stamp Act" is one.
    cut = max((found.end() for found in _break_pattern().finditer(printed)), default=0)
    for word in re.finditer(r"\S+", printed):
        name = printed[word.start() :]
        if not name[0].isupper() or word[0].lower().rstrip(",") in word_list("before an act"):
            continue
        if acts_named(name):
            return name
        if word.start() >= cut:
            return None if name_key(split_year(name)[0]) in GENERIC else name
    return None


@lru_cache(maxsize=4096)
def _short_name(words: str) -> str | None:
    if quoted := re.search(r"[\"'“‘`]+([^\"'“”‘’`]{2,60})[\"'”’]", words):
        words = quoted[1]
    else:
        words = re.sub(r",?\s?for short\W*$", "", words)
        words = re.split(r"(?i)\b(?:as|called|short|brevity|here-?in-?\s?after)\b", words)[-1]
    ordinary = r"(?:[\w.&/]+\s){0,4}?(?:Act|Code|Ordinance|Sanhita)\b(?:,?\s(?:of\s)?\d{4})?"
    initials = r"[A-Z][a-z]?\.?(?:[A-Z]\.?){1,9}(?![a-z])"
    # "(Act 45 of 1860)" gives a serial number, and defines nothing.
    found = re.match(
        rf"[\s,:-]*(?i:the\s)?({ordinary}|{initials})(?!\s[\w. ]{{1,12}}\sof\s\d)", words
    )
    return name_key(found[1]) if found else None


@cache
def _break_pattern() -> re.Pattern[str]:
    return re.compile(
        r"\b(?:Act|Code|Court|Constitution|[Tt]he|Schedule|Rules)\b['\"’”)]{0,2},?\s+"
        r"(?!of\s+C|[(\d]|of\s\d|[IVXLC]+\sof|No\b)"
    )


@cache
def _name_patterns() -> tuple[re.Pattern[str], re.Pattern[str]]:
    small = "|".join(word[::-1] for word in _SMALL)
    # Read from right to left, a name's words end in a capital.
    word = r"\.[a-z]{0,3}+[A-Z]|,?[\w'’/&-]{1,30}+(?<=[A-Z])|\)[^()]{2,110}+\("
    word += r"|[a-z]{3,20}+[A-Z](?=-)"  # a headnote's dash: "for sale-Bihar Sales Tax Act"
    return (
        re.compile(rf"(?=[A-Z]){_ENDING}{YEAR}"),
        re.compile(rf"(?:\s{{0,3}}+(?:(?:{small})\s{{1,2}}){{0,2}}(?:{word})){{1,20}}"),
    )


@cache
def _definition_pattern() -> re.Pattern[str]:
    return re.compile(
        rf"(?:[\s,]{{0,3}}\([\w. ]{{0,30}}of\s{_YEAR}\))?[\s,.]{{0,4}}+"
        r"(?:[(\[](?P<bracketed>[^()\[\]]{3,120})|(?P<plain>(?:here-?in|for\sshort|in\sshort).{3,70}))",
        re.DOTALL,
    )
