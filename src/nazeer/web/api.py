"""Each call of the API. Its signature and docstring are its OpenAPI description.

A call is given the request as `asked` or `form`, and the caller as `user`, if it takes them.
"""

import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Literal, NamedTuple

from msgspec.structs import asdict, replace
from starlette.datastructures import FormData
from starlette.responses import Response

from nazeer.check.comments import commented
from nazeer.check.results import DraftCheck
from nazeer.citator.results import Graph, Shown, ShownProvision
from nazeer.collection import Collection
from nazeer.errors import NotFoundError, UsageError
from nazeer.fetch.high_court import high_court
from nazeer.fetch.years import parse_years
from nazeer.find.results import Found
from nazeer.law.forum import Forum
from nazeer.library.results import Counts, Listed, Listing
from nazeer.read import isolated
from nazeer.results import Citations, LookedUp, Results
from nazeer.web import bodies, fetching, matter_calls, messages, uploads
from nazeer.web.downloads import download
from nazeer.web.jobs import Jobs
from nazeer.web.page_terms import in_page_terms

_MOST_NAMES = 3000


class Api:
    def __init__(self, location: str | None, *, can_add: bool) -> None:
        self.collection = Collection(location)
        self.jobs = Jobs(location)
        self.shortlists = matter_calls.Shortlists()
        self.can_add = can_add

    def search(self, asked: messages.Search) -> Results:
        """Rank the cases and provisions that bear on a situation."""
        results = self.collection.search(**asdict(asked))
        return replace(results, notes=tuple(map(in_page_terms, results.notes)))

    def lookup(self, asked: messages.Lookup) -> LookedUp:
        """Cases by name, nickname or citation, however typed."""
        return self.collection.lookup(**asdict(asked))

    def find(self, asked: messages.Find) -> Found:
        """Exact search: "phrases", AND, OR, NOT, brackets, prefix*, /5, /s, /p, title:, judge:."""
        found = self.collection.find(**asdict(asked))
        return replace(found, notes=tuple(map(in_page_terms, found.notes)))

    def show(self, asked: messages.Show) -> Shown:
        """A document or case with its citator, by id, key, or a citation or name that fits one."""
        return self.collection.show(**asdict(asked))

    def provision(self, asked: messages.ShowProvision) -> ShownProvision:
        """A provision, as typed ("498A IPC") or by Act and number, with its leading cases."""
        return self.collection.provision(**asdict(asked))

    def graph(self, asked: messages.Chosen) -> Graph:
        """Some judgments by date, and which of them cite which."""
        return self.collection.graph(asked.ids)

    def cite(self, asked: messages.Cite) -> Citations:
        """The provisions and cases that a text cites."""
        return self.collection.cite(asked.text)

    def check(self, asked: messages.Check) -> DraftCheck:
        """A draft's citations and quotations, and the authorities that it does not cite."""
        return self.collection.check(**asdict(asked))

    def memo(self, asked: messages.Memo) -> Response:
        """A note of chosen authorities, as a file. The filters are recorded as its scope."""
        return download(self.collection.memo(**asdict(asked)), "memo", asked.format)

    def list_of_authorities(self, asked: messages.ListOfAuthorities) -> Response:
        """The cases and provisions that a draft cites, and where, as a file."""
        listed = self.collection.list_of_authorities(**asdict(asked))
        return download(listed, "authorities", asked.format)

    def with_citation(self, asked: messages.WithCitation) -> messages.Text:
        """A passage of a case and its citation, to paste into a draft."""
        return messages.Text(self.collection.with_citation(asked.id, asked.passage))

    def text(self, form: FormData) -> messages.Text:
        """The text of a PDF, DOCX, ODT, RTF, HTML, Markdown or text file, which is not kept."""
        return messages.Text(isolated.text_of(*_one_file(form)))

    def comments(self, form: FormData) -> Response:
        """A Word draft, given back with a comment at each problem that `check` finds."""
        name, data = _one_file(form)
        if not name.lower().endswith(".docx"):
            raise UsageError("Comments can be put only in a Word (.docx) file.")
        text = isolated.text_of(name, data)
        return download(commented(data, text, self.collection.check(text, 0)), "checked", "docx")

    def status(self) -> messages.CollectionStatus:
        """The collection's counts, dates and courts."""
        status = asdict(self.collection.status()) if self.collection.exists() else {}
        public = messages.CollectionStatus.__struct_fields__
        shown = {name: value for name, value in status.items() if name in public}
        return messages.CollectionStatus(**shown, can_add=self.can_add)

    def forum(self) -> Forum:
        """The court for which cases are marked as binding."""
        return self.collection.forum()

    def set_forum(self, asked: messages.SetForum) -> Forum:
        """Set that court, for everyone who uses this server."""
        return self.collection.set_forum(asked.name)

    def user(self, user: messages.User) -> messages.User:
        """Who the server takes the caller to be."""
        return user

    def names(self) -> messages.Names:
        """The courts and judges that filters can name."""
        if not self.collection.exists():
            return messages.Names([], [])
        with self.collection.reading() as store:
            courts, judges = store.names("court"), store.names("judge")
        return messages.Names(_commonest(courts), _commonest(judges))

    def counts(self, asked: messages.Count) -> Counts:
        """How many judgments pass the filters, and how many would with each other value."""
        return self.collection.counts(**asdict(asked))

    def list(self, asked: messages.List) -> Listing:
        """What is stored, with its Acts and the folders that it came from."""
        return self.collection.list(**asdict(asked))

    def edit(self, asked: messages.Edit) -> Listed:
        """Correct a document. The correction outlasts adding its file again."""
        self.jobs.refuse_if_running()
        self.collection.edit(**asdict(asked))
        return self._listed(asked.id)

    def reset(self, asked: messages.Reset) -> Listed:
        """Drop a document's corrections and metadata, and read its header again."""
        self.jobs.refuse_if_running()
        self.collection.reset(asked.id)
        return self._listed(asked.id)

    def remove(self, asked: messages.Remove) -> messages.Removed:
        """Take documents out of the collection: all of them, or none if one is not stored."""
        if bool(asked.ids) == bool(asked.act or asked.folder_key):
            raise UsageError("Give ids, or else an act or a folder_key.")
        self.jobs.refuse_if_running()
        ids = set(asked.ids)
        if not ids:
            listing = self.collection.list(act=asked.act, folder_key=asked.folder_key)
            if not (ids := {each.id for each in listing.documents}):
                raise NotFoundError("Nothing of that Act or folder is stored.")
        return messages.Removed(len(ids), self.collection.remove(*sorted(ids)))

    def _listed(self, id: str) -> Listed:
        return next(each for each in self.collection.list(id).documents if each.id == id)

    def add(self, form: FormData) -> messages.Job:
        """Start adding files, as `nazeer add` does. Follow it at /api/job."""
        folder = tempfile.TemporaryDirectory(prefix="nazeer-upload-", ignore_cleanup_errors=True)
        try:
            return self.jobs.start(uploads.pack(form, Path(folder.name)), folder.cleanup)
        except BaseException:
            folder.cleanup()
            raise

    def plan(self, asked: messages.Years) -> messages.Download:
        """Ask the publisher how large a fetch of some years, or an update, would be."""
        return fetching.download_for(self.collection, asked)

    def fetch(self, asked: messages.Fetch) -> messages.Job:
        """Start downloading a public set, as `nazeer fetch` does. Follow it at /api/job."""
        if asked.source in ("supreme-court", "high-court"):
            parse_years(asked.years)
        if asked.source == "high-court":
            high_court(asked.court)
        return self.jobs.start(asked)

    def job(self) -> messages.Job:
        """The progress or outcome of the latest add or fetch."""
        return self.jobs.latest

    def stop(self) -> messages.Job:
        """Stop the running add or fetch. What it has finished is kept."""
        return self.jobs.stop()


