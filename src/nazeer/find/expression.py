"""The syntax of exact search. From the tightest: fields, nearness, NOT, AND (or nothing), OR."""

import re
from typing import NamedTuple, NoReturn

from nazeer.errors import UsageError
from nazeer.index.exact import (
    And,
    Field,
    Near,
    Node,
    Not,
    Or,
    Phrase,
    Unit,
    Word,
    parts_of,
    phrases,
    words_of,
)

LONGEST = 4000
MOST_WORDS = 300
DEEPEST = 20
FARTHEST = 1000
LONGEST_SENTENCE = 100
"""Words farther apart than this are not taken to share a sentence."""

_UNITS: dict[str, Unit] = {"s": "s", "p": "p"}
_FIELDS: dict[str, Field] = {"title:": "title", "judge:": "judge"}
_QUOTES = '"“”„‟'
_TOKEN = re.compile(
    rf"(?P<operator>(?:AND|OR|NOT)(?![^\s(){_QUOTES}])|[()])"
    r"|(?P<field>(?i:title|judge):)"
    rf"|(?P<near>/[^\s(){_QUOTES}]*)"
    rf"|(?P<phrase>[{_QUOTES}][^{_QUOTES}]*[{_QUOTES}]|['‘](?:[^'‘’]|(?<=\w)['’](?=\w))+['’](?!\w))"
    rf"|(?P<unclosed>[{_QUOTES}])"
    # The brackets of "13(1)(d)" belong to the word.
    rf"|(?P<word>[^\s(){_QUOTES}]+(?:\(\w{{1,4}}\))*)"
)

_WITHIN = "For nearness, write /5, /s or /p between spaces"
_WILDCARD = "The only wildcard is a * that ends a word"
# Other services' operators, which would else pass for words or punctuation.
_FOREIGN = (
    (r"^-[^\W\d]|^!\w|^NOTT$", "To leave a word out, write NOT before it"),
    (r"^(?:ANDD|ORR)$", "Write AND or OR"),
    (r"^(?:NEAR|ADJ)\d*$|^\+(?:\d+|[sp])$|~\d*$", _WITHIN),
    # But "302/34", "u/s" and "WP/12/2020" are words.
    (
        r"(?i)^(?:w|[^\W\d]{2,}\*?)/(?:\d{1,3}|[sp]|seg|sent|para)$",
        f"{_WITHIN}; to find these very words, quote them",
    ),
    (r"(?<=\w)[!?]", _WILDCARD),
    (
        r"(?i)^(?:court|doctypes?|bench|author|year|(?:from|to)?date):(?=\w)",
        "The only fields are title: and judge:. For a court or dates, use the filters",
    ),
    (r"^\+(?=\w)|\^(?=\d)", "Every word is required, and none can be weighted"),
)


def parse(expression: str) -> Node:
    if len(expression) > LONGEST:
        raise UsageError(f"The expression is longer than {LONGEST:,} characters.")
    if not expression.strip():
        raise UsageError("The expression is empty. Give a word, or a phrase in quotation marks.")
    return _Parser(expression).whole()


def written(node: Node, *, inner: bool = False) -> str:
    """With every operator and bracket spelt out."""
    if isinstance(node, Phrase):
        words = " ".join(word.text + "*" * word.prefix for word in node.words)
        field = "" if node.field == "text" else f"{node.field}:"
        return field + (f'"{words}"' if len(node.words) > 1 else words)
    if isinstance(node, Not):
        return f"NOT {written(node.part, inner=True)}"
    operator = f"/{node.within}" if isinstance(node, Near) else type(node).__name__.upper()
    text = f" {operator} ".join(written(part, inner=True) for part in parts_of(node))
    return f"({text})" if inner else text


class _Token(NamedTuple):
    kind: str
    text: str
    at: int


