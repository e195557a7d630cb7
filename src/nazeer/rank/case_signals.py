"""What speaks for each case."""

import math

import numpy as np

from nazeer.compiled import F32, I64
from nazeer.index.store import Store
from nazeer.index.table import Table
from nazeer.rank.contract import Situation
from nazeer.rank.evidence import VOTERS, Evidence, summed
from nazeer.rank.fitted import Fitted
from nazeer.rank.model import Signals
from nazeer.rank.query import full_score, query_of

DRAFT_TERMS = 600
"""From this many words, stop words apart, a situation is also matched window by window."""
_WINDOW, _MOST_WINDOWS, _PER_WINDOW = 96, 160, 10
_OWN_VOTE = 0.3


def case_signals(
    store: Store, situation: Situation, evidence: Evidence, fitted: Fitted
) -> tuple[Signals, I64]:
    """Also each candidate's tie-breaker. Some candidates may lie outside the limits."""
    voters, scores, limits = evidence.voters, evidence.scores, situation.limits
    is_draft = len(situation.terms) >= DRAFT_TERMS
    # A judgment that the situation names votes as the most similar does.
    named = np.array(evidence.named_cases, np.int64)
    named = named[store.allowed(named, evidence.voting)] if len(named) else named
    say = evidence.votes
    if len(named):
        share = np.full(len(named), (say[0] if len(say) else 1) / len(named) ** 0.5, np.float32)
        voters, say = np.concatenate([voters, named]), np.concatenate([say, share])
    more = []
    if limits != evidence.voting:
        more.append(evidence.match.top(VOTERS, limits).docs)
    if is_draft:
        found, margins = _windows(store, situation, evidence, fitted)
        more.append(found)
    cited = store.cited(voters)
    table = Table(np.concatenate([voters, cited.targets, *more]))
    size, docs = len(table.keys), table.keys
    own, targets = table.places[: len(voters)], table.places[len(voters) :][: len(cited.targets)]
    degrees = cited.starts[1:] - cited.starts[:-1]
    shares = (say / np.sqrt(np.maximum(degrees, 1), dtype=np.float32)).repeat(degrees)
    own_say, cited_say = summed(own, say, size), summed(targets, shares, size)
    sources, text = own.repeat(degrees), evidence.match.scores(docs)
    ties, citers = store.traits(docs, limits.before)
    ladder = scores.tolist() or [1.0]
    best, tenth, last = ladder[0], ladder[:10][-1], ladder[-1] * evidence.is_full
    ones = np.ones(size, np.float32)
    values = {
        "text": (text - last) / tenth,
        "share of best": text / best,
        "own vote": np.log(own_say + 5e-4),
        "citers' votes": np.log(cited_say + 1e-3),
        "votes": np.log(_OWN_VOTE * own_say + cited_say + 1e-4),
        "similar citers": np.log1p(np.bincount(targets, minlength=size), dtype=np.float32),
        "cites similar": np.log(summed(sources, own_say[targets], size) + 3e-3),
        "often cited": np.log1p(citers),
        # The same for every candidate: they tell the network how far to trust the others.
        "lead of the best": ones * math.log(best / tenth),
        "crowding": ones * (last / tenth),
        "voters' citations": ones * math.log(float(say @ degrees) + 0.1),
        "voters' fame": ones * math.log(float(own_say @ citers) + 0.1),
    }
    if is_draft:
        places = table.places[len(table.places) - len(found) :]
        peak = np.zeros(size, np.float32)
        np.maximum.at(peak, places, margins)
        values["best window"] = np.sqrt(peak)
        values["all windows"] = summed(places, margins**2, size) ** np.float32(0.25)
        values["window votes"] = np.log(summed(targets, peak[sources], size) + 3e-3)
    return Signals(docs, values), ties


def _windows(
    store: Store, situation: Situation, evidence: Evidence, fitted: Fitted
) -> tuple[I64, F32]:
    """Each window's best judgments, and by how much they stand out from its also-rans.

    So each issue in a draft finds its own authorities, however little of the draft it takes up.
    """
    terms, cases = situation.terms, store.census().cases
    step = max(_WINDOW // 2, len(terms) // _MOST_WINDOWS)
    docs, margins = [], []
    for start in range(0, len(terms) - step, step):
        query = query_of(terms[start : start + 2 * step], fitted)
        found, scores = store.match("cases", query).top(_PER_WINDOW, evidence.voting)
        floor = scores[-1] if len(scores) == _PER_WINDOW else np.float32(0)
        docs.append(found)
        margins.append((scores - floor) / np.float32(full_score(query, cases)))
    return np.concatenate(docs), np.concatenate(margins)
