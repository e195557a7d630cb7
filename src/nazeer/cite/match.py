"""Decides which held judgment a reference means. When unsure, it names none."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product

from rapidfuzz.distance import Levenshtein

from nazeer.cite.likeness import Likeness, compare_names
from nazeer.cite.parties import Party, parties_of, skeleton
from nazeer.cite.reporters import report_of
from nazeer.records import Header, Reference

_DATED_BY_DECISION = ("Indlaw", "INSC", "SCC OnLine", "MANU")
"""Series whose year is that of the decision. A printed report may come out a year or two later."""

_YEARS_OF_ARREARS = range(1961, 1967)
"""The Supreme Court Reports of these years ran up to two years behind the decisions."""

_CLOSE = 0.03
"""Candidates whose scores differ by less are equally good."""


def title_keys(header: Header) -> set[str]:
    """The keys to hold a judgment under. A reference that may mean it has one of them."""
    years = (header.date.year,) if header.date else _years(header.citations)
    return _keys(header.title, header.citations, years, held=True)


def reference_keys(reference: Reference) -> set[str]:
    """The keys under which to look for the judgment that a reference means."""
    return _keys(reference.name, reference.citations, _years(reference.citations), held=False)


def choose(reference: Reference, citing: Header, candidates: Sequence[Header]) -> list[int]:
    """The indices of the best candidates, if they are good enough: several if equally good."""
    scores = [_score(reference, citing, candidate) for candidate in candidates]
    best = max(scores, default=0.0)
    return [index for index, score in enumerate(scores) if score and score > best - _CLOSE]


def same_parties(a: str, b: str) -> bool:
    """Whether two titles name the same parties, on the same sides."""
    if len(parties_of(a)) != len(parties_of(b)):
        return False
    return a == b or compare_names(a, b).worst >= 0.75


def _keys(name: str | None, citations: Sequence[str], years: Sequence[int], held: bool) -> set[str]:
    keys = set(citations)
    if name:
        words, pairs = _name_keys(name, held)
        keys.update(
            pairs,
            [
                f"{year} {word}"
                for year in years
                for word in (words if held else words[: 4 if len(years) == 1 else 2])
            ],
        )
    return keys


@lru_cache(maxsize=32768)
def _name_keys(name: str, held: bool) -> tuple[list[str], list[str]]:
    """A name's telling words, to go with a year, and its pairs, for when there is no year.

    A title gives more of them than a reference, since any one in common is enough.
    """
    parties = parties_of(name)
    sides = [_key_words(party) for party in parties]
    named = [words for party, words in zip(parties, sides, strict=True) if party.rare] or sides
    if held:
        words = [word for side in named for word in side if word != "state"]
    else:
        words = [word for word in (named[0][:1] + named[-1][:1] + named[0][1:3]) if word != "state"]
        words = list(dict.fromkeys(words))
        sides = [side[:1] for side in sides]
    if len(sides) < 2 or not (parties[0].rare or parties[1].rare):
        return words, []
    return words, [f"{a} v {b}" for a, b in product(sides[0][:2], sides[1][:2])]


def _key_words(party: Party) -> list[str]:
    if not party.rare:
        return ["state"] if party.public or not party.words else [skeleton("".join(party.words))]
    words = [skeleton(word) for word in party.rare[:3]]
    # "Hem Raj" must meet "Hemraj".
    if len(words[0]) < 4 and party.words[-1] != party.rare[0]:
        words.insert(1, skeleton("".join(party.words[party.words.index(party.rare[0]) :])))
    return words


def _years(citations: Sequence[str]) -> tuple[int, ...]:
    """The years in which a case with these citations was most likely decided."""
    first = None
    slow = True
    for citation in citations:
        report = report_of(citation)
        if report.year:
            if report.series.startswith(_DATED_BY_DECISION):
                return (report.year,)
            first = min(first or report.year, report.year)
            slow = slow and report.series.endswith("SCR") and report.year in _YEARS_OF_ARREARS
    return tuple(range(first, first - 2 - slow, -1)) if first else ()


def _score(reference: Reference, citing: Header, candidate: Header) -> float:
    """Zero if the candidate will not do. Else a rank for the kind of proof, plus the likeness."""
    if citing.date and candidate.date and candidate.date > citing.date:
        return 0.0
    name, title = reference.name, candidate.title
    if not set(reference.citations).isdisjoint(candidate.citations):
        if not name or not title:
            return 8.0
        # Citations are misprinted, so full names must not be at odds.
        likeness = compare_names(name, title)
        return (
            8 + likeness.mean
            if likeness.evidence >= 1 or likeness.worst >= 0.7 or likeness.one_sided
            else 0.0
        )
    if not name or not title or _is_of_another_court(reference, candidate):
        return 0.0
    likeness = compare_names(name, title)
    beyond_doubt = likeness.worst >= 0.9 and likeness.evidence >= 5
    if not beyond_doubt and _is_on_another_page(reference, candidate):
        return 0.0
    years = _years(reference.citations)
    own = (candidate.date.year,) if candidate.date else _years(candidate.citations)
    if not years or not own:
        return 2 + likeness.mean if _enough_without_year(likeness) else 0.0
    if not set(years).isdisjoint(own):
        return 6 + likeness.mean if _enough_with_year(likeness, len(years) == 1) else 0.0
    late = len(years) > 1 and years[0] - own[0] in (-1, 2)
    return (
        4 + likeness.mean
        if late and _enough_without_year(likeness) and likeness.evidence >= 4
        else 0.0
    )


def _enough_with_year(likeness: Likeness, year_is_exact: bool) -> bool:
    """The looser the fit of the names, the rarer they must be."""
    worst, evidence = likeness.worst, likeness.evidence
    if likeness.one_sided:
        return (worst >= 0.95 and evidence >= 2) or (worst >= 0.75 and evidence >= 3)
    return (
        (worst >= 0.95 and evidence >= (1 if year_is_exact else 1.5))
        or (worst >= 0.8 and evidence >= 2)
        or (worst >= 0.7 and evidence >= 3)
        or (worst >= 0.4 and likeness.mean >= 0.65 and evidence >= 4)
    )


def _enough_without_year(likeness: Likeness) -> bool:
    worst, evidence = likeness.worst, likeness.evidence
    return not likeness.one_sided and (
        (worst >= 0.9 and evidence >= 2.2) or (worst >= 0.75 and evidence >= 4)
    )


def _is_of_another_court(reference: Reference, candidate: Header) -> bool:
    courts = {report_of(citation).supreme for citation in reference.citations} - {None}
    return bool(courts and candidate.court and ("supreme" in candidate.court.lower()) not in courts)


def _is_on_another_page(reference: Reference, candidate: Header) -> bool:
    """Whether both are in one series of reports, at pages that no single slip explains."""
    slips = [
        Levenshtein.distance(cited.page, own.page)
        for cited in map(report_of, reference.citations)
        for own in map(report_of, candidate.citations)
        if cited.series == own.series
    ]
    return min(slips, default=0) > 1
