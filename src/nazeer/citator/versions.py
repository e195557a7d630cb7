"""Chooses among the stored texts of one provision, and says how the others differ."""

import re
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from rapidfuzz import fuzz

from nazeer.citator.results import OtherText, Relation
from nazeer.records import Statute

_CLAUSE = r"\(\w{1,4}\)"
_ALIKE = 92


class Text(NamedTuple):
    statute: Statute
    """Its record, which comes without the words."""
    words: str


def best_text(texts: Sequence[Text]) -> Text:
    """The first that is whole and not known to be earlier than another."""
    whole = [one for one in texts if not any(_is_cut_from(one, other) for other in texts)]
    dated = [one.statute.as_of for one in whole if one.statute.as_of]
    return next(one for one in whole if one.statute.as_of in (None, max(dated, default=None)))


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
    """Whether it gives only the other's opening. Between dated editions, that is an amendment."""
    short, long = _letters(one.words), _letters(other.words)
    if len(short) > len(long) * 0.9:
        return False
    if one.statute.as_of and other.statute.as_of and not is_cut_off(one.words):
        return False
    return is_cut_off(one.words) or fuzz.ratio(short, long[: len(short)]) >= _ALIKE


def _letters(words: str) -> str:
    return re.sub(r"[\W_]", "", words.lower())
