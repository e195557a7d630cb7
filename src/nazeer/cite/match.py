"""Decides which held judgment a reference means. When unsure, it names none."""

from collections.abc import Sequence
from itertools import product

from nazeer.cite.parties import Party, is_common, parties_of, shared_words, skeleton
from nazeer.cite.reporters import report_of
from nazeer.records import Header, Reference

_COMMON_WEIGHT = 0.35
_CLOSE = 0.02
"""Candidates whose scores differ by less are equally good."""


def title_keys(header: Header) -> set[str]:
    """The keys to hold a judgment under. A reference that may mean it has one of them."""
    keys = set(header.citations)
    if header.title:
        sides = [_key_words(side, 3) for side in parties_of(header.title)]
        keys |= _pair_keys(sides)
        years = [header.date.year] if header.date else _years(header.citations)
        keys |= {f"{year} {word}" for year in years for word in _telling(header.title, 3)}
    return keys


def reference_keys(reference: Reference) -> set[str]:
    """The keys under which to look for the judgment that a reference means."""
    keys = set(reference.citations)
    if reference.name:
        keys |= _pair_keys([_key_words(side, 1) for side in parties_of(reference.name)])
        if years := _years(reference.citations):
            keys |= {f"{year} {word}" for year in years for word in _telling(reference.name, 2)[:2]}
    return keys


def choose(reference: Reference, citing: Header, candidates: Sequence[Header]) -> list[int]:
    """The indices of the best candidates, if they are good enough: several if equally good."""
    scores = [_score(reference, citing, candidate) for candidate in candidates]
    best = max(scores, default=0.0)
    return [index for index, score in enumerate(scores) if score and score > best - _CLOSE]


def same_parties(a: str, b: str) -> bool:
    """Whether two titles name the same parties, on the same sides."""
    ours, theirs = parties_of(a), parties_of(b)
    return len(ours) == len(theirs) and all(
        _agreement(one, two)[0] >= 0.7 for one, two in zip(ours, theirs, strict=True)
    )


def _years(citations: Sequence[str]) -> list[int]:
    """The years in which a case with these citations was most likely decided."""
    reports = [report for report in map(report_of, citations) if report.year]
    for report in reports:
        if report.series.startswith(("Indlaw", "INSC", "SCC OnLine", "MANU")) and report.year:
            return [report.year]
    first = min((report.year for report in reports if report.year), default=None)
    return [first, first - 1] if first else []


def _key_words(side: Party, most: int) -> list[str]:
    words = side.rare or (("state",) if side.public else side.words)
    return [skeleton(word) for word in words[:most]]


def _telling(name: str, most: int) -> list[str]:
    sides = parties_of(name)
    rare = [side.rare[:most] for side in sides]
    words = [side[index] for index in range(most) for side in rare if index < len(side)]
    return [skeleton(word) for word in words] or [
        skeleton("".join(side.words[:2])) for side in sides if side.words
    ]


def _pair_keys(sides: list[list[str]]) -> set[str]:
    return {f"{a} v {b}" for a, b in product(*sides)} if len(sides) == 2 else set()


def _score(reference: Reference, citing: Header, candidate: Header) -> float:
    if citing.date and candidate.date and candidate.date > citing.date:
        return 0.0
    likeness, evidence = 0.0, 0.0
    named = bool(reference.name and candidate.title)
    if reference.name and candidate.title:
        likeness, evidence = _compare(parties_of(reference.name), parties_of(candidate.title))
    if not set(reference.citations).isdisjoint(candidate.citations):
        # Citations are misprinted, so the names must not be at odds.
        return 10 + likeness if not named or evidence > 0 else 0.0
    if not named or _other_report(reference, candidate):
        return 0.0
    years = _years(reference.citations)
    own = [candidate.date.year] if candidate.date else _years(candidate.citations)
    if not years or not own:
        return likeness if likeness >= 0.85 and evidence >= 2 else 0.0
    if set(years) & set(own):
        return 2 + likeness if likeness >= 0.6 and evidence >= 1 else 0.0
    return (
        1 + likeness if -1 <= years[0] - own[0] <= 3 and likeness >= 0.85 and evidence >= 2 else 0.0
    )


def _other_report(reference: Reference, candidate: Header) -> bool:
    """Whether the citations show another court, or another page of the same reports."""
    reports = [report_of(citation) for citation in reference.citations]
    courts = {report.supreme for report in reports} - {None}
    if courts and candidate.court and ("supreme" in candidate.court.lower()) not in courts:
        return True
    own = [report_of(citation) for citation in candidate.citations]
    pairs = [(a, b) for a in reports for b in own if a.series == b.series]
    return bool(pairs) and not any(a.page == b.page for a, b in pairs)


def _compare(cited: tuple[Party, ...], title: tuple[Party, ...]) -> tuple[float, float]:
    if len(cited) == 1 or len(title) == 1:
        return max(_agreement(a, b) for a in cited for b in title)
    (left, left_evidence), (right, right_evidence) = map(_agreement, cited, title)
    evidence = left_evidence + right_evidence
    return ((left + right) / 2 if min(left, right) >= 0.4 else 0.0), evidence


def _agreement(a: Party, b: Party) -> tuple[float, float]:
    """How alike two parties are, from 0 to 1, and the weight of the words that they share."""
    if not a.words or not b.words:
        return 0.0, 0.0
    in_a, in_b = shared_words(a, b)
    if a.states and b.states and a.states.isdisjoint(b.states):
        return 0.0, 0.0
    shares = sorted((_weight(in_a) / _weight(set(a.words)), _weight(in_b) / _weight(set(b.words))))
    evidence = sum(1 if not is_common(w) else 0 if a.public else 0.5 for w in in_a)
    return 0.75 * min(shares[1], 1) + 0.25 * min(shares[0], 1), evidence


def _weight(words: set[str]) -> float:
    return sum(_COMMON_WEIGHT if is_common(word) else 1.0 for word in words)
