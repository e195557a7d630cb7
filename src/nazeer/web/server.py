"""Listening on this computer only, and keeping no log of requests."""

import errno
import gc
import logging
import socket
import threading
from contextlib import suppress

import uvicorn
from starlette.types import ASGIApp

from nazeer import sample
from nazeer.collection import Collection
from nazeer.errors import NazeerError
from nazeer.read.isolated import abandon_drafts
from nazeer.results import to_json


def listen(port: int) -> socket.socket:
    """Open a socket on 127.0.0.1. Port 0 means any free port."""
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        cause = "it is in use" if error.errno == errno.EADDRINUSE else "it is not allowed"
        raise NazeerError(f"Cannot listen on port {port}: {cause}. Try another --port.") from None
    # asyncio sets this only on sockets of its own making. Without it, each answer waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def server_of(app: ASGIApp) -> uvicorn.Server:
    logging.getLogger("python_multipart").setLevel(logging.CRITICAL)  # it quotes bad requests
    config = uvicorn.Config(
        app,
        ws="none",
        access_log=False,
        log_level="error",
        server_header=False,
        proxy_headers=False,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=3,
    )
    return _Server(config)


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        abandon_drafts()  # or Ctrl-C would wait minutes for a parser that hangs
        await super().shutdown(sockets)


def warm_up(collection: Collection) -> None:
    """Load what a search needs while the user is still typing."""

    def search() -> None:
        with suppress(NazeerError):  # the user's own search will report it
            to_json(collection.search(sample.SITUATION, 1))
        gc.freeze()

    threading.Thread(target=search).start()
