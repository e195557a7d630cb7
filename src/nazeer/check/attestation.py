"""Whether stored judgments or the register give a case's name with a citation."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from nazeer.authorities import variants
from nazeer.authorities.clusters import series_of
from nazeer.authorities.neighbours import Claim, Neighbours, names_agree
from nazeer.authorities.resolve import authority_of_claim, identify
from nazeer.check.results import Status
from nazeer.cite.cases.name_similarity import compare_names, compare_parties
from nazeer.cite.cases.parties import parties_of
from nazeer.cite.cases.reporters import report_of
from nazeer.formatting import count
from nazeer.records import Reference
from nazeer.store.authorities import AuthorityInfo, Variant, VariantRow
from nazeer.store.protocol import Store

WORST_FIRST: tuple[Status, ...] = ("conflict", "unverified", "attested", "verified")
_BATCH = 1000
"""So many at a time fit in the caches of parsed names."""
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
    is_firm: bool = False
    """More than one judgment's word contradicts the draft."""


class _Fault(NamedTuple):
    status: Status
    doubt: str
    better: str | None = None
    """The citation to give instead."""
    rival: AuthorityInfo | None = None
    weight: int = 0
    """Of those who give something else."""


def attest(store: Store, cited: Iterable[Printed]) -> dict[Printed, Attestation]:
    wanted = list(dict.fromkeys(cited))
    batches = (_attest(store, wanted[at : at + _BATCH]) for at in range(0, len(wanted), _BATCH))
    return {printed: each for batch in batches for printed, each in batch.items()}


def _attest(store: Store, wanted: Sequence[Printed]) -> dict[Printed, Attestation]:
    neighbours = Neighbours(store)
    neighbours.load(variants.new_row(Variant(None, each.citations)) for each in wanted)
    backers = {each: _backers(neighbours, each) for each in wanted}
    doubted = [x for x in wanted if min(map(_support, backers[x].values()), default=0) < 2]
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
    ours, theirs = parties_of(drafted), parties_of(known)
    if len(ours) == len(theirs) == 1:
        return names_agree(drafted, known)
    if len(ours) == len(theirs):
        # A name that was cut short to "Company Ltd." says nothing of that side.
        sides = [
            compare_parties(a, b) for a, b in zip(ours, theirs, strict=True) if a.words and b.words
        ]
        if len(sides) == 1 and sides[0][0] >= _FITS and sides[0][1] >= 2:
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
        claims = neighbours.claims_on(citation)
        rows = [row for claim in claims for row in claim.rows]
        if name := printed.name:
            fitting = _fitting(name, [c.name for c in claims[:1]] + [r.variant.name for r in rows])
            rows = [row for row in rows if row.variant.name in fitting]
        found[citation] = rows
    return found


def _support(rows: Iterable[VariantRow]) -> int:
    return sum(map(variants.weight, rows))


def _fitting(name: str, known: Sequence[str | None]) -> set[str]:
    """Those of a case's names, the usual one first, that bear out the draft's."""
    names = list(dict.fromkeys(filter(None, known)))
    # "Singh's case" says too little of the parties, and "State" of which State, if others say more.
    names = [each for each in names if " v. " in each] or names
    if _names_a_state(name):
        names = list(filter(_names_a_state, names)) or names
    return {each for each in names if names_fit(name, each)}


