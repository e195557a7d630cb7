import click

from nazeer.cli import options, saving


@click.command()
@click.argument("file")
@saving.output_options
@click.option("--title", help="The list's heading.")
@options.collection_option
def command(
    file: str, output: str, format: str | None, force: bool, title: str | None, location: str | None
) -> None:
    """Write the list of authorities of a draft: what it cites, and where.

    FILE is read as by `check`. A case that is doubtful or has a warning gets a remark.

    \b
      nazeer authorities petition.docx --output list.docx
    """
    format, collection = saving.format_of(output, format), options.open_collection(location)
    listed = collection.list_of_authorities(options.given_text((), file), format, title=title)
    saving.save(listed, output, collection, force)
