"""Tags each word of a cause title as a party's name, a judge's or neither.

It is the voice tagger's conditional random field, over words. The vocabulary has only words that
are common outside names, so a name is known by its place and never by its spelling.
"""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from nazeer.kernels import F64, I32, I64, Mask
from nazeer.text.sentences import Span
from nazeer.voices import chain
from nazeer.voices.features import FEATURES, Features

MODEL_FILE = Path(__file__).with_name("cause-titles.npz")
OTHER, FIRST_PARTY, SECOND_PARTY, JUDGE = range(4)

_TOKEN = re.compile(r"(\s*)([^\W\d_]+|\d+|([^\w\s]|_)(?: ?\3)*)")
SHAPES = ("<edge>", "<Word>", "<word>", "<I>", "<1>", "<2>", "<12>", "<year>", "<123>", "<rule>")
"""What stands for a token that is not in the vocabulary."""
_CUES = (
    "versus vs v/s vrs",
    "petitioner appellant applicant plaintiff complainant revisionist claimant prosecution",
    "respondent defendant accused opposite opponent contemnor opp",
    "justice coram before present hon honourable honble bench judge member jj president cj"
    " quorum jm chairperson magistrate controller presiding",
    "advocate adv counsel pleader through app agp appearance aor prosecutor",
    "court tribunal commission forum jurisdiction",
    "no nos case petition appeal application suit",
    "between matter",
    "date dated reserved pronounced decided",
    "aged age son wife daughter resident residing r/o s/o w/o d/o represented rep having occ",
)
_VERSUS, _FIRST_ROLE, _SECOND_ROLE, BENCH_CUE = 1, 2, 3, 4
_CUE_OF = {
    word + plural: kind
    for kind, words in enumerate(_CUES, 1)
    for word in words.split()
    for plural in ("", "s")
}
_SPELT_OUT = re.compile(
    r"(?i)(?<![a-z])(?:v ?/ ?s|[rswd] ?/ ?o|v e r s u s|c o r a m|b e f o r e|p r e s e n t"
    r"|(?<![.a-z] )(?<!\.)(?-i:v)(?=\.? )|(?<=\n)v(?=\.? ?\n)|(?-i:v)(?= ?\.?\s))(?![a-z])"
)
_LEANINGS = np.array([1.0, 2.0, 2.0, 1.0])
"""By state. If the first party is missed, the second is taken for it, so doubt favours a name."""
_MULTIPLIER = 1_000_003


class Tokens(NamedTuple):
    words: list[str]
    """In lower case."""
    shapes: list[int]
    starts: list[int]
    ends: list[int]
    opens_line: Mask
    cues: I64


class Names(NamedTuple):
    first: list[Span]
    second: list[Span]
    judges: list[Span]


class Layout(NamedTuple):
    """What the lines of a cause title show, whatever its words."""

    split: int | None = None
    """The offset at which the second side begins."""
    no_party: Sequence[Span] = ()
    expected: Sequence[tuple[Span, int, float]] = ()
    """Where a name should stand, its state, and the most by which its odds may be raised."""


class Tagger(NamedTuple):
    vocabulary: dict[str, int]
    """Numbered from the end of SHAPES."""
    model: chain.Model


def tokens(text: str) -> Tokens:
    words, shapes, starts, ends, opens, cues = [], [], [], [], [], []
    spelt_out = {m.start(): re.sub(r"\s", "", m[0].lower()) for m in _SPELT_OUT.finditer(text)}
    for match in _TOKEN.finditer(text.rstrip()):
        space, word, mark = match.groups()
        start, end = match.span(2)
        if mark:
            is_rule = len(word) > 1 or mark == "…"
            shape, word = 9, "<leader>" if is_rule and mark in ".…" else "" if is_rule else word
        elif word.isdigit():
            shape = 4 + (word != "1") if len(word) == 1 else {2: 6, 4: 7}.get(len(word), 8)
        else:
            shape = 2 if word[0].islower() else 1 if len(word) > 1 else 3
        word = word.lower()
        whole = spelt_out.get(start, word)
        cues.append(_VERSUS if whole == "v" and start in spelt_out else _CUE_OF.get(whole, 0))
        words.append("versus" if cues[-1] == _VERSUS else word)
        shapes.append(shape)
        starts.append(start)
        ends.append(end)
        opens.append("\n" in space or len(words) == 1)
    return Tokens(words, shapes, starts, ends, np.array(opens, bool), np.array(cues, np.int64))


