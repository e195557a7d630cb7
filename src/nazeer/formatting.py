"""Dates and counts, as they are written for people."""

import datetime


def day(date: datetime.date | None, unknown: str = "date unknown") -> str:
    return f"{date.day} {date:%B %Y}" if date else unknown


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
