from typing import Any

import click

from nazeer.cli import options
from nazeer.cli.terminal import some, tell
from nazeer.errors import UsageError
from nazeer.formatting import count
from nazeer.rank.registry import check_ranker
from nazeer.records import Task


@click.command()
@click.argument("queries")
@click.option("--task", type=click.Choice(["cases", "statutes"]), required=True)
@options.ranker_options
@click.option(
    "--depth", type=click.IntRange(1), default=1000, metavar="N", help="Results a query (1000)."
)
@click.option("--before", metavar="DATE", help="Only judgments before this day rank or vote.")
@click.option("--tag", help="The run's name, in its last column. Default: the ranker's.")
@options.collection_option
def command(
    queries: str, task: Task, ranker: str, tag: str | None, location: str | None, **asked: Any
) -> None:
    """Rank for a set of queries, and print a TREC run.

    QUERIES is a file of `id||text` lines, TSV, CSV or JSONL (BEIR's too), or a folder with one
    query in each file. Scores fall strictly, and a blank or control character in an id is
    written as in a URL (%20).

    \b
      nazeer run queries.txt --task cases > cases.run
      nazeer evaluate cases.qrels cases.run
    """
    from nazeer.evaluate.queries import read_queries
    from nazeer.evaluate.trec import format_run

    check_ranker(ranker, task)
    texts, unmatched, notes = read_queries(queries), [], list[str]()
    collection = options.open_collection(location)
    with options.progress_bar() as progress, collection.reading():
        for done, (query, text) in enumerate(texts.items(), 1):
            try:
                ranking = collection.run(
                    text, task, ranker, progress=progress, note=notes.append, **asked
                )
            except UsageError as error:
                raise UsageError(f"Query {query}: {error}") from error
            if not ranking:
                unmatched.append(query)
            click.echo(format_run(query, ranking, tag or ranker).encode(), nl=False)
            progress("Ranking", done, len(texts))
    for note in dict.fromkeys(notes):
        tell(note)
    if unmatched:
        tell(f"No match for {count(len(unmatched), 'query', 'queries')}: {some(unmatched)}")
