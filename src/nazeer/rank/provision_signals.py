"""What speaks for each provision."""

import numpy as np

from nazeer.compiled import F32, I32, I64, Kernel
from nazeer.index.store import Store
from nazeer.index.table import Table, slot_of
from nazeer.rank.contract import NO_DOCS, Situation
from nazeer.rank.evidence import Evidence
from nazeer.rank.fitted import Fitted
from nazeer.rank.held import held
from nazeer.rank.lay import Lay
from nazeer.rank.model import Signals
from nazeer.rank.query import full_score

PLAIN_TERMS = 90
"""Below this many words, stop words apart, the catalogue and the encoder have a say."""
_LEAST_KNOWN, _LEAST_ODDS = 20, -5.0
"""The statistics propose a provision only from this many known terms, at these log-odds."""
_UNLISTED_ODDS = -8.0
_BY_TEXT = 200

_NAMES = (
    "votes", "reliance", "close votes", "text", "listed", "statistics", "base rate",
    "votes if listed", "OWN VOTES", "ONLY CROSSED", "NAMED",
)  # fmt: skip
"""Those in capitals are not weighed: they tell why a provision is a candidate."""
_VOTES, _RELIANCE, _CLOSE, _TEXT, _LISTED, _ODDS, _BASE, _IF_LISTED, _OWN, _CROSSED = range(10)
_FLOORS = np.array([[3e-3], [3e-4]], np.float32)


def provision_signals(
    store: Store, situation: Situation, evidence: Evidence, fitted: Fitted,
    *, short: bool, encoding: bool,
) -> Signals:  # fmt: skip
    applied, statistics = evidence.applied, fitted.statistics
    odds, known = statistics.log_odds(evidence.query.keys, evidence.counts)
    texts, text_scores = _by_text(store, evidence, _BY_TEXT)
    parts = [applied.targets, texts]
    if known >= _LEAST_KNOWN:
        parts.append(statistics.handles[odds > _LEAST_ODDS])
    if lay := Lay(store, situation, evidence, fitted, encoding=encoding) if short else None:
        parts.append(lay.proposed)
    if named := evidence.named_provisions:
        parts.append(np.fromiter(named, np.int64))
    candidates = Table(np.concatenate(parts))
    handles, places = candidates.keys, candidates.places
    table = np.zeros((len(_NAMES), len(handles)), np.float32)
    _tally(
        table, len(handles), handles, places, len(places), applied.starts, applied.mentions,
        evidence.votes, len(evidence.votes), evidence.closeness, text_scores, len(texts),
        *held(store).table.parts,
    )  # fmt: skip
    _consult(table, len(handles), handles, *statistics.table.parts, odds, statistics.base)
    np.log(table[:2] + _FLOORS, out=table[:2])
    np.multiply(table[_LISTED], table[_VOTES], out=table[_IF_LISTED])
    if named:
        table[-1][places[-len(named) :]] = 1
    signals = Signals(handles, _NAMES, table)
    return signals.plus(lay.signals(candidates, table[_CLOSE])) if lay else signals


@Kernel
def _tally(
    table: F32, size: int, handles: I64, places: I64, proposals: int, starts: I64, mentions: F32,
    votes: F32, voters: int, closeness: float, text_scores: F32, texts: int,
    held_slots: I32, held_mask: int, held_handles: I64,
) -> int:  # fmt: skip
    """`places` has the candidate of each edge, then of each text, then of other proposals."""
    for voter in range(voters):
        say = votes[voter]
        for edge in range(starts[voter], starts[voter + 1]):
            at = places[edge]
            table[_VOTES * size + at] += say
            table[_RELIANCE * size + at] += say * say * np.sqrt(abs(mentions[edge]))
            table[_OWN * size + at] += say * (mentions[edge] > 0)
    for at in range(size):
        table[_CLOSE * size + at] = np.sqrt(table[_VOTES * size + at] * np.float32(closeness))
    # The counterpart of a cited provision is listed only if it has some claim of its own.
    for edge in range(starts[voters]):
        at = places[edge]
        if mentions[edge] < 0 and not table[_OWN * size + at]:
            slot = slot_of(handles[at], held_slots, held_mask, held_handles)
            table[_CROSSED * size + at] = not held_slots[slot]
    for proposal in range(starts[voters], proposals):
        table[_CROSSED * size + places[proposal]] = 0
    for text in range(texts):
        at = _TEXT * size + places[starts[voters] + text]
        table[at] = max(table[at], text_scores[text])
    return 0


@Kernel
def _consult(
    table: F32, size: int, handles: I64, slots: I32, mask: int, listed: I64, odds: F32, base: F32
) -> int:
    for at in range(size):
        row = slots[slot_of(handles[at], slots, mask, listed)]
        table[_LISTED * size + at] = row > 0
        table[_ODDS * size + at] = odds[row - 1] if row else _UNLISTED_ODDS
        table[_BASE * size + at] = base[row - 1] if row else _UNLISTED_ODDS
    return 0


def _by_text(store: Store, evidence: Evidence, count: int) -> tuple[I64, F32]:
    """The handles of the held statutes that match best, and the share of the query that they do."""
    if not (statutes := store.census().statutes):
        return NO_DOCS, np.empty(0, np.float32)
    docs, scores = store.match("statutes", evidence.query).top(count)
    return store.traits(docs).ties, scores / np.float32(full_score(evidence.query, statutes))
