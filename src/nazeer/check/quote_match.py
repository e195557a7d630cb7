"""Whether a quotation's words are in a judgment, and how they differ if not."""

import re
from collections.abc import Iterable, Sequence
from difflib import Match, SequenceMatcher
from functools import cached_property
from itertools import pairwise, takewhile
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Indel

from nazeer.check.differences import NEGATIONS, is_house_style
from nazeer.check.results import Difference, Verdict
from nazeer.citator.results import Span
from nazeer.cite.cases.reporters import next_citation
from nazeer.index.analyser import fold
from nazeer.index.hash_table import is_among
from nazeer.kernels import I64
from nazeer.law.tables import word_list
from nazeer.text.footnotes import MARKER, footnotes
from nazeer.text.sentences import sentences
from nazeer.text.words import WORD, stems

_AT_WORDS = re.compile(f"({WORD.pattern})")
_TYPOGRAPHY = re.compile(r"""[\s"“”„'‘’`´*_>\u200b-\u200d\u2010-\u2015−-]+""")
_CHANGE_OF_CASE = re.compile(r"\[([^\W\d])\](?=\w)")
_ELLIPSIS = r"…|\.(?:\s?\.){2,}|\*(?:\s?\*){2,}|\b[xX](?:\s?[xX]){2,}\b"
_BREAK = re.compile(rf"(?:{_ELLIPSIS}|(?<!\w)\w*+\[[^\[\]]{{0,200}}\]\w*|\(emphasis\s\w+\))")
_SIC = re.compile(r"(?i)\s?[(\[]sic[.!]?[)\]]")
_EDITORIAL = re.compile(r"(?i)\[(?:emphasis\s\w+|[\w\s]*\bomitted)\]")
_PARAGRAPH_NUMBER = re.compile(r"[(\[]?\d+(?:\.\d+)*(?: ?\\?[.)\]])?")
QUOTED_NUMBER = re.compile(
    r"(?:^|(?<=\n)|(?<=[.;:] )(?<!Rs\. )(?<!No\. )|(?<=[“\"]))"
    r"(\d{1,3}(?:\.\d\d?)*)(?:\.|(?<=\.\d)|(?<=\.\d\d))(?=\s*[A-Z…“‘(\[*]|\s?\.\.)"
)
"""A paragraph's number, as a quotation repeats it."""
_APPARATUS = re.compile(
    rf"""(?=[(\[\d⁰¹²³⁴-⁹]) (?:                                   # only to fail sooner
      (?!\[\d{{4}}){MARKER}
    | (?<=[a-z]{{3}})(?<!ction)(?<!ticle)\d{{1,3}}\b           # a footnote's number, set close
    | (?<=[a-z]{{3}}[.,;”’)])(?<!Art\.)(?<!Sec\.)\d{{1,3}}(?=\s)
    | (?i:[(\[] (?:emphas[ie]s|underlin|italics|(?:internal[ ])?(?:citation|footnote)s?[ ]omitted)
        [\w ]{{0,40}} \.? [)\]])
    | (?:^|(?<=\n)|(?<=[.;:—–-])|(?<=[.;:—–)-][ ]))              # the label that opens a clause
        \((?:\d\d?[A-Z]?|[a-z]|[ivx]{{2,4}})\)(?=[ ]?[A-Za-z(])
    | \((?:SCC|SCR|AIR),?[ ]pp?\.[^()]{{1,40}}\)
    )""",
    re.VERBOSE,
)
_NEW_CLAUSE = re.compile(r"and|but|or|who|whom|whose|which|that|if|when|where|because")
_MOST_ADDED = 3
"""More content words than this in one insertion are a statement, not a gloss."""
_LONGEST_OMISSION, _LONGEST_REPLACED, _CLAUSE = 1500, 12, 8
"""In words."""
_MOST_TRIES = 100
_FARTHEST = 12_000
"""Characters between two pieces of one quotation."""
_MOST_PIECES, _FEWEST_IN_A_PIECE = 40, 6
_ALTERED = 0.6
"""The share of its words that a quotation keeps, in order, to count as an altered passage."""


