"""Finds each list of provision numbers in a text, with the name that stands beside it."""

import re
from bisect import bisect_left
from functools import cache
from typing import Literal, TypeAlias

from msgspec import Struct

from nazeer.cite.prefilter import Anchors
from nazeer.cite.provisions.act_names import (
    CODE,
    NAME,
    TYPED_NAME,
    YEAR,
    Named,
    is_typed_name,
    name_around,
    pointer_and_name,
)
from nazeer.cite.provisions.numbers import (
    AFTER_HEAD,
    ARTICLE,
    ORDER,
    SECTION,
    Item,
    list_of,
    numbers_in,
    rules_in,
)
from nazeer.law.acts import acts_named

Kind: TypeAlias = Literal["section", "article", "order"]

_KINDS: dict[str, Kind] = {"a": "article", "A": "article", **dict.fromkeys("oOrR", "order")}
"""The kind of a list, by its first letter."""
LAST_ORDER = 51
_OTHER_PAPERS = (
    r"(?i:agreement|contract|policy|deed|convention|treaty|charter|declaration|covenant|articles|"
    r"rules|regulations?|order|scheme|bill|notification|manual|lease|report|memorandum|book|"
    r"model\slaw|protocol|statutes?|bye-?laws|ICCPR|UDHR)\b"
)
_TO_THE_NAME = (
    r"(?:\s?\([a-zA-Z ]{6,60}\))?[\s,/-]{0,4}+(?:(?:respectively|resply|etc\.?|both|all),?\s)?"
)
_OF_THE = r"(?P<of>(?:of|OF|in|under)\s{1,3}+|of(?=the))?(?:(?:[tT]he,?|THE)\s{1,3}+){0,2}"


class ProvisionList(Struct, gc=False):
    """Numbers that share one Act."""

    kind: Kind
    start: int
    end: int
    items: tuple[Item, ...]
    offset: int
    """Where the spans of the items count from."""
    name: str | None = None
    points_back: bool = False
    """Whether "thereof" or "of the said Act" follows."""
    of: bool = False
    """Whether "of" or "under" ties it to the name that follows."""
    foreign: bool = False
    """Whether it belongs to a contract, a treaty or another document that is not an Act."""
    act: str | None = None


def find_lists(text: str, anchors: Anchors) -> tuple[list[ProvisionList], list[Named]]:
    """The lists in order, and the names that follow them."""
    lists: list[ProvisionList] = []
    names: list[Named] = []
    reached = anchors.start
    for start in anchors.heads:
        if start < reached:
            continue
        printed = _list_pattern(_KINDS.get(text[start], "section")).match(text, start)
        if not printed:
            continue
        found = _read_list(text, printed, reached)
        if not _take_name_after(text, found, names, reached):
            _take_name_before(text, found, reached)
        if found.kind != "order" or _is_civil_order(found, printed[0]):
            lists.append(found)
            while lists[-1].name and (second := _second_list(text, lists[-1], names)):
                lists.append(second)
            reached = lists[-1].end
    if headless := _headless_lists(text, anchors, lists):
        lists = sorted(lists + headless, key=lambda found: found.start)
    return lists, names


def _read_list(text: str, printed: re.Match[str], floor: int) -> ProvisionList:
    start, end = printed.span()
    if printed.lastgroup == "order":
        return ProvisionList("order", start, end, rules_in(printed[0]), start)
    kind: Kind = "section" if printed.lastgroup == "section" else "article"
    numbers = printed[kind]
    # "Altered from s. 302 to 304" names two sections, not a range.
    ranges = " to" in numbers and "from" not in text[max(start - 20, 0) : start]
    found = ProvisionList(kind, start, end, numbers_in(numbers, ranges), end - len(numbers))
    if text.endswith(("u/", "U/"), floor, start):
        found.start -= 2
    elif text.endswith(") of ", floor, start) and not found.items[0][1]:
        _take_clause_before(text, found, floor)
    return found


def _second_list(text: str, earlier: ProvisionList, names: list[Named]) -> ProvisionList | None:
    """Reads the second list in "Sections 307 IPC and 25/27 of the Arms Act"."""
    joint = _joint().match(text, earlier.end) if earlier.kind == "section" else None
    numbers = _bare_list().match(text, joint.end()) if joint else None
    if not numbers:
        return None
    found = ProvisionList("section", *numbers.span(), numbers_in(numbers[0]), numbers.start())
    return found if _take_name_after(text, found, names, found.start) and found.name else None


