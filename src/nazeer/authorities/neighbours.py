"""Which other variants a variant may be the same case as, read from the store as needed."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

from msgspec import Struct

from nazeer.authorities import variants
from nazeer.authorities.variants import citation_key, is_undated, seekers_key, weight
from nazeer.cite.cases.match import choose, is_telling, same_in_year, same_without_year, years_meant
from nazeer.cite.cases.name_similarity import compare_names
from nazeer.cite.cases.parties import parties_of
from nazeer.cite.cases.reporters import report_of
from nazeer.records import Header
from nazeer.store.authorities import Variant, VariantRow
from nazeer.store.protocol import Store

_CROWD = 300
"""A key that more headers share than this tells nothing, and is passed over."""
_FEW = 16
"""Keys with no more headers than this are tried first. If one of those has the very name, the
commoner keys are passed over, or linking would slow with the square of the collection."""
_NO_HEADER = Header()


class Claim(Struct, eq=False, gc=False):
    """The variants that print one citation under names that agree."""

    citation: str
    name: str | None
    rows: list[VariantRow] = []
    weight: int = 0
    won: bool = False
    """Citations are misprinted, so it takes two thirds of those who name a case."""
    lost: bool = False
    """Another claim has won the citation."""


class Namesakes:
    """Finds, among the variants that hold some keys, those that seem to be one case by name."""

    def __init__(self, holders: dict[int, list[VariantRow]]) -> None:
        self._holders = holders
        self._headers: dict[int, Header] = {}
        self._by_trait: dict[int, dict[object, list[VariantRow]]] = {}

    def headers(self, seeker: VariantRow) -> list[VariantRow]:
        """The stored judgments and register rows that fit it best."""
        variant, held = seeker.variant, [self._holders[key] for key in seeker.sought]
        if variant.origin == "stored":
            rows = _holding(held, _CROWD)
            return [row for row in rows if _same_on_one_day(variant.name, row.variant.name)]
        best = self._best(variant, _holding(held, _FEW))
        if not any(_FEW < len(rows) <= _CROWD for rows in held) or any(
            _is_word_for_word(variant.name, row.variant.name) for row in best
        ):
            return best
        return self._best(variant, _holding(held, _CROWD))

    def _best(self, reference: Variant, rows: Sequence[VariantRow]) -> list[VariantRow]:
        if not rows:
            return []
        known = self._headers
        headers = [
            known.get(r.number) or known.setdefault(r.number, r.variant.header) for r in rows
        ]
        return [rows[at] for at in choose(variants.as_reference(reference), _NO_HEADER, headers)]

    def references(self, seeker: VariantRow) -> list[VariantRow]:
        """The references that name the same parties, in about the same year if it gives one."""
        variant, pair, name = seeker.variant, seeker.pair, seeker.variant.name
        if not pair or not name:
            return []
        if is_undated(variant):
            if not is_telling(name):  # it is too common to fit any name
                return []
            rows = self._holders[pair] + self._holders[seekers_key(pair)]
            names = {other for row in rows if (other := row.variant.name)}
            fitting = {each for each in names if same_without_year(name, each)}
            return [row for row in rows if row.variant.name in fitting]
        if [row.number for row in self._holders[pair][:2]] in ([], [seeker.number]):
            return []
        if not same_in_year(name, name):
            return []
        if pair not in self._by_trait:
            by_trait = self._by_trait[pair] = defaultdict[object, list[VariantRow]](list)
            for row in self._holders[pair]:
                if (other := row.variant.name) and same_in_year(other, other):
                    for trait in _traits(row.variant):
                        by_trait[trait].append(row)
        near = {r.number: r for t in _traits(variant) for r in self._by_trait[pair].get(t, ())}
        return [row for row in near.values() if _same_in_year(name, row.variant.name or "")]


class Neighbours(Namesakes):
    """It remembers what it has read, so it must not outlive a change to the store."""

    def __init__(self, store: Store) -> None:
        super().__init__({})
        self.rows: dict[int, VariantRow] = {}
        """All that it has read, by number."""
        self._store = store
        self._claims: dict[int, list[Claim]] = {}

    def load(self, wanted: Iterable[VariantRow]) -> None:
        """Read at once all that `claims`, `headers` and `references` will need for these."""
        rows = list(wanted)
        cited = {citation for row in rows for citation in row.variant.citations}
        self._load({*_name_keys(rows), *map(citation_key, cited)})

    def detached(self, wanted: Iterable[VariantRow]) -> Namesakes:
        """Just enough to find the namesakes of some loaded variants, in another process."""
        return Namesakes({key: self._holders[key] for key in _name_keys(wanted)})

    def claims_on(self, citation: str) -> list[Claim]:
        """The strongest first."""
        key = citation_key(citation)
        if key not in self._claims:
            self._load({key})
            self._claims[key] = _claims(citation, self._holders[key])
        return self._claims[key]

    def claims(self, variant: Variant) -> list[Claim]:
        """For each of its citations, the claim that the variant belongs to, if any."""
        found = (_claim_for(variant, self.claims_on(each)) for each in variant.citations)
        return list(filter(None, found))

    def _load(self, keys: set[int]) -> None:
        if missing := {key for key in keys if key not in self._holders}:
            found: dict[int, list[VariantRow]] = {key: [] for key in missing}
            for read in self._store.variants_with(missing):
                row = self.rows.setdefault(read.number, read)
                for key in row.keys:
                    if key in found:
                        found[key].append(row)
            self._holders |= found


def _holding(held: Iterable[Sequence[VariantRow]], most: int) -> list[VariantRow]:
    """The holders of each key that has at most so many."""
    return list({row.number: row for rows in held if len(rows) <= most for row in rows}.values())


def _is_word_for_word(a: str | None, b: str | None) -> bool:
    if not a or not b:
        return False
    likeness = compare_names(a, b)
    return likeness.worst == 1 and not likeness.one_sided


def _name_keys(rows: Iterable[VariantRow]) -> set[int]:
    """The keys under which some variants look for their namesakes."""
    keys = set[int]()
    for row in rows:
        keys.update(row.sought)
        if row.pair:
            keys.add(row.pair)
            if is_undated(row.variant):
                keys.add(seekers_key(row.pair))
    return keys


def by_strength(row: VariantRow) -> tuple[int, int]:
    """An order that depends only on what is stored."""
    return -weight(row), row.number


@lru_cache(maxsize=16384)
def names_agree(a: str, b: str) -> bool:
    """Whether two names that come with one citation can be one case."""
    if a == b:
        return True
    likeness = compare_names(a, b)
    if likeness.worst >= 0.7 or likeness.evidence >= (1 if likeness.mean >= 0.5 else 1.5):
        return True
    # Appeals by both sides are decided together, and cited under either title.
    first, versus, second = a.partition(" v. ")
    return bool(versus) and compare_names(f"{second} v. {first}", b).evidence >= 2


def has_full_name(variant: Variant) -> bool:
    """Both parties, or a title such as "In re Alpha Bill"."""
    name = variant.name or ""
    return " v. " in name or name[:5].lower() == "in re" or len(parties_of(name)) == 2


def _claims(citation: str, rows: Sequence[VariantRow]) -> list[Claim]:
    """Full names decide. A short name, a nickname or a bare citation follows them."""
    rows = sorted(rows, key=by_strength) if len(rows) > 1 else rows
    deciding = [
        row for row in rows if has_full_name(row.variant) or row.variant.origin != "reference"
    ] or [row for row in rows if row.variant.name]
    claims: list[Claim] = []
    for row in sorted(deciding, key=lambda row: not row.variant.name):
        name = row.variant.name
        claim = next((c for c in claims if not name or names_agree(name, c.name or "")), None)
        if claim is None:
            claims.append(claim := Claim(citation, name))
        claim.weight += weight(row)
    if rows and not claims:
        claims.append(Claim(citation, None))
    total = sum(claim.weight for claim in claims)
    decided = any(3 * claim.weight >= 2 * total for claim in claims)
    for claim in claims:
        claim.won = 3 * claim.weight >= 2 * total
        claim.lost = decided and not claim.won
    claims.sort(key=lambda claim: -claim.weight)
    for claim in claims:
        claim.weight = 0
    for row in rows:
        if claim := _claim_for(row.variant, claims):
            claim.rows.append(row)
            claim.weight += weight(row)
    return claims


def _claim_for(variant: Variant, claims: Sequence[Claim]) -> Claim | None:
    if name := variant.name:
        for claim in claims:
            if not claim.name or names_agree(name, claim.name):
                return claim
        if has_full_name(variant):
            return None
    return next((claim for claim in claims if claim.won), None)


def _traits(variant: Variant) -> list[object]:
    """References to one case share a year, or else a page, when the year is misprinted."""
    pages = [(report.series, report.page) for report in map(report_of, variant.citations)]
    return [*years_meant(variants.as_reference(variant)), *pages]


def _same_in_year(a: str, b: str) -> bool:
    return same_in_year(*sorted((a, b)))


def _same_on_one_day(a: str | None, b: str | None) -> bool:
    if not a or not b:
        return False
    likeness = compare_names(a, b)
    return likeness.worst >= 0.7 or (likeness.mean >= 0.6 and likeness.evidence >= 3)
