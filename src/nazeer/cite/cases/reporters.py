"""Reporter citations, however they are printed, in one spelling each."""

import re
from functools import cache, lru_cache

from msgspec import Struct

from nazeer.law.courts import neutral_codes
from nazeer.law.reporters import Reporter, courts, letters, reporters
from nazeer.text.numerals import from_roman

_YEAR = r"(?:1[89]|20)\d\d"
# Some publishers lose the space between parallel citations: "2 SCC 1451989 Indlaw SC 77".
_PAGE = rf"(?:\d{{1,5}}?(?={_YEAR}\s{{1,2}}Indlaw)|\d{{1,5}}(?!\d))"
_GAP = r"[\s.,;()\[\]-]{0,5}+"
_SUPP = r"(?i:supp?l?(?:ement(?:ary)?|e\b)?)(?!reme|REME)"
_WORDS = r"[A-Za-z](?:[A-Za-z&]|[.\s()-]{1,3}+(?=[A-Za-z&])(?!p(?:age|\.)\s?\d)){1,32}"
_EARLY_VOLUME = (
    rf"(?<![\w./-])(?:IV|I{{1,3}}|\d{{1,3}})"
    rf"(?=\s?\({_YEAR}\)\s?(?:ACC|CPJ|DMC|DLT|SLT|CCR|CLT)(?![A-Za-z]))"
)
"""These reports put the volume first: "II (2009) ACC 161"."""
_PAGE_BREAK = r"\.?[ ]?\n\d{1,4}[ ]?\n(?=\d{1,5}(?:[,;:)\]]|[ ][a-z:]|\.?\s*\Z))"
"""The number of a PDF's page, on a line of its own between the reporter and the cited page."""
_SERIES = {
    **dict.fromkeys(("cri", "crl", "cr", "criminal"), "Cri"),
    "civil": "Civ",
    "civ": "Civ",
    "ls": "L&S",
    "lands": "L&S",
    "tax": "Tax",
}
_TYPED_IN_LOWER_CASE = ("SCC", "SCR", "INSC", "SCC OnLine", "Cri LJ", "taxmann.com")
_BY_COURT = ("Indlaw", "SCC OnLine", "LiveLaw")

# Most citations are already in their normal spelling, and need no taking apart.
_NORMAL = (
    rf"(?:{_YEAR} Indlaw SC|\((?!195){_YEAR}\) [1-9]\d? SC[CR]|AIR {_YEAR} SC) (?=[1-9]){_PAGE}"
)
_ONE_VOLUME_OF_SCR = ("1950", "1951", "1952", "1953", "1954", "1956", "1957", "1958", "1959")
"""In these years "[1950] 1 S.C.R. 594" and "[1950] S.C.R. 594" are the same page."""


class Report(Struct, frozen=True, gc=False):
    """What a normalised citation tells of the case."""

    series: str
    year: int | None
    page: str
    supreme: bool | None
    """Whether the case is of the Supreme Court of India."""


def find_citations(text: str) -> list[str]:
    """The normalised reporter citations in a short text, such as a header line."""
    found: dict[str, None] = {}
    position = 0
    while hit := next_citation(text, position, len(text)):
        citation, _, position = hit
        found[citation] = None
    return list(found)


def next_citation(text: str, start: int, stop: int) -> tuple[str, int, int] | None:
    """The first citation that starts between start and stop, with its span."""
    openings = _openings()
    while opening := openings.search(text, start, stop + 8):
        start = opening.start()
        if start > stop:
            break
        if hit := citation_at(text, start):
            return hit[0], start, hit[1]
        start += 1
    return None


def citation_at(text: str, start: int) -> tuple[str, int] | None:
    """The citation that starts here, and its end."""
    found = _pattern().match(text, start)
    if not found:
        return None
    citation = found[0] if found.lastgroup == "normal" else _normalise(found[0])
    return (citation, found.end()) if citation else None


