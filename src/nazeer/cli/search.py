import os
from typing import Any

import click

from nazeer.cli import options
from nazeer.cli.listing import print_results
from nazeer.cli.terminal import tell, write
from nazeer.formatting import NOTHING_CLOSE
from nazeer.rank.registry import OURS


@click.command()
@click.argument("text", nargs=-1)
@options.file_option
@click.option(
    "--top", type=click.IntRange(1), default=10, metavar="N", help="How many of each (10)."
)
@options.filter_options
@click.option("--like", metavar="ID", multiple=True, help="Steer towards this judgment.")
@options.ranker_options
@options.json_option
@options.collection_option
def command(
    text: tuple[str, ...], file: str | None, as_json: bool, location: str | None, **asked: Any
) -> None:
    """Rank the cases and provisions that bear on a situation.

    Give the facts, a sentence in everyday words, or a whole draft. The text is read as prose:
    quotation marks, AND and NOT mean nothing special (for those, see `find`).

    \b
      nazeer search "The tenant was locked out without notice" --after 1990-01-01
      nazeer search --file petition.docx --top 20
    """
    if asked["ranker"] in OURS:  # their matrices are tiny, and starting threads takes time
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    situation = options.given_text(text, file) if text or file or not asked["like"] else ""
    collection = options.open_collection(location)
    collection.warm_up()
    with options.progress_bar() as progress, collection.reading():
        results = collection.search(situation, progress=progress, **asked)
        notes = results.notes
        if as_json:
            options.print_json(results)
        else:
            if notes and notes[0].startswith(NOTHING_CLOSE):
                write(notes[0], bold=True, fg="yellow")
                write()
                notes = notes[1:]
            print_results(results)
    for note in notes:
        tell(note)
