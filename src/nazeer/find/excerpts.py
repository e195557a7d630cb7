"""Passages around chosen words of a judgment, under this copy's paragraph numbers."""

from collections.abc import Iterable

from nazeer.read.reading import Reading, whole_sentences
from nazeer.results import Passage
from nazeer.store.entry import DocInfo
from nazeer.store.protocol import Store

_WIDENINGS = 3
"""A sentence that cites a case can be long, so a span is widened several times."""


class Excerpts(Reading):
    def around(self, start: int, end: int, marks: Iterable[tuple[int, int]]) -> Passage:
        """The span, widened to the sentences in which it stands."""
        for _ in range(_WIDENINGS):
            start, last = whole_sentences(self.text, start, end - 1)
            end = max(last, end)
        return self.exactly(start, end, marks)


def excerpts_of(store: Store, infos: Iterable[DocInfo]) -> dict[int, Excerpts]:
    documents = {info.doc: info.document for info in infos}
    texts = store.texts(documents)
    return {doc: Excerpts.of(documents[doc], text.decode()) for doc, text in texts.items()}
