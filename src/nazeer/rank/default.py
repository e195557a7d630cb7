"""The default ranker: the judgments most like the situation vote for what they cite."""

from functools import partial

from nazeer.rank.authorities import rank_authorities
from nazeer.rank.cases import rank_cases
from nazeer.rank.closeness import are_close
from nazeer.rank.contract import NOTHING, Depth, Ranking, Situation, Voters
from nazeer.rank.features.contexts import ContextCache
from nazeer.rank.language import in_english
from nazeer.rank.loose_citations import scan_question
from nazeer.rank.provisions import provision_name, rank_provisions
from nazeer.rank.retrieve import Evidence, query_kind, retrieve
from nazeer.rank.settings import SETTINGS, Settings
from nazeer.rank.statute_cache import StatuteCache
from nazeer.rank.weights import Fitted, shipped
from nazeer.store.protocol import Scored, Store


def default(
    store: Store,
    situation: Situation,
    depth: Depth,
    statute_cache: StatuteCache,
    fitted: Fitted | None = None,
    settings: Settings = SETTINGS,
    context_cache: ContextCache | None = None,
) -> Ranking:
    situation, understood, refusal = in_english(store, situation)
    if refusal:
        return Ranking(notes=(refusal,))
    situation = situation._replace(cites=situation.cites or scan_question(situation.english))
    if not depth.authorities:
        return first_stages(store, situation, depth, statute_cache, fitted, settings)[1]
    deeper = depth._replace(cases=max(depth.cases, settings.cases_for_authorities))
    evidence, ranking = first_stages(store, situation, deeper, statute_cache, fitted, settings)
    docs, scores = ranking.cases
    cache = context_cache or ContextCache()
    return ranking._replace(
        cases=Scored(docs[: depth.cases], scores[: depth.cases]),
        authorities=rank_authorities(store, evidence, ranking.cases, cache, depth.authorities),
        understood=understood,
    )


def first_stages(
    store: Store,
    situation: Situation,
    depth: Depth,
    statute_cache: StatuteCache,
    fitted: Fitted | None = None,
    settings: Settings = SETTINGS,
) -> tuple[Evidence, Ranking]:
    """Find the voters, and rank provisions and stored cases."""
    kind = query_kind(situation, settings)
    evidence = retrieve(store, situation, kind, fitted or shipped(), settings)
    if depth.statutes:
        statutes = statute_cache.get(store)
        provisions, bases = rank_provisions(store, statutes, evidence, max(depth.statutes, 10))
    else:
        provisions, bases = NOTHING, ()
    if depth.cases and (len(evidence.voters) or evidence.named_cases):
        cases, cited = rank_cases(store, evidence, depth.cases)
    else:
        cases, cited = NOTHING, None
    return evidence, Ranking(
        cases=cases,
        provisions=Scored(provisions.docs[: depth.statutes], provisions.scores[: depth.statutes]),
        voters=Voters(evidence.voters, cited, evidence.applied),
        named_cases=tuple(evidence.named_cases),
        name=partial(provision_name, evidence),
        basis=bases,
        named_provisions=evidence.named_provisions,
        query=evidence.query,
        are_close=partial(are_close, evidence),
    )
