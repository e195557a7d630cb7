"""Lines wrapped to a page's width -> one block of prose on each line."""

import re
from itertools import pairwise

from nazeer.read.hyphens import mend

_WRAP = "\r"
_WIDEST = 200
_SAMPLE = 3000
_STOPS = frozenset(".:;?!\"”’‟‖'-—–])")
_MARKER = re.compile(
    r"""["“‘„―']?(?:(?P<number>\d{1,3})(?:\.\d{1,2}){0,3}(?: ?\.(?!\d)|\)|(?<=\.\d) )"""
    r"|[(\[](?:\d{1,3}[A-Z]?|[a-zA-Z]{1,2}|[ivxl]{1,6})[)\]]|(?:[a-z]|[ivx]{2,5}|[IVX]{2,4})[.)] "
    r"|[•●▪])\s*(?P<next>\S?)"
)
_ABBREVIATIONS = frozenset(
    "v vs no nos s ss sec secs art arts cl r o p pp rs re mr mrs ms dr smt sh shri m/s u/s u/ss ex "
    "exh ext exts para paras vol viz i.e e.g w.e.f dt ld sr addl pvt st supp suppl cr crl".split()
)
_SMALL_WORDS = frozenset(
    "of the and to in by for with a an or on at under that is was as from".split()
)
_SENTENCE_END = re.compile(
    r"""(?:[.?!:;]["”’‟‖')\]]{0,2}|[:,] ?[-—–]|[a-z] ?—|["”‟‖])(?:\[\d+\])?$"""
)


def is_wrapped(text: str, start: int) -> bool:
    """Whether the lines stop at a margin, in mid-sentence, rather than where paragraphs end."""
    sample = text[start : start + _SAMPLE]
    if sample.count("\n") * _WIDEST < len(sample) - _WIDEST:
        return False
    lines = [line for line in map(str.strip, sample.split("\n")) if line]
    if sum(len(line) for line in lines if len(line) > _WIDEST) * 8 > len(sample):
        return False
    cut = sum(
        (line[-1].isalnum() or line[-1] == ",")
        and len(line) > 25
        and after[0].islower()
        or (line[-1] == "-" and line[-2:-1].isalnum() and after[0].isalnum() and after[1:2] != ".")
        for line, after in pairwise(lines)
    )
    return cut > 0 and cut * 8 >= len(lines)


def reflow(text: str) -> str:
    """Only white space and line-end hyphens change."""
    lines = list(map(str.strip, text.split("\n")))
    blanks = lines.count("")
    if blanks * 5 > len(lines) * 2 and blanks > 8:
        lines = list(filter(None, lines))
    if len(lines) < 2:
        return "".join(lines)
    sample = sorted(map(len, lines[:: len(lines) // 40 + 1]))
    width = max(sample[len(sample) * 4 // 5], 30)
    short = width * 0.6
    # Most lines are full and stop in mid-sentence, or run on in lower case: those need no thought.
    doubtful = [
        index
        for index, (line, after) in enumerate(pairwise(lines))
        if len(line) < short or line[-1] in _STOPS or after < ":"
    ]
    blocks, start = [], 0
    for index in doubtful:
        if not lines[index]:
            start += start == index
        elif _ends_block(lines, index, start, width):
            blocks.append(_WRAP.join(filter(None, lines[start : index + 1])))
            start = index + 1
    blocks.append(_WRAP.join(filter(None, lines[start:])))
    return mend("\n".join(blocks), _WRAP).replace(_WRAP, " ").rstrip("\n")


def _ends_block(lines: list[str], index: int, start: int, width: int) -> bool:
    line, after = lines[index], lines[index + 1]
    if not after:
        # A blank line parts paragraphs, unless the sentence plainly goes on.
        after = next(filter(None, lines[index + 2 : index + 6]), "")
        return not (after[:1].islower() and line[-1] not in ".:;" and not _MARKER.match(after))
    opens = after[0]
    marker = (
        _MARKER.match(after)
        if not opens.isalpha() or after[1:5].find(".") >= 0 or ")" in after[:5]
        else None
    )
    if not marker and (opens.islower() or opens in ",.;:)" and after[1:2] not in (".", "…")):
        return False
    word = line[line.rfind(" ") + 1 :]
    if word[-1] == "." and word[:-1].lstrip("(").lower() in _ABBREVIATIONS:
        return False
    stopped = _SENTENCE_END.search(word if len(word) > 1 else line[-4:]) is not None
    if len(word) <= 3 and word[-1] == "." and word[0].isdigit() and len(word) == len(line):
        return False
    if marker and (
        stopped or (word in ("and", "or") and line[: -len(word)].endswith(("; ", ", ")))
    ):
        return not (
            marker["number"] and not marker["next"] and len(line) > width * 0.8 and not stopped
        )
    room = max(len(after), len(lines[index - 1]) if index > start else width * 0.75, width * 0.5)
    filled = (len(line) + (after.find(" ") + 1 or len(after))) / min(room, width * 1.1)
    if stopped:
        return filled < 0.88 or (word[-1] in ":-—–" and opens in "\"“‘'„―")
    if word in _SMALL_WORDS or word[-1] in ",-&":
        return False
    if marker:
        numbered = marker["number"] and marker["next"].isupper() and not word.isalpha()
        return filled < 0.75 or bool(numbered)
    heading = index == start or (after.isupper() and not line.isupper())
    return heading and filled < 0.8 and not opens.isdigit()
