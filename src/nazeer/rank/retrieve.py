"""The first stage of both tasks: what the situation names, and the judgments most like it."""

import re
from enum import Enum, auto
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from nazeer.authorities.resolve import trace
from nazeer.cite.scan import scan
from nazeer.index import encoder
from nazeer.index.analyser import analyser, key_groups, tokens
from nazeer.index.bm25 import Query, idf
from nazeer.index.hash_table import is_among
from nazeer.index.provisions import filter_keys
from nazeer.kernels import F32, I64, U8
from nazeer.rank import cited_provisions
from nazeer.rank.contract import Situation
from nazeer.rank.hybrid import HybridMatch, Meaning, situation_vector, word_unit
from nazeer.rank.query import IDF_EXPONENT, counted_query, full_score, joined, query_of
from nazeer.rank.settings import SETTINGS, Settings
from nazeer.rank.weights import Fitted
from nazeer.rank.wording import everyday_share
from nazeer.records import Header, Provision
from nazeer.store.protocol import NO_FILTER, Edges, IndexFilter, Match, Store
from nazeer.text.words import first_words

_NAME_OR_NUMBER = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+|\b\d+\b")
_FIRST_PERSON = re.compile(r"\b(?:I|(?i:i(?= (?:am|was|have|had|want))|me|my|we|our))\b")
_MAY_BE_FIRST_PERSON = frozenset({"i", "me", "my", "we", "our"})


class QueryKind(Enum):
    SHORT = auto()
    """A few sentences, often in lay words. The catalogue and the encoder help."""
    FACTS = auto()
    DRAFT = auto()
    """A pleading or a judgment, which is also matched window by window and by its phrases."""


class Evidence(NamedTuple):
    """All that the second stage needs, beside the store."""

    situation: Situation
    kind: QueryKind
    is_own_words: bool
    """It is short, or told in the first person, so its phrases are not those of any court."""
    fitted: Fitted
    settings: Settings
    query: Query
    """The situation's own words, without the terms added for named provisions and `like`."""
    counts: U8
    """How often each term of the query occurs."""
    doc_freqs: I64
    """How many judgments have each term of the query."""
    match: Match
    """By words and, where there are vectors, by meaning too. Its scores are on BM25's scale."""
    words: Match
    """By BM25 alone."""
    word_unit: float
    """What BM25 is divided by, to compare one query's scores with another's."""
    meaning: Meaning | None
    everyday_share: float
    """How far its wording is everyday and not a judgment's, from 0 to 1."""
    voter_filter: IndexFilter
    """Only `before` restricts who votes. The other filters restrict only the results."""
    voters: I64
    """The most similar judgments, best first."""
    scores: F32
    """Each voter's score in `match`."""
    vote_weights: F32
    """These fall with a voter's rank, and sum to 1."""
    applied: Edges
    """The provisions that the voters cite."""
    closeness: float
    """How much of the query the best judgment matches, from 0 to 1."""
    named_cases: list[int]
    named_provisions: dict[int, Provision]
    mentions: list[Provision]
    """Each mention of a provision, even one whose Act is unknown."""

    @property
    def has_all_voters(self) -> bool:
        """Whether there are as many voters as the networks were fitted with."""
        return len(self.voters) == self.settings.voters


def query_kind(situation: Situation, settings: Settings = SETTINGS) -> QueryKind:
    if len(situation.terms) < settings.short_terms and not situation.like:
        return QueryKind.SHORT
    return QueryKind.DRAFT if len(situation.terms) >= settings.draft_terms else QueryKind.FACTS