class _Parser:
    def __init__(self, expression: str) -> None:
        self._expression, self._depth, self._words = expression, 0, 0
        self._field: Field = "text"
        tokens = [
            _Token(m[0] if m["operator"] else m.lastgroup or "", m[0], m.start())
            for m in _TOKEN.finditer(expression)
            if m[0] != "&"
        ]
        self._rest = [_Token("end", "", len(expression.rstrip())), *reversed(tokens)]

    def whole(self) -> Node:
        node = self._any()
        if self._rest[-1].kind != "end":
            self._fail("This bracket closes nothing", self._rest[-1].at)
        return node

    def _any(self) -> Node:
        parts = [self._all()]
        while self._take("OR"):
            parts.append(self._all())
        return Or(tuple(parts)) if len(parts) > 1 else parts[0]

    def _all(self) -> Node:
        parts = [self._negated()]
        while self._take("AND") or self._rest[-1].kind not in ("OR", ")", "end"):
            parts.append(self._negated())
        return And(tuple(parts)) if len(parts) > 1 else parts[0]

    def _negated(self) -> Node:
        negated = False
        while self._take("NOT"):
            negated = not negated
        node = self._near()
        return Not(node) if negated else node

    def _near(self) -> Node:
        node, depth = self._operand(), self._depth
        while token := self._take("near"):
            reach = token.text[1:].lower()
            if reach not in _UNITS and not (reach.isdecimal() and 0 < int(reach) <= FARTHEST):
                self._fail(f"Write /s, /p, or a number of words from /1 to /{FARTHEST}", token.at)
            self._deepen(token)
            node = Near(node, self._operand(), _UNITS.get(reach) or int(reach))
            if not _has_place(node):
                self._fail(f"{token.text} joins words, phrases and OR, not AND or NOT", token.at)
            if any(phrase.field != "text" for phrase in phrases(node)):
                self._fail(f"{token.text} works in the text, not in title: or judge:", token.at)
        self._depth = depth
        return node

    def _operand(self) -> Node:
        token = self._rest.pop()
        if token.kind == "field":
            if self._field != "text":
                self._fail("One field cannot stand inside another", token.at)
            self._field = _FIELDS[token.text.lower()]
            node, self._field = self._operand(), "text"
            return node
        if token.kind == "(":
            self._deepen(token)
            node = self._any()
            if not self._take(")"):
                self._fail("This bracket is not closed", token.at)
            self._depth -= 1
            return node
        if token.kind == "unclosed":
            self._fail("This quotation mark is not closed", token.at)
        if token.kind not in ("word", "phrase"):
            self._fail("A word or phrase is missing", token.at)
        # In a phrase, a mark that ends a word is the punctuation of the words sought.
        for pattern, cause in _FOREIGN if token.kind == "word" else [(r"\b\?\b", _WILDCARD)]:
            if foreign := re.search(pattern, token.text):
                self._fail(cause, token.at + foreign.start())
        return self._phrase(token)

    def _phrase(self, token: _Token) -> Phrase:
        words: list[Word] = []
        *starred, rest = token.text.split("*")
        at = token.at - 1
        for piece, following in zip(starred, [*starred, rest][1:], strict=True):
            at += len(piece) + 1
            if not words_of(piece[-1:]) or words_of(following[:1]):
                self._fail("A * can only end a word", at)
            *whole, last = words_of(piece)
            words += [*map(Word, whole), Word(last, prefix=True)]
        words += map(Word, words_of(rest))
        if not words:
            self._fail("There is no word here", token.at)
        self._words += len(words)
        if self._words > MOST_WORDS:
            self._fail(f"An expression can have at most {MOST_WORDS} words", token.at)
        return Phrase(tuple(words), self._field)

    def _take(self, kind: str) -> _Token | None:
        return self._rest.pop() if self._rest[-1].kind == kind else None

    def _deepen(self, token: _Token) -> None:
        self._depth += 1
        if self._depth > DEEPEST:
            self._fail(f"An expression can be nested at most {DEEPEST} deep", token.at)

    def _fail(self, cause: str, at: int) -> NoReturn:
        near = f"{self._expression[max(at - 24, 0) : at]} >>> {self._expression[at : at + 24]}"
        raise UsageError(f"{cause}, at character {at + 1}: {' '.join(near.split())}")


def _has_place(node: Node) -> bool:
    """Whether it is met at some words of a text, rather than by the text as a whole."""
    if isinstance(node, And | Not):
        return False
    return isinstance(node, Phrase) or all(map(_has_place, parts_of(node)))
