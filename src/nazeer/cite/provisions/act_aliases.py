"""Works out which Act a text means by "the Act", a short name, or no name at all."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from datetime import date
from functools import cached_property, lru_cache
from typing import Generic, TypeVar

from nazeer.cite.provisions.act_names import GENERIC, Named, name_around, short_name_defined
from nazeer.law.acts import (
    acts_named,
    canonical_act,
    listed_act,
    name_key,
    names_in_year,
    split_year,
)

Value = TypeVar("Value")


class Timeline(Generic[Value]):
    """Values by their offset in the text, added in order."""

    def __init__(self) -> None:
        self.offsets: list[int] = []
        self.values: list[Value] = []

    def add(self, offset: int, value: Value) -> None:
        self.offsets.append(offset)
        self.values.append(value)

    def before(self, offset: int) -> Value | None:
        index = bisect_left(self.offsets, offset)
        return self.values[index - 1] if index else None

    def after(self, offset: int) -> Value | None:
        index = bisect_left(self.offsets, offset)
        return self.values[index] if index < len(self.values) else None

    def near(self, offset: int) -> Value:
        """The last value before the offset, or else the first."""
        return self.values[max(bisect_left(self.offsets, offset) - 1, 0)]


@lru_cache(maxsize=16384)
def is_generic(name: str) -> bool:
    """Whether a name is no more than "Act", "Code" or "1947 Act"."""
    return name_key(split_year(name)[0]).lstrip("0123456789") in GENERIC


@lru_cache(maxsize=16384)
def sole_act(name: str) -> str | None:
    """The listed Act, if the name can mean no other in any text."""
    bare, year = split_year(name)
    acts = acts_named(name)
    sure = len(acts_named(bare)) == len(acts) == 1 and (year or not name.endswith("Act"))
    return acts[0].title if sure else None


class ActsInText:
    """The Acts that one text names. It is read for them only when a question needs that."""

    MOST_COMPARED = 200
    """A short name is compared with this many of the text's Acts, which keeps the time linear."""
    YEARS_OF_OLD_CASES = 5
    """For so long after a new Code, courts are still deciding cases under the old one."""

    def __init__(
        self, text: str, last_words: Sequence[int], seen: list[Named], on: date | None
    ) -> None:
        self._text = text
        self._last_words = last_words
        self._on = on
        self._titles: dict[str, str | None] = {}
        self._seen = seen
        """The names found beside provisions, in order. They need no second parse."""

    def title(self, name: str) -> str | None:
        """The Act that a name means here, whatever its place in the text."""
        if name not in self._titles:
            self._titles[name] = sole_act(name) or self._title(name)
        return self._titles[name]

    def defined(self, name: str, offset: int) -> str | None:
        """The Act that the text has given this short name."""
        definitions = self._definitions.get(name_key(name))
        return self.title(definitions.near(offset)) if definitions else None

    def latest(self, word: str, offset: int) -> str | None:
        """The last "act" or "code" named before the offset, or the last of any kind for ""."""
        timeline = self._timelines.get(word)
        return timeline[0].before(offset) if timeline else None

    def named(self) -> list[tuple[int, str]]:
        """The offset and title of each Act that the text names."""
        timeline = self._timelines.get("")
        return list(zip(timeline[0].offsets, timeline[0].values, strict=True)) if timeline else []

    def one_of_two(self, is_latter: bool, offset: int) -> str | None:
        """The Act meant by "the former" or "the latter", if just two were named shortly before."""
        last = bisect_left(self._mentions, (offset,))
        near = self._mentions[bisect_left(self._mentions, (offset - 500,)) : last]
        names = [name for *_, name in near if name.split()[0].lower() not in ("former", "latter")]
        titles = list(dict.fromkeys(filter(None, map(self.title, names))))
        return titles[is_latter] if len(titles) == 2 else None

    def leading(self, word: str, offset: int) -> str | None:
        """The "act", "code" or code of "procedure" most often named before the offset."""
        timeline = self._timelines.get(word)
        return timeline[1].near(offset) if timeline else None

    def _title(self, name: str) -> str | None:
        bare, year = split_year(name)
        if is_generic(name):
            return self._of_year(name)
        if year and self._on and year > self._on.year:
            # A misprint, or a publisher's link to the Act of today.
            return listed_act(bare, self._on) or canonical_act(name)
        if year:
            return _full_title(name)
        if acts_named(name):
            return self._namesake(name)
        if name_key(name) in ("amendmentact", "amendingact", "amendedact"):
            return None
        longer = _only([title for title in self._dated if shortens(name, title)])
        return longer or (canonical_act(name) if " " in name else None)

    def _of_year(self, name: str) -> str | None:
        """The Act meant by "the 1947 Act" or "Act 14 of 1947"."""
        year = re.search(r"\d{4}", name)
        # Many Acts share a year, so a serial number must have been given with the full name.
        serial = re.search(r"(?:\d+|[IVXLC]+) of \d{4}", name)
        if not year or (serial and not self._has_serial(serial[0])):
            return None
        return _only([title for title in self._dated if title.endswith(year[0])])

    def _has_serial(self, serial: str) -> bool:
        for start, end, _ in self._mentions[: self.MOST_COMPARED]:
            bracketed = "(" in self._text[end : end + 2]
            if serial in self._text[start : end + 30 * bracketed]:
                return True
        return False

    def _namesake(self, name: str) -> str | None:
        """Of Acts that share a name, the one whose year the text gives, else the one in force."""
        current = listed_act(name, self._on)
        titles = {act.title for act in acts_named(name)}
        key = name_key(name)
        named = [t for t in self._dated if t in titles or name_key(split_year(t)[0]) == key]
        # An old Code is often named once, for comparison, by a court that applies the new one.
        if self._on and current and "Code" in current:
            settled = self._on.year > int(current[-4:]) + self.YEARS_OF_OLD_CASES
            return current if settled else _only(named) or current
        return _only(named) or current

    @cached_property
    def _mentions(self) -> list[Named]:
        text = self._text
        mentions = list(self._seen)
        ends = [end for _, end, _ in self._seen]
        floor = 0
        for offset in self._last_words:
            if text[offset] > "Z" or (text[offset - 4 : offset] == "the " and text[offset] != "C"):
                continue
            index = bisect_left(ends, offset)
            if index < len(ends) and self._seen[index][0] <= offset:
                continue
            if found := name_around(text, offset, floor):
                mentions.append(found)
                floor = found[1]
        return sorted(mention for mention in mentions if not is_generic(mention[2]))

    @cached_property
    def _dated(self) -> list[str]:
        """The Acts that are named with a year."""
        titles = {}
        for name in dict.fromkeys(name for _, _, name in self._mentions):
            year = split_year(name)[1]
            if year and (not self._on or year <= self._on.year):
                title = _full_title(name)
                titles[name_key(title)] = title
        return list(titles.values())[: self.MOST_COMPARED]

    @cached_property
    def _definitions(self) -> dict[str, Timeline[str]]:
        definitions: dict[str, Timeline[str]] = {}
        for start, end, name in self._mentions:
            if key := short_name_defined(self._text, end):
                definitions.setdefault(key, Timeline()).add(start, name)
        return definitions

    @cached_property
    def _timelines(self) -> dict[str, tuple[Timeline[str], Timeline[str]]]:
        """For each kind of name: the Act at each mention, and the one most named up to it."""
        timelines: dict[str, tuple[Timeline[str], Timeline[str]]] = {}
        counts: Counter[str] = Counter()
        for start, _, name in self._mentions:
            if title := self.defined(name, start) or self.title(name):
                counts[title] += 1
                for word in ("", kind_of(title), *["procedure"] * ("Procedure" in title)):
                    if word not in timelines:
                        timelines[word] = Timeline(), Timeline()
                    latest, leading = timelines[word]
                    latest.add(start, title)
                    if not leading.values or counts[title] >= counts[leading.values[-1]]:
                        leading.add(start, title)
        return timelines


