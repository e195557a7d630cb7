"""Footnotes: lifted off the foot of each page, and set down after the block that refers to them.

A PDF's text does not say what is raised or small. So a line counts as a footnote only if its
number is about the next one due, and the page above it has that number where a marker would be.
"""

import re
from typing import NamedTuple

from nazeer.text.footnotes import LEADS_ON, marker

_CITATION = re.compile(r"[(\[]?\d{4}\b|AIR ")
_OPENS = re.compile(
    rf"\n ?(\d{{1,3}})(?: ?\n ?| |$|\. (?={_CITATION.pattern}))"
    r"(?!(?!supra|ibid|herein|for short|in short|see )[a-z]|\+"
    r"|(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*,? \d{4}|SC[CR]\b)"
)
_COUNTED = re.compile(
    r"(?:\d[.,]|\b(?i:nos?|rs|s|p|pw|dw|ex|art|para|r|a|section|article|rule|accused)\.?)$"
)
_YEAR = re.compile(r"(?<!\d)(?:1[89]|20)\d\d$")
_RUNS_ON = re.compile(r"[\w/-]|[.,]\d")
_MISSED = 3
_LONGEST_PAGE = 8000


class Note(NamedTuple):
    number: int
    text: str
    is_marked: bool = False
    """Its marker was found on its page."""


def lift(pages: list[str]) -> tuple[list[str], list[Note]]:
    """The pages without their notes, with each marker turned from "Act3" into "Act[3]"."""
    notes: list[Note] = []
    bare = []
    for page in pages:
        due = notes[-1].number + 1 if notes else 1
        if len(page) < _LONGEST_PAGE and (opens := _first_note(page, due)):
            found = _notes(page[opens.end() :], int(opens[1]))
            page = _marked(page[: opens.start()].rstrip(), found)
            notes += [each._replace(is_marked=marker(each.number) in page) for each in found]
        bare.append(page)
    return bare, [note for note in notes if note.text]


def set_down(text: str, notes: list[Note], body: int) -> str:
    """Put each note on a line of its own, but not between "as follows:" and what follows."""
    pieces = []
    done = seen = 0
    for number, note, is_marked in notes:
        # Numbers restart in each opinion, so an unmarked note must not take another's marker.
        if is_marked:
            seen = max(text.find(marker(number), seen) + 1, seen)
        end = text.find("\n", max(seen, done, body))
        while end > 0 and text[end - 1] in LEADS_ON:
            end = text.find("\n", end + 1)
        end = len(text) if end < 0 else end
        pieces += [text[done:end], f"\n{marker(number)} {note}"]
        done = end
    return "".join([*pieces, text[done:]])


def _first_note(page: str, due: int) -> re.Match[str] | None:
    # Of two lines that open with one number, the upper is a paragraph or a marker.
    lowest: dict[int, re.Match[str]] = {}
    for opens in _OPENS.finditer(page, len(page) // 4):
        if opens.end() < len(page) or int(opens[1]) not in lowest:  # not a footer's stray figure
            lowest[int(opens[1])] = opens
    for number in sorted(lowest):
        opens = lowest[number]
        cites = _CITATION.match(page, opens.end()) is not None
        is_due = number == 1 or due <= number <= due + (_MISSED if cites or due > 1 else 0)
        if is_due and _find_marker(page[: opens.start()].rstrip(), number, 0, spaced=cites):
            return opens
    return None


def _notes(foot: str, number: int) -> list[Note]:
    notes = []
    while following := re.search(rf"(?:\n ?|(?<=\.) ){number + 1}\.?\s(?!SC[CR]\b)", foot):
        notes.append(Note(number, " ".join(foot[: following.start()].split())))
        foot, number = foot[following.end() :], number + 1
    return [*notes, Note(number, " ".join(foot.split()))]


def _marked(page: str, notes: list[Note]) -> str:
    at = 0
    for number, note, _ in notes:
        place = _find_marker(page, number, at, spaced=_CITATION.match(note) is not None)
        if place is not None:
            marked = page[:place].rstrip() + marker(number)
            # A raised number makes the line seem to end there.
            rest = re.sub(r"^ ?\n(?=[,.;:)])", "", page[place + len(str(number)) :], count=1)
            page, at = marked + rest, len(marked)
    return page


def _find_marker(page: str, number: int, start: int, *, spaced: bool) -> int | None:
    """The offset of a note's marker: its number joined to a word or year, or else standing apart.

    A number between spaces is too common to count, unless `spaced`.
    """
    digits = str(number)
    at, apart = start, None
    while (at := page.find(digits, at + 1)) > 0:
        before, end = page[max(at - 10, 0) : at], at + len(digits)
        opens_paragraph = before[-1] == "\n" and re.match(r"\. +[A-Z]", page[end : end + 9])
        if _RUNS_ON.match(page, end) or opens_paragraph:
            continue
        if _YEAR.search(before):
            return at
        if _COUNTED.search(before.rstrip()):
            continue
        if before[-1].isalpha() or before[-1] in ".,;:)]”’\"'‟‖":
            return at
        alone = page[end : end + 1] in ("\n", "") or (before[-2:] == ",\n" and number > 1)
        if apart is None and before[-1].isspace() and (alone or spaced):
            apart = at
    return apart
