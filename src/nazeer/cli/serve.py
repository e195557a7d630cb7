import sys
from contextlib import suppress

import click

from nazeer.cli import options
from nazeer.cli.terminal import tell


@click.command()
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, metavar="N", help="0 for any (8000)."
)
@click.option(
    "--open/--no-open", "browse", default=None, help="Open a browser (default: at a terminal)."
)
@click.option(
    "--allow-host",
    "proxies",
    metavar="NAME",
    multiple=True,
    help="Also answer to this host name, for a proxy on this computer.",
)
@click.option("--read-only", is_flag=True, help="Refuse uploads and fetches.")
@options.collection_option
def command(
    port: int, browse: bool | None, proxies: tuple[str, ...], read_only: bool, location: str | None
) -> None:
    """Search, read and write memos in the browser; also a JSON API under /api.

    Listens on this computer only, and keeps no log of requests. Ctrl-C stops it.
    """
    from nazeer.web import server
    from nazeer.web.api import Api
    from nazeer.web.app import application

    api = Api(location or click.get_current_context().find_root().obj, can_add=not read_only)
    app = application(api, proxies)
    with server.listen(port) as listener, suppress(KeyboardInterrupt):
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        tell(f"Nazeer is at {url} (Ctrl-C stops it).")
        server.warm_up(api.collection)
        if sys.stdin.isatty() and sys.stderr.isatty() if browse is None else browse:
            click.launch(url)
        server.server_of(app).run([listener])
