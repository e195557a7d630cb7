"""What a judgment decided, in its own words, with the help of the courts that quote it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from nazeer.citator.results import QuotedPassage
from nazeer.kernels import F64
from nazeer.read.outcome import outcome
from nazeer.read.reading import Reading
from nazeer.results import Passage
from nazeer.store.authorities import Link
from nazeer.store.protocol import Store
from nazeer.voices.holdings import runs_near

_MOST_CITERS = 60
"""This many citing judgments are read. It is enough to show what is quoted."""
_MOST_QUOTED, _SHORTEST = 10, 60
_WORD_FOR_WORD = 0.7
"""A segment is quoted if this share of its runs of words is repeated."""
_PINPOINT = re.compile(r"(?i)[^.\n]{0,45}?\bpara(?:graph)?s?\.? ?(?:no\.? ?)?(\d{1,3})\b")


class Opening(NamedTuple):
    question: Passage | None
    holdings: tuple[Passage, ...]
    order: Passage | None
    much_quoted: tuple[QuotedPassage, ...]


def opening(store: Store, reading: Reading, citers: Sequence[Sequence[Link]]) -> Opening:
    quoted, pinpointed = later_uses(store, reading, citers)
    question, decided = reading.question(), outcome(reading.text, reading.body)
    order = (decided.start, decided.end) if decided else None
    # A report's closing "Appeal dismissed." stands below the last opinion, even a dissent.
    if not order or reading.voice(*order) == "dissent":
        order = reading.order()
    holdings = reading.summary() or reading.holdings(quoted + pinpointed)
    return Opening(
        reading.exactly(*question) if question else None,
        tuple(replace(reading.exactly(*span), holding=True) for span in holdings),
        reading.exactly(*order) if order else None,
        _much_quoted(reading, quoted),
    )


def later_uses(store: Store, reading: Reading, citers: Sequence[Sequence[Link]]) -> tuple[F64, F64]:
    """For each segment, how many courts quote it, and how many cite its paragraph by number.

    A reporter may number paragraphs differently, so a number counts for half. A court that
    overrules the case quotes what is no longer the law, and is left out.
    """
    approving = [links for links in citers if not any(link.adverse for link in links)][
        :_MOST_CITERS
    ]
    texts = store.texts([links[0].citing for links in approving])
    quoted, pinpointed = np.zeros((2, len(reading.bounds) - 1))
    starts = np.array([start for start, _ in reading.numbers], np.int64)
    numbers = np.array(["", *(number for _, number in reading.numbers)])
    numbers = numbers[starts.searchsorted(reading.bounds[1:])]
    for links in approving:
        text = texts[links[0].citing].decode()
        spans = [span for link in links for span in link.spans]
        quoted += reading.is_sentence & (reading.repeated(runs_near(text, spans)) >= _WORD_FOR_WORD)
        named = [found[1] for _, end in spans if (found := _PINPOINT.match(text, end))]
        pinpointed += np.isin(numbers, named) / 2
    return quoted, pinpointed


def _much_quoted(reading: Reading, quoted: F64) -> tuple[QuotedPassage, ...]:
    """The most quoted first. What the judgment itself quotes, others take from its source."""
    runs: list[list[int]] = []
    for at in np.flatnonzero((quoted > 0) & reading.is_own).tolist():
        if not reading.is_prose(at) or np.diff(reading.bounds[at : at + 2]) < _SHORTEST:
            continue
        if runs and at == runs[-1][-1] + 1 and reading.lines[at] == reading.lines[at - 1]:
            runs[-1].append(at)
        else:
            runs.append([at])
    runs.sort(key=lambda run: -quoted[run].max())
    return tuple(
        QuotedPassage(reading.exactly(*reading.span(run[0], run[-1])), int(quoted[run].max()))
        for run in runs[:_MOST_QUOTED]
    )
