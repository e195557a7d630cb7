"""Running heads that a publisher left in the sentences when it set a court's pages afresh.

The pages are gone, so a head is known by its page number: one that counts up from the text's start
to its end, at even steps, with the same words beside it each time.
"""

import re
from collections import Counter, defaultdict
from itertools import pairwise
from statistics import median

from nazeer.text.sentences import Span

_NUMBER = re.compile(r"\s(\d{1,3})(?=\s+(\S+))")
_WORD = re.compile(r"\S+")
_FEWEST_PAGES = 4
_SHORTEST_PAGE, _LONGEST_PAGE = 500, 6000
_REACH = 250
"""The most characters of a head on either side of its page number."""


def without_copied_heads(text: str) -> str:
    """The first page keeps its head, which may be all that names the court."""
    beside: defaultdict[str, list[re.Match[str]]] = defaultdict(list)
    for number in _NUMBER.finditer(text):
        beside[number[2]].append(number)
    for numbers in beside.values():
        pages = _counting(numbers) if len(numbers) >= _FEWEST_PAGES else []
        if _are_pages(pages, len(text)) and (heads := _heads(text, pages)):
            return _without(text, heads)
    return text


def _counting(numbers: list[re.Match[str]]) -> list[re.Match[str]]:
    """The longest run that counts up a page at a time. It may miss a page or two."""
    ending: dict[int, list[re.Match[str]]] = {}
    for number in numbers:
        page, run = int(number[1]), list[re.Match[str]]()
        for step in (1, 2, 3):
            earlier = ending.get(page - step, [])
            if len(earlier) > len(run) and number.start() - earlier[-1].start() > _SHORTEST_PAGE:
                run = earlier
        if len(run) >= len(ending.get(page, ())):
            ending[page] = [*run, number]
    return max(ending.values(), key=len)


def _are_pages(numbers: list[re.Match[str]], size: int) -> bool:
    if len(numbers) < _FEWEST_PAGES:
        return False
    steps = [(b.start() - a.start()) / (int(b[1]) - int(a[1])) for a, b in pairwise(numbers)]
    page = median(steps)
    even = sum(0.6 < step / page < 1.5 for step in steps)
    covered = numbers[-1].start() - numbers[0].start() + page * 3
    return page < _LONGEST_PAGE and even >= len(steps) * 0.7 and covered > size * 0.8


def _heads(text: str, pages: list[re.Match[str]]) -> list[Span]:
    """Each page number with the words that it shares with the others. None if they are prose."""
    before = [
        list(_WORD.finditer(text, max(page.start() - _REACH, 0), page.start()))[::-1]
        for page in pages
    ]
    after = [list(_WORD.finditer(text, page.end(), page.end() + _REACH)) for page in pages]
    (left, above), (right, below) = _shared(before), _shared(after)
    # "Witness 3 said" counts up too, but a head has a case's number, a count of pages, or dashes.
    is_dashed = above[:1] == below[:1] == ["-"]
    if not is_dashed and not re.search(r"\d\d|^of \d", " ".join([*below, *above])):
        return []
    return [
        (first[-1].start() if first else page.start(1), last[-1].end() if last else page.end())
        for page, first, last in zip(pages, left, right, strict=True)
        if page[1] != "1" and len(first) + len(last) >= min(len(above) + len(below), 2)
    ]


def _shared(rows: list[list[re.Match[str]]]) -> tuple[list[list[re.Match[str]]], list[str]]:
    """Each row as far as it has the words that most rows open with, and those words."""
    kept: list[list[re.Match[str]]] = [[] for _ in rows]
    words: list[str] = []
    while True:
        at = len(words)
        going = [(row[at], own) for row, own in zip(rows, kept, strict=True) if len(row) > at]
        going = [(word, own) for word, own in going if len(own) == at]
        commonest = Counter(word[0] for word, _ in going).most_common(1)
        if not commonest or commonest[0][1] < max(len(rows) * 0.7, _FEWEST_PAGES):
            return kept, words
        words.append(commonest[0][0])
        for word, own in going:
            own += [word] * (word[0] == words[-1])


def _without(text: str, heads: list[Span]) -> str:
    """What follows a head starts a line, as it did on the court's page."""
    edges = [0, *(edge for head in heads for edge in head), len(text)]
    return "\n".join(text[a:b].strip() for a, b in zip(edges[::2], edges[1::2], strict=True))
