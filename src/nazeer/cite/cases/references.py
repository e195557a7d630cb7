"""Gathers the mentions in one text that mean the same case."""

from functools import lru_cache
from itertools import islice

from nazeer.cite.cases.match import same_parties
from nazeer.cite.cases.mentions import Mention
from nazeer.cite.cases.name_similarity import shared_words
from nazeer.cite.cases.parties import parties_of, skeleton
from nazeer.cite.cases.reporters import report_of
from nazeer.records import Header

_LONGEST_DISPUTE = 40
"""In years. The same parties are not reported so far apart."""
_MOST_COMPARED = 12
"""A name is compared with this many earlier ones a word at most, which keeps the time linear."""


class Case:
    """The mentions of one case."""

    __slots__ = ("citations", "mentions", "name", "printed", "start", "year")

    def __init__(self, start: int) -> None:
        self.start = start
        self.name: str | None = None
        self.year: int | None = None
        self.citations: dict[str, None] = {}
        self.mentions: list[Mention] = []
        self.printed = 0
        """How often it is given with a citation."""


class Cases:
    """The cases that a text's mentions mean, leaving out the judgment itself."""

    def __init__(self, mentions: list[Mention], header: Header) -> None:
        self._header = header
        self._by_citation: dict[str, Case] = {}
        self._by_word: dict[str, list[Case]] = {}
        # Full names go first, since a short one may come before its full one.
        owners = [None if mention.short else self._place(mention) for mention in mentions]
        self.mentions: list[Mention] = []
        self.owners: list[Case] = []
        """The case of each mention."""
        owners = [owner or self._place(m) for m, owner in zip(mentions, owners, strict=True)]
        own = {case for case in set(owners) if case and self._is_own(case)}
        for mention, owner in zip(mentions, owners, strict=True):
            if owner and owner not in own:
                owner.mentions.append(mention)
                self.mentions.append(mention)
                self.owners.append(owner)
        self.spans = [(mention.start, mention.end) for mention in self.mentions]

    def fitting(self, name: str, offset: int, whole: bool = False) -> list[Case]:
        """The cases that a short name at an offset fits best, the likeliest first.

        The likeliest is one that the text cites far more than the others, or else the last that
        was introduced before it. With `whole`, every word of the name must be in a party's.
        """
        return self._fitting(Mention(offset, offset, name), 2 if whole else 1)

    def is_own_party(self, name: str) -> bool:
        return bool(self._header.title and _fit_of_short_name(name, self._header.title))

    def _place(self, mention: Mention) -> Case | None:
        case = self._by_shared_citation(mention)
        if not case and mention.name and self._by_word:
            case = self._by_short_name(mention) if mention.short else self._by_full_name(mention)
        if not (case and case.name) and (namesake := self._misprinted(mention)):
            return namesake
        if not case:
            if mention.short and not mention.citations:
                return None
            case = Case(mention.start)
        case.year = case.year or mention.year
        case.printed += bool(mention.citations)
        for citation in mention.citations:
            case.citations[citation] = None
            self._by_citation.setdefault(citation, case)
        if mention.name and not case.name:
            case.name = mention.name
            for key in _word_keys(mention.name):
                self._by_word.setdefault(key, []).append(case)
        return case

    def _by_shared_citation(self, mention: Mention) -> Case | None:
        for citation in mention.citations:
            if case := self._by_citation.get(citation):
                if mention.short or not mention.name or not case.name:
                    return case
                # A misprinted citation must not make two cases one.
                if _share_a_word(mention.name, case.name):
                    return case
        return None

    def _by_full_name(self, mention: Mention) -> Case | None:
        for case in self._candidates(mention):
            if same_parties(mention.name or "", case.name or ""):
                return case
        return None

    def _misprinted(self, mention: Mention) -> Case | None:
        """A much cited case with the same parties, if the mention's citation is ages from it."""
        if mention.short or not mention.name or not mention.citations:
            return None
        year = report_of(mention.citations[0]).year
        for case in self._namesakes(mention):
            if case.printed > 2 and same_parties(mention.name, case.name or ""):
                usual = report_of(next(iter(case.citations))).year
                if year and usual and abs(year - usual) > _LONGEST_DISPUTE:
                    return case
        return None

    def _by_short_name(self, mention: Mention) -> Case | None:
        return next(iter(self._fitting(mention, 1)), None)

    def _fitting(self, mention: Mention, least: int) -> list[Case]:
        name = mention.name or ""
        fits = {c: _fit_of_short_name(name, c.name or "") for c in self._candidates(mention)}
        best = max([least, *fits.values()])
        found = [case for case, fit in fits.items() if fit == best]
        printed = sum(case.printed for case in found)

        def likelihood(case: Case) -> tuple[bool, bool, int]:
            # A namesake that is printed once beside many may be only a misprinted citation.
            return 5 * case.printed >= 4 * printed > 4, case.start < mention.start, case.start

        return sorted(found, key=likelihood, reverse=True)

    def _candidates(self, mention: Mention) -> list[Case]:
        return [case for case in self._namesakes(mention) if not _reported_apart(mention, case)]

    def _namesakes(self, mention: Mention) -> list[Case]:
        found: list[Case] = []
        for key in _word_keys(mention.name or ""):
            if key in self._by_word:
                found += self._by_word[key][-_MOST_COMPARED:]
        return found and list(dict.fromkeys(found))

    def _is_own(self, case: Case) -> bool:
        header = self._header
        if case.citations:
            # With another citation, the same parties are in another round of their dispute.
            return not case.citations.keys().isdisjoint(header.citations)
        if case.year and header.date and case.year < header.date.year:
            return False
        name, title = case.name, header.title
        return bool(name and title and _share_a_word(name, title) and same_parties(name, title))


