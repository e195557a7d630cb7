"""Where an expression is met in some texts: for excerpts, and for what the index cannot tell."""

from collections.abc import Callable, Mapping
from functools import cached_property, reduce
from typing import NamedTuple

import numpy as np

from nazeer.find.expression import LONGEST_SENTENCE
from nazeer.find.words import END, FIRST, LABEL, LAST, START, TEXT_SHIFT, Joined, Scanner
from nazeer.index.exact import And, Near, Node, Not, Or, Phrase, Unit, parts_of, phrases
from nazeer.kernels import I64, Mask
from nazeer.store.protocol import Store
from nazeer.text.sentences import ends_between

_NO_HITS: I64 = np.empty((0, 5), np.int64)
_MARKS: dict[Unit, bytes] = {"s": b".?!\n", "p": b"\n"}
"""A sentence or a paragraph can end only at one of these."""
_FARTHEST: dict[Unit, int] = {"s": LONGEST_SENTENCE, "p": 1 << (TEXT_SHIFT - 1)}
_CONTEXT = 100
"""Bytes on each side of a full stop that tell whether it ends a sentence."""


class Outcome(NamedTuple):
    met: Mask
    """For each text."""
    hits: I64
    """The phrases that meet it, each with a label of its own."""


class Locator:
    def __init__(self, node: Node) -> None:
        self.node = node
        in_text = dict.fromkeys(each for each in phrases(node) if each.field == "text")
        self.labels = {phrase: at for at, phrase in enumerate(in_text)}
        self.scanner = Scanner(list({word for phrase in in_text for word in phrase.words}))

    def __call__(
        self, store: Store, texts: Mapping[int, bytes], has: Callable[[Phrase], Mask]
    ) -> Outcome:
        """`has` says which of the docs have a phrase in a field other than the text."""
        return _Batch(self, store, texts, has).outcome(self.node, negated=False)


