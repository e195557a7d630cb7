"""The tokens that admit a caller, and how the user's browser is given one."""

import os
import re
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from nazeer.errors import UsageError


def new_tokens() -> list[str]:
    """A random token for the browser, followed by NAZEER_TOKEN if that is set.

    The browser's token ends with this run. A lasting one could be read from the browser's storage
    by whoever next listens on the port.
    """
    tokens = [secrets.token_urlsafe(32)]
    if chosen := os.environ.get("NAZEER_TOKEN", "").strip():
        if not re.fullmatch(r"[!-~]+", chosen):
            raise UsageError("NAZEER_TOKEN must be printable ASCII, without spaces.")
        tokens.append(chosen)
    return tokens


@contextmanager
def redirect_file(link: str) -> Iterator[str]:
    """Yield the URL of a page that leads to `link`, in a folder that only this user can read.

    The browser is started on this page, because other accounts can read a process's arguments.
    """
    with tempfile.TemporaryDirectory(prefix="nazeer-", ignore_cleanup_errors=True) as folder:
        page = Path(folder, "open.html")
        page.touch(0o600)
        page.write_text(
            f'<!doctype html><meta http-equiv="refresh" content="0;url={link}">'
            f'<a href="{link}">Open Nazeer</a>',
            "utf-8",
        )
        yield page.as_uri()
