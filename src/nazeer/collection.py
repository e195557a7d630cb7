"""The public object: a collection of judgments and statutes, and all that can be asked of it."""

import datetime
import os
import shutil
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

import msgspec

from nazeer import paths
from nazeer.errors import UsageError, needs_extra
from nazeer.index.analyser import tokens
from nazeer.law.forum import Forum, current_forum, set_forum
from nazeer.rank import baselines, search
from nazeer.rank.build_results import scope
from nazeer.rank.contract import Ranker
from nazeer.rank.default import default
from nazeer.rank.features.contexts import ContextCache
from nazeer.rank.filters import DateLike, date_of, filters_of
from nazeer.rank.registry import check_ranker
from nazeer.rank.statute_cache import StatuteCache
from nazeer.records import Document, Filters, Header, Progress, Task, no_progress
from nazeer.results import Citations, LookedUp, Results, Status
from nazeer.store.local.backend import LocalBackend
from nazeer.store.protocol import Backend, Damage, IndexFilter, StaleIndexError, Store, Writer

if TYPE_CHECKING:
    from nazeer.authorities.register import RegisterReport
    from nazeer.check.results import DraftCheck
    from nazeer.citator.results import Graph, Shown, ShownProvision
    from nazeer.find.results import Found, Sort
    from nazeer.ingest.report import AddReport
    from nazeer.library.results import Counts, Listing
    from nazeer.matters.matters import Matters
    from nazeer.memo.choices import Choice

PathLike: TypeAlias = str | os.PathLike[str]

_BASELINES: dict[str, Ranker] = {
    "similar": baselines.similar,
    "bm25": baselines.bm25,
    "most-cited": baselines.most_cited,
}


