"""Courts: one spelling for each, and the day before which it decided nothing."""

import re
from datetime import date
from functools import cache, lru_cache
from typing import NamedTuple

from nazeer.law import reporters
from nazeer.law.tables import rows
from nazeer.text.words import VERSUS_SPELLINGS

SUPREME_COURT = "Supreme Court of India"

_LONGEST = 160
_PREAMBLE = re.compile(r"(?i)\W*(?:(?:in|before|the|hon\W?ble)\s+)*")
_BODIES = {"court", "tribunal", "commission", "forum", "council"}
_SMALL = {"of", "the", "at", "and", "for", "in"}
_NOT_IN_A_NAME = {*VERSUS_SPELLINGS, "through", "registrar", "association", "no", "reports"}
_IN_CAPITALS = re.compile(r"(?i)\b(?:[ivxl]+|mact|cbi|ndps|a[ds]j|s?cch|pc|ni)\b")


class _Court(NamedTuple):
    name: str
    since: date
    code: str
    places: tuple[str, ...]
    territory: tuple[str, ...]


def canonical_court(name: str) -> str:
    """Any spelling -> the usual one. A court that is not listed comes back tidied."""
    return _listed(_words(name)) or _tidy(name)


@lru_cache(maxsize=512)
def court_named(line: str) -> str | None:
    """The court, if the line is a court's name and seat rather than prose that mentions one."""
    if len(line) > _LONGEST:
        return None
    if line.replace(" ", "").upper() == "SUPREMECOURTOFINDIA":
        return SUPREME_COURT
    words = _words(line)
    if _BODIES.isdisjoint(words) or not _NOT_IN_A_NAME.isdisjoint(words):
        return None
    if len(words) < 2 or re.search(r"\d", line):
        return None
    printed = _PREAMBLE.sub("", line, count=1).partition("(")[0].split()
    plain = sum(word.islower() and word not in _SMALL for word in printed)
    if listed := _listed(words):
        ends_as_a_name = words[-1] in ("court", "bench") or words[-2] in _SMALL
        return listed if not plain or (line.islower() and plain < 6 and ends_as_a_name) else None
    return None if plain or line.endswith((":", "-")) else _tidy(line)


def is_listed(court: str) -> bool:
    """Whether it is the usual name of one of the courts in the table."""
    return any(each.name == court for each in _courts())


def court_of_citation(citation: str) -> str | None:
    """The court that a judgment's own citation gives away."""
    if re.search(r" SCR |^AIR \d+ SC |\) SCC | SCALE | (?:Indlaw|OnLine) SC ", citation):
        return SUPREME_COURT
    if air := re.match(r"AIR (?:OnLine )?\d{4} ([A-Za-z&]+) ", citation):
        return court_of_series(f"AIR {air[1]}")
    code = re.match(r"\d{4}[: ]([A-Z]+)[-: ]", citation)
    return next((court.name for court in _courts() if code and court.code == code[1]), None)


@lru_cache(maxsize=512)
def court_of_series(series: str) -> str | None:
    """The court that a series of reports names, as "AIR Bom" and "DHC" do."""
    code = series.rpartition(" ")[2]
    if series.startswith(("AIR ", "ILR ", "Indlaw ", "SCC OnLine ", "LiveLaw ")):
        if code in ("PC", "FC"):
            return "Privy Council" if code == "PC" else "Federal Court of India"
        spellings = [each for each, short in reporters.courts().items() if short == code]
        return next(filter(None, (_listed([each, "high", "court"]) for each in spellings)), None)
    return next((court.name for court in _courts() if court.code == code.partition("-")[0]), None)


def level_of(court: str | None) -> int | None:
    """Higher for a higher court. None for one that is unknown, or outside India's hierarchy."""
    if court == SUPREME_COURT:
        return 3
    if court in ("Privy Council", "Federal Court of India"):
        return 2
    if court and "High Court" in court and _listed(_words(court)):
        return 1
    return (
        0
        if court
        and re.search(r"(?i)tribunal|commission|forum|district|sessions|judge|magistrate", court)
        else None
    )


def high_court_over(name: str, *, alone: bool = False) -> str | None:
    """The High Court of the last place in a name. With `alone`, the name is only of places."""
    words = f" {' '.join(_words(name))} "
    if listed := _listed(words.split()):
        return listed if listed.endswith(" High Court") else None
    named = [
        (words.rindex(f" {place} "), place, court.name)
        for court in _courts()
        for place in (*court.places, *court.territory)
        if f" {place} " in words
    ]
    others = {*words.split()} - {"and", "new", "pradesh", "high", "court", "hc", "of", "at"}
    if alone and others - {word for _, place, _ in named for word in place.split()}:
        return None
    return max(named)[2] if named else None


def neutral_codes() -> list[str]:
    """How neutral citations name the courts: the "DHC" of 2023:DHC:1234."""
    return [court.code for court in _courts() if court.code]


@lru_cache(maxsize=512)
def founded(court: str | None) -> date:
    """The earliest date that a judgment of this court can bear."""
    return next((each.since for each in _courts() if each.name == court), date(1750, 1, 1))


def _listed(words: list[str]) -> str | None:
    name = f" {' '.join(words)} "
    if " high court " in name or " hc " in name:
        # The state comes before the seat: "High Court of Bombay at Goa".
        named = [
            (name.index(f" {place} "), court.name)
            for court in _courts()
            for place in court.places
            if f" {place} " in name
        ]
        return min(named)[1] if named else None
    if re.match(r" (?:supreme court(?: of india| india| daily orders| $)|sci? $)", name):
        return SUPREME_COURT
    return "Federal Court of India" if re.match(" federal court (?:of india|$)", name) else None


def _words(name: str) -> list[str]:
    return re.findall(r"[a-z]+", _PREAMBLE.sub("", name, count=1).lower())


def _tidy(name: str) -> str:
    words = _PREAMBLE.sub("", name, count=1).split()
    if name.isupper():
        words = [word.lower() if word.lower() in _SMALL else word.title() for word in words]
        words = [_IN_CAPITALS.sub(lambda short: short[0].upper(), word) for word in words]
    return " ".join(words).rstrip(",;")


@cache
def _courts() -> list[_Court]:
    return [
        _Court(name, date.fromisoformat(since), code, _items(places), _items(territory))
        for name, since, code, places, territory in rows("courts.tsv")
    ]


def _items(cell: str) -> tuple[str, ...]:
    return tuple(filter(None, cell.split(";")))
