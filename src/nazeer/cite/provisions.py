"""Finds mentions of sections, articles and rules, and gives each its Act."""

import re
from bisect import bisect_left
from collections import Counter
from datetime import date
from functools import cache
from typing import Literal

from msgspec import Struct

from nazeer.cite import act_names, numbers
from nazeer.cite.anchors import Anchors, find_anchors
from nazeer.cite.which_act import ActsInText, Timeline, is_generic, kind_of, sole_act
from nazeer.errors import UsageError
from nazeer.law.acts import CIVIL_PROCEDURE, CONSTITUTION, acts_named
from nazeer.records import Provision

LAST_ARTICLE = 395
LAST_ORDER = 51
LONGEST_TYPED = 1000

_OTHER_PAPERS = (
    r"(?i:agreement|contract|policy|deed|convention|treaty|charter|declaration|covenant|articles|"
    r"rules|regulations?|order|scheme|bill|notification|manual|lease|report|memorandum|book|"
    r"model\slaw|protocol|statutes?|bye-?laws|ICCPR|UDHR)\b"
)


class _Mention(Struct, gc=False):
    """A list of numbers that share one Act."""

    kind: Literal["section", "article", "order"]
    start: int
    end: int
    items: tuple[numbers.Item, ...]
    offset: int
    """Where the list starts, from which its items count."""
    name: str | None = None
    points_back: bool = False
    """"The said Act", "thereof"."""
    foreign: bool = False
    """It is of a contract, a treaty or some other paper that is no Act."""
    act: str | None = None


def parse_provision(text: str) -> list[Provision]:
    """The provisions that a user has typed: "498A IPC", "IPC 498-A", "art 21"."""
    if len(text) > LONGEST_TYPED:
        raise UsageError(f"A provision can be at most {LONGEST_TYPED:,} characters long.")
    typed = " ".join(text.split())
    readings = [typed]
    if first := re.search(r"(?<!\d)\d{1,3}(?!\d)", typed):
        # Here a bare number is a provision, and whatever stands before it is an Act.
        act = re.sub(
            rf"(?:u/)?\b(?:{numbers.SECTION}|{numbers.ARTICLE})\W*$", "", typed[: first.start()]
        ).strip(" ,:-")
        head = "Article" if re.match(r"(?i).*\b(art|constitution)", typed) else "Section"
        number = (
            typed[first.start() :].upper()
            if typed.islower() and " " not in typed
            else typed[first.start() :]
        )
        readings += [f"{head} {number} of {act}" if act else f"{head} {number}"]
    found = [find_provisions(reading, find_anchors(reading)) for reading in readings]
    best = max(found, key=lambda provisions: (any(p.act for p in provisions), bool(provisions)))
    if not best:
        raise UsageError(
            f"'{typed[:60]}' names no provision. Write it as '498A IPC' or 'Article 21'."
        )
    return best


def find_provisions(text: str, anchors: Anchors, on: date | None = None) -> list[Provision]:
    """Each provision at the anchors, in order. Acts that share a name are told apart by `on`."""
    acts = ActsInText(text, anchors.acts, on)
    mentions = _headed(text, anchors.heads, acts)
    if bare := _headless(text, anchors.codes, mentions):
        mentions = sorted(mentions + bare, key=lambda mention: mention.start)
    _attribute(mentions, acts)
    provisions = []
    for mention in mentions:
        act = mention.act
        if act is None and mention.foreign:
            if mention.kind != "section":
                continue
        last = len(mention.items) - 1
        for index, (number, clause, start, end) in enumerate(mention.items):
            start = mention.offset + start if index else mention.start
            end = mention.end if index == last else mention.offset + end
            provisions.append(Provision(act, number, clause, text[start:end], start, end))
    return provisions


