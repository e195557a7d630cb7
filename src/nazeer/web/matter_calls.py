"""The API's calls for matters and the unnamed shortlist. Each caller reaches only their own."""

import threading
from typing import Annotated, Protocol, TypeAlias

from msgspec import Meta, Struct, field
from msgspec.structs import replace
from starlette.exceptions import HTTPException
from starlette.responses import Response

from nazeer.citator.results import MemoFormat
from nazeer.collection import Collection
from nazeer.errors import UsageError
from nazeer.matters.changes import Change
from nazeer.matters.matters import Matters, OpenMatter
from nazeer.matters.records import Line
from nazeer.matters.results import ListedMatter, ShownMatter
from nazeer.matters.shelves import ID, Memory
from nazeer.web import failures
from nazeer.web.downloads import download
from nazeer.web.messages import Question, User

_Id: TypeAlias = Annotated[str, Meta(pattern=f"^{ID.pattern}$", max_length=32)]
_Changes: TypeAlias = Annotated[list[Change], Meta(max_length=500)]
_MOST_SHORTLISTS = 1000


class Shortlists:
    """Each caller's unnamed shortlist. Past a limit, the one unused for longest is dropped."""

    def __init__(self) -> None:
        self._all: dict[tuple[str | None, str | None], Memory] = {}
        self._lock = threading.Lock()

    def of(self, user: User, guest: str | None) -> Memory:
        if _is_known(user):
            guest = None
        elif not guest:
            raise UsageError("The proxy names no user, so give a random `guest` key.")
        with self._lock:
            shortlist = self._all.pop((user.name, guest), None) or Memory()
            self._all[user.name, guest] = shortlist
            if len(self._all) > _MOST_SHORTLISTS:
                del self._all[next(iter(self._all))]
            return shortlist


class Server(Protocol):
    collection: Collection
    shortlists: Shortlists


class _InMatter(Question, frozen=True, kw_only=True):
    """Without an `id`, it is the unnamed shortlist."""

    id: _Id | None = None
    guest: _Id | None = None
    """Tells apart the unnamed shortlists of callers whom a proxy does not name."""


class ShowMatter(_InMatter, frozen=True):
    news: bool = False


class ChangeMatter(_InMatter, frozen=True):
    changes: _Changes


class UndoChange(_InMatter, frozen=True):
    step: int | None = None


class MatterMemo(_InMatter, frozen=True):
    """`facts` are stated in place of the matter's own, and are not kept."""

    format: MemoFormat = "docx"
    facts: str | None = None


class NewMatter(Question, frozen=True):
    name: Line
    changes: _Changes = field(default_factory=list)
    take_shortlist: bool = False


class OneMatter(Question, frozen=True):
    id: _Id


class RenameMatter(OneMatter, frozen=True):
    name: Line


class MatterList(Struct, frozen=True):
    enabled: bool
    """False behind a proxy that does not name the user."""
    matters: tuple[ListedMatter, ...]


def matters(api: Server, user: User) -> MatterList:
    """The caller's matters."""
    if not _is_known(user):
        return MatterList(False, ())
    folder = api.collection.folder
    listed = _own(api, user).list()
    return MatterList(
        True, tuple(replace(m, error=m.error and failures.public(m.error, folder)) for m in listed)
    )


def matter(api: Server, asked: ShowMatter, user: User) -> ShownMatter:
    """A matter or the unnamed shortlist; with `news`, what is new since it was marked as read."""
    return _open(api, asked, user).show(with_news=asked.news)


def new_matter(api: Server, asked: NewMatter, user: User) -> ShownMatter:
    """Start a matter, into which the unnamed shortlist may move."""
    own = _own(api, user)
    shortlist = api.shortlists.of(user, None) if asked.take_shortlist else None
    return own.create(asked.name, *asked.changes, shortlist=shortlist).show()


def change_matter(api: Server, asked: ChangeMatter, user: User) -> ShownMatter:
    """Make all of these changes, or none. The unnamed shortlist keeps no facts and no searches."""
    return _open(api, asked, user).change(*asked.changes)


def undo_change(api: Server, asked: UndoChange, user: User) -> ShownMatter:
    """Undo the latest change; with `step`, only if that is still the latest."""
    return _open(api, asked, user).undo(asked.step)


def mark_read(api: Server, asked: OneMatter, user: User) -> ShownMatter:
    """Mark a matter's news as read."""
    return _own(api, user)[asked.id].mark_read()


def matter_memo(api: Server, asked: MatterMemo, user: User) -> Response:
    """The memo of a matter or of the unnamed shortlist, as a file."""
    return download(_open(api, asked, user).memo(asked.format, asked.facts), "memo", asked.format)


def rename_matter(api: Server, asked: RenameMatter, user: User) -> MatterList:
    """Give a matter another name."""
    _own(api, user).rename(asked.id, asked.name)
    return matters(api, user)


def delete_matter(api: Server, asked: OneMatter, user: User) -> MatterList:
    """Erase a matter, with its undo history."""
    _own(api, user).delete(asked.id)
    return matters(api, user)


def _is_known(user: User) -> bool:
    return user.name is not None or not user.behind_proxy


def _own(api: Server, user: User) -> Matters:
    if not _is_known(user):
        raise HTTPException(403, "Matters are off, as the proxy does not say who you are.")
    return api.collection.matters(user.name)


def _open(api: Server, asked: _InMatter, user: User) -> OpenMatter:
    if asked.id:
        return _own(api, user)[asked.id]
    return api.collection.matters(user.name).at(api.shortlists.of(user, asked.guest))
