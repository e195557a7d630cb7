from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from nazeer.cli import options
from nazeer.cli.terminal import tell, write
from nazeer.formatting import count

if TYPE_CHECKING:
    from nazeer.evaluate.paper import Experiment

_LABEL = 28
_CELL = 15


@click.command()
@click.argument("source", metavar="ZIP_OR_DIR")
@click.option(
    "--output", metavar="DIR", help="For the TREC runs and the record. Default: among your data."
)
@click.option(
    "--option",
    "settings",
    metavar="KEY=VALUE",
    multiple=True,
    callback=options.key_values,
    help="Set sent2vec, weights, seed, threads, bert, pooling, keep or phrases.",
)
@options.json_option
@options.collection_option
def command(
    source: str, output: str | None, as_json: bool, location: str | None, settings: dict[str, str]
) -> None:
    """Reproduce the paper's six runs on AILA, and run our rankers beside them.

    ZIP_OR_DIR is the AILA 2019 set, or any set in its layout. It is read into a collection of its
    own; yours is not used. This needs the `paper` extra, and downloads BERT once. The slow steps
    are cached, and resume after an interruption.

    \b
      nazeer paper AILA_2019_dataset.zip --option threads=1 --output runs
    """
    from nazeer.evaluate.paper import reproduce

    with options.progress_bar() as progress:
        experiment = reproduce(source, output, progress=progress, tell=tell, options=settings)
    if as_json:
        options.print_json(experiment)
    else:
        _print(experiment)


def _print(experiment: "Experiment") -> None:
    from nazeer.evaluate.paper import MEASURES, TRACKS_BEST

    for task, (team, best) in TRACKS_BEST.items():
        if not (rows := [row for row in experiment.runs if row.task == task]):
            continue
        heading = f"{task.capitalize()}, {count(rows[0].queries, 'query', 'queries')}"
        click.secho(_line(heading, MEASURES), bold=True)
        for row in rows:
            click.echo(_line(row.ranker + " (stand-in)" * row.stand_in, _figures(row.means)))
            if all(row.intervals.values()):
                ranges = ["-".join(_figures(each or ())) for each in row.intervals.values()]
                click.secho(_line("  95% interval", ranges), dim=True)
            if row.published:
                click.echo(_line("  published", _figures(list(row.published.values()))))
        click.echo(_line(f"Track's best ({team})", _figures(best)) + "\n")
    for note in experiment.notes:
        write(note)
    tell(f"The TREC runs and record.json are in {experiment.output}")


def _figures(values: Sequence[float]) -> list[str]:
    return [f"{value:.4f}" for value in values]


def _line(label: str, cells: Sequence[str]) -> str:
    return (label.ljust(_LABEL) + "".join(cell.ljust(_CELL) for cell in cells)).rstrip()