class Comparison(NamedTuple):
    verdict: Verdict
    similarity: float
    span: Span | None = None
    """In the judgment."""
    differences: tuple[Difference, ...] = ()

    @property
    def rank(self) -> tuple[bool, float, bool, int]:
        """The higher, the better the quotation fits."""
        sound = self.verdict not in ("altered", "not found")
        return sound, self.similarity, self.verdict == "exact", -len(self.differences)

    def moved(self, by: int) -> "Comparison":
        return self._replace(span=(self.span[0] + by, self.span[1] + by)) if self.span else self


class Wording:
    """A text as its words, without case or typography."""

    def __init__(self, text: str, numbers: Sequence[int] = ()) -> None:
        """`numbers` are the offsets of its paragraph numbers."""
        self.text, self._numbers = text, numbers
        self._pieces = _AT_WORDS.split(text)
        joined = "\0".join(self._pieces[1::2]).replace("\xad", "")
        self._joined = f"\0{fold(joined)}\0"

    @cached_property
    def words(self) -> list[str]:
        return list(filter(None, self._joined.split("\0")))

    @cached_property
    def bare(self) -> "Wording":
        """Without what each report prints its own way: paragraph numbers, notes and citations."""
        numbers = filter(None, (_PARAGRAPH_NUMBER.match(self.text, at) for at in self._numbers))
        spans = [each.span() for each in (*numbers, *_APPARATUS.finditer(self.text))]
        spans += [note.span for note in footnotes(self.text)]
        at = 0
        while found := next_citation(self.text, at, len(self.text)):
            spans.append((found[1], at := found[2]))
        return Wording(blanked(self.text, spans)) if spans else self

    @cached_property
    def pairs(self) -> I64:
        """A hash of each word with the next."""
        hashes = np.fromiter(map(hash, self.words), np.int64, len(self.words))
        return hashes[:-1] * 31 + hashes[1:]

    @cached_property
    def _bounds(self) -> I64:
        """The start and the end of each word in turn."""
        return np.fromiter(map(len, self._pieces), np.int64, len(self._pieces)).cumsum()

    @cached_property
    def _offsets(self) -> I64:
        sizes = np.fromiter(map(len, self.words), np.int64, len(self.words))
        return np.append(0, (sizes + 1).cumsum())

    def part(self, start: int, end: int) -> "Wording":
        numbers = [at - start for at in self._numbers if start <= at < end]
        return Wording(self.text[start:end], numbers)

    def span(self, first: int, stop: int) -> Span:
        return self._bounds.item(2 * first), self._bounds.item(2 * stop - 1)

    def printed(self, first: int, stop: int) -> str:
        return self.text[slice(*self.span(first, stop))] if first < stop else ""

    def marks(self, first: int, stop: int) -> list[str]:
        """The punctuation between each word and the next."""
        gaps = self._pieces[2 * first + 2 : min(2 * stop, len(self._pieces) - 1) : 2]
        return [_TYPOGRAPHY.sub("", gap).replace("…", "...") for gap in gaps]

    def find(self, part: "Wording", first: int = 0, stop: int | None = None) -> int | None:
        """Where the part first stands, from word `first`; or last stands before `stop`."""
        if stop is None:
            at = self._joined.find(part._joined, self._offsets.item(first) if first else 0)
        else:
            at = self._joined.rfind(part._joined, 0, self._offsets.item(stop) + 1)
        return self._joined.count("\0", 0, at) if at >= 0 else None


def blanked(text: str, spans: Iterable[Span]) -> str:
    """The text with spaces in place of the spans, so that other offsets do not change."""
    pieces, done = [], 0
    for start, end in sorted(set(spans)):
        pieces += [text[done:start], " " * (end - max(start, done))]
        done = max(done, end)
    return "".join([*pieces, text[done:]])


