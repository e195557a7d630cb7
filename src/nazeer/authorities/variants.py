"""Variants from references and headers, and the keys under which they find each other."""

import re
from collections.abc import Iterable
from functools import lru_cache

import msgspec

from nazeer.cite.cases.match import name_pair, reference_keys, title_keys
from nazeer.records import Header, Reference
from nazeer.store.authorities import Variant, VariantRow, number_of
from nazeer.store.entry import Cite, DocInfo
from nazeer.store.protocol import Store

HEADER_WEIGHT = 4
"""A judgment's own header, or the register, counts as this many citing courts."""
_SLUG_WORD = re.compile("[a-z0-9]+")


def of_reference(reference: Reference) -> Variant:
    return Variant(reference.name, reference.citations, reference.year)


def of_cite(cite: Cite) -> Variant:
    reference = cite.reference
    return Variant(reference.name, reference.citations, reference.year, cite.bench)


def of_judgment(info: DocInfo) -> Variant:
    header = info.header
    return Variant(
        header.title, header.citations, None, header.bench,
        "stored", header.court, header.date, info.digest,
    )  # fmt: skip


def of_register(header: Header) -> Variant:
    return Variant(
        header.title, header.citations, None, None, "register", header.court, header.date
    )


def as_reference(variant: Variant) -> Reference:
    return Reference(variant.name, variant.citations, (), year=variant.year)


def number(variant: Variant) -> int:
    return number_of(msgspec.msgpack.encode(variant))


def by_number(store: Store, numbers: Iterable[int]) -> dict[int, VariantRow]:
    return {row.number: row for row in store.variants_with(numbers)}


def weight(row: VariantRow) -> int:
    """Copies of a judgment count once."""
    if row.variant.origin != "reference":
        return HEADER_WEIGHT
    return 1 if len(row.sources) == 1 else len({*row.sources.values()})


def is_undated(variant: Variant) -> bool:
    """Whether it is a reference by name alone."""
    return variant.origin == "reference" and not variant.citations and not variant.year


def slug(text: str) -> str:
    return "-".join(_SLUG_WORD.findall(text.lower()))


@lru_cache(maxsize=65536)
def citation_key(citation: str) -> int:
    """The key of all that print this citation, which may also be given as its slug."""
    return number_of(f"citation:{slug(citation)}")


def new_row(variant: Variant) -> VariantRow:
    """As yet printed by no judgment."""
    keys = {*map(citation_key, variant.citations), *_offered_keys(variant)}
    sought, pair = list[int](), 0
    if variant.origin == "reference" and variant.name:
        sought = _title_numbers(reference_keys(as_reference(variant)), variant)
        pair = number_of(f"pair:{name_pair(variant.name)}")
        keys.add(seekers_key(pair) if is_undated(variant) else pair)
    elif variant.origin == "stored" and variant.date:  # it seeks its row in the register
        sought = [number_of(f"day:{variant.date}")]
    keys.update(map(seekers_key, sought))
    return VariantRow(
        number(variant), variant, tuple(sorted(keys)), tuple(sorted(sought)), pair, {}
    )


def new_rows(variants: Iterable[Variant]) -> list[VariantRow]:
    return list(map(new_row, variants))


def dependent_keys(row: VariantRow) -> list[int]:
    """The keys of the variants whose joins may change when this one comes or goes."""
    cited = list(map(citation_key, row.variant.citations))
    # The rest of a header's keys are those that it offers, which are slow to work out again.
    offered = (
        [row.pair] if row.pair else set(row.keys).difference(cited, map(seekers_key, row.sought))
    )
    return [*cited, *map(seekers_key, offered)]


def seekers_key(key: int) -> int:
    """The key of the variants that look under another key, and are not found under it."""
    return key ^ 0x5BD1E9955BD1E995


def _offered_keys(variant: Variant) -> list[int]:
    """The keys under which a header is sought."""
    if variant.origin == "reference":
        return []
    keys = _title_numbers(title_keys(variant.header), variant)
    if variant.origin == "register" and variant.date:
        keys.append(number_of(f"day:{variant.date}"))
    return keys


def _title_numbers(keys: Iterable[str], variant: Variant) -> list[int]:
    return [number_of(f"title:{key}") for key in keys if key not in variant.citations]
