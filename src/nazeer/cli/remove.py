import click

from nazeer.cli import options
from nazeer.cli.terminal import tell
from nazeer.formatting import count


@click.command()
@click.argument("ids", metavar="ID...", nargs=-1, required=True)
@options.collection_option
def command(ids: tuple[str, ...], location: str | None) -> None:
    """Take documents out of the collection. Your own files are not touched."""
    with options.progress_bar() as progress:
        copies = options.open_collection(location).remove(*ids, progress=progress)
    tell(f"Removed {count(len(set(ids)), 'document')}.")
    if copies:
        tell(f"Other copies are still stored: {', '.join(copies)}")