class Collection:
    """Safe to share between threads. Each call sees what was committed when it began.

    `location` is a folder or the URL of an OpenSearch index. Without one, it is
    NAZEER_COLLECTION, or else a folder among the user's data. Nothing is created until `add`.
    A call that finds the index outdated or damaged first rebuilds it, reporting to `progress`.
    """

    def __init__(self, location: PathLike | None = None, progress: Progress = no_progress) -> None:
        self._backend = _backend(location or os.environ.get("NAZEER_COLLECTION"), not location)
        self._statute_cache = StatuteCache()
        self._rankers = _BASELINES | {
            "default": partial(
                default, statute_cache=self._statute_cache, context_cache=ContextCache()
            )
        }
        self._view = _View(self._backend, progress)
        self._built: tuple[object, Ranker] | None = None

    def __repr__(self) -> str:
        return f"Collection({self.location!r})"

    @property
    def location(self) -> str:
        return self._backend.location

    @property
    def folder(self) -> Path:
        """For files that belong with the collection, such as caches."""
        return self._backend.folder

    def exists(self) -> bool:
        return self._backend.exists()

    def reading(self) -> "_View":
        """In a `with` block, all of this thread's calls see one version of the collection."""
        return self._view

    def warm_up(self) -> None:
        """Open a folder on one core while Numba loads on another, so a first search is sooner."""
        if isinstance(self._backend, LocalBackend):
            opening = threading.Thread(target=self._backend.warm_up)
            opening.start()
            try:
                tokens("")
            finally:
                opening.join()

    def add(
        self,
        *paths: PathLike,
        kind: Task | None = None,
        act: str | None = None,
        metadata: PathLike | None = None,
        scheduler: str | None = None,
        progress: Progress = no_progress,
    ) -> "AddReport":
        """Read files, folders and archives. One that cannot be read is listed in the report.

        With the address of a Dask `scheduler`, its workers do the reading, from any fsspec path.
        """
        if scheduler:
            with needs_extra("cluster"):
                from nazeer.ingest.dask import spread

            return spread.add(self._backend, scheduler, paths, kind, act, metadata, progress)
        from nazeer.ingest import add
        from nazeer.read.sources.walk import walk

        found = walk(paths, kind=kind, act=act, metadata=metadata)
        if self.folder.resolve() in (Path(path).resolve() for path in paths):
            raise UsageError(f"The collection needs a folder of its own, not {self.folder} itself.")
        with self._writing(progress) as writer:
            report = add.add(writer, found, progress)
            ours = str(self.folder.resolve() / "downloads")
            gone = add.missing(writer, paths)
            report.missing = [each for each in gone if not each.source.startswith(ours)]
            return report

    def add_register(
        self, headers: Sequence[Header], progress: Progress = no_progress
    ) -> "RegisterReport":
        """Make judgments known by title, date and citation alone, as `fetch register` does."""
        from nazeer.authorities.register import add_register

        with self._writing(progress) as writer:
            return add_register(writer, headers, progress)

    def edit(
        self,
        id: str,
        *,
        title: str | None = None,
        date: datetime.date | str | None = None,
        court: str | None = None,
        judges: str | Sequence[str] = (),
        citations: str | Sequence[str] = (),
        case_number: str | None = None,
        act: str | None = None,
        number: str | None = None,
        progress: Progress = no_progress,
    ) -> None:
        """Correct a document. This outlasts adding its file again, until `reset`."""
        from nazeer.ingest.edit import edit

        given = {"title": title, "date": date, "court": court, "case_number": case_number}
        given |= {"act": act, "number": number}
        for name, items in (("judges", judges), ("citations", citations)):
            given[name] = items if isinstance(items, str) else "; ".join(items) or None
        cells = {name: str(value).strip() for name, value in given.items() if value is not None}
        with self._changing([id], progress) as writer:
            edit(writer, id, cells, progress)

    def reset(self, *ids: str, all: bool = False, progress: Progress = no_progress) -> int:
        """Drop the corrections and metadata of these documents, or of `all` judgments, and read
        their headers again. Returns how many had any."""
        from nazeer.ingest.edit import reset

        with self._changing(ids, progress) as writer:
            return reset(writer, None if all else ids, progress)

    def remove(self, *ids: str, progress: Progress = no_progress) -> list[str]:
        """All of them, or none if one is not stored. Returns the ids of copies that remain."""
        from nazeer.ingest.add import remove

        with self._changing(ids, progress) as writer:
            copies = remove(writer, ids, progress)
            caches = self.folder / paths.PAPER_CACHES
            if caches.exists():  # they contain the documents' words
                shutil.rmtree(caches)
        return copies

    def status(self) -> Status:
        with self._view as store:
            stats = msgspec.structs.asdict(store.stats())
            courts = sorted(store.names("court").items(), key=lambda each: (-each[1], each[0]))
            encoded = store.count_vectors()
            return Status(location=self.location, courts=dict(courts), encoded=encoded, **stats)

    def encode(self, progress: Progress = no_progress) -> int:
        """Make the vectors that judgments lack, as `add` does. Returns how many lacked them."""
        from nazeer.ingest.vectors import encode_missing

        with self._view.reporting(progress) as store:
            if store.count_vectors() == store.stats().cases:
                return 0
        with self._writing(progress) as writer:
            return encode_missing(writer, progress)

    def forum(self) -> Forum:
        """The court in which the user appears. It is one setting for all their collections."""
        return current_forum()

    def set_forum(self, name: str | None) -> Forum:
        """Results then say which cases bind that court. None forgets it."""
        return set_forum(name)

    def verify(self, progress: Progress = no_progress) -> list[Damage]:
        """Check everything, and rebuild a damaged index from the stored text."""
        from nazeer.ingest.rebuild import verify

        return verify(self._backend, progress)

    def search(
        self,
        text: str = "",
        top: int = 10,
        *,
        before: DateLike = None,
        after: DateLike = None,
        court: str | None = None,
        judge: str | None = None,
        provision: str | None = None,
        bench: int | None = None,
        outcome: str | None = None,
        like: str | Sequence[str] | None = None,
        ranker: str = "default",
        options: Mapping[str, str] | None = None,
        progress: Progress = no_progress,
    ) -> Results:
        """The cases and provisions that bear on a situation. Passages are read when first used."""
        check_ranker(ranker)
        filters = filters_of(before, after, court, judge, provision, bench, outcome)
        liked = (like,) if isinstance(like, str) else like or ()
        with self._view.reporting(progress) as store:
            chosen = self._ranker(store, ranker, options, progress)
            return search.search(
                store,
                self.reading,
                self._statute_cache,
                chosen,
                text,
                top,
                filters,
                liked,
                go_direct=ranker == "default" and not liked,
            )

    def run(
        self,
        text: str,
        task: Task,
        ranker: str = "default",
        depth: int = 1000,
        before: DateLike = None,
        *,
        options: Mapping[str, str] | None = None,
        progress: Progress = no_progress,
        note: Callable[[str], object] = str,
    ) -> list[tuple[str, float]]:
        """Ids and scores for one task, best first, as a test collection wants them.

        `note` is called with each thing that `search` would put in its notes.
        """
        check_ranker(ranker, task)
        with self._view.reporting(progress) as store:
            chosen = self._ranker(store, ranker, options, progress)
            return search.run(store, chosen, text, task, depth, IndexFilter(date_of(before)), note)

    def cite(self, text: str) -> Citations:
        """The provisions and cases in a text, with stored cases' ids. Needs no collection."""
        from nazeer.check.citations import citations

        if not self.exists():
            return citations(None, text)
        with self._view as store:
            return citations(store, text)

    def find(
        self,
        expression: str,
        top: int = 10,
        offset: int = 0,
        *,
        sort: "Sort" = "relevance",
        kind: Task | None = None,
        before: DateLike = None,
        after: DateLike = None,
        court: str | None = None,
        judge: str | None = None,
        provision: str | None = None,
        bench: int | None = None,
        outcome: str | None = None,
    ) -> "Found":
        """Exact search: "phrases", AND, OR, NOT, brackets, prefix*, /5, /s, /p, title:, judge:."""
        from nazeer.find.search import find

        filters = filters_of(before, after, court, judge, provision, bench, outcome)
        with self._view as store:
            return find(store, expression, top, offset, filters, sort, kind)

    def lookup(self, text: str, top: int = 10, *, statements: bool = True) -> LookedUp:
        """Cases by name, nickname or citation, however typed, with or without their text.

        Reading what courts say of each takes far longer than finding it, so pass
        `statements=False` while someone is typing.
        """
        from nazeer.authorities.describe import describe
        from nazeer.authorities.lookup import lookup
        from nazeer.authorities.statements import with_statements

        with self._view as store:
            found = describe(store, lookup(store, text, top))
            if statements:
                found = with_statements(store, found, most=1, most_read=3)
            return LookedUp(tuple(found.values()), scope(store, Filters()))

    def show(self, id: str, offset: int = 0, limit: int = 20) -> "Shown":
        """A document or a case with its citator, by id, key, or a citation or name that fits one.

        `offset` and `limit` page through the judgments that cite it.
        """
        from nazeer.citator.show import show

        with self._view as store:
            return show(store, id, offset, limit)

    def provision(
        self,
        text: str = "",
        offset: int = 0,
        limit: int = 10,
        *,
        act: str | None = None,
        number: str | None = None,
    ) -> "ShownProvision":
        """A provision, as typed ("498A IPC") or by Act and number, with its leading cases."""
        from nazeer.citator.provision import named, show_provision

        with self._view as store:
            return show_provision(store, named(text, act, number), offset, limit)

    def graph(self, ids: Sequence[str]) -> "Graph":
        """These judgments by date, and which of them cite which."""
        from nazeer.citator.graph import graph

        with self._view as store:
            return graph(store, ids)

    def check(self, text: str, top: int = 10) -> "DraftCheck":
        """A draft's citations and quotations, and the `top` authorities that it does not cite."""
        from nazeer.check.draft import check

        with self._view as store:
            ranker = self._ranker(store, "default", None, no_progress)
            return check(store, self._statute_cache, ranker, text, top)

    def memo(
        self,
        ids: Sequence[str],
        format: str = "docx",
        situation: str | None = None,
        passages: "Mapping[str, Sequence[Choice]] | None" = None,
        *,
        provisions: Sequence[str] = (),
        title: str | None = None,
        notes: Mapping[str, str] | None = None,
        before: DateLike = None,
        after: DateLike = None,
        court: str | None = None,
        judge: str | None = None,
        provision: str | None = None,
        bench: int | None = None,
        outcome: str | None = None,
    ) -> bytes:
        """A note of these authorities, by id or key, as "docx", "md" or "csv".

        `passages` gives, by id, the (start, end) or the very words to quote, and `notes` your own
        words. `provisions` names any whose text is not stored. The filters are only recorded, as
        the scope of the search.
        """
        from nazeer.memo.choices import Choices, Origin
        from nazeer.memo.write import memo

        filters = filters_of(before, after, court, judge, provision, bench, outcome)
        ids = [ids] if isinstance(ids, str) else ids
        origins = (
            dict.fromkeys([*ids, *provisions], Origin(filters)) if filters != Filters() else {}
        )
        chosen = Choices(ids, provisions, situation, title, passages or {}, notes or {}, origins)
        with self._view as store:
            return memo(store, chosen, format)

    def list_of_authorities(
        self, text: str, format: str = "docx", *, title: str | None = None
    ) -> bytes:
        """The cases and provisions that a draft cites, and where, as "docx", "md" or "csv"."""
        from nazeer.memo.draft_list import draft_list

        return draft_list(text, self.check(text, 0), format, title)

    def matters(self, user: str | None = None) -> "Matters":
        """Your matters, as this collection sees them; or those of a `user` whom a proxy names."""
        from nazeer.matters.matters import Matters

        return Matters(user, self.reading, self.search)

    def with_citation(self, id: str, passage: "Choice") -> str:
        """A passage of a case, by its (start, end) or its words, and its citation, for a draft."""
        from nazeer.memo.copying import with_citation

        with self._view as store:
            return with_citation(store, id, passage)

    def documents(self, kind: Task) -> Iterator[Document]:
        """Every judgment or every statute, with its text, in the order of adding."""
        with self._view as store:
            docs = store.docs(kind).tolist()
        for start in range(0, len(docs), 200):
            with self._view as store:
                infos = store.doc_infos(docs[start : start + 200])
                texts = store.texts(infos)
            for doc, info in infos.items():
                yield msgspec.structs.replace(info.document, text=texts[doc].decode())

    def counts(self, **filters: Any) -> "Counts":
        """How many judgments pass the filters of `search`, and would with each other value."""
        from nazeer.library.counts import counts

        with self._view as store:
            return counts(store, filters_of(**filters))

    # From here on, `list` in an annotation would mean this method.
    def list(
        self,
        text: str = "",
        top: int | None = None,
        offset: int = 0,
        *,
        kind: Task | None = None,
        undated: bool = False,
        copies: bool = False,
        act: str | None = None,
        folder: PathLike | None = None,
        folder_key: str | None = None,
        **filters: Any,
    ) -> "Listing":
        """What is stored, with `text` in its title, citations or id. Takes the filters of `search`.

        `folder` is a path that was added; `folder_key` is that of one of a listing's `folders`.
        """
        from nazeer.library.folders import resolved
        from nazeer.library.listing import Selection, listing

        path = resolved(folder) if folder else None
        chosen = Selection(
            text, kind, undated, copies, act, path, folder_key, filters_of(**filters)
        )
        with self._view as store:
            return listing(store, chosen, offset, top)

    def _writing(self, progress: Progress) -> AbstractContextManager[Writer]:
        from nazeer.ingest.rebuild import writing

        return writing(self._backend, progress)

    def _changing(self, ids: Sequence[str], progress: Progress) -> AbstractContextManager[Writer]:
        """Checks the ids first, since opening a writer would create a missing collection."""
        from nazeer.ingest.add import stored_docs

        with self._view.reporting(progress) as store:
            stored_docs(store, ids)
        return self._writing(progress)

    def _ranker(
        self, store: Store, name: str, options: Mapping[str, str] | None, progress: Progress
    ) -> Ranker:
        if name in self._rankers:
            if options:
                raise UsageError(f"The {name} ranker takes no options.")
            return self._rankers[name]
        key = name, dict(options or {}), store.version
        if not (built := self._built) or built[0] != key:
            with needs_extra("paper"):
                from nazeer.paper.stored import ranker

                built = (
                    key,
                    ranker(name, store, key[1], self.folder / paths.PAPER_CACHES, progress),
                )
            self._built = built
        return built[1]


