"""Finds each mention of a case: its parties, its reporter citations, or a short name."""

import re
from functools import cache

from msgspec import Struct

from nazeer.cite.cases.lowercase_names import government_after, lower_name_before, lower_name_ends
from nazeer.cite.cases.names import between_cases, line_ends, name_after, name_before
from nazeer.cite.cases.reporters import citation_at, next_citation, report_of
from nazeer.cite.prefilter import Anchors
from nazeer.text.footnotes import MARKER, number_of
from nazeer.text.words import VERSUS

_MOST_PARALLEL = 12
_LONGEST_LIST = 30
_PAGE = 5000
"""More characters than are on a page of a law report."""
_MARKER_AFTER_NAME = re.compile(
    r"(?:\s[‘“][\w ]{1,20})?[)\]’”\"]?"
    rf"[.,]?\s?(?:(?!\[\d{{4}}){MARKER}|[(\[]\s?\d{{1,3}}\s?[)\]])|\.?\d{{1,3}}\b"
)
_NOTE_BEFORE_CITATION = re.compile(
    rf"(?:(?:{MARKER}|\(\d{{1,3}}\)):?|\n\d{{1,3}}\.?)(?: See| Reported (?:in|at))?[\s(\[]{{0,3}}$"
)
_UNREAD_CITATION = re.compile(r"[ .,:(\[]{0,4}(?:[A-Z][A-Za-z.]{0,8} ?){0,2}\(?\d")
_NUMBERED_PARTY = re.compile(r" \(\d\) ")
"""The reports number the rounds of one dispute: "Alpha (2) v. Beta"."""
_NOT_PARTIES = (
    "Court",
    "Bench",
    "J.",
    "Council",
    "Lords",
    "Act",
    "Vol.",
    "L.R.",
    "AIR",
    "SCC",
    "SCR",
)
_BEFORE_ANY_CASE = (
    "the ",
    "The ",
    "this ",
    "that ",
    "present ",
    "instant ",
    " a ",
    " in ",
    "tion ",
)


class Mention(Struct, gc=False):
    start: int
    end: int
    name: str | None
    citations: tuple[str, ...] = ()
    short: bool = False
    """Whether the name is only one party's, or just capitalised words before a citation."""
    marked: bool = False
    """Whether "supra" or "case" follows its name."""
    year: int | None = None
    """A year given in place of a citation."""


def find_mentions(text: str, anchors: Anchors) -> list[Mention]:
    """The mentions in order. None of them overlap."""
    events = dict.fromkeys(anchors.versus, 0) | dict.fromkeys(anchors.reporters, 1)
    for offset in anchors.short_names:
        if not text.endswith(_BEFORE_ANY_CASE, 0, offset):
            events[offset] = 2
    mentions: list[Mention] = []
    floor = anchors.start
    for offset in sorted(events):
        if offset < floor:
            continue
        kind = events[offset]
        if kind == 0:
            mention = _full_name(text, offset, floor) or _typed_name(text, offset, floor)
        elif kind == 1:
            mention = _reported(text, offset, floor)
        else:
            mention = _short_name(text, offset, floor)
        if not mention:
            continue
        is_listed = False
        if kind == 0 and mentions and _is_after_a_citation(text, mentions[-1], mention):
            is_listed = not mentions[-1].name and _lists_citations_first(text, mention.end)
            if is_listed or _has_no_other_citation(text, mentions[-1], mention):
                earlier = mentions.pop()
                mention.start, mention.citations = earlier.start, earlier.citations
        if not is_listed:
            _take_citations(text, mention)
        if not mention.citations and (dated := _year().match(text, mention.end)):
            mention.year = int(dated[1] or dated[2])
            mention.end = dated.end() if dated[1] else mention.end
        mentions.append(mention)
        floor = mention.end
    _join_footnotes(text, mentions)
    return mentions


