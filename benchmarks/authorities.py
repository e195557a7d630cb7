"""Measures how references are joined into authorities, and how well lookup finds a case.

    python benchmarks/authorities.py joins COLLECTION [LISTING.csv.xz] [--misses]
    python benchmarks/authorities.py listing COLLECTION LISTING.csv.xz [--misses]
    python benchmarks/authorities.py names COLLECTION [--misses]

The collection must not have the register, since the listing is one of the tests.

`listing` takes authorities with a listed citation, and either parallel citations or a text joined
by name. Name, year and citations must fit one row, so misprints in the sources count as wrong. In
`joins`, most errors are the same parties in another round.
"""

import csv
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path
from statistics import median

from msgspec.structs import replace

from nazeer import Collection
from nazeer.authorities import join, variants
from nazeer.authorities.clusters import is_one_report, series_of
from nazeer.authorities.neighbours import names_agree
from nazeer.fetch.register import read_register

NAMES = Path(__file__).parent / "labelled" / "names.csv"


class Memory:
    """As much of a Writer as joining needs, so that no collection is changed."""

    def __init__(self):
        self.rows, self.holders, self.infos = {}, defaultdict(set), {}

    def variants_with(self, keys):
        return [self.rows[n] for n in {n for key in keys for n in self.holders.get(key, ())}]

    def set_variants(self, rows, gone):
        for row in rows:
            self.rows[row.number] = row
            for key in row.all_keys:
                self.holders[key].add(row.number)

    def authorities(self, numbers):
        return {}

    def set_authorities(self, infos, gone):
        self.infos |= {info.number: info for info in infos}

    def queued(self, queue, size):
        return []

    def enqueue(self, queue, values):
        pass

    def clear(self, queue):
        pass


def joins(collection, listing, show_misses):
    """Join again with the headers' citations hidden, then let those citations judge.

    A reference that prints a judgment's own citation, under a name that is not at odds with its
    title, means that judgment. It is wrongly joined if its authority has another's header, or if
    most of the authority's references mean another judgment. A reference joined to a judgment is
    also wrong if it prints another place in a series that the judgment's header gives.
    """
    with collection.reading() as store:
        parses = store.parses(store.docs("cases").tolist())
        infos = store.doc_infos(parses)
    headers = {variants.of_judgment(i): i.original for i in infos.values() if i.doc == i.original}
    listed = [variants.of_register(h) for h in read_register(Path(listing)) if h] if listing else []
    references = defaultdict(dict)
    for doc, parse in parses.items():
        for cite in parse.cites:
            references[variants.of_cite(cite)][doc] = infos[doc].original
    for label, known in (("Judgments' own citations", headers), ("The listing", listed)):
        if known:
            _judge(label, list(known), references, show_misses)


def as_stored(collection, listing, show_misses):
    """Check the collection's own authorities against the listing, which it has not seen.

    An authority is right if each of its citations that is listed has its name and its year, and if
    all of them are one judgment's. A court's own misprint counts against us here.
    """
    listed = defaultdict(list)
    for header in filter(None, read_register(Path(listing))):
        for citation in header.citations:
            listed[citation].append(header)
    with collection.reading() as store:
        docs = store.docs("cases")
        edges = store.authority_edges(docs)
        infos = store.authorities({*edges.targets.tolist(), *store.authority_of(docs).tolist()})
    counts = Counter()
    for info in infos.values():
        rows = [listed[each] for each in info.citations if each in listed]
        if not rows or not info.name:
            continue
        is_right = any(
            any(names_agree(name, header.title) for name in info.names)
            and (not info.date or not header.date or abs(info.date.year - header.date.year) < 2)
            for header in set(rows[0]).intersection(*rows)
        )
        # With one citation and no text, nothing was joined: it is only as a court printed it.
        is_joined = len(info.citations) > 1 or (info.doc and not info.own_citations)
        counts[bool(is_joined), is_right] += 1
        if show_misses and is_joined and not is_right:
            print(
                "listed",
                info.name,
                info.date,
                info.citations,
                [(r[0].title, r[0].citations) for r in rows],
            )
    for is_joined, label in (
        (True, "with parallel citations or joined to a text"),
        (False, "others"),
    ):
        right, total = counts[is_joined, True], counts[is_joined, True] + counts[is_joined, False]
        print(f"Listed authorities, {label}: {right:,} of {total:,} right ({right / total:.3f}).")


