"""A user's matters, and all that can be done with one."""

from collections.abc import Callable

import msgspec
from msgspec.structs import replace

from nazeer.errors import NazeerError, NotFoundError, UsageError
from nazeer.formatting import printable
from nazeer.matters import editing, items, news
from nazeer.matters.changes import Change
from nazeer.matters.records import Matter
from nazeer.matters.results import ListedMatter, ShownMatter, Undoable
from nazeer.matters.shelves import File, Memory, Place, Shelf, empty_matter
from nazeer.memo.choices import Choices
from nazeer.memo.write import memo
from nazeer.rank.search import OpenStore
from nazeer.store.protocol import Store

_LONGEST_NAME = 200


class OpenMatter:
    """Each call reads the matter afresh, so it sees what other tabs and programs have changed."""

    def __init__(self, place: Place, open_store: OpenStore, search: news.Searcher) -> None:
        self._place, self._open_store, self._search = place, open_store, search

    def show(self, *, with_news: bool = False) -> ShownMatter:
        with self._open_store() as store:
            matter = self._place.read()
            shown = self._shown(store, matter)
            is_watched = with_news and matter.name is not None
            return replace(
                shown, news=news.news(store, self._search, matter) if is_watched else None
            )

    def open(self) -> ShownMatter:
        """The matter with its news, which the next opening does not repeat."""
        with self._open_store():
            shown = self.show(with_news=True)
            self.mark_read()
            return shown

    def mark_read(self) -> ShownMatter:
        return self._edit(lambda store, matter: news.caught_up(store, self._search, matter))

    def change(self, *changes: Change) -> ShownMatter:
        """All of them, or none if one is refused."""

        def edit(store: Store, matter: Matter) -> Matter:
            for change in changes:
                matter = editing.changed(store, matter, _valid(change))
            return matter

        return self._edit(edit)

    def undo(self, step: int | None = None) -> ShownMatter:
        """Undo the latest change; with `step`, only if that is still the latest."""
        return self._edit(lambda _, matter: editing.undone(matter, step))

    def memo(self, format: str = "docx", facts: str | None = None) -> bytes:
        """`facts` are stated in place of the matter's own, and are not kept."""
        with self._open_store() as store:
            contents = self._place.read().contents
            ids, provisions = list[str](), list[str]()
            passages, notes, origins = {}, {}, {}
            for item in contents.items:
                shown = items.shown(store, item)
                found = shown.case or shown.provision
                if not found or not all(each.passage for each in shown.passages):
                    lost = f"a chosen passage of {item.name}" if found else item.name
                    raise NazeerError(f"The collection no longer has {lost}. Remove it first.")
                id = items.reference_of(item, found)
                (ids if shown.case or found.id else provisions).append(id)
                passages[id], notes[id] = item.passages, item.note
                if item.origin:
                    origins[id] = item.origin
            facts = contents.facts if facts is None else facts
            chosen = Choices(ids, provisions, facts, contents.title, passages, notes, origins)
            return memo(store, chosen, format)

    def _edit(self, edit: Callable[[Store, Matter], Matter]) -> ShownMatter:
        with self._open_store() as store:
            with self._place.locked():
                before = self._place.read()
                after = edit(store, before)
                if after.name is not None:
                    after = news.watching(store, self._search, after)
                if after != before:
                    self._place.write(after)
            return self._shown(store, after)

    def _shown(self, store: Store, matter: Matter) -> ShownMatter:
        now, last = matter.contents, matter.history[-1] if matter.history else None
        return ShownMatter(
            self._place.id,
            matter.name,
            matter.revision,
            now.title,
            now.facts,
            now.searches,
            tuple(items.shown(store, each) for each in now.items),
            Undoable(last.number, last.action) if last else None,
        )


class Matters:
    """`matters[name]` is one of them, by its name in any case of letters, or by its id."""

    def __init__(self, user: str | None, open_store: OpenStore, search: news.Searcher) -> None:
        self._shelf, self._open_store, self._search = Shelf(user), open_store, search

    def __getitem__(self, name: str) -> OpenMatter:
        return self.at(self._file(name))

    def at(self, place: Place) -> OpenMatter:
        return OpenMatter(place, self._open_store, self._search)

    def create(self, name: str, *changes: Change, shortlist: Memory | None = None) -> OpenMatter:
        """A new matter with these changes made. An unnamed `shortlist` moves into it."""
        source, file, draft = shortlist or Memory(), self._shelf.new_file(), Memory()
        with source.locked(), self._shelf.locked():
            unnamed = source.read()
            draft.write(replace(empty_matter(self._unused(name)), contents=unnamed.contents))
            self.at(draft).change(*changes)
            file.write(replace(draft.read(), history=()))
            source.write(replace(empty_matter(None), revision=unnamed.revision + 1))
        return self.at(file)

    def rename(self, name: str, new_name: str) -> None:
        file = self._file(name)
        with self._shelf.locked():
            matter = file.read()
            new_name = self._unused(new_name, file.id)
            file.write(replace(matter, name=new_name, revision=matter.revision + 1))

    def delete(self, name: str) -> None:
        """Erase it, with its undo history."""
        file = self._file(name)
        with self._shelf.locked():
            file.erase()

    def list(self) -> tuple[ListedMatter, ...]:
        """By name. One that cannot be read is listed with the reason."""
        listed = filter(None, map(_listed, self._shelf.files()))
        return tuple(sorted(listed, key=lambda each: (each.name or "").casefold()))

    def _file(self, name: str) -> File:
        files = {each.id: each for each in self._shelf.files()}
        if not (id := name if name in files else self._id_of(name)):
            raise NotFoundError("You have no such matter.")
        return files[id]

    def _id_of(self, name: str) -> str | None:
        wanted = _tidy(name).casefold()
        return next((m.id for m in self.list() if m.name and m.name.casefold() == wanted), None)

    def _unused(self, name: str, own_id: str | None = None) -> str:
        if not 0 < len(name := _tidy(name)) <= _LONGEST_NAME:
            raise UsageError(f"A matter needs a name, of at most {_LONGEST_NAME} characters.")
        if self._id_of(name) not in (None, own_id):
            raise UsageError("You already have a matter of that name.")
        return name


def _tidy(name: str) -> str:
    return " ".join(printable(name).split())


def _listed(file: File) -> ListedMatter | None:
    try:
        matter = file.read()
    except NotFoundError:
        return None
    except NazeerError as error:
        return ListedMatter(file.id, None, 0, str(error))
    return ListedMatter(file.id, matter.name, len(matter.contents.items))


def _valid(change: Change) -> Change:
    """A record made in Python is not checked, and a wrong one would make the file unreadable."""
    try:
        return msgspec.json.decode(msgspec.json.encode(change), type=type(change))
    except (msgspec.ValidationError, UnicodeEncodeError) as error:
        raise UsageError(f"This change cannot be kept: {error}") from None