def _full_name(text: str, offset: int, floor: int) -> Mention | None:
    versus = _versus().match(text, offset)
    if not versus:
        return None
    end = name_after(text, versus.end(), len(text))
    if end is None:
        return None
    if versus["re"]:
        return Mention(offset, end, " ".join(text[offset:end].split()))
    start = name_before(text, offset - text.endswith("-", floor, offset), floor)
    if start is None and _NUMBERED_PARTY.match(text, max(offset - 5, floor), offset):
        start = name_before(text, offset - 5, floor)
    if start is None and _citation_after(text, end):
        # The last word of the name may have lost its capital.
        start = name_before(text, text.rfind(" ", max(offset - 16, floor), offset - 1) + 1, floor)
    if start is None:
        return None
    if "\n" in text[start:end]:
        start = max(line_ends(text, start, offset), default=start - 1) + 1
        end = min(line_ends(text, versus.end(), end), default=end)
    following = _next_versus().search(text, versus.end(), end + 9)
    is_initial = versus[0][0] == "V" and versus[0][1:2] not in ("s", "S", "e", "E", "/")
    if is_initial and not _capital_v_divides(text, start, offset, end, following):
        return None
    if following and following.start() <= end + 1:
        end = versus.end() + between_cases(text[versus.end() : min(end, following.start())])
    first, second = text[start:offset].strip(", \n-"), text[versus.end() : end]
    return Mention(start, end, " ".join(f"{first} v. {second}".split()))


def _typed_name(text: str, offset: int, floor: int) -> Mention | None:
    """A name in lower case. Only a government, a citation or a year shows where one ends."""
    versus = _versus().match(text, offset)
    if not versus or versus["re"] or not (size := lower_name_before(text, offset, floor)):
        return None
    ends = lower_name_ends(text, versus.end())
    end = next((at for at in ends if _citation_after(text, at) or _year().match(text, at)), None)
    if not (end := end or government_after(text, versus.end())):
        return None
    first, second = text[offset - size : offset], text[versus.end() : end]
    return Mention(offset - size, end, " ".join(f"{first} v. {second}".split()))


def _capital_v_divides(
    text: str, start: int, offset: int, end: int, following: re.Match[str] | None
) -> bool:
    """Tells "Alpha V. Beta" from "K. V. Beta", "Shri V. Beta" and "Part V of the Act"."""
    if following or _not_a_party().search(text, max(start, offset - 14), offset):
        return False
    words = text[start:end]
    return bool(_signs_of_a_case().search(words) or _citation_after(text, end))


def _reported(text: str, offset: int, floor: int) -> Mention | None:
    """A citation that no "v." came before. Its name, if any, is a short one."""
    hit = next_citation(text, max(offset - 22, floor), offset)
    if not hit or hit[2] <= offset:
        return None
    citation, start, end = hit
    name_end = start
    while name_end > max(floor, start - 4) and text[name_end - 1] in " ,([-–—":
        name_end -= 1
    name_start = (
        name_before(text, name_end, floor) if text[name_end - 1 : name_end] != "\n" else None
    )
    if name_start is None or text.endswith(_NOT_PARTIES, name_start, name_end):
        return Mention(start, end, None, (citation,))
    return Mention(name_start, end, " ".join(text[name_start:name_end].split()), (citation,), True)


def _short_name(text: str, offset: int, floor: int) -> Mention | None:
    """Reads "Bachan Singh's case" or "Bachan Singh (supra)"."""
    found = _before_marker().match(text[max(offset - 8, floor) : offset][::-1])
    if not found or (found.end() == 1 and text[offset - 2] == "."):
        return None
    end = offset - found.end()
    start = name_before(text, end, floor)
    if start is None:
        return None
    stop = offset + 4
    if text[offset] in "sS":
        stop = offset + 5 + text.startswith(")", offset + 5)
    return Mention(start, stop, " ".join(text[start:end].split()), (), True, True)