def _judge(label, headers, references, show_misses):
    memory, owners = Memory(), defaultdict(set)
    hidden = {
        header: replace(header, citations=(), digest=" ".join(header.citations) + header.digest)
        for header in headers
    }
    sources = {each: {at: at} for at, each in enumerate(hidden.values(), 1 << 40)}
    join.record(memory, references | sources)
    join.join_new(memory, list(memory.rows))
    for header in headers:
        for citation in header.citations:
            owners[citation].add(header)

    def authority(variant):
        return memory.rows[variants.number(variant)].authority

    homes, meant, votes = defaultdict(set), {}, defaultdict(Counter)
    for header in headers:
        homes[authority(hidden[header])].add(header)
    for variant, docs in references.items():
        own = {header for citation in variant.citations for header in owners.get(citation, ())}
        if len(own) == 1 and variant.name and names_agree(variant.name, next(iter(own)).name or ""):
            meant[variant] = own.pop()
            votes[authority(variant)][meant[variant]] += len(docs)
    counts = Counter()
    for variant, docs in references.items():
        number, truth = authority(variant), meant.get(variant)
        joined = homes.get(number, set()) if number else set()
        verdict = None
        if truth and joined:
            verdict = "right" if truth in joined else "wrong"
        elif truth:
            is_chained = number and votes[number].most_common(1)[0][0] != truth
            verdict = "wrong" if is_chained else "missed"
        elif joined and all(_is_elsewhere(variant, header) for header in joined):
            verdict = "elsewhere"
        counts[verdict] += len(docs)
        if show_misses and verdict in ("wrong", "elsewhere"):
            print(
                verdict,
                variant.name,
                variant.citations,
                "->",
                [(h.name, h.citations[:5]) for h in joined],
            )
    right, wrong, missed, elsewhere = map(
        counts.__getitem__, ("right", "wrong", "missed", "elsewhere")
    )
    print(
        f"{label}: {right:,} references joined rightly, {wrong + elsewhere:,} wrongly "
        f"({elsewhere:,} of them by giving another page), {missed:,} not joined. "
        f"Precision {right / (right + wrong + elsewhere):.3f}, "
        f"recall {right / (right + wrong + missed):.3f}."
    )


def _is_elsewhere(reference, header):
    """Whether it gives a place in one of the header's series that no misprint explains."""
    own = {series_of(each): each for each in header.citations}
    shared = [
        (each, own[series_of(each)]) for each in reference.citations if series_of(each) in own
    ]
    return bool(shared) and not any(is_one_report(ours, 1, theirs, 2) for ours, theirs in shared)


def names(collection, show_misses):
    """A row counts only if the collection knows its citation. Misses are shown for development."""
    counts, seconds = defaultdict(Counter), []
    with NAMES.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            wanted = collection.lookup(row["citation"], 1, statements=False).authorities
            start = time.process_time()
            found = collection.lookup(row["typed"], 10, statements=False).authorities
            seconds.append(time.process_time() - start)
            is_first = wanted and found and found[0].key == wanted[0].key
            verdict = "first" if is_first else "missed" if wanted else "unknown"
            counts[row["part"]][verdict] += 1
            if show_misses and not is_first and row["part"] == "development":
                print(
                    verdict,
                    row["typed"],
                    [(a.name, a.key, a.cited_by_count) for a in (*wanted, *found[:2])],
                )
    for part, count in counts.items():
        print(
            f"{part}: first for {count['first']} of {count['first'] + count['missed']}; "
            f"the collection does not know {count['unknown']} more."
        )
    print(f"Median {1000 * median(seconds):.1f} ms of CPU a lookup.")


if __name__ == "__main__":
    what, location, *rest = (each for each in sys.argv[1:] if each != "--misses")
    if what == "joins":
        joins(Collection(location), rest[0] if rest else None, "--misses" in sys.argv)
    elif what == "listing":
        as_stored(Collection(location), rest[0], "--misses" in sys.argv)
    else:
        names(Collection(location), "--misses" in sys.argv)
