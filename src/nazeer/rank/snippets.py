"""The passages of a judgment to show for a situation: its rule, and the best match to the facts."""

from functools import cache

import numpy as np
from msgspec.structs import replace

from nazeer.index.analyser import word_offsets
from nazeer.index.bm25 import Query, idf
from nazeer.index.hash_table import Table, distinct
from nazeer.kernels import F32, F64, I32, I64, Kernel, Matrix, Out
from nazeer.rank.query import find_hits
from nazeer.read.reading import Reading, whole_sentences
from nazeer.records import Voice, voice_at
from nazeer.results import Passage
from nazeer.store.protocol import Store
from nazeer.text.sentences import Span
from nazeer.text.words import WORD

PASSAGES = 2
_LONGEST, _MOST_SENTENCES = 900, 6
_TRIED = 30
_MOST_MARKED = 40
_TRUST = 0.8
"""The log odds of being the rule are scaled by this, since they know nothing of the question."""
_MATCH_ODDS = 1.8
"""What matching the situation best adds to a sentence's log odds of being the rule."""
_RULE_WORTH = 0.4
"""What each step in those odds adds to a match, so that reasons beat a recital of the question."""
_DAMPING = 0.65
"""Matches are raised to this power: the first few terms say more than the last."""
_CONTEXT = 0.7
"""How much of a sentence's match carries over to the next."""
_WEAKEST = 0.05
"""A match is not shown if it scores less than this share of the best."""
_NEIGHBOUR, _RULE_NEIGHBOUR = 0.3, 0.02
"""A neighbouring sentence is taken in if it scores this share of the best one."""
_WORTH: dict[Voice | None, float] = {"court": 1, "concurrence": 0.7, None: 0.6, "quoted": 0.4}
_OTHERS_WORTH = 0.3
"""What a match is worth in each voice. Counsel's or a dissent's words are no authority."""


class PassageFinder:
    def __init__(self, store: Store, query: Query) -> None:
        self._table = Table(query.keys)
        doc_freqs = store.doc_freqs("cases", query.keys)
        weights = query.weights * idf(doc_freqs, store.stats().cases)
        self._weights: F32 = np.where(doc_freqs > 0, weights, np.float32(0))
        words = np.sort(self._weights[query.keys & 1 == 1])[::-1][:_MOST_MARKED]
        least = max(float(words[-1]), 1e-9) if len(words) else 1.0
        self._marked = np.append(self._weights >= least, False)

    def __call__(self, reading: Reading, quoted: F64 | None = None) -> list[Passage]:
        """The rule first. `quoted` counts the later judgments that quote each segment.

        The headnote or the header is used only if nothing else matches.
        """
        offsets, hits = self._hits(reading.text)
        marked = offsets[self._marked[hits[:, 0]]]
        matches = self._matches(reading.bounds, offsets, hits)
        odds = _TRUST * reading.odds_given(quoted)
        passages = []
        # A sentence that does not match is shown only if it is more likely the rule than not.
        context = _in_context(matches)
        odds_here = np.where(
            (matches > 0) | (odds + context > 0), odds + _MATCH_ODDS * context, -np.inf
        )
        if rule := _rule(reading, odds_here):
            passages.append(replace(_passage(reading, rule, marked), holding=True))
        worth = matches * np.exp(_RULE_WORTH * np.clip(odds - odds.max(initial=-50), -4, 0))
        if match := _match(reading, worth, rule):
            passages.append(_passage(reading, match, marked))
        if not matches.any() and len(marked):
            line = whole_sentences(reading.text, marked.item(-1), marked.item(-1))
            # A line in capitals is of the cause title, which a result shows already.
            if not (passages and reading.text[slice(*line)].isupper()):
                passages.append(_passage(reading, line, marked))
        return passages

    def relevance(self, text: str) -> tuple[float, list[Span]]:
        """The weight of the query's distinct terms in a sentence or two, and the words to mark."""
        offsets, hits = self._hits(text)
        weight = float(self._weights[distinct(hits[hits >= 0].astype(np.int64))].sum())
        words = (WORD.match(text, at) for at in offsets[self._marked[hits[:, 0]]].tolist())
        marks = [word.span() for word in words if word]
        return weight / max(len(text) / (_LONGEST / 3), 1) ** 0.5, marks

    def _hits(self, text: str) -> tuple[I64, I32]:
        """Each word's offset, with the places in the query of it and of its pair."""
        terms, offsets = word_offsets(text.encode(errors="replace"))
        return offsets, find_hits(terms, self._table)

    def _matches(self, bounds: I32, offsets: I64, hits: I32) -> F64:
        """The weight of the distinct terms in each segment, as a share of the most."""
        scores, counted = np.zeros(len(bounds) - 1), np.full(len(self._weights), -1, np.int32)
        _add_matches(bounds, offsets, hits, self._weights, counted, scores)
        scores /= np.sqrt(np.maximum(np.diff(bounds) / (_LONGEST / 2), 1))
        scores /= scores.max(initial=1e-9)
        scores **= _DAMPING
        return scores