def _take_citations(text: str, mention: Mention) -> None:
    """Extends a mention over the parallel citations and the "supra" that follow it."""
    citations = list(mention.citations)
    while len(citations) < _MOST_PARALLEL:
        gap = _gap().match(text, mention.end)
        assert gap
        hit = citation_at(text, gap.end())
        if hit and (not citations or _is_parallel(hit[0], citations, gap[0])):
            mention.end = hit[1]
            if hit[0] not in citations:
                citations.append(hit[0])
            continue
        if gap["supra"]:
            mention.end, mention.marked = gap.end("supra"), True
        break
    mention.citations = tuple(citations)
    end = mention.end
    if text[end : end + 1] in (")", "]") and citations:
        printed = text[mention.start : end]
        mention.end += printed.count("(" if text[end] == ")" else "[") > printed.count(text[end])


def _citation_after(text: str, end: int) -> bool:
    gap = _gap().match(text, end)
    return bool(gap and (gap["supra"] or citation_at(text, gap.end())))


def _is_parallel(citation: str, earlier: list[str], gap: str) -> bool:
    """Whether it could be the same case: not in the same series, nor many years apart."""
    new = report_of(citation)
    for other in earlier:
        old = report_of(other)
        if other != citation and (old.series == new.series or (":" in other and ":" in citation)):
            return False
        if other != citation and "ILR" in other and "ILR" in citation:
            return False
        if {old.supreme, new.supreme} == {True, False}:
            return False
        if (
            old.year
            and new.year
            and abs(old.year - new.year) > (2 if ";" in gap or "," in gap else 6)
        ):
            return False
    return True


def _is_after_a_citation(text: str, earlier: Mention, named: Mention) -> bool:
    """Whether this is "reported in AIR 1970 SC 10 (Alpha v. Beta)"."""
    if (
        not earlier.citations
        or (earlier.name and not earlier.short)
        or earlier.marked
        or named.start - earlier.end > 40
    ):
        return False
    return bool(_joint().fullmatch(text, earlier.end, named.start))


def _lists_citations_first(text: str, end: int) -> bool:
    """Whether the citation after a name opens the next item, as the list ends in a bare name."""
    for item in range(_LONGEST_LIST):
        cited = Mention(end, end, None)
        _take_citations(text, cited)
        if not cited.citations:
            return item > 0 and not cited.marked and not _UNREAD_CITATION.match(text, end)
        versus = _next_versus().search(text, cited.end, cited.end + 200)
        named = versus and _full_name(text, versus.start() + 1, cited.end)
        if not named or not _is_after_a_citation(text, cited, named):
            break
        end = named.end
    return False


def _has_no_other_citation(text: str, earlier: Mention, named: Mention) -> bool:
    gap = _gap().match(text, named.end)
    hit = gap and citation_at(text, gap.end())
    return (
        not hit
        or ")" in text[named.end : named.end + 4]
        or _is_parallel(hit[0], list(earlier.citations), ",")
    )


def _join_footnotes(text: str, mentions: list[Mention]) -> None:
    """Gives "Alpha v. Beta(1)" the citations of the next footnote "(1) AIR 1970 SC 10".

    Besides the usual markers, the old reports' "(1)" and a bare figure count after a case's name.
    """
    waiting: dict[int, Mention] = {}
    for mention in mentions:
        if not mention.citations:
            if marker := _MARKER_AFTER_NAME.match(text, mention.end):
                waiting[number_of(marker[0])] = mention
        elif waiting and mention.name is None:
            note = _NOTE_BEFORE_CITATION.search(text, max(mention.start - 22, 0), mention.start)
            named = waiting.pop(number_of(note[0]), None) if note else None
            # Notes in round brackets start again from (1) on each page; others run on to the end.
            if note and named and (note[0][0] != "(" or mention.start - named.end < _PAGE):
                named.citations = mention.citations


