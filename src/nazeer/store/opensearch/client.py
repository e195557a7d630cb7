"""Requests to OpenSearch. A partial answer is a failure, and transient failures are retried."""

import os
import ssl
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias, TypeVar

import httpx
import msgspec
import tenacity

from nazeer.errors import NazeerError
from nazeer.store.opensearch.address import Address

Json: TypeAlias = dict[str, Any]
T = TypeVar("T")

READ_PATIENCE, WRITE_PATIENCE = 4.0, 120.0
"""Seconds of retrying. A person waits on a search; an add should outlast a change of primary."""
_TIMEOUT = httpx.Timeout(180, connect=5)
_BULK_BYTES, _BULK_ACTIONS = 4 << 20, 5000
_TRANSIENT = frozenset({408, 429, 500, 502, 503, 504})


class ClusterError(NazeerError):
    def __init__(self, message: str, status: int = 0, kind: str = "") -> None:
        super().__init__(message)
        self.status, self.kind = status, kind


class PassingError(ClusterError):
    """Trying again may work."""


class Action(NamedTuple):
    """One item of a bulk request. It names its id, so sending it twice does no harm."""

    verb: str
    id: str
    body: Json | None = None
    unless_changed: Mapping[str, int] = {}
    """The `if_seq_no` and `if_primary_term` that it was read with."""


