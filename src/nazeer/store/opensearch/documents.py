"""The index NAME: one OpenSearch document for each of ours, written whole and never amended."""

import datetime
from collections.abc import Iterable, Sequence

import msgspec
import numpy as np
from xxhash import xxh3_64_intdigest

from nazeer.index.analyser import key_groups
from nazeer.index.bm25 import K1, B
from nazeer.kernels import U8, U32
from nazeer.records import Judgment, Task
from nazeer.store.entry import Entry, decompress, kind_of, pack
from nazeer.store.opensearch import exact
from nazeer.store.opensearch.client import Json
from nazeer.store.protocol import BenchFilter, IndexFilter

MOST_HITS = 250_000
"""The deepest that one request ranks."""
MOST_TERMS = 10_000
"""In one `terms` query. OpenSearch's own limit is 65,536."""
EVERY = "."
"""A token that every document holds."""

_DIGITS = np.frombuffer(
    b"-0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz", np.uint8
)
_SHIFTS = np.arange(30, -1, -6, dtype=np.uint32)
_POSTING = np.dtype([("key", ">u4"), ("count", "u1")])
_POSTINGS = {"type": "text", "analyzer": "counts", "index_options": "freqs", "similarity": "bm25"}
LONG, KEYWORD = {"type": "long"}, {"type": "keyword"}
_COLUMN = {"type": "binary", "doc_values": True}

SETTINGS: Json = {
    "max_result_window": MOST_HITS,
    "similarity": {"bm25": {"type": "BM25", "k1": K1, "b": B}},
    "analysis": {
        "analyzer": {"counts": {"tokenizer": "whitespace", "filter": ["delimited_term_freq"]}}
    },
}
MAPPINGS: Json = {
    "_source": {"enabled": False},
    "properties": {
        **dict.fromkeys(("doc", "tie", "added", "length", "day", "marks"), LONG),
        **dict.fromkeys(("kind", "origin", "path", "court", "judge", "provisions"), KEYWORD),
        # "card" is the document without its text, as JSON.
        **dict.fromkeys(("id", "source", "digest", "card", "supplied", "parse", "bag"), _COLUMN),
        "layout": _COLUMN,
        **exact.MAPPINGS,
        # A field for each kind, so that each has its own statistics.
        **dict.fromkeys(("cases", "statutes"), _POSTINGS),
        "text": {"type": "binary", "store": True},
    },
}


def number(name: str) -> int:
    """A positive 63-bit hash. That of an id is its doc, so no two writers can both create it."""
    return xxh3_64_intdigest(name.encode()) >> 1 or 1


def keys_in(bag: bytes) -> U32:
    return np.frombuffer(bag, _POSTING)["key"][:-1].astype(np.uint32)


def body(source: str, entry: Entry, added: int) -> Json:
    document, parse = entry.document, entry.parse
    keys, first = np.unique(np.frombuffer(entry.keys, np.uint32), return_index=True)
    counts = np.frombuffer(entry.counts, np.uint8)[first]
    # The scoring script searches this. Its last posting, which counts nothing, ends every search.
    bag = np.empty(len(keys) + 1, _POSTING)
    bag["key"], bag["count"] = np.append(keys, 0xFFFFFFFF), np.append(counts, 0)
    fields: Json = {
        "doc": number(document.id),
        "id": document.id.encode(),
        "source": source.encode(),
        "origin": str(number(source)),
        "path": _short([source]),
        "added": added,
        "kind": kind_of(document),
        "tie": entry.tie,
        "length": entry.length,
        "digest": entry.digest.encode(),
        "card": msgspec.json.encode(document),
        "supplied": msgspec.json.encode(entry.supplied),
        "text": entry.text,
        "bag": bag.tobytes(),
        kind_of(document): _counted(keys, counts) + EVERY,
        **exact.fields(document, decompress(entry.text)),
    }
    if isinstance(document, Judgment):
        header = document.header
        fields |= {
            "parse": pack(parse),
            "layout": entry.layout,
            "marks": parse.bands,
            "day": header.date and header.date.toordinal(),
            "court": _short([header.court] if header.court else []),
            "judge": _short(header.judges),
            "provisions": _short(f"{a.provision_id}\t{a.act}\t{a.number}" for a in parse.applied),
        }
    return fields


def tokens(keys: U32 | Sequence[int]) -> list[str]:
    """Each key as six letters."""
    spelled: list[str] = _letters(np.asarray(keys, np.uint32)).view("S6")[:, 0].astype(str).tolist()
    return spelled


def of_kind(kind: Task) -> Json:
    return {"term": {"kind": kind}}


def all_of(*clauses: Json) -> Json:
    return {"bool": {"filter": clauses}}


def dated(before: datetime.date | None, after: datetime.date | None = None) -> list[Json]:
    bounds = {name: day.toordinal() for name, day in (("lt", before), ("gte", after)) if day}
    return [{"range": {"day": bounds}}] if bounds else []


def within(limits: IndexFilter) -> list[Json]:
    return [
        of_kind("cases"),
        *dated(limits.before, limits.after),
        *map(holding, key_groups(limits.terms)),
        *([_with_bench(limits.bench)] if limits.bench else []),
    ]


def _with_bench(bench: BenchFilter) -> Json:
    starts = range(0, len(bench.docs), MOST_TERMS)
    listed = [{"terms": {"doc": bench.docs[at : at + MOST_TERMS]}} for at in starts]
    return {"bool": {"should": [all_of(*map(holding, key_groups([bench.keys]))), *listed]}}


def holding(keys: Sequence[int]) -> Json:
    spelled = tokens(keys)
    starts = range(0, len(spelled) or 1, MOST_TERMS)
    return {
        "bool": {"should": [{"terms": {"cases": spelled[at : at + MOST_TERMS]}} for at in starts]}
    }


def _letters(keys: U32) -> U8:
    return _DIGITS.take((keys[:, None] >> _SHIFTS) & 63)


def _counted(keys: U32, counts: U8) -> str:
    """Tokens as the delimited_term_freq filter reads them: "0aB3_x|012", or bare for one."""
    cells = np.full((len(keys), 11), ord(" "), np.uint8)
    cells[:, :6], cells[:, 6] = _letters(keys), ord("|")
    cells[:, 7:10] = counts[:, None] // np.array([100, 10, 1], np.uint8) % 10 + ord("0")
    cells[counts == 1, 6:10] = 0
    return str(cells[cells != 0].data, "ascii")


def _short(names: Iterable[str]) -> list[str]:
    """Lucene refuses a whole document that has a term of over 32,766 bytes."""
    return [name[:8000] for name in names]
