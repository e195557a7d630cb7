"""The parties and the judges of a cause title: the tagger's names, held to what its lines show."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Literal, NamedTuple, TypeAlias

from nazeer.read.headers import tagger
from nazeer.read.headers.fields import Found
from nazeer.read.headers.judges import CHIEF_JUSTICE, names_in
from nazeer.read.headers.parties import Mark, title_of
from nazeer.read.headers.spellings import is_same_judge
from nazeer.text.sentences import Span

Kind: TypeAlias = Mark | Literal["court", "coram", "counsel", "field", "prose", "other"]

_PARTIES = (tagger.FIRST_PARTY, tagger.SECOND_PARTY)
_BARRED: dict[Kind, tuple[int, ...]] = {"court": _PARTIES, "field": _PARTIES}
_OFFICE_BEFORE = re.compile(
    r"(?i)\b(?:justice|hon\W{0,3}(?:ou?ra)?ble|c ?o ?r ?a ?m|quorum|before|present|presid\w+"
    r"|court of|bench)\b(?!.*\b(?:for|adv\w*|counsel)\b)(?s:.{0,24})\Z"
)
_OFFICE_AFTER = re.compile(
    r"(?s:.{0,36}?)\b(?:(?:A?C\.? ?)?J[Jj]{0,2}\b|[AJ]\.?M\b|(?i:judge|member|president|chair"
    r"|justice))"
)
_NOT_SITTING = re.compile(r"(?i)\W{1,3}(?:ret(?:ire)?d|former|adv)")
_UNNAMED_CHIEF = re.compile(r"(?im)\bthe (?:acting )?chief justice\W{0,3}?(?:$|(?=and\b|&))")
_INLINE_VERSUS = re.compile(r"(?i)\w\W{0,2} (?:versus|vs|v/s)\b\.? ")
_STRAY_SPACE = re.compile(
    r"(?<=[\w.)]) (?=[,;]|(?<!\. )\.(?! ?\.))|(?<=\() |(?<=\b[A-Za-z]) (?=/)|(?<=\b[A-Za-z] /) "
)
"""As in "Smt . Alpha , W / o Beta", which OCR may give."""
_NEAR = 30
"""In a long list of parties, only this many lines are tagged at each end and round "versus"."""


class Line(NamedTuple):
    text: str
    end: int
    kind: Kind


def take_names(lines: Sequence[Line], found: Found) -> None:
    """Sets the title and the judges, and moves the header's end past a coram that has wrapped."""
    marks = (0, _second_side(lines) or 0, len(lines))
    near = (line for at, line in enumerate(lines) if any(abs(at - m) < _NEAR for m in marks))
    lines = [line._replace(text=_STRAY_SPACE.sub("", line.text)) for line in near]
    title = "\n".join(line.text for line in lines)
    starts = [0, *accumulate(len(line.text) + 1 for line in lines)]
    barred = [
        ((starts[at], starts[at + 1]), state)
        for at, line in enumerate(lines)
        for state in _BARRED.get(line.kind, ())
    ]
    second = _second_side(lines)
    inline = None if second is not None else _INLINE_VERSUS.search(title)
    split = starts[second] if second is not None else inline and inline.end()
    names = tagger.names(title, split, barred)
    if second is not None or not found.title or " v " in found.title:
        found.title = title_of(title, names.first, names.second) or found.title
    for at, name in _bench(title, lines, names.judges, found.end):
        found.end = max(found.end, lines[at].end)
        if not any(is_same_judge(name, other) for other in found.judges):
            found.judges.append(name)
    if chief := _UNNAMED_CHIEF.search(title):
        gaps = (title[chief.end() : start] for start, _ in names.judges if start >= chief.end())
        if not re.fullmatch(r"\W*(?:\w{2,4}\W+)?", next(gaps, "none follows")):
            found.judges.insert(0, CHIEF_JUSTICE)


def _second_side(lines: Sequence[Line]) -> int | None:
    """The index of its first line: below "versus", or else below the first side's role."""
    kinds = [line.kind for line in lines]
    if "versus" in kinds and "second role" not in kinds[: kinds.index("versus")][:-1]:
        return kinds.index("versus") + 1
    if "first role" not in kinds:
        return None
    first = kinds.index("first role")
    second = kinds.index("second role") if "second role" in kinds else len(kinds)
    if ":" in lines[first].text:
        # The roles are labels, which stand before the names.
        return second if first < second < len(kinds) else None
    return first + 1 if kinds[first:second].count("first role") == 1 else None


def _bench(
    title: str, lines: Sequence[Line], spans: Sequence[Span], header_end: int
) -> Iterator[tuple[int, str]]:
    """Each judge, and the index of the line. A name with no office beside it is someone else's."""
    last = max((at for at, line in enumerate(lines) if line.end <= header_end), default=0)
    in_coram = any(line.kind == "coram" for line in lines[max(last - 1, 0) : last + 1])
    previous = -9
    for start, end in spans:
        at = title.count("\n", 0, end)
        # Below the header, a name is the author's byline, unless it carries on the coram.
        if at > last and (at > last + 2 * in_coram or _is_complete(title[:start])):
            return
        is_listed = start - previous < 9 and re.search(r"[,&]|(?i:and)", title[previous:start])
        has_office = _OFFICE_BEFORE.search(title, max(start - 40, 0), start)
        is_party = re.match(r"\d+[.)]", lines[at].text) and lines[at].kind != "coram"
        if _NOT_SITTING.match(title, end) or (is_party and not has_office):
            continue
        if is_listed or has_office or _OFFICE_AFTER.match(title, end):
            last, previous = max(last, at), end
            # "Alpha-II" is the second judge of that name.
            for name in names_in(
                re.sub(
                    r",|[-\xad ]+[IV][IiVv]+$|(?i: (?:oral )?judge?ment$)", " ", title[start:end]
                )
            ):
                yield at, name


def _is_complete(coram: str) -> bool:
    return bool(re.search(r"(?<!C\.)(?<!C\. )\bJJ?\.?\n$", coram[-9:]))