def retrieve(
    store: Store,
    situation: Situation,
    kind: QueryKind,
    fitted: Fitted,
    settings: Settings = SETTINGS,
) -> Evidence:
    found = situation.cites or scan(situation.text)
    provisions = [each for each in found.provisions if each.act]
    cases = trace(store, found.references, Header()) if found.references else ()
    reworded = cited_provisions.in_old_numbers(situation.english, provisions)
    own, counts = counted_query(
        situation.terms if reworded is None else tokens(reworded).terms, fitted
    )
    is_told = kind is not QueryKind.DRAFT and _is_told(situation.text, settings)
    is_own_words = (is_told or kind is QueryKind.SHORT) and not situation.like
    query = _for_own_words(own, situation.english, fitted, settings) if is_own_words else own
    for doc in situation.like:
        query = joined(query, _more_like(store, doc, own, fitted, settings))
    # The query's own terms come first, even when others are joined to them.
    doc_freqs = store.doc_freqs("cases", query.keys)
    unit = word_unit(query, doc_freqs, store.stats().cases)
    query = _with_provisions(query, provisions, settings) if provisions else query
    before = situation.index_filter.before
    words, voter_filter = store.match("cases", query), IndexFilter(before) if before else NO_FILTER
    match, (voters, scores) = words, words.top(settings.voters, voter_filter)
    best = scores[:1]
    weight = settings.meaning_weights["story" if is_told else kind.name.lower()]
    everyday = everyday_share(situation, settings)
    if kind is QueryKind.FACTS and not is_told:
        # In a judgment's own language, meaning added nothing to the words on the mined queries.
        weight *= everyday
    meaning = _meaning(store, situation, has_known_word=len(best) > 0) if weight else None
    if meaning:
        match = HybridMatch(store, words, meaning, weight * unit, settings.meaning_margin)
        voters, scores = match.top(settings.voters, voter_filter)
    return Evidence(
        situation=situation,
        kind=kind,
        is_own_words=is_own_words,
        fitted=fitted,
        settings=settings,
        query=own,
        counts=counts,
        doc_freqs=doc_freqs[: len(own.keys)],
        match=match,
        words=words,
        word_unit=unit,
        meaning=meaning,
        everyday_share=everyday,
        voter_filter=voter_filter,
        voters=voters,
        scores=scores,
        vote_weights=_vote_weights(len(voters), settings.rank_offset),
        applied=store.applied(voters),
        closeness=best.item(0) / full_score(query, store.stats().cases) if len(best) else 0.0,
        named_cases=list(dict.fromkeys(filter(None, cases))),
        named_provisions=cited_provisions.by_provision_id(provisions),
        mentions=found.provisions,
    )


def _is_told(text: str, settings: Settings) -> bool:
    """Whether someone tells it of themselves, or in Hindi."""
    least = settings.first_person * len(text.split())
    # Counting the words is far quicker than the pattern, and rules out most judgments.
    may_be = sum(map(_MAY_BE_FIRST_PERSON.__contains__, first_words(text.lower(), len(text))))
    is_first_person = may_be > least and len(_FIRST_PERSON.findall(text)) > least
    return is_first_person or encoder.reads_as_hindi(text)


def _for_own_words(query: Query, text: str, fitted: Fitted, settings: Settings) -> Query:
    """A rare word or pair that such a query shares with a judgment is more often an accident.

    Judgments write "Railway" and "University" as names. Here they count unless typed as names.
    """
    names = tokens(" ".join(_NAME_OR_NUMBER.findall(text))).terms
    discounts = fitted.words.weights.take(fitted.words.table.find(query.keys) + 1)
    weights = np.where(is_among(query.keys, names), discounts, np.float32(1))
    weights[query.keys & 1 == 0] = settings.own_words_pairs
    return Query(query.keys, weights, settings.own_words_idf_exponent)


def _meaning(store: Store, situation: Situation, *, has_known_word: bool) -> Meaning | None:
    # The encoder finds something near to any string, so some word must be a known one.
    is_read = has_known_word or encoder.reads_as_hindi(situation.text)
    if is_read and not situation.like and store.count_vectors() and encoder.installed():
        return Meaning.of(store, situation_vector(situation.text))
    return None


@cache
def _vote_weights(voters: int, rank_offset: int) -> F32:
    by_rank = 1 / (rank_offset + np.arange(voters))
    return np.array(by_rank / by_rank.sum(), np.float32)


def _with_provisions(query: Query, provisions: list[Provision], settings: Settings) -> Query:
    """Add terms that match the judgments citing these provisions, however they spell them."""
    keys = dict.fromkeys(key for p in provisions for key in _keys(p.act, p.number, p.clause))
    weights = np.full(len(keys), settings.named_provision_weight, np.float32)
    return Query(
        np.concatenate([query.keys, np.fromiter(keys, np.uint32)]),
        np.concatenate([query.weights, weights]),
        query.idf_exponent,
    )


@lru_cache(maxsize=1 << 12)
def _keys(act: str, number: str, clause: str | None) -> tuple[int, ...]:
    return tuple(next(key_groups([filter_keys(Provision(act, number, clause))])))


def _more_like(store: Store, doc: int, own: Query, fitted: Fitted, settings: Settings) -> Query:
    """A query of a judgment's top terms by tf-idf, preferring those that others also use."""
    keys, weights, _ = query_of(analyser().tokens(store.texts([doc])[doc]).terms, fitted)
    doc_freqs = store.doc_freqs("cases", keys)
    shared = np.where(doc_freqs > 1 + len(store.doc_infos([doc])[doc].copies), 1, 0.01)
    tf_idf = weights**2 * idf(doc_freqs, store.stats().cases) * shared
    top = np.argsort(-tf_idf, kind="stable")[: settings.like_terms]
    keys, weights = keys[top], weights[top]
    if len(own.keys) and len(keys):
        weights *= settings.like_weight * own.weights.sum() / weights.sum()
    return Query(keys, weights, IDF_EXPONENT)