def compare(quotation: str, judgment: Wording) -> Comparison:
    """The verdict on a quotation. Copies differ in paragraph numbers and notes, so these may."""
    best = _whole(quotation, judgment)
    if best.verdict == "exact" or not best.span:
        return best
    # Baring is slow, so a long judgment is bared only as far as the quotation could reach.
    reach = _FARTHEST * len(re.split(_ELLIPSIS, quotation)) + 2 * len(quotation)
    if len(judgment.text) < 4 * reach:
        return _when_bare(quotation, judgment, best)
    start = max(best.span[0] - reach, 0)
    part = judgment.part(start, best.span[1] + reach)
    return _when_bare(quotation, part, best.moved(-start)).moved(start)


def _when_bare(quotation: str, judgment: Wording, best: Comparison) -> Comparison:
    """The better of a comparison, and of one without what each report prints its own way."""
    bare = Wording(quotation, [each.start() for each in QUOTED_NUMBER.finditer(quotation)]).bare
    best = max(best, _whole(bare.text, judgment.bare), key=lambda each: each.rank)
    if best.verdict != "not found":
        return best
    pieces = (x for part in re.split(_ELLIPSIS, bare.text) for x in sentences(part))
    return (
        _piecemeal([x for x in pieces if len(x.split()) >= _FEWEST_IN_A_PIECE], judgment.bare)
        or best
    )


def _whole(quotation: str, judgment: Wording) -> Comparison:
    # The "(sic)" may be the judgment's own.
    if _SIC.search(quotation) and (found := _verbatim(Wording(quotation), judgment)):
        return found
    quotation = _SIC.sub("", quotation)
    whole, recased = Wording(quotation), _CHANGE_OF_CASE.sub(r"\1", quotation)
    if not whole.words:
        return Comparison("not found", 0.0)
    return (
        _verbatim(whole, judgment)
        or _abridged(recased, judgment)
        or _nearest(Wording(recased), judgment)
    )


def _places(part: Wording, judgment: Wording) -> list[int]:
    places: list[int] = []
    at = judgment.find(part)
    while at is not None and len(places) < _MOST_TRIES:
        places.append(at)
        at = judgment.find(part, at + 1)
    return places


def _verbatim(quotation: Wording, judgment: Wording) -> Comparison | None:
    if not (places := _places(quotation, judgment)):
        return None
    size = len(quotation.words)
    marks = quotation.marks(0, size)
    at = min(places, key=lambda at: judgment.marks(at, at + size) != marks)
    pairs = enumerate(zip(marks, judgment.marks(at, at + size), strict=True))
    differences = tuple(
        Difference(quotation.printed(n, n + 2), judgment.printed(at + n, at + n + 2))
        for n, (ours, theirs) in pairs
        if ours != theirs
    )
    if any(re.search(r"\d\W*\d", each.draft) for each in differences):
        return Comparison("altered", 0.99, judgment.span(at, at + size), differences)
    verdict: Verdict = "repunctuated" if differences else "exact"
    return Comparison(verdict, 1.0, judgment.span(at, at + size), differences)


