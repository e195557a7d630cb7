"""One of the paper's runs as a ranker over a store."""

from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np

from nazeer.paper.rankers import build
from nazeer.rank.baselines import by_provision_id
from nazeer.rank.contract import Depth, Ranker, Ranking, Situation
from nazeer.rank.registry import PAPERS
from nazeer.records import Progress, Statute
from nazeer.store.entry import digest_of
from nazeer.store.protocol import Scored, Store


class _Corpus:
    def __init__(self, store: Store, docs: list[int], cache: Path) -> None:
        infos = store.doc_infos(docs)
        rows = []
        for info in infos.values():
            document = info.document
            if isinstance(document, Statute):
                lead, name = f"{document.heading or ''}\n", (document.act, document.number)
                digest = digest_of(f"{lead}{info.digest}".encode())
            else:
                lead, name, digest = "", (None, None), info.digest
            rows.append((digest, info.doc, lead, name))
        rows.sort(key=lambda row: row[0])
        self.digests = [row[0] for row in rows]
        self.names = [row[3] for row in rows]
        self.docs = [row[1] for row in rows]
        self.ids = store.ids(self.docs)
        self.originals = np.array([infos[doc].original for doc in self.docs], np.int64)
        self.cache, self._store, self._leads = cache, store, [row[2] for row in rows]

    def texts(self) -> Iterator[str]:
        for doc, lead in zip(self.docs, self._leads, strict=True):
            yield lead + self._store.texts([doc])[doc].decode()


def ranker(
    name: str, store: Store, options: Mapping[str, str], cache: Path, progress: Progress
) -> Ranker:
    """Build one of the paper's rankers. It is valid until the store's version changes."""
    task = PAPERS[name]
    corpus = _Corpus(store, store.docs(task).tolist(), cache)
    scorer, originals = build(name, corpus, options, progress), corpus.originals

    def rank(store: Store, situation: Situation, depth: Depth) -> Ranking:
        scores = np.asarray(scorer(situation.text), np.float32)
        order = np.argsort(-scores, kind="stable") if scores.any() else np.empty(0, np.int64)
        if task == "statutes":
            provision_ids, best = by_provision_id(store, Scored(originals[order], scores[order]))
            top = Scored(provision_ids[: depth.statutes], best[: depth.statutes])
            return Ranking(provisions=top, notes=scorer.notes)
        order = order[np.sort(np.unique(originals[order], return_index=True)[1])]
        order = order[store.allowed(originals[order], situation.index_filter)][: depth.cases]
        return Ranking(Scored(originals[order], scores[order]), notes=scorer.notes)

    return rank
