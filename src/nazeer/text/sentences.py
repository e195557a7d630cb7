"""Splits a text into sentences, given as (start, end) offsets.

A sentence ends at a full stop, question mark or exclamation mark before a capital, or at the end
of a line that was not merely wrapped. Its span leaves out white space and a paragraph's number.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from nazeer.text.words import word_lists

Span = tuple[int, int]

_POSSIBLE_END = re.compile(
    r"""
    [.?!\n] (?: (?<=\n) |           # the end of a line, or as in: dismissed."[4] (The
        ["”’')\]]{0,3} (?:\[\^?\d{1,4}\]|[⁰¹²³⁴-⁹]{1,4})?
        (?= [^\S\n]+ (?: ["“‘'(\[]{0,2} [A-Z] | \d{1,3}\.[ ][A-Z] ) )
    )""",
    re.VERBOSE,
)
_PARAGRAPH_NUMBER = re.compile(r"\s*(?:(?:\d{1,3}(?:\.\d\d?)*\\?|[a-h]|[ivx]{1,4})\.(?:\s+|\Z))?")
_LIST_ITEM = re.compile(
    r"[^\S\n]*(?:\d{1,3}[.)](?!\d)|\(?(?:[a-uw-z]|[ivx]{2,4})[.)]\s|\(\w{1,4}\))"
)
_NEXT_WORD = re.compile(r"""[^\S\n]*["“‘'(\[]{0,2}([A-Za-z]+\.?|\S?)""")
_INITIALS = re.compile(r"(?:.*[.-])?[a-z]|(?:[a-z]{1,2}\.)+[a-z]{1,2}")
_LONGEST_WORD = 24


def sentence_spans(
    text: str, start: int = 0, end: int | None = None, *, unbroken: Sequence[Span] = ()
) -> Iterator[Span]:
    """Each sentence of `text[start:end]`, with offsets into `text`.

    No sentence ends inside one of the `unbroken` spans, such as cases' names, which are in order.
    """
    end = len(text) if end is None else min(end, len(text))
    start = _after_number(text, start, end)
    for stop in _POSSIBLE_END.finditer(text, start, end):
        if stop.start() < start or not _is_end(text, stop) or _is_within(stop, unbroken):
            continue
        yield start, start + len(text[start : stop.end()].rstrip())
        start = _after_number(text, stop.end(), end)
    if start < end:
        yield start, start + len(text[start:end].rstrip())


def sentences(text: str) -> list[str]:
    """The text of each sentence."""
    return [text[start:end] for start, end in sentence_spans(text)]


def sentence_around(
    text: str, offset: int, *, reach: int = 700, unbroken: Sequence[Span] = ()
) -> Span:
    """The sentence at an offset, or else the next. A long one is cut, between words, at `reach`."""
    first, last = max(offset - reach, 0), offset + reach
    if 0 < first < len(text) and not text[first - 1].isspace():
        first = text.find(" ", first, offset) + 1 or first
    if last < len(text):
        last = space if (space := text.rfind(" ", offset + 1, last + 1)) > 0 else last
    # Weighing a stop is the slow part, and only the last end before the offset matters.
    earlier = []
    for stop in _POSSIBLE_END.finditer(text, first, last):
        if stop.end() > offset:
            break
        earlier.append(stop)
    for stop in reversed(earlier):
        if _is_end(text, stop) and not _is_within(stop, unbroken):
            first = stop.end()
            break
    for start, end in sentence_spans(text, first, last, unbroken=unbroken):
        if end > offset:
            return min(start, offset), end
    return offset, min(offset + 1, len(text))


def ends_between(text: str, start: int, end: int) -> bool:
    """Whether a sentence ends within this span."""
    for stop in _POSSIBLE_END.finditer(text, start):
        if stop.start() >= end or _is_end(text, stop):
            return stop.start() < end
    return False


@cache
def name_abbreviations() -> frozenset[str]:
    """In lower case, the words such as "ltd" and "smt" that take a full stop within a name."""
    return _words("leading in names") | _words("trailing in names")


def is_abbreviation(word: str) -> bool:
    return word.lower() in _words("leading") or word.lower() in _words("trailing")


def expects_more(word: str) -> bool:
    """Whether no sentence can end at this word, as none does at "of" or "Mr."."""
    word = word.lstrip("([")
    if word.endswith("."):
        return word[:-1].lower() in _words("leading")
    return word in _words("joining")


def _after_number(text: str, start: int, end: int) -> int:
    while (found := _PARAGRAPH_NUMBER.match(text, start, end)) and found.end() > start:
        start = found.end()
    return start


def _is_within(stop: re.Match[str], spans: Sequence[Span]) -> bool:
    before = bisect_right(spans, (stop.start(), len(stop.string)))
    return before > 0 and stop.start() < spans[before - 1][1] - 1


def _is_end(text: str, stop: re.Match[str]) -> bool:
    if stop[0] not in (".", "\n"):
        return True
    before = text[max(stop.start() - _LONGEST_WORD, 0) : stop.start()].rsplit(None, 1)
    word = before[-1].lstrip("([\"“‘'") if before else ""
    if stop[0] == "\n":
        following = _next_word(text, stop.end())
        if not following or _LIST_ITEM.match(text, stop.end()):
            return True
        if word.endswith(",") or expects_more(word):
            return False
        if following[0].islower():
            is_stopped = re.fullmatch(r"[a-z]{3,}\.", word) and not is_abbreviation(word[:-1])
            return bool(is_stopped) or word.endswith((":", ";"))
        if not re.fullmatch(r"(?:[A-Z]\.)*[A-IK-Z]\.", word):  # "J." ends a judge's name.
            return True
    else:
        word = word.lower()
        # The mark stays with a quoted paragraph's number, to show that the words are quoted.
        is_quoted_number = word.isdecimal() and before[-1][0] in "\"“‘'"
        if is_quoted_number or word in _words("leading"):
            return False
        if word not in _words("trailing") and not _INITIALS.fullmatch(word):
            return True
    return _next_word(text, stop.end()).lower() in _words("opener")


def _next_word(text: str, start: int) -> str:
    """The next word on the same line, with its full stop, or else the next character."""
    found = _NEXT_WORD.match(text, start)
    return found[1] if found else ""


@cache
def _words(kind: str) -> frozenset[str]:
    lists = word_lists(Path(__file__).with_name("abbreviations.txt"))
    return lists[kind].union(lists.get(f"{kind} in names", ()))
