"""Finds where a court, in its own voice, strikes a provision down or reads it down."""

import re
from collections.abc import Sequence
from itertools import accumulate
from typing import Literal, NamedTuple

from nazeer.records import LazyVoices, Provision, voice_at
from nazeer.text.sentences import sentence_around

_CUES = ("nconstitutional", "ultra vires", "ck down", "ike down", "read down", " void")
_QUOTATION_ENDS = 2000
_THEN = r"(?:[\s,]+(?:therefore|accordingly|hereby|thus|also|further|consequently|hence))*[\s,]+"
_PIECE = r"(?:proviso|explanation|sub-?\s?section|clause)"
_PART = rf"(?:(?:the\s)?(?:\w+\s)?{_PIECE}s?\b[^.;]{{0,30}}?(?:of|to)\s)"
_OBJECT = rf"(?:the\s(?:impugned\s)?(?:provisions?\sof\s)?)?{_PART}?$"
_VOID = r"(?:unconstitutional|ultra\svires|void|constitutionally\sinvalid)"
_ASIDE = r"(?:,?\s(?:in\s?so\s?far\sas|to\sthe\sextent|as\s(?:amended|inserted))[^;]{0,200}?)?"
_WE_STRIKE = rf"(?i)\bwe{_THEN}(?:(?P<read>read)|strike)\sdown\s{_OBJECT}"
_HOLDS = rf"\b(?:we{_THEN}(?:hold|declare)|it\sis{_THEN}(?:held|declared))(?:\sthat)?"
_WE_HOLD = rf"(?i){_HOLDS}\s{_OBJECT}"
_IS_VOID = rf"(?i){_ASIDE},?\s(?:(?:is|are|as|to\sbe){_THEN})?(?:\w+\sand\s)?{_VOID}"
_IS_STRUCK = (
    rf"(?i){_ASIDE},?\s(?:is|are|must{_THEN}be|stands?){_THEN}"
    rf"(?:[^.;]{{0,120}}?\sand\s(?:is|are|must\sbe){_THEN})?"
    rf"(?:struck\sdown|(?P<read>read\sdown)|(?:declared|held)\s(?:to\sbe\s|as\s)?{_VOID})"
)
_OPENS = (
    r"(?i)(?:^[\W\d]*(?:\(\w+\)\s)?|(?:result|reasons?|therefore|accordingly|consequently|hence"
    rf"|thus),?\s|{_HOLDS}\s){_OBJECT}"
)
_NOT_A_RULING = (
    r"(?i)\b(?:if|whether|unless|cannot|unable|assum\w+|conten[dt]\w*|submi[ts]\w*|argu\w+|urged"
    r"|pray\w*|High\sCourt|supra|neither|nor)\b|\?"
)
_PARTLY = r"(?i)so\s?far\sas|to\s(?:the|that|this)\sextent|\bonly\b|qua\s"


class Ruling(NamedTuple):
    provision: Provision
    kind: Literal["struck down", "read down"]
    partly: bool
    start: int
    end: int
    """The span of its sentence."""


def rulings(text: str, provisions: Sequence[Provision], voices: LazyVoices) -> list[Ruling]:
    if not provisions or not any(cue in text for cue in _CUES):
        return []
    found = []
    for each in provisions:
        near = text[max(each.start - 100, 0) : each.end + 400]
        if not each.act or not any(cue in near for cue in _CUES):
            continue
        start = sentence_around(text, each.start)[0]
        end = sentence_around(text, each.end - 1)[1]
        before, after, sentence = text[start : each.start], text[each.end : end], text[start:end]
        said = (
            re.search(_WE_STRIKE, before)
            or (re.search(_WE_HOLD, before) and re.match(_IS_VOID, after))
            or (re.search(_OPENS, before) and re.match(_IS_STRUCK, after))
        )
        if not said or re.search(_NOT_A_RULING, sentence) or _is_quoted(text, each.end):
            continue
        if voice_at(voices(), each.start, each.end) == "court":
            is_read_down = said.groupdict().get("read")
            partly = bool(
                each.clause or re.search(_PIECE, before, re.I) or re.search(_PARTLY, sentence)
            )
            found.append(
                Ruling(each, "read down" if is_read_down else "struck down", partly, start, end)
            )
    return found


def _is_quoted(text: str, offset: int) -> bool:
    """Whether a quotation closes soon after. A long one may have opened pages earlier."""
    marks = re.findall("[“”]", text[offset : offset + _QUOTATION_ENDS])
    return -1 in accumulate(1 if mark == "“" else -1 for mark in marks)
