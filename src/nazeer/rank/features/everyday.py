"""Candidates and features for everyday wording: by matters, the catalogue and the encoder."""

import numpy as np

from nazeer.index import encoder
from nazeer.index.analyser import tokens
from nazeer.index.bm25 import Query
from nazeer.index.hash_table import Table, distinct, is_among
from nazeer.kernels import F32, I64
from nazeer.rank import background, catalogue_index, cited_provisions
from nazeer.rank.hybrid import is_one_passage
from nazeer.rank.matter_index import matter_index
from nazeer.rank.query import query_of
from nazeer.rank.retrieve import Evidence
from nazeer.rank.statute_cache import StoredStatutes
from nazeer.rank.wording import is_personal, windows
from nazeer.store.protocol import Scored, Store
from nazeer.text.sentences import sentences

_STORY_CHARACTERS = (200, 500)
"""A text is no story up to the first length, and wholly one from the second."""
_SENTENCE_CHARACTERS = 10_000
_NO_MATTER = 0.005
"""Added to each provision's chance by the matters, since no list of them is complete."""


class EverydayQuery:
    """A story is matched whole and window by window: the first row of each table is the whole."""

    def __init__(
        self, store: Store, statutes: StoredStatutes, evidence: Evidence, *, use_encoder: bool
    ) -> None:
        self._catalogue = catalogue = catalogue_index.catalogue()
        settings = evidence.settings
        text = cited_provisions.without(evidence.situation.english, evidence.mentions)
        parts = windows(text, settings)
        whole = (
            query_of(tokens(text).terms, evidence.fitted) if evidence.mentions else evidence.query
        )
        # A short text is its own only window, so its one row serves as both.
        shorter = parts if len(parts) > 1 else []
        queries = [whole, *(query_of(tokens(each).terms, evidence.fitted) for each in shorter)]
        self._story = story = float(np.interp(len(text), _STORY_CHARACTERS, (0, 1))) * is_personal(
            text
        )
        """How far it is someone's own story. Its details mislead the catalogue, but not matters."""
        discount = story * settings.background_discount
        queries = [background.discount_words(each, discount) for each in queries]
        bm25 = np.array([catalogue.scores(each) for each in queries])
        self._words = _mixed(
            bm25 / bm25.max(axis=1, keepdims=True).clip(1e-9), settings.window_share
        )
        self._strength = bm25[0] / _size(whole)
        found = [_top(Scored(catalogue.provision_ids, self._words), 0, settings.by_catalogue)]
        self.encoded: Scored | None = None
        """Each provision's cosine with the query, if the encoder was used."""
        vectors = None
        # The encoder finds something near to any string, so some word must be a known one.
        if use_encoder and len(whole.keys) and (bm25.any() or len(evidence.voters)):
            vectors = background.discount_meaning(_vectors(parts, evidence), discount)
            others, stored = statutes.vectors(store)
            cosines = np.hstack([vectors @ catalogue_index.vectors().T, vectors @ stored.T])
            mixed = _mixed(cosines, settings.window_share).round(4)
            self.encoded = Scored(np.append(catalogue.provision_ids, others), mixed)
            found.append(_top(self.encoded, settings.least_cosine, settings.by_catalogue))
        chances, share = (
            _matter_chances(queries, vectors, evidence, story),
            np.float32(settings.window_share),
        )
        self.matter_chances: F32 = (1 - share) * chances[0] + share * _windows(chances).mean(axis=0)
        index = matter_index()
        raised = _windows(chances).max(axis=0) >= settings.raised_by_window
        raised |= _by_sentence(text, evidence) >= settings.raised_by_sentence
        self.raised: I64 = distinct(index.provision_ids[index.cites[raised].argmax(axis=1)])
        """The first provision of each matter that some window or sentence is clearly about."""
        self.by_matter = Scored(index.provision_ids, self.matter_chances @ index.cites)
        self.proposed = np.concatenate(
            [*found, self.raised, _top(self.by_matter, 0.01, settings.by_catalogue)]
        )
        # Votes count for more if the query is in legal wording, or the catalogue matches poorly.
        # Lay wording matches witnesses' stories, whose judgments vote for murder whatever is asked.
        catalogue_match = float(bm25[0].max()) / max(float(whole.weights.sum()), 1e-6)
        self._vote_trust = np.float32(
            _legal_wording(store, evidence) ** 2 * _on_point(evidence) / (catalogue_match + 0.2)
        )

    def features(self, candidates: Table, votes: F32) -> dict[str, F32]:
        size, places = len(candidates.keys), candidates.find(self._catalogue.provision_ids)
        ids, chances = self.by_matter
        rows = {
            "trusted votes": votes * self._vote_trust,
            "catalogue": _scatter(size, places, self._words, 0),
            "catalogue strength": _scatter(size, places, self._strength, 0),
            "commonness": _scatter(size, places, self._catalogue.commonness, 0),
            "matter": np.log1p(_scatter(size, candidates.find(ids), chances, 0) / _NO_MATTER),
        }
        rows["matter's Act"] = _scatter(size, places, self._by_act(), 0)
        if self.encoded:
            ids, cosines = self.encoded
            rows["encoder"] = _scatter(size, candidates.find(ids), cosines, float(cosines.mean()))
        # Each signal may count for more or less in a story than in a brief question.
        story = rows["story"] = np.full(size, self._story, np.float32)
        return rows | {f"story's {name}": row * story for name, row in rows.items()}

    def _by_act(self) -> F32:
        """For each entry, how far the matters point to its Act."""
        catalogue, (ids, chances) = self._catalogue, self.by_matter
        own = _scatter(len(catalogue.acts), catalogue.table.find(ids), chances, 0)
        by_act = np.sqrt(np.bincount(catalogue.acts, own).clip(max=1))
        return np.array(by_act[catalogue.acts], np.float32)


