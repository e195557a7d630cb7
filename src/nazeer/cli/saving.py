"""Saving a document to hand in, but never over the user's own work."""

from collections.abc import Callable
from contextlib import suppress
from hashlib import file_digest, sha256
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from nazeer.cli.terminal import tell
from nazeer.errors import NazeerError, UsageError

if TYPE_CHECKING:
    from nazeer.collection import Collection

F = TypeVar("F", bound=Callable[..., Any])

_FORMATS = {".docx": "docx", ".md": "md", ".markdown": "md", ".txt": "md", ".csv": "csv"}


def output_options(command: F) -> F:
    output = click.option(
        "--output", "-o", metavar="F", required=True, help=".docx, .md or .csv; - for stdout."
    )
    formats = click.Choice(["docx", "md", "csv"])
    format = click.option("--format", type=formats, help="Default: by the suffix.")
    force = click.option("--force", is_flag=True, help="Replace the file, whatever is in it.")
    return output(format(force(command)))


def format_of(output: str, format: str | None) -> str:
    format = format or ("md" if output == "-" else _FORMATS.get(Path(output).suffix.lower()))
    if not format:
        raise UsageError(f"End {output} with .docx, .md or .csv, or give --format.")
    return format


def save(document: bytes, output: str, collection: "Collection", force: bool) -> None:
    """An existing file is replaced only if its digest is that of an earlier document of ours."""
    if output == "-":
        click.echo(document, nl=False)
        return
    path, register = Path(output), collection.folder / "memo-digests"
    if not force and path.is_file() and path.stat().st_size:
        with path.open("rb") as existing:
            digest = file_digest(existing, sha256).hexdigest()
        if not register.exists() or digest not in register.read_text("ascii", "replace"):
            raise NazeerError(f"{path} already exists. Choose another name, or give --force.")
    path.write_bytes(document)
    with suppress(OSError), register.open("a") as digests:
        digests.write(sha256(document).hexdigest() + "\n")
    tell(f"Wrote {output}.")
