"""Whether a text is English, is in another script, or is the garbage of a broken font."""

import re
import unicodedata
from collections import Counter

_COMMON_WORD = re.compile(
    r"\b(?:the|of|and|to|in|that|is|was|for|by|with|this|not|be|has|have|had|are|were|which|from"
    r"|it|his|her|shall|under|any|been|will|you|your)\b"
)
_ENGLISH = 0.1
"""The least share of a text's words that are common ones. In a judgment it is over a third."""
_UNPRINTABLE = re.compile(r"[\x01-\x08\x0e-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")
_FEWEST_VOWELS = 0.28
"""Of the letters of English, or of a list of Indian names, about 0.38 are vowels."""
_SAMPLE = 4000
SHORTEST = 200
"""Of fewer characters than this, nothing can be said."""
INDIAN_SCRIPTS = frozenset(
    "Devanagari Bengali Gurmukhi Gujarati Oriya Tamil Telugu Kannada Malayalam Arabic".split()  # noqa: SIM905
)


def common_words(text: str) -> int:
    return len(_COMMON_WORD.findall(text.lower()))


def is_english(text: str) -> bool:
    """Whether it is prose in English. A table or a list of names is not."""
    return common_words(text) > _ENGLISH * len(text.split())


def other_script(text: str) -> str | None:
    """The script, such as "Tamil", if over four letters in five are not Latin."""
    if text.isascii():
        return None
    sample = text[:: len(text) // _SAMPLE + 1]
    if len(sample.encode("ascii", "ignore")) > 0.7 * len(sample):
        return None
    scripts = Counter(
        unicodedata.name(each, "Unknown").split()[0].title() for each in sample if each.isalpha()
    )
    return scripts.most_common(1)[0][0] if scripts["Latin"] * 5 < scripts.total() else None


def is_garbled(page: str) -> bool:
    """Whether a PDF's font gives other characters than those that it draws."""
    if len(page) < SHORTEST or page.count(" the ") * 400 > len(page):
        return False
    unprintable = len(_UNPRINTABLE.findall(page)) / len(page)
    if is_english(page):
        return unprintable > 0.1
    letters = re.sub("[^a-z]", "", page.lower())
    is_latin = len(letters) * 2 > len(page)
    vowels = sum(map(letters.count, "aeiou"))
    is_unspeakable = is_latin and vowels < _FEWEST_VOWELS * len(letters)
    return is_unspeakable or (unprintable > 0.03 and other_script(page) not in INDIAN_SCRIPTS)
