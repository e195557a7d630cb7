"""Passages around chosen words of a judgment, under this copy's paragraph numbers."""

from bisect import bisect_right
from collections.abc import Iterable
from functools import cached_property

from nazeer.rank.snippets import whole_sentences
from nazeer.read.paragraphs import numbering
from nazeer.records import Judgment
from nazeer.results import Passage
from nazeer.store.entry import DocInfo
from nazeer.store.protocol import Store

_WIDENINGS = 3
"""A sentence that cites a case can be long, so a span is widened several times."""


class Excerpts:
    def __init__(self, text: str, body: int) -> None:
        self.text, self.body = text, body

    def exactly(self, start: int, end: int, marks: Iterable[tuple[int, int]] = ()) -> Passage:
        """Marks count from the start of the text. Those outside the passage are left out."""
        kept: list[tuple[int, int]] = []
        for first, last in sorted(marks):
            if start <= first and last <= end:
                if kept and first - start < kept[-1][1]:
                    kept[-1] = kept[-1][0], max(kept[-1][1], last - start)
                else:
                    kept.append((first - start, last - start))
        above = bisect_right(self.numbers, start, key=lambda each: each[0])
        number = self.numbers[above - 1][1] if above else None
        return Passage(number, self.text[start:end], start, end, tuple(kept))

    def around(self, start: int, end: int, marks: Iterable[tuple[int, int]]) -> Passage:
        """The span, widened to the sentences in which it stands."""
        for _ in range(_WIDENINGS):
            start, last = whole_sentences(self.text, start, end - 1)
            end = max(last, end)
        return self.exactly(start, end, marks)

    @cached_property
    def numbers(self) -> list[tuple[int, str]]:
        return numbering(self.text, self.body)


def excerpts_of(store: Store, infos: Iterable[DocInfo]) -> dict[int, Excerpts]:
    bodies = {c.doc: c.document.body if isinstance(c.document, Judgment) else 0 for c in infos}
    return {doc: Excerpts(text.decode(), bodies[doc]) for doc, text in store.texts(bodies).items()}
