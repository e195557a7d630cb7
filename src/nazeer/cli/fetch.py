import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from nazeer.cli import options
from nazeer.cli.add import print_report
from nazeer.cli.terminal import some, tell, write
from nazeer.formatting import count

if TYPE_CHECKING:
    from nazeer.collection import Collection
    from nazeer.fetch.bulk import Plan
    from nazeer.fetch.job import Fetched


@click.group()
def command() -> None:
    """Download public judgments, or the encoder for everyday wording.

    A fetch from the public sources also gets the encoder (23 MB), if it is missing.
    """


@command.command()
@click.option("--from", "source", metavar="ZIP_OR_DIR", help="Read a local copy; stay offline.")
@click.option(
    "--names/--no-names",
    default=True,
    help="Give each statute its Act and number, which the set hides (default: names).",
)
@click.option("--base-url", metavar="URL", help="A mirror. Default: NAZEER_AILA_URL, else Zenodo.")
@options.collection_option
def aila(location: str | None, **asked: Any) -> None:
    """Add AILA 2019: 2,914 judgments and 197 statutes (20 MB).

    Its queries and labels are saved beside the collection, for `run` and `evaluate`.
    The set is by Bhattacharya et al., FIRE 2019, under CC BY 4.0.
    """
    from nazeer.fetch.aila import fetch_aila

    with options.progress_bar() as progress:
        fetched = fetch_aila(options.open_collection(location), progress=progress, **asked)
    _print(fetched)


_years = click.option("--years", required=True, help='Such as 2024, 2020-2024, "1973,1978" or all.')
_dry_run = click.option("--dry-run", is_flag=True, help="Say the size, and stop.")
_yes = click.option("--yes", "-y", is_flag=True, help="At a terminal, start without asking.")
_again = click.option("--again", is_flag=True, help="Fetch finished archives too.")


