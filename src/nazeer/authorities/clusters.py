"""Sorting a family of variants into cases. When unsure, it leaves two apart.

Shared and parallel citations join first, the best attested before the rest. Names with a year
join next, and names alone last. No join is made between two that `conflict`.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import combinations

from rapidfuzz.distance import Levenshtein

from nazeer.authorities.neighbours import Claim, by_strength, has_full_name, names_agree
from nazeer.authorities.variants import is_undated, weight
from nazeer.cite.cases.match import DATED_BY_DECISION, is_telling
from nazeer.cite.cases.reporters import report_of
from nazeer.store.authorities import VariantRow

DOMINANCE = 4
"""Of several cases that a name fits, it means one only if that is cited this many times more."""
_PINPOINT = 80
"""Courts cite a page within a report as if it were the first, up to about this far in."""
_MOST_PARALLEL = 12
"""Citations of one variant that are paired with each other."""


class Cluster:
    """Variants that are taken to be one case."""

    __slots__ = ("_main", "claims", "headers", "merged_into", "near", "rows", "weight")

    def __init__(self, claim: Claim | None = None) -> None:
        self.claims = [claim] if claim else []
        self.rows: list[VariantRow] = []
        self.headers = [r for r in claim.rows if r.variant.origin != "reference"] if claim else []
        self.near: list[tuple[VariantRow, Cluster, Cluster]] = []
        """For each namesake: the variant that found it, that one's cluster, and its own."""
        self.weight = 0
        self._main: dict[str, Claim] | None = None
        self.merged_into: Cluster | None = None

    @property
    def root(self) -> "Cluster":
        cluster = self
        while cluster.merged_into:
            cluster = cluster.merged_into
        return cluster

    def add(self, row: VariantRow) -> None:
        self.rows.append(row)
        self.weight += weight(row)
        if row.variant.origin != "reference":
            self.headers.append(row)

    def absorb(self, other: "Cluster") -> None:
        if other is not self:
            self.claims += other.claims
            self.rows += other.rows
            self.headers += other.headers
            self.near += other.near
            self.weight += other.weight
            self._main, other.merged_into = None, self

    def main_claims(self) -> Mapping[str, Claim]:
        """The best attested in each series of reports, since a second page there is a misprint."""
        if self._main is None:
            self._main = {}
            for claim in sorted(self.claims, key=lambda each: (-each.weight, each.citation)):
                if not claim.lost:
                    self._main.setdefault(series_of(claim.citation), claim)
        return self._main

    def year(self) -> tuple[int | None, bool]:
        """The year of the decision and True, or else that of its first report and False."""
        if dates := [row.variant.date for row in self.headers if row.variant.date]:
            return min(dates).year, True
        reports = [report_of(claim.citation) for claim in self.main_claims().values()]
        exact = [r.year for r in reports if r.year and r.series.startswith(DATED_BY_DECISION)]
        stated = [row.variant.year for row in self.rows if row.variant.year]
        return min(exact or [r.year for r in reports if r.year] or stated, default=None), bool(
            exact
        )

    def is_supreme(self) -> bool | None:
        if courts := [row.variant.court for row in self.headers if row.variant.court]:
            return any("supreme" in court.lower() for court in courts)
        told = (report_of(claim.citation).supreme for claim in self.main_claims().values())
        return next((each for each in told if each is not None), None)


def cluster(
    rows: Iterable[VariantRow], claims: Mapping[int, Sequence[Claim]],
    namesakes: Mapping[int, Sequence[VariantRow]],
) -> list[Cluster]:  # fmt: skip
    """The cases in one family. A variant that is in none of them means no one case."""
    ordered = sorted(rows, key=by_strength)
    homes = _by_citations(ordered, claims)
    for row in ordered:
        if row.copy_of in homes:
            homes[row.copy_of].root.absorb(homes[row.number].root)
    if len(homes) > 1:
        _by_names(ordered, namesakes, homes)
    if undated := [row for row in ordered if is_undated(row.variant)]:
        _place_undated(undated, namesakes, homes)
    return _roots(homes.values())


