"""A provision's leading authorities: those on which the judgments that apply it rely."""

from msgspec.structs import replace

from nazeer.cite.scan import Scan
from nazeer.index.analyser import tokens
from nazeer.index.provisions import filter_keys
from nazeer.law import catalogue
from nazeer.law.acts import label, with_clause
from nazeer.rank.authorities import rank_authorities
from nazeer.rank.cases import rank_cases
from nazeer.rank.contract import NOTHING, AuthorityRanking, Ranking, Situation
from nazeer.rank.features.contexts import ContextCache
from nazeer.rank.retrieve import QueryKind, retrieve
from nazeer.rank.weights import shipped
from nazeer.records import Provision
from nazeer.store.protocol import NO_FILTER, IndexFilter, Store


def leading(
    store: Store, provision: Provision, depth: int, index_filter: IndexFilter = NO_FILTER
) -> Ranking:
    """A search for its name and heading, in which only judgments that cite it have a say."""
    act, number = provision.act, provision.number
    name = label(act, with_clause(number, provision.clause))
    text = f"{name}. {catalogue.heading_of(act, number) or ''}"
    cites = Scan([replace(provision, text="", start=0, end=0)], [], [])
    situation = Situation(text, tokens(text).terms, index_filter, cites=cites)
    # As for facts, many judgments' reliance matters more than any one matching passage.
    evidence = retrieve(store, situation, QueryKind.FACTS, shipped())
    if not len(evidence.voters):
        return Ranking(authorities=AuthorityRanking(NOTHING))
    cases, _ = rank_cases(store, evidence, evidence.settings.cases_for_authorities)
    applying = IndexFilter(index_filter.before, terms=(filter_keys(provision),))
    return Ranking(
        query=evidence.query,
        authorities=rank_authorities(store, evidence, cases, ContextCache(), depth, applying),
    )
