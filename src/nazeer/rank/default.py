"""The default ranker: the judgments most like the situation vote for what they cite."""

from nazeer.index.store import Scored, Store
from nazeer.rank import cases, encoder, provisions
from nazeer.rank.case_signals import case_signals
from nazeer.rank.contract import NOTHING, Depth, Ranking, Situation, Voters
from nazeer.rank.evidence import gather
from nazeer.rank.fitted import Fitted, shipped
from nazeer.rank.provision_signals import PLAIN_TERMS, provision_signals


def default(
    store: Store, situation: Situation, depth: Depth, fitted: Fitted | None = None
) -> Ranking:
    fitted, terms = fitted or shipped(), len(situation.terms)
    evidence, ranking = gather(store, situation, fitted), Ranking()
    short = terms < PLAIN_TERMS and not situation.like
    if depth.statutes or short:
        wanted, encoding = max(depth.statutes, 10), short and encoder.installed()
        signals = provision_signals(
            store, situation, evidence, fitted, short=short, encoding=encoding
        )
        scores = provisions.weigh(signals, terms, evidence, fitted)
        ranking = provisions.order(store, evidence, signals, scores, fitted, wanted)
    found, cited = NOTHING, None
    if depth.cases and (len(evidence.voters) or evidence.named_cases):
        signals, ties, cited = case_signals(store, situation, evidence, fitted)
        scores = cases.weigh(signals, evidence, fitted, ranking.provisions if short else None)
        found = cases.order(
            store, situation.limits, evidence, signals, scores, ties, fitted, depth.cases
        )
    handles, scores = ranking.provisions
    return Ranking(
        found,
        Scored(handles[: depth.statutes], scores[: depth.statutes]),
        Voters(evidence.voters, cited, evidence.applied),
        tuple(evidence.named_cases),
        ranking.name,
        ranking.basis,
        named_provisions=evidence.named_provisions,
        query=evidence.query,
    )
