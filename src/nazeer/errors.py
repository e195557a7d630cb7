"""Failures that a user can act on. Each message is one line that names the cause."""

from collections.abc import Iterator
from contextlib import contextmanager


class NazeerError(Exception):
    """A job could not be done. The command line exits with 1."""


class UsageError(NazeerError):
    """The request itself is wrong. The command line exits with 2."""


class NotFoundError(NazeerError):
    """The collection holds no document with that id."""


class ReadError(NazeerError):
    """A file cannot be read as what it claims to be."""


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Wrap the imports of an optional part, so that a missing one says how to install it."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise NazeerError(
            f"This needs {error.name}, from the '{extra}' extra. "
            f'In Nazeer\'s folder, run: pip install ".[{extra}]"'
        ) from error