@cache
def _versus() -> re.Pattern[str]:
    return re.compile(
        r"(?:(?P<re>[Ii]n\s[Rr]e\b[\s:.,]{1,3})"
        rf"|(?<=[\s.,)-])(?:{VERSUS}|V)\b(?:\s\.|[.,-]{{0,2}})\s{{0,3}})(?:the\s)?"
    )


@cache
def _next_versus() -> re.Pattern[str]:
    return re.compile(rf"\s{VERSUS}\b")


@cache
def _not_a_party() -> re.Pattern[str]:
    return re.compile(
        r"(?:(?<![A-Z]\.)\b[A-Z]\.?|\b(?i:shri|sri|mr|mrs|ms|dr|smt|justice|"
        r"part|chapter|schedule|order|class|and|of|by|for)\.?|,)\s*$"
    )


@cache
def _signs_of_a_case() -> re.Pattern[str]:
    return re.compile(r"State|Union|Ors|Anr|[Oo]thers|[Aa]nother|Ltd|Commissioner")


@cache
def _before_marker() -> re.Pattern[str]:
    """Reversed: what stands between a short name and its "case" or "supra"."""
    return re.compile(r"[\s(\[,]{1,4}+(?:s\s?['’]|['’])?")


@cache
def _gap() -> re.Pattern[str]:
    """What may stand before a case's next citation."""
    pinpoint = r"(?:at\s)?(?:pp?\.|pages?|paras?\.?)\s?\d{1,4}(?:-\d{1,4})?|at\s\d{1,4}\b(?!\sInd)"
    return re.compile(
        rf"""(?:
        [ \t\xa0,:;=.)\]{{}}*”–—-]{{1,4}}+
        | (?<=[a-z]) \d\d? (?=,?\s(?:[(\[]?(?:1[89]|20)\d\d|AIR))  # a footnote's marker
        | \n (?! [(\[]? \d{{1,3}} [ ).\]] )     # a line end, but not before a footnote
        | [(\[] (?! (?:1[89]|20)\d\d [)\]] )    # a bracket, but not the citation's own
        | (?:['’]s\s)?case | (?P<supra>[Ss]upra\)?) | (?:as\s|since\s)?[Rr]eported\s(?:in|as)
        | (?:(?:and|with|&)\s)?(?:other\s)?connected\s(?:matter|case|appeal|petition)s?
        | {pinpoint} | (?<=\()\d\d?(?=\)|\ssupra)
        | (?<=[( ]) (?:S\.?C|[FDC]\.?B|P\.?C)\b # the bench, as in (F.B.)
        ){{0,10}}""",
        re.VERBOSE,
    )


@cache
def _year() -> re.Pattern[str]:
    """Reads "(1990)", "(SC, 1990)" or ", decided in 1990", but not an unknown report."""
    year = r"((?:1[89]|20)\d\d)"
    day = r"(?:\d\d?(?:\w\w)? [A-Z][a-z]{2,8},? |\d\d?[./-]\d\d?[./-])?"
    court = r"(?:(?:SC|[A-Z][A-Za-z ]{0,24}Court(?: of India)?),? )?"
    return re.compile(
        rf"(?:,? ?[(\[]{court}(?:decided (?:in|on) )?{day}{year}[)\]]"
        rf"|(?:,? decided (?:in|on) {day}|, (?=\d{{4}}[.,;)])){year}\b)"
        r"(?![ (]{0,3}(?:\d|[A-Z][A-Za-z. ]{0,12}\d))"
    )


@cache
def _joint() -> re.Pattern[str]:
    return re.compile(
        r"(?:\s?\([A-Z][A-Za-z.& ]{1,8}\)(?!,\s[A-Z]))?[\s,)\]:–—-]*"
        r"(?:[(\[]\s?|(?:in\s(?:the\s)?(?:case|matter)\sof|titled(?:\sas)?|in)\s)?"
    )
