"""A set of stretches of a text, which can be asked about quickly."""

from bisect import bisect_left
from collections.abc import Iterable
from itertools import accumulate

from nazeer.text.sentences import Span


class Spans:
    def __init__(self, spans: Iterable[Span]) -> None:
        ordered = sorted(spans)
        self._starts = [start for start, _ in ordered]
        self._reaches = [0, *accumulate((end for _, end in ordered), max)]

    def touches(self, start: int, end: int) -> bool:
        """Whether any of them shares a character with this one."""
        return self._reaches[bisect_left(self._starts, end)] > start
