import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nazeer.errors import NazeerError
from nazeer.index import encoder

# Read before the tests are given an empty home.
FETCHED = encoder.folder() if encoder.installed() else None
TEXTS = ["My cheque bounced.", "Dishonour of a cheque", "Cattle strayed into the field. " * 90, ""]


@pytest.fixture(scope="class")
def fetched():
    if FETCHED is None:
        pytest.skip("needs the encoder: nazeer fetch model")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(encoder, "folder", lambda: FETCHED)
        yield


@pytest.mark.usefixtures("fetched")
class TestFetched:
    def test_like_meanings_are_near(self):
        vectors = encoder.encode(TEXTS)
        assert (vectors.dtype, vectors.shape) == (np.float32, (4, encoder.DIMENSIONS))
        assert vectors[0] @ vectors[1] > vectors[0] @ vectors[2] + 0.3

    def test_no_texts(self):
        assert encoder.encode([]).shape == (0, encoder.DIMENSIONS)

    def test_neither_batch_nor_thread_changes_a_vector(self):
        with ThreadPoolExecutor(4) as pool:
            alone = list(pool.map(lambda text: encoder.encode([text])[0], TEXTS))
        assert np.array_equal(encoder.encode(TEXTS), alone)

    @given(st.text(st.characters() | st.just("\udc80")))
    def test_any_text_gives_a_unit_vector(self, text):
        assert np.linalg.norm(encoder.encode([text])) == pytest.approx(1, abs=1e-5)


def test_a_missing_or_damaged_encoder_says_what_to_run(monkeypatch, tmp_path):
    monkeypatch.setenv("NAZEER_HOME", str(tmp_path))
    monkeypatch.setenv("ORT_DISABLE_TELEMETRY", "0")
    with pytest.raises(NazeerError, match=r"not installed.*fetch model"):
        encoder.encode(["rent"])
    encoder.folder().mkdir(parents=True)
    for name in (encoder.WEIGHTS, encoder.TOKENIZER):
        (encoder.folder() / name).write_text("damaged")
    with pytest.raises(NazeerError, match=r"damaged.*fetch model"):
        encoder.encode(["rent"])
    assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"


def test_asking_whether_it_is_installed_loads_nothing_heavy():
    code = "import sys, nazeer.index.encoder as e; e.installed(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "onnxruntime", "tokenizers", "httpx"} & set(loaded)