@lru_cache(maxsize=65536)
def report_of(citation: str) -> Report:
    """Takes a normalised citation apart."""
    if " " not in citation:
        return _neutral_report(citation)
    *head, page = citation.replace("(", "").replace(")", "").split() or [""]
    year = None
    words = []
    for word in head:
        if not word.isdecimal():
            words.append(word)
        elif len(word) == 4:
            year = int(word)
    series = " ".join(words)
    return Report(series, year, page, _is_supreme(series))


def _neutral_report(citation: str) -> Report:
    if found := re.fullmatch(r"MANU/(\w+)/(\d+)/(\d{4})", citation):
        return Report("MANU", int(found[3]), found[2], found[1] == "SC")
    if found := re.fullmatch(r"(\d{4}):([A-Z-]+):(\d+)", citation):
        return Report(found[2], int(found[1]), found[3], False)
    return Report(citation, None, "", None)


@lru_cache(maxsize=1024)
def _is_supreme(series: str) -> bool | None:
    parts = _read_words(series.removeprefix("Supp "))
    if not parts:
        return None
    reporter, court, _ = parts
    return court in ("SC", "SCO") if court and court not in _SERIES.values() else reporter.supreme


@lru_cache(maxsize=16384)
def _normalise(printed: str) -> str | None:
    found = _pattern().match(printed)
    if not found:
        return None
    if found["manu"]:
        court, number, year = re.findall(r"\w+", printed.upper())[1:]
        return f"MANU/{court}/{number.zfill(4)}/{year}"
    if found["neutral"]:
        return printed.replace(":", " ") if ":INSC:" in printed else printed
    if found["slashed"]:
        year, court, number = printed.split("/")
        return f"{year}:{court}:{int(number)}" if court in neutral_codes() else None
    if found["undated_ilr"]:
        seat = courts().get(letters(found["undated_seat"]))
        return seat and f"ILR {found['undated_volume']} {seat} {found['undated_page']}"
    words = " ".join(filter(None, found.group("lead", "words", "court", "seat")))
    volumes = found.group("early_volume", "volume", "late_volume", "ilr_volume", "bare_volume")
    volume = next(filter(None, volumes), "")
    parts = _read_words(words)
    if not parts and (roman := re.match(r"I{1,3}", words)):
        volume, parts = roman[0], _read_words(words[roman.end() :])
    if not parts:
        return None
    reporter, court, late_supp = parts
    supp = late_supp or bool(found["supp"] or found["late_supp"])
    volume = str(from_roman(volume)) if volume.isalpha() else volume
    page = found["page"].lstrip("0")
    if not page:
        return None
    if found["year"]:
        if words.islower() and not (found["lead"] or reporter.name in _TYPED_IN_LOWER_CASE):
            return None
        return _spell(reporter, found["year"], volume, supp, court, page)
    # Without a year, only capitals tell "39 I.A. 12" from prose.
    return f"{volume} {reporter.name} {page}" if reporter.running and words[0].isupper() else None


def _spell(
    reporter: Reporter, year: str, volume: str, supp: bool, court: str | None, page: str
) -> str | None:
    name = reporter.name
    if name == "AIR":
        # Indian Kanoon prints the Supreme Court's as "1968 AIR 1131".
        return f"AIR {year} {court or 'SC'}{' (Supp)' * supp} {page}"
    if name == "AIR OnLine":
        return f"{name} {year} {court} {page}" if court else None
    if name in _BY_COURT:
        return f"{year} {name} {court} {page}" if court else None
    if name == "JT":
        part = " ".join(filter(None, ["Supp" if supp else "", volume and f"({volume})"]))
        return f"JT {year} {part} SC {page}" if part else f"JT {year} SC {page}"
    if name == "SCR" and volume == "1" and not supp and year in _ONE_VOLUME_OF_SCR:
        volume = ""
    if name == "ILR" and court:
        name = f"ILR {court}"
    elif court in _SERIES.values():
        name = f"{name} ({court})"
    if supp:
        return f"{year} Supp ({volume}) {name} {page}" if volume else f"{year} Supp {name} {page}"
    return f"({year}) {volume} {name} {page}" if volume else f"{year} {name} {page}"


