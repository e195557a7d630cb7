"""Writing and searching one tantivy index. Nothing else imports tantivy."""

import os
import re
import shutil
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any
from weakref import finalize

import numpy as np
import tantivy
from tantivy import Index, Occur, Query, Searcher

from nazeer.index.exact import And, Near, Node, Not, Phrase, TooBroadError, Word, fields_of
from nazeer.kernels import I64
from nazeer.records import Document
from nazeer.store.entry import decompress

_BLOCK = 48
"""Many matches come back as bitmaps, which is six times faster than as hits: each document has its
block's number and a power of two, and tantivy sums the powers by block. The sum is a float, which
is exact up to 53 bits."""
_FEW = 100
"""Up to this many hits in a part cost less than its bitmaps."""
_BITMAPS = {
    "blocks": {
        "terms": {"field": "block", "size": 60_000},
        "aggs": {"bits": {"sum": {"field": "bit"}}},
    }
}
_HEAP = 128 << 20
"""The most for each thread. Only what is used is taken."""
_DOCUMENTS_A_THREAD = 400


@cache
def _schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    for field in ("text", "title", "judge"):
        builder.add_text_field(field, tokenizer_name="whitespace", index_option="position")
    builder.add_unsigned_field("block", fast=True)
    builder.add_float_field("bit", fast=True)
    return builder.build()


def write(folder: Path, texts: Mapping[int, tuple[Document, bytes]]) -> None:
    """The files are on disk when it returns."""
    try:
        _fill(Index(_schema(), str(folder)), texts)
    except ValueError as error:
        raise _os_error(error) from error


def in_memory(texts: Mapping[int, tuple[Document, bytes]]) -> Searcher:
    _fill(index := Index(_schema()), texts)
    return _searcher(index)


def opened(folder: Path) -> Searcher:
    if not os.access(folder, os.W_OK):
        folder = _writable(folder)
    try:
        return _searcher(Index.open(str(folder)))
    except ValueError as error:
        raise _os_error(error) from error


def matching(searchers: Sequence[Searcher], node: Node) -> I64:
    """The docs, in order."""
    query, searched, hits = _query(node), 0, 0
    blocks: list[tuple[int, float]] = []
    try:
        for searcher in searchers:
            # The parts are much alike, so those already searched tell how many hits to expect.
            if hits * searcher.num_docs > _FEW * searched:
                buckets = searcher.aggregate(query, _BITMAPS)["blocks"]["buckets"]
                blocks += [(each["key"], each["bits"]["value"]) for each in buckets]
            else:
                blocks += _one_by_one(searcher, query)
                searched, hits = searched + searcher.num_docs, len(blocks)
    except ValueError as error:
        if "max expansions" in str(error):
            raise TooBroadError from None
        raise
    if not blocks:
        return np.empty(0, np.int64)
    numbers, sums = zip(*blocks, strict=True)
    bitmap = np.bincount(numbers, sums).astype("<u8").view(np.uint8).reshape(-1, 8)
    return np.unpackbits(bitmap[:, : _BLOCK // 8], bitorder="little").view(np.bool_).nonzero()[0]


def _one_by_one(searcher: Searcher, query: Query) -> Iterable[tuple[Any, Any]]:
    hits = searcher.search(query, searcher.num_docs, count=False, order_by_field="block").hits
    if not hits:
        return ()
    blocks, addresses = zip(*hits, strict=True)
    return zip(blocks, searcher.fast_field_values("bit", list(addresses)), strict=True)


def _fill(index: Index, texts: Mapping[int, tuple[Document, bytes]]) -> None:
    # One thread keeps up with about eight that read files.
    threads = min((os.cpu_count() or 1) // 8, len(texts) // _DOCUMENTS_A_THREAD, 3) + 1
    index.config_reader("manual")
    writer = index.writer(_HEAP * threads, threads)
    for doc, (document, stored) in texts.items():
        row = tantivy.Document()
        for field, words in fields_of(document, decompress(stored)).items():
            row.add_text(field, words)
        row.add_unsigned("block", doc // _BLOCK)
        row.add_float("bit", 2.0 ** (doc % _BLOCK))
        writer.add_document(row)
    writer.commit()
    writer.wait_merging_threads()


def _searcher(index: Index) -> Searcher:
    index.config_reader("manual")
    return index.searcher()


def _writable(folder: Path) -> Path:
    """Tantivy takes a lock even to read, so on a read-only disk it is shown the files elsewhere."""
    own = Path(tempfile.mkdtemp(prefix="nazeer-"))
    finalize(_schema, shutil.rmtree, own, ignore_errors=True)
    for path in folder.absolute().glob("[!.]*"):
        (os.symlink if os.name == "posix" else shutil.copyfile)(path, own / path.name)
    return own


def _os_error(error: ValueError) -> OSError:
    """Tantivy reports a full disk, like all else, as a ValueError."""
    code = re.search(r"(?:os error|code:) (\d+)", str(error))
    cause = os.strerror(int(code[1])) if code and os.name == "posix" else str(error)
    return OSError(0, " ".join(cause.split()).rstrip("."))


def _query(node: Node) -> Query:
    if isinstance(node, Phrase):
        return _placed(node.field, list(enumerate(node.words)))
    if isinstance(node, Near):
        return _near(node)
    if isinstance(node, Not):
        return _query(And((node,)))
    if isinstance(node, And):
        musts = [(Occur.Must, _query(each)) for each in node.parts if not isinstance(each, Not)]
        nots = [(Occur.MustNot, _query(each.part)) for each in node.parts if isinstance(each, Not)]
        return Query.boolean_query((musts or [(Occur.Must, Query.all_query())]) + nots)
    return _any([_query(each) for each in node.parts])


def _near(node: Near) -> Query:
    left, right, within = node.left, node.right, node.within
    assert isinstance(left, Phrase)
    assert isinstance(right, Phrase)
    assert isinstance(within, int)
    if len(left.words) == len(right.words) == 1:
        return _placed("text", [(0, left.words[0]), (0, right.words[0])], slop=within)
    # Slop would loosen the phrases themselves, so each distance is asked for in turn.
    return _any([
        _placed("text", [*enumerate(first), *enumerate(second, len(first) + between)])
        for first, second in ((left.words, right.words), (right.words, left.words))
        for between in range(within)
    ])  # fmt: skip


def _any(queries: list[Query]) -> Query:
    return Query.boolean_query([(Occur.Should, each) for each in queries])


def _placed(field: str, words: list[tuple[int, Word]], slop: int = 0) -> Query:
    if len(words) == 1:
        text, prefix = words[0][1]
        if prefix:  # this is ten times faster to set up than a pattern
            return Query.fuzzy_term_query(_schema(), field, text, distance=0, prefix=True)
        return Query.term_query(_schema(), field, text, "basic")
    if not any(word.prefix for _, word in words):
        return Query.phrase_query(_schema(), field, [(at, w.text) for at, w in words], slop)
    patterns: list[str | tuple[int, str]]
    patterns = [(at, re.escape(word.text) + ".*" * word.prefix) for at, word in words]
    return Query.regex_phrase_query(_schema(), field, patterns, slop)
