from pathlib import Path

import click

from nazeer.cli.options import progress_bar

_PATH = click.Path(exists=True, path_type=Path)


@click.command()
@click.argument("folders", metavar="COLLECTION...", nargs=-1, required=True, type=_PATH)
@click.option("--lay", required=True, type=_PATH, help="The collection for the lay situations.")
@click.option("--situations", required=True, type=_PATH, help="A CSV of lay situations.")
@click.option("--aila", required=True, type=_PATH, help="Its queries' sources are left out.")
@click.option("--irled", required=True, type=_PATH, help="Its queries' sources are left out.")
@click.option("--output", type=_PATH, help="Default: Nazeer's own data folder.")
def command(
    folders: tuple[Path, ...],
    lay: Path,
    situations: Path,
    aila: Path,
    irled: Path,
    output: Path | None,
) -> None:
    """Refit the default ranker on mined queries, and print an ablation."""
    from nazeer.collection import Collection
    from nazeer.evaluate.aila import read_aila
    from nazeer.evaluate.irled import read_irled
    from nazeer.evaluate.situations import read_situations
    from nazeer.index import encoder
    from nazeer.rank.weights import FOLDER
    from nazeer.training import fit
    from nazeer.training.dataset import mine_dataset

    if not encoder.installed():
        raise click.ClickException("The fit needs the encoder. Run: nazeer fetch model")
    collections = [Collection(folder) for folder in folders]
    exclude = [*read_aila(aila).queries.values(), *read_irled(irled).queries.values()]
    with progress_bar() as progress:
        mined = mine_dataset(collections, exclude, progress)
        prepared = fit.prepare(
            collections, mined, Collection(lay), read_situations(situations), progress
        )
    fitted = fit.fit(prepared)
    fitted.save(output or FOLDER)
    for name, (train, dev) in prepared.examples.items():
        click.echo(f"{name}: fitted on {len(train):,} queries, measured on {len(dev):,}")
    for name, variant, figures in fit.ablation(prepared, fitted):
        cells = "  ".join(f"{group} {value:.3f}" for group, value in figures.items())
        click.echo(f"{name:16}{variant:25}{cells}")
