from bisect import bisect_right
from collections.abc import Sequence
from typing import Literal, TypeAlias

from msgspec import Struct

Voice: TypeAlias = Literal[
    "court", "concurrence", "dissent", "counsel", "lower court", "headnote", "quoted"
]
OpinionKind: TypeAlias = Literal["majority", "concurrence", "dissent"]


class Opinion(Struct, frozen=True):
    """One judge's reasons, or the court's."""

    author: str | None
    kind: OpinionKind | None
    start: int
    end: int


class VoiceSpan(Struct, frozen=True, gc=False):
    """A stretch of a judgment, and whose words it is."""

    voice: Voice | None
    start: int
    end: int


def voice_at(spans: Sequence[VoiceSpan], start: int, end: int | None = None) -> Voice | None:
    """Whose words stand at an offset, or fill most of a range. The spans are in order."""
    end = max(end or 0, start + 1)
    shares: dict[Voice | None, int] = {}
    for index in range(bisect_right(spans, start, key=lambda span: span.end), len(spans)):
        span = spans[index]
        if span.start >= end:
            break
        shares[span.voice] = shares.get(span.voice, 0) + min(span.end, end) - max(span.start, start)
    return max(shares, key=shares.__getitem__, default=None)
