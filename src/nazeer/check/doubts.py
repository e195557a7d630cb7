"""What a part of the check has to say of some of a draft's words, before the report places it."""

from typing import NamedTuple

from nazeer.check.results import Level, ProblemKind
from nazeer.text.sentences import Span


class Doubt(NamedTuple):
    kind: ProblemKind
    level: Level
    span: Span
    message: str
    correction: str | None = None
    source: str | None = None
    fails_strict: bool = False
    """For one that is only unchecked. A problem always does."""
