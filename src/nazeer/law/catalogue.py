"""The provisions known without any collection: Act, number, heading and a plain-words line."""

from collections.abc import Iterator, Sequence
from functools import cache

from msgspec import Struct

from nazeer.law.acts import canonical_act, normal_number
from nazeer.law.codes import BNS, BNSS, corresponds_to
from nazeer.law.headings import BSA, EVIDENCE, Headings, heading_words
from nazeer.law.tables import rows


class Entry(Struct, frozen=True, gc=False):
    act: str
    number: str
    heading: str
    plain: str | None
    """When it applies, in everyday words. Model-written: an aid to search, not the law."""
    source: str
    """Of the heading: "bare Act", "NCRB", or "model" where a model wrote it from memory."""


@cache
def entries() -> Sequence[Entry]:
    plain = _plain_lines()
    return tuple(
        Entry(act, number, heading, plain.get((act, number)), source)
        for (act, number), (heading, source) in _headings().items()
    )


def heading_of(act: str | None, number: str) -> str | None:
    found = act and _headings().get((canonical_act(act), normal_number(number)[0]))
    return found[0] if found else None


def identify(heading: str | None, text: str) -> tuple[str, str] | None:
    """The Act and number of a statute that has only a heading and a text, if these settle it."""
    return _finder().identify(heading, text) if heading else None


@cache
def _finder() -> Headings:
    cues = {key: cells[0].split("; ") for key, cells in _by_act("cues.tsv")}
    return Headings({key: cells[0] for key, cells in _headings().items()}, cues)


@cache
def _headings() -> dict[tuple[str, str], list[str]]:
    return dict(_by_act("headings.tsv"))


def _plain_lines() -> dict[tuple[str, str], str]:
    """The lines as written, and those that the Acts of 2023 inherit from the ones they replace."""
    written = {key: cells[0] for key, cells in _by_act("plain-words.tsv")}
    # There is no official table for the law of evidence, but most headings were kept.
    evidence = {
        heading_words(_headings()[key][0]): line
        for key, line in written.items()
        if key[0] == EVIDENCE
    }
    inherited = {}
    for (act, number), (heading, _) in _headings().items():
        if act in (BNS, BNSS):
            olds = dict.fromkeys((old.act, old.number) for old in corresponds_to(act, number))
            inherited[act, number] = " ".join(written[old] for old in olds if old in written)
        elif act == BSA:
            inherited[act, number] = evidence.get(heading_words(heading), "")
    return {key: line for key, line in inherited.items() if line} | written


def _by_act(name: str) -> Iterator[tuple[tuple[str, str], list[str]]]:
    """The rows of a table in which an Act's title stands alone above its provisions."""
    act = ""
    for first, *cells in rows(name):
        if cells:
            yield (act, first), cells
        else:
            act = first