def _abridged(quotation: str, judgment: Wording) -> Comparison | None:
    """Looks for the pieces between ellipses and brackets, in order and not too far apart."""
    pieces, breaks = list[Wording](), [""]
    for text, mark in zip(_BREAK.split(quotation), [*_BREAK.findall(quotation), ""], strict=True):
        if (piece := Wording(text)).words:
            pieces.append(piece)
            breaks.append("")
        breaks[-1] += mark
    if not pieces:
        return None
    longest = max(range(len(pieces)), key=lambda at: len(pieces[at].words))
    chains = (_chain(pieces, longest, at, judgment) for at in _places(pieces[longest], judgment))
    fitting = [chain for chain in chains if chain and _fits(chain, breaks)]
    if not fitting:
        return None
    chain = min(fitting, key=lambda chain: chain[-1][1] - chain[0][0])
    gaps = [(0, 0), *((a[1], b[0]) for a, b in pairwise(chain)), (0, 0)]
    differences, altered = [], False
    for mark, (first, stop) in zip(breaks, gaps, strict=True):
        added = "".join(re.findall(r"\w*\[[^\]]*\]\w*", re.sub(_ELLIPSIS, "", mark))).replace(
            "[]", ""
        )
        if added or first < stop:
            differences.append(Difference(added, _shortened(judgment.printed(first, stop))))
        added, dropped = _EDITORIAL.sub("", added), _dropped(judgment, first, stop)
        altered |= NEGATIONS.isdisjoint(dropped) != NEGATIONS.isdisjoint(Wording(added).words)
        replaced = judgment.printed(first, stop) if stop - first <= _LONGEST_REPLACED else ""
        altered |= _rewrites(re.sub(r"[\[\]]", "", added), replaced)
    span = judgment.span(chain[0][0], chain[-1][1])
    return Comparison("altered" if altered else "abridged", 0.99, span, tuple(differences))


def _dropped(judgment: Wording, first: int, stop: int) -> list[str]:
    """The omitted words that bear on those kept: of many, only the clauses cut at either end."""
    words = judgment.words
    if stop - first <= _CLAUSE:
        return words[first:stop]
    head = zip(words[first:stop], judgment.marks(first - 1, first + _CLAUSE), strict=False)
    tail = zip(
        words[first:stop][::-1], judgment.marks(stop - _CLAUSE, stop + 1)[::-1], strict=False
    )
    cut = [
        *takewhile(lambda each: not (each[1] or _NEW_CLAUSE.fullmatch(each[0])), head),
        *takewhile(lambda each: not each[1], tail),
    ]
    return [word for word, _ in cut]


def _rewrites(added: str, replaced: str) -> bool:
    """Whether an insertion says something of its own, rather than naming or inflecting."""
    ours, theirs = _content_stems(added), _content_stems(replaced)
    return len(ours - theirs) > _MOST_ADDED or bool(ours - theirs and theirs - ours)


def _content_stems(text: str) -> set[str]:
    """The stems of the words, leaving out names, pronouns and the like."""
    words = (word for word in WORD.findall(text) if not word[0].isupper())
    return set(stems(word for word in words if word not in word_list("stand-ins")))


def _chain(pieces: list[Wording], anchor: int, at: int, judgment: Wording) -> list[Span] | None:
    """Each piece's range of words in the judgment, nearest to the piece `anchor`, at `at`."""
    chain = [(at, at + len(pieces[anchor].words))]
    for piece in pieces[anchor + 1 :]:
        if (found := judgment.find(piece, chain[-1][1])) is None:
            return None
        chain.append((found, found + len(piece.words)))
    for piece in reversed(pieces[:anchor]):
        if (found := judgment.find(piece, stop=chain[0][0])) is None:
            return None
        chain.insert(0, (found, found + len(piece.words)))
    return chain


def _fits(chain: list[Span], breaks: list[str]) -> bool:
    """Whether the pieces are close enough. A short one occurs anywhere, so must be nearer."""
    for (a, b), mark in zip(pairwise(chain), breaks[1:], strict=False):
        shorter = min(a[1] - a[0], b[1] - b[0])
        omissible = min(15 * shorter**2, _LONGEST_OMISSION) if re.search(_ELLIPSIS, mark) else 0
        if b[0] - a[1] > max(omissible, _LONGEST_REPLACED):
            return False
    return True


