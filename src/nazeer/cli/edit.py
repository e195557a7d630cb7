from typing import Any

import click

from nazeer.cli import options
from nazeer.cli.terminal import tell
from nazeer.errors import UsageError
from nazeer.formatting import count


@click.command()
@click.argument("ids", metavar="ID", nargs=-1)
@click.option("--title", help="The parties, or a section's heading.")
@click.option("--date", help="Day first, such as 25/03/1971.")
@click.option("--court")
@click.option("--judge", "judges", multiple=True, help="Once for each judge of the bench.")
@click.option("--citation", "citations", multiple=True, help="Once for each of its citations.")
@click.option("--case-number")
@click.option("--act", help="Of a statute.")
@click.option("--number", help="Of a statute.")
@click.option("--reset", is_flag=True, help="Drop corrections and metadata; read the header again.")
@click.option("--all", "every", is_flag=True, help="With --reset: every judgment.")
@options.collection_option
def command(
    ids: tuple[str, ...], reset: bool, every: bool, location: str | None, **fields: Any
) -> None:
    """Correct a document's details. A correction lasts until you change or reset it.

    \b
      nazeer edit C14 --date 25/03/1971 --judge "A. Alpha" --judge "B. Beta"
      nazeer edit C14 --reset
    """
    collection = options.open_collection(location)
    with options.progress_bar() as progress:
        if not reset and not every and len(ids) == 1:
            collection.edit(ids[0], progress=progress, **fields)
            done = f"Corrected {ids[0]}."
        elif reset and every != bool(ids) and not any(fields.values()):
            number = collection.reset(*ids, all=every, progress=progress)
            done = f"Reset {count(number, 'document')}."
        else:
            raise UsageError("Give one id and what to correct, or --reset with ids or --all.")
    tell(done)
