"""What the variants of one case say of it, taken together: its key, name, citations and bench."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from nazeer.authorities.clusters import Cluster, series_of
from nazeer.authorities.keys import citation_order, key_by_name
from nazeer.authorities.name_words import index_words
from nazeer.authorities.neighbours import by_strength
from nazeer.authorities.variants import is_undated, slug, weight
from nazeer.cite.cases.name_similarity import compare_names
from nazeer.cite.cases.reporters import report_of
from nazeer.law.courts import SUPREME_COURT, court_of_series
from nazeer.store.authorities import AuthorityInfo, VariantRow, number_of
from nazeer.text.titles import tidy_name

_MOST_NAMES = 6
_CONSTITUTION_BENCH = 5
_SAME_NAME = 0.7


def profiles(cluster: Cluster) -> Iterator[tuple[AuthorityInfo, list[VariantRow]]]:
    """The authority that a cluster makes, with its variants.

    Two stored judgments that are not copies are never one authority, even under one citation. The
    one whose title fits them better takes the references, and the other stands alone.
    """
    rows = sorted(cluster.rows, key=by_strength)
    by_original = defaultdict(list)
    for row in sorted(rows, key=lambda row: (bool(row.copy_of), -len(row.variant.citations))):
        if row.variant.origin == "stored":
            by_original[min(row.sources.values())].append(row)
    main, *others = list(by_original.values()) or [[]]
    if others:
        main, *others = sorted(by_original.values(), key=lambda own: -_fit(own[0], rows))
    for own in others:
        alone = Cluster()
        for row in own:
            alone.add(row)
        yield _profile(alone, own, own), own
    apart = {row.number for own in others for row in own}
    rows = [row for row in rows if row.number not in apart]
    yield _profile(cluster, rows, main), rows


def _fit(stored: VariantRow, rows: Sequence[VariantRow]) -> float:
    title = stored.variant.name or ""
    named = [(row.variant.name, weight(row)) for row in rows if row.variant.origin != "stored"]
    return sum(votes * compare_names(name, title).mean for name, votes in named if name)


def _profile(
    cluster: Cluster, rows: Sequence[VariantRow], stored: Sequence[VariantRow]
) -> AuthorityInfo:
    listed = [row for row in rows if row.variant.origin == "register"]
    headers = [row.variant for row in (*stored, *listed)]
    own = tuple(dict.fromkeys(each for header in headers for each in header.citations))
    claims = cluster.main_claims().values()
    # A header may be misprinted too, but the courts overrule it only in the series that they use.
    by_series = {series_of(each): each for each in reversed(own)}
    by_series |= {series_of(claim.citation): claim.citation for claim in claims}
    citations = tuple(sorted(by_series.values(), key=citation_order))
    names = _names(rows)
    name = names[0] if names else None
    date = next((header.date for header in headers if header.date), None)
    year = date.year if date else cluster.year()[0]
    # Citing courts' citations come first, so that the key stays when the text is added.
    won = [claim for claim in claims if claim.won]
    cited = [c for c in won if any(row.variant.origin == "reference" for row in c.rows)]
    if won:
        key = slug(min((claim.citation for claim in cited or won), key=citation_order))
    else:
        key = key_by_name(name, year, (stored or rows)[0].number)
    citers = {o for r in rows if r.variant.origin == "reference" for o in r.sources.values()}
    return AuthorityInfo(
        number=number_of(key),
        key=key,
        name=name,
        citations=citations,
        year=year,
        date=date,
        court=next((h.court for h in headers if h.court), None) or _court(cluster, citations),
        bench=_bench(rows),
        doc=min(stored[0].sources.values()) if stored else None,
        listed=bool(listed),
        own_citations=own,
        names=names,
        words=index_words(names),
        popularity=len(citers),
    )


def _names(rows: Sequence[VariantRow]) -> tuple[str, ...]:
    """The usual name, then the headers' titles, then other names by how often they are used."""
    uses: dict[str, int] = defaultdict(int)
    titles, sure = [], set()
    for row in rows:
        if printed := row.variant.name:
            name = tidy_name(printed)
            is_title = row.variant.origin != "reference"
            titles += [name] * is_title
            # A title in capitals has lost the case of its initials and acronyms.
            uses[name] += (
                (1 if row.variant.origin == "register" else 3) if is_title else 2 * weight(row)
            )
            if not is_undated(row.variant):
                sure.add(name)
    if len(uses) < 2:
        return tuple(uses)
    # One court's use of a name with no citation or year may be of another case altogether.
    uses = {name: votes if name in sure or votes > 2 else 0 for name, votes in uses.items()}
    ordered = sorted(uses, key=lambda name: (-uses[name], len(name), name))
    ordered = [name for name in ordered if not _has_a_neighbour(name, ordered[0], titles)]
    full = [name for name in ordered if " v. " in name or name in titles][:1]
    usual = [name for name in full if 2 * uses[name] >= uses[ordered[0]] or titles] or ordered[:1]
    return tuple(dict.fromkeys([*usual, *titles, *ordered]))[:_MOST_NAMES]


def _has_a_neighbour(name: str, commonest: str, titles: Sequence[str]) -> bool:
    """As in "Alpha and Gamma v. Delta", where Alpha is the short name of another case."""
    first, versus, second = name.partition(" v. ")
    _, joint, rest = first.partition(" and ")
    if not (versus and joint) or name == commonest or name in titles:
        return False
    if " and " in commonest.replace("&", "and").partition(" v. ")[0]:
        return False
    return compare_names(f"{rest} v. {second}", commonest).worst >= _SAME_NAME


def _court(cluster: Cluster, citations: Sequence[str]) -> str | None:
    if cluster.is_supreme():
        return SUPREME_COURT
    return next(filter(None, (court_of_series(report_of(c).series) for c in citations)), None)


def _bench(rows: Sequence[VariantRow]) -> int | None:
    """The size that most courts state. "Constitution Bench" backs any stated size from five up."""
    sizes: dict[int, int] = defaultdict(int)
    constitution = 0
    for row in rows:
        if (bench := row.variant.bench) == "constitution":
            constitution += weight(row)
        elif isinstance(bench, int):
            if row.variant.origin == "stored":
                return bench
            sizes[bench] += weight(row)
    if constitution:
        large = [size for size in sizes if size >= _CONSTITUTION_BENCH]
        sizes[max(large, key=lambda s: (sizes[s], -s), default=_CONSTITUTION_BENCH)] += constitution
    size, votes = max(sizes.items(), key=lambda each: each[1], default=(0, 0))
    return size if 2 * votes > sum(sizes.values()) else None
