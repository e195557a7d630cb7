"""What the exact index holds of a document, and the questions that it answers.

It keeps every word with its position: folded, but not stemmed, and with the stop words.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from msgspec import Struct
from xxhash import xxh3_64_hexdigest

from nazeer.index.analyser import FOLDED, fold, gap
from nazeer.kernels import U8, Kernel, Out
from nazeer.records import Document, Statute

Field: TypeAlias = Literal["text", "title", "judge"]
Unit: TypeAlias = Literal["s", "p"]
"""A sentence or a paragraph."""

FARTHEST_PHRASES = 20
"""The widest Near that a store is asked for, unless both sides are single words."""


class Word(NamedTuple):
    text: str
    """Folded."""
    prefix: bool = False

    def matches(self, folded: str) -> bool:
        return folded.startswith(self.text) if self.prefix else folded == self.text


class Phrase(Struct, frozen=True):
    words: tuple[Word, ...]
    field: Field = "text"


class Near(Struct, frozen=True):
    """A store is asked only about two phrases of the text, within a number of words.

    No word of the text can then meet both sides.
    """

    left: "Node"
    right: "Node"
    within: int | Unit


class Not(Struct, frozen=True):
    part: "Node"


class And(Struct, frozen=True):
    parts: tuple["Node", ...]


class Or(Struct, frozen=True):
    parts: tuple["Node", ...]


Node: TypeAlias = Phrase | Near | Not | And | Or

NOTHING = Or(())


class TooBroadError(Exception):
    """A prefix in a Phrase or a Near begins more words than the store can follow at once."""


def parts_of(node: Near | Not | And | Or) -> tuple[Node, ...]:
    if isinstance(node, Near):
        return node.left, node.right
    return (node.part,) if isinstance(node, Not) else node.parts


def phrases(node: Node) -> Iterator[Phrase]:
    if isinstance(node, Phrase):
        yield node
    else:
        for part in parts_of(node):
            yield from phrases(part)


def fields_of(document: Document, text: bytes) -> dict[Field, str]:
    """The words of each field, with spaces between them."""
    if isinstance(document, Statute):
        title, judges = f"{document.heading or ''} {document.act or ''}", tuple[str, ...]()
    else:
        title, judges = document.header.title or "", document.header.judges
    return {
        "text": spaced(searched(document, text)),
        "title": spaced(title.encode(errors="replace")),
        "judge": " ".join(map(judge_word, judges)),
    }


def searched(document: Document, text: bytes) -> bytes:
    """A provision's heading counts as the first line of its text."""
    if isinstance(document, Statute) and document.heading:
        return f"{document.heading}\n".encode(errors="replace") + text
    return text


def judge_word(name: str) -> str:
    """A whole name is one word, so that nothing matches parts of two names."""
    return xxh3_64_hexdigest(name.encode(errors="replace"))


def spaced(text: bytes) -> str:
    """Folded, with spaces for all that parts words. An engine then need only cut at spaces."""
    result = np.empty(len(text), np.uint8)
    _space(np.frombuffer(text + b"\0\0", np.uint8), result)
    words = str(result.data, "utf-8")
    return words if words.isascii() else fold(words)


def words_of(text: str) -> list[str]:
    return [word for word in spaced(text.encode(errors="replace")).split(" ") if word]


@Kernel
def _space(text: U8, result: Out[U8]) -> None:
    for at in range(len(result)):
        result[at] = max(FOLDED[text[at]], 32)
    for at in range(len(result)):
        if text[at] >= 0xC2:
            for step in range(gap(text, at)):
                result[at + step] = 32
