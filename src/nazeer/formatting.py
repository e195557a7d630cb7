"""Dates, counts and untrusted text, as they are written for people."""

import datetime
import re

UNPRINTABLE = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f"  # controls, but for tab and line feed
    r"\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069"  # these reorder the text around them
    r"\ud800-\udfff\ufffe\uffff]"  # not valid in XML
)


def printable(text: str) -> str:
    """The text with a space for each character that would act on a display. Offsets are kept."""
    return UNPRINTABLE.sub(" ", text)


def day(date: datetime.date | None, unknown: str = "date unknown") -> str:
    return f"{date.day} {date:%B %Y}" if date else unknown


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
