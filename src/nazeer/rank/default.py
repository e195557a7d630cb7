"""The default ranker: the judgments most like the situation vote for what they cite."""

from nazeer.rank import cases, encoder, provisions
from nazeer.rank.contract import NOTHING, Depth, Ranking, Situation, Voters
from nazeer.rank.features.cases import case_features
from nazeer.rank.features.provisions import PLAIN_TERMS, provision_features
from nazeer.rank.retrieve import gather
from nazeer.rank.weights import Fitted, shipped
from nazeer.store.protocol import Scored, Store


def default(
    store: Store, situation: Situation, depth: Depth, fitted: Fitted | None = None
) -> Ranking:
    fitted, terms = fitted or shipped(), len(situation.terms)
    evidence, ranking = gather(store, situation, fitted), Ranking()
    short = terms < PLAIN_TERMS and not situation.like
    if depth.statutes or short:
        wanted, encoding = max(depth.statutes, 10), short and encoder.installed()
        features = provision_features(
            store, situation, evidence, fitted, short=short, encoding=encoding
        )
        scores = provisions.weigh(features, terms, evidence, fitted)
        ranking = provisions.order(store, evidence, features, scores, fitted, wanted)
    found, cited = NOTHING, None
    if depth.cases and (len(evidence.voters) or evidence.named_cases):
        features, ties, cited = case_features(store, situation, evidence, fitted)
        scores = cases.weigh(features, evidence, fitted, ranking.provisions if short else None)
        found = cases.order(
            store, situation.limits, evidence, features, scores, ties, fitted, depth.cases
        )
    provision_ids, scores = ranking.provisions
    return Ranking(
        found,
        Scored(provision_ids[: depth.statutes], scores[: depth.statutes]),
        Voters(evidence.voters, cited, evidence.applied),
        tuple(evidence.named_cases),
        ranking.name,
        ranking.basis,
        named_provisions=evidence.named_provisions,
        query=evidence.query,
    )
