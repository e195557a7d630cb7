"""The exact index on OpenSearch: fields with positions, and the queries that search them."""

from nazeer.index.exact import And, Near, Node, Not, Phrase, Word, fields_of
from nazeer.records import Document
from nazeer.store.opensearch.client import Json

_FIELDS = {"text": "words", "title": "title_words", "judge": "judge_words"}
# A built-in analyser, since an open index cannot be given a new one.
MAPPINGS: Json = {
    name: {"type": "text", "analyzer": "whitespace", "norms": False} for name in _FIELDS.values()
}
TOO_BROAD = ("too_many_clauses", "too_many_nested_clauses", "maxClauseCount")
"""In the error that says that a prefix stands for more words than a query may have."""


def fields(document: Document, text: bytes) -> Json:
    return {_FIELDS[field]: words for field, words in fields_of(document, text).items()}


def query_of(node: Node) -> Json:
    if isinstance(node, Phrase):
        field, (first, *rest) = _FIELDS[node.field], node.words
        if not rest and first.prefix:
            return {"prefix": {field: first.text}}
        if any(word.prefix for word in node.words):
            return _span(node)
        return {"match_phrase": {field: " ".join(word.text for word in node.words)}}
    if isinstance(node, Near):
        assert isinstance(node.within, int)
        left, right, slop = _span(node.left), _span(node.right), node.within - 1
        return {"bool": {"should": [_then([left, right], slop), _then([right, left], slop)]}}
    if isinstance(node, Not):
        return {"bool": {"must_not": query_of(node.part)}}
    if isinstance(node, And):
        return {"bool": {"filter": list(map(query_of, node.parts))}}
    return {"bool": {"should": list(map(query_of, node.parts)) or {"match_none": {}}}}


def _span(phrase: Node) -> Json:
    assert isinstance(phrase, Phrase)
    words = [_word(_FIELDS[phrase.field], word) for word in phrase.words]
    return _then(words, 0) if len(words) > 1 else words[0]


def _word(field: str, word: Word) -> Json:
    if word.prefix:
        return {"span_multi": {"match": {"prefix": {field: word.text}}}}
    return {"span_term": {field: word.text}}


def _then(spans: list[Json], slop: int) -> Json:
    return {"span_near": {"clauses": spans, "slop": slop, "in_order": True}}
