"""The index NAME.links: small rows for all that changes after a document is written.

A row has a type, a key and a value. The types are "node" (a judgment's original and links),
"variant", "authority", "register", "stamp", "vectors", "state", "lock" and one for each
queue.
"""

from typing import Any

import msgspec
from msgspec import Struct
from xxhash import xxh3_128_hexdigest

from nazeer.records import Document, Judgment
from nazeer.store.authorities import (
    ADVERSE,
    FOLLOWED,
    AuthorityInfo,
    Link,
    VariantRow,
    approved,
    edges_of,
)
from nazeer.store.entry import Parse
from nazeer.store.opensearch.client import Action, Json
from nazeer.store.opensearch.documents import KEYWORD, LONG, number

MAPPINGS: Json = {
    "properties": {
        **dict.fromkeys(("row", "day", "copy_of", "provision_ids"), LONG),
        **dict.fromkeys(("cited", "approved", "linked", "adverse"), LONG),
        **dict.fromkeys(("voted", "followed", "opposed"), LONG),
        **dict.fromkeys(("variant_keys", "authority", "text_of", "popularity"), LONG),
        **dict.fromkeys(("recipe", "of", "tie"), LONG),
        "vectors": {"type": "binary", "doc_values": True},
        "name_words": KEYWORD,
        "type": KEYWORD,
    },
}


class Node(Struct, frozen=True):
    doc: int
    original: int
    day: int | None
    provision_ids: tuple[int, ...]
    """The provisions that it cites itself."""
    links: tuple[Link, ...] = ()

    @classmethod
    def of(cls, document: Document, parse: Parse) -> "Node":
        date = document.header.date if isinstance(document, Judgment) else None
        doc, provision_ids = (
            number(document.id),
            (a.provision_id for a in parse.applied if a.mentions > 0),
        )
        return cls(doc, doc, date.toordinal() if date else None, tuple(provision_ids))


decode_node = msgspec.json.Decoder(Node).decode
decode_variant = msgspec.json.Decoder(VariantRow).decode
decode_authority = msgspec.json.Decoder(AuthorityInfo).decode


def index_of(name: str) -> str:
    return f"{name}.links"


def row_number(type: str, key: int | str) -> int:
    """Rows are looked up and paged by this."""
    return number(f"{type}:{key}")


def row_id(type: str, key: int | str) -> str:
    return xxh3_128_hexdigest(f"{type}:{key}".encode())


def of_type(type: str) -> Json:
    return {"term": {"type": type}}


def put(type: str, key: int | str, value: Any = None, **indexed: Any) -> Action:
    body = {"row": row_number(type, key), "type": type, "key": key, "value": value, **indexed}
    return Action("index", row_id(type, key), body)


def drop(type: str, key: int | str) -> Action:
    return Action("delete", row_id(type, key))


def put_node(node: Node) -> Action:
    """Only an original's citations are counted, so only those are indexed as votes."""
    votes = node.original == node.doc
    edges = edges_of(node.links) if votes else []
    return put(
        "node",
        node.doc,
        msgspec.json.encode(node).decode(),
        day=node.day,
        copy_of=None if votes else node.original,
        cited=[link.cited for link in node.links if link.cited],
        linked=[link.authority for link in node.links],
        adverse=[link.authority for link in node.links if link.adverse],
        approved=list(approved(node.links)) if votes else [],
        voted=[edge.authority for edge in edges],
        followed=[edge.authority for edge in edges if edge.treatment == FOLLOWED],
        opposed=[edge.authority for edge in edges if edge.treatment == ADVERSE],
        provision_ids=node.provision_ids if votes else [],
    )


def put_variant(row: VariantRow) -> Action:
    return put("variant", row.number, msgspec.json.encode(row).decode(), variant_keys=row.all_keys)


def put_authority(info: AuthorityInfo) -> Action:
    return put(
        "authority",
        info.number,
        msgspec.json.encode(info).decode(),
        authority=info.number,
        text_of=info.doc,
        popularity=info.popularity,
        name_words=info.words,
    )


def guarded(action: Action, read: Json | None) -> Action:
    """Fail the action if its row is no longer as it was read, or has since been made."""
    if read is None:
        return action._replace(verb="create")
    condition = {"if_seq_no": read["_seq_no"], "if_primary_term": read["_primary_term"]}
    return action._replace(unless_changed=condition)