def _names_a_state(name: str) -> bool:
    return any(party.public and party.states for party in parties_of(name))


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
        named = [each for each in named if name and _fitting(name, [each.name, *each.names])]
        backed, fitting = self._backed(backers), [x for x in named if _is_of(x, printed)]
        if backed and (meant := next((x for x in fitting if _is_a_slip_for(backed, x)), None)):
            backed = meant
        case = backed or next(iter(fitting), None)
        known = case or next(iter(named), None)
        faults = {c: self._fault(printed, c, rows, known) for c, rows in backers.items()}
        found = sorted(filter(None, faults.values()), key=lambda x: WORST_FIRST.index(x.status))
        if not found:
            if case or printed.citations:
                return Attestation("verified" if case and case.doc else "attested", case)
            doubt = "No citation was read for it, and its name fits no one case that is known here."
            other = f" One of that name is {cited_as(known)}." if known else ""
            return Attestation("unverified", None, doubt + other, None, known)
        rival = next(filter(None, (each.rival for each in found)), None)
        kept = [(fault.better if fault else c) for c, fault in faults.items()]
        correction = cited_as(rival) if rival and not case else None
        if any(each.better for each in found):
            correction = ", ".join(filter(None, [name, " : ".join(filter(None, kept))]))
        doubt = " ".join(dict.fromkeys(each.doubt for each in found))
        is_firm = any(each.weight > 1 for each in found)
        return Attestation(found[0].status, case, doubt, correction, rival or known, is_firm)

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
        known = next((each for each in series if _may_be_meant(citation, each)), None)
        weight = self._weight(known) if known else 0
        if rows and weight < _OUTWEIGHS * _support(rows):
            return None
        claims = () if rows else self._neighbours.claims_on(citation)
        claim = next((each for each in claims if each.name), None)
        owner = self._infos.get(authority_of_claim(claim) or 0) if claim else None
        taken = _whose(citation, claim, owner) if claim else ""
        if known:
            who = "One judgment here gives" if weight == 1 else "This collection knows"
            differs = f"{who} the case as {known}, not {citation}. {taken}".strip()
            # Another page in another year may be a review or a later order in the same case.
            ours, theirs = report_of(citation), report_of(known)
            is_slip = ours.year == theirs.year or ours.page == theirs.page
            return _Fault("conflict", differs, known, None, weight if is_slip else 1)
        if claim:
            return _Fault("conflict", taken, next(iter(series), None), owner, claim.weight)
        unknown = f"Nothing here gives {citation}"
        if not case:
            return _Fault("unverified", f"{unknown}. Look it up before you rely on it.")
        if _is_of(case, printed) and not series:
            how = f"as {case.citations[0]}" if case.citations else "by name"
            return _Fault("unverified", f"{unknown}. A case of that name is known here {how}.")
        # The same parties may have been to court more than once.
        other = f"{unknown}. A case of that name is {cited_as(case)}."
        return _Fault("unverified", other, next(iter(series), None))

    def _weight(self, citation: str) -> int:
        return max((claim.weight for claim in self._neighbours.claims_on(citation)), default=0)


def _whose(citation: str, claim: Claim, owner: AuthorityInfo | None) -> str:
    origins = {row.variant.origin for row in claim.rows}
    witness = count(claim.weight, "judgment")
    if origins != {"reference"}:
        witness = "its own text" if "stored" in origins else "the register"
    name = owner.name if owner and owner.name else claim.name
    return f"{citation} is {name}, according to {witness}."


def _is_of(case: AuthorityInfo, printed: Printed) -> bool:
    """Whether the year fits. A report may bear the year after the decision."""
    ours, theirs = _years(printed.year, printed.citations), _years(case.year, case.citations)
    return not ours or not theirs or any(abs(a - b) <= 1 for a in ours for b in theirs)


def _is_a_slip_for(stray: AuthorityInfo, case: AuthorityInfo) -> bool:
    """One judgment's misprint of a well-known case's citation makes an authority of its own."""
    is_stray = stray.popularity == 1 and not (stray.doc or stray.listed)
    shares_a_series = {*map(series_of, stray.citations)} & {*map(series_of, case.citations)}
    return is_stray and bool(shares_a_series) and case.popularity >= _OUTWEIGHS


def _years(decided: int | None, citations: Sequence[str]) -> list[int]:
    return list(filter(None, [decided, *(report_of(each).year for each in citations)]))


def _may_be_meant(citation: str, known: str) -> bool:
    """Whether one is more likely a slip for the other than another case of the same parties."""
    ours, theirs = report_of(citation), report_of(known)
    return ours.page == theirs.page or abs((ours.year or 0) - (theirs.year or 0)) <= 1


def _same_place(a: str, b: str) -> bool:
    """Whether two citations have the same numbers, though either may lack its year or volume."""
    ours, theirs = re.findall(r"\d+", a), re.findall(r"\d+", b)
    ends_agree = (ours[:1], ours[-1:]) == (theirs[:1], theirs[-1:])
    shorter, longer = sorted((ours, theirs), key=len)
    lacks_year = len(shorter) > 1 and shorter == longer[1:] and len(longer[0]) == 4
    return ours == theirs or lacks_year or (ends_agree and len(ours) != len(theirs))
