"""Where an offset stands in a draft, in the terms by which its writer would find it."""

import re
from bisect import bisect_right

from nazeer.read.paragraphs import numbering
from nazeer.text.footnotes import footnotes


class Places:
    def __init__(self, text: str) -> None:
        self.numbers = numbering(text)
        """The offset and number of each of the draft's own paragraphs."""
        self._notes = list(footnotes(text))
        self._line_ends = [each.start() for each in re.finditer("\n", text)]

    def __call__(self, offset: int) -> str:
        at = bisect_right(self._notes, offset, key=lambda note: note.span[0])
        if at and offset < self._notes[at - 1].span[1]:
            return f"footnote {self._notes[at - 1].number}"
        if at := bisect_right(self.numbers, offset, key=lambda each: each[0]):
            return f"paragraph {self.numbers[at - 1][1]}"
        return f"line {bisect_right(self._line_ends, offset) + 1}"