class Form(NamedTuple):
    """A multipart body: its limits, and its fields' schemas, of which the first is required."""

    limit: int
    files: int
    fields: Mapping[str, Any]


class Call(NamedTuple):
    method: Literal["GET", "POST"]
    path: str
    answer: Callable[..., object]
    access: Literal["reads", "writes", "other"]
    """A call that reads sees one version of the collection. A read-only server refuses writes."""
    form: Form | None = None


_FILE = {"type": "string", "contentMediaType": "application/octet-stream"}
_DRAFT = Form(bodies.DRAFT_BYTES, 2, {"file": _FILE})
_UPLOAD = Form(
    bodies.UPLOAD_BYTES,
    uploads.MOST_FILES,
    {
        "files": {"type": "array", "items": _FILE},
        "kind": {"enum": ["cases", "statutes"]},
        "act": {"type": "string"},
        "metadata": _FILE,
    },
)

CALLS = (
    Call("POST", "/api/search", Api.search, "reads"),
    Call("POST", "/api/lookup", Api.lookup, "reads"),
    Call("POST", "/api/find", Api.find, "reads"),
    Call("GET", "/api/show", Api.show, "reads"),
    Call("GET", "/api/provision", Api.provision, "reads"),
    Call("POST", "/api/graph", Api.graph, "reads"),
    Call("POST", "/api/check", Api.check, "reads"),
    Call("POST", "/api/memo", Api.memo, "reads"),
    Call("POST", "/api/list-of-authorities", Api.list_of_authorities, "reads"),
    Call("POST", "/api/with-citation", Api.with_citation, "reads"),
    Call("POST", "/api/list", Api.list, "reads"),
    Call("POST", "/api/counts", Api.counts, "reads"),
    Call("POST", "/api/cite", Api.cite, "other"),
    Call("POST", "/api/comments", Api.comments, "other", _DRAFT),
    Call("POST", "/api/text", Api.text, "other", _DRAFT),
    Call("GET", "/api/status", Api.status, "other"),
    Call("POST", "/api/forum", Api.forum, "other"),
    Call("POST", "/api/set-forum", Api.set_forum, "writes"),
    Call("GET", "/api/user", Api.user, "other"),
    Call("GET", "/api/names", Api.names, "other"),
    Call("POST", "/api/add", Api.add, "writes", _UPLOAD),
    Call("POST", "/api/edit", Api.edit, "writes"),
    Call("POST", "/api/reset", Api.reset, "writes"),
    Call("POST", "/api/remove", Api.remove, "writes"),
    Call("POST", "/api/plan", Api.plan, "writes"),
    Call("POST", "/api/fetch", Api.fetch, "writes"),
    Call("GET", "/api/job", Api.job, "other"),
    Call("POST", "/api/stop", Api.stop, "writes"),
    # Matters are their user's and not the collection's, so a read-only server keeps them too.
    Call("POST", "/api/matters", matter_calls.matters, "other"),
    Call("POST", "/api/matter", matter_calls.matter, "other"),
    Call("POST", "/api/matter/new", matter_calls.new_matter, "other"),
    Call("POST", "/api/matter/change", matter_calls.change_matter, "other"),
    Call("POST", "/api/matter/undo", matter_calls.undo_change, "other"),
    Call("POST", "/api/matter/mark-read", matter_calls.mark_read, "other"),
    Call("POST", "/api/matter/memo", matter_calls.matter_memo, "other"),
    Call("POST", "/api/matter/rename", matter_calls.rename_matter, "other"),
    Call("POST", "/api/matter/delete", matter_calls.delete_matter, "other"),
)


def _one_file(form: FormData) -> tuple[str, bytes]:
    if len(files := uploads.files_in(form, "file")) != 1:
        raise UsageError("Send a multipart form with one `file`.")
    return uploads.name_of(files[0]), files[0].file.read()


def _commonest(names: Mapping[str, int]) -> list[str]:
    return sorted(names, key=lambda name: (-names[name], name))[:_MOST_NAMES]
