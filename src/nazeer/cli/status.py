import click
import msgspec

from nazeer.cli import options
from nazeer.cli.terminal import plain, tell, write
from nazeer.errors import NazeerError
from nazeer.formatting import count, day


@click.command()
@click.option("--verify", is_flag=True, help="Check for damage, and rebuild a damaged index.")
@options.json_option
@options.collection_option
def command(verify: bool, as_json: bool, location: str | None) -> None:
    """Say what is in the collection.

    With --verify, exits with 1 if it found damage that it could not repair.
    """
    collection = options.open_collection(location)
    with options.progress_bar() as progress:
        damage = collection.verify(progress) if verify else []
    for each in damage:
        tell(each.what)
    if verify and not damage:
        tell("No damage found.")
    try:
        status = collection.status()
    except NazeerError:
        if not damage:
            raise
        if as_json:
            options.print_json({"damage": damage})
        raise click.exceptions.Exit(1) from None
    if as_json:
        options.print_json(msgspec.structs.asdict(status) | ({"damage": damage} if verify else {}))
    else:
        click.echo(f"Collection: {plain(status.location)}")
        dates = f", {day(status.earliest)} to {day(status.latest)}" if status.latest else ""
        write(count(status.cases, "judgment") + dates)
        for court, number in list(status.courts.items())[:10]:
            write(f"{court}: {number:,}", 2)
        if status.undated or status.copies:
            write(f"{status.undated:,} undated; {count(status.copies, 'copy', 'copies')}", 2)
        if status.cases:
            write(f"{status.encoded:,} encoded, for search by meaning", 2)
        write(count(status.statutes, "statute text"))
        write(f"{count(status.links, 'citation')} between stored judgments")
        if status.unlinked:
            write(f"{count(status.unlinked, 'judgment')} not yet linked: run the last add again.")
    if not all(each.repaired for each in damage):
        raise click.exceptions.Exit(1)
