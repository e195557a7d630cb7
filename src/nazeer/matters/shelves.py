"""Where matters are kept: named ones in a user's private folder, unnamed ones only in memory."""

import datetime
import os
import re
import secrets
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from hashlib import sha256
from pathlib import Path
from typing import Protocol

import msgspec
from filelock import FileLock, Timeout

from nazeer import paths
from nazeer.errors import NazeerError, NotFoundError
from nazeer.matters.records import FORMAT, Matter, Seen

ID = re.compile(r"[0-9a-f]{32}")
_WAIT_SECONDS = 60


class Place(Protocol):
    """Where one matter is."""

    @property
    def id(self) -> str | None: ...

    def locked(self) -> AbstractContextManager[object]:
        """Held from reading to writing, so that no other tab's or program's change is lost."""

    def read(self) -> Matter: ...

    def write(self, matter: Matter) -> None: ...


def empty_matter(name: str | None) -> Matter:
    return Matter(name, Seen(datetime.date.today()))


class Memory:
    id = None

    def __init__(self) -> None:
        self._matter, self._lock = empty_matter(None), threading.RLock()

    def locked(self) -> AbstractContextManager[object]:
        return self._lock

    def read(self) -> Matter:
        return self._matter

    def write(self, matter: Matter) -> None:
        self._matter = matter


class Shelf:
    """One user's matters, a file each. Neither the user's name nor a matter's is ever a path.

    It is outside every collection, so rebuilding, deleting or sharing one does not touch it.
    """

    def __init__(self, user: str | None) -> None:
        own = "own" if user is None else sha256(user.encode(errors="surrogatepass")).hexdigest()
        self.folder = paths.home() / "matters" / own

    @contextmanager
    def locked(self) -> Iterator[None]:
        for folder in (self.folder.parents[1], self.folder.parent, self.folder):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.folder.chmod(0o700)  # a restored backup may have lost its modes
        try:
            with FileLock(self.folder / "lock", _WAIT_SECONDS, mode=0o600):
                yield
        except Timeout:
            raise NazeerError("Another program is changing your matters. Try again.") from None

    def files(self) -> list["File"]:
        names = sorted(path.stem for path in self.folder.glob("*.json"))
        return [File(self, name) for name in names if ID.fullmatch(name)]

    def new_file(self) -> "File":
        return File(self, secrets.token_hex(16))


class _Versioned(msgspec.Struct):
    format: int


class File:
    def __init__(self, shelf: Shelf, id: str) -> None:
        assert ID.fullmatch(id)
        self.id, self.locked = id, shelf.locked
        self._path: Path = shelf.folder / f"{id}.json"
        self._unfinished = self._path.with_suffix(".part")

    def read(self) -> Matter:
        try:
            data = self._path.read_bytes()
            if msgspec.json.decode(data, type=_Versioned).format > FORMAT:
                raise NazeerError(f"{self._path} is from a newer Nazeer. Upgrade to open it.")
            return msgspec.json.decode(data, type=Matter)
        except FileNotFoundError:
            raise NotFoundError("That matter has been deleted.") from None
        except (msgspec.DecodeError, UnicodeDecodeError):
            raise NazeerError(f"{self._path} is damaged. Restore it, or delete it.") from None

    def write(self, matter: Matter) -> None:
        """A crash leaves either the old matter or the new one."""
        data = msgspec.json.encode(matter)
        with open(self._unfinished, "wb", opener=_privately) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        self._unfinished.replace(self._path)

    def erase(self) -> None:
        self._unfinished.unlink(missing_ok=True)
        self._path.unlink(missing_ok=True)


def _privately(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
