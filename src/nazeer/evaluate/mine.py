"""Queries and labels drawn from a collection's own judgments.

A judgment's facts are the query, and what it went on to cite are the answers. Rank with
`before=query.date`, which hides the source, its copies and everything later, with their votes.
"""

import datetime
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace
from xxhash import xxh3_64_intdigest

from nazeer.cite.scan import scan
from nazeer.collection import Collection
from nazeer.evaluate import masking
from nazeer.evaluate.measures import Scores, score
from nazeer.evaluate.trec import falling
from nazeer.law.acts import provision_key
from nazeer.records import Judgment, Progress, Statute, Task, no_progress
from nazeer.store.entry import DocInfo
from nazeer.store.protocol import Store

Form: TypeAlias = Literal["facts", "draft"]

MIN_WORDS = 60
DEV_SHARE = 0.3
OVERLAP = 0.15
"""The share of the shorter text's phrases that marks one text as taken from another."""

_PHRASE = 6
_PHRASE_STARTS = frozenset({"a", "and", "of", "the", "to", "was"})


class MinedQuery(Struct, frozen=True):
    id: str
    """The id of the judgment that the query was taken from."""
    date: datetime.date
    split: Literal["train", "dev"]
    text: str
    cases: tuple[str, ...]
    """The earlier stored judgments that the source cites, and their copies."""
    provisions: tuple[str, ...]
    """The `provision_key` of each provision that it cites. Empty for a draft, which names them."""
    statutes: tuple[str, ...]
    """The stored texts of those provisions."""


def mine(
    collection: Collection,
    form: Form = "facts",
    *,
    exclude: Iterable[str] = (),
    progress: Progress = no_progress,
) -> list[MinedQuery]:
    """One query for each dated judgment that cites something, oldest first.

    A judgment that overlaps a text in `exclude` gives no query, nor do its copies. Give a test
    set's queries there, so that nothing fitted on the result has seen them.
    """
    overlaps = Overlaps(exclude)
    queries: defaultdict[tuple[str, ...], list[MinedQuery]] = defaultdict(list)
    excluded = set()
    with collection.reading() as store:
        sources, statutes = _sources(store), _statutes(collection)
        for done, judgment in enumerate(collection.documents("cases"), 1):
            progress("Mining queries", done, len(sources))
            source = sources[judgment.id]
            if overlaps.found_in(judgment.text):
                excluded.add(source.copies)
            elif isinstance(judgment, Judgment) and (
                query := _query(judgment, source, form, statutes)
            ):
                queries[source.copies].append(query)
    kept = (min(each, key=_order) for copies, each in queries.items() if copies not in excluded)
    return sorted(kept, key=_order)


def split_of(date: datetime.date) -> Literal["train", "dev"]:
    """A judgment's split, chosen by its date, on which publishers agree more than on its title."""
    return "dev" if xxh3_64_intdigest(date.isoformat().encode()) < DEV_SHARE * 2**64 else "train"


def score_mined(
    collection: Collection,
    queries: Sequence[MinedQuery],
    task: Task,
    ranker: str = "default",
    progress: Progress = no_progress,
) -> Scores:
    """Score a ranker on those queries that have an answer for the task."""
    answers = {query.id: query.cases if task == "cases" else query.statutes for query in queries}
    labels = {name: dict.fromkeys(right, 1) for name, right in answers.items() if right}
    run = {}
    for query in queries:
        if query.id in labels:
            run[query.id] = falling(collection.run(query.text, task, ranker, before=query.date))
            progress("Ranking", len(run), len(labels))
    return score(labels, run)


def _order(query: MinedQuery) -> tuple[datetime.date, int]:
    return query.date, xxh3_64_intdigest(query.text.encode())


class _Source(Struct, frozen=True):
    """What the copies of one judgment have in common."""

    copies: tuple[str, ...]
    date: datetime.date | None
    """The earliest of the copies' dates, so that `before=date` hides them all."""
    cites: tuple[str, ...] = ()


def _sources(store: Store) -> dict[str, _Source]:
    infos = store.doc_infos(store.docs("cases").tolist())
    groups: defaultdict[int, list[DocInfo]] = defaultdict(list)
    for info in infos.values():
        groups[info.original].append(info)
    sources = {
        original: _Source(
            tuple(sorted(info.document.id for info in group)),
            min(filter(None, (info.header.date for info in group)), default=None),
        )
        for original, group in groups.items()
    }
    cites: defaultdict[int, set[str]] = defaultdict(set)
    for link in store.links_from(infos):
        if not link.cited:
            continue
        citing, cited = infos[link.citing].original, sources[link.cited]
        if (date := sources[citing].date) and cited.date and cited.date < date:
            cites[citing].update(cited.copies)
    return {
        info.document.id: replace(sources[info.original], cites=tuple(sorted(cites[info.original])))
        for info in infos.values()
    }


def _statutes(collection: Collection) -> dict[str, list[str]]:
    stored: dict[str, list[str]] = {}
    for statute in collection.documents("statutes"):
        if isinstance(statute, Statute) and statute.act and statute.number:
            stored.setdefault(provision_key(statute.act, statute.number), []).append(statute.id)
    return stored


def _query(
    judgment: Judgment, source: _Source, form: Form, statutes: dict[str, list[str]]
) -> MinedQuery | None:
    if not source.date or (form == "draft" and not source.cites):
        return None
    found = scan(judgment.text, judgment.header, judgment.body)
    cited = found.provisions if form == "facts" else []
    keys = sorted({provision_key(each.act, each.number) for each in cited if each.act})
    if not source.cites and not keys:
        return None
    text = (masking.facts if form == "facts" else masking.draft)(judgment, found)
    if len(text.split(maxsplit=MIN_WORDS)) < MIN_WORDS:
        return None
    stored = sorted(name for key in keys for name in statutes.get(key, ()))
    return MinedQuery(
        judgment.id, source.date, split_of(source.date), text, source.cites, (*keys,), (*stored,)
    )


class Overlaps:
    """Finds the judgments that some texts were taken from, even after masking and editing."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._sizes: list[int] = []
        self._postings: dict[int, list[int]] = {}
        for number, text in enumerate(texts):
            phrases = _phrases(text)
            self._sizes.append(len(phrases))
            for phrase in phrases:
                self._postings.setdefault(phrase, []).append(number)

    def found_in(self, text: str) -> bool:
        phrases = _phrases(text) if self._postings else set()
        shared = Counter(
            each for key in phrases & self._postings.keys() for each in self._postings[key]
        )
        return any(
            count >= OVERLAP * min(self._sizes[number], len(phrases))
            for number, count in shared.items()
        )


def _phrases(text: str) -> set[int]:
    """A sample of the text's runs of words, chosen so that a copy gives the same sample."""
    words = re.findall("[a-z]+", text.lower())
    starts = (at for at, word in enumerate(words[: 1 - _PHRASE]) if word in _PHRASE_STARTS)
    return {hash(tuple(words[at : at + _PHRASE])) for at in starts}