@lru_cache(maxsize=4096)
def kind_of(name: str) -> str:
    """The word that stands for an Act when it is not named: "act", "code" and so on."""
    words = [word for word in re.findall("[a-z]+", name.lower()) if word in GENERIC]
    return words[-1] if words else "other"


@lru_cache(maxsize=8192)
def _full_title(name: str) -> str:
    """The title for a name with a year, which may be a listed one misspelt or cut short."""
    bare, year = split_year(name)
    if not acts_named(name) and not acts_named(bare) and "Amend" not in name:
        from rapidfuzz.distance import Indel

        key = name_key(bare)
        for listed, act in names_in_year(year):
            ending = len(key) > 8 and listed.endswith(key)
            if ending or (listed[:3] == key[:3] and Indel.normalized_similarity(listed, key) > 0.9):
                return act.title
    return canonical_act(name)


def _only(titles: list[str]) -> str | None:
    if len(titles) > 1:
        titles = [title for title in titles if "Amend" not in title]
    return titles[0] if len(titles) == 1 else None


def shortens(short: str, title: str) -> bool:
    """Whether "Rent Act" or "BRC Act" could stand for "Bombay Rent Control Act, 1947"."""
    words, initials = _words_and_initials(title)
    own, _ = _words_and_initials(short)
    return own <= words or name_key(short).removesuffix("act") in (initials, initials[:-1])


@lru_cache(maxsize=8192)
def _words_and_initials(name: str) -> tuple[frozenset[str], str]:
    words = [word for word in re.findall(r"[^\W\d_]+", name) if name_key(word)]
    return frozenset(map(name_key, words)), "".join(word[0] for word in words).lower()
