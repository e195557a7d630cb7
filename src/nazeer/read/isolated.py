"""Reading a draft or a situation in a child process, since a parser can crash or hang."""

import os
import sys
from contextlib import suppress

from nazeer.errors import ReadError, UsageError
from nazeer.processes import Child, ChildLost

NATIVE_FORMATS = (".pdf", ".docx", ".html", ".htm", ".xhtml", ".mhtml", ".mht", ".rtf", ".odt")
"""Parsed by libraries that can crash or hang."""
_MEMORY_BYTES = 4 << 30
_running: set[Child] = set()


def parser_timeout(size: int) -> float:
    """The seconds that a parser is given for so many bytes."""
    if not (given := os.environ.get("NAZEER_READ_SECONDS")):
        return 60 + 120 * size / 1e6
    with suppress(ValueError):
        if 0 < float(given) <= 1e6:
            return float(given)
    raise UsageError(f"NAZEER_READ_SECONDS must be above 0 and at most 1000000, not '{given}'.")


def text_of(name: str, data: bytes) -> str:
    """As `documents.text_of`, but a parser that crashes or hangs is a ReadError."""
    if not name.lower().endswith((*NATIVE_FORMATS, ".md", ".markdown")):
        return _parse(name, data)
    with Child() as child:
        _running.add(child)
        try:
            child.call(_limit_memory)
            return child.call(_parse, name, data, timeout=parser_timeout(len(data)))
        except ChildLost as error:
            raise ReadError(f"{name}: its parser {error}") from None
        except MemoryError:
            raise ReadError(f"{name}: its parser ran out of memory") from None
        finally:
            _running.remove(child)


def abandon_drafts() -> None:
    """Make every running `text_of` fail now."""
    for child in list(_running):
        child.kill()


def _parse(name: str, data: bytes) -> str:
    from nazeer.read import documents

    return documents.text_of(name, data)


def _limit_memory() -> None:
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # the limit is lower already
            resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY_BYTES, _MEMORY_BYTES))
