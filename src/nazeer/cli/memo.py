from contextlib import suppress
from hashlib import file_digest, sha256
from pathlib import Path
from typing import Any

import click

from nazeer.cli import options
from nazeer.cli.terminal import tell
from nazeer.errors import NazeerError, UsageError

_FORMATS = {".docx": "docx", ".md": "md", ".markdown": "md", ".txt": "md", ".csv": "csv"}


@click.command()
@click.argument("ids", metavar="ID...", nargs=-1, required=True)
@click.option(
    "--output", "-o", metavar="F", required=True, help=".docx, .md or .csv; - for stdout."
)
@click.option("--format", type=click.Choice(["docx", "md", "csv"]), help="Default: by the suffix.")
@click.option("--situation", metavar="TEXT", help="The facts. They choose the passages quoted.")
@options.file_option
@click.option("--title", help="The memo's heading.")
@click.option(
    "--with-provision",
    "provisions",
    metavar="P",
    multiple=True,
    help='Also list a provision whose text is not stored, such as "498A IPC".',
)
@options.filter_options
@click.option("--force", is_flag=True, help="Replace the output file, whatever is in it.")
@options.collection_option
def command(
    ids: tuple[str, ...],
    output: str,
    format: str | None,
    situation: str | None,
    file: str | None,
    force: bool,
    location: str | None,
    **asked: Any,
) -> None:
    """Write a note of chosen authorities, with exact quotations and warnings.

    Give the situation and the filters that you searched with, and the memo records them. An
    existing file is replaced only if it is an earlier memo that nobody has edited.

    \b
      nazeer memo C14 C9 S3 --file facts.txt --output note.docx
    """
    path = Path(output)
    format = format or ("md" if output == "-" else _FORMATS.get(path.suffix.lower()))
    if not format:
        raise UsageError(f"End {output} with .docx, .md or .csv, or give --format.")
    if file:
        situation = options.given_text((situation,) if situation else (), file)
    collection = options.open_collection(location)
    memo = collection.memo(ids, format, situation, **asked)
    if output == "-":
        click.echo(memo, nl=False)
    else:
        _save(memo, path, collection.folder / "memo-digests", force)
        tell(f"Wrote {output}.")


def _save(memo: bytes, path: Path, register: Path, force: bool) -> None:
    """Write a memo, but not over the user's own work. `register` lists earlier memos' digests."""
    if not force and path.is_file() and path.stat().st_size:
        with path.open("rb") as existing:
            digest = file_digest(existing, sha256).hexdigest()
        if not register.exists() or digest not in register.read_text("ascii", "replace"):
            raise NazeerError(f"{path} already exists. Choose another name, or give --force.")
    path.write_bytes(memo)
    with suppress(OSError), register.open("a") as digests:
        digests.write(sha256(memo).hexdigest() + "\n")
