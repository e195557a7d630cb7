"""The paper's six runs, each a short recipe."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Protocol

import numpy as np
from msgspec import Struct

from nazeer.errors import UsageError
from nazeer.paper.bert import load_bert
from nazeer.paper.cache import locked
from nazeer.paper.cases import Cases, Score, Scores
from nazeer.paper.cleaned import clean
from nazeer.paper.entities import clean_situation
from nazeer.paper.options import PAPER_WEIGHTS, Options, parse_options
from nazeer.paper.phrases import PAPERS_EDITS, apply_edits, key_phrases, read_edits
from nazeer.paper.sent2vec_file import read_sent2vec
from nazeer.paper.statutes import Cosines, Statutes
from nazeer.records import Progress, no_progress

STAND_IN = (
    "A Sent2Vec model trained on this collection stands in for the paper's pretrained one. "
    "To use that, give --option sent2vec=FILE.bin."
)


class Corpus(Protocol):
    """The judgments of a collection, or its statutes. Every member is in the order of `digests`."""

    @property
    def digests(self) -> Sequence[str]:
        """Content hashes, sorted, so that no result depends on ids or on the order of files."""

    @property
    def ids(self) -> Sequence[str]: ...

    @property
    def names(self) -> Sequence[tuple[str | None, str | None]]:
        """Each statute's Act and number."""

    @property
    def cache(self) -> Path:
        """A folder inside the collection. Nothing from a situation is written to it."""

    def texts(self) -> Iterator[str]:
        """Each document's text. A statute's starts with its heading and a line feed."""


class Scorer(Struct, frozen=True):
    """Called with a situation, gives a score for each document of the corpus, in its order."""

    score: Score
    notes: tuple[str, ...] = ()
    """To be shown with the results."""

    def __call__(self, situation: str) -> Scores:
        return self.score(situation)


def sent2vec(corpus: Corpus, options: Options, progress: Progress) -> Scorer:
    if options.sent2vec:
        # Read first, so that a bad file is refused before the slow step.
        model = read_sent2vec(options.sent2vec)
        return Scorer(_cases(corpus, options, progress).by_pretrained(model, options.sent2vec))
    return Scorer(_cases(corpus, options, progress).by_trained_sent2vec(), (STAND_IN,))


def fasttext(corpus: Corpus, options: Options, progress: Progress) -> Scorer:
    return Scorer(_cases(corpus, options, progress).by_fasttext())


def vote(corpus: Corpus, options: Options, progress: Progress) -> Scorer:
    first, second = sent2vec(corpus, options, progress), fasttext(corpus, options, progress)
    a, b = options.weights or PAPER_WEIGHTS
    whose = "" if options.weights else ", as in the paper"
    note = f"The vote weights Sent2Vec {a:.2f} and FastText {b:.2f}{whose}."
    return Scorer(lambda text: a * first(text) + b * second(text), (*first.notes, note))


def bert_top2(corpus: Corpus, options: Options, progress: Progress) -> Scorer:
    return _by_phrases(corpus, options, progress, lambda c: c.largest * c.second)


def bert_mean(corpus: Corpus, options: Options, progress: Progress) -> Scorer:
    return _by_phrases(corpus, options, progress, lambda c: c.mean)


def bert_product(corpus: Corpus, options: Options, progress: Progress) -> Scorer:
    return _by_phrases(corpus, options, progress, lambda c: c.largest * c.second * c.mean)


_BERT_OPTIONS = ("bert", "pooling", "keep", "phrases")
RECIPES: dict[str, tuple[Callable[[Corpus, Options, Progress], Scorer], tuple[str, ...]]] = {
    "sent2vec": (sent2vec, ("sent2vec", "seed", "threads")),
    "fasttext": (fasttext, ("seed", "threads")),
    "vote": (vote, ("sent2vec", "weights", "seed", "threads")),
    "bert-top2": (bert_top2, _BERT_OPTIONS),
    "bert-mean": (bert_mean, _BERT_OPTIONS),
    "bert-product": (bert_product, _BERT_OPTIONS),
}
"""Each run's recipe, and the options that it takes."""


def build(
    name: str, corpus: Corpus, options: Mapping[str, str], progress: Progress = no_progress
) -> Scorer:
    """Do the slow steps that are not yet in the corpus's cache. Nothing is downloaded."""
    if name not in RECIPES:
        raise UsageError(f"'{name}' is not one of the paper's runs: {', '.join(RECIPES)}.")
    recipe, allowed = RECIPES[name]
    chosen = parse_options(options, allowed, f"The {name} ranker")
    if not corpus.digests:
        return Scorer(lambda situation: np.zeros(0))
    with locked(corpus.cache, progress):
        return recipe(corpus, chosen, progress)


def _cases(corpus: Corpus, options: Options, progress: Progress) -> Cases:
    cleaned = clean(corpus.digests, corpus.texts, corpus.cache / "judgments.sqlite", progress)
    return Cases(cleaned, options, progress)


def _by_phrases(
    corpus: Corpus, options: Options, progress: Progress, combine: Callable[[Cosines], Scores]
) -> Scorer:
    edits = read_edits(options.phrases or PAPERS_EDITS)
    bert = load_bert(options.bert, options.pooling)
    texts = list(corpus.texts())
    # A full stop keeps the heading's last phrase apart from the text's first.
    stopped = [text.replace("\n", ". ", 1) for text in texts]
    cleaned = clean(corpus.digests, stopped.__iter__, corpus.cache / "statutes.sqlite", progress)
    phrases = [key_phrases(text, options.keep) for text in cleaned.texts(cleaned.keys)]
    headings = [text.partition("\n")[0] for text in texts]
    unused = apply_edits(edits, phrases, corpus.ids, corpus.names, headings)
    statutes = Statutes(phrases, bert, corpus.cache / "phrases.sqlite", progress)
    notes: tuple[str, ...] = ()
    if options.phrases and unused:
        lines = ", ".join(str(edit.line) for edit in unused)
        notes = (f"These lines of {options.phrases} fit no statute in the collection: {lines}.",)

    def score(situation: str) -> Scores:
        return combine(statutes.cosines(key_phrases(clean_situation(situation), options.keep)))

    return Scorer(score, notes)
