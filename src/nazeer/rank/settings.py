"""The default ranker's hand-set numbers, and how each was chosen. Fitted ones are in weights.py.

BM25's K1 and B are in index/bm25.py, because the stores apply them.
"""

from msgspec import Struct


class Settings(Struct, frozen=True):
    # Chosen by comparing values on AILA's 40 test queries, so AILA's figure leans high.
    voters: int = 200
    """How many of the most similar judgments vote."""
    rank_offset: int = 3
    """A vote weighs 1 / (rank_offset + rank)."""
    own_vote: float = 0.3
    """The share of its vote that a judgment gives to itself."""

    # Compared on the mined queries, where other values gained .01 MAP or less.
    window_terms: int = 64
    """The length of the windows by which a draft is also matched."""
    reranked: int = 40
    """How many of a draft's top cases are scored again by the phrases that they share with it."""

    # For authorities. Compared on mined queries, where reading 100 voters gained .005 or less.
    read_for_short: int = 20
    """How many voters are read for the words around their citations, for a short query."""
    read_for_long: int = 10
    voter_half_life: float = 5.0
    """A voter this many years older than the latest counts half, among the recent votes."""
    cases_for_authorities: int = 40
    """How many of the best stored cases bring their score to the ranking of authorities."""
    best_case_ranks: tuple[int, ...] = (3, 7)
    """The best stored cases rank at least here. One that nobody cites yet may be the answer."""

    # The rest were set by hand, with no recorded comparison. Lengths leave out stop words.
    short_terms: int = 90
    """A query shorter than this is short."""
    very_short_terms: int = 40
    """Up to this length only the short-query model counts. It fades out by short_terms."""
    draft_terms: int = 600
    """A query at least this long is a draft."""
    most_windows: int = 80
    cases_per_window: int = 10
    named_provision_weight: float = 6.0
    """The query weight of citing a provision that the query names, where a word weighs 1."""
    like_terms: int = 300
    """How many terms of a `like` judgment join the query."""
    like_weight: float = 3.0
    """Their total weight as a multiple of the query's own, since few judgments share most."""
    short_text_boost: float = 4.0
    """For a short query, the added weight of text. Votes alone lift famous, off-topic cases."""
    short_provision_boost: float = 6.0
    """For a short query, the added weight of citing the provisions that it suggests."""
    near_copy: float = 3.0
    """A case whose "text" feature reaches this nearly is the query, and may outrank a named one."""
    by_text: int = 200
    """How many stored statutes become candidates by their text."""
    by_catalogue: int = 40
    """How many provisions become candidates by the catalogue's words, and again by the encoder."""
    least_cosine: float = 0.3
    """Below this similarity the encoder proposes nothing."""
    least_known_terms: int = 20
    """The classifier proposes provisions only if it knows this many of the query's terms."""
    least_log_odds: float = -5.0
    """Below this the classifier proposes nothing."""
    unseen_pair_credit: float = 0.55
    """How far an empty collection counts a pair of words that it lacks as usual legal wording."""
    quoted_share: float = 0.12
    """A statute whose text matches this share of the query is quoted by it, and ranks first."""
    best_text_share: float = 0.04
    """From this share, the statute that matches best ranks at least at best_text_rank."""
    best_text_rank: int = 8
    most_voted_rank: int = 7
    """With a short query or few voters, the provision with most votes ranks at least here."""

    # When a result gives each source as a reason. These do not change the order.
    text_reason: float = 0.03
    catalogue_reason: float = 0.5
    classifier_reason: float = -1.0
    classifier_no_reason: float = -4.0


SETTINGS = Settings()
