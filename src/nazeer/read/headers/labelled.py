"""Labels above or before their values, as the Supreme Court's JUDIS prints them."""

import re

from nazeer.cite.cases.reporters import find_citations
from nazeer.law.courts import SUPREME_COURT, court_named
from nazeer.read.headers.fields import Found, case_number_in, is_prose, joined, lines
from nazeer.read.headers.judges import bench_in

_LABEL = re.compile(
    r"(?P<first>PETITIONER ?:)|(?P<second>RESPONDENT ?:)|(?P<number>CASE NO\.?:)"
    r"|(?P<date>DATE OF JUDGMENT:?)|(?P<bench>BENCH:)|(?P<citations>CITATION:)"
    r"|(?P<other>CITATOR INFO ?:|Vs\.$)|(?P<text>ACT:|HEADNOTE:|JUDGMENT:)"
)
_OPENS = ("PETITIONER:", "CASE NO.:", "CASE NO:")
_MOST_LINES = 400


def read(text: str, start: int = 0) -> Found | None:
    if not any(line.startswith(_OPENS) for line, _ in lines(text, start, 9)):
        return None
    found = Found(end=start)
    values: dict[str | None, list[str]] = {}
    key, at = None, start
    inline = False
    for line, end in lines(text, start, _MOST_LINES):
        if label := _LABEL.match(line):
            key, inline = label.lastgroup, bool(value := line[label.end() :].strip())
            if key == "text":
                found.end = _after_empty_parts(text, at)
                break
            # JUDIS gives the author under one "BENCH:" and the whole bench under the next.
            kept = values.get(key, []) if key == "bench" and inline else []
            values[key] = [*kept, value] if value else kept
        elif key is None:
            found.court = found.court or court_named(line)
            if found.court not in (None, SUPREME_COURT):
                # Other courts label their parties too, but within a cause title.
                return None
        elif (inline and key not in ("first", "second", "other")) or _is_reasons(line):
            break
        else:
            values[key].append(line)
        at = end
        if key:
            found.end = end
    if not values.get("first") or not values.keys() & {"second", "date"}:
        return None
    first, second = (" ".join(values.get(side, ())) for side in ("first", "second"))
    found.title = joined(first, second) or first
    found.case_number = case_number_in(" ".join(values.get("number", ())))
    found.add_date(" ".join(values.get("date", ())))
    found.judges = [name for line in values.get("bench", ()) for name in bench_in(line)]
    if citations := values.get("citations"):
        found.citations = find_citations("; ".join(citations))
    return found


def _is_reasons(line: str) -> bool:
    return (len(line) > 60 or line.startswith(("1. ", "Heard "))) and is_prose(line)


def _after_empty_parts(text: str, at: int) -> int:
    """The offset after any empty labels. A headnote is left in the body, to be searched."""
    empty = re.compile(r"\s*(?:ACT:\s*)?(?:HEADNOTE:\s*)?JUDGMENT:").match(text, at, at + 200)
    return empty.end() if empty else at
