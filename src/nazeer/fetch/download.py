"""One file over HTTP: resumed where it stopped, and put in place only when whole."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import httpx

from nazeer.errors import NazeerError, UsageError
from nazeer.records import Progress, no_progress

ATTEMPTS = 4
"""How many times in a row a download may fail without making progress."""
PAUSE = 1.0
"""Seconds before the second attempt; longer before each later one."""


class MissingError(NazeerError):
    """The server does not have that file."""


def get(url: str) -> bytes:
    """The content of a small file."""
    with _explained(url), _request(url, {}) as response:
        response.raise_for_status()
        return response.read()


def download(url: str, target: Path, progress: Progress = no_progress, stage: str = "") -> Path:
    """Save a file. What an earlier call left unfinished is continued, if it has not changed."""
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(target.name + ".part")
    version = target.with_name(target.name + ".version")
    furthest = failures = 0
    with _explained(url):
        while True:
            try:
                _append(url, partial, version, progress, stage or f"Downloading {target.name}")
                break
            except httpx.HTTPError as error:
                failures = 1 if _size(partial) > furthest else failures + 1
                furthest = max(furthest, _size(partial))
                if failures >= ATTEMPTS or not _worth_retrying(error, furthest):
                    raise
                time.sleep(PAUSE * failures)
    partial.replace(target)
    version.unlink(missing_ok=True)
    return target


def _append(url: str, partial: Path, version: Path, progress: Progress, stage: str) -> None:
    done = _size(partial)
    headers = {"Range": f"bytes={done}-"} if done else {}
    if done and _size(version):
        # A server whose file has changed then sends all of it, not the rest of another file.
        headers["If-Range"] = version.read_text(encoding="utf-8")
    with _request(url, headers) as response:
        partly = response.status_code == httpx.codes.PARTIAL_CONTENT
        resumed = partly and response.headers.get("Content-Range", "").startswith(f"bytes {done}-")
        refused = response.status_code == httpx.codes.REQUESTED_RANGE_NOT_SATISFIABLE
        if done and not resumed and (partly or refused):
            partial.unlink()
            return _append(url, partial, version, progress, stage)
        response.raise_for_status()
        if not resumed:
            done = 0
            partial.write_bytes(b"")
            mark = response.headers.get("ETag") or response.headers.get("Last-Modified", "")
            version.write_text(mark, encoding="utf-8")
        length = response.headers.get("Content-Length")
        total = done + int(length) if length else None
        with partial.open("ab") as file:
            for chunk in response.iter_bytes():
                done += file.write(chunk)
                progress(stage, done, total)
    return None


@contextmanager
def _request(url: str, headers: dict[str, str]) -> Iterator[httpx.Response]:
    # Ranges count the bytes as sent, so they must be sent as stored.
    headers = {"Accept-Encoding": "identity", **headers}
    with httpx.stream("GET", url, headers=headers, follow_redirects=True, timeout=60) as response:
        yield response


def _worth_retrying(error: httpx.HTTPError, received: int) -> bool:
    if isinstance(error, httpx.HTTPStatusError):
        return error.response.is_server_error
    # Someone who is offline should be told so at once.
    return received > 0


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


@contextmanager
def _explained(url: str) -> Iterator[None]:
    try:
        yield
    except (httpx.InvalidURL, httpx.UnsupportedProtocol) as error:
        raise UsageError(f"{url!r} is not an http:// or https:// address.") from error
    except httpx.HTTPStatusError as error:
        answer = error.response
        kind = MissingError if answer.status_code == httpx.codes.NOT_FOUND else NazeerError
        raise kind(
            f"Cannot download {url}: the server says {answer.status_code} {answer.reason_phrase}."
        ) from error
    except httpx.HTTPError as error:
        cause = str(error).rstrip(".") or type(error).__name__
        raise NazeerError(
            f"Cannot download {url}: {cause}. Check the connection, then run this again to resume."
        ) from error
