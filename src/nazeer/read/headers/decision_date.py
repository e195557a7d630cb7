"""Which of the dates in a cause title is the day of decision."""

import re
from datetime import date

from nazeer.read.headers.fields import DATE, date_in

_DATE = re.compile(DATE, re.I)
_RULING = r"(?:judge?ment|order|decision|award)"
_DECIDED = re.compile(
    rf"\b(?:(?:pro|an)nounc|deliver(?:ed|y)|decided|passed on|disposed of on"
    rf"|dated? of (?:the |final |passing (?:of )?)*(?:{_RULING}|disposal$)"
    rf"|{_RULING} (?:date|on|passed)$|dod$)"
)
_OTHER = re.compile(
    r"\b(?:reserv|heard|hearing|argu|fil(?:ed|ing)|institut|arising|against|impugned|challenge"
    r"|passed by|from|sign(?:ed|ing|ature)|(?:up|down)load|copy|appealed)"
)
_PLAIN = re.compile(
    rf"(?:(?:on|this|the|dated?|dt|[a-z]{{3,6}}day|{_RULING} d(?:ate)?[dt]|new delhi)\b ?)*"
)
_LEADS_ON = re.compile(rf"(?:[a-z] {_RULING}|decree|notice|letter|\band|\bof|\bto)$")
_WRAPPED = re.compile(rf"on|(?:the )?{_RULING}")
"""The last words of a label that began on the line above."""
_TIME = re.compile(r"[\s,]{1,3}\d\d:\d\d")
_LONGEST_LABEL = 9
"""Words."""


def decision_dates(title: str, *, labelled_only: bool = False) -> list[date]:
    """Those said to be of the decision, then those under "Dated", then any that stand alone.

    Days of filing and hearing, of orders under appeal and of stamps are left out.
    """
    ranked, start = [], 0
    for match in _DATE.finditer(title):
        *above, label = map(_words, title[start : match.start()].split("\n")[-4:])
        start = match.end()
        above = list(filter(None, above))
        rest = _words(title[start : start + 60].partition("\n")[0])
        if not label and above and _is_label(above[-1]):
            label = above.pop()
        if above and _WRAPPED.fullmatch(label):
            label = f"{above.pop()} {label}"
        label = re.sub(rf"hearing (?:and )?(?={_RULING}$)", "", label)
        is_stamp = _TIME.match(title, start) or re.match(r"\d{4}\.", match[0])
        if _OTHER.search(label) or is_stamp or not (day := date_in(match[0])):
            continue
        if _DECIDED.search(label) and label.count(" ") < _LONGEST_LABEL:
            ranked.append((0, day))
        elif _PLAIN.fullmatch(label) and not labelled_only:
            runs_on = bool(above and _LEADS_ON.search(above[-1])) and rest
            if not runs_on and not re.match(r"(?:in|passed|made|of|by|to|and)\b", rest):
                ranked += [(1 if label else 2, day)] * bool(label or rest.count(" ") < 2)
    return [day for _, day in sorted(ranked, key=lambda each: each[0])]


def is_date_line(line: str) -> bool:
    """Whether it gives the day of a step in the case, or is the label of one."""
    match = _DATE.search(line)
    label = _words(line[: match.start()] if match else line)
    if match and _PLAIN.fullmatch(label):
        return len(line) - match.end() < 60 and not re.match(r",? [a-z]", line[match.end() :])
    return not line[0].islower() and _is_label(label) and (bool(match) or line[-1] != ".")


def _is_label(words: str) -> bool:
    if words.count(" ") >= _LONGEST_LABEL or words.startswith(("the ", "we ", "it ", "i ")):
        return False
    return bool(
        re.match(r"dated?\b", words)
        or (words.endswith((" on", "reserved", "pronounced")) and _OTHER.search(words))
        or _DECIDED.search(words)
    )


def _words(text: str) -> str:
    return " ".join(re.findall(r"[a-z]+", text.lower()))
