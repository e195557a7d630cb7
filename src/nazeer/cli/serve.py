import signal
import sys
import threading
import webbrowser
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
@click.option("--read-only", is_flag=True, help="Refuse every change to the collection.")
@options.collection_option
def command(
    port: int, browse: bool | None, proxies: tuple[str, ...], read_only: bool, location: str | None
) -> None:
    """Search, read and write memos in the browser; also a JSON API under /api.

    Listens on this computer only, and keeps no log of requests. It admits only the browser that
    it opens, and programs that send NAZEER_TOKEN as `Authorization: Bearer`. Ctrl-C stops it.
    """
    from nazeer.web import login, server
    from nazeer.web.api import Api
    from nazeer.web.app import application

    api = Api(location or click.get_current_context().find_root().obj, can_add=not read_only)
    tokens = login.new_tokens()
    app = application(api, tokens, proxies)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the login page is deleted
    with server.listen(port) as listener, suppress(KeyboardInterrupt):
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        link = f"{url}#token={tokens[0]}"
        with login.redirect_file(link) as page:
            # Anything but a terminal may be a log that others can read.
            shown = link if sys.stderr.isatty() else page
            tell(f"Nazeer is at {url} (Ctrl-C stops it). To log in, open {shown}")
            server.warm_up(api.collection)
            if sys.stdin.isatty() and sys.stderr.isatty() if browse is None else browse:
                threading.Thread(target=webbrowser.open, args=(page,), daemon=True).start()
            server.server_of(app).run([listener])
