"""Works out which provision a ruling means, where its sentence does not name the Act.

An ordinary mention can afford a guess. Here a wrong one would put a warning on a sound provision,
so the evidence is what the judgment says is under challenge.
"""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import date
from functools import cached_property

from rapidfuzz.distance import Indel

from nazeer.cite.prefilter import find_anchors
from nazeer.cite.provisions.act_aliases import ActsInText, shortens
from nazeer.cite.provisions.delegated import named_rules
from nazeer.law.acts import CONSTITUTION, acts_named, name_key, split_year
from nazeer.records import Provision

_CHALLENGE = r"(?i)validity|vires|constitutional|challeng|impugn|assail|struck\sdown|\bvoid\b"
_FULL_STOP = r"(?<=[a-z\d]{4})\.\s+(?![a-z\d(])"
_COMMON_WORDS = (
    r"(?i)sub|sections?|secs?|ss?|arts?|articles?|rules?|regulations?|clauses?|cls?|acts?|code|the"
    r"|of|[IVXLC]+"
)
_NEVER_IMPUGNED = r"Constitution of|Government of India Act|General Clauses"
"""Often named in a case on validity, but as the test of it."""
_THE_ACT = (
    r"(?i)(?:here-?in|short|called|referred)[^.)]{0,40}\bthe\W{1,3}(?:said\s|impugned\s)?"
    r"(?:Act|Rules|Regulations)\b"
)
_DESCRIBED = (
    r"(?:[ ,']|[(\[][\w-]+[)\]])*of (?:the \w+ provisions of )?the "
    r"(?!(?:Act|Code|Rules|Regulations)\b)(?:(?:un)?amended )?"
    r"(?P<name>(?:[A-Z\d(]\S* (?:of |and )?){0,12}?(?:Act|Code|Rules?|Regulations?)\b)"
)
_OF_SOME_OTHER = (
    r"(?i)(?:[ ,']|[(\[][\w-]+[)\]])*of (?!(?:the |this )?"
    r"(?:(?:said|aforesaid|impugned|principal|amend\w+) )?"
    r"(?:Act|Code|Rules|Regulations|Ordinance)\b)"
)
"""It belongs to something whose name could not be read."""
_OF_ANOTHER_CASE = r"(?i)\bthat case\b|\(supra\)"
_NEAR = 3000
"""An account of an earlier case names its Act within so many characters."""


def names_its_act(provision: Provision) -> bool:
    words = re.findall(r"(?<![\d(-])\b[A-Z][A-Za-z.]+", provision.text)
    return provision.act == CONSTITUTION or any(
        not re.fullmatch(_COMMON_WORDS, word.rstrip(".")) for word in words
    )


def is_rule(provision: Provision) -> bool:
    return provision.text[:1] in ("r", "R") or bool(
        re.search(r"Rules|Regulations", provision.act or "")
    )


