"""A phrase's vector from a pretrained BERT, which is read from this computer only."""

import functools
import hashlib
import os
import platform
import shlex
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import xxhash

from nazeer.errors import NazeerError, needs_extra
from nazeer.paper.cache import fingerprint
from nazeer.paper.options import POOLINGS
from nazeer.paper.sentences import Vectors, unit

MAX_TOKENS = 128
_BATCH_TOKENS = 512
_REMEMBERED = 20_000
# A model's repository holds its weights in several formats, and one is enough.
_FILES = ("config.json", "*token*.json", "vocab.*", "merges.txt", "*.model", "model*.safetensors*")


class Bert:
    def __init__(self, folder: Path, pooling: str) -> None:
        with needs_extra("paper"):
            import torch  # noqa: F401  # transformers imports without it, and fails later.
            import transformers

        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        local = {"local_files_only": True, "trust_remote_code": False}
        try:
            self._tokenizer = transformers.AutoTokenizer.from_pretrained(folder, **local)
            self._model = transformers.AutoModel.from_pretrained(folder, dtype="float32", **local)
        except Exception as error:  # Each file format fails in its own way.
            cause = str(error).strip().partition("\n")[0]
            raise NazeerError(f"{folder} is not a usable BERT model: {cause}") from error
        if len(self._tokenizer) <= len(self._tokenizer.all_special_ids):
            raise NazeerError(f"{folder} is not a usable BERT model: it has no vocabulary.")
        _use_onednn(self._model)
        self.size = int(self._model.config.hidden_size)
        self.digest, self.pooling = _digest(folder), pooling
        self._recent: dict[str, Vectors] = {}

    def encode(self, phrases: Sequence[str]) -> Vectors:
        """A row of length one for each phrase."""
        import torch

        vectors = np.empty((len(phrases), self.size), np.float32)
        if not phrases:
            return vectors
        longest = min(
            MAX_TOKENS, getattr(self._model.config, "max_position_embeddings", MAX_TOKENS)
        )
        ids = self._tokenizer(list(phrases), truncation=True, max_length=longest)["input_ids"]
        batches = _batches([len(each) for each in ids])
        padded = [
            self._tokenizer.pad({"input_ids": [ids[n] for n in batch]}, return_tensors="pt")
            for batch in batches
        ]
        # A batch for each core: torch's own threads spin on one another when the machine is busy.
        cores = torch.get_num_threads()
        try:
            with ThreadPoolExecutor(cores, initializer=lambda: torch.set_num_threads(1)) as pool:
                for batch, pooled in zip(batches, pool.map(self._pool, padded), strict=True):
                    vectors[batch] = pooled
        finally:
            torch.set_num_threads(cores)
        return unit(vectors)

    def _pool(self, batch: Any) -> Any:
        import torch

        with torch.inference_mode():
            layers = self._model(**batch, output_hidden_states=True).hidden_states
            states = layers[POOLINGS[self.pooling]] * batch["attention_mask"][..., None]
            return (states[:, 0] if self.pooling == "cls" else states.sum(dim=1)).numpy()

    def encode_situation(self, phrases: Sequence[str]) -> Vectors:
        """`encode`, remembered in memory, as situations share many phrases and runs share all."""
        recent = self._recent if len(self._recent) < _REMEMBERED else {}
        new = [phrase for phrase in phrases if phrase not in recent]
        recent.update(zip(new, self.encode(new), strict=True))
        self._recent = recent
        return np.array([recent[phrase] for phrase in phrases]).reshape(-1, self.size)


def locate(name: str) -> Path | None:
    """A folder, or where a downloaded model is. It never touches the network."""
    if (folder := Path(os.path.expanduser(name))).is_dir():  # noqa: PTH111  # It never raises.
        return folder
    try:
        config = _hub().try_to_load_from_cache(name, "config.json")
    except ValueError:
        raise NazeerError(f"'{name}' is neither a folder nor the name of a model.") from None
    if not isinstance(config, str):
        return None
    folder = Path(config).parent
    return folder if any(folder.glob("*.safetensors")) or any(folder.glob("*.bin")) else None


def load_bert(name: str, pooling: str = "last") -> Bert:
    if (folder := locate(name)) is None:
        files = " ".join(f'--include "{pattern}"' for pattern in _FILES)
        command = f"hf download {shlex.quote(name)} {files}"
        raise NazeerError(f"The model {name} is not on this computer. Run: {command}")
    return _load(folder, pooling)


def download(name: str) -> None:
    hub = _hub()
    try:
        hub.snapshot_download(name, allow_patterns=list(_FILES))
    except Exception as error:  # The hub's errors and its HTTP client's have no common base.
        cause = str(error).strip().partition("\n")[0]
        raise NazeerError(f"Could not download {name}: {cause}") from error


@functools.lru_cache(maxsize=1)
def _load(folder: Path, pooling: str) -> Bert:
    _hub()
    return Bert(folder, pooling)


def _hub() -> Any:
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    with needs_extra("paper"):
        import huggingface_hub.constants

    # The variable is read on import, which the caller's own code may have done already.
    huggingface_hub.constants.HF_HUB_DISABLE_TELEMETRY = True
    return huggingface_hub


def _use_onednn(model: Any) -> None:
    """Use oneDNN, whose matrix product is three times as fast as Torch's on AMD processors."""
    import torch

    def product(weight: Any, bias: Any, inputs: Any) -> Any:
        return torch.nn.functional.linear(inputs.to_mkldnn(), weight, bias).to_dense()

    if platform.machine().lower() in ("x86_64", "amd64") and torch.backends.mkldnn.is_available():
        for layer in model.modules():
            if type(layer) is torch.nn.Linear and layer.bias is not None:
                parameters = (each.detach().to_mkldnn() for each in (layer.weight, layer.bias))
                layer.forward = functools.partial(product, *parameters)


def _batches(lengths: list[int]) -> list[list[int]]:
    """Group phrases of similar length, so that little time goes on padding."""
    batches: list[list[int]] = []
    for n in sorted(range(len(lengths)), key=lengths.__getitem__, reverse=True):
        if batches:
            width, size = lengths[batches[-1][0]], len(batches[-1])
            if width * size < _BATCH_TOKENS and (width == lengths[n] or width * size < 64):
                batches[-1].append(n)
                continue
        batches.append([n])
    return batches


def _digest(folder: Path) -> str:
    digests = []
    for path in sorted({path for pattern in (*_FILES, "*.bin") for path in folder.glob(pattern)}):
        with path.open("rb") as file:
            digests.append(hashlib.file_digest(file, xxhash.xxh3_128).hexdigest())
    return fingerprint(digests)
