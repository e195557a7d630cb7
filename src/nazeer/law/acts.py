"""The names of Acts and the numbers of their provisions, in one spelling each."""

import re
from collections.abc import Sequence
from datetime import date
from functools import cache, lru_cache

from msgspec import Struct

from nazeer.law.tables import rows
from nazeer.text.numerals import from_roman

CONSTITUTION = "Constitution of India"
CIVIL_PROCEDURE = "Code of Civil Procedure, 1908"

_SMALL_WORDS = frozenset({"the", "of", "and", "to", "from", "for", "in", "on", "with", "at"})
_LONGEST_NAME = 6
"""In words, of a name that is looked for without "Act" or a section to point to it."""
FIRST_ARTICLES = {r"^Constitution(?!.* Act)": 0, "Limitation Act": 33}
"""By a pattern for the Act's name, the number from which its provisions are Articles, not Sections.
A Limitation Act has 32 sections, so a higher number is in its Schedule. The page reads this too."""
DELEGATED = r"\b(Rule|Regulation)s(?:, \d{4})?$"
"""Matches the name of Rules or Regulations, and gives the word for their provisions."""
_SCHEDULE = r"(?i)(?:(\w+) )?SCHEDULE(?:[ -]+([IVX]+|\d\d?)([A-D]?)\b)?"
_ORDINALS = (
    *("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"),
    *("tenth", "eleventh", "twelfth", "thirteenth", "fourteenth"),
)
_IN_PARTS = ("304", "506")
"""Penal sections whose parts are written as a letter would be: "304-II"."""


class Act(Struct, frozen=True):
    title: str
    year: int | None
    in_force: date
    slug: str


def canonical_act(name: str, on: date | None = None) -> str:
    """The short title, with its year where known. An Act that is not listed comes back tidied.

    Of Acts that share a name, this is the one in force on the date, or else the latest.
    """
    return listed_act(name, on) or _tidy(name)


def listed_act(name: str, on: date | None = None) -> str | None:
    """The short title, if the name is that of a listed Act."""
    acts = acts_named(name)
    if not acts:
        return None
    in_force = [act for act in acts if on is None or act.in_force <= on]
    return (in_force[-1] if in_force else acts[0]).title


@lru_cache(maxsize=16384)
def acts_named(name: str) -> tuple[Act, ...]:
    """The listed Acts that a name could mean, the usual one last."""
    bare, year = split_year(name)
    acts = _acts_by_name().get(name_key(bare), ())
    if year is None:
        return acts
    exact = tuple(act for act in acts if act.year == year)
    # There is one Penal Code, so "Indian Penal Code, 1960" can only be a misprint.
    if not exact and acts and ("Code" in acts[0].title or acts[0].year is None):
        return tuple(act for act in acts if act.year is None or _misprint(act.year, year))
    return exact


def listed_acts_in(words: Sequence[str]) -> set[str]:
    """The short titles of the listed Acts that some run of these words names, longest first."""
    keys, acts, at = list(map(name_key, words)), set(), 0
    while at < len(words):
        # Trying every run would take most of a search's time.
        limit, known, joined = min(at + _LONGEST_NAME, len(words)), at, ""
        may_begin = keys[at] not in ("", "act")  # "AT Act" has the key of a bare "Act"
        while may_begin and known < limit and (joined := joined + keys[known]) in _key_prefixes():
            known += 1
        if known > at and (keys[at] == "indian" or any(map(str.isdigit, words[known:limit]))):
            known = limit
        for end in range(known, at, -1):
            if act := listed_act(" ".join(words[at:end])):
                acts.add(act)
                at = end - 1
                break
        at += 1
    return acts


@cache
def _key_prefixes() -> frozenset[str]:
    keys = [*_acts_by_name(), "indian"]
    return frozenset(key[:end] for key in keys for end in range(1, len(key) + 1))


@lru_cache(maxsize=256)
def names_in_year(year: int | None) -> list[tuple[str, Act]]:
    """The key of each name of each listed Act of that year."""
    return [(key, act) for key, acts in _acts_by_name().items() for act in acts if act.year == year]