class _View(threading.local):
    """A thread's open store, which nested `with` blocks share."""

    def __init__(self, backend: Backend, progress: Progress) -> None:
        self._backend, self._depth = backend, 0
        self._progress = self._usual_progress = progress

    def reporting(self, progress: Progress) -> "_View":
        """If the next `with` block has to rebuild the index, it reports here."""
        if progress is not no_progress:
            self._progress = progress
        return self

    def __enter__(self) -> Store:
        progress, self._progress = self._progress, self._usual_progress
        if not self._depth:
            try:
                self._open()
            except StaleIndexError:
                from nazeer.ingest.rebuild import writing

                with writing(self._backend, progress):
                    pass
                self._open()
        self._depth += 1
        return self._store

    def _open(self) -> None:
        self._reading = self._backend.reading()
        self._store = self._reading.__enter__()

    def __exit__(self, *exception: Any) -> None:
        self._depth -= 1
        if not self._depth:
            del self._store
            self._reading.__exit__(*exception)


def _backend(location: PathLike | None, expected: bool) -> Backend:
    if location is None or location == "":
        return LocalBackend(paths.home() / "collection", expected=True)
    if "://" in (url := str(location)) or url.lower().startswith(("http:", "https:")):
        with needs_extra("cluster"):
            from nazeer.store.opensearch.backend import ClusterBackend

        return ClusterBackend(url)
    return LocalBackend(Path(location).expanduser().absolute(), expected=expected)
