"""The letters A to H that run down the margin of a law report's page."""

import re

_LETTERS = "ABCDEFGH"
_ALONE = re.compile(r"[A-Hc](?: ?[A-H])*")
_SIDES = (
    re.compile(r"^([A-Hc])[_~”]{0,2} +(?=\S)"),
    re.compile(r"(?<!\d)(?<!chedule)(?<!nnexure)(?<!xhibit)(?<!Part)(?<!Form) ([A-Hc])$"),
)
_FEWEST = 4
_DRIFT = 0.17
"""How far from its place a letter may be, as a share of the page's lines."""


def without_margin_letters(lines: list[str]) -> list[str]:
    """A typeset page has them on lines of their own. A scan also joins them to the text's lines."""
    alone = [line for line in lines if len(line) < 16 and _is_only_letters(line)]
    lines = [line for line in lines if line not in alone]
    seen = set("".join(alone).upper()) - {" "}
    if len(seen) == len(_LETTERS):
        return lines
    side, places = max(
        ((side, _places(lines, side, seen)) for side in _SIDES), key=lambda each: len(each[1])
    )
    if len(seen) + len(places) >= _FEWEST:
        for at in places:
            lines[at] = side.sub("", lines[at])
    return lines


def _is_only_letters(line: str) -> bool:
    """In the alphabet's order, so that a word such as "DEED" is not taken for them."""
    return bool(_ALONE.fullmatch(line)) and line.replace(" ", "").upper() in _LETTERS * 2


def _places(lines: list[str], side: re.Pattern[str], seen: set[str]) -> list[int]:
    """For each letter not yet seen, the line nearest to its place that has it at this side."""
    nearest: dict[str, tuple[float, int]] = {}
    for at, line in enumerate(lines):
        if " " not in line[1:4] and line[-2:-1] != " ":
            continue
        if (found := side.search(line)) and (letter := found[1].upper()) not in seen:
            drift = abs(at / len(lines) - _LETTERS.index(letter) / (len(_LETTERS) - 1))
            if drift < _DRIFT:
                nearest[letter] = min(nearest.get(letter, (drift, at)), (drift, at))
    return [at for _, at in nearest.values()]