def _in_context(matches: F64) -> F64:
    """A conclusion often leaves its subject to the sentences before it."""
    context = matches.copy()
    for step in (1, 2):
        context[step:] = np.maximum(context[step:], _CONTEXT**step * matches[:-step])
    return context


def _rule(reading: Reading, odds: F64) -> Span | None:
    """The run of sentences most likely to hold the rule."""
    chances = np.exp(odds - odds.max(initial=-50))
    best: tuple[float, Span | None] = (0, None)
    for at in np.argsort(-chances, kind="stable")[:_TRIED].tolist():
        if chances[at] * _MOST_SENTENCES <= best[0]:
            break
        if _reachable(reading, chances, at) > best[0] and reading.may_state_rule(at):
            first, last = _grown(reading, chances, at, _RULE_NEIGHBOUR)
            total = float(chances[first : last + 1].sum())
            best = (total, reading.span(first, last)) if total > best[0] else best
    return best[1]


def _reachable(reading: Reading, chances: F64, at: int) -> float:
    """The most that a run of sentences around this one could score."""
    near = slice(max(at + 1 - _MOST_SENTENCES, 0), at + _MOST_SENTENCES)
    return float(chances[near] @ (reading.lines[near] == reading.lines[at]))


def _match(reading: Reading, matches: F64, rule: Span | None) -> Span | None:
    """The run of sentences outside the rule that matches best, allowing for whose they are."""
    starts = reading.bounds[:-1]
    worths = np.array([_WORTH.get(each.voice, _OTHERS_WORTH) for each in reading.voices] or [0])
    scores = (
        matches * worths[np.searchsorted([each.end for each in reading.voices], starts, "right")]
    )
    if rule:
        scores[(starts < rule[1]) & (reading.bounds[1:] > rule[0])] = -1
    for at in np.argsort(-scores, kind="stable")[:_TRIED].tolist():
        if scores[at] <= _WEAKEST * bool(rule):
            break
        if reading.is_prose(at):
            return reading.span(
                *_grown(reading, _in_context(scores) * (scores >= 0), at, _NEIGHBOUR)
            )
    return None


def _grown(reading: Reading, scores: F64, at: int, least: float) -> tuple[int, int]:
    """The first and last segment, after taking in good neighbours in the same line and voice."""
    first = last = at
    bounds, voice = reading.bounds, voice_at(reading.voices, reading.bounds.item(at))

    @cache
    def may_join(each: int) -> bool:
        return (
            0 <= each < len(scores)
            and scores[each] >= least * scores[at]
            and reading.lines[each] == reading.lines[at]
            and voice_at(reading.voices, bounds.item(each)) == voice
            and reading.is_prose(each)
        )

    for _ in range(_MOST_SENTENCES - 1):
        beside = [
            each
            for each in (last + 1, first - 1)
            if may_join(each) and bounds[max(each, last) + 1] - bounds[min(each, first)] <= _LONGEST
        ]
        if not beside:
            break
        best = max(beside, key=lambda each: scores[each])
        first, last = min(first, best), max(last, best)
    return first, last


def _passage(reading: Reading, span: Span, marked: I64) -> Passage:
    """An endless sentence is cut down to where most of the marked words are."""
    start, end = span
    inside = marked[(marked >= start) & (marked < end)]
    if end - start > 2 * _LONGEST:
        ahead = inside.searchsorted(inside + _LONGEST // 3) - np.arange(len(inside))
        at = inside.item(ahead.argmax()) if len(inside) else start
        first, last = whole_sentences(reading.text, at, at)
        start, end = max(start, first), min(end, last)
    words = (WORD.match(reading.text, at, end) for at in inside.tolist() if start <= at < end)
    return reading.exactly(start, end, [word.span() for word in words if word])


@Kernel
def _add_matches(
    bounds: I32, offsets: I64, hits: Matrix[I32], weights: F32, counted: Out[I32], scores: Out[F64]
) -> None:
    """`counted` takes the last segment in which each term was met."""
    segment = -1
    for at in range(len(offsets)):
        while segment + 1 < len(scores) and bounds[segment + 1] <= offsets[at]:
            segment += 1
        for term in (hits[at, 0], hits[at, 1]):
            if term >= 0 and counted[term] != segment:
                counted[term] = segment
                scores[segment] += weights[term]
