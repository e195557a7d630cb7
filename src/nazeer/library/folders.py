"""Where documents were added from, named without revealing a path."""

import os
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from xxhash import xxh3_64_hexdigest

from nazeer.library.results import Folder
from nazeer.read.sources.contents import printable

UPLOADS = "uploads.zip"
"""The archive in which the page packs each upload, as [FOLDER/]DIGEST/NAME."""

_UPLOADED = re.compile(rf"{re.escape(UPLOADS)}!/(?:([^/]+)/)?[0-9a-f]{{32}}/")
_PACKED = re.compile(r"\.\w++(?=!/|#|\[\d+\]$)")
_SEPARATOR = re.compile(r"[/\\]")


def folder_of(source: str) -> str:
    """The outermost archive or file of records that holds a source, or else its folder."""
    if UPLOADS in source:
        source = _UPLOADED.sub(lambda upload: f"Uploads/{upload[1] or 'Uploaded files'}/", source)
    packed = _PACKED.search(source)
    return source[: packed.end()] if packed else source[: max(map(source.rfind, "/\\"))]


def key_of(folder: str) -> str:
    return xxh3_64_hexdigest(folder.encode())


def is_under(source: str, path: str) -> bool:
    """Whether a source is this resolved path, or is inside it at any depth."""
    return path in (source, folder_of(source)) or source.startswith((path + os.sep, f"{path}/"))


def resolved(path: str | os.PathLike[str]) -> str:
    """A path as sources spell it."""
    spelled = os.fspath(path)
    return spelled.rstrip("/") if "://" in spelled else printable(str(Path(path).resolve()))


def folders(sources: Iterable[str]) -> tuple[Folder, ...]:
    """The largest first. Two of one name are told apart by the folders that hold them."""
    sizes = Counter(map(folder_of, sources))
    parts = {folder: _SEPARATOR.split(folder) for folder in sizes}
    uses = Counter(each[-1] for each in parts.values())
    found = (
        Folder(key_of(folder), "/".join(own[-2 if uses[own[-1]] > 1 else -1 :]), sizes[folder])
        for folder, own in parts.items()
    )
    return tuple(sorted(found, key=lambda each: (-each.count, each.name, each.key)))