def _is_civil_order(found: ProvisionList, printed: str) -> bool:
    """Whether it is an Order of the civil Code, and not a court's or a government's order."""
    number, name = found.items[0][0], found.name or ""
    # With the Code named, even an Order that it lacks is read, so that a check can flag it.
    if any(act.slug == "cpc" for act in acts_named(name)):
        return True
    civil = "Rule" in number or name == "Code" or bool(re.fullmatch("Order [IVXL]{2,}", printed))
    return civil and 0 < int(number.split()[1].rstrip("AB")) <= LAST_ORDER


def _take_clause_before(text: str, found: ProvisionList, floor: int) -> None:
    """Reads the clause in "clause (d) of sub-section (1) of section 13"."""
    clause = ""
    while len(clause) < 12 and text.endswith(") of ", floor, found.start):
        part = _clause_pattern().search(text, max(found.start - 28, floor), found.start)
        if not part:
            break
        clause += part[1]
        found.start = part.start()
    (number, _, start, end), *others = found.items
    found.items = ((number, clause or None, start, end), *others)


def _take_name_after(text: str, found: ProvisionList, names: list[Named], floor: int) -> bool:
    tail = _tail_pattern().match(text, found.end) or _typed_tail(text, found.end)
    if not tail:
        return False
    if tail.lastgroup == "other":
        found.foreign = True
        return True
    found.of = bool(tail["of"])
    if not found.of and _leads_the_next(text, tail):
        _take_name_before(text, found, floor)
        if found.name:
            return True
    if tail.lastgroup == "thereof":
        found.points_back = True
    else:
        printed = tail[tail.lastindex or 0]
        if tail.lastgroup == "initials" and not (tail["of"] or acts_named(printed)):
            return False
        found.points_back, found.name = pointer_and_name(printed)
        names.append((tail.end() - len(printed), tail.end(), found.name))
    found.end = tail.end()
    return True


def _leads_the_next(text: str, tail: re.Match[str]) -> bool:
    """Whether the name after a list may be the next one's: "IPC s. 420, NI Act s. 138"."""
    following = _next_list().match(text, tail.end())
    return bool(following and (tail[0].startswith((", ", " -", "-")) or following["gap"] == " "))


def _typed_tail(text: str, start: int) -> re.Match[str] | None:
    """A name without its capitals, as in "section 9 of hindu marriage act"."""
    words = text[start : start + 110].lower()
    if " act" in words or " code" in words or "sanhita" in words or "adhiniyam" in words:
        tail = _typed_tail_pattern().match(text, start)
        return tail if tail and is_typed_name(tail["typed"]) else None
    return None


def _take_name_before(text: str, found: ProvisionList, floor: int) -> None:
    """Reads "IPC section 302" and "Arms Act, 1959, s. 25"."""
    start = found.start
    # No name ends in these letters, while "under", "of", "in" and "by" do.
    if start < 3 or text[start - 2] in "rfyhod\n" or text.endswith(("in ", "that "), 0, start):
        return
    floor = max(floor, start - 200)
    ending = _name_before_pattern().search(text, max(start - 36, floor), start)
    if not ending:
        return
    if ending["code"]:
        found.name, found.start = ending["code"], ending.start()
    elif named := name_around(text, ending.start(), floor):
        found.start, _, found.name = named
    else:
        words = text[floor : ending.end("ending")].split()[-10:]
        names = (" ".join(words[index:]) for index in range(len(words)))
        found.name = next(filter(acts_named, names), None)


def _headless_lists(
    text: str, anchors: Anchors, headed: list[ProvisionList]
) -> list[ProvisionList]:
    """Lists that have only a well-known name beside them: "302/34 IPC", "IPC 420"."""
    lists: list[ProvisionList] = []
    ends = [found.end for found in headed]
    reached = anchors.start
    for offset in anchors.codes:
        index = bisect_left(ends, offset + 1)
        ceiling = headed[index].start if index < len(ends) else len(text)
        if offset < reached or ceiling <= offset:
            continue
        if not (name := _well_known_name().match(text, offset)):
            continue
        floor = max(ends[index - 1] if index else 0, reached, offset - 120)
        numbers = _numbers_before(text, offset, floor) or _numbers_after(text, name, ceiling)
        if numbers:
            start, reached = min(offset, numbers.start()), max(name.end(), numbers.end())
            items = numbers_in(numbers[0], "from" not in text[max(start - 20, 0) : start])
            lists.append(ProvisionList("section", start, reached, items, numbers.start(), name[0]))
    return lists


def _numbers_before(text: str, end: int, floor: int) -> re.Match[str] | None:
    lead = _list_backwards().match(text[floor:end][::-1])
    if lead:
        for numbers in _bare_list().finditer(text, end - lead.end(), end):
            if text[numbers.end() : end].split() in ([], ["of"], ["of", "the"]):
                return numbers
    return None