def _base_url(variable: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    about = f"A mirror. Default: {variable}, else the set's."
    return click.option("--base-url", metavar="URL", help=about)


@command.command("supreme-court")
@_years
@_dry_run
@_yes
@_again
@_base_url("NAZEER_SUPREME_COURT_URL")
@options.collection_option
def supreme_court(years: str, dry_run: bool, yes: bool, location: str | None, **asked: Any) -> None:
    """Add the Supreme Court's reported judgments for some years.

    Says the size first, and keeps one archive on disk at a time. If it is stopped, run it again
    to resume. The source is github.com/vanga/indian-supreme-court-judgments, under CC BY 4.0.
    """
    from nazeer.fetch.supreme_court import plan_fetch
    from nazeer.fetch.years import parse_years

    collection = options.open_collection(location)
    with options.progress_bar() as progress:
        plan = plan_fetch(collection, parse_years(years), progress=progress, **asked)
    _fetch_planned(collection, plan, dry_run, yes)


@command.command("high-court")
@click.option("--court", required=True, help='Such as Bombay, "Delhi High Court", "P&H" or 27_1.')
@_years
@_dry_run
@_yes
@_again
@_base_url("NAZEER_HIGH_COURT_URL")
@options.collection_option
def high_court(years: str, dry_run: bool, yes: bool, location: str | None, **asked: Any) -> None:
    """Add a High Court's judgments and orders for some years, from all its benches.

    Says the size first, and keeps one archive on disk at a time. If it is stopped, run it again
    to resume. The source is github.com/vanga/indian-high-court-judgments, under CC BY 4.0.
    """
    from nazeer.fetch.high_court import plan_fetch
    from nazeer.fetch.years import parse_years

    collection = options.open_collection(location)
    with options.progress_bar() as progress:
        plan = plan_fetch(collection, years=parse_years(years), progress=progress, **asked)
    tell(f"{plan.title}:")
    _fetch_planned(collection, plan, dry_run, yes)


@command.command()
@_dry_run
@_yes
@options.collection_option
def update(dry_run: bool, yes: bool, location: str | None) -> None:
    """Bring every set that was fetched into the collection up to date.

    Gets what is new in the same courts and years, and in the register. A court that was fetched
    up to the current year also gets the years since. Says the size first.
    """
    from nazeer.fetch.update import fetch_update, plan_update

    collection = options.open_collection(location)
    with options.progress_bar() as progress:
        planned = plan_update(collection, progress)
    for plan in planned.plans:
        tell(f"{plan.title}:")
        _print_plan(plan)
    for line in (*planned.notes, *planned.failures):
        tell(line)
    if planned.register:
        tell("The register is read again, which is a few MB.")
    if not any(plan.archives for plan in planned.plans) and not planned.register:
        tell("Nothing new to fetch.")
    elif not dry_run and (yes or _agrees()):
        with options.progress_bar() as progress:
            fetched = fetch_update(collection, planned, progress)
        _print(fetched)
    if planned.failures:
        raise click.exceptions.Exit(1)


@command.command()
@click.option("--from", "source", metavar="CSV", help="Read a local listing; stay offline.")
@_base_url("NAZEER_SUPREME_COURT_URL")
@options.collection_option
def register(location: str | None, **asked: Any) -> None:
    """Add the list of the Supreme Court's reported judgments, without their text.

    Each is then known by its name, date and citations. The source is
    github.com/vanga/indian-supreme-court-judgments, under CC BY 4.0.
    """
    from nazeer.fetch.register import fetch_register

    with options.progress_bar() as progress:
        fetched = fetch_register(options.open_collection(location), progress=progress, **asked)
    if fetched.missing_years:
        tell(f"The set has no listing for {some([str(y) for y in fetched.missing_years])}.")
    if fetched.unusable:
        tell(f"Left out {count(fetched.unusable, 'row')} without a readable title and citation.")
    write(fetched.summary)


@command.command()
@click.option("--hindi", is_flag=True, help="Also the model for Hindi in Devanagari (480 MB).")
@options.collection_option
def model(hindi: bool, location: str | None) -> None:
    """Download the encoder for everyday wording (23 MB), and encode the collection.

    The encoder serves every collection on this computer. Encoding takes a core about a minute
    for 1,500 judgments. If it is stopped, run it again to resume.
    """
    from nazeer.fetch.model import fetch_model

    collection = options.open_collection(location)
    with options.progress_bar() as progress:
        folder = fetch_model(progress, hindi=hindi)
        encoded = collection.encode(progress) if collection.exists() else 0
    tell(f"The encoder is in {folder}.")
    if encoded:
        tell(f"Encoded {count(encoded, 'judgment')}.")


def _fetch_planned(collection: "Collection", plan: "Plan", dry_run: bool, yes: bool) -> None:
    from nazeer.fetch.bulk import fetch_archives

    _print_plan(plan)
    if dry_run or (plan.archives and not yes and not _agrees()):
        return
    # Even with nothing to download, the years are remembered for `update`.
    with options.progress_bar() as progress:
        fetched = fetch_archives(collection, plan, progress)
    if plan.archives:
        _print(fetched)


def _agrees() -> bool:
    return not sys.stdin.isatty() or click.confirm("Start?", default=True, err=True)


def _print_plan(plan: "Plan") -> None:
    from nazeer.fetch.years import format_years

    for note in plan.notes:
        tell(note)
    if plan.missing_years:
        tell(f"The set has nothing for {format_years(plan.missing_years)}.")
    if plan.finished:
        tell(f"Already in the collection: {count(plan.finished, 'archive')}.")
    if plan.archives:
        tell(
            f"To download: {_size(plan.size)}, with {count(plan.judgments, 'judgment')} in "
            f"{count(len(plan.archives), 'archive')}. The largest is {_size(plan.largest)}."
        )


def _size(size: int) -> str:
    unit, name = (1e9, "GB") if size >= 1e9 else (1e6, "MB") if size >= 1e6 else (1e3, "kB")
    return f"{size / unit:,.1f} {name}"


def _print(fetched: "Fetched") -> None:
    for note in fetched.notes:
        tell(note)
    print_report(fetched.report)
