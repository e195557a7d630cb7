"""Lines wrapped to a page's width -> one block of prose on each line."""

import re

from nazeer.read.headers.fields import is_prose
from nazeer.read.hyphens import mend
from nazeer.text.sentences import expects_more

_WRAP = "\r"
_WIDEST = 200
_SAMPLE = 3000
_CUT_SENTENCE = re.compile(
    r"\n(?:(?:(?<=.{24}[\w,]\n)|(?<=.{24}[\w,] \n))\s{0,40}[a-z](?![a-z]{0,3}\)|\.)"
    r"|(?<=\w-\n)\w(?!\.))"
)
_STOPS = frozenset(["", *".:;?!\"”’‟‖'-—–])"])
_QUOTES = "\"“‘'„―"
_MARKER = re.compile(
    rf"[{_QUOTES}]?(?:(?P<number>\d{{1,3}})(?:\.\d\d?){{0,3}}(?: ?\.(?!\d)|\)|(?<=\.\d) )"
    r"|[(\[](?:\d{1,3}[A-Z]?|[a-zA-Z]{1,2}|[ivxl]{1,6})[)\]]"
    r"|(?:[a-z]|[ivx]{2,5}|[IVX]{2,4})[.)] |[•●▪])\s*(?P<next>\S?)"
)
_BARE_NUMBER = re.compile(r"(?P<number>\d{1,3}) +(?P<next>[A-Z])(?:[a-z ]|\.?W)")
"""Before a word, or a witness: "PW1"."""
_STOP = re.compile(r"""(?:[.?!:;]["”’‟‖')\]]{0,2}|[:,] ?[-—–]|[a-z] ?—|["”‟‖])(?:\[\d+\])?$""")
_WANTS_A_NUMBER = re.compile(
    r"(?i)\(?(?:sections?|articles?|rules?|para(?:graph)?s?|clauses?|pages?|[oprs]\.)"
)


def is_wrapped(text: str, start: int) -> bool:
    """Whether the lines stop at a margin, in mid-sentence, rather than where paragraphs end."""
    if has_long_lines(text, start):
        return False
    sample = text[start : start + _SAMPLE]
    cut = len(_CUT_SENTENCE.findall(sample))
    return cut > 0 and cut * 8 > sample.count("\n") - sample.count("\n\n")


def has_long_lines(text: str, start: int) -> bool:
    """Whether much of the text is in lines longer than any page is wide."""
    sample = text[start : start + _SAMPLE]
    return sum(size for size in map(len, sample.split("\n")) if size > _WIDEST) * 8 > len(sample)


def reflow(text: str) -> str:
    """The text with each block on one line. Only white space and line-end hyphens change."""
    lines = list(map(str.strip, text.split("\n")))
    if lines[:100].count("") * 5 > max(min(len(lines), 100) * 2, 40) and _is_double_spaced(text):
        lines = list(filter(None, lines))
    sample = sorted(map(len, lines[:: len(lines) // 40 + 1]))
    width = max(sample[len(sample) * 4 // 5], 30)
    short = int(width * 0.7)
    # Most lines stop in mid-sentence, and run on in lower case or are full: they need no thought.
    doubtful = [
        index
        for index, line, after in zip(range(len(lines)), lines, lines[1:], strict=False)
        if line[-1:] in _STOPS or (not "a" <= after < "{" and (len(line) < short or after < ":"))
    ]
    blocks, start = [], 0
    due = {1, 2}
    for index in doubtful:
        if not lines[index]:
            start += start == index
        elif _ends_block(lines, index, start, width, due):
            blocks.append(_WRAP.join(filter(None, lines[start : index + 1])))
            start = index + 1
    blocks.append(_WRAP.join(filter(None, lines[start:])))
    return mend("\n".join(blocks), _WRAP).replace(_WRAP, " ").rstrip("\n")


def _is_double_spaced(text: str) -> bool:
    return len(re.findall(r"\n\s{1,40}[a-z]", text[:_SAMPLE])) > 3


def _ends_block(lines: list[str], index: int, start: int, width: int, due: set[int]) -> bool:
    """Whether a block ends with this line. `due` has the paragraph numbers expected next."""
    line, after = lines[index], lines[index + 1]
    if not after:
        # A blank line parts paragraphs, unless the sentence plainly goes on.
        after = next(filter(None, lines[index + 2 : index + 6]), "")
        return not after[:1].islower() or line[-1] in ".:;" or bool(_MARKER.match(after))
    opens = after[0]
    if not (opens.isupper() and after[1:2].islower()):
        if marker := _MARKER.match(after):
            return _ends_before_marker(line, marker, width, due)
        if opens.islower() or (opens in ",.;:)" and after[1:2] not in (".", "…")):
            return False
        bare = _BARE_NUMBER.match(after) if opens.isdigit() else None
        # A running head can swallow a number, and a quotation use one up, so a near one will do.
        if bare and not due.isdisjoint(range(int(bare["number"]) - 2, int(bare["number"]) + 2)):
            stops = line[-1] in _STOPS or index == start
            return stops and _ends_before_marker(line, bare, width, due)
        if bare and line[-1] == "." and not _wants_more(line.rpartition(" ")[2]):
            return True
    # How far the line would have reached with the next word on it. Quotations are set narrower.
    room = max(len(after), len(lines[index - 1]) if index > start else width * 0.8, width * 0.5)
    filled = (len(line) + (after.find(" ") + 1 or len(after))) / min(room, width * 1.1)
    if filled >= 0.88:
        return opens in _QUOTES and line[-1] in ":-—–"
    word = line.rpartition(" ")[2]
    if _ends_in_a_stop(line):
        lone_number = word == line and _MARKER.fullmatch(word)
        return not (lone_number or _wants_more(word))
    if word[-1] in ",-&" or opens.isdigit() or _wants_more(word):
        return False
    is_heading = index == start and not _MARKER.fullmatch(line)
    return filled < 0.8 and (is_heading or (after.isupper() and not line.isupper()))


def _wants_more(word: str) -> bool:
    return expects_more(word) or _WANTS_A_NUMBER.fullmatch(word) is not None


def _ends_in_a_stop(line: str) -> bool:
    return line[-1] in ".:;" or _STOP.search(line[-8:]) is not None


def _opens_a_sentence(marker: re.Match[str]) -> bool:
    return bool(marker["number"]) and marker["next"].isupper() and is_prose(marker.string)


def _ends_before_marker(line: str, marker: re.Match[str], width: int, due: set[int]) -> bool:
    """Tell "12." or "(b)" that opens a block from one that a sentence happens to wrap before."""
    word = line.rpartition(" ")[2]
    number = int(marker["number"] or -1)
    if line.endswith(("; and", "; or", ", and", ", or")) and (number < 0 or number in due):
        ends = True
    elif _opens_a_sentence(marker) and (word.endswith("/-") or line.isupper()):
        ends = True  # below a table's total, or a heading
    elif _wants_more(word):
        ends = number in due and line.endswith(f"this {word}")  # "this clause" takes no number
    elif _ends_in_a_stop(line):
        ends = True
    elif number in due and not marker["next"].islower():
        # A sum such as "500/-" may close a table, but it closes each numbered row of one too.
        ends = word[-1] != "-" or (number == max(due) and (word == "-" or word.endswith("/-")))
    else:
        ends = len(line) < width * 0.6 and word[-1] not in ",-&"
    if ends:
        due.discard(number)
        due.add(number + 1)
    return ends
