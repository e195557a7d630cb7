"""Whether stored judgments or the register give a case's name with a citation."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from nazeer.authorities import variants
from nazeer.authorities.clusters import series_of
from nazeer.authorities.neighbours import Claim, Neighbours
from nazeer.authorities.resolve import authority_of_claim, identify
from nazeer.check.results import Status
from nazeer.cite.cases.name_similarity import compare_names
from nazeer.cite.cases.reporters import report_of
from nazeer.formatting import count
from nazeer.records import Reference
from nazeer.store.authorities import AuthorityInfo, Variant, VariantRow
from nazeer.store.protocol import Store

WORST_FIRST: tuple[Status, ...] = ("conflict", "unverified", "attested", "verified")
_FITS = 0.7
_OUTWEIGHS = 4
"""Judgments misprint citations too, so one counts for nothing against this many that differ."""


class Printed(NamedTuple):
    """One way in which a draft cites a case."""

    name: str | None
    citations: tuple[str, ...]
    year: int | None


class Attestation(NamedTuple):
    status: Status
    case: AuthorityInfo | None
    """The case that the draft means, where that is clear."""
    doubt: str | None = None
    correction: str | None = None
    rival: AuthorityInfo | None = None
    """The case that the doubt speaks of, if it is another."""


class _Fault(NamedTuple):
    status: Status
    doubt: str
    better: str | None = None
    """The citation to give instead."""
    rival: AuthorityInfo | None = None


def attest(store: Store, cited: Iterable[Printed]) -> dict[Printed, Attestation]:
    wanted = list(dict.fromkeys(cited))
    neighbours = Neighbours(store)
    neighbours.load(variants.new_row(Variant(None, each.citations)) for each in wanted)
    backers = {each: _backers(neighbours, each) for each in wanted}
    doubted = [each for each in wanted if not each.citations or not all(backers[each].values())]
    namesakes = dict(zip(doubted, _namesakes(store, doubted), strict=True))
    claims = (x for each in wanted for c in each.citations for x in neighbours.claims_on(c))
    numbers = {row.authority for claim in claims for row in claim.rows}
    infos = store.authorities(numbers.union(*namesakes.values()) - {0})
    witness = _Witness(neighbours, dict(infos))
    return {each: witness(each, backers[each], namesakes.get(each, ())) for each in wanted}


def names_fit(drafted: str, known: str) -> bool:
    """Stricter than the test by which citations are joined: each of the two parties must fit."""
    if drafted == known or compare_names(drafted, known).worst >= _FITS:
        return True
    # Appeals by both sides are decided together, and cited under either title.
    first, versus, second = drafted.partition(" v. ")
    return bool(versus) and compare_names(f"{second} v. {first}", known).worst >= _FITS


def cited_as(info: AuthorityInfo) -> str:
    return ", ".join(filter(None, [info.name, *info.citations[:1]])) + (
        f" ({info.year})" if info.year and not info.citations else ""
    )


def _backers(neighbours: Neighbours, printed: Printed) -> dict[str, list[VariantRow]]:
    """For each citation, those who print it under the same name."""
    found = {}
    for citation in printed.citations:
        rows = [row for claim in neighbours.claims_on(citation) for row in claim.rows]
        if name := printed.name:
            # "Singh's case" fits too many to bear out both parties, unless nothing says more.
            rows = [r for r in rows if " v. " in (r.variant.name or "")] or rows
            rows = [r for r in rows if r.variant.name and names_fit(name, r.variant.name)]
        found[citation] = rows
    return found


def _namesakes(store: Store, cited: Sequence[Printed]) -> list[tuple[int, int, int]]:
    """What each seems to mean: as it is printed, by its name and year, and by its name alone."""
    references = []
    for name, citations, year in cited:
        reported = report_of(citations[0]).year if citations else year
        references += [
            Reference(name, citations, (), year=year),
            Reference(name, (), (), year=reported),
            Reference(name, (), ()),
        ]
    numbers = iter(each or 0 for each in identify(store, references))
    return list(zip(numbers, numbers, numbers, strict=True))


class _Witness:
    def __init__(self, neighbours: Neighbours, infos: dict[int, AuthorityInfo]) -> None:
        self._neighbours, self._infos = neighbours, infos

    def __call__(
        self, printed: Printed, backers: dict[str, list[VariantRow]], namesakes: Sequence[int]
    ) -> Attestation:
        name = printed.name
        named = [self._infos[each] for each in namesakes if each in self._infos]
        named = [each for each in named if name and _goes_by(each, name)]
        case = self._backed(backers) or next((x for x in named if _is_of(x, printed)), None)
        known = case or next(iter(named), None)
        faults = {c: self._fault(printed, c, rows, known) for c, rows in backers.items()}
        found = sorted(filter(None, faults.values()), key=lambda x: WORST_FIRST.index(x.status))
        if not found:
            if case or printed.citations:
                return Attestation("verified" if case and case.doc else "attested", case)
            doubt = "It has no citation, and its name fits no one case that is known here."
            other = f" One of that name is {cited_as(known)}." if known else ""
            return Attestation("unverified", None, doubt + other, None, known)
        rival = next(filter(None, (each.rival for each in found)), None)
        kept = [(fault.better if fault else c) for c, fault in faults.items()]
        correction = cited_as(rival) if rival and not case else None
        if any(each.better for each in found):
            correction = ", ".join(filter(None, [name, " : ".join(filter(None, kept))]))
        doubt = " ".join(dict.fromkeys(each.doubt for each in found))
        return Attestation(found[0].status, case, doubt, correction, rival or known)

    def _backed(self, backers: dict[str, list[VariantRow]]) -> AuthorityInfo | None:
        votes = Counter[int]()
        for row in (row for rows in backers.values() for row in rows):
            votes[row.authority] += variants.weight(row)
        infos = (self._infos[number] for number in votes if number in self._infos)
        return max(infos, key=lambda each: (votes[each.number], each.number), default=None)

    def _fault(
        self, printed: Printed, citation: str, rows: list[VariantRow], case: AuthorityInfo | None
    ) -> _Fault | None:
        series = [c for c in case.citations if series_of(c) == series_of(citation)] if case else []
        if any(_same_place(citation, each) for each in series):
            return None
        backing, known = sum(map(variants.weight, rows)), next(iter(series), None)
        if rows and not (known and self._weight(known) >= _OUTWEIGHS * backing):
            return None
        claim = next((c for c in self._neighbours.claims_on(citation) if c.name), None)
        owner = self._infos.get(authority_of_claim(claim) or 0) if claim else None
        taken = _whose(citation, claim, owner) if claim and not rows else ""
        if case and known:
            if rows or taken or _is_of(case, printed):
                differs = f"This collection knows the case as {known}, not {citation}. {taken}"
                return _Fault("conflict", differs.strip(), known)
            # The same parties may have been to court more than once.
            other = f"Nothing here gives {citation}. A case of that name is {cited_as(case)}."
            return _Fault("unverified", other, known)
        if taken:
            return _Fault("conflict", taken, None, owner)
        if case:
            other = f"Nothing here gives it as {citation}. It is known as {cited_as(case)}."
            return _Fault("unverified", other)
        name = " with that name" if printed.name else ""
        return _Fault("unverified", f"Nothing here gives {citation}{name}. Look it up.")

    def _weight(self, citation: str) -> int:
        return max((claim.weight for claim in self._neighbours.claims_on(citation)), default=0)


def _whose(citation: str, claim: Claim, owner: AuthorityInfo | None) -> str:
    origins = {row.variant.origin for row in claim.rows}
    witness = count(claim.weight, "judgment")
    if origins != {"reference"}:
        witness = "its own text" if "stored" in origins else "the register"
    name = owner.name if owner and owner.name else claim.name
    return f"{citation} is {name}, according to {witness}."


def _goes_by(case: AuthorityInfo, name: str) -> bool:
    names = [each for each in case.names if " v. " in each] or case.names
    return any(names_fit(name, each) for each in filter(None, [case.name, *names]))


def _is_of(case: AuthorityInfo, printed: Printed) -> bool:
    """Whether the year fits. A report may bear the year after the decision."""
    years = [printed.year, *(report_of(each).year for each in printed.citations)]
    stated = [year for year in years if year]
    return not stated or not case.year or any(abs(year - case.year) <= 1 for year in stated)


def _same_place(a: str, b: str) -> bool:
    """Whether two citations have the same numbers, though either may leave out the volume."""
    ours, theirs = re.findall(r"\d+", a), re.findall(r"\d+", b)
    ends_agree = (ours[:1], ours[-1:]) == (theirs[:1], theirs[-1:])
    return ours == theirs or (ends_agree and len(ours) != len(theirs))
