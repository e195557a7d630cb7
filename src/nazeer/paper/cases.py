"""The case runs' parts: an encoder for the collection, and each judgment's cosine under it."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from nazeer.paper import training
from nazeer.paper.cache import Arrays, fingerprint, load_arrays, save_arrays
from nazeer.paper.cleaned import Cleaned
from nazeer.paper.entities import clean_situation
from nazeer.paper.options import Options
from nazeer.paper.sent2vec import Sent2Vec
from nazeer.paper.sentences import Encoder, direction
from nazeer.records import Progress

Scores: TypeAlias = NDArray[np.float64]
Score: TypeAlias = Callable[[str], Scores]

REVISION = 1
"""Raised with any change to how texts are split or models trained, so that caches are redone."""


class Cases:
    """Judgments with entities removed. Each method gives a situation's cosine with each."""

    def __init__(self, cleaned: Cleaned, options: Options, progress: Progress) -> None:
        self._cleaned, self._options, self._progress = cleaned, options, progress
        self._content = fingerprint(REVISION, cleaned.distinct)
        self._training = fingerprint(self._content, options.seed, options.threads == 1)

    def by_fasttext(self) -> Score:
        from nazeer.paper.fasttext import FastText, FastTextTrainer

        model = FastText(*self._train("FastText", FastTextTrainer))
        return self._cosines("FastText", model, self._training)

    def by_trained_sent2vec(self) -> Score:
        from nazeer.paper.sent2vec_trainer import Sent2VecTrainer

        words, weights = self._train("Sent2Vec", Sent2VecTrainer)
        model = Sent2Vec(words, weights["sources"], len(weights["sources"]) - len(words))
        return self._cosines("Sent2Vec", model, self._training)

    def by_pretrained(self, model: Sent2Vec, path: Path) -> Score:
        # Hashing up to 23 GB would take longer than the search.
        file = (str(path.resolve()), path.stat().st_size, path.stat().st_mtime_ns)
        return self._cosines("pretrained", model, fingerprint(self._content, file))

    def _train(
        self, name: str, trainer: Callable[[training.Tokens, int, int], training.Trainer]
    ) -> tuple[dict[str, int], Arrays]:
        return training.trained(
            trainer,
            self._cleaned.texts(self._cleaned.distinct),
            self._cleaned.path.with_name(f"{name}.npz"),
            self._training,
            seed=self._options.seed,
            threads=self._options.threads,
            progress=self._progress,
        )

    def _cosines(self, name: str, model: Encoder[Any], key: str) -> Score:
        distinct = self._cleaned.distinct
        path = self._cleaned.path.with_name(f"{name}-judgments.npz")
        if saved := load_arrays(path, key):
            judgments = saved["vectors"]
        else:
            judgments = np.empty((len(distinct), model.size), np.float32)
            for n, text in enumerate(self._cleaned.texts(distinct)):
                judgments[n] = direction(model, text)
                self._progress(f"Encoding judgments ({name})", n + 1, len(distinct))
            save_arrays(path, key, {"vectors": judgments})
        rows = np.searchsorted(distinct, self._cleaned.keys)

        def cosines(situation: str) -> Scores:
            query = direction(model, clean_situation(situation))
            scores: Scores = (judgments @ query)[rows].astype(np.float64)
            return scores

        return cosines