@lru_cache(maxsize=16384)
def split_year(name: str) -> tuple[str, int | None]:
    """("Arms Act", 1959) from "Arms Act, 1959", "Arms Act 54 of 1959" and the like."""
    name = " ".join(name.split())
    dated = name.rstrip(".)]")[-4:].isdigit()
    found = _year_pattern().search(name, max(len(name) - 40, 0)) if dated else None
    if not found or not found.start():
        return name, None
    return name[: found.start()], int(found["first"] or found["year"])


@lru_cache(maxsize=16384)
def name_key(name: str) -> str:
    """A name without what writers vary: case, punctuation, small words, "Indian" and plurals."""
    words = re.findall(r"[^\W_]+", name.lower().replace("'", "").replace("’", ""))
    words = [word for word in words if word not in _SMALL_WORDS]
    if len(words) > 1 and words[0] == "indian":
        del words[0]
    # Only long words lose a plural's "s": BNS and BNSS must stay apart.
    return "".join(w.removesuffix("s") if len(w) > 4 or w == "laws" else w for w in words).replace(
        "iz", "is"
    )


@lru_cache(maxsize=4096)
def act_slug(act: str) -> str:
    """A readable stem for ids: "ipc", "constitution", "ferry-tolls"."""
    title = canonical_act(act)
    if acts := acts_named(title):
        return acts[-1].slug
    bare, year = split_year(title)
    # An unlisted Act must not take the slug of its listed namesake.
    return f"{_slug(bare)}-{year}" if acts_named(bare) else _slug(bare)


@lru_cache(maxsize=16384)
def normal_number(number: str) -> tuple[str, str | None]:
    """A provision's number and its clause: "13(1)(d)" gives ("13", "(1)(d)")."""
    number = " ".join(number.replace("–", "-").replace("‑", "-").split())
    number = re.sub(r"(?i)\bpt\b\.?", "Part", number)
    order_pattern, section_pattern = _number_patterns()
    if found := order_pattern.fullmatch(number):
        name = f"Order {from_roman(found['order'])}{(found['letter'] or '').upper()}"
        if not found["rule"]:
            return name, None
        rule, clause = normal_number(found["rule"])
        return f"{name} Rule {rule}", clause
    if found := section_pattern.fullmatch(number):
        digits = found["digits"].lstrip("0") or "0"
        letters = re.sub(r"\W", "", found["letters"] or found["bracketed"] or "").upper()
        if letters in ("I", "II") and digits in _IN_PARTS:
            return digits, f"Part {letters}"
        return digits + letters, _clause(found["rest"])
    return number, None


@lru_cache(maxsize=65536)
def provision_key(act: str, number: str) -> str:
    """A string that is equal for one provision, however a text names it."""
    return f"{act_slug(act)}|{normal_number(number)[0]}"


def label(act: str | None, number: str) -> str:
    """How a provision is shown: "Section 302, Indian Penal Code, 1860"."""
    if number[:1].isdigit():
        own = re.search(DELEGATED, act or "")
        word = own[1] if own else "Article" if is_article(act, number) else "Section"
        number = f"{word} {number}"
    return f"{number}, {act}" if act else number


def figure_of(number: str) -> int:
    """The 498 of "498A", or 0 if it does not open with a figure."""
    return int(re.split(r"\D", number)[0] or 0)


def with_clause(number: str, clause: str | None) -> str:
    """As it is written: "13(1)(d)", but "304 Part II"."""
    return f"{number} {clause}" if clause and clause[0] != "(" else number + (clause or "")


def is_article(act: str | None, number: str) -> bool:
    """Whether a bare number is an Article's rather than a Section's."""
    return any(
        re.search(name, act or "") and figure_of(number) >= first
        for name, first in FIRST_ARTICLES.items()
    )