class Client:
    """Safe to share between threads."""

    def __init__(self, address: Address, login: tuple[str, str] | None, patience: float) -> None:
        self.address, self._patience, self._turn = address, patience, 0
        # Proxy settings and .netrc are for other traffic, so the environment is not consulted.
        verify = _tls_context(address.scheme)
        self._http = httpx.Client(auth=login, verify=verify, timeout=_TIMEOUT, trust_env=False)

    def close(self) -> None:
        self._http.close()

    def send(self, method: str, path: str, body: Json | None = None, **params: Any) -> Json:
        return self.patiently(lambda: self.once(method, path, body, **params))

    def patiently(self, attempt: Callable[[], T]) -> T:
        """Retry `attempt` on transient failures. The time limit starts at the first failure."""
        try:
            return attempt()
        except PassingError:
            return tenacity.Retrying(
                retry=tenacity.retry_if_exception_type(PassingError),
                wait=tenacity.wait_random_exponential(0.1, self._patience / 10),
                stop=tenacity.stop_after_delay(self._patience)
                & tenacity.stop_after_attempt(len(self.address.hosts)),
                reraise=True,
            )(attempt)

    def once(self, method: str, path: str, body: Json | bytes | None = None, **params: Any) -> Json:
        hosts, turn = self.address.hosts, self._turn
        kind = "application/x-ndjson" if isinstance(body, bytes) else "application/json"
        try:
            response = self._http.request(
                method,
                f"{self.address.scheme}://{hosts[turn % len(hosts)]}/{path}",
                content=msgspec.json.encode(body) if isinstance(body, dict) else body,
                params=params,
                headers={"Content-Type": kind, "Accept-Encoding": "identity"},
            )
        except (httpx.RequestError, httpx.InvalidURL) as error:
            self._turn = turn + 1
            raise self._unreachable(error) from None
        if response.status_code == 403 and b"Request throttled" in response.content:
            raise self._refusal(429, "it is throttling requests")  # Amazon's form of a 429
        try:
            reply: Json = msgspec.json.decode(response.content, type=dict)
        except msgspec.DecodeError:
            status = response.status_code
            raise self._refusal(status, f"HTTP {status}, in a form that is not its own") from None
        if not response.is_success:
            self._turn = turn + (response.status_code in _TRANSIENT)
            raise self._refusal(response.status_code, reply.get("error", ""))
        if reply.get("timed_out"):
            raise PassingError(f"OpenSearch at {self.address} ran out of time before it finished.")
        shards = reply.get("_shards", {})
        # A write or a refresh counts replicas too, and may do without one that has no node.
        reads = "hits" in reply or "pit_id" in reply
        missing = shards["total"] - shards["successful"] if reads else 0
        if lost := max(missing, shards.get("failed", 0)):
            raise PassingError(
                f"Part of {self.address} is unavailable: "
                f"{lost} of its {shards['total']} shards did not answer."
            )
        return reply

    def get(self, index: str, ids: Sequence[str]) -> dict[str, Json]:
        """The latest version of each of these documents that exists."""

        def attempt() -> dict[str, Json]:
            docs = self.once("POST", f"{index}/_mget", {"ids": ids}).get("docs", ())
            if len(docs) != len(ids):
                raise self._refusal(200, "a reply that does not fit the request")
            for error in (each["error"] for each in docs if "error" in each):
                absent = error["type"] == "index_not_found_exception"
                raise self._refusal(404 if absent else 503, error)
            return {each["_id"]: each for each in docs if each["found"]}

        return self.patiently(attempt) if ids else {}

    def bulk(self, index: str, actions: Iterable[Action]) -> set[str]:
        """Returns the ids that were left alone because another writer got there first."""
        conflicts = set[str]()
        for batch in _batches(actions):
            self._bulk(index, batch, conflicts)
        return conflicts

    def _bulk(self, index: str, lines: list[bytes], conflicts: set[str]) -> None:
        def attempt() -> None:
            items = self.once("POST", f"{index}/_bulk", b"".join(lines), timeout="20s")["items"]
            results = [result for item in items for result in item.values()]
            failed = [pair for pair in zip(lines, results, strict=True) if "error" in pair[1]]
            conflicts.update(result["_id"] for _, result in failed if result["status"] == 409)
            failed = [pair for pair in failed if pair[1]["status"] != 409]
            lines[:] = [line for line, _ in failed]
            if faults := [self._refusal(each["status"], each["error"]) for _, each in failed]:
                raise min(faults, key=lambda fault: isinstance(fault, PassingError))

        self.patiently(attempt)

    def _unreachable(self, error: Exception) -> ClusterError:
        if "CERTIFICATE_VERIFY_FAILED" in str(error):
            cause = str(error).partition("failed: ")[2].partition(" (_ssl")[0].rstrip(".")
            return ClusterError(
                f"The certificate of {self.address} is not trusted ({cause}). "
                "If it is from your own authority, set NAZEER_OPENSEARCH_CA to that one's file."
            )
        cause = "it timed out" if isinstance(error, httpx.TimeoutException) else str(error)
        return PassingError(f"Cannot reach OpenSearch at {self.address}: {cause.rstrip('.')}.")

    def _refusal(self, status: int, error: Json | str) -> ClusterError:
        kind, reason = "", error
        if isinstance(error, dict):
            root = (error.get("root_cause") or [error])[0]
            kind, reason = root.get("type", ""), root.get("reason") or ""
        # The server's own words for these would name the user.
        if status == 401 or (status == 403 and kind != "cluster_block_exception"):
            return ClusterError(
                f"OpenSearch at {self.address} denied access (HTTP {status}). Check "
                "NAZEER_OPENSEARCH_USER and NAZEER_OPENSEARCH_PASSWORD, and that user's rights."
            )
        said = " ".join(f"{kind} {reason}".split())[:300] or f"HTTP {status}"
        if status in _TRANSIENT:
            message = f"OpenSearch at {self.address} is wholly or partly unavailable: {said}."
            return PassingError(message, status, kind)
        return ClusterError(f"OpenSearch at {self.address} answered: {said}.", status, kind)


def ignoring(kinds: Container[str], request: Callable[[], T]) -> T | None:
    """Make the request, or return None if it fails with one of these types of error."""
    try:
        return request()
    except ClusterError as error:
        if error.kind not in kinds:
            raise
    return None


def _tls_context(scheme: str) -> ssl.SSLContext:
    if scheme == "http":  # none is needed, and loading the usual ones is slow
        return ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    if not (file := os.environ.get("NAZEER_OPENSEARCH_CA")):
        return httpx.create_ssl_context()
    try:
        return ssl.create_default_context(cafile=file)
    except OSError:
        raise NazeerError(
            "NAZEER_OPENSEARCH_CA does not name a file of PEM certificates."
        ) from None


def _batches(actions: Iterable[Action]) -> Iterator[list[bytes]]:
    batch, size, encode = list[bytes](), 0, msgspec.json.Encoder().encode_lines
    for verb, id, body, condition in actions:
        head = {verb: {"_id": id, **condition}}
        batch.append(encode([head] if body is None else [head, body]))
        size += len(batch[-1])
        if size > _BULK_BYTES or len(batch) == _BULK_ACTIONS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
