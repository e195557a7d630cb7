import click

from nazeer.cli import options
from nazeer.cli.terminal import write
from nazeer.errors import UsageError
from nazeer.law.acts import label, with_clause


@click.command()
@click.argument("text", nargs=-1)
@options.file_option
@options.json_option
@options.collection_option
def command(text: tuple[str, ...], file: str | None, as_json: bool, location: str | None) -> None:
    """List the provisions and cases that a text cites. Needs no collection.

    \b
      nazeer cite "convicted u/s. 302 read with S. 34 IPC"
    """
    if not (given := options.given_text(text, file)).strip():
        raise UsageError("The text is empty. Give some, or --file.")
    found = options.open_collection(location).cite(given)
    if as_json:
        options.print_json(found)
        return
    provisions = [
        label(each.act, with_clause(each.number, each.clause))
        + ("" if each.act else " (Act unknown)")
        for each in found.provisions
    ]
    cases = [
        ", ".join(filter(None, [each.name, *each.citations]))
        + (f"  [{each.id}]" if each.id else "")
        for each in found.cases
    ]
    for heading, lines in (("Provisions", provisions), ("Cases", cases)):
        write(heading if lines else f"No {heading.lower()}.", bold=bool(lines))
        for line in dict.fromkeys(lines):
            write(line, 2)
