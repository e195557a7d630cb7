"""Opening a collection on OpenSearch, to read or to write."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from weakref import finalize

from nazeer import paths
from nazeer.errors import NazeerError
from nazeer.records import Progress
from nazeer.store.opensearch.address import parse
from nazeer.store.opensearch.cache import Memory
from nazeer.store.opensearch.client import READ_PATIENCE, WRITE_PATIENCE, Client
from nazeer.store.opensearch.documents import number
from nazeer.store.opensearch.lock import locked
from nazeer.store.opensearch.reader import Reader
from nazeer.store.opensearch.state import State, create, new_version, read_state, shards_of
from nazeer.store.opensearch.view import FrozenView
from nazeer.store.opensearch.writer import ClusterWriter
from nazeer.store.protocol import OUTDATED, SIGNATURE, StaleIndexError


class ClusterBackend:
    def __init__(self, url: str) -> None:
        self._address, self._login = parse(url)
        self._client = Client(self._address, self._login, READ_PATIENCE)
        finalize(self, self._client.close)
        self._memory = "", Memory()

    @property
    def location(self) -> str:
        return str(self._address)

    @property
    def folder(self) -> Path:
        return paths.home() / "clusters" / f"{self._address.name}-{number(self.location):x}"

    def exists(self) -> bool:
        return bool(read_state(self._client) or shards_of(self._client, self._address.name))

    @contextmanager
    def reading(self) -> Iterator[Reader]:
        state = self._current(read_state(self._client))
        # While a writer is at work there is no version, and so nothing is remembered.
        version, memory = self._memory
        if version != state.version or not version:
            version, memory = self._memory = state.version or new_version(), Memory()

        def is_unchanged() -> bool:
            return bool(state.version) and read_state(self._client) == state

        with closing(FrozenView(self._client, is_unchanged)) as view:
            view.open()
            yield Reader(view, version, state.shards, memory)

    @contextmanager
    def joining(self, token: str) -> Iterator[ClusterWriter]:
        """A writer that works beside others, for the one who holds the lock."""
        with closing(Client(self._address, self._login, WRITE_PATIENCE)) as client:
            if (state := read_state(client)) and state.signature != SIGNATURE:
                raise NazeerError("A Dask worker has another version of Nazeer. Install this one.")
            yield ClusterWriter(client, self._current(state), token, shared=True)

    @contextmanager
    def writing(self, progress: Progress) -> Iterator[ClusterWriter]:
        state = read_state(self._client)  # a wrong address should fail without a long wait
        with closing(Client(self._address, self._login, WRITE_PATIENCE)) as client:
            if state is None:
                create(client)
            if not (shards := shards_of(client, self._address.name)):
                raise NazeerError(
                    f"The documents of {self.location} are gone. Restore the index from a "
                    f"snapshot, or delete {self._address.name}.links too and add the files again."
                )
            with locked(client, progress) as token:
                writer = ClusterWriter(client, State(shards), token)
                writer.check_signature()
                yield writer

    def _current(self, state: State | None) -> State:
        if state is None and not self.exists():
            raise NazeerError(
                f"There is no collection at {self.location}. Make one with: nazeer add PATH"
            )
        if state is None:
            raise NazeerError(
                f"The index of {self.location} is incomplete. "
                "Rebuild it with: nazeer status --verify"
            )
        if state.signature != SIGNATURE:
            raise StaleIndexError(OUTDATED)
        return state
