"""The words that a memo quotes, always cut from the stored text."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from nazeer.authorities.resolve import by_key
from nazeer.authorities.statements import SHOWN_STATEMENTS, Citers
from nazeer.citator import citing
from nazeer.citator.opening import later_uses
from nazeer.citator.stored import infos_of
from nazeer.errors import UsageError
from nazeer.find.excerpts import Excerpts, excerpts_of
from nazeer.index.analyser import tokens
from nazeer.memo.choices import Choice, Excerpt
from nazeer.memo.naming import authority_of, name_of
from nazeer.rank.query import query_of
from nazeer.rank.snippets import PassageFinder
from nazeer.results import Authority, Passage
from nazeer.store.protocol import Store

_STATEMENTS = 2


class Quotation(NamedTuple):
    passage: Passage
    by: Authority | None = None
    """The later judgment that it is from, if it is not from the case itself."""
    quoted: bool = False
    """That judgment gives the words as the case's own."""


class Quoter:
    """Quotes one case: from its text, or else from what later courts say of it."""

    def __init__(self, store: Store, case: Authority) -> None:
        self._store, self._case = store, case

    def picked(self, finder: PassageFinder | None) -> list[Quotation]:
        if self._case.id:
            return [Quotation(each) for each in self._own(finder)]
        statements = self._citers.statements(_STATEMENTS, finder.relevance if finder else None)
        return [self.chosen(Excerpt(s.start, s.end, by=s.by, quoted=s.quoted)) for s in statements]

    def chosen(self, choice: Choice) -> Quotation:
        if isinstance(choice, str) and not self._case.id:
            choice = self._stated(choice)
        if isinstance(choice, Excerpt) and choice.by and choice.by != self._case.id:
            return self._of_citer(choice.by, choice)
        if not self._case.id:
            raise UsageError(f"The text of {name_of(self._case)} is not in the collection.")
        return Quotation(verified(name_of(self._case), self._excerpts, choice))

    @cached_property
    def _excerpts(self) -> Excerpts:
        [info] = infos_of(self._store, [self._case.id or ""])
        return excerpts_of(self._store, [info])[info.doc]

    @cached_property
    def _number(self) -> int:
        return by_key(self._store, self._case.key) or 0

    @cached_property
    def _citers(self) -> Citers:
        return Citers(self._store, self._number)

    def _own(self, finder: PassageFinder | None) -> list[Passage]:
        """Only the court's own words, unless the copy has none, as when it is a dissent."""
        store, excerpts = self._store, self._excerpts
        [info] = infos_of(store, [self._case.id or ""])
        uses = np.add(*later_uses(store, excerpts, citing.citers(store, info.original)))
        found = finder(excerpts, uses) if finder else []
        passages = [replace(each, marks=()) for each in found if each.start >= excerpts.body]
        courts = [each for each in passages if each.voice == "court"]
        if not any(each.holding for each in courts):
            spans = excerpts.holdings(uses, 1) if finder else excerpts.summary()
            rules = [
                replace(excerpts.exactly(*span), holding=True)
                for span in spans or excerpts.holdings(uses)
            ]
            apart = [r for r in rules if all(r.end <= c.start or r.start >= c.end for c in courts)]
            courts = apart + courts
        return courts or [each for each in passages if each.voice not in ("counsel", "lower court")]

    def _stated(self, words: str) -> Excerpt:
        for each in self._citers.statements(SHOWN_STATEMENTS):
            if words.strip() and (at := each.text.find(words)) >= 0:
                start = each.start + at
                return Excerpt(start, start + len(words), by=each.by, quoted=each.quoted)
        raise UsageError(f"No court here says these words of {name_of(self._case)}: {_few(words)}")

    def _of_citer(self, id: str, choice: Excerpt) -> Quotation:
        store = self._store
        [info] = infos_of(store, [id])
        if all(link.authority != self._number for link in store.links_from([info.doc])):
            raise UsageError(f"{id} does not cite {name_of(self._case)}.")
        citer = authority_of(store, info)
        passage = verified(name_of(citer), excerpts_of(store, [info])[info.doc], choice)
        return Quotation(passage, citer, choice.quoted)


def finder_for(store: Store, situation: str | None) -> PassageFinder | None:
    return PassageFinder(store, query_of(tokens(situation).terms)) if situation else None


def verified(name: str, excerpts: Excerpts, choice: Choice) -> Passage:
    """The passage that was chosen. `name` is the document's, for saying that it has none such."""
    text = excerpts.text
    if isinstance(choice, str):
        start = text.find(choice, excerpts.body)
        start = start if start >= 0 else text.find(choice)
        if start < 0 or not choice.strip():
            raise UsageError(f"These words are not in {name}: {_few(choice)}")
        return excerpts.exactly(start, start + len(choice))
    if isinstance(choice, Excerpt):
        span = choice.start, choice.end
        has_moved = choice.text and text[choice.start : choice.end] != choice.text
        passage = verified(name, excerpts, choice.text if choice.text and has_moved else span)
        return replace(passage, holding=choice.holding)
    start, end = choice
    if not 0 <= start < end <= len(text) or text[start:end].isspace():
        raise UsageError(f"{name} has no passage from character {start} to {end}.")
    return excerpts.exactly(start, end)


def extracts(name: str, text: str, choices: Sequence[Choice]) -> str:
    """The chosen parts of a provision's text."""
    return "\n…\n".join(verified(name, Excerpts(text, 0), each).text for each in choices)


def with_ellipses(words: str) -> str:
    """Add an ellipsis where a quotation starts or stops within a sentence."""
    unfinished = words[-1].isalnum() or words[-1] == ","
    return "… " * words[0].islower() + words + " …" * unfinished


def _few(words: str) -> str:
    return " ".join(words.split())[:60]