def _headed(text: str, heads: list[int], acts: ActsInText) -> list[_Mention]:
    """Lists that open with "Section", "Art.", "Order" and the like."""
    mentions: list[_Mention] = []
    reached = 0
    for start in heads:
        if start < reached or not (found := _list_pattern().match(text, start)):
            continue
        before = text[max(start - 5, 0) : start]
        if found.lastgroup == "order":
            mention = _Mention("order", start, found.end(), numbers.rules_in(found[0]), start)
        else:
            offset = found.start(found.lastindex or 0)
            # "Altered from s. 302 to s. 304" names two sections, not a range.
            ranges = " to" in found[0] and "from" not in text[max(start - 20, 0) : start]
            items = numbers.numbers_in(text[offset : found.end()], ranges)
            kind: Literal["section", "article"] = "section" if found.lastindex == 1 else "article"
            mention = _Mention(kind, start, found.end(), items, offset)
            if before[-2:] in ("u/", "U/"):
                mention.start -= 2
            elif before[-3:] == "of ":
                _take_clause_before(text, mention, reached)
        if not _take_name_after(text, mention, acts) and before[-1:] != "/":
            _take_name_before(text, mention, reached)
        if mention.kind != "order" or _is_civil_order(mention):
            mentions.append(mention)
            reached = mention.end
    return mentions


def _is_civil_order(mention: _Mention) -> bool:
    """Courts and governments number their orders too."""
    number = mention.items[0][0]
    in_range = 0 < int(number.split()[1].rstrip("AB")) <= LAST_ORDER
    return in_range and (
        "Rule" in number
        or (mention.name is not None and any(a.slug == "cpc" for a in acts_named(mention.name)))
        or mention.name == "Code"
    )


def _take_clause_before(text: str, mention: _Mention, floor: int) -> None:
    """Reads the clause in "clause (d) of sub-section (1) of section 13"."""
    number, clause, start, end = mention.items[0]
    if clause:
        return
    while text[mention.start - 5 : mention.start] == ") of " and len(clause or "") < 12:
        found = _clause_pattern().search(text, max(mention.start - 28, floor), mention.start)
        if not found:
            break
        clause = (clause or "") + found[1]
        mention.start = found.start()
    mention.items = ((number, clause, start, end), *mention.items[1:])


def _take_name_after(text: str, mention: _Mention, acts: ActsInText) -> bool:
    found = _tail_pattern().match(text, mention.end)
    if not found:
        return False
    if found.lastgroup == "other":
        mention.foreign = True
        return True
    if found.lastgroup == "thereof":
        mention.points_back = True
    else:
        printed = found[found.lastindex or 0]
        if found.lastgroup == "typed" and not act_names.is_typed_name(printed):
            return False
        if found.lastgroup == "initials" and not (found["of"] or acts_named(printed)):
            return False
        mention.points_back, mention.name = act_names.pointer_and_name(printed)
        acts.seen.append((found.end() - len(printed), found.end(), mention.name))
    mention.end = found.end()
    return True


def _take_name_before(text: str, mention: _Mention, floor: int) -> None:
    """Reads "IPC section 302" and "Arms Act, 1959, s. 25"."""
    floor = max(floor, mention.start - 200)
    window = max(mention.start - 36, floor)
    # Nearly always the word before is "under" or "of", which saves a search.
    if text[mention.start - 2 : mention.start - 1] in "rfnyhod" and mention.start > 1:
        return
    if not (found := _name_before_pattern().search(text, window, mention.start)):
        return
    if found["code"]:
        mention.name, mention.start = found["code"], found.start()
    elif named := act_names.name_around(text, found.start(), floor):
        mention.name, mention.start = act_names.pointer_and_name(named[0])[1], named[1]
    else:
        words = text[floor : found.end("named")].split()[-10:]
        names = (" ".join(words[index:]) for index in range(len(words)))
        mention.name = next(filter(acts_named, names), None)


