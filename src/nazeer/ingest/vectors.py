"""Giving each stored judgment its vectors."""

import os
import time
from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np

from nazeer.index import encoder, gist
from nazeer.index.vectors import quantised
from nazeer.records import Judgment, Progress
from nazeer.store.protocol import Store, Writer

_BATCH = 32
_COMMIT_SECONDS = 10.0
"""How much work a crash can cost."""
_STAGE = "Encoding judgments"


def encode_after_add(writer: Writer, progress: Progress) -> None:
    if encoder.installed() and os.environ.get("NAZEER_VECTORS") != "later":
        encode_missing(writer, progress)


def encode_missing(writer: Writer, progress: Progress) -> int:
    """Commits as it goes, so that searches gain at once and it resumes. Returns how many."""
    docs, due = writer.without_vectors(), time.monotonic() + _COMMIT_SECONDS
    for start in range(0, len(docs), _BATCH):
        try:
            progress(_STAGE, start, len(docs))
            vectors = vectors_of(writer, docs[start : start + _BATCH])
        except KeyboardInterrupt:
            writer.commit()
            raise
        writer.set_vectors(vectors)
        if time.monotonic() > due:
            writer.commit()
            due = time.monotonic() + _COMMIT_SECONDS
    if docs:
        writer.commit()
        progress(_STAGE, len(docs), len(docs))
    return len(docs)


def vectors_of(store: Store, docs: Sequence[int]) -> Mapping[int, bytes]:
    texts, vocabulary = store.texts(docs), encoder.vocabulary()
    passages = {
        doc: gist.passages(texts[doc].decode(), info.document.body, vocabulary)
        for doc, info in store.doc_infos(docs).items()
        if isinstance(info.document, Judgment)
    }
    rows = quantised(encoder.encode([each for own in passages.values() for each in own]))
    spans = pairwise(np.cumsum([0, *map(len, passages.values())]))
    return {doc: rows[a:b].tobytes() for doc, (a, b) in zip(passages, spans, strict=True)}
