"""Footnotes: lifted off the foot of each page, and set down after the block that refers to them."""

import re
from typing import TypeAlias

Note: TypeAlias = tuple[int, str]

_OPENS = re.compile(
    r"\n ?(\d{1,3})(?: ?\n ?| |\. (?=[(\[]?\d{4}|AIR ))"
    r"(?![a-z]{2}\b|(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*,? \d{4}|SC[CR]\b)"
)
_NOT_A_MARKER = re.compile(r"(?:\d[.,]|\b(?i:nos?|rs|s|p|pw|dw|ex|art|para|r|a)\.?)$")
_MISSED = 3


def lift(pages: list[str]) -> tuple[list[str], list[Note]]:
    """The pages without their notes, with each marker turned from "Act3" into "Act[3]"."""
    notes: list[Note] = []
    bare = []
    for page in pages:
        expected = notes[-1][0] + 1 if notes else 1
        for opens in _OPENS.finditer(page, max(len(page) // 4, len(page) - 4000)):
            number = int(opens[1])
            if number != 1 and not expected <= number <= expected + _MISSED:
                continue
            above = page[: opens.start()].rstrip()
            if _marker(above, number, 0) is not None:
                found = _notes(page[opens.end() :], number)
                page = _marked(above, found)
                notes += found
                break
        bare.append(page)
    return bare, notes


def set_down(text: str, notes: list[Note]) -> str:
    """Put each note on a line of its own, but not between "as follows:" and what follows."""
    pieces = []
    done = seen = 0
    for number, note in notes:
        marker = text.find(f"[{number}]", seen, seen + 100_000)
        seen = max(marker, seen)
        end = text.find("\n", max(seen, done))
        while end > 0 and text[end - 1] in ":-—–":
            end = text.find("\n", end + 1)
        end = len(text) if end < 0 else end
        pieces += [text[done:end], f"\n[{number}] {note}"]
        done = end
    return "".join([*pieces, text[done:]])


def _notes(foot: str, number: int) -> list[Note]:
    notes = []
    while following := re.search(rf"(?:\n ?|(?<=\.) ){number + 1}\.?\s(?!SC[CR]\b)", foot):
        notes.append((number, " ".join(foot[: following.start()].split())))
        foot, number = foot[following.end() :], number + 1
    return [*notes, (number, " ".join(foot.split()))]


def _marked(page: str, notes: list[Note]) -> str:
    at = 0
    for number, _ in notes:
        if (marker := _marker(page, number, at)) is not None:
            at = marker + len(str(number))
            # A raised number makes the line seem to end there.
            rest = re.sub(r"^ ?\n(?=[,.;:)])", "", page[at:], count=1)
            page = f"{page[:marker].rstrip()}[{number}]{rest}"
    return page


def _marker(page: str, number: int, start: int) -> int | None:
    """Where a raised number has been run into the word, year or line end before it."""
    digits = str(number)
    at = start
    alone = None
    while (at := page.find(digits, at + 1)) > 0:
        before, after = page[max(at - 8, 0) : at], page[at + len(digits) : at + len(digits) + 2]
        if (
            after[:1].isalnum()
            or after[:1] in ("/", "-")
            or after[1:].isdigit()
            and after[0] in ".,"
        ):
            continue
        if re.search(r"(?<!\d)(?:1[89]|20)\d\d$", before):
            return at
        if (before[-1].isalpha() or before[-1] in ".,;:)]”’\"'‟‖") and not _NOT_A_MARKER.search(
            before
        ):
            return at
        if before[-1] in " \n" and after[:1] in ("\n", "") and alone is None:
            alone = at
    return alone
