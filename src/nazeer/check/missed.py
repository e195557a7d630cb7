"""The authorities and provisions that bear on a draft, and that it does not cite."""

from collections.abc import Sequence
from contextlib import nullcontext

from msgspec.structs import replace

from nazeer.check.results import CheckedCase, CheckedProvision
from nazeer.cite.scan import Scan
from nazeer.rank import build_results
from nazeer.rank.authority_results import read_now
from nazeer.rank.contract import Depth, Ranker, Ranking, Situation
from nazeer.rank.filters import NO_FILTERS
from nazeer.rank.search import search
from nazeer.rank.statute_cache import StatuteCache
from nazeer.results import Results
from nazeer.store.protocol import Store


def missed(
    store: Store,
    statute_cache: StatuteCache,
    ranker: Ranker,
    text: str,
    found: Scan,
    cases: Sequence[CheckedCase],
    provisions: Sequence[CheckedProvision],
    top: int,
) -> Results:
    """The best `top` of each, with their passages read."""
    if not top:
        return Results((), (), build_results.scope(store, NO_FILTERS))

    def rank(store: Store, situation: Situation, depth: Depth) -> Ranking:
        return ranker(store, situation._replace(cites=found), depth)

    ids = {each.id for each in cases}
    keys = {each.authority.key for each in cases if each.authority}
    names = {(each.act, each.number) for each in provisions}
    names |= {(other.act, other.number) for each in provisions for other in each.corresponds_to}
    wanted = top + max(len(keys), len(names))
    results = search(
        store, lambda: nullcontext(store), statute_cache, rank, text, wanted, NO_FILTERS, ()
    )
    stored = [c for c in results.cases if not c.named and ids.isdisjoint((c.id, *c.copies))]
    statutes = [each for each in results.statutes if (each.act, each.number) not in names]
    authorities = [each for each in results.authorities if not (each.named or each.key in keys)]
    return replace(
        results,
        authorities=tuple(map(read_now, authorities[:top])),
        cases=tuple(replace(case, passages=tuple(case.passages)) for case in stored[:top]),
        statutes=tuple(statutes[:top]),
    )
