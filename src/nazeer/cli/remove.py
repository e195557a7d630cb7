import sys

import click

from nazeer.cli import options
from nazeer.cli.terminal import some, tell
from nazeer.errors import NotFoundError, UsageError
from nazeer.formatting import count


@click.command()
@click.argument("ids", metavar="[ID]...", nargs=-1)
@click.option("--act", metavar="NAME", help="Every section of this Act.")
@click.option("--folder", metavar="PATH", help="All that was added from this folder or file.")
@click.option("--yes", is_flag=True, help="At a terminal, do not ask before removing those.")
@options.collection_option
def command(
    ids: tuple[str, ...], act: str | None, folder: str | None, yes: bool, location: str | None
) -> None:
    """Take documents out of the collection. Your own files are not touched."""
    if bool(ids) == bool(act or folder):
        raise UsageError("Give ids, or else --act or --folder.")
    collection = options.open_collection(location)
    if not ids:
        ids = tuple(each.id for each in collection.list(act=act, folder=folder).documents)
        if not ids:
            wanted = [act and f"of '{act}'", folder and f"from {folder}"]
            raise NotFoundError(f"Nothing {' '.join(filter(None, wanted))} is stored.")
        if sys.stdin.isatty() and not yes:
            tell(some(ids))
            click.confirm(f"Remove {count(len(ids), 'document')}?", abort=True, err=True)
    with options.progress_bar() as progress:
        copies = collection.remove(*ids, progress=progress)
    tell(f"Removed {count(len(set(ids)), 'document')}.")
    if copies:
        tell(f"Other copies are still stored: {', '.join(copies)}")
