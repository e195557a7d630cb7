import contextlib
import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from paper_runs import sent2vec_bytes

from nazeer.errors import ReadError
from nazeer.paper.sent2vec_file import read_sent2vec
from nazeer.paper.sentences import direction

WORDS = ["<PLACEHOLDER>", "rent", "was", "dû"]
MATRIX = np.random.default_rng(0).normal(size=(4 + 7, 3)).astype(np.float32)
GOOD = sent2vec_bytes(WORDS, MATRIX)


def read(folder, data):
    (folder / "model.bin").unlink(missing_ok=True)
    (folder / "model.bin").write_bytes(data)
    return read_sent2vec(folder / "model.bin")


# 116049371 % 7 is 4, so the pair (1, 2) is in bucket 6, (2, 3) in 4, and the triple in 6.
@pytest.mark.parametrize(
    ("layout", "text", "rows"),
    [
        ({}, "rent", [1]),
        ({}, "Rent was", [1, 2, 10]),
        ({}, "rent unknown was dû", [1, 2, 3, 10, 8]),
        ({"pruned": 3}, "rent was", [1, 2, 10]),
        ({"ngrams": 1}, "rent was dû", [1, 2, 3]),
        ({"ngrams": 3}, "rent was dû", [1, 2, 3, 10, 8, 10]),
    ],
)
def test_a_sentence_is_the_mean_of_known_rows(tmp_path, layout, text, rows):
    model = read(tmp_path, sent2vec_bytes(WORDS, MATRIX, **layout))
    mean = MATRIX[rows].mean(axis=0)
    assert direction(model, text) == pytest.approx(mean / np.linalg.norm(mean), abs=1e-6)


def test_the_matrix_is_not_read_into_memory(tmp_path):
    path = tmp_path / "large.bin"
    path.write_bytes(sent2vec_bytes(WORDS, np.ones((50_000, 100), np.float32)))
    tracemalloc.start()
    try:
        vector = direction(read_sent2vec(path), "rent was")
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert vector == pytest.approx(np.full(100, 0.1))
    assert peak < path.stat().st_size / 20


def test_every_truncation_is_named(tmp_path):
    for length in range(4, len(GOOD)):
        with pytest.raises(ReadError, match=r"model\.bin is truncated"):
            read(tmp_path, GOOD[:length])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"<html>Quota exceeded</html>", "is not a Sent2Vec model"),
        (sent2vec_bytes(WORDS, MATRIX, model=2, version=12), r"is a fastText model \(skipgram\)"),
        (sent2vec_bytes(WORDS, MATRIX, model=1), r"is a fastText model \(cbow\)"),
        (sent2vec_bytes(WORDS, MATRIX, model=5), "model type 5"),
        (sent2vec_bytes(WORDS, MATRIX, quantised=True), "is quantised"),
        (sent2vec_bytes(WORDS, MATRIX[:4]), "is damaged"),
    ],
    ids=range(7),
)
def test_other_files_are_refused_by_name(tmp_path, data, cause):
    with pytest.raises(ReadError, match=rf"model\.bin .*{cause}"):
        read(tmp_path, data)


@given(st.integers(0, len(GOOD) - MATRIX.nbytes - 1), st.sampled_from([0, 1, 127, 128, 255]))
def test_a_changed_byte_is_refused_or_harmless(tmp_path_factory, at, byte):
    with contextlib.suppress(ReadError):
        model = read(tmp_path_factory.mktemp("bin"), GOOD[:at] + bytes([byte]) + GOOD[at + 1 :])
        assert np.isfinite(direction(model, "rent was dû")).all()
