"""Downloads the sentence encoder from the Hugging Face hub, or the mirror in HF_ENDPOINT."""

import hashlib
import os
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


def fetch_model(progress: Progress = no_progress) -> Path:
    """Get whichever of the encoder's files are missing or damaged, and return their folder."""
    hub = (os.environ.get("HF_ENDPOINT") or "https://huggingface.co").rstrip("/")
    folder = encoder.folder()
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_name(folder.name + ".lock")):
        for remote, checksum in CHECKSUMS.items():
            target = folder / Path(remote).name
            if target.is_file() and _checksum(target) == checksum:
                continue
            url = f"{hub}/{encoder.MODEL}/resolve/main/{remote}"
            unchecked = target.with_name(target.name + ".unchecked")
            download(url, unchecked, progress, "Downloading the encoder")
            if _checksum(unchecked) != checksum:
                unchecked.unlink()
                raise NazeerError(f"{url} did not give the expected file: its checksum is wrong.")
            unchecked.replace(target)
    progress("Encoding the catalogue", 0, None)
    catalogue_index.vectors()  # or the first search would wait for them
    return folder


def _checksum(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()
