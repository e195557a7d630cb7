"""What has been fetched into a collection, kept in its `fetched` folder."""

import re
from collections.abc import Iterable
from pathlib import Path
from time import localtime

import msgspec
from msgspec import Struct

from nazeer.collection import Collection
from nazeer.errors import NazeerError
from nazeer.fetch.years import this_year
from nazeer.law.courts import SUPREME_COURT

REGISTER = "The Supreme Court's register"

_SETS = "sets.json"


class FetchedSet(Struct, frozen=True):
    years: tuple[int, ...] = ()
    open_from: int | None = None
    """A year that was fetched before it had ended. The years after it are wanted too."""
    mirror: str | None = None

    @property
    def wanted_years(self) -> list[int]:
        later = range(self.open_from, this_year() + 1) if self.open_from else ()
        return sorted({*self.years, *later})


def receipts(collection: Collection) -> Path:
    """The folder of empty files, each of which says that a step is done for an archive."""
    return collection.folder / "fetched"


def fetched_sets(collection: Collection) -> dict[str, FetchedSet]:
    """By the name of the court, or REGISTER."""
    path = receipts(collection) / _SETS
    try:
        sets = msgspec.json.decode(path.read_bytes(), type=dict[str, FetchedSet])
    except FileNotFoundError:
        sets = {}
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise NazeerError(
            f"{path} is damaged ({error}). Delete it and fetch each set once more; "
            "finished archives are not downloaded again."
        ) from error
    if SUPREME_COURT not in sets:
        # Release 0.1.0 kept only receipts, whose names begin with the archive's year.
        dated = [each for each in path.parent.glob("*-*") if re.match(r"\d{4}-", each.name)]
        if years := sorted({int(each.name[:4]) for each in dated}):
            is_open = any(localtime(each.stat().st_mtime).tm_year == years[-1] for each in dated)
            sets[SUPREME_COURT] = FetchedSet(tuple(years), years[-1] if is_open else None)
    return sets


def remember(collection: Collection, name: str, years: Iterable[int], mirror: str | None) -> None:
    """Call this while holding `job.downloads`."""
    sets = fetched_sets(collection)
    before = sets.get(name, FetchedSet())
    years = sorted({*before.years, *years})
    open_from = before.open_from or (this_year() if this_year() in years else None)
    sets[name] = FetchedSet(tuple(years), open_from, mirror)
    receipts(collection).mkdir(exist_ok=True)
    unfinished = receipts(collection) / f"{_SETS}.new"
    unfinished.write_bytes(msgspec.json.encode(sets))
    unfinished.replace(receipts(collection) / _SETS)
