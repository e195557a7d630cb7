"""IRLeD's layout: a line of citations with the date in brackets, and then the bench."""

import re

from nazeer.cite.cases.reporters import find_citations
from nazeer.read.headers import cause_title
from nazeer.read.headers.fields import Found, is_prose, is_title, lines
from nazeer.read.headers.judges import names_in

# The set cuts its first line short at the front, sometimes inside the date.
_FIRST = re.compile(r"(?:(.{0,400})\(|)((?:\d\d? )?(?:[A-Z][a-z]{2,8} )?\d{4})\)")
_NUMERIC_DATE = re.compile(r"\d\d/\d\d/\d{4}")
_TITLE = re.compile(r"#* *(.+?) \[\d{4}\] INSC ")
_NO_COMMA = re.compile(r"(?<=\.) (?=[A-Z]{3,} [A-Z]{3,})")
_ONE_JUDGE = re.compile(r"[^,]{1,40},.*?(?= [A-Z]{3,},|$)|[^,]+")


def read(text: str) -> Found | None:
    rest = lines(text, 0, 24)
    line, end = next(rest, ("", 0))
    first = _FIRST.fullmatch(line) if line.endswith(")") else None
    if not first or is_prose(line) or not (text.startswith(" ") or "] INSC " in line):
        return None
    found = Found(end=end, citations=find_citations(first[1] or ""))
    found.add_date(first[2])
    if (title := _TITLE.match(line)) and is_title(title[1]):
        found.title = title[1]
    is_titled = "IN THE SUPREME COURT" in text[end : end + 60]
    if is_titled and (source := cause_title.read(text, end, has_names=True)):
        found.end, found.court, found.case_number = source.end, source.court, source.case_number
        return found
    citator = False
    for index, (line, end) in enumerate(rest):
        if line.startswith("CITATION:"):
            found.citations += find_citations(re.sub(r"[\[\]]", "", line))
        elif line.startswith("CITATOR INFO"):
            citator = True
        elif citator and re.match(r"[A-Z&]{1,4} \[?\d{4} SC", line):
            pass
        elif citator or is_prose(line) or not _take_bench(line, index, found):
            break
        found.end = end
    return found


def _take_bench(line: str, index: int, found: Found) -> bool:
    if dated := _NUMERIC_DATE.match(line):
        found.add_date(dated[0])
        line = line[dated.end() :].strip()
    if re.search(r"[\d:]|J ?U ?D ?G|O ?R ?D ?E ?R", line) or len(line) > 300:
        return False
    surname = r"[A-Z]{3,}(?: [A-Z]{3,})?, " if index or dated else r"[A-Z]{3,}, "
    run_on = "J)" in line or re.match(surname, line)
    if line.isupper() and run_on and not line.endswith(", J."):
        # Surnames come first, with nothing but a space between one judge and the next.
        for part in re.split(r"\(C?J\)", re.sub(r"\b([A-Z]+ [A-Z]+) \1\b", r"\1", line)):
            for one in _ONE_JUDGE.findall(part):
                found.judges += [name for each in _NO_COMMA.split(one) for name in names_in(each)]
    elif index == 0 and "-" not in line:
        found.judges += names_in(line)
    else:
        return False
    return True
