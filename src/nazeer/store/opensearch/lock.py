"""One writer at a time, by a row that its holder keeps rewriting. It needs no common clock."""

import secrets
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from nazeer.records import Progress
from nazeer.store.opensearch import rows
from nazeer.store.opensearch.client import Action, Client, ClusterError, Json

LOCK = rows.row_id("lock", "")
LEASE = 30.0
"""A lock that has not been rewritten for this many seconds has lost its holder."""


def holder(found: dict[str, Json]) -> str | None:
    return found[LOCK]["_source"]["value"] if LOCK in found else None


@contextmanager
def locked(client: Client, progress: Progress) -> Iterator[str]:
    """Gives a token. Whoever writes with it checks first that it still holds the lock."""
    index, token = rows.index_of(client.address.name), secrets.token_hex(8)
    claim, done = rows.put("lock", "", token), threading.Event()

    def if_still_ours(action: Action) -> None:
        with suppress(ClusterError):
            if holder(found := client.get(index, [LOCK])) == token:
                client.bulk(index, [rows.guarded(action, found[LOCK])])

    def keep() -> None:
        while not done.wait(LEASE / 6):
            if_still_ours(claim)
        if_still_ours(rows.drop("lock", ""))

    seen, since = None, time.monotonic()
    while holder(found := client.get(index, [LOCK])) != token:
        if (row := found.get(LOCK)) != seen:
            seen, since = row, time.monotonic()
        if row is None or time.monotonic() - since > LEASE:
            client.bulk(index, [rows.guarded(claim, row)])
        else:
            progress("Waiting for another writer", 0, None)
            time.sleep(LEASE / 60)
    keeper = threading.Thread(target=keep, daemon=True)
    keeper.start()
    try:
        yield token
    finally:
        done.set()
        keeper.join(LEASE / 3)  # if the cluster is down, the lease will run out instead
