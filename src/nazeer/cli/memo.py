from typing import Any

import click

from nazeer.cli import options, saving


@click.command()
@click.argument("ids", metavar="ID...", nargs=-1, required=True)
@saving.output_options
@click.option("--situation", metavar="TEXT", help="The facts. They choose the passages quoted.")
@options.file_option
@click.option("--title", help="The memo's heading.")
@click.option(
    "--with-provision",
    "provisions",
    metavar="P",
    multiple=True,
    help='Also list a provision whose text is not stored, such as "498A IPC".',
)
@click.option(
    "--note",
    "notes",
    type=(str, str),
    metavar="ID TEXT",
    multiple=True,
    help="Your own note on one of them.",
)
@options.filter_options
@options.collection_option
def command(
    ids: tuple[str, ...],
    output: str,
    format: str | None,
    situation: str | None,
    file: str | None,
    notes: tuple[tuple[str, str], ...],
    force: bool,
    location: str | None,
    **asked: Any,
) -> None:
    """Write a note of chosen authorities, with exact quotations and warnings.

    An ID may be an authority's key, for a case whose text is not stored. Give the situation and
    the filters that you searched with, and the memo records them. An existing
    file is replaced only if it is an earlier memo that nobody has edited.

    \b
      nazeer memo C14 C9 S3 --file facts.txt --output note.docx
    """
    format = saving.format_of(output, format)
    if file:
        situation = options.given_text((situation,) if situation else (), file)
    collection = options.open_collection(location)
    memo = collection.memo(ids, format, situation, notes=dict(notes), **asked)
    saving.save(memo, output, collection, force)