def _headless(text: str, codes: list[int], headed: list[_Mention]) -> list[_Mention]:
    """Lists that have only a well-known name beside them: "302/34 IPC", "IPC 420"."""
    mentions: list[_Mention] = []
    ends = [mention.end for mention in headed]
    reached = 0
    for offset in codes:
        index = bisect_left(ends, offset + 1)
        if offset < reached or (index < len(ends) and headed[index].start <= offset):
            continue
        code, before, after = _headless_patterns()
        name = code.match(text, offset)
        if not name:
            continue
        floor = max(ends[index - 1] if index else 0, reached, offset - 120)
        ceiling = headed[index].start if index < len(ends) else len(text)
        lead = before.match(text[floor:offset][::-1])
        found = after.search(text, offset - lead.end(), offset) if lead else None
        while found and text[found.end() : offset].split() not in ([], ["of"], ["of", "the"]):
            found = after.search(text, found.end(), offset)
        if not found:
            gap = 1 + text.startswith((", ", ": "), name.end())
            found = after.match(text, name.end() + gap, ceiling)
            if (
                not found
                or text[name.end()] not in " ,:-"
                or text[name.end() - 1 : name.end() + 1] == ". "
                and not text[name.start() : name.end() - 1].count(".")
            ):
                continue
        start, reached = min(offset, found.start()), max(name.end(), found.end())
        items = numbers.numbers_in(found[0])
        mentions.append(_Mention("section", start, reached, items, found.start(), name[0]))
    return mentions


def _attribute(mentions: list[_Mention], acts: ActsInText) -> None:
    """Settles the lists that name their Act, then the rest on that evidence."""
    unsettled = []
    for mention in mentions:
        if name := mention.name:
            mention.act = (
                sole_act(name)
                or acts.defined(f"said {name}" if mention.points_back else name, mention.start)
                or acts.title(name)
            )
        if mention.act is None and not mention.foreign:
            unsettled.append(mention)
    if not unsettled:
        return
    evidence = _Evidence(mentions)
    for mention in unsettled:
        if mention.name or mention.points_back:
            mention.act = _pointed_to(mention, acts, evidence)
    evidence = _Evidence(mentions)
    for mention in unsettled:
        if mention.act is None and not mention.name:
            evidence.settle(mention, acts)


def _pointed_to(mention: _Mention, acts: ActsInText, evidence: "_Evidence") -> str | None:
    """The Act meant by "the Act", "the said Code" or "thereof", where it is not defined."""
    name, offset = mention.name, mention.start
    if not name:
        return evidence.same_number(mention) or acts.latest("", offset)
    if not is_generic(name) or not name.isalpha():
        return None
    kind = kind_of(name)
    if mention.points_back:
        return acts.latest(kind, offset)
    same = evidence.same_number(mention)
    if same and kind_of(same) == kind:
        return same
    return acts.leading(kind, offset)


class _Evidence:
    """The Acts that a text has given to its provisions."""

    ENOUGH = 3
    SHARE = 0.75

    def __init__(self, mentions: list[_Mention]) -> None:
        self._by_number: dict[tuple[str, str], Timeline[str | None]] = {}
        self._by_kind: dict[str, Timeline[str | None]] = {}
        for mention in mentions:
            if mention.act or mention.foreign:
                if mention.kind not in self._by_kind:
                    self._by_kind[mention.kind] = Timeline()
                self._by_kind[mention.kind].add(mention.start, mention.act)
                for item in mention.items:
                    key = mention.kind, item[0]
                    if key not in self._by_number:
                        self._by_number[key] = Timeline()
                    self._by_number[key].add(mention.start, mention.act)
        self._sections = self._by_kind.get("section", Timeline())
        self._counts = Counter(self._sections.values)

    def same_number(self, mention: _Mention) -> str | None:
        timeline = self._timeline(mention)
        return timeline.near(mention.start) if timeline else None

    def settle(self, mention: _Mention, acts: ActsInText) -> None:
        """Gives a list with no name the Act that the rest of the text points to, if any."""
        if timeline := self._timeline(mention):
            mention.act = timeline.near(mention.start)
            mention.foreign = mention.act is None
        elif mention.kind == "order":
            mention.act = CIVIL_PROCEDURE
        elif mention.kind == "article":
            articles = self._by_kind.get("article")
            nearest = articles.near(mention.start) if articles else CONSTITUTION
            if nearest and "Limitation" in nearest:
                mention.act = nearest
            elif int(re.split(r"\D", mention.items[0][0])[0]) <= LAST_ARTICLE:
                mention.act = CONSTITUTION
        elif self._sections.values:
            act = self._sections.near(mention.start)
            needed = max(self.ENOUGH, self.SHARE * len(self._sections.values))
            if self._counts[act] >= needed and self._sections.after(mention.start) in (act, None):
                mention.act = act

    def _timeline(self, mention: _Mention) -> Timeline[str | None] | None:
        for item in mention.items:
            if timeline := self._by_number.get((mention.kind, item[0])):
                return timeline
        return None