class _Batch:
    def __init__(
        self, locator: Locator, store: Store, texts: Mapping[int, bytes],
        has: Callable[[Phrase], Mask],
    ) -> None:  # fmt: skip
        self._labels, self._store, self._has = locator.labels, store, has
        self._docs, self._texts = list(texts), list(texts.values())
        self._joined = Joined.of(self._texts)
        self._words = locator.scanner.scan(self._joined)
        self._has_units = False
        self._closely = np.zeros(len(texts), np.bool_)
        """The texts in which a mark is tested, rather than taken to end its unit."""

    def outcome(self, node: Node, *, negated: bool) -> Outcome:
        if isinstance(node, Not):
            inner = self.outcome(node.part, negated=not negated)
            return Outcome(~inner.met, inner.hits)
        if isinstance(node, And | Or):
            parts = [self.outcome(part, negated=negated) for part in node.parts]
            join = np.logical_and if isinstance(node, And) else np.logical_or
            none = np.full(len(self._docs), isinstance(node, And))
            met = reduce(join, [part.met for part in parts], none)
            hits = np.concatenate([_NO_HITS, *(part.hits for part in parts)])
            return Outcome(met, hits[met[hits[:, FIRST] >> TEXT_SHIFT] != negated])
        if isinstance(node, Phrase) and node.field != "text":
            return Outcome(self._has(node), _NO_HITS)
        hits = self._hits(node)
        # Words with no mark between them share a unit, which settles most texts cheaply.
        if self._has_units and (doubtful := ~self._texts_with(hits) & ~self._closely).any():
            self._closely |= doubtful
            self.__dict__.pop("_paragraph_ends", None)
            hits = self._hits(node)
        return Outcome(self._texts_with(hits), _NO_HITS if negated else hits)

    def _texts_with(self, hits: I64) -> Mask:
        return np.bincount(hits[:, FIRST] >> TEXT_SHIFT, minlength=len(self._docs)) > 0

    def _hits(self, node: Node) -> I64:
        if isinstance(node, Phrase):
            return self._phrase(node)
        sides = [self._hits(part) for part in parts_of(node)]
        if isinstance(node, Near):
            left, right = sides
            if not isinstance(node.within, int):
                left, right = (
                    side[self._in_one(node.within, side[:, START], side[:, END])] for side in sides
                )
            sides = [self._near(left, right, node.within), self._near(right, left, node.within)]
        return np.concatenate(sides)

    def _phrase(self, phrase: Phrase) -> I64:
        hits = self._words[phrase.words[0]].copy()
        for word in phrase.words[1:]:
            following = self._words[word]
            if not len(hits) or not len(following):
                return _NO_HITS
            wanted = hits[:, LAST] + 1
            after = following.take(following[:, FIRST].searchsorted(wanted), 0, mode="clip")
            hits[:, LAST], hits[:, END] = wanted, after[:, END]
            hits = hits[after[:, FIRST] == wanted]
        hits[:, LABEL] = self._labels[phrase]
        return hits

    def _near(self, hits: I64, others: I64, within: int | Unit) -> I64:
        """The hits that have one of the others close enough before or after them."""
        if not len(others):
            return _NO_HITS
        near = np.zeros(len(hits), np.bool_)
        farthest = within if isinstance(within, int) else _FARTHEST[within]
        for ours, theirs, sign in ((LAST, FIRST, 1), (FIRST, LAST, -1)):
            ordered = others[np.argsort(sign * others[:, theirs], kind="stable")]
            places, own = sign * ordered[:, theirs], sign * hits[:, ours]
            nearest = ordered.take(places.searchsorted(own, "right"), 0, mode="clip")
            distance = sign * nearest[:, theirs] - own
            close = (distance > 0) & (distance <= farthest)
            if not isinstance(within, int):
                first, last = (hits, nearest) if sign > 0 else (nearest, hits)
                close[close] = self._in_one(within, first[close, START], last[close, END])
            near |= close
        return hits[near]

    def _in_one(self, unit: Unit, starts: I64, ends: I64) -> Mask:
        """Whether each span lies within one sentence, or one paragraph."""
        self._has_units = True
        whole = self._joined.unmarked(_MARKS[unit], starts, ends)
        unsure = np.flatnonzero(~whole & self._closely[starts >> TEXT_SHIFT])
        if unit == "s":
            spans = zip(starts[unsure].tolist(), ends[unsure].tolist(), strict=True)
            whole[unsure] = [self._is_one_sentence(*span) for span in spans]
        elif len(unsure):
            marks = self._paragraph_ends
            whole[unsure] = marks.searchsorted(starts[unsure]) == marks.searchsorted(ends[unsure])
        return whole

    def _is_one_sentence(self, start: int, end: int) -> bool:
        number, first = divmod(start, 1 << TEXT_SHIFT)
        text, last = self._texts[number], first + end - start
        before = text[max(first - _CONTEXT, 0) : first].decode(errors="ignore")
        words, after = text[first:last].decode(), text[last : last + _CONTEXT]
        whole = before + words + after.decode(errors="ignore")
        return not ends_between(whole, len(before), len(before) + len(words))

    @cached_property
    def _paragraph_ends(self) -> I64:
        """Each line end up to a text's first numbered paragraph, then one before each number."""
        numbers = np.flatnonzero(self._closely).tolist()
        layouts = self._store.layouts([self._docs[at] for at in numbers])
        ends = []
        for at in numbers:
            layout, text, origin = layouts.get(self._docs[at]), self._texts[at], at << TEXT_SHIFT
            starts = np.array([start for start, _ in layout.numbers] if layout else [], np.int64)
            data = np.frombuffer(text, np.uint8)
            if len(starts) and not text.isascii():
                starts = np.flatnonzero(data >> 6 != 2)[starts]
            lines = np.flatnonzero(data[: starts[0] if len(starts) else None] == ord("\n"))
            ends += [origin + lines, origin + starts[1:] - 1]
        return np.concatenate(ends)
