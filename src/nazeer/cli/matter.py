from typing import Any

import click

from nazeer.cli import listing, options, saving
from nazeer.cli.terminal import tell, write
from nazeer.errors import UsageError
from nazeer.formatting import count
from nazeer.matters import changes
from nazeer.matters.records import Search
from nazeer.matters.results import ShownMatter

_name = click.argument("name")
_facts = click.option("--facts", metavar="TEXT", help="The facts, which the matter keeps.")


@click.group()
def command() -> None:
    """Keep a matter's facts, searches, shortlist and notes under a name.

    Matters are private files in Nazeer's own folder. The page shows the same ones.

    \b
      nazeer matter new "Rao eviction" --file facts.txt
      nazeer matter search "Rao eviction"
      nazeer matter add "Rao eviction" C14 1978-1-scc-248 --from-search 1
      nazeer matter memo "Rao eviction" --output note.docx
    """


@command.command("list")
@options.json_option
@options.collection_option
def list_matters(as_json: bool, location: str | None) -> None:
    """List your matters."""
    listed = options.open_collection(location).matters().list()
    if as_json:
        options.print_json({"matters": listed})
        return
    for each in listed:
        write(each.error or f"{each.name} ({count(each.authorities, 'authority', 'authorities')})")
    if not listed:
        write("You have no matters. Start one with: nazeer matter new NAME")


@command.command()
@_name
@_facts
@options.file_option
@options.collection_option
def new(name: str, facts: str | None, file: str | None, location: str | None) -> None:
    """Start a matter."""
    options.open_collection(location).matters().create(name, *_new_facts(facts, file))
    tell(f"Started {name}.")


@command.command()
@_name
@options.json_option
@options.collection_option
def show(name: str, as_json: bool, location: str | None) -> None:
    """Open a matter, and say what is new since it was last opened."""
    shown = options.open_collection(location).matters()[name].open()
    if as_json:
        options.print_json(shown)
    else:
        from nazeer.cli.matter_listing import print_matter

        print_matter(shown)


@command.command()
@_name
@_facts
@options.file_option
@click.option("--title", help="The memo's heading.")
@click.option("--rename", metavar="NAME")
@click.option("--forget-search", type=int, metavar="N", help="By its number in `show`.")
@options.collection_option
def edit(
    name: str,
    facts: str | None,
    file: str | None,
    title: str | None,
    rename: str | None,
    forget_search: int | None,
    location: str | None,
) -> None:
    """Change a matter's facts, title or name, or forget a search."""
    matters = options.open_collection(location).matters()
    asked = _new_facts(facts, file) + ([] if title is None else [changes.Title(title)])
    if forget_search is not None:
        asked.append(changes.Forget(_numbered(matters[name].show(), forget_search)))
    if not asked and rename is None:
        raise UsageError("Give --facts, --file, --title, --rename or --forget-search.")
    matters[name].change(*asked)
    if rename is not None:
        matters.rename(name, rename)


@command.command()
@_name
@click.argument("text", nargs=-1)
@click.option("--top", type=click.IntRange(1), default=10, metavar="N", show_default=True)
@options.filter_options
@options.json_option
@options.collection_option
def search(
    name: str, text: tuple[str, ...], top: int, as_json: bool, location: str | None, **filters: Any
) -> None:
    """Search for TEXT, or for the matter's facts, and keep the search."""
    collection = options.open_collection(location)
    matter = collection.matters()[name]
    given: Any = {key: value for key, value in filters.items() if value is not None}
    asked = Search(" ".join(text) or matter.show().facts, "facts", given)
    with collection.reading():
        results = collection.search(asked.text, top, **given)
        number = matter.change(changes.Keep(asked)).searches.index(asked) + 1
        if as_json:
            options.print_json(results)
        else:
            listing.print_results(results)
    tell(f"Kept as search {number}.")


@command.command()
@_name
@click.argument("ids", metavar="ID...", nargs=-1)
@click.option("--with-provision", "provisions", metavar="P", multiple=True, help='As "498A IPC".')
@click.option("--quote", metavar="WORDS", multiple=True, help="Quote these words of the one ID.")
@click.option("--note", metavar="TEXT", help="Your own note on them.")
@click.option("--from-search", type=int, metavar="N", help="For the memo's scope.")
@options.collection_option
def add(
    name: str,
    ids: tuple[str, ...],
    provisions: tuple[str, ...],
    quote: tuple[str, ...],
    note: str | None,
    from_search: int | None,
    location: str | None,
) -> None:
    """Shortlist authorities by id or key, or add a passage or note to one that is there."""
    if not ids and not provisions:
        raise UsageError("Give an id, a key or --with-provision.")
    if quote and len(ids) != 1:
        raise UsageError("--quote goes with one id.")
    matter = options.open_collection(location).matters()[name]
    origin = None if from_search is None else _numbered(matter.show(), from_search)
    asked: list[changes.Change] = [changes.Add(id, [*quote] or None, origin) for id in ids]
    asked += [changes.Add(each, None, origin, is_provision=True) for each in provisions]
    asked += [changes.Note(id, note) for id in (*ids, *provisions) if note is not None]
    _tell_size(matter.change(*asked))


@command.command()
@_name
@click.argument("ids", metavar="ID...", nargs=-1, required=True)
@click.option("--passage", type=int, metavar="N", help="Leave out only its Nth passage.")
@options.collection_option
def remove(name: str, ids: tuple[str, ...], passage: int | None, location: str | None) -> None:
    """Take authorities off the shortlist."""
    matter = options.open_collection(location).matters()[name]
    if passage is None:
        _tell_size(matter.change(*map(changes.Remove, ids)))
        return
    passages = [
        p.chosen for item in matter.show().items if ids == (item.id,) for p in item.passages
    ]
    if not 1 <= passage <= len(passages):
        raise UsageError("--passage takes one id, and a passage's number, both as in `show`.")
    matter.change(changes.Unquote(ids[0], passages[passage - 1].start, passages[passage - 1].end))


@command.command()
@_name
@options.collection_option
def undo(name: str, location: str | None) -> None:
    """Undo the latest change."""
    matter = options.open_collection(location).matters()[name]
    last = matter.show().undo
    matter.undo(last.step if last else None)
    tell(f"Undone: {last and last.action}.")


@command.command()
@_name
@saving.output_options
@options.collection_option
def memo(name: str, output: str, format: str | None, force: bool, location: str | None) -> None:
    """Write the matter's memo."""
    format, collection = saving.format_of(output, format), options.open_collection(location)
    saving.save(collection.matters()[name].memo(format), output, collection, force)


@command.command()
@_name
@click.option("--yes", is_flag=True, help="Do not ask.")
@options.collection_option
def delete(name: str, yes: bool, location: str | None) -> None:
    """Erase a matter, with its undo history."""
    matters = options.open_collection(location).matters()
    matters[name]  # a wrong name is refused before the question
    if yes or click.confirm("Erase this matter? It cannot be undone", abort=True, err=True):
        matters.delete(name)
        tell(f"Erased {name}.")


def _new_facts(facts: str | None, file: str | None) -> list[changes.Change]:
    if file:
        facts = options.given_text((facts,) if facts else (), file)
    return [] if facts is None else [changes.Facts(facts)]


def _numbered(matter: ShownMatter, number: int) -> Search:
    if not 1 <= number <= len(matter.searches):
        raise UsageError(f"The matter has no search {number}.")
    return matter.searches[number - 1]


def _tell_size(matter: ShownMatter) -> None:
    tell(f"{len(matter.items)} on the shortlist.")