def _matter_chances(
    queries: list[Query], vectors: F32 | None, evidence: Evidence, story: float = 0
) -> F32:
    """How much of each text is about each matter. What is left over is about none of them."""
    index, settings = matter_index(), evidence.settings
    words = np.array([index.by_words(each) / _size(each) for each in queries])
    odds = settings.matters_by_words if vectors is None else settings.matters_with_encoder
    log_odds = odds.words * words + odds.commonness * index.log_commonness - odds.none
    log_odds += story * odds.story
    named = is_among(index.provision_ids, evidence.named_provisions)
    log_odds += settings.matter_named * index.cites[:, named].max(axis=1, initial=0)
    if vectors is not None:
        log_odds += odds.meaning * index.by_meaning(vectors)
    # Without the encoder, a matter that shares no word with the query has nothing to rest on.
    powers = np.exp(log_odds.clip(max=60)) * ((words > 0) | (vectors is not None))
    return np.array(powers / (1 + powers.sum(axis=1, keepdims=True)), np.float32)


def _by_sentence(text: str, evidence: Evidence) -> F32:
    """Each matter's best chance in any one sentence, by words alone. A question may be brief."""
    said = sentences(text[:_SENTENCE_CHARACTERS]) or [text]
    queries = [query_of(tokens(each).terms, evidence.fitted) for each in said]
    best: F32 = _matter_chances(queries, None, evidence).max(axis=0)
    return best


def _size(query: Query) -> np.float32:
    """What a text's BM25 scores grow with, as its words mostly miss any one entry."""
    return np.float32(max(float(query.weights.sum()), 1e-6) ** 0.5)


def _vectors(parts: list[str], evidence: Evidence) -> F32:
    """Of the whole, then of each window. A gloss loses much, so the Hindi itself is added to it."""
    situation, meaning = evidence.situation, evidence.meaning
    if meaning and parts == [situation.text] and is_one_passage(situation.text):
        vectors = meaning.vector[None]
    else:
        vectors = encoder.encode(parts)
    if len(parts) > 1:
        vectors = np.vstack([vectors.mean(axis=0), vectors])
    if situation.gloss is not None:
        vectors += encoder.encode([situation.text])
    return np.array(vectors / np.linalg.norm(vectors, axis=1, keepdims=True), np.float32)


def _windows(table: F32) -> F32:
    return table[1:] if len(table) > 1 else table


def _mixed(table: F32, window_share: float) -> F32:
    """Each column's value for the whole story, mixed with that for its best window."""
    return np.array(
        (1 - window_share) * table[0] + window_share * _windows(table).max(axis=0), np.float32
    )


def _on_point(evidence: Evidence) -> float:
    """If the query names provisions, the share of the vote cast by judgments that cite one."""
    if not evidence.named_provisions:
        return 1.0
    applied = evidence.applied
    edges = np.flatnonzero(is_among(applied.targets, evidence.named_provisions))
    voters = distinct(applied.starts.searchsorted(edges, "right") - 1)
    return float(evidence.vote_weights[voters].sum())


def _legal_wording(store: Store, evidence: Evidence) -> float:
    """The share of the query's pairs of words that occur in over one judgment in a thousand.

    A smaller collection lacks many usual pairs too, so there a missing pair gets some credit.
    """
    thousands = store.stats().cases / 1000
    usual = evidence.doc_freqs[evidence.query.keys & 1 == 0] > thousands
    share = np.count_nonzero(usual) / len(usual) if len(usual) else 1.0
    return share + (1 - share) * evidence.settings.unseen_pair_credit * max(1 - thousands, 0)


def _top(provisions: Scored, floor: float, count: int) -> I64:
    """The ids of the best `count` above a floor, and of any that tie with the last."""
    ids, scores = provisions
    above = (scores > floor).nonzero()[0]
    if len(above) > count:
        above = above[scores[above] >= np.sort(scores[above])[-count]]
    return ids[above]


def _scatter(size: int, places: I64, values: F32, default: float) -> F32:
    """A row with each value at its place. Values whose place is -1 are dropped."""
    row = np.full(size + 1, default, np.float32)
    row[places] = values
    return row[:-1]
