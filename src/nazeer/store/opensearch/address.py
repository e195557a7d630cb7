"""A collection's URL, with its secrets kept apart from all that may be printed."""

import ipaddress
import os
import re
from urllib.parse import unquote

from msgspec import Struct

from nazeer.errors import UsageError

_HOST = r"(?:[a-z0-9_][a-z0-9_.-]*|\[[0-9a-f:.]+\])(?::[0-9]{1,5})?"
_NAME = r"[a-z0-9][a-z0-9_-]{0,199}"


class Address(Struct, frozen=True):
    scheme: str
    hosts: tuple[str, ...]
    """Nodes of one cluster, tried in turn."""
    name: str

    def __str__(self) -> str:
        return f"{self.scheme}://{','.join(self.hosts)}/{self.name}"


def parse(url: str) -> tuple[Address, tuple[str, str] | None]:
    """Also the user and password. A bad URL is never quoted, since it may hold them."""
    scheme, _, rest = url.strip().partition("://")
    secret, _, rest = rest.rpartition("@")
    hosts, _, name = rest.removesuffix("/").partition("/")
    address = Address(scheme.lower(), tuple(hosts.lower().split(",")), name)
    if address.scheme not in ("http", "https") or not all(map(_is_host, address.hosts)):
        raise UsageError("A collection is a folder, or a URL like https://HOST:9200/NAME.")
    if not re.fullmatch(_NAME, name):
        raise UsageError(
            "A collection's URL ends with its name, of lower-case letters, digits, - and _, "
            "as in https://HOST:9200/high-courts."
        )
    user, _, password = map(unquote, secret.partition(":"))
    user = user or os.environ.get("NAZEER_OPENSEARCH_USER", "")
    password = password or os.environ.get("NAZEER_OPENSEARCH_PASSWORD", "")
    if password and not user:
        raise UsageError("There is a password but no user: set NAZEER_OPENSEARCH_USER.")
    if user and address.scheme == "http" and not all(map(_is_loopback, address.hosts)):
        raise UsageError("A password is not sent to another computer over http://. Use https://.")
    return address, (user, password) if user else None


def _is_host(host: str) -> bool:
    port = re.search(r":(\d+)$", host)
    return bool(re.fullmatch(_HOST, host)) and (not port or 0 < int(port[1]) < 65536)


def _is_loopback(host: str) -> bool:
    name = re.sub(r":\d+$", "", host).strip("[]")
    try:
        return ipaddress.ip_address(name).is_loopback
    except ValueError:
        return name == "localhost"
