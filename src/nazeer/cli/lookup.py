import click

from nazeer.cli import options
from nazeer.cli.listing import print_authority, print_scope, print_statements
from nazeer.cli.terminal import write


@click.command()
@click.argument("text", nargs=-1, required=True)
@click.option("--top", type=click.IntRange(1), default=10, metavar="N", help="How many (10).")
@options.json_option
@options.collection_option
def command(text: tuple[str, ...], top: int, as_json: bool, location: str | None) -> None:
    """Find a case by its name, nickname or citation, whether or not its text is stored.

    \b
      nazeer lookup "Shah Bano"
      nazeer lookup 2006 4 scc 1
    """
    found = options.open_collection(location).lookup(" ".join(text), top)
    if as_json:
        options.print_json(found)
        return
    for rank, authority in enumerate(found.authorities, 1):
        print_authority(authority, f"{rank}. ")
        print_statements(authority)
        write()
    if not found.authorities:
        write("No case that this collection stores, cites or lists fits that. It may still exist.")
    print_scope(found.scope)
