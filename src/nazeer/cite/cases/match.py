"""Decides which stored judgment a reference means. When unsure, it names none.

The report must be of the year of the decision or the next, though a very rare name allows a little
more, and a name with no year must be rare. A later judgment, another court's, or one on another
page of the same reports is refused. A page that differs by one digit is taken for a misprint. If
two judgments fit equally well, there is no link.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain

from msgspec import Struct
from rapidfuzz.distance import Levenshtein

from nazeer.cite.cases.name_similarity import Similarity, compare_names, could_fit
from nazeer.cite.cases.parties import Party, parties_of, skeleton
from nazeer.cite.cases.reporters import Report, report_of
from nazeer.records import Header, Reference

DATED_BY_DECISION = ("Indlaw", "INSC", "SCC OnLine", "MANU")
"""Series whose year is that of the decision. A printed report may come out a year or two later."""

_YEARS_OF_ARREARS = range(1961, 1967)
"""The Supreme Court Reports of these years ran up to two years behind the decisions."""

_CLOSE = 0.03
"""Candidates whose scores differ by less are equally good."""

_LEAST_FIT = 0.4
"""No evidence makes up for a side that fits worse than this."""

_LOWER_COURT = r"(?i)high\scourt|(?:full|division)\sbench|single\sjudge|tribunal|privy\scouncil"


class _Sought(Struct, frozen=True, gc=False):
    """What a reference tells of the judgment that it means."""

    name: str | None
    parties: tuple[Party, ...]
    citations: frozenset[str]
    reports: list[Report]
    years: tuple[int, ...]
    supreme: set[bool | None]
    year: int | None
    """Given in place of a citation: most likely that of the decision, else that of a report."""


def title_keys(header: Header) -> set[str]:
    """The keys to store a judgment under. A reference that may mean it has one of them."""
    years = (header.date.year,) if header.date else _years(header.citations)
    return _keys(header.title, header.citations, years, stored=True)


def reference_keys(reference: Reference) -> set[str]:
    """The keys under which to look for the judgment that a reference means."""
    return _keys(reference.name, reference.citations, years_meant(reference), stored=False)


def choose(reference: Reference, citing: Header, candidates: Sequence[Header]) -> list[int]:
    """The indices of the best candidates, if they are good enough: several if equally good."""
    day, citations = citing.date, reference.citations
    earlier = [at for at, c in enumerate(candidates) if not (day and c.date and c.date > day)]
    if not earlier:
        return []
    reports = list(map(report_of, citations))
    supreme = {report.supreme for report in reports} - {None}
    years, year = years_meant(reference), None if citations else reference.year
    parties = parties_of(reference.name) if reference.name else ()
    sought = _Sought(reference.name, parties, frozenset(citations), reports, years, supreme, year)
    scores = {at: score for at in earlier if (score := _score(sought, candidates[at]))}
    best = max(scores.values(), default=0.0)
    return [at for at, score in scores.items() if score > best - _CLOSE]


def may_warn(reference: Reference, quote: str, stored: Header) -> bool:
    """Whether a link is sure enough to carry the reference's treatment, given in these words.

    A stray vote is lost among the rest, but a stray warning condemns the wrong case. The same
    parties often meet in the High Court and again on appeal, so their names are not enough.
    """
    name, title, citations = reference.name, stored.title, reference.citations
    similarity = compare_names(name, title) if name and title else None
    if similarity and similarity.worst < (_LEAST_FIT if similarity.evidence >= 4 else 0.7):
        return False
    if not set(citations).isdisjoint(stored.citations):
        return True
    reports = list(map(report_of, citations))
    if {each.series for each in reports} & {report_of(each).series for each in stored.citations}:
        return False
    if not _is_supreme(stored) or any(each.supreme for each in reports):
        return True
    return not citations and not re.search(_LOWER_COURT, quote)


def _is_supreme(header: Header) -> bool:
    return "supreme" in (header.court or "").lower()


def same_parties(a: str, b: str) -> bool:
    """Whether two titles name the same parties, on the same sides."""
    if len(parties_of(a)) != len(parties_of(b)):
        return False
    return a == b or compare_names(a, b).worst >= 0.75


@lru_cache(maxsize=65536)
def same_in_year(a: str, b: str) -> bool:
    """Whether two references of about one year name the same parties, and rare enough ones."""
    likeness = compare_names(a, b)
    is_close = likeness.worst >= 0.7 and likeness.evidence >= 2 and not likeness.one_sided
    return is_close and _enough_with_year(likeness, year_is_exact=False)


def same_without_year(a: str, b: str) -> bool:
    """Whether two names are so alike, and so rare, that they need no year."""
    return could_fit(parties_of(a), parties_of(b), 0.75) and _enough_without_year(
        compare_names(a, b)
    )


@lru_cache(maxsize=65536)
def is_telling(name: str) -> bool:
    """Whether a name is rare enough to mean one case without a year."""
    return same_without_year(name, name)


@lru_cache(maxsize=16384)
def name_pair(name: str) -> str:
    """The outline of each side's first telling word, which most spellings of a name share."""
    return " v ".join([_key_words(party)[0] for party in parties_of(name)])


def _keys(
    name: str | None, citations: Sequence[str], years: Sequence[int], stored: bool
) -> set[str]:
    if not name:
        return set(citations)
    words, pairs = _name_keys(name, stored)
    words = words if stored else words[: 4 if len(years) == 1 else 2]
    return {*citations, *pairs, *[f"{year} {word}" for year in years for word in words]}


