"""Chooses among the stored texts of one provision, and says how the others differ."""

import re
from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

from nazeer.index.provisions import provision_id
from nazeer.law import catalogue
from nazeer.law.headings import heading_words
from nazeer.records import Document, Statute
from nazeer.results import OtherText, Relation
from nazeer.store.entry import DocInfo
from nazeer.store.protocol import Store

_CLAUSE = r"\(\w{1,4}\)"
_ALIKE = 92


class Text(NamedTuple):
    statute: Statute
    """Its record, which comes without the words."""
    words: str
    doc: int


def read_texts(store: Store, groups: Sequence[Sequence[int]]) -> list[list[Text]]:
    """For each provision's docs, its texts, with the one to show first."""
    docs = [doc for group in groups for doc in group]
    infos, words = (store.doc_infos(docs), store.texts(docs)) if docs else ({}, {})
    return [
        _best_first(
            Text(statute, words[doc].decode(), doc)
            for doc in sorted(group, key=lambda doc: _named_first(infos[doc]))
            if isinstance(statute := infos[doc].document, Statute)
        )
        for group in groups
    ]


def _best_first(ordered: Iterable[Text]) -> list[Text]:
    """The best is whole, and not known to be earlier than another."""
    texts = list(ordered)
    whole = [one for one in texts if not any(_is_cut_from(one, other) for other in texts)]
    latest = max((one.statute.as_of for one in whole if one.statute.as_of), default=None)
    return sorted(texts, key=lambda x: x not in whole or x.statute.as_of not in (None, latest))


def texts_of(store: Store, act: str | None, number: str | None) -> list[Text]:
    docs = store.statutes().get(provision_id(act, number), ()) if act and number else ()
    return read_texts(store, [docs])[0]


def is_current(text: Document) -> bool:
    """False if its heading shares no word with the catalogue's, as when a number was reused."""
    if not isinstance(text, Statute) or not text.heading or not text.number:
        return True
    ours = heading_words(catalogue.heading_of(text.act, text.number) or "")
    return not ours or not ours.isdisjoint(heading_words(text.heading))


def _named_first(info: DocInfo) -> tuple[bool, bool, int, str, str]:
    text = info.document
    as_of = getattr(text, "as_of", None) or date.min
    identified = getattr(text, "identified", False)
    return identified, not is_current(text), -as_of.toordinal(), info.digest, text.id


def other_texts(shown: Text, texts: Sequence[Text]) -> tuple[OtherText, ...]:
    """Each wording once. Case, spacing and punctuation make no difference."""
    seen, found = {_letters(shown.words)}, []
    for each in texts:
        if (letters := _letters(each.words)) not in seen:
            seen.add(letters)
            statute = each.statute
            found.append(OtherText(statute.id, _relation(each, shown), statute.as_of, each.words))
    return tuple(found)


def is_cut_off(words: str) -> bool:
    """Whether it stops where a list or a proviso should follow."""
    return words.rstrip(" \n]").endswith((":", ",", "—", "–", "-", ";"))


def is_partial(text: Text, texts: Sequence[Text]) -> bool:
    """Whether its own ending, or a fuller text of the provision, shows that it is not whole."""
    return is_cut_off(text.words) or any(_is_cut_from(text, other) for other in texts)


def clause_of(words: str, clause: str | None) -> str | None:
    """The words of a clause such as "(1)(d)", if the text's numbering shows where it lies."""
    if not clause or not re.fullmatch(f"(?:{_CLAUSE})+", clause):
        return None
    for mark in re.findall(r"\w+", clause):
        # A clause begins after a stop, unlike a reference to "sub-section (4)".
        opens = r"(?:^|^\(\w+\) ?|\n|(?<=[.;:—–―\]-])\s*|(?<=[;,] or) |(?<=[;,] and) )\[?"
        if not (first := re.search(rf"{opens}(\({mark}\))", words)):
            return None
        words = words[first.start(1) :]
        if following := re.search(rf"{opens}\((?:{_next_marks(mark)})\)", words[1:]):
            words = words[: following.start() + 1]
    return words.strip()


def _next_marks(mark: str) -> str:
    """A pattern for the marks that could follow this one at its own level."""
    if figure := re.match(r"\d+", mark):
        return f"{int(figure[0]) + 1}|{int(figure[0]) + 2}|(?!{mark}\\)){figure[0]}-?[A-Z]+"
    romans = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")
    if mark not in romans and len(mark) > 1:
        # An inserted clause: after (ia) comes (ib), or what follows (i).
        base, last = mark[:-1], re.escape(chr(ord(mark[-1]) + 1))
        return f"(?!{mark}\\))(?:{base}-?{last}|{mark}[a-z]|{_next_marks(base)})"
    roman = romans[romans.index(mark) + 1] if mark in romans[:-1] else "$"
    return f"{roman}|{re.escape(chr(ord(mark[0]) + 1))}|{mark}-?[a-h]"


def _relation(one: Text, shown: Text) -> Relation:
    if _is_cut_from(one, shown):
        return "cut short"
    mine, theirs = one.statute.as_of or date.min, shown.statute.as_of or date.min
    if date.min in (mine, theirs) or mine == theirs:
        return "order unknown"
    return "earlier" if mine < theirs else "later"


def _is_cut_from(one: Text, other: Text) -> bool:
    """Whether it gives only the other's opening.
    A printed edition's text that ends properly is whole: the other has an amendment or notes.
    """
    if len(one.words) >= len(other.words):
        return False
    short, long = _letters(one.words), _letters(other.words)
    if len(short) > len(long) * 0.9:
        return False
    from rapidfuzz import fuzz

    if (one.statute.as_of or one.statute.history) and not is_cut_off(one.words):
        return False
    return is_cut_off(one.words) or fuzz.ratio(short, long[: len(short)]) >= _ALIKE


def _letters(words: str) -> str:
    return re.sub(r"[\W_]", "", words.lower())
