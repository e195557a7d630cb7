"""Making a collection's indexes, and the row that tells its version."""

import os
import secrets

import msgspec
from msgspec import Struct

from nazeer.errors import NazeerError, UsageError
from nazeer.store.opensearch import documents, rows
from nazeer.store.opensearch.client import Action, Client, Json, ignoring
from nazeer.store.protocol import SIGNATURE

FORMAT = 2
STATE = rows.row_id("state", "")
_ABSENT, _PRESENT = ("index_not_found_exception",), ("resource_already_exists_exception",)


class State(Struct, frozen=True):
    shards: int
    signature: str = ""
    """Of the code that derived the terms and links; empty while they need rebuilding."""
    version: str = ""
    """Empty from a writer's first change until it commits."""
    format: int = FORMAT

    def action(self) -> Action:
        return rows.put("state", "", msgspec.to_builtins(self))


def new_version() -> str:
    return secrets.token_hex(8)


def state_in(found: dict[str, Json]) -> State | None:
    return msgspec.convert(found[STATE]["_source"]["value"], State) if STATE in found else None


def read_state(client: Client) -> State | None:
    index = rows.index_of(client.address.name)
    state = state_in(ignoring(_ABSENT, lambda: client.get(index, [STATE])) or {})
    if state and state.format > FORMAT:
        raise NazeerError(
            f"{client.address} has format {state.format}, from a newer Nazeer. "
            f"This one reads up to format {FORMAT}: upgrade it."
        )
    return state


def shards_of(client: Client, index: str) -> int | None:
    """None if there is no such index. One that Nazeer did not make is never touched."""
    if not (reply := ignoring(_ABSENT, lambda: client.send("GET", index))):
        return None
    (found, *others) = reply.values()
    if others or "nazeer" not in found["mappings"].get("_meta", {}):
        raise NazeerError(f"The index {index} is not Nazeer's, so {client.address} cannot be used.")
    return int(found["settings"]["index"]["number_of_shards"])


def create(client: Client) -> None:
    """Make whatever is missing. Safe to repeat, and to run twice at once."""
    name, links = client.address.name, rows.index_of(client.address.name)
    existing = {index: shards_of(client, index) for index in (links, name)}
    shards = existing[name] or _setting("NAZEER_SHARDS", 4, least=1)
    common = {"number_of_replicas": _setting("NAZEER_REPLICAS", 1), "refresh_interval": "30s"}
    for index, mappings, settings in (
        (links, rows.MAPPINGS, {"number_of_shards": -(-shards // 4)}),
        (name, documents.MAPPINGS, {"number_of_shards": shards, **documents.SETTINGS}),
    ):
        if not existing[index]:
            body = {
                "settings": common | settings,
                "mappings": {"_meta": {"nazeer": FORMAT}, "dynamic": False, **mappings},
            }
            ignoring(_PRESENT, lambda: client.send("PUT", index, body))  # noqa: B023
    # Documents that have outlived their links must be linked again.
    some = client.send("POST", f"{name}/_search", {"size": 1, "stored_fields": "_none_"})
    signature = "" if some["hits"]["hits"] else SIGNATURE
    state = State(shards_of(client, name) or shards, signature, new_version())
    client.bulk(links, [rows.guarded(state.action(), None)])


def _setting(name: str, default: int, least: int = 0) -> int:
    value = os.environ.get(name, "").strip() or str(default)
    if not value.isdecimal() or int(value) < least:
        raise UsageError(f"{name} must be a whole number from {least} up, not '{value}'.")
    return int(value)