def _share_a_word(a: str, b: str) -> bool:
    return a == b or not set(_word_keys(a)).isdisjoint(_word_keys(b))


@lru_cache(maxsize=8192)
def _word_keys(name: str) -> tuple[str, ...]:
    sides = parties_of(name)
    words = sides[0].rare[:4] + (sides[1].rare[:4] if len(sides) > 1 else ())
    for side in sides:
        if not (side.rare or side.public):
            words += side.words[:1]
    words = words or tuple([word for side in sides for word in side.words[-1:]])
    return tuple(dict.fromkeys(map(_word_key, words))) or (name,)


@lru_cache(maxsize=16384)
def _word_key(word: str) -> str:
    return skeleton(word)[:3]


@lru_cache(maxsize=4096)
def _fit_of_short_name(name: str, full_name: str) -> int:
    """2 if the name is all in one party's, 1 if its rare words are, else 0."""
    short = parties_of(name)[0]
    fit = 0
    for side in parties_of(full_name):
        shared, theirs = shared_words(short, side)
        # "MADA" sounds like the "Madhya" of a State's name, but is some other party's initials.
        if name.isupper() and theirs and side.states.issuperset(theirs):
            continue
        if shared and shared.issuperset(short.words):
            return 2
        fit = fit or bool(short.rare and shared.issuperset(short.rare))
    return fit


def _reported_apart(mention: Mention, case: Case) -> bool:
    """Whether the citations show two cases, as the same parties may litigate more than once."""
    if mention.year and case.year:
        return mention.year != case.year
    if year := mention.year or case.year:
        first = next(iter(mention.citations or case.citations), None)
        if first and abs((report_of(first).year or year) - year) > 1:
            return True
    if not mention.citations or not case.citations:
        return False
    new, old = report_of(mention.citations[0]), report_of(next(iter(case.citations)))
    if {new.supreme, old.supreme} == {True, False} or abs(
        (new.year or 0) - (old.year or 0)
    ) in range(2, 300):
        return True
    pages = {r.series: r.page for r in map(report_of, islice(case.citations, _MOST_COMPARED))}
    return any(pages.get(r.series, r.page) != r.page for r in map(report_of, mention.citations))
