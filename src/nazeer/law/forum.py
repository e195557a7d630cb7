"""The court in which the user appears, and which courts' decisions bind it."""

import msgspec
from msgspec import Struct

from nazeer import paths
from nazeer.errors import NazeerError, UsageError
from nazeer.law.courts import SUPREME_COURT, canonical_court, court_named, high_court_over
from nazeer.records import Binding

_FILE = "forum.json"


class Forum(Struct, frozen=True):
    name: str | None = None
    """None until the user sets one."""
    high_court: str | None = None
    """The forum itself, or the High Court above it."""

    def binding(self, court: str | None) -> Binding | None:
        """None if the court is unknown, or if the answer depends on a forum that is not set."""
        if court == SUPREME_COURT:
            return "supreme court"
        if not court or not self.name:
            return None
        is_own = court == self.high_court or court.casefold() == self.name.casefold()
        return "forum" if is_own else "persuasive"


def current_forum() -> Forum:
    """The setting is the user's, so it applies to all their collections."""
    path = paths.home(_FILE)
    try:
        return msgspec.json.decode(path.read_bytes(), type=Forum)
    except (FileNotFoundError, NotADirectoryError):
        return Forum()
    except (msgspec.DecodeError, UnicodeDecodeError):
        raise NazeerError(f"{path} is damaged. Set the forum again: nazeer forum NAME") from None


def set_forum(typed: str | None) -> Forum:
    path = paths.home(_FILE)
    if not typed or typed.isspace():
        path.unlink(missing_ok=True)
        return Forum()
    forum = forum_named(typed)
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    # A search that is running must never read half a file.
    unfinished = path.with_suffix(".part")
    unfinished.write_bytes(msgspec.json.encode(forum))
    unfinished.replace(path)
    return forum


def forum_named(typed: str) -> Forum:
    """A High Court in any spelling, or another court or tribunal with its place."""
    name, above = canonical_court(typed), high_court_over(typed)
    if name == SUPREME_COURT:
        return Forum(name)
    if above and above in (name, high_court_over(typed, alone=True)):
        return Forum(above, above)
    if not above and (not court_named(name.title()) or "high court" in name.lower()):
        raise UsageError(
            f"'{typed[:80]}' is not a court that Nazeer knows. Give a High Court, such as 'Delhi', "
            "or a court with its state, such as 'Sessions Court, Satara, Maharashtra'."
        )
    return Forum(name, above)
