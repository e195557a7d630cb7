"""Nazeer and its peers behind one small interface, each set up as its own docs advise.

Run as a script, this is the process that `speed.py` times: `engines.py ENGINE add|search ...`.
"""

import json
import os
import re
import sys
import time
from collections import Counter
from pathlib import Path


def texts(source):
    for path in sorted(source.iterdir()) if source.is_dir() else [source]:
        if path.suffix == ".jsonl":
            with path.open(encoding="utf-8") as lines:
                yield from (json.loads(line)["text"] for line in lines)
        else:
            yield path.read_text(encoding="utf-8")


class Nazeer:
    def __init__(self, folder):
        from nazeer import Collection

        self.collection = Collection(folder)

    def add(self, source):
        if skipped := self.collection.add(source).skipped:
            raise SystemExit(f"Not all was added: {skipped[0]}")

    def open(self):
        return self

    def search(self, text):
        return self.collection.search(text, top=10)

    def with_passages(self, text):
        return [list(case.passages) for case in self.search(text).cases]

    def in_full(self, text):
        """All that the page is sent: passages, statements and pinpoints too."""
        from nazeer.results import to_json

        return to_json(self.search(text))

    def find(self, expression):
        return self.collection.find(expression.nazeer, top=10, kind="cases")


class Bm25s:
    backend = "numba"

    def __init__(self, folder):
        import bm25s
        import Stemmer

        self.folder, self.bm25s, self.stemmer = folder, bm25s, Stemmer.Stemmer("english")

    def tokens(self, texts, **options):
        return self.bm25s.tokenize(
            texts, stopwords="en", stemmer=self.stemmer, show_progress=False, **options
        )

    def add(self, source):
        index = self.bm25s.BM25(backend="numba")
        index.index(self.tokens(texts(source)), show_progress=False)
        index.save(self.folder, show_progress=False)

    def open(self):
        cold = self.backend != "numba"
        self.index = self.bm25s.BM25.load(self.folder, mmap=cold, show_progress=False)
        self.index.backend = self.backend
        return self

    def search(self, text):
        tokens = self.tokens([text], return_ids=False)
        return self.index.retrieve(tokens, k=10, show_progress=False)


class ColdBm25s(Bm25s):
    """For one search a process, compiling the Numba backend would cost it seconds."""

    backend = "numpy"


class HybridBm25s(Bm25s):
    """With Nazeer's encoder and a flat FAISS index of the same vectors, fused by rank."""

    depth = 100

    def open(self, vectors):
        """`vectors` has each judgment's passages, as a matrix of floats."""
        import faiss
        import numpy as np

        from nazeer.index import encoder

        self.encode, self.flat = encoder.encode, faiss.IndexFlatIP(encoder.DIMENSIONS)
        self.flat.add(np.concatenate(vectors))
        self.owners = np.arange(len(vectors)).repeat(list(map(len, vectors)))
        return super().open()

    def search(self, text):
        tokens = self.tokens([text], return_ids=False)
        by_words = self.index.retrieve(tokens, k=self.depth, show_progress=False).documents[0]
        by_meaning = self.owners[self.flat.search(self.encode([text]), self.depth)[1][0]]
        fused = Counter()
        for docs in (by_words, by_meaning):
            for rank, doc in enumerate(dict.fromkeys(docs.tolist())):
                fused[doc] += 1 / (60 + rank)
        return fused.most_common(10)


class Tantivy:
    tokenizer, postings = "en_stem", "freq"

    def __init__(self, folder):
        import tantivy

        builder = tantivy.SchemaBuilder()
        builder.add_text_field(
            "text", stored=True, tokenizer_name=self.tokenizer, index_option=self.postings
        )
        self.tantivy, self.schema = tantivy, builder.build()
        folder.mkdir(exist_ok=True)
        self.index = tantivy.Index(self.schema, str(folder))

    def add(self, source):
        writer = self.index.writer(heap_size=512_000_000, num_threads=os.cpu_count())
        for text in texts(source):
            writer.add_document(self.tantivy.Document(text=text))
        writer.commit()
        writer.wait_merging_threads()

    def open(self):
        self.searcher = self.index.searcher()
        return self

    def query(self, text):
        return self.index.parse_query(" ".join(re.findall("[a-z0-9]+", text.lower())), ["text"])

    def search(self, text):
        return self.searcher.search(self.query(text), 10, count=False).hits

    def with_passages(self, text):
        query = self.query(text)
        return self.snippets(query, self.searcher.search(query, 10, count=False).hits)

    def snippets(self, query, hits):
        maker = self.tantivy.SnippetGenerator.create(self.searcher, query, self.schema, "text")
        return [maker.snippet_from_doc(self.searcher.doc(at)).fragment() for _, at in hits]


class ExactTantivy(Tantivy):
    """With positions and without stems, as exact search needs."""

    tokenizer, postings = "default", "position"

    def find(self, expression):
        query = self.index.parse_query(expression.tantivy, ["text"])
        found = self.searcher.search(query, 10, count=True)
        return found.count, self.snippets(query, found.hits)


ENGINES = {"nazeer": Nazeer, "bm25s": Bm25s, "tantivy": Tantivy}

if __name__ == "__main__":
    name, job, folder, given = sys.argv[1:]
    if job == "search":
        print(ColdBm25s(Path(folder)).open().search(given))
    else:
        engine, start = ENGINES[name](Path(folder)), time.perf_counter()
        engine.add(Path(given))
        print(time.perf_counter() - start)
