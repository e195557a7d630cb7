"""Keeping authorities right as variants come and go.

Variants that may be one case, directly or through others, are a *family*. A family is always
weighed whole and from the start, so the outcome depends only on what is stored.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from nazeer.authorities import variants
from nazeer.authorities.clusters import cluster
from nazeer.authorities.neighbours import Claim, Namesakes, Neighbours
from nazeer.authorities.profile import profiles
from nazeer.cite.cases.reporters import report_of
from nazeer.processes import Team
from nazeer.store.authorities import AuthorityInfo, Variant, VariantRow, number_of
from nazeer.store.protocol import Writer

ALONE = Team(helpers=0)


def record(
    writer: Writer, printed: Mapping[Variant, Mapping[int, int | None]],
    copy_of: Mapping[Variant, int] | None = None, team: Team = ALONE,
) -> None:  # fmt: skip
    """Note the judgments that print each variant, with their originals. None takes one away.

    `copy_of` gives, for the headers of copies, the number of the original's header.
    """
    numbers = {variant: variants.number(variant) for variant in sorted(printed, key=_order)}
    before = variants.by_number(writer, numbers.values())
    unseen = [variant for variant, number in numbers.items() if number not in before]
    new_rows = team.map(variants.new_rows, team.split(unseen))
    changed, gone, affected = list[VariantRow](), list[VariantRow](), set[int]()
    for variant, number in numbers.items():
        old = before.get(number)
        row = old or next(new_rows)
        sources = {**row.sources, **printed[variant]}
        row = replace(
            row,
            sources={doc: to for doc, to in sources.items() if to is not None},
            copy_of=copy_of.get(variant, 0) if copy_of else 0,
        )
        if row != old and (old or row.sources):
            (changed if row.sources else gone).append(row)
            affected.update(variants.dependent_keys(row), [row.family] if row.family else ())
    writer.enqueue("affected", affected)
    writer.enqueue("variants", [row.number for row in changed if not row.family])
    writer.enqueue("authorities", {row.authority for row in gone if row.authority})
    writer.set_variants(changed, [row.number for row in gone])


def join_affected(writer: Writer, keys: Sequence[int], team: Team) -> None:
    """Weigh again the families with these numbers, and those of the holders of these keys."""
    _join(writer, [row for row in writer.variants_with(keys) if row.family], team)


def join_new(writer: Writer, numbers: Sequence[int], team: Team = ALONE) -> None:
    _join(writer, [row for row in writer.variants_with(numbers) if not row.family], team)


def drop_unused(writer: Writer, numbers: Sequence[int]) -> None:
    """Drop those of some authorities that no variant is joined to any more."""
    used = {row.authority for row in writer.variants_with(numbers)}
    writer.set_authorities([], set(numbers) - used)


def _join(writer: Writer, seeds: Iterable[VariantRow], team: Team) -> None:
    # A store without transactions may have stopped with a family half written.
    unfinished = [number for batch in writer.queued("unfinished", 10_000) for number in batch]
    families = _Families(writer, [*seeds, *writer.variants_with(unfinished)], team)
    each = families.each()
    infos: dict[int, AuthorityInfo] = {}
    homes: dict[int, int] = {}
    for info, own in team.map(_authorities, list(map(families.detached, team.split(each)))):
        infos[info.number] = info
        homes.update(dict.fromkeys(own, info.number))
    rows, touched = [], set[int]()
    for members in each:
        family = number_of(f"family:{min(row.number for row in members)}")
        rows += [replace(r, family=family, authority=homes.get(r.number, 0)) for r in members]
        if len(members) > 1:
            touched.update([family], (row.family for row in members if row.family))
    before, old_rows = writer.authorities(infos), families.rows
    moved = {n for n, info in infos.items() if n in before and _links_differ(info, before[n])}
    relink = [
        r for r in rows if r.authority != old_rows[r.number].authority or r.authority in moved
    ]
    writer.enqueue("links", {doc for row in relink for doc in row.sources if doc})
    writer.enqueue("authorities", {row.authority for row in old_rows.values()} - {0, *infos})
    writer.enqueue("unfinished", touched)
    writer.set_authorities(
        [info for number, info in infos.items() if info != before.get(number)], ()
    )
    writer.set_variants([row for row in rows if row != old_rows[row.number]], ())
    writer.clear("unfinished")


def _order(variant: Variant) -> tuple[int, str]:
    """Variants of one year and name are taken together, since they are compared with the same
    headers. What was worked out for one is then still cached, and is in the same process."""
    year = variant.date.year if variant.date else variant.year
    if not year and variant.citations:
        year = report_of(variant.citations[0]).year
    return year or 0, variant.name or ""


def _links_differ(a: AuthorityInfo, b: AuthorityInfo) -> bool:
    """Whether they differ in anything that the links to them depend on."""
    return a != replace(b, bench=a.bench, names=a.names, words=a.words, popularity=a.popularity)


class _Evidence(NamedTuple):
    """Some whole families, and the claims and namesakes of each member, by its number."""

    families: Sequence[list[VariantRow]]
    claims: Mapping[int, Sequence[Claim]]
    namesakes: Mapping[int, Sequence[VariantRow]]


def _authorities(evidence: _Evidence) -> list[tuple[AuthorityInfo, list[int]]]:
    """Each with the numbers of its variants."""
    return [
        (info, [row.number for row in own])
        for members in evidence.families
        for each in cluster(members, evidence.claims, evidence.namesakes)
        for info, own in profiles(each)
    ]


def _namesakes(piece: tuple[Namesakes, Sequence[VariantRow]]) -> list[list[int]]:
    """For each variant, the numbers of those that seem by name and date to be the same case."""
    known, rows = piece
    return [[each.number for each in (*known.headers(row), *known.references(row))] for row in rows]


class _Families:
    """The whole families of some variants, as they were and as they now are."""

    def __init__(self, writer: Writer, seeds: Sequence[VariantRow], team: Team) -> None:
        self.rows: dict[int, VariantRow] = {}
        self.claims: dict[int, list[Claim]] = {}
        self.namesakes: dict[int, list[VariantRow]] = {}
        self._parents: dict[int, int] = {}
        neighbours, read_families, seen_claims = Neighbours(writer), {0}, set[Claim]()
        while unseen := [row for row in seeds if row.number not in self.rows]:
            wave = {row.number: row for row in sorted(unseen, key=lambda row: _order(row.variant))}
            self.rows |= wave
            neighbours.load(wave.values())
            pieces = [(neighbours.detached(rows), rows) for rows in team.split([*wave.values()])]
            namesakes = team.map(_namesakes, pieces)
            unread = {row.family for row in wave.values()} - read_families
            read_families |= unread
            originals = variants.by_number(writer, {row.copy_of for row in wave.values()} - {0})
            reached = [*writer.variants_with(unread), *originals.values()]
            self.claims |= {number: neighbours.claims(row.variant) for number, row in wave.items()}
            for (number, row), others in zip(wave.items(), namesakes, strict=True):
                self.namesakes[number] = linked = [neighbours.rows[other] for other in others]
                linked = linked + [claim.rows[0] for claim in self.claims[number]]
                linked += [originals[row.copy_of]] if row.copy_of in originals else []
                for other in linked:
                    self._parents[self._root(other.number)] = self._root(number)
                reached += linked
                for claim in set(self.claims[number]) - seen_claims:
                    seen_claims.add(claim)
                    reached += claim.rows
            seeds = reached

    def each(self) -> list[list[VariantRow]]:
        families = defaultdict(list)
        for number, row in self.rows.items():
            families[self._root(number)].append(row)
        return list(families.values())

    def detached(self, families: Sequence[list[VariantRow]]) -> _Evidence:
        """Just enough to weigh some of the families, in another process."""
        numbers = [row.number for members in families for row in members]
        claims = {number: self.claims[number] for number in numbers}
        return _Evidence(families, claims, {number: self.namesakes[number] for number in numbers})

    def _root(self, number: int) -> int:
        parents = self._parents
        while (parent := parents.get(number, number)) != number:
            parents[number] = parents.get(parent, parent)
            number = parent
        return number
