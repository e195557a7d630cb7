"""The default ranker's hand-set numbers, and how each was chosen. Fitted ones are in weights.py.

BM25's K1 and B are in index/bm25.py, because the stores apply them.
"""

from msgspec import Struct, field


class MatterOdds(Struct, frozen=True):
    """The weights in the log-odds that a story is about one of the everyday matters."""

    meaning: float
    words: float
    commonness: float
    none: float
    """The score of its being about none of them."""
    story: float
    """Added for someone's own story, to make up for the discounting of its background."""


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
    read_for_short: int = 40
    """How many voters are read for the words around their citations, for a short query."""
    read_for_long: int = 10
    voter_half_life: float = 5.0
    """A voter this many years older than the latest counts half, among the recent votes."""
    cases_for_authorities: int = 40
    """How many of the best stored cases bring their score to the ranking of authorities."""
    shortlisted: int = 300
    """How many authorities the model chooses among."""
    best_case_ranks: tuple[int, ...] = (3, 7)
    """The best stored cases rank at least here. One that nobody cites yet may be the answer."""
    sure_case: float = -0.05
    """The best stored case ranks first if the case ranker gives it this log probability."""

    # Compared on benchmarks/known-judgments.tsv, and for facts and drafts on the mined queries.
    own_words_pairs: float = 0.3
    """For a query in someone's own words, what a pair weighs, where a word weighs 1."""
    own_words_idf_exponent: float = 0.8
    own_words_scale: float = 10.0
    """For such a query, the log odds that one word_unit of its match gives a case."""
    own_words_votes: float = 0.4
    """And the weight of the log of its votes, which decide between cases that match alike."""
    meaning_weights: dict[str, float] = field(
        default_factory=lambda: {"story": 2.8, "short": 1.2, "facts": 1.0, "draft": 0}
    )
    """What a cosine of 1 is worth, in word_units. For facts, as far as they are in plain words."""
    meaning_margin: float = 0.1
    """A judgment gains by meaning only if it is this much more similar than an average one."""
    close_by_words: dict[str, tuple[float, float]] = field(
        default_factory=lambda: {
            "own words": (0.8, 1.15),
            "facts": (0.44, 0.55),
            "draft": (0.65, 0.9),
        }
    )
    """The word_units of BM25 at which one of the top voters fits closely, and any judgment does."""
    close_by_both: dict[str, tuple[float, float]] = field(
        default_factory=lambda: {"own words": (1.3, 1.8), "facts": (1.15, 1.35)}
    )
    """The same with vectors, where close_meaning times the excess similarity is added."""
    close_meaning: float = 3.3
    close_voters: int = 20

    # Compared on the dev halves of benchmarks/stories.csv, forum.csv and situations.csv.
    story_window: int = 70
    """The length in words of the windows by which everyday wording is matched."""
    window_share: float = 0.6
    """How much the windows count, against the story as a whole."""
    background_discount: float = 0.75
    """The share of their weight that a story's relatives, money and dates lose."""
    matters_with_encoder: MatterOdds = MatterOdds(
        meaning=20, words=4, commonness=0.7, none=11.5, story=3
    )
    matters_by_words: MatterOdds = MatterOdds(
        meaning=0, words=10, commonness=0.5, none=7.5, story=0.5
    )
    formality: tuple[float, float] = (0.0, 0.8)
    """Words of a judgment less personal ones, in a hundred: everyday up to the first number, and
    not at all from the second."""

    # The rest were set by hand, with no recorded comparison. Lengths leave out stop words.
    short_terms: int = 90
    """A query shorter than this is short."""
    very_short_terms: int = 40
    """Up to this length only the everyday model counts, even for a judgment's wording."""
    most_story_windows: int = 16
    """A longer story has longer windows, since each is encoded."""
    matter_named: float = 3.0
    """Added to a matter's log-odds if the query names its first provision, and less for another."""
    sure_by_matter: float = 0.5
    """A provision that the matters make this likely ranks next to the best."""
    certain_by_matter: float = 0.9
    """One that they make this likely is close, and for a bare request ranks first."""
    ruled_out_by_matter: float = 0.01
    """And then one that they know of, but make less likely than this, is loose below it."""
    bare_terms: int = 4
    """A bare request, such as "I want maintenance", has at most this many terms."""
    raised_by_window: float = 0.25
    raised_by_sentence: float = 0.97
    raised_rank: int = 7
    """A matter that likely in a window or sentence has its first provision about here or above."""
    most_story_words: int = 3000
    close_chance: float = 0.2
    """A provision is a close fit if it is at least this likely to be one that an adviser cites."""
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
    first_person: float = 0.02
    """A query is someone's own story if this share of its words are "I", "my" and the like."""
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
    quoted_terms: int = 8
    """A shorter query shares its words with a statute by chance, so such a match counts less."""
    best_text_share: float = 0.04
    """From this share, the statute that matches best ranks at least at best_text_rank."""
    best_text_rank: int = 8
    most_voted_rank: int = 7
    """With a short query or few voters, the provision with most votes ranks at least here."""

    # When a result gives each source as a reason. These do not change the order.
    text_reason: float = 0.03
    matter_reason: float = 0.15
    catalogue_reason: float = 0.5
    classifier_reason: float = -1.0
    classifier_no_reason: float = -4.0


SETTINGS = Settings()
