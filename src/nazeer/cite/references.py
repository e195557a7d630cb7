"""Gathers the mentions in one text that mean the same case."""

from nazeer.cite.cases import Mention
from nazeer.cite.match import same_parties
from nazeer.cite.parties import Party, parties_of, shared_words, skeleton
from nazeer.cite.reporters import report_of
from nazeer.records import Header

_MOST_COMPARED = 12
"""A name is compared with this many earlier ones at most, which keeps the time linear."""


class Case:
    """The mentions of one case."""

    __slots__ = ("citations", "mentions", "name", "short")

    def __init__(self) -> None:
        self.name: str | None = None
        self.short = True
        self.citations: dict[str, None] = {}
        self.mentions: list[Mention] = []


def gather(mentions: list[Mention], header: Header) -> list[Case]:
    """The cases that the mentions mean, in order, leaving out the judgment itself."""
    index = _Index()
    # Full names go first, since a short one may come before its full one.
    for mention in mentions:
        if not mention.short:
            index.add(mention, index.by_citation(mention) or index.by_full_name(mention))
    for mention in mentions:
        if mention.short:
            case = index.by_citation(mention) or index.by_short_name(mention)
            if case or mention.citations:
                index.add(mention, case)
    for case in index.cases:
        case.mentions.sort(key=lambda mention: mention.start)
    cases = [case for case in index.cases if not _is_own(case, header)]
    return sorted(cases, key=lambda case: case.mentions[0].start)


class _Index:
    def __init__(self) -> None:
        self.cases: list[Case] = []
        self._by_citation: dict[str, Case] = {}
        self._by_word: dict[str, list[Case]] = {}

    def add(self, mention: Mention, case: Case | None) -> None:
        if case is None:
            case = Case()
            self.cases.append(case)
        case.mentions.append(mention)
        for citation in mention.citations:
            case.citations[citation] = None
            self._by_citation.setdefault(citation, case)
        if mention.name and not case.name:
            case.name, case.short = mention.name, mention.short
            for key in _word_keys(mention.name):
                self._by_word.setdefault(key, []).append(case)

    def by_citation(self, mention: Mention) -> Case | None:
        for citation in mention.citations:
            if case := self._by_citation.get(citation):
                # A misprinted citation must not make two cases one.
                if mention.short or not (mention.name and case.name) or mention.name == case.name:
                    return case
                if not _word_keys(mention.name).isdisjoint(_word_keys(case.name)):
                    return case
        return None

    def by_full_name(self, mention: Mention) -> Case | None:
        for case in self._candidates(mention):
            if (
                mention.name
                and case.name
                and (mention.name == case.name or same_parties(mention.name, case.name))
            ):
                return case
        return None

    def by_short_name(self, mention: Mention) -> Case | None:
        """The case with a party of that name; of several, the last one introduced before it."""
        short = parties_of(mention.name or "")[0]
        cases = [
            case
            for case in self._candidates(mention)
            if any(_is_short_for(short, side) for side in parties_of(case.name or ""))
        ]
        earlier = [case for case in cases if case.mentions[0].start < mention.start]
        return max(earlier or cases, key=lambda case: case.mentions[0].start, default=None)

    def _candidates(self, mention: Mention) -> list[Case]:
        found: dict[Case, None] = {}
        for key in sorted(_word_keys(mention.name or "")):
            if cases := self._by_word.get(key):
                found.update(dict.fromkeys(cases[-_MOST_COMPARED:]))
        return [case for case in found if not _reported_apart(mention, case)]


def _word_keys(name: str) -> set[str]:
    keys = set()
    for side in parties_of(name):
        words = side.rare or (() if side.public else side.words)
        keys.update(skeleton(word)[:3] for word in words[:5])
    return keys or {name}


def _is_short_for(short: Party, side: Party) -> bool:
    shared = shared_words(short, side)[0]
    return bool(shared) and shared.issuperset(short.rare or short.words)


def _reported_apart(mention: Mention, case: Case) -> bool:
    """The same parties may meet in several courts and years."""
    if not mention.citations or not case.citations:
        return False
    new, old = report_of(mention.citations[0]), report_of(next(iter(case.citations)))
    if {new.supreme, old.supreme} == {True, False} or (
        new.year and old.year and abs(new.year - old.year) > 1
    ):
        return True
    pages = {r.series: r.page for r in map(report_of, list(case.citations)[:_MOST_COMPARED])}
    return any(pages.get(r.series, r.page) != r.page for r in map(report_of, mention.citations))


def _is_own(case: Case, header: Header) -> bool:
    if not case.citations.keys().isdisjoint(header.citations):
        return True
    # With a citation of its own it is another round between the same parties.
    if case.citations or not case.name or not header.title:
        return False
    return same_parties(case.name, header.title)