def schedule_number(title: str) -> str | None:
    """Gives "Schedule 2" for "THE SECOND SCHEDULE" or "SCHEDULE II", or None if it names none."""
    if not (found := re.search(_SCHEDULE, title[:40])):
        return None
    ordinal = (found[1] or "").lower()
    if ordinal in _ORDINALS:
        return f"Schedule {_ORDINALS.index(ordinal) + 1}"
    return f"Schedule {from_roman(found[2])}{found[3]}" if found[2] else "Schedule"


def limitation_article(number: str) -> str:
    """The number of an article in a Limitation Act's Schedule, kept apart from the sections'."""
    is_shared = figure_of(number) < FIRST_ARTICLES["Limitation Act"]
    return f"Schedule Article {number}" if is_shared else number


def _misprint(year: int, printed: int) -> bool:
    return sum(a != b for a, b in zip(str(year), str(printed), strict=True)) == 1


def _clause(rest: str) -> str | None:
    return re.sub(r"(?<=[()]) | (?=\))", "", rest.strip(" .,-")) or None


@lru_cache(maxsize=4096)
def _tidy(name: str) -> str:
    bare, year = split_year(name)
    bare = re.sub(r"(?i)^the ", "", bare.replace(" & ", " and ").strip(" ,"))
    if bare.islower() or (bare.isupper() and " " in bare):
        bare = re.sub(
            r"[^\W\d_][\w'’]*",
            lambda word: word[0] if word[0] in _SMALL_WORDS else word[0].capitalize(),
            bare.lower(),
        )
    return f"{bare}, {year}" if year else bare


def _slug(name: str) -> str:
    words = re.findall(r"[^\W_]+", name.lower().replace("'", "").replace("’", ""))
    kept = [word for word in words if word not in _SMALL_WORDS and word not in ("act", "indian")]
    return "-".join(kept or words) or "act"


@cache
def _year_pattern() -> re.Pattern[str]:
    return re.compile(
        r"(?=[ ,(\[\d-])(?:[ ,]+(?P<first>\d{4}))?[ ,-]*[(\[]?"
        r"(?:(?:(?<=[(\[])(?:\w+ )?Act )?(?:No\.? ?)?"
        r"(?:\b[IVXLC]+|\d{1,3}) of |\bof )?(?<!\d)(?P<year>(?:1[6-9]|20)\d\d)[)\]]?\.?$"
    )


@cache
def _number_patterns() -> tuple[re.Pattern[str], re.Pattern[str]]:
    return (
        re.compile(
            r"(?i)o(?:rder|rd?)?[ .-]{0,3}(?P<order>\d+|[ivxl]+)(?:[ -]?(?P<letter>[ab])\b)?"
            r"(?:[ ,]*r(?:ules?|r)?[ .-]{0,3}(?P<rule>\d.*))?",
            re.ASCII,
        ),
        re.compile(
            r"(?i:(?:u/)?(?:sections?|secs?|ss?|articles?|arts?)\.? ?)?(?P<digits>[0-9]+)"
            r"(?: ?-? ?(?P<letters>[A-Za-z]{1,3}(?:-[A-Z])?)\b| ?\( ?(?P<bracketed>[A-H]) ?\))?"
            r"(?P<rest>(?:[ (.,].*|-(?i:part).*)?)"
        ),
    )


@cache
def _acts_by_name() -> dict[str, tuple[Act, ...]]:
    acts: dict[str, tuple[Act, ...]] = {}
    slugs: set[str] = set()
    # Newest first, so that of Acts that share a name, the current one gets the plain slug.
    for (line,) in reversed(rows("acts.txt")):
        title, others, since, *_ = [*(field.strip() for field in line.split("|")), "", ""]
        bare, year = (title[:-6], int(title[-4:])) if title[-1].isdigit() else (title, None)
        names = others.split("; ") if others else []
        slug = names[0].lower() if names and " " not in names[0] else _slug(bare)
        slug = f"{slug}-{year}" if slug in slugs else slug
        slugs.add(slug)
        act = Act(title, year, date.fromisoformat(since) if since else date.min, slug)
        for key in {name_key(name) for name in (bare, *names)}:
            acts[key] = (act, *acts.get(key, ()))
    return acts