def _numbers_after(text: str, name: re.Match[str], ceiling: int) -> re.Match[str] | None:
    gap = text[name.end() : name.end() + 2]
    if gap[:1] not in (" ", "-", ":"):
        return None
    return _bare_list().match(text, name.end() + 1 + (gap == ": "), ceiling)


@cache
def _list_pattern(kind: Kind) -> re.Pattern[str]:
    # Not "sub-section 2", "P.W.s 1", "U.S. 113", "the accused's 3 sons", "M/s 3M" or "item(s) 4".
    guard = (
        r"(?<![sS]ub[- ])(?<![sS]ub[-.][- ])(?<![A-TV-Z]\.)(?<!U\.(?=S))"
        r"(?<!\w['’])(?<![Mm]/)(?!s\))(?<![sS]tanding )"
    )
    if kind == "order":
        return re.compile(rf"{guard}(?P<order>{ORDER})")
    head = SECTION if kind == "section" else ARTICLE
    return re.compile(rf"{guard}(?:{head}){AFTER_HEAD}(?P<{kind}>{list_of(head)})")


@cache
def _tail_pattern() -> re.Pattern[str]:
    return re.compile(
        rf"""{_TO_THE_NAME} (?:
        (?P<thereof>thereof|ibid)\b
        | {_OF_THE} (?:
            (?P<name>{NAME})                            # of the Arms Act, 1959
            | (?(of)                                    # of the Sale Deed
                (?P<other> (?:[A-Z][\w.]{{0,20}}+\s|said\s){{0,6}}? {_OTHER_PAPERS} ) (?![ ][aA]ct)
                | (?!) )
            | (?P<initials> (?:[A-Z]\.?){{3,9}}(?!\w|[ ]act) | [a-z]{{3,8}}(?=\.?\s?\Z) )  # NDPS
        ))""",
        re.VERBOSE,
    )


@cache
def _typed_tail_pattern() -> re.Pattern[str]:
    return re.compile(rf"{_TO_THE_NAME}{_OF_THE}(?P<typed>{TYPED_NAME})")


@cache
def _next_list() -> re.Pattern[str]:
    return re.compile(
        rf"(?P<gap>[ ,:-]{{1,4}})(?:(?:{SECTION}|{ARTICLE}){AFTER_HEAD}\d|{ORDER})"
        r"|(?<=[A-Z]) \d{1,3}\b"
    )


@cache
def _joint() -> re.Pattern[str]:
    return re.compile(r"(?:,\s?|,?\s(?:and|&|read\swith|r/w)\s)(?=\d)")


@cache
def _clause_pattern() -> re.Pattern[str]:
    word = r"(?i:sub-?\s?(?:s(?:ection|ec)?|cl(?:ause)?)|clause|cl)"
    return re.compile(rf"{word}\.?\s?(\(\w{{1,4}}\)) of $")


@cache
def _name_before_pattern() -> re.Pattern[str]:
    ending = (
        r"(?i:act|code(?:\sof\s\w+\sprocedure)?|sanhita|adhiniyam|constitution(?:\sof\sindia)?)"
    )
    return re.compile(
        rf"\b(?=[ABCISabcis])(?:(?P<code>{CODE})|(?P<ending>{ending}{YEAR}))"
        r"(?:\s?\([^()]{1,22}\))?[ ,:–—-]{1,4}$"
    )


@cache
def _well_known_name() -> re.Pattern[str]:
    return re.compile(
        rf"{CODE}|(?i:n\.?\s?i\.?\sact|(?:ndps|pocso)(?:\sact)?|hma|indian\spenal\scode)\b"
    )


@cache
def _list_backwards() -> re.Pattern[str]:
    """Matches reversed text: "of the", then whatever could be a list of numbers."""
    part = r"[\d\s,/&()-]|\b[A-Za-z]\b|[A-Za-z]{1,2}(?=-?\d)|dna|htiw\sdaer|I{1,2}\s?traP"
    return re.compile(rf"\s{{0,2}}(?:(?:eht\s)?fo\s)?(?=.{{0,12}}?\d)(?>(?:{part})+)")


@cache
def _bare_list() -> re.Pattern[str]:
    return re.compile(
        rf"(?<![\d.(])(?<!\d-)(?<!Rs\.\s)(?<!No\.\s)(?<![A-Z]-(?=\d\b))(?>{list_of(SECTION)})"
        r"(?!\s(?:years?|months?|days?)|\.\s{1,3}[A-Z][a-z]{1,20}\s[a-z])"
    )