@lru_cache(maxsize=4096)
def _name_keys(name: str, stored: bool) -> tuple[list[str], list[str]]:
    """A name's distinctive words, to be keyed with a year, and pairs of them, for use without.

    A title gives more of them than a reference, since any one in common is enough.
    """
    parties = parties_of(name)
    sides = list(map(_key_words, parties))
    first, last = bool(parties[0].rare), bool(parties[-1].rare)
    named = sides if first == last else [sides[last]]
    if stored:
        words = dict.fromkeys(chain(*named))
    else:
        words = dict.fromkeys(named[0][:1] + named[-1][:1] + named[0][1:3])
    words.pop("state", None)
    if len(sides) < 2 or not (first or last):
        return list(words), []
    return list(words), [
        f"{a} v {b}" for a in sides[0][: 1 + stored] for b in sides[1][: 1 + stored]
    ]


@lru_cache(maxsize=4096)
def _key_words(party: Party) -> list[str]:
    if not party.rare:
        return ["state"] if party.public or not party.words else [skeleton("".join(party.words))]
    words = list(map(skeleton, party.rare[:3]))
    # "Hem Raj" must meet "Hemraj".
    if len(words[0]) < 4 and party.words[-1] != party.rare[0]:
        words.insert(1, skeleton("".join(party.words[party.words.index(party.rare[0]) :])))
    return words


def years_meant(reference: Reference) -> tuple[int, ...]:
    """The years in which the case was most likely decided."""
    year = reference.year
    return _years(reference.citations) or ((year, year - 1) if year else ())


@lru_cache(maxsize=8192)
def _years(citations: tuple[str, ...]) -> tuple[int, ...]:
    """The years in which a case with these citations was most likely decided."""
    first = None
    slow = True
    for citation in citations:
        report = report_of(citation)
        if report.year:
            if report.series.startswith(DATED_BY_DECISION):
                return (report.year,)
            first = min(first or report.year, report.year)
            slow = slow and report.series.endswith("SCR") and report.year in _YEARS_OF_ARREARS
    return tuple(range(first, first - 2 - slow, -1)) if first else ()


def _score(sought: _Sought, candidate: Header) -> float:
    """Zero for no match, else a rank for the kind of evidence plus the names' similarity."""
    name, title, years = sought.name, candidate.title, sought.years
    if not sought.citations.isdisjoint(candidate.citations):
        if not name or not title:
            return 8.0
        # Citations are misprinted, so full names must not be at odds.
        similarity = compare_names(name, title)
        return (
            8 + similarity.mean
            if similarity.evidence >= 1 or similarity.worst >= 0.7 or similarity.one_sided
            else 0.0
        )
    own = (candidate.date.year,) if candidate.date else _years(candidate.citations)
    dated, in_year = years and own, not set(years).isdisjoint(own)
    if dated and not in_year and (len(years) == 1 or years[0] - own[0] not in (-1, 2)):
        return 0.0
    if not name or not title or not could_fit(sought.parties, parties_of(title), _LEAST_FIT):
        return 0.0
    if _is_of_another_court(sought, candidate):
        return 0.0
    similarity = compare_names(name, title)
    beyond_doubt = similarity.worst >= 0.9 and similarity.evidence >= 5
    if not beyond_doubt and _is_on_another_page(sought, candidate):
        return 0.0
    if not dated:
        return 2 + similarity.mean if _enough_without_year(similarity) else 0.0
    if sought.year and own == (sought.year,):
        return 7 + similarity.mean if _enough_with_year(similarity, year_is_exact=True) else 0.0
    if in_year:
        # Two private parties, named word for word, seldom meet twice in a year.
        is_literal = own == years[:1] and similarity.worst == 1 and not _has_government(name)
        is_enough = _enough_with_year(similarity, len(years) == 1 or is_literal)
        return 6 + similarity.mean if is_enough else 0.0
    # The report came out a year early, or two late.
    return (
        4 + similarity.mean
        if _enough_without_year(similarity) and similarity.evidence >= 4
        else 0.0
    )


def _has_government(name: str) -> bool:
    return any(party.public for party in parties_of(name))


def _enough_with_year(similarity: Similarity, year_is_exact: bool) -> bool:
    """Whether names match, given the year. The looser their fit, the rarer they must be."""
    worst, evidence = similarity.worst, similarity.evidence
    if similarity.one_sided:
        return (worst >= 0.95 and evidence >= 2) or (worst >= 0.75 and evidence >= 3)
    return (
        (worst >= 0.95 and evidence >= (1 if year_is_exact else 1.5))
        or (worst >= 0.8 and evidence >= 2)
        or (worst >= 0.7 and evidence >= 3)
        or (worst >= _LEAST_FIT and similarity.mean >= 0.65 and evidence >= 4)
    )


def _enough_without_year(similarity: Similarity) -> bool:
    worst, evidence = similarity.worst, similarity.evidence
    return not similarity.one_sided and (
        (worst >= 0.9 and evidence >= 2.2) or (worst >= 0.75 and evidence >= 4)
    )


def _is_of_another_court(sought: _Sought, candidate: Header) -> bool:
    courts = sought.supreme
    return bool(courts and candidate.court and _is_supreme(candidate) not in courts)


def _is_on_another_page(sought: _Sought, candidate: Header) -> bool:
    """Whether both are in one series of reports, at pages that no single slip explains."""
    slips = [
        Levenshtein.distance(cited.page, own.page)
        for cited in sought.reports
        for own in map(report_of, candidate.citations)
        if cited.series == own.series
    ]
    return min(slips, default=0) > 1
