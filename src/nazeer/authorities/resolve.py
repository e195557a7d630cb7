"""Tracing the references of a draft or a query, and keys, to authorities."""

from collections import Counter
from collections.abc import Mapping, Sequence

from nazeer.authorities import variants
from nazeer.authorities.clusters import DOMINANCE, is_one_report, series_of
from nazeer.authorities.keys import parts_of_key
from nazeer.authorities.neighbours import Claim, Neighbours
from nazeer.cite.cases.reporters import report_of
from nazeer.law.courts import SUPREME_COURT
from nazeer.records import Header, Reference
from nazeer.store.authorities import AuthorityInfo, VariantRow, number_of
from nazeer.store.protocol import Store


def identify(store: Store, references: Sequence[Reference]) -> list[int | None]:
    """The authority that each reference means, where that is beyond doubt."""
    rows = {each: variants.new_row(each) for each in set(map(variants.of_reference, references))}
    neighbours = Neighbours(store)
    neighbours.load(rows.values())
    found = {variant: _by_citations(neighbours.claims(variant)) for variant in rows}
    namesakes = {
        variant: (_authorities(neighbours.headers(row)), _authorities(neighbours.references(row)))
        for variant, row in rows.items()
        if not found[variant]
    }
    infos = store.authorities({each for a, b in namesakes.values() for each in a | b})
    for variant, (by_header, by_reference) in namesakes.items():
        fitting = by_header | {
            each
            for each in by_reference
            if each in infos and _may_be(variant.citations, infos[each])
        }
        found[variant] = _dominant(fitting, infos)
    return [found[variants.of_reference(each)] for each in references]


def trace(store: Store, references: Sequence[Reference], citing: Header) -> list[int | None]:
    """The original that each reference of one text means, where its text is stored."""
    numbers = identify(store, references)
    infos = store.authorities(filter(None, numbers))
    docs = {n: info.doc for n, info in infos.items() if info.doc and precedes(info, citing)}
    stored = store.doc_infos(docs.values())  # an unfinished add may have dropped one
    return [docs[n] if n in docs and docs[n] in stored else None for n in numbers]


def by_key(store: Store, key: str) -> int | None:
    """The authority that has this key, or that had it once."""
    if "-" not in key or variants.slug(key) != key:
        return None
    if store.authorities([number := number_of(key)]):
        return number
    if parts := parts_of_key(key):
        name, year, variant = parts
        if known := variants.by_number(store, [variant]).get(variant):
            return known.authority or None
        return identify(store, [Reference(name, (), (), year=year)])[0]
    return _by_citations([each for each in Neighbours(store).claims_on(key) if each.won])


def precedes(cited: AuthorityInfo, citing: Header) -> bool:
    """Whether a judgment can cite the case. A report may bear the year after the decision."""
    if not citing.date:
        return True
    if cited.date:
        return cited.date <= citing.date
    return (cited.year or 0) <= citing.date.year + 1


def authority_of_claim(claim: Claim) -> int | None:
    """A few who print a citation beside another case's may have been joined to that case."""
    votes = Counter[int]()
    for row in claim.rows:
        votes[row.authority] += variants.weight(row) if row.authority else 0
    return max(votes, key=votes.__getitem__, default=0) or None


def _by_citations(claims: Sequence[Claim]) -> int | None:
    numbers = list(filter(None, (authority_of_claim(c) for c in claims if not c.lost)))
    return max(numbers, key=numbers.count, default=None)


def _authorities(rows: Sequence[VariantRow]) -> set[int]:
    return {row.authority for row in rows if row.authority}


def _may_be(citations: Sequence[str], info: AuthorityInfo) -> bool:
    """False if a citation is of another court, or at another place in one of its series."""
    known = {series_of(each): each for each in info.citations}
    courts = {report_of(each).supreme for each in citations} - {None}
    if info.court and courts and (info.court == SUPREME_COURT) not in courts:
        return False
    return all(is_one_report(each, 1, known.get(series_of(each), each), 2) for each in citations)


def _dominant(numbers: set[int], infos: Mapping[int, AuthorityInfo]) -> int | None:
    weights = {
        number: info.popularity + variants.HEADER_WEIGHT * bool(info.doc or info.listed)
        for number in numbers
        if (info := infos.get(number))
    }
    best = max(weights, key=weights.__getitem__, default=None)
    others = sum(weight for number, weight in weights.items() if number != best)
    return best if best and DOMINANCE * others <= weights[best] else None