@lru_cache(maxsize=4096)
def _read_words(words: str) -> tuple[Reporter, str | None, bool] | None:
    """The reporter, the court or series that follows its name, and whether it is a supplement."""
    key, supplements = re.subn(r"supp?l?(?:ement(?:ary)?)?(?!reme)", "", letters(words))
    for cut in range(len(key), 1, -1):
        if reporter := reporters().get(key[:cut]):
            rest = key[cut:]
            court = _SERIES.get(rest) or courts().get(rest)
            if not court and reporter.name in _BY_COURT and 1 < len(rest) < 7:
                court = rest.upper()
            if court or not rest:
                return reporter, court, bool(supplements)
    return None


@cache
def _openings() -> re.Pattern[str]:
    return re.compile(
        rf"[(\[]?(?<!\d){_YEAR}|{_YEAR}\sIndlaw"
        r"|\b(?:A\.? ?I\.? ?R|J\.? ?T|I\.? ?L\.? ?R|RLW|MANU|air|[Mm]anu/)"
        rf"|(?<![\w./-])\d{{1,3}} [A-Z]|{_EARLY_VOLUME}"
    )


@cache
def _pattern() -> re.Pattern[str]:
    normal = _NORMAL.replace(" ", "[ ]")
    lead = r"(?P<lead>(?i:A\.?\s?I\.?\s?R(?:\.?\s?On\s?Line)?)|J\.?\s?T|I\.?\s?L\.?\s?R|RLW)"
    volume = r"(?P<volume>\d{1,3}(?!\d)|(?:IV|I{1,3})(?=\)|\s[A-Z]))"
    return re.compile(
        rf"""
        (?P<normal>{normal})                                    # (1990) 2 SCC 145
        | (?P<manu> (?i:MANU) \s?/\s? [A-Za-z]{{2,4}} \s?/\s? \d{{1,5}} \s?/\s? \d{{4}} )
        | (?P<neutral> {_YEAR} : [A-Z-]{{3,9}} : \d{{1,6}} )    # 2023:DHC:1234
        | (?P<slashed> {_YEAR} / [A-Z]{{3,5}} / \d{{1,6}} )     # 2023/DHC/001234
        | (?P<undated_ilr>                                      # ILR 30 Cal 539
            I\.?\s?L\.?\s?R[.,]?\s? (?P<undated_volume>\d\d?) \s
            (?P<undated_seat>[A-Z][a-z]{{2,9}}) [.,]{{0,2}}\s? (?P<undated_page>[1-9]\d{{0,3}})\b
        )
        | (?:
            (?: {lead}{_GAP} | (?P<early_volume>{_EARLY_VOLUME})\s? )?  # A.I.R.
            [(\[]? (?P<year>{_YEAR}) (?!\d|\.?\n\[\d+\]) {_GAP}          # [1995]
            (?: (?P<supp>{_SUPP}) {_GAP} )?                             # Supp.
            (?: {volume} {_GAP} (?= [A-Za-z] | (?(lead)\d|(?!)) ) )?    # (2)
            (?: (?P<late_supp>{_SUPP}) {_GAP} )?
            | (?P<bare_volume>\d{{1,3}})\s                              # the 39 of 39 I.A. 12
        )
        (?: (?P<words>{_WORDS}) | (?(lead)|(?!)) )                      # S.C.C.
        (?:                                 # the volume in 1968 SCR (3) 1, or 1950 ILR 2 Cal 7
            [\s.)]{{0,3}} \(\s? (?P<late_volume>\d{{1,2}}) \s?\) (?=\s{{0,2}}(?:\d|S\.?C))
            (?: \s? (?P<court>S\.?C) )?
            | (?:(?<=ILR)|(?<=I\.L\.R)) [.\s]{{1,2}}
            (?P<ilr_volume>\d\d?) \s (?P<seat>[A-Z][a-z]{{2,9}})
        )?
        (?:{_PAGE_BREAK})?
        [\s.,)\[-]{{0,4}}+ (?:p(?:age|\.)\s?)? (?P<page>{_PAGE})        # page 49
        """,
        re.ASCII | re.VERBOSE,
    )
