from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from nazeer.cli.options import progress_bar

if TYPE_CHECKING:
    from nazeer.rank.weights import Fitted

_PATH = click.Path(exists=True, path_type=Path)


@click.command()
@click.argument("folders", metavar="[COLLECTION...]", nargs=-1, type=_PATH)
@click.option("--vectors", type=_PATH, help="The collection for the Hindi map and the mean vector.")
@click.option("--cases", multiple=True, type=_PATH, help="A collection for facts to cases alone.")
@click.option("--authorities", type=_PATH, help="The collection for the authority models.")
@click.option("--lay", type=_PATH, help="The collection for the lay situations.")
@click.option("--situations", multiple=True, type=_PATH, help="A CSV of lay situations.")
@click.option("--headers", type=_PATH, help="Labelled preambles, for the tagger of cause titles.")
@click.option("--aila", type=_PATH, help="Its queries' sources are left out.")
@click.option("--irled", type=_PATH, help="Its queries' sources are left out.")
@click.option("--output", type=_PATH, help="Default: Nazeer's own data folder.")
def command(
    folders: tuple[Path, ...],
    vectors: Path | None,
    cases: tuple[Path, ...],
    authorities: Path | None,
    lay: Path | None,
    situations: tuple[Path, ...],
    headers: Path | None,
    aila: Path | None,
    irled: Path | None,
    output: Path | None,
) -> None:
    """Refit the default ranker on mined queries, and print an ablation.

    In order: --vectors; cases and provisions on each COLLECTION; --cases; provisions for everyday
    wording on --lay and the dev rows of each --situations; --authorities. Any may be left out.
    All need --aila and --irled. --headers is fitted first, and needs nothing else.
    """
    from nazeer.evaluate.aila import read_aila
    from nazeer.evaluate.irled import read_irled
    from nazeer.index import encoder
    from nazeer.rank.weights import FOLDER, shipped

    if headers:
        _fit_headers(headers, output)
    if not (folders or vectors or cases or authorities or lay):
        if headers:
            return
        raise click.UsageError(
            "Give some collections, or --vectors, --cases, --lay, --authorities or --headers."
        )
    if not (aila and irled):
        raise click.UsageError("Give --aila and --irled, whose queries' sources are left out.")
    if bool(lay) != bool(situations):
        raise click.UsageError("--lay and --situations go together.")
    if vectors and not encoder.hindi_installed():
        raise click.ClickException("--vectors needs both models. Run: nazeer fetch model --hindi")
    if (folders or cases or lay) and not encoder.installed():
        raise click.ClickException("The fit needs the encoder. Run: nazeer fetch model")
    exclude = [*read_aila(aila).queries.values(), *read_irled(irled).queries.values()]
    fitted = shipped()
    if vectors:
        _fit_vectors(vectors, output)
    if folders:
        fitted = _fit_cases(folders, exclude, None, output or FOLDER)
    if cases:
        fitted = _fit_cases(cases, exclude, fitted, output or FOLDER)
    if lay:
        _fit_everyday(lay, situations, exclude, fitted, output or FOLDER)
    if authorities:
        _fit_authorities(authorities, exclude, fitted, output or FOLDER)


def _fit_headers(path: Path, output: Path | None) -> None:
    from nazeer.read.headers.tagger import MODEL_FILE
    from nazeer.training import headers
    from nazeer.training.preambles import read_preambles

    preambles = [each for each in read_preambles(path) if not each.set_aside]
    headers.save(headers.fit(preambles), output / MODEL_FILE.name if output else MODEL_FILE)
    click.echo(f"headers: fitted on {len(preambles):,} preambles")


def _fit_vectors(folder: Path, output: Path | None) -> None:
    from nazeer.collection import Collection
    from nazeer.training import vectors

    collection = Collection(folder)
    with progress_bar() as progress:
        hindi_map = vectors.fit_hindi_map(collection, progress)
        vectors.save(vectors.average_judgment(collection), hindi_map, output)


def _fit_authorities(folder: Path, exclude: list[str], fitted: "Fitted", output: Path) -> None:
    from nazeer.collection import Collection
    from nazeer.rank.weights import save_authority_models
    from nazeer.training import authorities

    collection = Collection(folder)
    with progress_bar() as progress:
        queries = authorities.training_queries(collection, exclude, progress)
        examples = authorities.authority_examples(collection, queries, fitted, progress)
    models = authorities.fit_authorities(examples)
    save_authority_models(models, output)
    _print_ablation(authorities.authority_ablation(examples, models))


def _print_ablation(rows: Iterable[tuple[str, str, dict[str, float]]]) -> None:
    for name, variant, figures in rows:
        cells = "  ".join(f"{group} {value:.3f}" for group, value in figures.items())
        click.echo(f"{name:16}{variant:25}{cells}")


def _fit_everyday(
    folder: Path, tables: tuple[Path, ...], exclude: list[str], fitted: "Fitted", output: Path
) -> None:
    from nazeer.collection import Collection
    from nazeer.rank.weights import save_everyday_models
    from nazeer.training import everyday

    collection = Collection(folder)
    with progress_bar() as progress:
        questions = everyday.training_questions(collection, tables, exclude, progress)
        examples = everyday.gather(collection, questions, fitted, progress)
    save_everyday_models(everyday.fit_everyday(examples, fitted), output)


def _fit_cases(
    folders: tuple[Path, ...], exclude: list[str], kept: "Fitted | None", output: Path
) -> "Fitted":
    """Given a fit to keep, only its model from facts to cases is replaced."""
    from nazeer.collection import Collection
    from nazeer.training import fit
    from nazeer.training.dataset import mine_dataset, mine_facts

    collections = [Collection(folder) for folder in folders]
    with progress_bar() as progress:
        if kept:
            prepared = fit.prepare_cases(mine_facts(collections, exclude, progress), kept)
        else:
            mined = mine_dataset(collections, exclude, progress)
            prepared = fit.prepare(collections, mined, progress)
    fitted = fit.fit(prepared)
    fitted.save(output)
    for name, (train, dev) in prepared.examples.items():
        click.echo(f"{name}: fitted on {len(train):,} queries, measured on {len(dev):,}")
    _print_ablation(fit.ablation(prepared, fitted))
    return fitted
