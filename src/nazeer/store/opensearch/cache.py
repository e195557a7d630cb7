"""Answers that need not be asked for again while a collection keeps its version."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any, TypeVar

T = TypeVar("T")
_MOST_NAMES, _MOST_KEYS = 100, 30_000


class Memory:
    """Safe to share between threads. When it is full, it starts afresh."""

    def __init__(self) -> None:
        self._answers: dict[Hashable, Any] = {}

    def clear(self) -> None:
        self._answers = {}

    def one(self, name: Hashable, fetch: Callable[[], T]) -> T:
        answer: T | None = self._answers.get(name)
        if answer is None:
            if len(self._answers) > _MOST_NAMES:
                self.clear()
            answer = self._answers[name] = fetch()
        return answer

    def each(
        self, name: Hashable, keys: Iterable[int], fetch: Callable[[list[int]], Mapping[int, T]]
    ) -> dict[int, T]:
        """In the order asked, without the keys that have no answer."""
        known: dict[int, T | None] = self.one(name, dict)
        if len(known) > _MOST_KEYS:
            known = self._answers[name] = {}
        wanted = dict.fromkeys(map(int, keys))
        if missing := [key for key in wanted if key not in known]:
            known.update({**dict.fromkeys(missing), **fetch(missing)})
        return {key: answer for key in wanted if (answer := known[key]) is not None}
