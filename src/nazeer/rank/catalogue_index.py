"""Everyday wording to provisions, by the catalogue's words and, if installed, the encoder."""

import inspect
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from xxhash import xxh3_64_hexdigest, xxh32_intdigest

from nazeer import law
from nazeer.cache import Arrays, cached_arrays
from nazeer.index import analyser, encoder
from nazeer.index.bm25 import Query
from nazeer.index.hash_table import Table
from nazeer.index.postings import Postings
from nazeer.index.provisions import counterparts, provision_id
from nazeer.index.segment import Segment
from nazeer.kernels import F32, I64, U32, Mask
from nazeer.law.catalogue import Entry, entries
from nazeer.law.codes import BNS, BNSS, BSA
from nazeer.store.protocol import DERIVATION
from nazeer.text.words import WORD


class Catalogue:
    """Sections of the 2023 codes that only renumber old ones are found through the old ones."""

    def __init__(self) -> None:
        arrays = cached_from_tables("catalogue", _index)
        self.provision_ids: I64 = arrays["provision_ids"]
        self.table = Table(self.provision_ids)
        self.commonness: F32 = arrays["commonness"]
        self.acts: I64 = arrays["acts"]
        """A number for each entry's Act."""
        self.old: I64 = arrays["old"]
        self.new: I64 = arrays["new"]
        """With `old`, pairs of ids: an old section and the one that replaces it."""
        self._names = arrays["names"]
        self._headings = arrays["headings"]
        self._postings = Postings([Segment(arrays)], len(self.provision_ids))

    def name(self, provision_id: int) -> tuple[str, str]:
        at = int(np.flatnonzero(self.provision_ids == provision_id)[0])
        act, _, number = self._names[at].decode().partition("\t")
        return act, number

    def headed_otherwise(self, provision_ids: I64, text: str) -> Mask:
        """Whether each has an entry whose heading is not just these words."""
        places = self.table.find(provision_ids)
        differs: Mask = self._headings[places] != _words_hash(text)
        return differs & (places >= 0)

    def scores(self, query: Query) -> F32:
        return bm25_scores(self._postings, query)

    def knows(self, keys: U32) -> Mask:
        return self._postings.doc_freqs(keys) > 0


@cache
def catalogue() -> Catalogue:
    return Catalogue()


@cache
def vectors() -> F32:
    """One for each catalogue entry. The first call on a computer takes some seconds."""
    return cached_from_tables(f"vectors-{encoder.WEIGHTS}", _encode)["vectors"]


def _indexed_entries() -> list[Entry]:
    return [
        each
        for each in entries()
        if each.act != BSA
        and not (each.act in (BNS, BNSS) and counterparts(each.act, each.number, None))
        and not (each.act in (BNS, BNSS) and each.examples)
    ]


def _index() -> Arrays:
    indexed = _indexed_entries()
    texts = ["\n".join([each.heading, each.plain or "", *each.examples]) for each in indexed]
    pairs = [
        (provision_id(each.act, each.number), new)
        for each in indexed
        for new, (act, _) in counterparts(each.act, each.number, None).items()
        if act in (BNS, BNSS)
    ]
    old, new = np.array(pairs, np.int64).T
    return {
        # An entry with many examples is a common provision, not a wordy one.
        **postings_arrays(texts, equal_lengths=True),
        "provision_ids": np.array(
            [provision_id(each.act, each.number) for each in indexed], np.int64
        ),
        "names": np.array([f"{each.act}\t{each.number}".encode() for each in indexed]),
        "headings": np.array([_words_hash(each.heading) for each in indexed], np.uint32),
        "acts": np.unique([each.act for each in indexed], return_inverse=True)[1],
        "commonness": np.log1p(
            [len(e.examples) + bool(e.plain) for e in indexed], dtype=np.float32
        ),
        "old": old.copy(),
        "new": new.copy(),
    }


def _words_hash(text: str) -> int:
    return xxh32_intdigest(" ".join(WORD.findall(text.lower())).encode())


def _encode() -> Arrays:
    """The mean of an entry's phrasings, each encoded alone, does better than their joined text."""
    groups = [[each.plain or each.heading, *each.examples] for each in _indexed_entries()]
    encoded = encoder.encode([text for group in groups for text in group])
    sums = np.add.reduceat(encoded, np.cumsum([0, *map(len, groups[:-1])]))
    return {"vectors": sums / np.linalg.norm(sums, axis=1, keepdims=True)}


def postings_arrays(texts: Sequence[str], *, equal_lengths: bool) -> Arrays:
    terms = [analyser.tokens(text).terms for text in texts]
    bags = list(map(analyser.bag, terms))
    return Segment.build(
        range(len(texts)),
        [1 if equal_lengths else len(each) for each in terms],
        [bag.keys.tobytes() for bag in bags],
        [bag.counts.tobytes() for bag in bags],
    ).arrays


def bm25_scores(postings: Postings, query: Query) -> F32:
    scores, unit = postings.scores(query._replace(idf_exponent=1.0))
    return np.multiply(scores, unit, dtype=np.float32)


def cached_from_tables(name: str, make: Callable[[], Arrays]) -> Arrays:
    """Arrays that depend only on the built-in tables and on the module that makes them."""
    recipe = f"{DERIVATION} {analyser.SIGNATURE} {_tables_hash()}".encode()
    return cached_arrays(name, recipe + Path(inspect.getfile(make)).read_bytes(), make)


@cache
def _tables_hash() -> str:
    tables = sorted((Path(law.__file__).parent / "data").iterdir())
    return xxh3_64_hexdigest(b"".join(map(Path.read_bytes, tables)))