def conflict(a: Cluster, b: Cluster) -> bool:
    """Whether something shows them to be two cases, as when the same parties meet twice."""
    if a.headers and b.headers and _headers_conflict(a.headers, b.headers):
        return True
    if {a.is_supreme(), b.is_supreme()} == {True, False}:
        return True
    theirs = b.main_claims()
    verdicts = [
        is_one_report(claim.citation, claim.weight, other.citation, other.weight)
        or _is_garbled(claim, a, b)
        or _is_garbled(other, b, a)
        for series, claim in a.main_claims().items()
        if (other := theirs.get(series))
    ]
    if verdicts:
        return not all(verdicts)
    (first, first_is_exact), (second, second_is_exact) = a.year(), b.year()
    if not first or not second:
        return False
    # A report comes out in the year of the decision, or up to two years after it.
    is_early = (first_is_exact and second < first) or (second_is_exact and first < second)
    return is_early or abs(first - second) > 2


def is_one_report(first: str, first_weight: int, second: str, second_weight: int) -> bool:
    """Whether one of two citations in a series is the other, misprinted or with a later page."""
    if first == second:
        return True
    (light, rare), (heavy, usual) = sorted([(first_weight, first), (second_weight, second)])
    page, usual_page = report_of(rare).page, report_of(usual).page
    if rare.removesuffix(page) != usual.removesuffix(usual_page):
        return page == usual_page and len(page) > 1
    if (light > 2 and 3 * light > heavy) or report_of(rare).series.startswith(DATED_BY_DECISION):
        return False
    if Levenshtein.distance(page, usual_page) <= 1:
        return True
    is_later = page.isdecimal() and 0 < int(page) - int(usual_page) <= _PINPOINT
    return is_later and light < heavy


def _is_garbled(claim: Claim, stray: Cluster, known: Cluster) -> bool:
    """Whether a citation that hardly a court prints is made of pieces of a much cited case's.

    Its page is that of another series, or is cut short, or is the year.
    """
    if stray.headers or stray.weight > 2 or known.weight < 10 * stray.weight:
        return False
    ours = report_of(claim.citation)
    reports = [report_of(each.citation) for each in known.main_claims().values()]
    usual = report_of(known.main_claims()[series_of(claim.citation)].citation)
    if not ours.year or not usual.year or abs(ours.year - usual.year) > 1:
        return False
    pieces = {each.page for each in reports} | {str(usual.year), str(usual.year - 1)}
    return ours.page in pieces or usual.page.startswith(ours.page)


@lru_cache(maxsize=1024)
def series_of(citation: str) -> str:
    """A case is reported once in a series, counting its supplements."""
    return report_of(citation).series.removeprefix("Supp ")


def _headers_conflict(ours: Sequence[VariantRow], theirs: Sequence[VariantRow]) -> bool:
    originals = [{o for row in rows for o in row.sources.values() if o} for rows in (ours, theirs)]
    if all(originals):
        return originals[0].isdisjoint(originals[1])
    dates = [{row.variant.date for row in rows} - {None} for rows in (ours, theirs)]
    return all(dates) and dates[0].isdisjoint(dates[1])


def _by_citations(
    rows: Sequence[VariantRow], claims: Mapping[int, Sequence[Claim]]
) -> dict[int, Cluster]:
    """The cluster of each variant that has more than a name, by the variant's number."""
    clusters = {claim: Cluster(claim) for row in rows for claim in claims[row.number]}
    parallel: dict[tuple[Claim, Claim], int] = defaultdict(int)
    for row in (row for row in rows if len(claims[row.number]) > 1):
        own = sorted(_usable(claims[row.number]), key=lambda claim: claim.citation)
        for pair in combinations(own[:_MOST_PARALLEL], 2):
            if row.variant.origin == "reference":
                parallel[pair] += weight(row)
            else:
                clusters[pair[0]].root.absorb(clusters[pair[1]].root)
    for first, second in sorted(parallel, key=lambda p: (-parallel[p], -p[0].weight - p[1].weight)):
        a, b = clusters[first].root, clusters[second].root
        agree = not first.name or not second.name or names_agree(first.name, second.name)
        if a is not b and agree and not conflict(a, b):
            a.absorb(b)
    homes = {}
    for row in rows:
        variant = row.variant
        if own := _usable(claims[row.number]):
            home = _most_pointed_to([clusters[claim].root for claim in own])
        elif is_undated(variant) or (variant.origin == "reference" and not variant.name):
            continue
        else:
            home = Cluster()
        homes[row.number] = home
        home.add(row)
    return homes