def names(title: str, layout: Layout) -> Names:
    """The names in a cause title: each is a run of tokens that are most likely of its kind."""
    found, tagged = tokens(title), Names([], [], [])
    if not found.words:
        return tagged
    chances = probabilities(found, shipped()) * _LEANINGS

    def within(start: int, end: int) -> F64:
        rows: F64 = chances[bisect_left(found.starts, start) : bisect_left(found.starts, end)]
        return rows

    for span in layout.no_party:
        within(*span)[:, [FIRST_PARTY, SECOND_PARTY]] = 0
    if layout.split is not None:
        above, below = within(0, layout.split), within(layout.split, len(title))
        above[:, FIRST_PARTY] += above[:, SECOND_PARTY]
        below[:, SECOND_PARTY] += below[:, FIRST_PARTY]
        above[:, SECOND_PARTY] = below[:, FIRST_PARTY] = 0
    for span, state, most in layout.expected:
        stretch = within(*span)
        odds = (stretch[:, state] / (stretch[:, OTHER] + 1e-9)).max(initial=0)
        stretch[:, state] *= np.clip(3 / (odds + 1e-9), 1, most)
    states = chances.argmax(axis=1)
    _complete_judges(states, found)
    edges = [0, *(np.flatnonzero(np.diff(states)) + 1).tolist(), len(states)]
    for first, last in pairwise(edges):
        if states[first] != OTHER and any(map(str.isalpha, found.words[first:last])):
            tagged[states[first] - 1].append((found.starts[first], found.ends[last - 1]))
    return tagged


def _complete_judges(states: I64, found: Tokens) -> None:
    """A judge's name takes in an unknown word with a capital that adjoins it on its line."""
    vocabulary = shipped().vocabulary
    for at in np.flatnonzero(states == JUDGE).tolist():
        for near in (each for each in (at - 1, at + 1) if 0 <= each < len(states)):
            word = found.words[near]
            is_name = found.shapes[near] == 1 and len(word) > 3 and word not in vocabulary
            if is_name and states[near] == OTHER and not found.opens_line[max(at, near)]:
                states[near] = JUDGE


def probabilities(found: Tokens, tagger: Tagger) -> F64:
    """As `chain.probabilities`, but without kernels.

    A header is short, and the process that reads a PDF would spend a second in loading Numba.
    """
    rows, model = features(found, tagger.vocabulary), tagger.model
    scores = model.weights[rows.indexes].reshape(len(found.words), -1, 8).sum(axis=1)
    fits = chain.potentials(scores, rows.breaks, model.transitions)
    after = _running_products(fits[:0:-1].transpose(0, 2, 1)).sum(axis=1)[::-1]
    chances: F64 = _running_products(fits)[:, OTHER] * np.vstack([after, np.ones(4)])
    return chances / chances.sum(axis=1, keepdims=True)  # type: ignore[no-any-return]


def _running_products(matrices: F64) -> F64:
    """Of the first one, the first two and so on, each up to a factor, in doubling steps."""
    products, span = matrices.copy(), 1
    while span < len(products):
        products[span:] = products[:-span] @ products[span:]
        products /= products.sum(axis=(1, 2), keepdims=True)
        span *= 2
    return products


