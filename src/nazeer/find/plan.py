"""An expression, as questions that the exact index can answer.

The index knows where each word stands, but not where sentences and paragraphs end, nor which words
met an earlier nearness test. For those it gives bounds, and the texts between them are read.
"""

import re
from collections.abc import Callable
from itertools import product
from typing import NamedTuple

from nazeer.errors import UsageError
from nazeer.find.expression import LONGEST_SENTENCE
from nazeer.index.analyser import STOP_WORDS
from nazeer.index.exact import (
    FARTHEST_PHRASES,
    NOTHING,
    And,
    Near,
    Node,
    Not,
    Or,
    Phrase,
    Word,
    judge_word,
    parts_of,
    phrases,
    words_of,
)
from nazeer.rank.filters import means_judge
from nazeer.store.protocol import Store

_MOST_SPELLINGS = 64
_MOST_PAIRS = 16
_LETTERED = re.compile(r"([0-9]+) ?([a-z]{1,3})")


class Bounds(NamedTuple):
    sure: Node
    possible: Node


def resolved(store: Store, node: Node) -> Node:
    """With each phrase in all its spellings, and each judge under the names that are stored."""
    return _replaced(node, lambda p: _judges(store, p) if p.field == "judge" else _spellings(p))


def in_titles(node: Node) -> Node:
    """Asks for the same words in a title. What must not be there is left out."""
    if isinstance(node, Phrase):
        return Phrase(node.words, "title") if node.field == "text" else node
    parts = tuple(in_titles(part) for part in parts_of(node) if not isinstance(part, Not))
    if isinstance(node, Not) or not parts:
        return NOTHING
    return Or(parts) if isinstance(node, Or) else And(parts)


def bounds(node: Node, *, by_word: bool = False) -> Bounds:
    """With `by_word`, the index is not asked where any word of the text stands."""
    if isinstance(node, Phrase):
        if by_word and node.field == "text" and len(node.words) > 1:
            return Bounds(NOTHING, And(tuple(Phrase((word,)) for word in node.words)))
        return Bounds(node, node)
    inner = [bounds(part, by_word=by_word) for part in parts_of(node)]
    sure, possible = tuple(each.sure for each in inner), tuple(each.possible for each in inner)
    if isinstance(node, Near):
        return Bounds(NOTHING, And(possible)) if by_word else _near(node, And(possible))
    if isinstance(node, Not):
        return Bounds(Not(possible[0]), Not(sure[0]))
    return Bounds(type(node)(sure), type(node)(possible))


def _near(node: Near, both: Node) -> Bounds:
    pairs = list(product(phrases(node.left), phrases(node.right)))
    if node.within == "p" or len(pairs) > _MOST_PAIRS:
        return Bounds(NOTHING, both)
    within = node.within if isinstance(node.within, int) else LONGEST_SENTENCE
    asked = Or(tuple(_pair(left, right, within) for left, right in pairs))
    plain = Or(tuple(Near(left, right, node.within) for left, right in pairs))
    if asked == plain and _is_flat(node.left) and _is_flat(node.right):
        return Bounds(asked, asked)
    return Bounds(NOTHING, And((both, asked)))


def _pair(left: Phrase, right: Phrase, within: int) -> Node:
    """The nearness of two phrases if a store can test it, or else something that it implies."""
    size = len(left.words) + len(right.words)
    if size > 2 and within <= FARTHEST_PHRASES:
        return Near(left, right, within)
    one, other = (max(each.words, key=lambda word: len(word.text)) for each in (left, right))
    if one.matches(other.text) or other.matches(one.text):
        return And((left, right))
    return Near(Phrase((one,)), Phrase((other,)), within + size - 2)


def _is_flat(node: Node) -> bool:
    return isinstance(node, Phrase) or (isinstance(node, Or) and all(map(_is_flat, node.parts)))


def _replaced(node: Node, change: Callable[[Phrase], Node]) -> Node:
    if isinstance(node, Phrase):
        return change(node)
    parts = tuple(_replaced(part, change) for part in parts_of(node))
    if isinstance(node, Near):
        return Near(parts[0], parts[1], node.within)
    return Not(parts[0]) if isinstance(node, Not) else type(node)(parts)


def _spellings(phrase: Phrase) -> Node:
    """A lettered number is printed as 498A, 498-A or 498 A. The last two are the same words."""
    choices: list[list[tuple[Word, ...]]] = []
    rest, count = list(phrase.words), 1
    while rest:
        for size in (1, 2):
            found = _LETTERED.fullmatch(" ".join(w.text + "*" * w.prefix for w in rest[:size]))
            if found and found[2] not in STOP_WORDS:
                choices.append([(Word(found[1] + found[2]),), (Word(found[1]), Word(found[2]))])
                rest, count = rest[size:], count * 2
                break
        else:
            choices.append([(rest.pop(0),)])
    if count > _MOST_SPELLINGS:
        raise UsageError("A phrase can have at most 6 numbers with letters, as 498A has. Split it.")
    spellings = tuple(Phrase(sum(each, ()), phrase.field) for each in product(*choices))
    return Or(spellings) if count > 1 else phrase


def _judges(store: Store, phrase: Phrase) -> Node:
    """Those that the filter for a judge takes, or with a * those whose names have the words."""

    def fits(name: str) -> bool:
        if any(word.prefix for word in phrase.words):
            return all(any(map(word.matches, words_of(name))) for word in phrase.words)
        return means_judge(" ".join(word.text for word in phrase.words), name)

    names = sorted(filter(fits, store.names("judge")))
    return Or(tuple(Phrase((Word(judge_word(name)),), "judge") for name in names))
