import tempfile

import click

from nazeer.cli import options
from nazeer.cli.listing import print_results
from nazeer.cli.terminal import tell, write

_WARNING = "These judgments are invented for the demo. They are not law: do not cite them."
_NEXT = """\
To search real judgments, load some, then describe your own situation:
  nazeer fetch aila                          2,914 Supreme Court judgments (20 MB)
  nazeer fetch supreme-court --years 2024    a year of the Court's reports
  nazeer add FOLDER                          your own PDF, Word and text files
  nazeer search "The appellant was dismissed without an inquiry"\
"""


@click.command()
@click.argument("text", nargs=-1)
@click.option("--top", type=click.IntRange(1), default=4, metavar="N", help="How many of each (4).")
@options.json_option
@options.collection_option
def command(text: tuple[str, ...], top: int, as_json: bool, location: str | None) -> None:
    """Try a search on a few invented judgments.

    They cover tenancy, dismissal, cheques, cruelty, bail and negligence. Give TEXT to ask about
    another situation. Your own collection is not touched, and nothing is downloaded.
    """
    from nazeer import sample
    from nazeer.collection import Collection

    situation = " ".join(text) or sample.SITUATION
    with tempfile.TemporaryDirectory(prefix="nazeer-demo-", ignore_cleanup_errors=True) as folder:
        collection = Collection(folder)
        sample.add_to(collection)
        results = collection.search(situation, top)
        if as_json:
            options.print_json(results)
            tell(_WARNING)
        else:
            write("Situation", bold=True, underline=True)
            write()
            write(situation, 4)
            write()
            print_results(results)
            write()
            write(_WARNING, fg="yellow")
            write()
    click.echo(_NEXT, err=as_json)
