import re
from collections.abc import Sequence
from typing import Any, get_args

import click

from nazeer.cli import options
from nazeer.cli.listing import print_cases, print_passage, print_scope
from nazeer.cli.terminal import write
from nazeer.find.results import Found, FoundStatute, Sort
from nazeer.formatting import count
from nazeer.law.acts import label

_SYNTAX = re.compile(r"""["“”()]|\b(?:AND|OR|NOT)\b|\s/|\s(?i:title|judge):""")
_PHRASE = re.compile(r"(?is)^(title:|judge:|)(.*)")


@click.command()
@click.argument("expression", nargs=-1, required=True)
@click.option("--top", type=click.IntRange(1), default=10, metavar="N", help="How many (10).")
@click.option("--offset", type=click.IntRange(0), default=0, metavar="N", help="Skip this many.")
@click.option("--sort", type=click.Choice(get_args(Sort)), default="relevance", help="The order.")
@click.option("--kind", type=click.Choice(["cases", "statutes"]), help="Only these.")
@options.filter_options
@options.json_option
@options.collection_option
def command(expression: tuple[str, ...], as_json: bool, location: str | None, **asked: Any) -> None:
    """Find the judgments and provisions that contain exactly these words.

    Takes "phrases", AND, OR, NOT, brackets, prefix*, /5 (within five words), /s (in the same
    sentence), /p (in the same paragraph), title: and judge:. Put the whole expression in single
    quotes, so that the shell leaves it alone.

    \b
      nazeer find '"natural justice" AND dismiss* NOT probation*'
      nazeer find '(dowry OR cruelty) /s "soon before"' --sort newest
      nazeer find 'judge:bhagwati title:"union of india" passport'
    """
    found = options.open_collection(location).find(_joined(expression), **asked)
    if as_json:
        options.print_json(found)
        return

    _print_statutes(found.statutes, found.offset)
    print_cases(found.cases, "Judgments", found.offset + 1, found.cited_by)
    _print_totals(found, asked["kind"])
    for note in found.notes:
        write(note, fg="yellow")
    print_scope(found.scope)


def _print_statutes(statutes: Sequence[FoundStatute], offset: int) -> None:
    if statutes:
        write("Provisions", bold=True, underline=True)
        write()
    for rank, each in enumerate(statutes, offset + 1):
        name = label(each.act, each.number) if each.number else each.act
        title = ": ".join(filter(None, [name, each.heading])) or "Untitled"
        write(f"{title}  [{each.id}]", 4, lead=f"{rank}. ", bold=True)
        for passage in each.passages:
            print_passage(passage, labelled=False)
        write()


def _print_totals(found: Found, kind: str | None) -> None:
    totals = [] if kind == "statutes" else [count(found.total, "judgment")]
    if kind == "statutes" or found.statute_total:
        totals.append(count(found.statute_total, "provision"))
    write(f"{' and '.join(totals)} found for {found.expression}", bold=True)
    shown, total = (
        (found.statutes, found.statute_total) if kind == "statutes" else (found.cases, found.total)
    )
    if shown and (seen := found.offset + len(shown)) < total:
        write(f"These are {found.offset + 1:,} to {seen:,}. For the next, add --offset {seen}.")
    if not kind and len(found.statutes) < found.statute_total:
        write("For all the provisions, add --kind statutes.")


def _joined(arguments: tuple[str, ...]) -> str:
    """Restore the quotation marks that the shell took from: find "natural justice" AND bail."""
    if len(arguments) == 1:
        return arguments[0]
    return " ".join(
        _PHRASE.sub(r'\1"\2"', each) if " " in each and not _SYNTAX.search(each) else each
        for each in arguments
    )
