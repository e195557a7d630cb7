"""The register: a court's own list of its reported judgments, without their text."""

from collections.abc import Sequence

from msgspec import Struct

from nazeer.authorities import variants
from nazeer.authorities.join import record
from nazeer.authorities.links import link
from nazeer.errors import UsageError
from nazeer.records import Header, Progress
from nazeer.store.authorities import Variant, number_of
from nazeer.store.protocol import Writer


class RegisterReport(Struct, frozen=True):
    added: int = 0
    updated: int = 0
    unchanged: int = 0


def add_register(writer: Writer, headers: Sequence[Header], progress: Progress) -> RegisterReport:
    """Each row takes the place of any with the same citations."""
    if not all(header.citations for header in headers):
        raise UsageError("Each row of the register needs a citation.")
    ordered = sorted(headers, key=lambda header: (header.title or "", str(header.date)))
    rows = {number_of(" ".join(sorted(header.citations))): header for header in ordered}
    before = writer.register()
    changed = {number: header for number, header in rows.items() if before.get(number) != header}
    outdated = [before[number] for number in changed if number in before]
    printed: dict[Variant, dict[int, int | None]] = {
        **{variants.of_register(header): {0: None} for header in outdated},
        **{variants.of_register(header): {0: 0} for header in changed.values()},
    }
    record(writer, printed)
    writer.set_register(changed)
    link(writer, progress)
    writer.commit()
    return RegisterReport(len(changed) - len(outdated), len(outdated), len(rows) - len(changed))


def restore_register(writer: Writer) -> None:
    """In a rebuild, make the variants of the rows that are stored."""
    record(writer, {variants.of_register(each): {0: 0} for each in writer.register().values()})
