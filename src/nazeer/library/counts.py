"""How many judgments each value of a filter would leave."""

from collections import Counter
from collections.abc import Iterable
from functools import cache

from msgspec.structs import replace

from nazeer.library.results import Counts
from nazeer.rank.filters import index_filter_of
from nazeer.records import Filters, Header
from nazeer.store.protocol import Store


def counts(store: Store, filters: Filters) -> Counts:
    """Each filter's values are counted under the other filters, so that it can be changed."""

    @cache
    def passing(filters: Filters) -> list[Header]:
        docs = store.docs_matching((), index_filter_of(store, filters)[0])
        return [info.header for info in store.doc_infos(docs.tolist()).values()]

    def without(name: str) -> list[Header]:
        return passing(replace(filters, **{name: None}))

    return Counts(
        total=len(passing(filters)),
        court=_commonest(header.court for header in without("court")),
        judge=_commonest(judge for header in without("judge") for judge in header.judges),
    )


def _commonest(values: Iterable[str | None]) -> dict[str, int]:
    uses = Counter(filter(None, values))
    return dict(sorted(uses.items(), key=lambda each: (-each[1], each[0])))