@cache
def _list_pattern() -> re.Pattern[str]:
    # Not "sub-section 2", "P.W.s 1", "U.S. 113", "accused's 3 sons" or "M/s 3M".
    guard = r"(?<![sS]ub-)(?<![sS]ub\s)(?<![sS]ub-\s)(?<![A-TV-Z]\.)(?<!U\.(?=S))(?<!\w['’])(?<![Mm]/)(?<!\w\((?=s\)))"
    return re.compile(
        rf"{guard}(?:(?:{numbers.SECTION}){numbers.AFTER_HEAD}(?P<section>{numbers.list_of(numbers.SECTION)})"
        rf"|{numbers.ARTICLE}{numbers.AFTER_HEAD}(?P<article>{numbers.list_of(numbers.ARTICLE)})"
        rf"|(?P<order>{numbers.ORDER}))"
    )


@cache
def _tail_pattern() -> re.Pattern[str]:
    return re.compile(
        r"(?:\s?\([a-zA-Z ]{6,60}\))?[\s,-]{0,4}+(?:(?:respectively|etc\.?|both|all),?\s)?"
        r"(?:(?P<thereof>thereof|ibid)\b"
        r"|(?P<of>(?:of|OF|in|under)\s{1,3}+)?(?:(?i:the)\s{1,3}+){0,2}(?:"
        rf"(?P<name>{act_names.NAME})"
        rf"|(?(of)(?P<other>(?:[A-Z][\w.]{{0,20}}+\s|said\s){{0,6}}?{_OTHER_PAPERS})|(?!))"
        rf"|(?P<typed>{act_names.TYPED_NAME})"
        r"|(?P<initials>(?:[A-Z]\.?){3,9}(?!\w)|[a-z]{3,8}\b(?=\W*$))))"
    )


@cache
def _clause_pattern() -> re.Pattern[str]:
    return re.compile(
        r"(?i:sub-?\s?(?:s(?:ection|ec)?|cl(?:ause)?)|clause|cl)\.?\s?(\(\w{1,4}\)) of $"
    )


@cache
def _name_before_pattern() -> re.Pattern[str]:
    return re.compile(
        rf"\b(?:(?P<code>{act_names.CODE})|(?P<named>(?i:act|code(?:\sof\s\w+\sprocedure)?|sanhita|adhiniyam|constitution(?:\sof\sindia)?)"
        rf"{act_names.YEAR}))(?:\s?\([^()]{{1,22}}\))?[ ,:–—-]{{1,4}}$"
    )


@cache
def _headless_patterns() -> tuple[re.Pattern[str], ...]:
    return (
        re.compile(
            rf"{act_names.CODE}|(?i:n\.?\s?i\.?\sact|(?:ndps|pocso)(?:\sact)?|hma|indian\spenal\scode)\b"
        ),
        # Read from right to left: "of the", then whatever could be a list of numbers.
        re.compile(
            r"\s{0,2}(?:(?:eht\s)?fo\s)?(?=.{0,12}?\d)(?:[\d\s,/&()-]|\b[A-Za-z]\b|[A-Za-z]{1,2}(?=-?\d)|dna|htiw\sdaer|I*\s?traP)+"
        ),
        re.compile(
            rf"(?<![\w.(-])(?<!Rs\.\s)(?<!No\.\s)(?:{numbers.list_of(numbers.SECTION)})(?!\s(?:years?|months?|days?)|\.\s+[A-Z][a-z]+\s[a-z])"
        ),
    )
