"""The law reports, and the names that they give to courts."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from msgspec import Struct


class Reporter(Struct, frozen=True):
    name: str
    spellings: tuple[str, ...]
    supreme: bool | None
    """Whether it reports the Supreme Court of India only (True), never (False) or sometimes."""
    running: bool
    """Whether its volumes are numbered across years, so that a citation needs no year."""


def letters(spelling: str) -> str:
    """What counts in a spelling: "S.C.C." and "scc" are one."""
    return "".join(filter(str.isalpha, spelling.lower()))


@cache
def reporters() -> dict[str, Reporter]:
    """Each reporter, under the letters of each of its spellings."""
    found = {}
    for spellings, (scope,) in _rows("reporters.txt"):
        supreme = {"SC": True, "other": False, "any": None}[scope.split()[0]]
        reporter = Reporter(spellings[0], spellings, supreme, "running" in scope)
        found.update({letters(spelling): reporter for spelling in spellings})
    return found


@cache
def courts() -> dict[str, str]:
    """Each court's abbreviation, under the letters of each of its spellings."""
    return {letters(name): names[0] for names, _ in _rows("courts.txt") for name in names}


def _rows(file: str) -> Iterator[tuple[tuple[str, ...], list[str]]]:
    for line in (Path(__file__).parent / "data" / file).read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            name, others, *rest = (field.strip() for field in line.split("|"))
            yield (name, *filter(None, others.split("; "))), rest
