"""A case whose text is not stored, as the judgments that cite it show it."""

from msgspec.structs import asdict

from nazeer.authorities.citers import by_citer
from nazeer.authorities.describe import describe
from nazeer.authorities.statements import SHOWN_STATEMENTS, with_statements
from nazeer.citator import citing
from nazeer.citator.results import ShownAuthority
from nazeer.rank import build_results
from nazeer.rank.filters import NO_FILTERS
from nazeer.store.protocol import Store


def show_authority(store: Store, number: int, page: slice) -> ShownAuthority:
    authority = with_statements(store, describe(store, [number]), SHOWN_STATEMENTS)[number]
    citers = by_citer(store, store.links_to_authorities([number]))
    return ShownAuthority(
        **asdict(authority),
        also_named=store.authorities([number])[number].names[1:],
        cited_by=tuple(store.ids([links[0].citing for links in citers])),
        citing=citing.citing(store, citers[page]),
        offset=page.start,
        citations_by_year=citing.by_year(store, citers),
        scope=build_results.scope(store, NO_FILTERS),
    )
