"""Wording to copy, and the words in which it differs from the draft's."""

import re
from collections.abc import Callable, Iterator

from rapidfuzz.distance import Indel

from nazeer.check.differences import may_be_a_misprint
from nazeer.check.results import Difference
from nazeer.index.analyser import fold
from nazeer.text.sentences import Span
from nazeer.text.words import WORD


def differing(ours: str, theirs: str) -> tuple[tuple[Span, ...], tuple[Span, ...]]:
    """The words of each text that the other lacks."""
    changes = list(_changes(ours, theirs))
    return (
        tuple(span for span, _ in changes if span[0] < span[1]),
        tuple(span for _, span in changes if span[0] < span[1]),
    )


def without_misprints(drafted: str, printed: str, usage: Callable[[str], int]) -> str:
    """A copy's words, but in the draft's spelling where that is far commoner and nearly the same.

    `usage` counts the judgments that have the rarest of some words.
    """
    for ours, (start, end) in reversed(list(_changes(drafted, printed))):
        a, b = drafted[slice(*ours)], printed[start:end]
        is_slip = a and b and may_be_a_misprint(Difference(a, b))
        is_broken = re.sub(r"- ", "", b) == a
        if is_broken or (is_slip and usage(a) > 10 * usage(b)):
            printed = printed[:start] + a + printed[end:]
    return printed


def _changes(ours: str, theirs: str) -> Iterator[tuple[Span, Span]]:
    """Each stretch between words that the two share. One side may be empty."""
    a, b = list(WORD.finditer(ours)), list(WORD.finditer(theirs))
    edits = Indel.opcodes([fold(each[0]) for each in a], [fold(each[0]) for each in b])
    i = j = 0
    for same in edits.as_matching_blocks():
        if i < same.a or j < same.b:
            yield _span(a[i : same.a]), _span(b[j : same.b])
        i, j = same.a + same.size, same.b + same.size


def _span(words: list[re.Match[str]]) -> Span:
    return (words[0].start(), words[-1].end()) if words else (0, 0)
