"""Who decided a case, and how many they were, from all the places where a judgment names them."""

import re
from collections.abc import Iterable, Sequence
from datetime import date
from functools import lru_cache

from nazeer.law.courts import SUPREME_COURT
from nazeer.read.headers.judges import CHIEF_JUSTICE
from nazeer.read.headers.roster import chief_justice, judges_called, judges_initialled
from nazeer.read.headers.spellings import parts_of, tidy, words_shared

_SEVERAL_JUDGES = re.compile(r"(?i)\bbr(?:other|ethren)\b|\bsister judge|\bmajority\b|\bdissent")
_WE = re.compile(r"\b[Ww]e [a-z]")
_I = re.compile(r"(?<![A-Z][a-z]{3} )\bI (?:am|have|do|find|see|think|hold|direct|would|shall)\b")


def bench_of(
    lists: Iterable[Sequence[str]], authors: Iterable[str], court: str | None, day: date | None
) -> tuple[tuple[str, ...], int | None]:
    """The judges, and the bench's size.

    Each list claims to be the whole bench, but publishers drop and garble names. So the first of
    the fullest is taken, and the other lists and the authors fill its gaps.
    """
    spelt = [seats for each in lists if (seats := _seats(each, court, day))]
    writers = [seats[0] for each in authors if len(seats := _seats([each], court, day)) == 1]
    if court != SUPREME_COURT:
        seats = max(spelt, key=len, default=list(dict.fromkeys(writers)))
        # A byline often has the initials that a publisher's list drops.
        seats = [max([s, *(w for w in writers if _may_be(s, w))], key=len) for s in seats]
    else:
        seats = _reconciled(spelt, writers, day.year if day else None)
    return tuple(filter(None, seats)), len(seats) if spelt else None


def _reconciled(lists: list[list[str]], authors: list[str], year: int | None) -> list[str]:
    def count_sitting(seats: list[str]) -> int:
        return sum(not seat or bool(judges_called(seat, year)) for seat in seats)

    seats = max(lists, key=count_sitting, default=[])
    if count_sitting(seats) * 2 > len(seats):
        # A judge of another decade is the publisher's wrong guess at a name.
        seats = [
            s if judges_called(s, year) or judges_called(s, None) != {s} else "" for s in seats
        ]
    for name in (*(name for each in lists for name in each), *authors):
        if name in seats or not name:
            continue
        is_known = judges_called(name, year) == {name}
        vague = next((at for at, seat in enumerate(seats) if _may_be(seat, name)), None)
        if is_known and (vague is not None or "" in seats):
            seats[seats.index("") if vague is None else vague] = name
        elif vague is None and name in authors:
            # Short lists often leave out the author, but a garbled name may be the author's.
            is_left_out = is_known and count_sitting(seats) == len(seats) < 3
            seats += [name] if is_left_out or not lists else []
    return seats


def sits_alone(text: str, body: int) -> bool:
    """Whether the reasons read as a single judge's, and not as one opinion among several."""
    opening, close = text[body : body + 6000], text[max(body, len(text) - 6000) :]
    if _SEVERAL_JUDGES.search(opening) or _SEVERAL_JUDGES.search(close):
        return False
    return len(_I.findall(close)) >= 2 * len(_WE.findall(close))


def _seats(names: Iterable[str], court: str | None, day: date | None) -> list[str]:
    """A name for each judge, or "" for one whose name is lost."""
    seats: list[str] = []
    for name in names:
        if name == CHIEF_JUSTICE:
            found: Sequence[str] = [(day and court == SUPREME_COURT and chief_justice(day)) or ""]
        elif court == SUPREME_COURT:
            found = _in_roster(name, day.year if day else None)
        else:
            found = [tidy(name)]
        seats += [each for each in found if not each or each not in seats]
    return seats


@lru_cache(maxsize=8192)
def _in_roster(printed: str, year: int | None) -> tuple[str, ...]:
    """The usual spelling; or two, where a comma between judges was lost."""
    called = judges_called(printed, year)
    if len(called) == 1:
        return tuple(called)
    words = printed.split()
    for cut in range(1, 0 if called else len(words)):
        first, last = " ".join(words[:cut]), judges_called(" ".join(words[cut:]), year)
        before = judges_called(first, year) or judges_initialled(first, year)
        if len(last) == 1 and before and before != last:
            return (min(before) if len(before) == 1 else "", *last)
    # The judgment's date may be wrong, or the publisher may have picked the wrong judge.
    ever = judges_called(printed, None) if len(words) > 1 else called
    return tuple(ever) if len(ever) == 1 else (tidy(printed),)


def _may_be(seat: str, name: str) -> bool:
    """Whether a seat's name is a shorter form of this one, as "K. Singh" is of "K.N. Singh"."""
    return bool(words_shared(parts_of(seat), parts_of(name)))
