"""A small sentence encoder, which matches lay wording to legal wording. It never downloads."""

import os
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from nazeer import paths
from nazeer.errors import NazeerError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

MODEL = "Xenova/all-MiniLM-L6-v2"
WEIGHTS = "model_quantized.onnx"
TOKENIZER = "tokenizer.json"
DIMENSIONS = 384
MAX_TOKENS = 256
# Far more than MAX_TOKENS of prose, so that a long text is not tokenised only to be cut.
_MAX_CHARACTERS = 16 * MAX_TOKENS
_MAX_THREADS = 8
_LOADING = threading.Lock()


def folder() -> Path:
    return paths.home() / "models" / "all-MiniLM-L6-v2"


def installed() -> bool:
    return all((folder() / name).is_file() for name in (WEIGHTS, TOKENIZER))


def encode(texts: Sequence[str]) -> "NDArray[np.float32]":
    """One unit vector for each text, from its first MAX_TOKENS tokens."""
    import numpy as np

    if not installed():
        raise NazeerError("The encoder is not installed. Run: nazeer fetch model")
    with _LOADING:
        model = _load(folder())
    if len(texts) <= 1:
        vectors = [model.vector(text) for text in texts]
    else:
        with ThreadPoolExecutor(min(os.cpu_count() or 1, _MAX_THREADS)) as pool:
            vectors = list(pool.map(model.vector, texts))
    return np.array(vectors, dtype=np.float32).reshape(len(texts), DIMENSIONS)


class _Model:
    def __init__(self, path: Path) -> None:
        # onnxruntime reads this once, as it loads.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime
        from tokenizers import Tokenizer

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 4
        try:
            self._tokenizer = Tokenizer.from_file(str(path / TOKENIZER))
            self._session = onnxruntime.InferenceSession(
                str(path / WEIGHTS), options, providers=["CPUExecutionProvider"]
            )
        except Exception as error:  # Neither library has a narrower base class.
            raise NazeerError(
                f"The encoder in {path} is damaged. Run: nazeer fetch model"
            ) from error
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MAX_TOKENS)

    def vector(self, text: str) -> "NDArray[np.float32]":
        """One text a run: quantisation scales by the whole input, so a batch would shift it."""
        import numpy as np

        # Undecodable bytes on a command line arrive as surrogates, which the tokenizer refuses.
        text = text[:_MAX_CHARACTERS].encode(errors="ignore").decode()
        ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        mean: NDArray[np.float32] = self._session.run(None, inputs)[0][0].mean(axis=0)
        mean /= np.linalg.norm(mean)
        return mean


_load = lru_cache(maxsize=1)(_Model)
