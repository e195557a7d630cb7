"""How many judgments each value of a filter would leave."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from nazeer.library.results import Counts
from nazeer.rank.filters import index_filter_of
from nazeer.records import Filters, Header
from nazeer.store.protocol import Store

_BENCHES = (2, 3, 5, 7, 9)


def counts(store: Store, filters: Filters) -> Counts:
    """Each filter's values are counted under the other filters, so that it can be changed."""

    def passing(**changes: int | None) -> list[int]:
        limits, _ = index_filter_of(store, replace(filters, **changes))
        docs: list[int] = store.docs_matching((), limits).tolist()
        return docs

    def headers(**changes: None) -> list[Header]:
        return [info.header for info in store.doc_infos(passing(**changes)).values()]

    benches = {size: len(passing(bench=size)) for size in _BENCHES}
    return Counts(
        total=len(passing()),
        court=_commonest(header.court for header in headers(court=None)),
        judge=_commonest(judge for header in headers(judge=None) for judge in header.judges),
        bench={size: number for size, number in benches.items() if number},
        outcome=_commonest(header.outcome for header in headers(outcome=None)),
    )


def _commonest(values: Iterable[str | None]) -> dict[str, int]:
    uses = Counter(filter(None, values))
    return dict(sorted(uses.items(), key=lambda each: (-each[1], each[0])))
