from typing import Any

import click

from nazeer.cli import options
from nazeer.cli.terminal import plain, some, write
from nazeer.formatting import count, day
from nazeer.law.acts import label
from nazeer.library.results import Listed


@click.command()
@click.argument("words", nargs=-1)
@click.option("--kind", type=click.Choice(["cases", "statutes"]), help="Only these.")
@click.option("--undated", is_flag=True, help="Only judgments with no date.")
@click.option("--copies", is_flag=True, help="Only what is stored more than once.")
@click.option("--act", metavar="NAME", help="Only this Act's sections.")
@click.option("--folder", metavar="PATH", help="Only what was added from this folder or file.")
@options.filter_options
@click.option("--acts", "show_acts", is_flag=True, help="Print the Acts, and not each document.")
@click.option("--top", type=click.IntRange(0), metavar="N", help="At most this many (all).")
@click.option("--offset", type=click.IntRange(0), default=0, metavar="N", help="Skip this many.")
@options.json_option
@options.collection_option
def command(
    words: tuple[str, ...], show_acts: bool, as_json: bool, location: str | None, **asked: Any
) -> None:
    """List what is stored, or what has WORDS in its title, citations or id.

    \b
      nazeer list --undated
      nazeer list Sharma --court Delhi --after 2020
      nazeer list --acts
    """
    if show_acts:
        asked["top"] = 0
    listing = options.open_collection(location).list(" ".join(words), **asked)
    if as_json:
        options.print_json(listing)
        return

    for note in listing.notes:
        write(note, fg="yellow")
    if show_acts:
        for act in listing.acts:
            write(f"{act.name}: {count(act.count, 'text')}")
        write(count(len(listing.acts), "Act"), bold=True)
        return
    for each in listing.documents:
        click.echo(plain(_line(each)))
    shown = len(listing.documents)
    part = f"{shown:,} of " if shown < listing.total else ""
    write(part + count(listing.total, "document"), bold=True)


def _line(listed: Listed) -> str:
    """One line whatever its length, for grep and cut."""
    if listed.kind == "cases":
        fields = [listed.title or "Untitled", listed.court, day(listed.date), *listed.citations[:1]]
    else:
        fields = [label(listed.act, listed.number) if listed.number else listed.act, listed.title]
    copies = f"also stored as {some(listed.copies)}" if listed.copies else None
    return " | ".join(filter(None, [listed.id, *fields, copies]))
