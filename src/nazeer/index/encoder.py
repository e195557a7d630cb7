"""A small sentence encoder, which matches lay wording to legal wording. It never downloads."""

import os
import re
import threading
from collections.abc import Callable, Container, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from nazeer import paths
from nazeer.errors import NazeerError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from nazeer.index.hindi_encoder import MultilingualModel

T = TypeVar("T")
MODEL = "Xenova/all-MiniLM-L6-v2"
WEIGHTS = "model_quantized.onnx"
TOKENIZER = "tokenizer.json"
HINDI_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
HINDI_FILES = ("config.json", TOKENIZER, "model.safetensors")
DIMENSIONS = 384
MAX_TOKENS = 256
# Far more than MAX_TOKENS of prose, so that a long text is not tokenised only to be cut.
_MAX_CHARACTERS = 16 * MAX_TOKENS
_MAX_THREADS = 8
_LOADING = threading.Lock()
_DEVANAGARI = re.compile("[\u0900-\u097f]")
_LEAST_DEVANAGARI = 0.15


def folder() -> Path:
    return paths.home("models", "all-MiniLM-L6-v2")


def installed() -> bool:
    return _has_files(folder(), (WEIGHTS, TOKENIZER))


def hindi_folder() -> Path:
    return paths.home("models", HINDI_MODEL.partition("/")[2])


def hindi_installed() -> bool:
    return installed() and _has_files(hindi_folder(), HINDI_FILES)


def _has_files(path: Path, names: Sequence[str]) -> bool:
    return all(os.path.isfile(f"{path}/{name}") for name in names)  # noqa: PTH113 (quicker)


def reads_as_hindi(text: str) -> bool:
    """Whether `encode` gives this text to the Hindi model."""
    start = text[:_MAX_CHARACTERS]
    if start.isascii():
        return False
    return len(_DEVANAGARI.findall(start)) > _LEAST_DEVANAGARI * len(start) and hindi_installed()


def vocabulary() -> Container[str]:
    """The words and pieces of words that are one token each."""
    return _english().vocabulary


def encode(texts: Sequence[str]) -> "NDArray[np.float32]":
    """One unit vector for each text, from its first MAX_TOKENS tokens.

    With the Hindi model, a text in Devanagari gets a vector near that of its English.
    """
    import numpy as np

    english = _english()

    def vector(text: str) -> "NDArray[np.float32]":
        # Undecodable bytes on a command line arrive as surrogates, which the tokenizer refuses.
        text = text[:_MAX_CHARACTERS].encode(errors="ignore").decode()
        return (hindi_model() if reads_as_hindi(text) else english).vector(text)

    if len(texts) <= 1:
        vectors = list(map(vector, texts))
    else:
        from concurrent.futures import ThreadPoolExecutor

        with ThreadPoolExecutor(min(os.cpu_count() or 1, _MAX_THREADS)) as pool:
            vectors = list(pool.map(vector, texts))
    return np.array(vectors, dtype=np.float32).reshape(len(texts), DIMENSIONS)


def hindi_model() -> "MultilingualModel":
    from nazeer.index.hindi_encoder import MultilingualModel

    return _loaded(MultilingualModel, hindi_folder(), "nazeer fetch model --hindi")


def _english() -> "_Model":
    if not installed():
        raise NazeerError("The encoder is not installed. Run: nazeer fetch model")
    return _loaded(_Model, folder(), "nazeer fetch model")


def _loaded(kind: Callable[[Path], T], path: Path, command: str) -> T:
    with _LOADING:
        try:
            model: T = _load(kind, path)
        except Exception as error:  # None of the libraries has a narrower base class.
            raise NazeerError(f"The encoder in {path} is damaged. Run: {command}") from error
    return model


@lru_cache(maxsize=2)
def _load(kind: Callable[[Path], Any], path: Path) -> Any:
    return kind(path)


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
        self._tokenizer = Tokenizer.from_file(str(path / TOKENIZER))
        self._session = onnxruntime.InferenceSession(
            str(path / WEIGHTS), options, providers=["CPUExecutionProvider"]
        )
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MAX_TOKENS)

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        return frozenset(self._tokenizer.get_vocab())

    def vector(self, text: str) -> "NDArray[np.float32]":
        """One text a run: quantisation scales by the whole input, so a batch would shift it."""
        import numpy as np

        ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        mean: NDArray[np.float32] = self._session.run(None, inputs)[0][0].mean(axis=0)
        mean /= np.linalg.norm(mean)
        return mean
