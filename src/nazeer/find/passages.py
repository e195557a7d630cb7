"""The excerpts of an exact search's results."""

from collections.abc import Mapping

import numpy as np

from nazeer.find.excerpts import Excerpts
from nazeer.find.hits import Locator
from nazeer.find.words import END, LABEL, START, TEXT_SHIFT
from nazeer.index.exact import Phrase
from nazeer.kernels import F64, I64, U8, Kernel, Mask, Matrix, Out
from nazeer.rank.snippets import PASSAGES
from nazeer.records import Task
from nazeer.results import Passage
from nazeer.store.entry import DocInfo
from nazeer.store.protocol import Store
from nazeer.text.sentences import Span

_WINDOW = 260
"""The most bytes from a passage's first hit to its last."""
_REACH = 400
"""How far a passage grows on each side to finish a sentence."""
_BATCH = 64


def passages_of(
    store: Store, kind: Task, locator: Locator, infos: Mapping[int, DocInfo]
) -> dict[int, tuple[Passage, ...]]:
    docs, passages = list(infos), {}
    for start in range(0, len(docs), _BATCH):
        texts = store.texts(docs[start : start + _BATCH])
        layouts = store.layouts(texts) if kind == "cases" else {}

        def has(phrase: Phrase, docs: list[int] = list(texts)) -> Mask:  # noqa: B006
            return np.isin(docs, store.exact(kind, phrase))

        hits = locator(store, texts, has).hits
        hits = hits[hits[:, START].argsort(kind="stable")]
        edges = hits[:, START].searchsorted(np.arange(len(texts) + 1) << TEXT_SHIFT).tolist()
        hits[:, START:LABEL] &= (1 << TEXT_SHIFT) - 1
        for at, (doc, data) in enumerate(texts.items()):
            excerpts = Excerpts.laid_out(infos[doc].document, data.decode(), layouts.get(doc))
            own = hits[edges[at] : edges[at + 1]]
            passages[doc] = _passages(excerpts, data, own, len(locator.labels))
    return passages


def _passages(excerpts: Excerpts, data: bytes, hits: I64, labels: int) -> tuple[Passage, ...]:
    if not len(hits):
        return ()
    windows, text = np.empty((PASSAGES + 1, 4), np.int64), np.frombuffer(data, np.uint8)
    is_ascii = len(data) == len(excerpts.text)
    count = _choose(text, is_ascii, hits, excerpts.body, np.empty(2 * labels), windows)
    passages: list[Passage] = []
    for first, last, before, after in windows[:count].tolist():
        if len(passages) < PASSAGES and not any(p.start <= first < p.end for p in passages):
            marks: list[Span] = hits[before:after, START:LABEL].tolist()
            passage = excerpts.within_sentences(first, last, marks, _REACH)
            if all(passage.end <= p.start or passage.start >= p.end for p in passages):
                passages.append(passage)
    return tuple(passages)


@Kernel
def _choose(
    text: U8, is_ascii: int, hits: Out[Matrix[I64]], body: int, room: Out[F64],
    windows: Out[Matrix[I64]],
) -> int:  # fmt: skip
    """List the windows with the most distinct phrases, favouring those that are not yet shown.

    A window is its span, and the range of the hits that its passage might reach. The offsets of the
    hits are changed from bytes to characters. Returns the number of windows.
    """
    size, labels = len(hits), len(room) // 2
    gains, seen = room[:labels], room[labels:]
    byte = extra = 0
    for at in range(size):
        start, end = hits[at, START], hits[at, END]
        if not is_ascii:
            for each in range(byte, start):
                extra += text[each] >> 6 == 2
            byte, inner = start, 0
            for each in range(start, end):
                inner += text[each] >> 6 == 2
            hits[at, START], hits[at, END] = start - extra, end - extra - inner
        # The first column now holds where a window from this hit must end.
        stop = end
        while stop < min(start + _WINDOW, len(text)) and text[stop] != 10:
            stop += 1
        hits[at, 0] = stop - extra
    gains[:] = 1
    for count in range(len(windows)):
        best, first, last = 0.0, 0, 0
        seen[:] = -1
        for at in range(size):
            score, after = 0.0, at
            while after < size and hits[after, START] < hits[at, 0]:
                label = hits[after, LABEL]
                score += 0.01 + gains[label] * (seen[label] != at)
                seen[label], after = at, after + 1
            score *= 0.01 if hits[at, START] < body else 1.0
            if score > best:
                best, first, last = score, at, after
        if not best:
            return count
        start, end, before, after = hits[first, START], 0, first, last
        for at in range(first, last):
            gains[hits[at, LABEL]], end = 0.2, max(end, hits[at, END])
        while before and hits[before - 1, START] > start - _REACH:
            before -= 1
        while after < size and hits[after, START] < end + _REACH:
            after += 1
        for at in range(before, last):
            hits[at, 0] *= hits[at, START] <= start - _WINDOW
        windows[count, 0], windows[count, 1] = start, end
        windows[count, 2], windows[count, 3] = before, after
    return len(windows)