def features(found: Tokens, vocabulary: dict[str, int]) -> Features:
    """Each token's neighbours, its line and those beside it, and the nearest cues on each side."""
    size, opens, cues = len(found.words), found.opens_line, found.cues
    at = np.arange(size)
    # Each array ends with a blank, which the indexes -1 and `size` both find.
    word = np.array([*map(vocabulary.get, found.words, found.shapes), 0], np.int64)
    shape, cue = np.array([*found.shapes, 0], np.int64), np.append(cues, 0)
    near = [word[np.clip(at + step, -1, size)] for step in range(-3, 4)]
    own, kind = word[:-1], shape[:-1] * 2 + opens

    first, last = _before(opens, 0), _after(np.append(opens[1:], True), 0)
    above, below = first - 1, last + 1
    head, tail = word[first], word[last]
    head_above, tail_below = np.append(head, 0)[above], np.append(tail, 0)[below]
    column, closes = np.minimum(at - first, 6), np.minimum(last - at, 3)

    before, after = _before(cues > 0), _after(cues > 0)
    since, until = _log(at - before), _log(after - at)
    inline_before, inline_after = before >= first, after <= last
    is_mark = (cues >= _VERSUS) & (cues <= _SECOND_ROLE)
    mark_before, mark_after = _before(is_mark), _after(is_mark)
    versus = _before(cues == _VERSUS)
    side = (versus >= 0) + 2 * (_after(cues == _VERSUS) < size)
    marks = cue[mark_before] * 4 + cue[mark_after]
    known = word[:-1] >= len(SHAPES)
    is_word = known & (shape[:-1] <= 2)
    word_before, word_after = word[_before(is_word)], word[_after(is_word)]
    is_stop = known & ~is_word & (own != vocabulary.get("."))
    stop = _before(is_stop)
    cue_second = np.append(cue[before], 0)[before]

    columns: list[tuple[I64 | Mask, ...]] = [
        *((each,) for each in near),
        (near[1], near[2]),
        (near[2], own),
        (own, near[4]),
        (near[4], near[5]),
        (near[2], kind),
        (near[4], closes == 0),
        (own, kind),
        (kind, shape[at - 1], shape[at + 1], closes == 0),
        (head, column),
        (head, np.append(word, 0)[first + 1]),
        (tail, closes),
        (head_above, column > 3),
        (word[above], column == 0),
        (word[below], np.append(word, 0)[below + 1]),
        (tail_below,),
        (word[before], inline_before),
        (word[after], inline_after),
        (cue[before], since, inline_before),
        (cue[after], until, inline_after),
        (cue[before], cue[after], kind),
        (cue[before], cue_second, side),
        (marks, side, column == 0),
        (cue[mark_before], _log(at - mark_before)),
        (cue[mark_after], _log(mark_after - at)),
        (side, _log(at - versus)),
        (side, cue[before], inline_before, head),
        (word_before,),
        (word_after,),
        (word[stop], stop >= first, _log(at - stop)),
    ]
    indexes = np.empty((size, len(columns)), np.int32)
    for number, parts in enumerate(columns):
        hashed = (number + 1) * 7919
        for part in parts:
            hashed = (hashed + part) * _MULTIPLIER % (2**31 - 1)  # type: ignore[assignment]
        indexes[:, number] = hashed % FEATURES
    offsets: I32 = np.arange(size + 1, dtype=np.int32) * len(columns)
    return Features(indexes.ravel(), offsets, opens.astype(np.int32), cues.astype(np.int32))


def numbered(words: list[str]) -> dict[str, int]:
    return {word: number for number, word in enumerate(words, len(SHAPES))}


@cache
def shipped() -> Tagger:
    with np.load(MODEL_FILE) as saved:
        weights = saved["weights"].astype(np.float32)
        model = chain.Model(np.empty(0, np.uint32), weights, saved["transitions"])
        return Tagger(numbered(saved["words"].tolist()), model)


def _before(marked: Mask, gap: int = 1) -> I64:
    """For each token, the nearest marked one at least `gap` places before it, or -1."""
    nearest = np.maximum.accumulate(np.where(marked, np.arange(len(marked)), -1))
    return np.append(-1, nearest[:-1]) if gap else nearest


def _after(marked: Mask, gap: int = 1) -> I64:
    """Likewise after it, or the number of tokens."""
    return len(marked) - 1 - _before(marked[::-1], gap)[::-1]


def _log(distances: I64) -> I64:
    return np.searchsorted([1, 2, 3, 5, 8, 13, 25, 60], distances)