def _nearest(quotation: Wording, judgment: Wording) -> Comparison:
    """The stretch with most of the quotation's pairs of words, aligned with it."""
    ours, theirs = quotation.words, judgment.words
    shared = np.flatnonzero(is_among(judgment.pairs, quotation.pairs))
    if not len(shared):
        return Comparison("not found", 0.0)
    kinds = judgment.pairs[shared].tolist()
    ends = shared.searchsorted(shared + len(ours) * 5 // 4 + 4)
    crowded = np.argsort(np.arange(len(shared)) - ends, kind="stable")[:_MOST_TRIES].tolist()
    best = max(crowded, key=lambda at: len(set(kinds[at : ends[at]])))
    low = max(int(shared[best]) - 3, 0)
    window = theirs[low : shared[ends[best] - 1] + 5]
    blocks = _aligned(ours, window)
    first = low + blocks[0].b
    first -= _standing_for(ours[: blocks[0].a], theirs[:first], -1)
    stop = low + blocks[-1].b + blocks[-1].size
    stop += _standing_for(ours[blocks[-1].a + blocks[-1].size :], theirs[stop:], 1)
    similarity = sum(block.size for block in blocks) / len(ours)
    if similarity < _ALTERED:
        return Comparison("not found", similarity, judgment.span(first, stop))
    bounds = [(0, first, 0), *((a, low + b, n) for a, b, n in blocks), (len(ours), stop, 0)]
    differences = tuple(
        Difference(quotation.printed(a + size, next_a), judgment.printed(b + size, next_b))
        for (a, b, size), (next_a, next_b, _) in pairwise(bounds)
        if a + size < next_a or b + size < next_b
    )
    changes = tuple(each for each in differences if not is_house_style(each))
    verdict: Verdict = "altered" if changes else "repunctuated"
    span = judgment.span(first, stop)
    return Comparison(verdict, min(similarity, 0.98), span, changes or differences)


def _aligned(ours: list[str], theirs: list[str]) -> list[Match]:
    """The runs of words that the two share, in order.

    Difflib's differences read best, but it is slow, so it is spared what cannot be near enough.
    """
    blocks = Indel.opcodes(ours, theirs).as_matching_blocks()
    if sum(each.size for each in blocks) < _ALTERED * len(ours):
        runs = [Match(each.a, each.b, each.size) for each in blocks if each.size > 1]
        if runs:
            return runs
    return [b for b in SequenceMatcher(None, ours, theirs, False).get_matching_blocks() if b.size]


def _piecemeal(pieces: list[str], judgment: Wording) -> Comparison | None:
    """A quotation whose sentences stand apart in the judgment, or are each a little changed."""
    if not 1 < len(pieces) <= _MOST_PIECES:
        return None
    sizes = [len(piece.split()) for piece in pieces]
    found = [_whole(piece, judgment) for piece in pieces]
    kept = [each for each in found if each.verdict != "not found"]
    similarity = sum(x.similarity * n for x, n in zip(found, sizes, strict=True)) / sum(sizes)
    if not (spans := [each.span for each in kept if each.span]) or similarity < _ALTERED:
        return None
    differences: list[Difference] = []
    done = spans[0][0]
    for piece, each in zip(pieces, found, strict=True):
        if each.verdict == "not found" or not each.span or not 0 <= each.span[0] - done < _FARTHEST:
            differences.append(Difference(_shortened(piece), ""))
            continue
        if WORD.search(skipped := judgment.text[done : each.span[0]].strip(" .\n")):
            differences.append(Difference("", _shortened(skipped)))
        differences += each.differences if each.verdict == "altered" else ()
        done = each.span[1]
    span = spans[0][0], done
    return (
        Comparison("altered", min(similarity, 0.98), span, tuple(differences))
        if differences
        else None
    )


def _standing_for(changed: list[str], beyond: list[str], way: int) -> int:
    """How many of the judgment's words answer to the changed ones at an end of a quotation."""
    for count in range(1, min(len(beyond), 4) + 1):
        if "".join(beyond[::way][:count][::way]) == "".join(changed):
            return count
    return min(len(changed), len(beyond))


def _shortened(words: str) -> str:
    return words if len(words) <= 300 else f"{words[:140]} … {words[-140:]}"
