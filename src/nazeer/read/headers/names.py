"""The parties and the judges of a cause title: the tagger's names, held to what its lines show."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import Literal, NamedTuple, TypeAlias

from nazeer.read.headers import tagger
from nazeer.read.headers.fields import Found
from nazeer.read.headers.judges import CHIEF_JUSTICE, names_in
from nazeer.read.headers.parties import Mark, title_of
from nazeer.read.headers.spellings import is_same_judge
from nazeer.text.sentences import Span

Kind: TypeAlias = Mark | Literal["court", "coram", "counsel", "field", "lead-in", "prose", "other"]

_SURE, _LIKELY = 100_000, 20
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
    r"(?<=[\w.)]) (?=[,;]|(?<!\. )\.(?! ?\.|\w))|(?<=\() |(?<=\b[A-Za-z]) (?=/)|(?<=\b[A-Za-z] /) "
)
"""As in "Smt . Alpha , W / o Beta", which OCR may give."""
_NAMED = re.compile(r"(?i)^(?!\W*(?:respondent|defendant)s?\W*$).*[a-z]")
_SAID_TWICE = re.compile(r"(?i)(?<![^\s.])(\S[^\n]{4,50}?)\s*\n\s*\1\b")
"""A coram's last name, and then the same judge's byline."""
_NOT_OF_A_NAME = re.compile(r",|[-\xad ]+[IV][IiVv]+$|(?i: (?:oral )?judge?ment$)")
"""Includes the numeral of "Alpha-II", the second judge of that name."""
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
    names = tagger.names(title, _layout(title, lines))
    if _second_side(lines) or not found.title or " v " in found.title:
        found.title = title_of(title, names.first, names.second) or found.title
    for at, name in _bench(title, lines, names.judges, found.end):
        found.end = max(found.end, lines[at].end)
        if not any(is_same_judge(name, other) for other in found.judges):
            found.judges.append(name)
    if chief := _UNNAMED_CHIEF.search(title):
        gaps = (title[chief.end() : start] for start, _ in names.judges if start >= chief.end())
        if not re.fullmatch(r"\W*(?:\w{2,4}\W+)?", next(gaps, "none follows")):
            found.judges.insert(0, CHIEF_JUSTICE)


def _layout(title: str, lines: Sequence[Line]) -> tagger.Layout:
    """A party stands first on each side, however unlike a name it looks."""
    spans = list(pairwise([0, *accumulate(len(line.text) + 1 for line in lines)]))
    no_party = [span for span, line in zip(spans, lines, strict=True) if _has_no_party(line)]
    second = _second_side(lines)
    if second is None:
        if not (inline := _INLINE_VERSUS.search(title)):
            return tagger.Layout(None, no_party)
        split = inline.end()
        first, below = (0, split), (split, split + 30)
        expected = [(first, tagger.FIRST_PARTY, _SURE), (below, tagger.SECOND_PARTY, _SURE)]
        return tagger.Layout(split, no_party, expected)

    def opening(first: int, last: int) -> Span:
        """The first line in a range that could hold a name."""
        named = (at for at in range(first, last) if not _has_no_party(lines[at]))
        return next((spans[at] for at in named if _NAMED.search(lines[at].text)), (0, 0))

    split = spans[second - 1][1]
    heads = [at for at, line in enumerate(lines[:second]) if line.kind in ("lead-in", "field")]
    led_in = [at for at in heads if lines[at].kind == "lead-in"]
    roles = [at for at, line in enumerate(lines[:second]) if line.kind == "first role"]
    heads = led_in[:1] or [at for at in heads if roles and at < roles[0]][-1:]
    no_party += [(0, spans[at][1]) for at in led_in[:1]]
    expected = [(opening(at, second), tagger.FIRST_PARTY, _LIKELY) for at in heads]
    expected.append(((0, split), tagger.FIRST_PARTY, _SURE))
    is_sure = any(line.kind in ("versus", "second role") for line in lines[second - 1 : second + 1])
    most = _SURE if is_sure else _LIKELY**2
    expected.append((opening(second, len(lines)), tagger.SECOND_PARTY, most))
    return tagger.Layout(split, no_party, expected)


def _has_no_party(line: Line) -> bool:
    if line.kind == "counsel":
        return bool(re.match(r"(?i)\W*(?:by|through|for|counsel)\b", line.text))
    return line.kind in ("court", "field", "versus", "lead-in")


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
            printed = _SAID_TWICE.sub(r"\1", title[start:end])
            for name in names_in(_NOT_OF_A_NAME.sub(" ", printed)):
                yield at, name


def _is_complete(coram: str) -> bool:
    return bool(re.search(r"(?<!C\.)(?<!C\. )\bJJ?\.?\n$", coram[-9:]))
