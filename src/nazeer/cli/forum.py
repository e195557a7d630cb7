import click

from nazeer.cli import options
from nazeer.cli.terminal import write
from nazeer.errors import UsageError
from nazeer.law.courts import SUPREME_COURT
from nazeer.law.forum import current_forum, set_forum


@click.command()
@click.argument("name", nargs=-1)
@click.option("--clear", is_flag=True, help="Forget the forum.")
@options.json_option
@options.collection_option
def command(name: tuple[str, ...], clear: bool, as_json: bool, location: str | None) -> None:
    """Set or show the court in which you appear, so that results say which cases bind it.

    The setting lasts, and applies to all your collections.

    \b
      nazeer forum "Delhi High Court"
      nazeer forum "Sessions Court, Satara, Maharashtra"
    """
    if name and clear:
        raise UsageError("Give a name or --clear, not both.")
    forum = set_forum(" ".join(name)) if name or clear else current_forum()
    if as_json:
        options.print_json(forum)
    elif not forum.name:
        write("No forum is set. Set one with: nazeer forum NAME")
    else:
        write(f"Your forum is: {forum.name}")
        if forum.high_court and forum.high_court != forum.name:
            write(f"Its High Court is: {forum.high_court}")
        elif not forum.high_court and forum.name != SUPREME_COURT:
            write("Its High Court is not known. Add the state to its name.", fg="yellow")
