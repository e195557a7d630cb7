"""The files of a published data set, whether it is still a zip or has been unpacked."""

import os
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePosixPath

from nazeer.errors import ReadError
from nazeer.read import limits
from nazeer.read.text import cause_of, read_bytes


def text_files(
    source: str | os.PathLike[str], wanted: Callable[[PurePosixPath], object]
) -> dict[PurePosixPath, bytes]:
    """The wanted .txt files, at any depth, by their paths inside the set in name order."""
    try:
        with _listing(Path(source)) as listing:
            return {
                path: read()
                for path, read in sorted(listing.items())
                if path.suffix.lower() == ".txt"
                and not any(part.startswith((".", "__MACOSX")) for part in path.parts)
                and wanted(path)
            }
    except OSError as error:
        raise ReadError(f"{source}: {cause_of(error)}") from error
    # The last two are what zipfile raises for a password and for an unknown compression.
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, NotImplementedError) as error:
        raise ReadError(f"{source}: not a folder or a readable zip file ({error})") from error
    except ReadError as error:
        raise ReadError(f"{source}: {error}") from error


@contextmanager
def _listing(source: Path) -> Iterator[dict[PurePosixPath, Callable[[], bytes]]]:
    if source.is_dir():
        yield {
            PurePosixPath(file.relative_to(source).as_posix()): partial(
                read_bytes, file, limits.TEXT_BYTES
            )
            for file in source.rglob("*")
            if file.is_file()
        }
        return
    with zipfile.ZipFile(source) as archive:
        members = [member for member in archive.infolist() if not member.is_dir()]
        allowed = max(limits.FREE_EXPANSION, limits.EXPANSION * source.stat().st_size)
        if sum(member.file_size for member in members) > allowed:
            raise ReadError(f"it unpacks to over {limits.EXPANSION} times its size")
        yield {
            # Some Windows programs write their own separator into a zip.
            PurePosixPath(member.filename.replace("\\", "/")): partial(archive.read, member)
            for member in members
        }
