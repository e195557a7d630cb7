"""Judges' names, without their honorifics, given names first."""

import re
from collections.abc import Iterable
from functools import lru_cache

CHIEF_JUSTICE = "Chief Justice"
"""Stands in a bench for a Chief Justice who is listed by office alone."""

_UNNAMED_CHIEF = re.compile(
    r"(?i)\W*(?:hon\W?ble )?(?:the )?(?:c\.?j\.?i|chief justice)\W*(?:[,&]|$)"
)
_OPENS_WITH_AN_INITIAL = re.compile(r"[ .]*(?![CJ]\.? ?J\b)[A-Z][ .]+[A-Z]")
_LOST_COMMA = re.compile(r"(?<=[Jj]\)) (?=[A-Z][A-Za-z]{2})")
_NOT_A_NAME = re.compile(r"(?i)\b(?:supra|india|court|order|judge?ment|hon|dated?|bench|versus)\b")
_HONORIFICS = re.compile(
    r"\b(?:(?:the )?hon\W{0,2}(?:ou?ra)?ble|(?:the )?(?:acting )?chief justice(?: of india)?"
    r"|justice|judge|mr|mrs|ms|miss|dr|s(?:h)?ri(?=\.? ?justice)|^shri|smt|per|coram|cji|ii)\b\.?"
    r"|\((?:a?c\.? ?)?j\.?i?\.?\)|\((?:oral|open court)\)"
    r"|(?<=[\s,])(?:a?c\.? ?j\.? ?i?|j\.j|jj?)\b\.?(?=\s*(?:$|[,;&:)\]]|and\b))|[*\[\]():]",
    re.I,
)
_BETWEEN = re.compile(r"[,;&]|\band\b", re.I)
_INITIALS = re.compile(r"(?:[A-Za-z](?:\. ?| |$))+")
_INITIALS_LAST = re.compile(r"([^.]{3,}) ((?:[A-Z]\. ?){1,4})")
_NAME = re.compile(r"[^\W\d_](?:[^\W\d_]|[ .'’\u0300-\u036f\u0900-\u097f-]){2,50}")


@lru_cache(maxsize=2048)
def names_in(bench: str) -> tuple[str, ...]:
    """Read "A.B. Alpha & C. Beta, JJ." and "Alpha, A.B. (CJ), Beta, Chandra" alike."""
    bench = _LOST_COMMA.sub(", ", " ".join(bench[:600].split()))
    parts = [
        " ".join(part.split()).strip(" -") for part in _BETWEEN.split(_HONORIFICS.sub(" ", bench))
    ]
    parts = [part for part in parts if part.strip(" .")]
    is_list = re.search(r"(?i)\bjj\b|justice", bench) or bench.count(",") * 2 < len(parts)
    is_list = is_list or len(re.findall(r"[a-z],? J\b", bench)) == len(parts)
    if not is_list and _is_surname_first(parts):
        parts = [
            f"{given} {surname}" for surname, given in zip(parts[::2], parts[1::2], strict=True)
        ]
    names = []
    while parts:
        name = parts.pop(0)
        if parts and _INITIALS.fullmatch(parts[0]):
            name = f"{parts.pop(0)} {name}"
        elif reverse := _INITIALS_LAST.fullmatch(name):
            name = f"{reverse[2].strip()} {reverse[1]}"
        if _NOT_A_NAME.search(name):
            continue
        if _NAME.fullmatch(name) and len(name.split()) <= 6 and re.search(r"\w{3}", name):
            names.append((name.title() if name.isupper() else name).rstrip("."))
    return tuple(names)


def bench_in(line: str) -> tuple[str, ...]:
    """One entry for each judge: a name, CHIEF_JUSTICE, or "" where only initials are left."""
    if chief := _UNNAMED_CHIEF.match(line):
        return CHIEF_JUSTICE, *bench_in(line[chief.end() :])
    parts = line.split(",")
    if len(parts) > 1 and all(map(_OPENS_WITH_AN_INITIAL.match, parts)):
        return tuple(name for part in parts for name in names_in(part.lstrip(". ")) or [""])
    return names_in(line)


def names_listed(benches: Iterable[str]) -> tuple[str, ...]:
    """The judges in a user's list, each once. An entry that reads as no name is kept as typed."""
    named = (bench for bench in benches if _HONORIFICS.sub("", f" {bench}").strip(" ."))
    return tuple(dict.fromkeys(name for bench in named for name in names_in(bench) or [bench]))


def _is_surname_first(parts: list[str]) -> bool:
    return len(parts) % 2 == 0 and all(
        not re.search(r"\.|\b[A-Z]\b", surname)
        and not re.match(r"[A-Z] ", given)
        and (" " not in surname or " " not in given)
        for surname, given in zip(parts[::2], parts[1::2], strict=True)
    )
