"""The default ranker: the judgments most like the situation vote for what they cite."""

import numpy as np

from nazeer.compiled import F32
from nazeer.index.store import NO_LIMITS, Scored, Store
from nazeer.index.table import Table
from nazeer.rank import encoder, provisions
from nazeer.rank.case_signals import case_signals
from nazeer.rank.contract import NOTHING, Depth, Ranking, Situation
from nazeer.rank.evidence import VOTERS, Evidence, gather, summed
from nazeer.rank.fitted import Fitted, shipped
from nazeer.rank.provision_signals import PLAIN_TERMS, provision_signals

_OFF_TOPIC, _LAST = 0.15, 100
"""For a few words, a case under this share of the best text score goes last, however famous."""
_APPLIES = 2.0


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
    cases = NOTHING
    if depth.cases and (len(evidence.voters) or evidence.named_cases):
        likely = ranking.provisions if short else None
        cases = _cases(store, situation, evidence, fitted, likely, depth.cases)
    top = Scored(*(each[: depth.statutes] for each in ranking.provisions))
    named = tuple(evidence.named_cases)
    return ranking._replace(cases=cases, provisions=top, similar=evidence.voters, named_cases=named)


def _cases(
    store: Store, situation: Situation, evidence: Evidence, fitted: Fitted, likely: Scored | None,
    depth: int,
) -> Scored:  # fmt: skip
    signals, ties = case_signals(store, situation, evidence, fitted)
    docs, limits = signals.items, situation.limits
    model = fitted.weights.models["draft" if "best window" in signals.values else "cases"]
    scores = model(signals, familiar=evidence.is_full and likely is None)
    if likely is not None:
        scores[: len(evidence.voters)] += _APPLIES * _applying(store, evidence, likely)
        scores[signals.values["share of best"] < _OFF_TOPIC] -= _LAST
    if evidence.named_cases:  # first, unless the situation is all but a copy of another judgment
        named = Table(np.array(evidence.named_cases)).find(docs) >= 0
        rival = scores[~named & (signals.values["text"] < 3)].max(initial=-_LAST)
        provisions.lift(scores, named, rival)
    if limits != NO_LIMITS:
        allowed = store.allowed(docs, limits)
        docs, scores, ties = docs[allowed], scores[allowed], ties[allowed]
    if len(docs) > depth:
        kept = (scores >= np.sort(scores)[-depth]).nonzero()[0]
        docs, scores, ties = docs[kept], scores[kept], ties[kept]
    order = np.lexsort((ties, -scores))[:depth]
    docs, scores = docs[order], scores[order]
    if depth > max(len(docs), VOTERS):  # whatever else matches follows, by its text alone
        rest = evidence.match.top(depth, limits).docs
        rest = rest[Table(docs).find(rest) < 0][: depth - len(docs)]
        falling = scores.min(initial=0) - np.arange(1, len(rest) + 1, dtype=np.float32) / 100
        docs, scores = np.concatenate([docs, rest]), np.concatenate([scores, falling])
    return Scored(docs, scores)


def _applying(store: Store, evidence: Evidence, likely: Scored) -> F32:
    """How far each voter turns on the provisions that a few words suggest.

    Lay wording finds its provision more surely than it finds the courts' own words.
    """
    handles, scores = likely.docs[:5], likely.scores[:5]
    chances = np.exp(scores - scores.max(initial=-_LAST))
    chances = np.append(chances / max(chances.sum(), 1), 0)
    applied = store.applied(evidence.voters)
    each = chances[Table(handles).find(applied.targets)] * np.log1p(np.abs(applied.mentions))
    voters = np.arange(len(evidence.voters)).repeat(np.diff(applied.starts))
    return summed(voters, each, len(evidence.voters))
