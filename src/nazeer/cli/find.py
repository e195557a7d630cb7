import re
from typing import Any

import click

from nazeer.cli import options
from nazeer.cli.listing import print_cases, print_scope
from nazeer.cli.terminal import write
from nazeer.formatting import count

_SYNTAX = re.compile(r"""["“”()]|\b(?:AND|OR|NOT)\b|\s/""")


@click.command()
@click.argument("expression", nargs=-1, required=True)
@click.option("--top", type=click.IntRange(1), default=10, metavar="N", help="How many (10).")
@click.option("--offset", type=click.IntRange(0), default=0, metavar="N", help="Skip this many.")
@options.filter_options
@options.json_option
@options.collection_option
def command(expression: tuple[str, ...], as_json: bool, location: str | None, **asked: Any) -> None:
    """Find the judgments that contain exactly these words.

    Takes "phrases", AND, OR, NOT, brackets, prefix*, /p (in the same paragraph) and /5 (within
    five words). Put the whole expression in single quotes, so that the shell leaves it alone.

    \b
      nazeer find '"natural justice" AND dismiss* NOT probation*'
      nazeer find '(dowry OR cruelty) /p "soon before"' --after 2000-01-01
    """
    found = options.open_collection(location).find(_joined(expression), **asked)
    if as_json:
        options.print_json(found)
        return

    print_cases(found.cases)
    write(f"{count(found.total, 'judgment')} found for {found.expression}", bold=True)
    if (seen := found.offset + len(found.cases)) < found.total:
        write(f"These are {found.offset + 1:,} to {seen:,}. For the next, add --offset {seen}.")
    for note in found.notes:
        write(note, fg="yellow")
    print_scope(found.scope)


def _joined(arguments: tuple[str, ...]) -> str:
    """Restore the quotation marks that the shell took from: find "natural justice" AND bail."""
    if len(arguments) == 1:
        return arguments[0]
    return " ".join(f'"{a}"' if " " in a and not _SYNTAX.search(a) else a for a in arguments)