def _usable(claims: Sequence[Claim]) -> list[Claim]:
    """A citation that is another case's serves only a variant that has no better one."""
    return [claim for claim in claims if not claim.lost] or list(claims[:1])


def _most_pointed_to(clusters: Sequence[Cluster]) -> Cluster:
    """Of equals, the first: the citation next to the name is the least likely to be a stray."""
    return max(clusters, key=clusters.count)


def _roots(clusters: Iterable[Cluster]) -> list[Cluster]:
    """Each once, the most cited first."""
    return sorted(dict.fromkeys(each.root for each in clusters), key=lambda each: -each.weight)


def _by_names(
    rows: Sequence[VariantRow], namesakes: Mapping[int, Sequence[VariantRow]],
    homes: Mapping[int, Cluster],
) -> None:  # fmt: skip
    for row in rows:
        if row.number in homes:
            for other in sorted(namesakes[row.number], key=by_strength):
                if other.number in homes:
                    one, two = homes[row.number].root, homes[other.number].root
                    if one is not two:
                        _meet(row, one, two)
    for each in _roots(homes.values()) * 2:  # one join may remove the doubt about an earlier one
        if each.root.near:
            _join_namesake(each.root)


def _meet(row: VariantRow, one: Cluster, two: Cluster) -> None:
    """Namesakes at one place in a series of reports need no more proof."""
    if not one.main_claims().keys().isdisjoint(two.main_claims()) and not conflict(one, two):
        one.absorb(two)
    else:
        one.near.append((row, one, two))
        two.near.append((row, one, two))


def _join_namesake(one: Cluster) -> None:
    """Join it to its most cited namesake, unless either could as well be joined to a rival."""
    fitting = _fitting(one)
    if not fitting:
        return
    best = fitting[0]
    for chosen, others in ((best, fitting), (one, _fitting(best))):
        strong = (o for o in others if o is not chosen and DOMINANCE * o.weight > chosen.weight)
        if any(conflict(rival, chosen) for rival in strong):
            return
    best.absorb(one)
    _join_namesake(best)


def _fitting(one: Cluster) -> list[Cluster]:
    """The namesakes that most of one side's names fit, so that one odd name joins nothing."""
    finders: dict[tuple[Cluster, Cluster], set[int]] = {}
    for row, ours, theirs in one.near:
        if ours.root is not theirs.root:
            finders.setdefault((ours.root, theirs.root), set()).add(row.number)
    fitting = []
    for (ours, theirs), numbers in finders.items():
        named = [row for row in ours.rows if has_full_name(row.variant)] or ours.rows
        named = [row for row in named if row.variant.origin != "stored" or row.number in numbers]
        support = sum(weight(row) for row in named if row.number in numbers)
        if 3 * support >= sum(map(weight, named)) and support:
            fitting.append(theirs if ours is one else ours)
    return [each for each in _roots(fitting) if not conflict(one, each)]


def _place_undated(
    rows: Sequence[VariantRow], namesakes: Mapping[int, Sequence[VariantRow]],
    homes: dict[int, Cluster],
) -> None:  # fmt: skip
    """A name alone joins a case, but never joins two cases to each other."""
    dated = {number: home.root for number, home in homes.items()}
    weights = {home: home.weight for home in dated.values()}
    unplaced: dict[int, Cluster] = {}
    for row in rows:
        others, name = sorted(namesakes[row.number], key=by_strength), row.variant.name or ""
        if fitting := {dated[other.number]: None for other in others if other.number in dated}:
            home = max(fitting, key=weights.__getitem__)
            if (
                DOMINANCE * sum(weights[each] for each in fitting if each is not home)
                > weights[home]
            ):
                continue
        elif is_telling(name):
            earlier = (unplaced[other.number] for other in others if other.number in unplaced)
            home = unplaced[row.number] = next(earlier, None) or Cluster()
        else:
            continue
        homes[row.number] = home
        home.add(row)
