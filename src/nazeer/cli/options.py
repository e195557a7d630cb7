"""Options and arguments that several commands share."""

import glob
import platform
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from nazeer.errors import ReadError, UsageError
from nazeer.formatting import UNPRINTABLE
from nazeer.rank.registry import NAMES
from nazeer.records import Progress
from nazeer.results import to_json

if TYPE_CHECKING:
    from nazeer.collection import Collection

F = TypeVar("F", bound=Callable[..., Any])

collection_option = click.option(
    "--collection",
    "location",
    metavar="DIR",
    help="The collection. Default: NAZEER_COLLECTION, else a folder among your data.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
file_option = click.option(
    "--file", metavar="F", help="Read the text from a PDF, Word or other document; - for stdin."
)


def _together(*options: Callable[[Any], Any]) -> Callable[[F], F]:
    def apply(function: F) -> F:
        for option in reversed(options):
            function = option(function)
        return function

    return apply


def key_values(context: click.Context, option: click.Parameter, given: list[str]) -> dict[str, str]:
    if bad := [each for each in given if "=" not in each]:
        raise UsageError(f"--option takes KEY=VALUE, not '{bad[0]}'.")
    return dict(each.split("=", 1) for each in given)


def expand_patterns(
    context: click.Context, argument: click.Parameter, paths: tuple[str, ...]
) -> tuple[str, ...]:
    """Expand *.pdf and the like on Windows, whose shells leave that to the program."""
    if platform.system() != "Windows":
        return paths
    # No Windows file name has * or ?, but many have brackets, so those match only themselves.
    found = (sorted(glob.glob(path.replace("[", "[[]"))) or [path] for path in paths)  # noqa: PTH207
    return tuple(each for matches in found for each in matches)


filter_options = _together(
    click.option("--before", metavar="DATE", help="Only judgments before this day (day first)."),
    click.option("--after", metavar="DATE", help="Only judgments from this day on."),
    click.option("--court", help='Only this court, such as "Supreme Court" or "Delhi".'),
    click.option("--judge", help="Only benches with this judge."),
    click.option("--bench", type=int, metavar="N", help="Only benches of N judges or more."),
    click.option("--outcome", help='Only this outcome: allowed, "partly allowed", dismissed...'),
    click.option("--provision", help='Only judgments that cite it, such as "498A IPC".'),
)
ranker_options = _together(
    click.option("--ranker", type=click.Choice(NAMES), default="default", show_default=True),
    click.option(
        "--option",
        "options",
        metavar="KEY=VALUE",
        multiple=True,
        callback=key_values,
        help="A setting for one of the paper's rankers.",
    ),
)


def open_collection(location: str | None) -> "Collection":
    from nazeer.collection import Collection

    context = click.get_current_context()
    return Collection(location or context.find_root().obj, context.with_resource(progress_bar()))


def given_text(words: tuple[str, ...], file: str | None) -> str:
    """From the arguments, or a file, or a pipe."""
    if words and file:
        raise UsageError("Give the text or --file, not both.")
    if words and words != ("-",):
        return " ".join(words)
    if file and file != "-":
        return text_in(file)
    from nazeer.read.text import decode

    return "" if sys.stdin.isatty() and not (file or words) else decode(sys.stdin.buffer.read())


def text_in(file: str) -> str:
    from nazeer.read import limits
    from nazeer.read.isolated import text_of

    path = Path(file)
    if path.stat().st_size > (limit := limits.size_limit(path.suffix.lower())):
        raise ReadError(f"{file}: {limits.too_large(limit)}")
    return text_of(file, path.read_bytes())


def print_json(result: object) -> None:
    encoded = to_json(result)
    if sys.stdout.isatty():  # JSON allows some characters that a terminal would obey
        encoded = UNPRINTABLE.sub(lambda c: f"\\u{ord(c[0]):04x}", encoded.decode()).encode()
    click.echo(encoded)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar for each stage on a terminal; elsewhere, only word of a wait or a rebuild."""
    bar: Any = None
    current = ""

    def progress(stage: str, done: int, total: int | None) -> None:
        nonlocal bar, current
        if not sys.stderr.isatty():
            if stage != current and stage.startswith(("Waiting", "Rebuilding")):
                click.echo(f"{stage}.", err=True)
        else:
            if stage != current:
                from tqdm import tqdm

                if bar is not None:
                    bar.close()
                bar = tqdm(desc=stage, initial=done, unit="", leave=False, delay=0.3)
            bar.total, bar.unit_scale = total, max(total or 0, done) >= 1_000_000
            bar.update(done - bar.n)
            if done == total:  # results may be printed before this block ends
                bar.clear()
        current = stage

    try:
        yield progress
    finally:
        if bar is not None:
            bar.close()
