"""What speaks for each provision."""

import numpy as np

from nazeer.compiled import F32, I64
from nazeer.index.store import Store
from nazeer.index.table import Table
from nazeer.rank import encoder, plain
from nazeer.rank.contract import NO_DOCS, Situation
from nazeer.rank.evidence import Evidence, spread, summed
from nazeer.rank.fitted import Fitted
from nazeer.rank.held import held
from nazeer.rank.model import Signals
from nazeer.rank.query import full_score

PLAIN_TERMS = 90
"""Below this many words, stop words apart, the catalogue and the encoder have a say."""
_LEAST_KNOWN, _LEAST_ODDS = 20, -5.0
"""The statistics propose a provision only from this many known terms, at these log-odds."""
_UNLISTED_ODDS = -8.0
_BY_TEXT, _BY_CATALOGUE = 200, 40
_LEAST_COSINE = 0.3


def provision_signals(
    store: Store, situation: Situation, evidence: Evidence, fitted: Fitted,
    *, short: bool, encoding: bool,
) -> Signals:  # fmt: skip
    """The signals in capitals are not weighed: they tell why a provision is listed."""
    applied, statistics = store.applied(evidence.voters), fitted.statistics
    odds, known = statistics.log_odds(evidence.query.keys, evidence.counts)
    proposed = statistics.handles[odds > _LEAST_ODDS] if known >= _LEAST_KNOWN else NO_DOCS
    texts, text_scores = _by_text(store, evidence, _BY_TEXT)
    lay = _Lay(store, situation, evidence, encoding=encoding) if short else None
    named = np.fromiter(evidence.named_provisions, np.int64)
    parts = [applied.targets, texts, proposed, named, lay.proposed if lay else NO_DOCS]
    table = Table(np.concatenate(parts))
    size, cited = len(table.keys), table.places[: len(applied.targets)]
    say = spread(applied, evidence.votes)
    votes = summed(cited, say, size)
    reliance = summed(cited, say * say * np.sqrt(np.abs(applied.mentions)), size)
    text = np.zeros(size, np.float32)
    np.maximum.at(text, table.places[len(cited) : len(cited) + len(texts)], text_scores)
    own = summed(cited, say * (applied.mentions > 0), size)
    # The counterpart of a cited provision is listed only if it has some claim of its own.
    crossed = ((own == 0) & (held(store).table.find(table.keys) < 0)).astype(np.float32)
    crossed[table.places[len(cited) :]] = 0
    listed, log_votes = table.find(statistics.handles), np.log(votes + 3e-3)
    values = {
        "votes": log_votes,
        "reliance": np.log(reliance + 3e-4),
        "close votes": np.sqrt(votes * np.float32(evidence.closeness)),
        "statistics": _placed(size, listed, odds, _UNLISTED_ODDS),
        "base rate": _placed(size, listed, statistics.base, _UNLISTED_ODDS),
        "listed": (is_listed := _placed(size, listed, np.float32(1), 0)),
        "votes if listed": is_listed * log_votes,
        "text": text,
        "OWN VOTES": own,
        "ONLY CROSSED": crossed,
    }
    if lay:
        values |= lay.signals(table)
    return Signals(table.keys, values)


def _by_text(store: Store, evidence: Evidence, count: int) -> tuple[I64, F32]:
    """The handles of the held statutes that match best, and the share of the query that they do."""
    if not (statutes := store.census().statutes):
        return NO_DOCS, np.empty(0, np.float32)
    docs, scores = store.match("statutes", evidence.query).top(count)
    return store.traits(docs).ties, scores / np.float32(full_score(evidence.query, statutes))


def _placed(size: int, places: I64, values: F32 | np.float32, default: float) -> F32:
    """One more place than there are candidates, to take the values of those that are none."""
    placed = np.full(size + 1, default, np.float32)
    placed[places] = values
    return placed[:-1]


class _Lay:
    def __init__(
        self, store: Store, situation: Situation, evidence: Evidence, *, encoding: bool
    ) -> None:
        self._catalogue = catalogue = plain.catalogue()
        words = catalogue.scores(evidence.query)
        self._words = words / max(words.max(), np.float32(1e-9))
        found = [_leaders(catalogue.handles, words, 0)]
        self._meaning: tuple[I64, F32] | None = None
        # The encoder finds something near to any string, so some word must be a known one.
        if encoding and (words.any() or len(evidence.voters)):
            asked = encoder.encode([situation.text])[0]
            others, vectors = held(store).vectors(store)
            cosines = np.concatenate([plain.vectors() @ asked, vectors @ asked]).round(4)
            self._meaning = np.concatenate([catalogue.handles, others]), cosines
            found.append(_leaders(*self._meaning, _LEAST_COSINE))
        self.proposed = np.concatenate(found)

    def signals(self, table: Table) -> dict[str, F32]:
        size, places = len(table.keys), table.find(self._catalogue.handles)
        values = {
            "catalogue": _placed(size, places, self._words, 0),
            "commonness": _placed(size, places, self._catalogue.commonness, 0),
        }
        if self._meaning:
            handles, cosines = self._meaning
            values["encoder"] = _placed(size, table.find(handles), cosines, float(cosines.mean()))
        return values


def _leaders(handles: I64, scores: F32, floor: float) -> I64:
    least = np.partition(scores, -_BY_CATALOGUE)[-_BY_CATALOGUE]
    return handles[(scores >= least) & (scores > floor)]
