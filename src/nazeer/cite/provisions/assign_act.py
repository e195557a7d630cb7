"""Gives each list of provisions its Act: by its name, or else on the evidence of the others.

Where the Act is not named in full, the first rule that applies decides:

- A short name that the text defines: the last such definition.
- "The said Act", "thereof": the last one named.
- "The Act", "the Code": the one given to that number elsewhere, else the one most named so far.
- "The Act of 1947", "the Rent Act": the only one in the text that fits.
- A name that Acts share: the one whose year the text gives, else the one in force on the
  judgment's date, else the latest. Five years after a new Code, the date alone decides.
- "IT Act": the Income-tax Act, unless the year, the section or nearby words point to computers.
- No name: the one given to that number elsewhere; else the penal code, for an offence cited next to
  its sections; else the Act that has 70% of the text's sections; else none.
"""

import re
from collections import Counter, defaultdict
from functools import lru_cache

from nazeer.cite.provisions.act_aliases import ActsInText, Timeline, is_generic, kind_of, sole_act
from nazeer.cite.provisions.lists import Kind, ProvisionList
from nazeer.law.acts import CIVIL_PROCEDURE, CONSTITUTION, figure_of, name_key

_LAST_ARTICLE = 395
_WITH_ARTICLES = r"(?i)constitution(?!.*\bact\b)|limitation|stamp|fees? |small cause"
_PENAL_CODES = ("Indian Penal Code, 1860", "Bharatiya Nyaya Sanhita, 2023")
_OFFENCE = r"convict|offence|punishable|sentenced|acquitt|guilty|charged"

# "IT Act" is the Income-tax Act, except with the numbers of the computer offences or such words.
_COMPUTER_OFFENCE = r"43A|6[679][A-F]|66|67"
_COMPUTERS = r"(?i)intermediar|cyber|hack(?:ed|ing|er)|social media|website|\binternet"

_ENOUGH = 3
_SHARE = 0.7
"""A text is about one Act if that has this many of its named sections, and this share of them."""


def attribute(lists: list[ProvisionList], acts: ActsInText, text: str) -> None:
    """Sets the Act of each list where the text gives a reason to."""
    pointers: list[ProvisionList] = []
    bare: list[ProvisionList] = []
    for found in lists:
        if found.name:
            found.act = sole_act(found.name) or _named(found, found.name, acts, text)
        if not (found.of or _may_have(found.act or found.name, found.kind)):
            found.act = found.name = None
        if found.act is None and not found.foreign:
            (pointers if found.name or found.points_back else bare).append(found)
    if pointers:
        same = _SameNumbers(_informative(lists), pointers)
        for found in pointers:
            act = _pointed_to(found, acts, same.act(found), text)
            found.act = act if _may_have(act, found.kind) else None
            if found.kind == "order" and found.name == "Code":
                found.act = found.act or CIVIL_PROCEDURE
    if bare:
        telling = _informative(lists)
        same, neighbours = _SameNumbers(telling, bare), _Neighbours(telling)
        for found in bare:
            if timeline := same.timeline(found):
                found.act = timeline.near(found.start)
                found.foreign = found.act is None
            else:
                found.act = neighbours.act(found, text)


def _informative(lists: list[ProvisionList]) -> list[ProvisionList]:
    """The lists whose Act is evidence of another list's Act."""
    return [each for each in lists if each.foreign or (each.act and _may_have(each.act, each.kind))]


@lru_cache(maxsize=4096)
def _may_have(act: str | None, kind: Kind) -> bool:
    """Whether the Act can have such a provision: the Constitution has no sections, say."""
    if kind == "article" and act:
        return bool(re.search(_WITH_ARTICLES, act))
    return kind != "section" or act != CONSTITUTION


def _named(found: ProvisionList, name: str, acts: ActsInText, text: str) -> str | None:
    if defined := acts.defined(f"said {name}" if found.points_back else name, found.start):
        return defined
    if (word := name.split()[0].lower()) in ("former", "latter"):
        return acts.one_of_two(word == "latter", found.start)
    if name_key(name) == "itact" and (
        re.fullmatch(_COMPUTER_OFFENCE, found.items[0][0])
        or re.search(_COMPUTERS, text[max(found.start - 100, 0) : found.end + 100])
    ):
        return "Information Technology Act, 2000"
    return acts.title(name)


def _pointed_to(
    found: ProvisionList, acts: ActsInText, same_number: str | None, text: str
) -> str | None:
    """The Act meant by "the Act", "the said Code" or "thereof", where it is not defined."""
    if not found.name:
        return acts.latest("", found.start) or same_number
    if not is_generic(found.name) or not found.name.isalpha():
        return None
    kind = kind_of(found.name)
    if found.points_back:
        return acts.latest(kind, found.start)
    if same_number and kind_of(same_number) == kind:
        return same_number
    leading = acts.leading(kind, found.start)
    # A criminal court names the Penal Code most, but calls the Code of Procedure "the Code".
    if leading in _PENAL_CODES and not _is_of_an_offence(found, text):
        return acts.leading("procedure", found.start) or leading
    return leading


def _is_of_an_offence(found: ProvisionList, text: str) -> bool:
    return bool(re.search(_OFFENCE, text[max(found.start - 80, 0) : found.start]))


class _SameNumbers:
    """The Acts that a text gives elsewhere to the numbers of some lists."""

    def __init__(self, lists: list[ProvisionList], asked: list[ProvisionList]) -> None:
        wanted = {item[0] for found in asked for item in found.items}
        self._timelines: dict[tuple[str, str], Timeline[str | None]] = defaultdict(Timeline)
        for found in lists:
            for item in found.items:
                if item[0] in wanted:
                    self._timelines[found.kind, item[0]].add(found.start, found.act)

    def timeline(self, found: ProvisionList) -> Timeline[str | None] | None:
        for item in found.items:
            if timeline := self._timelines.get((found.kind, item[0])):
                return timeline
        return None

    def act(self, found: ProvisionList) -> str | None:
        timeline = self.timeline(found)
        return timeline.near(found.start) if timeline else None


class _Neighbours:
    """Infers the Act of a number that is never given one, from the lists around it."""

    def __init__(self, lists: list[ProvisionList]) -> None:
        self._timelines: dict[str, Timeline[str | None]] = defaultdict(Timeline)
        for found in lists:
            self._timelines[found.kind].add(found.start, found.act)
        self._counts = Counter(self._timelines["section"].values)

    def act(self, found: ProvisionList, text: str) -> str | None:
        if found.kind == "order":
            return CIVIL_PROCEDURE
        number = figure_of(found.items[0][0])
        timeline = self._timelines[found.kind]
        nearest = timeline.near(found.start) if timeline.values else None
        if found.kind == "article":
            if nearest and "Limitation" in nearest:
                return nearest
            return CONSTITUTION if number <= _LAST_ARTICLE else None
        around = (nearest, timeline.after(found.start) or nearest)
        for code in _PENAL_CODES:
            # The offences start after section 100; lower numbers are more often a special Act's.
            if code in around and number > 100 and _is_of_an_offence(found, text):
                return code
        dominant = self._counts[nearest] >= max(_ENOUGH, _SHARE * len(timeline.values))
        return nearest if dominant and around[1] == nearest else None
