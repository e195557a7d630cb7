"""A PDF that a bulk set has in several archives is one source."""

from collections.abc import Sequence

from msgspec.structs import replace

from nazeer.ingest.report import AddReport
from nazeer.read.sources.bulk import member_of_set
from nazeer.read.sources.source import Source
from nazeer.records import Skipped
from nazeer.store.protocol import Writer


class BulkRepeats:
    def __init__(self, writer: Writer, report: AddReport) -> None:
        self._writer, self._report = writer, report
        self._sizes: dict[int, int] = {}

    def once_each(self, batch: Sequence[Source | Skipped]) -> list[Source | Skipped]:
        """Without those that this add has met. One that is stored takes its stored key."""
        names = {
            each.key: name
            for each in batch
            if isinstance(each, Source) and (name := member_of_set(each.key, each.id))
        }
        ids = [each.id for each in batch if isinstance(each, Source) and each.key in names]
        owners = self._writer.owners(ids) if ids else {}
        kept: list[Source | Skipped] = []
        for each in batch:
            if isinstance(each, Skipped) or not (name := names.get(each.key)):
                kept.append(each)
            # A far larger file is the whole of what came first as a failed download.
            elif each.size < 2 * self._sizes.get(hash(name), 0):
                self._report.unchanged += 1
            else:
                self._sizes[hash(name)] = each.size
                is_stored = member_of_set(owners.get(each.id, ""), each.id) == name
                kept.append(replace(each, key=owners[each.id]) if is_stored else each)
        return kept
