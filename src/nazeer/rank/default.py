"""The default ranker: the judgments most like the situation vote for what they cite."""

import numpy as np

from nazeer.compiled import F32, I64
from nazeer.index.store import NO_LIMITS, Limits, Scored, Store
from nazeer.index.table import Table
from nazeer.rank import encoder, provisions
from nazeer.rank.case_signals import case_signals
from nazeer.rank.contract import NOTHING, Depth, Ranking, Situation, Voters
from nazeer.rank.evidence import VOTERS, Evidence, gather, summed
from nazeer.rank.fitted import Fitted, shipped
from nazeer.rank.model import LOWEST, Signals, leaders
from nazeer.rank.provision_signals import PLAIN_TERMS, provision_signals
from nazeer.rank.provisions import lift

_ON_TOPIC, _APPLIES = 4.0, 6.0
"""For a few words, text counts for more: votes alone would lift famous cases on other topics."""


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
    cases, cited = NOTHING, None
    if depth.cases and (len(evidence.voters) or evidence.named_cases):
        likely = ranking.provisions if short else None
        signals, ties, cited = case_signals(store, situation, evidence, fitted)
        scores = _weigh(signals, evidence, fitted, likely)
        cases = _order(
            store, situation.limits, evidence, Scored(signals.items, scores), ties, depth.cases
        )
    handles, scores = ranking.provisions
    top = Scored(handles[: depth.statutes], scores[: depth.statutes])
    voters, named = Voters(evidence.voters, cited, evidence.applied), tuple(evidence.named_cases)
    return Ranking(cases, top, voters, named, ranking.name, ranking.basis)


def _weigh(signals: Signals, evidence: Evidence, fitted: Fitted, likely: Scored | None) -> F32:
    """`likely` is given for a few words: the provisions that they suggest."""
    model = fitted.weights.models["draft" if "best window" in signals.names else "cases"]
    scores = model(signals, familiar=evidence.is_full and likely is None)
    if likely is not None:
        share, voters = signals.row("share of best"), len(evidence.voters)
        scores[:voters] += _APPLIES * _applying(evidence, likely) * share[:voters]
        scores += _ON_TOPIC * np.log(share + 0.01)
    if evidence.named_cases:  # first, unless the situation is all but a copy of another judgment
        named = Table(np.array(evidence.named_cases)).find(signals.items) >= 0
        if named.any():
            lift(
                scores,
                named.nonzero()[0],
                scores[~named & (signals.row("text") < 3)].max(initial=LOWEST / 2),
            )
    return scores


def _order(
    store: Store, limits: Limits, evidence: Evidence, candidates: Scored, ties: I64, depth: int
) -> Scored:
    docs, scores = candidates
    if limits != NO_LIMITS:
        scores[~store.allowed(docs, limits)] = LOWEST
    top = leaders(scores, ties, depth)
    docs, scores = docs[top], scores[top]
    if depth > max(len(docs), VOTERS):  # whatever else matches follows, by its text alone
        rest = evidence.match.top(depth, limits).docs
        rest = rest[Table(docs).find(rest) < 0][: depth - len(docs)]
        falling = scores.min(initial=0) - np.arange(1, len(rest) + 1, dtype=np.float32) / 100
        docs, scores = np.concatenate([docs, rest]), np.concatenate([scores, falling])
    return Scored(docs, scores)


def _applying(evidence: Evidence, likely: Scored) -> F32:
    """How far each voter turns on the provisions that a few words suggest.

    Lay wording finds its provision more surely than it finds the courts' own words.
    """
    handles, scores = likely.docs[:5], likely.scores[:5]
    chances = np.exp(scores - scores.max(initial=LOWEST / 2))
    chances = np.append(chances / max(chances.sum(), 1), 0)
    applied = evidence.applied
    each = chances[Table(handles).find(applied.targets)] * np.log1p(np.abs(applied.mentions))
    voters = np.arange(len(evidence.voters)).repeat(np.diff(applied.starts))
    return summed(voters, each, len(evidence.voters))
