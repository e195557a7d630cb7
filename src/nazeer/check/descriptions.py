"""Checks what a draft says of its cases' benches, courts, judges and dates, wherever it says it.

Words next to a case's name plainly describe it, so a difference there is a problem. Words further
off may describe another case, so they are only listed as unchecked, which prevents an all-clear.
"""

import re
from collections.abc import Iterator, Sequence

from nazeer.check.cases import DraftCase
from nazeer.check.doubts import Doubt
from nazeer.check.particulars import SPEAKS, Particulars, judges_in, pieces
from nazeer.check.sources import Sources
from nazeer.check.spans import Spans
from nazeer.text.sentences import Span, sentence_around

_REACH = 1000
"""Characters after a case's name, about a paragraph, in which a draft may still describe it."""
_LEAD = 40
_OF_A_DECISION = re.compile(
    r"(?i)\b(?:decided|delivered|pronounced|rendered|decision|judge?ment|ruling)"
    r"(?: (?:is|was|of|dated|on|by|in|the|hon['’]?ble))* $"
)
_IN_ITS_BRACKETS = re.compile(r"[ ,]{0,2}[(\[][^)\]]*")
_LEAVES_IT_BEHIND = re.compile(r"(?i)\b(?:after|since|before|until|despite|following) $")
_A_SIDE = re.compile(
    r"(?i)\b(?:(?<!right to )dissent(?:s|ing)?|(?<!was )(?<!been )dissented|unanimous(?:ly)?"
    r"|concurr(?:ing|ed)|minority (?:view|opinion|judge?ment)|(?:for|with) the majority"
    r"|majority (?:view|opinion|judge?ment) (?:of|by|per))\b"
)
_SIDE_UNREAD = "Nazeer could not tell whose this is, so it did not check who took which side."


def doubted_descriptions(
    sources: Sources, text: str, cases: Sequence[DraftCase], others: Sequence[Span]
) -> Iterator[Doubt]:
    """`others` are the names, titles and quotations, whose words are not the drafter's."""
    mentions: dict[Span, Particulars | None] = {}
    for case in cases:
        # A case that is known only by its name may be a namesake, of another court or year.
        info = case.info if case.checked.status != "unverified" else None
        particulars = Particulars(text, info, case.header, sources) if info else None
        mentions |= dict.fromkeys(case.checked.spans, particulars)
    read = list(others)
    for mention, particulars in mentions.items():
        if particulars:
            runs = particulars.beside(mention)
            read += (piece.span() for run in runs for piece in run)
            yield from particulars.doubts(mention, runs)
    skipped = Spans(read)
    for mention, around in _surroundings(text, sorted(mentions)):
        if particulars := mentions[mention]:
            for piece in pieces().finditer(text, *around):
                # Most pieces are mere linking words, which fill no group.
                if not piece.lastgroup or skipped.touches(*piece.span()):
                    continue
                if _may_describe(piece, mention):
                    yield from map(_only_unchecked, particulars.differences(piece))
    for side in _A_SIDE.finditer(text):
        if not skipped.touches(*side.span()):
            yield Doubt("citation", "unchecked", side.span(), _SIDE_UNREAD)


def _surroundings(text: str, mentions: Sequence[Span]) -> Iterator[tuple[Span, Span]]:
    """Each mention has the text from the start of its sentence to that of the next mention."""
    starts, last_end = [], 0
    for start, end in mentions:
        opening = sentence_around(text, start)[0]
        starts.append(opening if opening >= last_end else start)
        last_end = end
    for mention, start, stop in zip(mentions, starts, [*starts[1:], len(text)], strict=False):
        yield mention, (start, min(stop, mention[1] + _REACH))


def _may_describe(piece: re.Match[str], mention: Span) -> bool:
    """A draft's own facts are full of courts and dates, so those need a sign of a decision."""
    text, at = piece.string, piece.start()
    if judges_in(piece):
        return True
    if not any(piece[each] for each in ("bench", "court", "date", "year")):
        return False
    is_later = at >= sentence_around(text, mention[1] - 1)[1]
    if piece["bench"]:
        return is_later or not _ends_at(_LEAVES_IT_BEHIND, text, mention[0])
    return bool(
        _ends_at(_OF_A_DECISION, text, at)
        or _IN_ITS_BRACKETS.fullmatch(text, mention[1], at)
        or (is_later and piece["court"] and SPEAKS.match(text, piece.end()))
    )


def _ends_at(pattern: re.Pattern[str], text: str, offset: int) -> bool:
    return bool(pattern.search(text, max(offset - _LEAD, 0), offset))


def _only_unchecked(doubt: Doubt) -> Doubt:
    message = f"This may describe the case cited nearby, and was not confirmed. {doubt.message}"
    return doubt._replace(level="unchecked", message=message, correction=None)
