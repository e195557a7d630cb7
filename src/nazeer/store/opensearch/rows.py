"""The index NAME.links: small rows for all that changes after a document is written.

A row has a type, a key and a value. The types are "node" (a judgment's original and links),
"alias", "stamp", "words", "state", "lock" and one for each queue.
"""

from typing import Any, NamedTuple

import msgspec
from msgspec import Struct
from xxhash import xxh3_128_hexdigest

from nazeer.records import Document, Judgment
from nazeer.store.entry import Parse
from nazeer.store.opensearch.client import Action, Json
from nazeer.store.opensearch.documents import KEYWORD, LONG, number
from nazeer.store.protocol import Link

MAPPINGS: Json = {
    "properties": {
        **dict.fromkeys(("row", "day", "copy_of", "provision_ids"), LONG),
        **dict.fromkeys(("cited", "approved", "adverse", "aliases"), LONG),
        "type": KEYWORD,
        "words": {**KEYWORD, "ignore_above": 8000},
    },
}


class AliasVote(NamedTuple):
    link: Link
    citations: tuple[str, ...]
    """Those that the link shows to mean the cited judgment."""


class Node(Struct, frozen=True):
    doc: int
    original: int
    day: int | None
    provision_ids: tuple[int, ...]
    """The provisions that it cites itself."""
    alias_votes: tuple[AliasVote, ...] = ()
    """One for each link, by position."""

    @classmethod
    def of(cls, document: Document, parse: Parse) -> "Node":
        date = document.header.date if isinstance(document, Judgment) else None
        doc, provision_ids = (
            number(document.id),
            (a.provision_id for a in parse.applied if a.mentions > 0),
        )
        return cls(doc, doc, date.toordinal() if date else None, tuple(provision_ids))

    @property
    def links(self) -> list[Link]:
        return [link for link, _ in self.alias_votes]

    @property
    def approved(self) -> dict[int, int]:
        """The mentions of each judgment that it cites and never speaks against."""
        mentions: dict[int, int] = {}
        against = {link.cited for link in self.links if link.kind}
        for link in self.links:
            if link.cited not in against:
                mentions[link.cited] = mentions.get(link.cited, 0) + link.mentions
        return mentions


decode_node = msgspec.json.Decoder(Node).decode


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
    return put(
        "node",
        node.doc,
        msgspec.json.encode(node).decode(),
        day=node.day,
        copy_of=None if votes else node.original,
        cited=[link.cited for link in node.links],
        adverse=[link.cited for link in node.links if link.kind],
        aliases=[number(each) for _, citations in node.alias_votes for each in citations],
        approved=list(node.approved) if votes else [],
        provision_ids=node.provision_ids if votes else [],
    )


def guarded(action: Action, read: Json | None) -> Action:
    """Fail the action if its row is no longer as it was read, or has since been made."""
    if read is None:
        return action._replace(verb="create")
    condition = {"if_seq_no": read["_seq_no"], "if_primary_term": read["_primary_term"]}
    return action._replace(unless_changed=condition)
