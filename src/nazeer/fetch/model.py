"""Downloads the sentence encoder from the Hugging Face hub, or the mirror in HF_ENDPOINT."""

import hashlib
import os
from collections.abc import Mapping
from pathlib import Path

from filelock import FileLock

from nazeer.errors import NazeerError
from nazeer.fetch.download import download
from nazeer.index import encoder
from nazeer.rank import catalogue_index
from nazeer.records import Progress, no_progress

CHECKSUMS = {
    encoder.TOKENIZER: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    f"onnx/{encoder.WEIGHTS}": "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
}
"""SHA-256 by path on the hub. Stored vectors and published figures need exactly these files."""
HINDI_CHECKSUMS = dict(
    zip(
        encoder.HINDI_FILES,
        (
            "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e",
            "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
            "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
        ),
        strict=True,
    )
)


def fetch_model(progress: Progress = no_progress, *, hindi: bool = False) -> Path:
    """Get whichever of the encoder's files are missing or damaged, and return their folder."""
    _fetch(encoder.MODEL, CHECKSUMS, encoder.folder(), progress, "the encoder (23 MB)")
    if hindi:
        folder, name = encoder.hindi_folder(), "the Hindi model (480 MB)"
        _fetch(encoder.HINDI_MODEL, HINDI_CHECKSUMS, folder, progress, name)
    progress("Encoding the catalogue", 0, None)
    catalogue_index.vectors()  # or the first search would wait for them
    return encoder.folder()


def _fetch(
    model: str, checksums: Mapping[str, str], folder: Path, progress: Progress, name: str
) -> None:
    hub = (os.environ.get("HF_ENDPOINT") or "https://huggingface.co").rstrip("/")
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_name(folder.name + ".lock")):
        for remote, checksum in checksums.items():
            target = folder / Path(remote).name
            if target.is_file() and _checksum(target) == checksum:
                continue
            url = f"{hub}/{model}/resolve/main/{remote}"
            unchecked = target.with_name(target.name + ".unchecked")
            download(url, unchecked, progress, f"Downloading {name}")
            if _checksum(unchecked) != checksum:
                unchecked.unlink()
                raise NazeerError(f"{url} did not give the expected file: its checksum is wrong.")
            unchecked.replace(target)


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
