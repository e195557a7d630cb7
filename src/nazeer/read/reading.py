"""A judgment as it is quoted: any stretch of it, with its paragraph's number and its voice."""

from bisect import bisect_right
from collections.abc import Iterable
from functools import cached_property
from typing import Self

from msgspec.structs import replace

from nazeer.read.headers.body_bounds import signed_by
from nazeer.read.paragraphs import numbering
from nazeer.read.report_pages import page_at
from nazeer.records import Document, Judgment, Opinion, Pages, Voice, voice_at
from nazeer.results import Passage
from nazeer.text.sentences import Span, sentence_around
from nazeer.voices.holdings import Reasons

_REACH = 320
"""How far a passage grows on each side to finish a sentence."""


class Reading(Reasons):
    def __init__(self, text: str, body: int, pages: Pages = ()) -> None:
        super().__init__(text, body)
        self.pages = pages

    @classmethod
    def of(cls, document: Document, text: str) -> Self:
        """A stored document's record comes without its text."""
        if isinstance(document, Judgment):
            return cls(text, document.body, document.pages)
        return cls(text, 0)

    @cached_property
    def opinions(self) -> list[Opinion]:
        """One with no byline is the opinion of the only judge who signs it."""
        found = []
        for opinion, *_ in self.tagged:
            signers = [] if opinion.author else signed_by(self.text[opinion.start : opinion.end], 0)
            found.append(replace(opinion, author=signers[0]) if len(signers) == 1 else opinion)
        return found

    @cached_property
    def numbers(self) -> list[tuple[int, str]]:
        return numbering(self.text, self.body, [each.opinion for each in self.tagged])

    def voice(self, start: int, end: int) -> Voice | None:
        if start < self.body and "HEADNOTE" in self.text[:start]:
            return "headnote"  # A short one can be read as part of the header.
        return voice_at(self.voices, start, end)

    def exactly(self, start: int, end: int, marks: Iterable[Span] = ()) -> Passage:
        """Marks count from the start of the text. Those outside the passage are left out.

        A passage with marks is there for their sake, so its voice is theirs.
        """
        kept: list[Span] = []
        for first, last in sorted(marks):
            if start <= first and last <= end:
                if kept and first - start < kept[-1][1]:
                    kept[-1] = kept[-1][0], max(kept[-1][1], last - start)
                else:
                    kept.append((first - start, last - start))
        opinion = self.opinions[
            max(bisect_right(self.opinions, start, key=lambda o: o.start) - 1, 0)
        ]
        above = self.numbers[: bisect_right(self.numbers, start, key=lambda each: each[0])]
        # Each opinion numbers its own paragraphs.
        number = above[-1][1] if above and above[-1][0] >= opinion.start else None
        author = opinion.author if len(self.opinions) > 1 and start >= opinion.start else None
        spoken = (start + kept[0][0], start + kept[-1][1]) if kept else (start, end)
        words = self.text[start:end]
        voice, page = self.voice(*spoken), page_at(self.pages, start)
        return Passage(number, words, start, end, tuple(kept), voice, author, page=page)


def whole_sentences(text: str, first: int, last: int) -> Span:
    """The span from the sentence at one offset to the sentence at another."""
    start, end = sentence_around(text, first, reach=_REACH)
    return start, max(end, sentence_around(text, last, reach=_REACH)[1])
