"""Dates, counts and untrusted text, as they are written for people."""

import datetime
import re

from nazeer.records import REFERRED, Voice
from nazeer.results import CaseWarning

UNPRINTABLE = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f"  # controls, but for tab and line feed
    r"\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069"  # these reorder the text around them
    r"\ud800-\udfff\ufffe\uffff]"  # not valid in XML
)

NOTHING_CLOSE = "Nothing close:"
"""Opens the note that a search found only loose fits, which is shown before them."""


def printable(text: str) -> str:
    """The text with a space for each character that would act on a display. Offsets are kept."""
    return UNPRINTABLE.sub(" ", text)


def day(date: datetime.date | None, unknown: str = "date unknown") -> str:
    return f"{date.day} {date:%B %Y}" if date else unknown


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def treated(kind: str, partly: bool) -> str:
    return f"{kind} in part" if partly else kind


def verdict_of(warning: CaseWarning, source: str) -> str:
    """A warning without its quotation. `source` names the judgment that says so."""
    if warning.kind != REFERRED:
        return _verdict(warning, source)
    if warning.larger_bench:
        return f"{_verdict(warning, source)}; one has since discussed it, in {warning.larger_bench}"
    return f"{_verdict(warning, source)}; no answer was found here, but there may be one"


def _verdict(warning: CaseWarning, source: str) -> str:
    kind = treated(warning.kind, warning.partly)
    if not warning.reported:
        return f"{kind}, in {source}"
    done = f"{kind} by {warning.overruler}" if warning.overruler else kind
    if warning.by:
        return f"{done}, as reported in {source}"
    return f"{done}, says the law report's editor" if warning.overruler else done


def whose(voice: Voice | None, author: str | None = None) -> str:
    """A label for words that are not the court's, and nothing for those that are."""
    by = f" by {author}" if author else ""
    labels: dict[Voice | None, str] = {
        "court": "",
        "concurrence": f"From a concurring opinion{by}",
        "dissent": f"From a dissent{by}",
        "counsel": "Counsel's argument",
        "lower court": "The view of the court below",
        "headnote": "From the reporter's headnote",
        "quoted": "Quoted in the judgment from another source",
        None: "It is not clear whose words these are",
    }
    return labels[voice]


def particulars(bench: int | None, outcome: str | None, binding: str | None) -> list[str]:
    """What is known of a case's bench, its outcome and whether it binds the user's forum."""
    judges = "single judge" if bench == 1 else f"{bench} judges" if bench else None
    outcome = "mixed outcome" if outcome == "mixed" else outcome
    marks = {"forum": "from your forum or its High Court", "persuasive": "persuasive only"}
    # The court's name already says when it is the Supreme Court.
    return list(filter(None, [judges, outcome, marks.get(binding or "")]))
