import shlex
from itertools import groupby
from typing import TYPE_CHECKING, Any

import click

from nazeer.cli import options
from nazeer.cli.terminal import tell
from nazeer.formatting import count

if TYPE_CHECKING:
    from nazeer.ingest.report import AddReport


@click.command()
@click.argument(
    "paths", metavar="PATH...", nargs=-1, required=True, callback=options.expand_patterns
)
@click.option("--as", "kind", type=click.Choice(["cases", "statutes"]), help="What the files are.")
@click.option("--act", metavar="NAME", help="Split a bare Act of this name into its sections.")
@click.option(
    "--metadata",
    metavar="TABLE",
    help="A CSV or XLSX table of id and title, court, date, judges, citations, or act, number.",
)
@click.option(
    "--scheduler",
    metavar="ADDRESS",
    help="Read on this Dask cluster, from any fsspec path, into a collection on OpenSearch.",
)
@options.collection_option
def command(paths: tuple[str, ...], location: str | None, **asked: Any) -> None:
    """Add judgments or statutes from files, folders and archives.

    Reads PDF, DOCX, ODT, RTF, HTML, MHTML, Markdown and text, and records in JSON, JSONL, CSV
    and Parquet. What is no judgment, such as a login page or an invoice, is named and skipped.
    Unchanged files are passed over and changed ones updated, so it is safe to run again, and
    an interrupted run resumes. Exits with 1 if it skipped a file; the rest are kept.

    \b
      nazeer add ~/Downloads/judgments
      nazeer add sections.csv --act "Indian Penal Code"
    """
    collection = options.open_collection(location)
    with options.progress_bar() as progress:
        report = collection.add(*paths, progress=progress, **asked)
    print_report(report)


def _print_renamed(report: "AddReport") -> None:
    """A second text of an Act takes new ids for all its sections, which is said once."""
    for (source, repeated), group in groupby(report.renamed, lambda x: (x.source, x.repeated)):
        why, renamed = "is repeated" if repeated else "is in use", list(group)
        shown = renamed[:1] if len(renamed) > 3 else renamed
        more = f" (and so for {len(renamed) - 1:,} more)" if shown != renamed else ""
        for each in shown:
            tell(f"{source}: the id {each.wanted} {why}, so this one is {each.id}{more}")


def print_report(report: "AddReport") -> None:
    """Ends the command with 1 if anything was skipped."""
    _print_renamed(report)
    for same in report.duplicates:
        tell(f"{same.source}: its text is already stored, as {same.id}")
    for gone in report.missing:
        tell(f"{gone.source} is gone, but is still stored as {gone.id}")
    if report.missing:
        ids = [gone.id for gone in report.missing]
        ids = ["--", *ids] if any(id.startswith("-") for id in ids) else ids
        tell(f"To drop what is gone, run: nazeer remove {shlex.join(ids)}")
    for gap in report.incomplete:
        tell(f"{gap.source}: {gap.cause}")
    for skipped in report.skipped:
        tell(f"Skipped {skipped.source}: {skipped.cause}")
    others = {
        "updated": report.updated,
        "removed": report.removed,
        "unchanged": report.unchanged,
        "skipped": len(report.skipped),
    }
    rest = "".join(f", {number:,} {word}" for word, number in others.items() if number)
    tell(f"Added {count(report.added, 'document')}{rest}.")
    if report.skipped:
        raise click.exceptions.Exit(1)
