"""Hindi to a vector in the English encoder's space, so that judgments need only one set.

A multilingual model encodes the text, and a shipped linear map carries that across. The model is
published only as weights, and it reads only queries, so NumPy runs it.
"""

from functools import cache
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from safetensors import safe_open
from scipy.special import erf, softmax
from tokenizers import Tokenizer

from nazeer.kernels import F32

MAP_FILE = Path(__file__).with_name("hindi-map.npy")
"""A row for each of the model's dimensions, and a last one that is added."""
_MAX_TOKENS = 256


class _Config(msgspec.Struct, frozen=True):
    num_hidden_layers: int
    num_attention_heads: int
    layer_norm_eps: float


class MultilingualModel:
    """A BERT encoder with mean pooling."""

    def __init__(self, path: Path) -> None:
        self._config = msgspec.json.decode((path / "config.json").read_bytes(), type=_Config)
        self._tokenizer = Tokenizer.from_file(str(path / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MAX_TOKENS)
        file: Any = safe_open(path / "model.safetensors", "numpy")
        # The words are four fifths of the file, so only those that a text uses are read.
        words, names = "embeddings.word_embeddings.weight", file.keys()
        self._file, self._words = file, file.get_slice(words)
        self._weights: dict[str, F32] = {n: file.get_tensor(n) for n in names if n != words}

    def vector(self, text: str) -> F32:
        """In the English encoder's space."""
        mapped: F32 = np.append(self.own_vector(text), np.float32(1)) @ _map()
        mapped /= np.linalg.norm(mapped)
        return mapped

    def own_vector(self, text: str) -> F32:
        ids = self._tokenizer.encode(text).ids
        states = np.concatenate([self._words[id : id + 1] for id in ids])
        states += self._weights["embeddings.position_embeddings.weight"][: len(ids)]
        states += self._weights["embeddings.token_type_embeddings.weight"][0]
        states = self._normalised(states, "embeddings")
        for number in range(self._config.num_hidden_layers):
            layer = f"encoder.layer.{number}"
            states = self._added(
                states, self._attention(states, layer), f"{layer}.attention.output"
            )
            inner = self._linear(states, f"{layer}.intermediate.dense")
            states = self._added(states, inner * (1 + erf(inner / 2**0.5)) / 2, f"{layer}.output")
        mean: F32 = states.mean(axis=0)
        mean /= np.linalg.norm(mean)
        return mean

    def _attention(self, states: F32, layer: str) -> F32:
        shape = len(states), self._config.num_attention_heads, -1
        queries, keys, values = (
            self._linear(states, f"{layer}.attention.self.{name}").reshape(shape).swapaxes(0, 1)
            for name in ("query", "key", "value")
        )
        shares = softmax(queries @ keys.swapaxes(1, 2) / keys.shape[2] ** 0.5, axis=2)
        mixed: F32 = (shares @ values).swapaxes(0, 1).reshape(states.shape)
        return mixed

    def _added(self, states: F32, update: F32, block: str) -> F32:
        return self._normalised(states + self._linear(update, f"{block}.dense"), block)

    def _linear(self, states: F32, name: str) -> F32:
        return states @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]

    def _normalised(self, states: F32, block: str) -> F32:
        deviation = np.sqrt(states.var(axis=1, keepdims=True) + self._config.layer_norm_eps)
        scaled: F32 = (states - states.mean(axis=1, keepdims=True)) / deviation
        weights = self._weights
        return scaled * weights[f"{block}.LayerNorm.weight"] + weights[f"{block}.LayerNorm.bias"]


@cache
def _map() -> F32:
    matrix: F32 = np.load(MAP_FILE).astype(np.float32)
    return matrix
