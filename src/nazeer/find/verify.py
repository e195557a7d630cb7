"""An expression, tested on the stored text of a batch of judgments."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from nazeer.find.expression import And, Near, Node, Not, Or, Phrase, parts_of, phrases
from nazeer.find.words import END, FIRST, LABEL, LAST, START, TEXT_SHIFT, Scanner
from nazeer.kernels import I64, Mask
from nazeer.read.paragraphs import numbering

_NO_HITS: I64 = np.empty((0, 5), np.int64)


class Outcome(NamedTuple):
    met: Mask
    """For each text."""
    hits: I64
    """The phrases that meet it, labelled by their place in Verifier.phrases."""


class Verifier:
    def __init__(self, node: Node) -> None:
        self.node = node
        self.phrases = {phrase: at for at, phrase in enumerate(dict.fromkeys(phrases(node)))}
        self.scanner = Scanner(list({word for phrase in self.phrases for word in phrase.words}))

    def __call__(self, texts: Sequence[bytes], body: Callable[[int], int]) -> Outcome:
        """`body` says where the header of the nth text ends."""
        return _Batch(self, texts, body).outcome(self.node, negated=False)


class _Batch:
    def __init__(
        self, verifier: Verifier, texts: Sequence[bytes], body: Callable[[int], int]
    ) -> None:
        self._labels, self._texts, self._body = verifier.phrases, texts, body
        self._words = verifier.scanner.scan(texts)
        self._by_paragraph = np.zeros(len(texts), np.bool_)
        self._asked_for_paragraphs = False
        self._breaks: I64 | None = None

    def outcome(self, node: Node, *, negated: bool) -> Outcome:
        if isinstance(node, Not):
            inner = self.outcome(node.part, negated=not negated)
            return Outcome(~inner.met, inner.hits)
        if isinstance(node, And | Or):
            parts = [self.outcome(part, negated=negated) for part in node.parts]
            join = np.logical_and if isinstance(node, And) else np.logical_or
            met = join.reduce([part.met for part in parts])
            hits = np.concatenate([part.hits for part in parts])
            return Outcome(met, hits[met[hits[:, FIRST] >> TEXT_SHIFT] != negated])
        hits = self._hits(node)
        # Words on one line share a paragraph, which spares numbering most judgments.
        if self._asked_for_paragraphs:
            doubtful = self._possible(node) & ~self._texts_with(hits) & ~self._by_paragraph
            if doubtful.any():
                self._by_paragraph |= doubtful
                self._breaks = None
                hits = self._hits(node)
        return Outcome(self._texts_with(hits), _NO_HITS if negated else hits)

    def _texts_with(self, hits: I64) -> Mask:
        return np.bincount(hits[:, FIRST] >> TEXT_SHIFT, minlength=len(self._texts)) > 0

    def _possible(self, node: Node) -> Mask:
        if isinstance(node, Phrase):
            return self._texts_with(self._hits(node))
        join = np.logical_or if isinstance(node, Or) else np.logical_and
        possible: Mask = join.reduce([self._possible(part) for part in parts_of(node)])
        return possible

    def _hits(self, node: Node) -> I64:
        if isinstance(node, Phrase):
            return self._phrase(node)
        sides = [self._hits(part) for part in parts_of(node)]
        if isinstance(node, Near):
            left, right = sides
            if node.within is None:
                left, right = map(self._unbroken, sides)
            sides = [self._near(left, right, node.within), self._near(right, left, node.within)]
        return np.concatenate(sides)

    def _phrase(self, phrase: Phrase) -> I64:
        hits = self._words[phrase.words[0]].copy()
        for word in phrase.words[1:]:
            following = self._words[word]
            if not len(hits) or not len(following):
                return _NO_HITS
            at = following[:, FIRST].searchsorted(hits[:, LAST] + 1).clip(max=len(following) - 1)
            joined = following[at, FIRST] == hits[:, LAST] + 1
            hits = hits[joined]
            hits[:, LAST] += 1
            hits[:, END] = following[at[joined], END]
        hits[:, LABEL] = self._labels[phrase]
        return hits

    def _near(self, hits: I64, others: I64, within: int | None) -> I64:
        """The hits that have one of the others close enough before or after them."""
        near = np.zeros(len(hits), np.bool_)
        if not len(others):
            return _NO_HITS
        for ours, theirs, sign in ((LAST, FIRST, 1), (FIRST, LAST, -1)):
            order = np.argsort(sign * others[:, theirs], kind="stable")
            places, own = sign * others[order, theirs], sign * hits[:, ours]
            at = places.searchsorted(own, "right").clip(max=len(order) - 1)
            distance = places[at] - own
            if within is None:
                close = self._block(others[order[at], START]) == self._block(hits[:, START])
            else:
                close = distance <= within
            near |= close & (distance > 0)
        return hits[near]

    def _unbroken(self, hits: I64) -> I64:
        whole: Mask = self._block(hits[:, START]) == self._block(hits[:, END] - 1)
        return hits[whole]

    def _block(self, offsets: I64) -> I64:
        """The number of the line, or in some texts the paragraph, in which each offset lies."""
        self._asked_for_paragraphs = True
        if self._breaks is None:
            breaks = [
                np.append(0, self._paragraphs(at) if numbered else self._lines[at])
                + (at << TEXT_SHIFT)
                for at, numbered in enumerate(self._by_paragraph.tolist())
            ]
            self._breaks = np.concatenate(breaks)
        return self._breaks.searchsorted(offsets, "right")

    @cached_property
    def _lines(self) -> list[I64]:
        return [np.flatnonzero(np.frombuffer(text, np.uint8) == 10) for text in self._texts]

    def _paragraphs(self, at: int) -> I64:
        """Paragraph breaks: each line end of the header, then the one before each number."""
        text, lines = self._texts[at].decode(), self._lines[at]
        starts = [start for start, _ in numbering(text, self._body(at))]
        if not starts:
            return lines
        above = np.cumsum([text.count("\n", a, b) for a, b in pairwise([0, *starts])])
        return np.concatenate([lines[: above[0]], lines[above[1:] - 1]])
