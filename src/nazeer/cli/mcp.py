import click

from nazeer.cli import options
from nazeer.errors import needs_extra


@click.command()
@options.collection_option
def command(location: str | None) -> None:
    """Let an AI assistant search the collection, over the Model Context Protocol on stdio.

    The assistant's program starts this command. Its tools only read, but the assistant sees
    whatever they return.
    """
    with needs_extra("mcp"):
        from nazeer.mcp import server

    server(options.open_collection(location)).run("stdio")
