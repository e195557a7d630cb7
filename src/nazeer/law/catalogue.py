"""The provisions known without any collection: Act, number, heading and a plain-words line."""

from collections.abc import Iterator, Sequence
from datetime import date
from functools import cache

from msgspec import Struct

from nazeer.law.acts import canonical_act, normal_number
from nazeer.law.codes import BNS, BNSS, BSA, corresponds_to
from nazeer.law.headings import Headings, Key
from nazeer.law.tables import rows


class Entry(Struct, frozen=True, gc=False):
    act: str
    number: str
    heading: str
    plain: str | None
    """When it applies, in everyday words. Model-written: an aid to search, not the law."""
    source: str
    """Where the heading is from: "bare Act", "NCRB", "model" if written from memory, or
    "checked" if it was then found to match the Act's."""
    examples: tuple[str, ...] = ()
    """How non-lawyers might put such a matter, model-written. Commoner provisions have more."""


@cache
def entries() -> Sequence[Entry]:
    plain, examples = _plain_lines(), dict(_by_act("examples.tsv"))
    forerunners = _forerunners()
    found = []
    for key, (heading, source) in _headings().items():
        olds = forerunners.get(key, ())
        line = " ".join(plain.get(key) or [cell for old in olds for cell in plain.get(old, ())])
        asked = tuple(cell for each in (key, *olds) for cell in examples.get(each, ()))
        found.append(Entry(*key, heading, line or None, source, asked))
    return tuple(found)


def heading_of(act: str | None, number: str) -> str | None:
    if not act:
        return None
    key = canonical_act(act), normal_number(number)[0]
    found = _headings().get(key) or _more_headings().get(key)
    return found[0] if found else None


def earlier_heading(act: str | None, number: str) -> tuple[str, date] | None:
    """The heading that a section had until an amendment changed its subject, and that day."""
    return _earlier_headings().get((act or "", number))


@cache
def _earlier_headings() -> dict[Key, tuple[str, date]]:
    return {
        (act, number): (heading, date.fromisoformat(until))
        for act, number, until, heading in rows("earlier-headings.tsv")
    }


@cache
def _more_headings() -> dict[Key, list[str]]:
    return dict(_by_act("more-headings.tsv"))


def plain_of(act: str, number: str) -> str | None:
    """The line written for this very provision, without loading the rest of the catalogue."""
    cells = _plain_lines().get((canonical_act(act), normal_number(number)[0]))
    return cells[0] if cells else None


def identify(heading: str | None, text: str) -> tuple[str, str] | None:
    """The Act and number of a statute that has only a heading and a text, if these settle it."""
    return _finder().identify(heading, text) if heading else None


@cache
def _finder() -> Headings:
    cues = {key: cells[0].split("; ") for key, cells in _by_act("cues.tsv")}
    return Headings({key: cells[0] for key, cells in _headings().items()}, cues)


@cache
def _headings() -> dict[Key, list[str]]:
    return dict(_by_act("headings.tsv"))


@cache
def _plain_lines() -> dict[Key, list[str]]:
    return dict(_by_act("plain-words.tsv"))


def _forerunners() -> dict[Key, list[Key]]:
    """For the Acts of 2023, the provisions whose plain words each section inherits."""
    found: dict[Key, list[Key]] = {}
    for key in _headings():
        if key[0] in (BNS, BNSS, BSA):
            olds = [(old.act, old.number) for old in corresponds_to(*key) if old.act]
            found[key] = list(dict.fromkeys(olds))
    return found


def _by_act(name: str) -> Iterator[tuple[Key, list[str]]]:
    """The rows of a table in which an Act's title stands alone above its provisions."""
    act = ""
    for first, *cells in rows(name):
        if cells:
            yield (act, first), cells
        else:
            act = first
