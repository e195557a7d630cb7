"""Passages around chosen words of a judgment, under this copy's paragraph numbers."""

from collections.abc import Iterable
from typing import Self

from nazeer.read.reading import Reading, whole_sentences
from nazeer.records import Document, Opinion
from nazeer.results import Passage
from nazeer.store.entry import DocInfo, Layout
from nazeer.store.protocol import Store
from nazeer.text.sentences import Span, sentence_around

_WIDENINGS = 3
"""A sentence that cites a case can be long, so a span is widened several times."""


class Excerpts(Reading):
    @classmethod
    def laid_out(cls, document: Document, text: str, layout: Layout | None) -> Self:
        """With its stored layout, which spares working that out. A statute has none."""
        own = cls.of(document, text)
        layout = layout or Layout([], [Opinion(None, None, 0, len(text))], [])
        layout.fill(own)
        return own

    def within_sentences(self, start: int, end: int, marks: Iterable[Span], reach: int) -> Passage:
        """A short span, with up to `reach` characters of its sentences on each side."""
        first, last = sentence_around(self.text, start, reach=reach)
        if last < end:
            last = max(sentence_around(self.text, end - 1, reach=reach)[1], end)
        return self.exactly(first, last, marks)

    def around(self, start: int, end: int, marks: Iterable[tuple[int, int]]) -> Passage:
        """The span, widened to the sentences in which it stands."""
        for _ in range(_WIDENINGS):
            start, last = whole_sentences(self.text, start, end - 1)
            end = max(last, end)
        return self.exactly(start, end, marks)


def excerpts_of(store: Store, infos: Iterable[DocInfo]) -> dict[int, Excerpts]:
    documents = {info.doc: info.document for info in infos}
    layouts = store.layouts(documents)
    return {
        doc: Excerpts.laid_out(documents[doc], text.decode(), layouts.get(doc))
        for doc, text in store.texts(documents).items()
    }
