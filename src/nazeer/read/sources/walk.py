"""The paths that a user gave -> Sources, lazily and in a fixed order. No plain file is read."""

import os
import stat
from collections.abc import Iterable, Iterator
from pathlib import Path

from msgspec.structs import replace

from nazeer.errors import ReadError
from nazeer.read import limits
from nazeer.read.sources import bulk, contents
from nazeer.read.sources.contents import printable, sources_in
from nazeer.read.sources.options import Options
from nazeer.read.sources.source import Source
from nazeer.read.text import cause_of
from nazeer.records import Skipped, Task

_COLLECTION_FILE = "collection.sqlite"
_LOOSE_LISTING = "metadata.parquet"


def walk(
    paths: Iterable[str | os.PathLike[str]],
    *,
    kind: Task | None = None,
    act: str | None = None,
    metadata: str | os.PathLike[str] | None = None,
) -> Iterator[Source | Skipped]:
    """A missing path or a bad metadata file raises here, before anything is yielded."""
    roots = [_existing(path) for path in paths]
    walker = _Walker(Options.checked(kind, act, metadata))
    if metadata is not None:
        walker.seen.add(str(_existing(metadata)))
    return walker.walk(roots)


def _existing(given: str | os.PathLike[str]) -> Path:
    """The one spelling of a path. A linked file keeps its own name, which gives its id."""
    path = Path(given)
    try:
        # Path("") is the current folder, which an empty shell variable does not mean.
        is_folder = stat.S_ISDIR(os.stat(given).st_mode)  # noqa: PTH116
    except OSError as error:
        raise ReadError(f"{given}: {cause_of(error)}") from error
    return path.resolve() if is_folder else path.parent.resolve() / path.name


class _Walker:
    def __init__(self, options: Options) -> None:
        self.seen: set[str] = set()
        self._options = options
        self._faults: list[Skipped] = []
        self._listed: tuple[list[Path], Options] = ([], options)

    def walk(self, roots: list[Path]) -> Iterator[Source | Skipped]:
        for root in roots:
            if not root.is_dir():
                yield from self._file(str(root), root.name, self._options_in(root.parent))
            elif (root / _COLLECTION_FILE).exists():
                yield Skipped(printable(str(root)), "this is a collection, not a folder of files")
            else:
                yield from self._tree(root)
        yield from self._faults
        if self._options.metadata:
            yield from self._options.metadata.faults()

    def _tree(self, root: Path) -> Iterator[Source | Skipped]:
        folders, is_empty = [root], True
        while folders:
            folder = folders.pop()
            if str(folder) in self.seen:
                is_empty = is_empty and not folder.is_relative_to(root)
                continue
            self.seen.add(str(folder))
            try:
                files, below = _list(folder)
            except OSError as error:
                yield Skipped(printable(str(folder)), cause_of(error))
                is_empty = False
                continue
            # A link to a folder above would bring in the root's neighbours.
            folders += [each for each in reversed(below) if each not in (root, *root.parents)]
            if files:
                is_empty = False
                options = self._options_in(folder)
                for entry in files:
                    if not (options.listing and entry.name == _LOOSE_LISTING):
                        yield from self._file(entry.path, entry.name, options)
        if is_empty:
            yield Skipped(printable(str(root)), "the folder holds no documents")

    def _file(self, path: str, name: str, options: Options) -> Iterator[Source | Skipped]:
        if path in self.seen:
            return
        self.seen.add(path)
        key, name = printable(path), printable(name)
        stem, suffix = contents.split_name(name)
        try:
            # A Path for each file would double the time of a walk.
            status = os.stat(path)  # noqa: PTH116
            if not stat.S_ISREG(status.st_mode):
                raise ReadError("not an ordinary file")
            if options.is_whole(suffix):
                if status.st_size > limits.size_limit(suffix):
                    raise limits.too_large(limits.size_limit(suffix))
                times = f"{status.st_mtime_ns}:{status.st_ctime_ns}"
                yield options.source(key, stem, suffix, (path, status.st_size, times))
                return
            contents.check_format(suffix)
            if not status.st_size:
                raise ReadError("the file is empty")
            with Path(path).open("rb") as opened:
                yield from sources_in(name, key, opened, options)
        except OSError as error:
            yield Skipped(key, cause_of(error))
        except ReadError as error:
            yield Skipped(key, str(error))

    def _options_in(self, folder: Path) -> Options:
        """The user's options, with a bulk set's listing if the folder has one."""
        place = bulk.listing_folder(f"{folder}/")
        files = sorted(Path(place).glob("*.parquet") if place else folder.glob(_LOOSE_LISTING))
        if files != self._listed[0]:
            listing: dict[str, dict[str, str]] = {}
            for file in files:
                try:
                    with file.open("rb") as opened:
                        listing |= bulk.read_listing(opened)
                except (OSError, ReadError) as error:
                    if place:
                        self._faults.append(Skipped(printable(str(file)), str(error)))
            self._listed = files, replace(self._options, listing=listing)
        return self._listed[1]


def _list(folder: Path) -> tuple[list[os.DirEntry[str]], list[Path]]:
    """The files and the folders that are worth reading, each sorted by name."""
    with os.scandir(folder) as found:
        entries = {entry.name: entry for entry in found}
    files: list[os.DirEntry[str]] = []
    below: list[Path] = []
    for name, entry in sorted(entries.items()) if _COLLECTION_FILE not in entries else ():
        if contents.is_clutter(name) or contents.is_side_file(entry.path):
            continue
        if not (Path(entry).is_dir() if entry.is_symlink() else entry.is_dir()):
            files.append(entry)
        elif not _is_page_parts(name, entries):
            below.append(Path(entry).resolve())
    return files, below


def _is_page_parts(name: str, beside: dict[str, os.DirEntry[str]]) -> bool:
    """Whether a folder holds the scripts and images that a browser saved with a page."""
    page = name.removesuffix("_files")
    return page != name and (f"{page}.html" in beside or f"{page}.htm" in beside)
