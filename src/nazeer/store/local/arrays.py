"""An immutable file of named arrays, read by memory mapping."""

import mmap
import os
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeAlias

import msgspec
import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64, xxh3_64_hexdigest

from nazeer.store.protocol import StaleIndexError

Arrays: TypeAlias = Mapping[str, NDArray[Any]]
_ALIGN = 64


class File(msgspec.Struct, frozen=True):
    """All that is needed to open a file and to check it. The database keeps this."""

    name: str
    size: int
    checksum: str
    layout: dict[str, tuple[str, int, int]]
    """Each array's type, offset and length."""


def write(folder: Path, suffix: str, arrays: Arrays) -> File:
    name, checksum, layout = os.urandom(8).hex() + suffix, xxh3_64(), {}
    (folder / name).touch(0o600, exist_ok=False)
    with (folder / name).open("wb") as file:
        for key, array in arrays.items():
            layout[key] = (array.dtype.str, file.tell(), len(array))
            for part in (np.ascontiguousarray(array).data, bytes(_ALIGN - array.nbytes % _ALIGN)):
                file.write(part)
                checksum.update(part)
        file.flush()
        os.fsync(file.fileno())
        return File(name, file.tell(), checksum.hexdigest(), layout)


def read(folder: Path, file: File) -> Arrays:
    try:
        with (folder / file.name).open("rb") as opened:
            if os.fstat(opened.fileno()).st_size != file.size:
                raise StaleIndexError(f"{file.name} has the wrong size")
            mapped = mmap.mmap(opened.fileno(), 0, access=mmap.ACCESS_READ)
    except FileNotFoundError:
        raise StaleIndexError(f"{file.name} is missing") from None
    if xxh3_64_hexdigest(mapped) != file.checksum:
        raise StaleIndexError(f"{file.name} fails its checksum")
    return {
        key: np.frombuffer(mapped, dtype, length, offset)
        for key, (dtype, offset, length) in file.layout.items()
    }


def release(arrays: Arrays) -> None:
    """Unmap the pages that were read of a file's arrays. They are mapped again when needed."""
    view = next(iter(arrays.values())).base
    if sys.platform != "win32" and isinstance(view, memoryview) and isinstance(view.obj, mmap.mmap):
        view.obj.madvise(mmap.MADV_DONTNEED)