class Impugned:
    """One judgment's provisions and Acts. It is read for them only when a ruling needs that."""

    def __init__(self, text: str, provisions: Sequence[Provision], on: date | None) -> None:
        self._text = text
        self._provisions = [each for each in provisions if each.act != CONSTITUTION]
        self._on = on

    def act(self, one: Provision, is_named: bool, is_reported: bool, after: str) -> str | None:
        """The Act or Rules of a provision that was ruled on, if the judgment leaves no doubt.

        `after` are the words that follow it, which may name the Act in a way that was not parsed.
        """
        if is_named and one.act and (full := self._in_full(one.act, one)):
            return full
        same = [
            (each, act)
            for each in self._provisions
            if each.number == one.number and each.act and is_rule(each) == is_rule(one)
            if names_its_act(each) and (act := self._in_full(each.act, each)) and _is_a_title(act)
        ]
        described = re.match(_DESCRIBED, after)
        if short := (one.act if is_named else described and described["name"]):
            fits = [
                {act for _, act in titles if _fits(short, act)}
                for titles in (same, self._titles(is_rule(one)))
            ]
            return _sole(fits[0] or fits[1])
        if re.match(_OF_SOME_OTHER, after):
            return None
        if beside := [act for each, act in same if 0 < each.start - one.start < 100]:
            return beside[0]
        near = [act for each, act in same if 0 <= one.start - each.start < _NEAR]
        if is_reported and near:
            return near[-1]
        lead_in = self._text[max(one.start - _NEAR // 2, 0) : one.end + 50]
        is_another_cases = is_reported and re.search(_OF_ANOTHER_CASE, lead_in)
        attacked = {act for each, act in same if self._is_challenged(each.start, each.end)}
        named = attacked or {act for _, act in same}
        subject = self._subject(is_rule(one))
        last = self._last_named(one)
        guess = self._in_full(one.act, one) if one.act else None
        if is_reported and last and not _is_same(last, subject):
            agreed = next((act for act in sorted(named) if _is_same(act, last)), None)
            is_confirmed = _is_same(guess, _sole(named) if named else last)
            return agreed or (guess if is_confirmed else None)
        # Another case was probably on another Act.
        if is_another_cases:
            return None
        if agreed := next((act for act in sorted(named) if _is_same(act, subject)), None):
            return agreed
        if attacked or not subject:
            return _sole(named) if attacked or guess in named else None
        # A well-known Act is named in passing in many cases on the validity of some other.
        is_pointed_to = guess == subject and one.text.endswith("Act")
        if acts_named(subject) and not (is_pointed_to or self._is_attacked(subject)):
            return None
        return None if named and is_reported else subject

    def provision(self, offset: int, is_impugned: bool) -> Provision | None:
        """The one meant by "the said section" or, if `is_impugned`, "the impugned provision"."""
        earlier = [each for each in self._provisions if each.end <= offset]
        if is_impugned:
            meant = [each for each in earlier if self._is_challenged(each.start, each.start)]
        else:
            meant = [each for each in earlier if offset - each.end < 200]
            meant = meant or [each for each in earlier if offset - each.end < 500]
        for number, count in Counter(each.number for each in meant).most_common(1):
            if count == len(meant) or (is_impugned and count >= 0.75 * len(meant)):
                return next(each for each in reversed(meant) if each.number == number)
        return None

    def _is_challenged(self, start: int, end: int) -> bool:
        before = re.split(_FULL_STOP, self._text[max(start - 90, 0) : start])[-1]
        after = re.split(_FULL_STOP, self._text[start : end + 70])[0]
        return bool(re.search(_CHALLENGE, before + after))

    def _is_attacked(self, act: str) -> bool:
        return any(x == act and self._is_challenged(at, at + len(act)) for at, x in self._acts)

    def _in_full(self, act: str, one: Provision) -> str | None:
        """A name like "Bombay Act" would gather the rulings on every Act of that State."""
        bare = split_year(act)[0]
        if act == CONSTITUTION or acts_named(act) or len(bare.split()) > 2:
            return act
        return _sole({each for _, each in self._titles(is_rule(one)) if _fits(act, each)})

    def _last_named(self, one: Provision) -> str | None:
        near = [act for at, act in self._titles(is_rule(one)) if 0 <= one.start - at < _NEAR]
        return near[-1] if near else None

    def _subject(self, of_rules: bool) -> str | None:
        """The Act that the case is about: by far the most named, above all as under challenge."""
        titles = [(at, act) for at, act in self._titles(of_rules) if "Amendment)" not in act]
        votes: Counter[str] = Counter()
        for at, act in titles:
            first = next((each for each in votes if _is_same(each, act)), act)
            is_defined = re.search(_THE_ACT, self._text[at : at + len(act) + 90])
            votes[first] += 1 + 3 * self._is_challenged(at, at + len(act)) + 6 * bool(is_defined)
        if not votes:
            return None
        # A judgment opens with the Act that it is about.
        opening = next(iter(votes))
        votes[opening] *= 2
        (best, most), (_, second), *_ = [*votes.most_common(2), ("", 0)]
        is_clear = most >= 2 * second and (best == opening or most >= 3 * second + 4)
        return best if is_clear else None

    def _titles(self, of_rules: bool) -> list[tuple[int, str]]:
        return self._rules if of_rules else self._acts

    @cached_property
    def _acts(self) -> list[tuple[int, str]]:
        acts = ActsInText(self._text, find_anchors(self._text).acts, [], self._on)
        return [(at, act) for at, act in acts.named() if _is_a_title(act)]

    @cached_property
    def _rules(self) -> list[tuple[int, str]]:
        found = [(at, name) for at, name in named_rules(self._text) if _is_a_title(name)]
        dated = {name for _, name in found if split_year(name)[1]}
        fuller = {name: [x for x in dated if shortens(name, x)] for _, name in found}
        return [(at, fuller[name][0] if len(fuller[name]) == 1 else name) for at, name in found]


def _is_a_title(act: str) -> bool:
    if acts_named(act):
        return not re.match(_NEVER_IMPUGNED, act)
    is_whole = len(split_year(act)[0].split()) > 2 and act.count("(") == act.count(")")
    return is_whole and not re.search(rf"{_NEVER_IMPUGNED}|^(?:Chs?\.|Chapter)|\bThese\b", act)


def _fits(short: str, title: str) -> bool:
    """As "1975 Rules" and "Bombay Act, 1949" fit a full title. "The Regulation" fits none."""
    year = re.search(r"\d{4}", short)
    words = re.sub(r",? ?\d{4} ?", "", short)
    return (not year or year[0] in title) and bool(year or " " in words) and shortens(words, title)


def _is_same(one: str | None, other: str | None) -> bool:
    """Whether two titles differ only as misprints do, or in that one has no year."""
    if not one or not other:
        return False
    (first, year), (second, other_year) = split_year(one), split_year(other)
    is_alike = Indel.normalized_similarity(name_key(first), name_key(second)) > 0.9
    return is_alike and (year == other_year or not year or not other_year)


def _sole(titles: set[str]) -> str | None:
    longest = max(sorted(titles), key=len, default=None)
    return longest if all(_is_same(each, longest) for each in titles) else None
