"""Key phrases by rake-nltk, and the file of phrases to add to a statute's or remove from them."""

import math
import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from nazeer.errors import ReadError, needs_extra
from nazeer.law.acts import canonical_act, normal_number, provision_key
from nazeer.paper.options import KEEP
from nazeer.read.sources.tables import named_rows
from nazeer.read.text import read_text

PAPERS_EDITS = Path(__file__).with_name("phrase-edits.csv")
MIN_PHRASES = 5
MAX_WORDS = 40
"""A longer run of words with no stop word is a list or a table, and RAKE is quadratic in it."""

# The words of NLTK's English list, which rake-nltk would otherwise have to download.
_STOP_WORDS = """
a about above after again against ain all am an and any are aren as at be because been before being
below between both but by can couldn d did didn do does doesn doing don down during each few for
from further had hadn has hasn have haven having he her here hers herself him himself his how i if
in into is isn it its itself just ll m ma me mightn more most mustn my myself needn no nor not now
o of off on once only or other our ours ourselves out over own re s same shan she should shouldn so
some such t than that the their theirs them themselves then there these they this those through to
too under until up ve very was wasn we were weren what when where which while who whom why will
with won wouldn y you your yours yourself yourselves
"""
_PUNCTUATION = r"[^\w\s]+"


class Edit(Struct, frozen=True):
    """One row of a phrase file. It applies to a statute that fits its id, name or heading."""

    line: int
    id: str | None
    provision: str | None
    heading: str | None
    add: list[str]
    remove: list[str]


def key_phrases(text: str, keep: float = KEEP) -> set[str]:
    """The phrases that RAKE ranks highest. With all phrases kept, any two texts would match."""
    with needs_extra("paper"):
        from rake_nltk import Rake

    rake = Rake(
        stopwords=set(_STOP_WORDS.split()),
        max_length=MAX_WORDS,
        sentence_tokenizer=re.compile(_PUNCTUATION).split,
        word_tokenizer=str.split,
    )
    rake.extract_keywords_from_text(unicodedata.normalize("NFC", text))
    distinct = dict.fromkeys(rake.get_ranked_phrases())
    ranked = [phrase for phrase in distinct if any(map(str.isalpha, phrase))]
    return set(ranked[: max(MIN_PHRASES, math.ceil(len(ranked) * keep))])


def read_edits(path: Path) -> list[Edit]:
    text = read_text(path)
    try:
        rows = named_rows(text, ["add", "remove"], ["id", "act", "heading"])
        return [_edit(row.line, row.cells, row.fault) for row in rows]
    except ReadError as error:
        raise ReadError(f"{path}: {error}") from error


def apply_edits(
    edits: Sequence[Edit],
    phrases: Sequence[set[str]],
    ids: Sequence[str],
    names: Sequence[tuple[str | None, str | None]],
    headings: Sequence[str],
) -> list[Edit]:
    """Change each statute's phrases in place, and give back the edits that fit no statute."""
    known: dict[tuple[str, str | None], list[set[str]]] = {}
    for own, id, (act, number), heading in zip(phrases, ids, names, headings, strict=True):
        known.setdefault(("id", id.casefold()), []).append(own)
        known.setdefault(("heading", _plain(heading)), []).append(own)
        if act and number:
            known.setdefault(("provision", _provision(act, number)), []).append(own)
    unused = []
    for edit in edits:
        marks = [("id", edit.id), ("provision", edit.provision), ("heading", edit.heading)]
        found = [own for mark in marks for own in known.get(mark, [])]
        for own in found:
            own.difference_update(edit.remove)
            own.update(edit.add)
        if not found:
            unused.append(edit)
    return unused


def _edit(line: int, cells: dict[str, str], fault: str | None) -> Edit:
    id, act, number, heading = map(cells.get, ("id", "act", "number", "heading"))
    if not fault and not (id or heading or (act and number)):
        fault = "it names no statute; give an id, an act with a number, or a heading"
    if fault:
        raise ReadError(f"line {line}: {fault}")
    add, remove = (
        [phrase for phrase in map(_plain, re.split("[|;,\n]", cells.get(column, ""))) if phrase]
        for column in ("add", "remove")
    )
    provision = _provision(act, number) if act and number else None
    return Edit(line, id and id.casefold(), provision, heading and _plain(heading), add, remove)


def _provision(act: str, number: str) -> str:
    return provision_key(canonical_act(act), normal_number(number)[0])


def _plain(text: str) -> str:
    return " ".join(re.sub(_PUNCTUATION, " ", unicodedata.normalize("NFC", text)).lower().split())
