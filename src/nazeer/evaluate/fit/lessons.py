"""Running the ranker's first stage on known queries, to see its signals beside the answers."""

import random
from collections.abc import Iterator, Sequence
from datetime import timedelta
from pathlib import Path
from typing import cast

import numpy as np

from nazeer.collection import Collection
from nazeer.evaluate.fit.bench import Example
from nazeer.evaluate.fit.hidden import Hiding
from nazeer.evaluate.fit.signals import Lesson, lesson
from nazeer.evaluate.situations import LaySituation
from nazeer.index.store import NO_LIMITS, Limits, Store
from nazeer.index.terms import tokens
from nazeer.rank.case_signals import DRAFT_TERMS, case_signals
from nazeer.rank.contract import Situation
from nazeer.rank.evidence import gather
from nazeer.rank.fitted import Fitted
from nazeer.rank.model import LOWEST, Model, Signals
from nazeer.rank.phrases import phrase_signals
from nazeer.rank.provision_signals import provision_signals

LAY, SNIPPETS = "lay situations", "snippets"


def case_lessons(
    examples: Sequence[Example], fitted: Fitted, *, drafts: bool, first: Model | None = None
) -> Iterator[Lesson]:
    """Each query twice: among earlier judgments only, and in its whole collection.

    The second has later judgments to vote and to distract, as when someone researches an old
    dispute. It hides the source, the judgments of its day, and those that cite it.
    Given a `first` model, a lesson has only that model's leaders, with their phrases.
    """
    for each in examples:
        situation, name, date = each.situation, _name(each.collection), each.query.date
        if each.mature and each.cases and drafts == (len(situation.terms) >= DRAFT_TERMS):
            with each.collection.reading() as store:
                yield _case_lesson(store, situation, fitted, each.cases, name, first)
                day = store.having((), Limits(date + timedelta(1), date)).tolist()
                citing = [link.citing for link in store.links_to(day)]
                hidden = {card.original for card in store.cards(day + citing).values()}
                hiding = cast(Store, Hiding(store, np.array(sorted(hidden))))
                whole = situation._replace(limits=NO_LIMITS)
                yield _case_lesson(hiding, whole, fitted, each.cases, f"{name}, whole", first)


def _case_lesson(
    store: Store, situation: Situation, fitted: Fitted, answers: frozenset[int], group: str,
    first: Model | None,
) -> Lesson:  # fmt: skip
    evidence = gather(store, situation, fitted)
    signals, ties, _ = case_signals(store, situation, evidence, fitted)
    allowed = store.allowed(signals.items, situation.limits)
    if first:
        scores = np.where(allowed, first(signals), np.float32(LOWEST))
        top, signals = phrase_signals(store, evidence.query, signals, scores, ties)
        allowed = allowed[top]
    return lesson(signals, allowed, answers, group)


def provision_lessons(examples: Sequence[Example], fitted: Fitted) -> Iterator[Lesson]:
    for each in examples:
        if each.mature and each.provisions:
            with each.collection.reading() as store:
                signals = _provisions(store, each.situation, fitted, False, False)
            yield _provision_lesson(signals, _handles(each), _name(each.collection))


def snippet_lessons(
    examples: Sequence[Example], fitted: Fitted, encoding: bool
) -> Iterator[Lesson]:
    """Thirty words from the facts: a short query in a lawyer's wording rather than a client's."""
    for each in examples:
        if each.mature and each.provisions:
            words = each.query.text.split()
            start = random.Random(each.query.text).randrange(len(words) - 30)
            text = " ".join(words[start : start + 30])
            situation = Situation(text, tokens(text).terms, each.situation.limits)
            with each.collection.reading() as store:
                source = np.fromiter(store.lookup([each.query.id]).values(), np.int64)
                hiding = cast(Store, Hiding(store, source))
                signals = _provisions(hiding, situation, fitted, True, encoding)
            yield _provision_lesson(signals, _handles(each), SNIPPETS)


def lay_lessons(
    collection: Collection, situations: Sequence[LaySituation], fitted: Fitted, encoding: bool
) -> Iterator[Lesson]:
    for each in situations:
        situation = Situation(each.text, tokens(each.text).terms)
        with collection.reading() as store:
            signals = _provisions(store, situation, fitted, True, encoding)
        yield _provision_lesson(signals, each.handles, LAY)


def _provisions(
    store: Store, situation: Situation, fitted: Fitted, short: bool, encoding: bool
) -> Signals:
    evidence = gather(store, situation, fitted)
    return provision_signals(store, situation, evidence, fitted, short=short, encoding=encoding)


def _provision_lesson(signals: Signals, answers: frozenset[int], group: str) -> Lesson:
    return lesson(signals, signals.row("ONLY CROSSED") == 0, answers, group)


def _handles(example: Example) -> frozenset[int]:
    return frozenset(each.handle for each in example.provisions)


def _name(collection: Collection) -> str:
    return Path(collection.location).name
