"""Fitting the classifier that predicts provisions from a query."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import sparse, special

from nazeer.index.analyser import bag
from nazeer.index.hash_table import Table
from nazeer.kernels import F32, U32
from nazeer.rank.provision_classifier import ProvisionClassifier, term_values
from nazeer.training.dataset import KnownQuery

RANK = 64
_LEAST_CITERS, _LEAST_WORD, _LEAST_PAIR = 6, 8, 25
_STRETCH, _STRETCHES, _OPENING = 250, 3, 1000
_EPOCHS, _BATCH, _RATE, _DROPOUT = 3, 512, 0.02, 0.3


def fit_classifier(queries: Sequence[KnownQuery]) -> ProvisionClassifier:
    """A judgment's texts are its masked facts and a few stretches of its body, labelled alike."""
    citers = Counter(each.provision_id for query in queries for each in query.provisions)
    provision_ids = np.array(sorted(h for h, n in citers.items() if n >= _LEAST_CITERS), np.int64)
    names: dict[int, str] = {}
    for query in queries:
        for each in query.provisions:
            name = f"{each.act}\t{each.number}"
            names[each.provision_id] = max(names.get(each.provision_id, ""), name)
    used = np.concatenate([bag(query.situation.terms).keys for query in queries])
    terms, doc_freqs = np.unique(used, return_counts=True)
    kept = doc_freqs >= np.where(terms & 1, _LEAST_WORD, _LEAST_PAIR)
    terms, idf = terms[kept], np.sqrt(np.log(len(queries) / doc_freqs[kept])).astype(np.float32)

    texts, labels, numbered = list[U32](), list[Any](), Table(provision_ids)
    for query in queries:
        cited = numbered.find(np.array([each.provision_id for each in query.provisions], np.int64))
        starts = range(_STRETCH, len(query.body) - _STRETCH // 2, _STRETCH)[:_STRETCHES]
        more = [query.body[:_OPENING], *(query.body[at : at + _STRETCH] for at in starts)]
        for text in (query.situation.terms, *more):
            texts.append(text)
            labels.append(cited[cited >= 0])
    ones = [np.ones(len(each), np.float32) for each in labels]
    targets = _matrix(labels, ones, len(provision_ids))
    vectors, provisions, base = _train(_inputs(texts, Table(terms), idf), targets)
    steps = np.abs(vectors).max(axis=1) / 127
    lines = "\n".join(names[each] for each in provision_ids.tolist())
    arrays = {
        "terms": terms,
        "idf": idf,
        "steps": steps,
        "vectors": np.round(vectors / steps[:, None]).astype(np.int8),
        "provisions": provisions.astype(np.float16),
        "base": base,
        "provision_ids": provision_ids,
        "names": np.frombuffer(lines.encode(), np.uint8),
    }
    return ProvisionClassifier(arrays)


def _inputs(texts: Sequence[U32], terms: Table, idf: F32) -> Any:
    columns, values = zip(*(term_values(terms, idf, *bag(text)) for text in texts), strict=True)
    return _matrix(columns, values, len(idf))


def _matrix(columns: Sequence[Any], values: Sequence[F32], width: int) -> Any:
    arrays = np.concatenate(values), np.concatenate(columns), np.cumsum([0, *map(len, columns)])
    return sparse.csr_matrix(arrays, shape=(len(columns), width))


def _train(inputs: Any, targets: Any) -> list[F32]:
    """Adam on the logistic loss, with dropout on the terms."""
    random = np.random.default_rng(0)
    arrays = [
        random.normal(0, 0.05, (inputs.shape[1], RANK)).astype(np.float32),
        random.normal(0, 0.1, (RANK, targets.shape[1])).astype(np.float32),
        np.log(targets.mean(axis=0).A1 + 1e-5).astype(np.float32),
    ]
    means, squares = [0 * array for array in arrays], [0 * array for array in arrays]
    count = -(-inputs.shape[0] // _BATCH)
    orders = (random.permutation(inputs.shape[0]) for _ in range(_EPOCHS))
    batches = [rows for order in orders for rows in np.array_split(order, count)]
    for step, rows in enumerate(batches, 1):
        batch = inputs[rows]
        batch.data *= (random.random(batch.nnz, np.float32) > _DROPOUT) / np.float32(1 - _DROPOUT)
        hidden = batch @ arrays[0]
        errors = special.expit(hidden @ arrays[1] + arrays[2]) - targets[rows].toarray()
        gradients = batch.T @ (errors @ arrays[1].T), hidden.T @ errors, errors.sum(axis=0)
        rate = _RATE * (1 - step / (len(batches) + 1)) / (1 - 0.9**step)
        for array, gradient, mean, square in zip(arrays, gradients, means, squares, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient * gradient - square)
            array -= rate * mean / (np.sqrt(square / (1 - 0.99**step)) + 0.01)
    return arrays
