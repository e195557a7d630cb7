"""A small web of invented judgments, and all that a store says about them."""

import datetime

import numpy as np
import pytest
from msgspec.structs import replace
from writing import judgment, prose, write

from nazeer.find.expression import parse
from nazeer.index.analyser import tokens
from nazeer.rank.query import query_of
from nazeer.store.protocol import NO_FILTER, IndexFilter

ALPHA = "Alphaville Mills v Betagram Traders"
CITE_ALPHA = "Alphaville Mills v. Betagram Traders, (1990) 2 SCC 145"
CITE_GAMMA = "Gammapur Bank v. Deltanagar Stores, (1995) 3 SCC 10"
MURDER, CHEATING = (f"Section {number} of the Indian Penal Code." for number in (302, 420))
WEB = {
    "alpha": judgment(ALPHA, "5 March 1990", prose(1), f"The tenant paid rent. {MURDER}"),
    "alpha-again": judgment(
        ALPHA.upper(), "5 March 1990", f"Headnote on a zeppelin. {prose(9, 60)}", prose(1),
        f"The tenant paid rent. {MURDER}", court="High Court of Kerala",
    ),
    "gamma": judgment(
        "Gammapur Bank v Deltanagar Stores", "1 June 1995", prose(2),
        f"Rent, rent and more rent. See {CITE_ALPHA} : AIR 1990 SC 77. {MURDER} {CHEATING}",
    ),
    "bare": judgment(
        "Epsilon Dairy v Zetabad Board", "1 June 1999", prose(3),
        "The tenancy ended. See AIR 1990 SC 77.", court="High Court of Delhi",
    ),
    "follows": judgment(
        "Etaganj Press v Thetapet Union", "1 June 2005", prose(4, 90),
        f"The tenant withheld rent. We follow {CITE_GAMMA}. See also {CITE_ALPHA}.",
    ),
    "overrules": judgment(
        "Iotapur Mines v Kappagarh Port", "1 June 2010", prose(5), f"{CITE_GAMMA} is overruled."
    ),
    "undated-ü": f"An order about किराया and rent. {prose(6, 30)}",
}  # fmt: skip
STATUTES = {
    "murder": "Title: Punishment for murder\nDesc: Whoever kills another is liable to punishment.",
    "lease": "Title: Arrears under a lease\nDesc: A tenant who owes rent may be given notice.",
}
METADATA = """id,judges,act,number
alpha,Justice One; Justice Two,,
gamma,Justice Two,,
murder,,Indian Penal Code,302
lease,,"Invented Leases Act, 1950",4
"""


def fill(collection, folder):
    (folder / "metadata.csv").write_text(METADATA, encoding="utf-8")
    files = write(folder / "files", **WEB, **STATUTES)
    assert not collection.add(files, metadata=folder / "metadata.csv").skipped
    return collection


def docs_of(store, *ids):
    held = store.lookup(ids)
    return np.array([held[id] for id in ids], np.int64)


def ids_of(store, docs):
    return store.ids([int(doc) for doc in docs])


def query(text):
    return query_of(tokens(text).terms)


def portrait(collection):
    """Equal for two collections that hold the same, whatever their stores and histories."""
    asked, seen = query("tenant rent zeppelin " + " ".join(prose(n, 9) for n in range(7))), {}
    with collection.reading() as store:
        docs = np.array(sorted(store.docs("cases"), key=lambda d: ids_of(store, [d])), np.int64)
        id_of = dict(zip(docs.tolist(), ids_of(store, docs), strict=True))
        seen["census"], seen["courts"] = store.stats(), dict(store.names("court"))
        seen["copies"] = {
            info.document.id: (id_of[info.original], sorted(map(id_of.get, info.copies)))
            for info in store.doc_infos(id_of).values()
        }
        seen["links"] = sorted(
            (id_of[k.citing], k.position, k.authority, id_of.get(k.cited, ""), k.mentions, k.kind)
            for k in store.links_from(id_of)
        )
        seen["traits"] = [each.tolist() for each in store.doc_features(docs)]
        edges = store.authority_edges(docs)
        numbers = np.unique([*edges.targets, *store.authority_of(docs)])
        seen["edges"] = [each.tolist() for each in edges]
        seen["authorities"] = [
            replace(info, doc=id_of.get(info.doc)) for info in store.authorities(numbers).values()
        ]
        seen["named"] = store.authorities_named(list("abcdefghijklmnopqrstuvwxyz"), 100)
        seen["citers"] = [each.tolist() for each in store.authority_features(numbers)[1:]]
        seen["frequencies"] = store.doc_freqs("cases", asked.keys).tolist()
        seen["exact"] = sorted(ids_of(store, store.exact("cases", parse("z*"))))
        seen["provisions"] = [each.tolist() for each in store.most_cited("statutes", 10)]
        for limits in (NO_FILTER, IndexFilter(before=datetime.date(2000, 1, 1))):
            top, scores = store.match("cases", asked).top(20, limits)
            seen["top", limits] = ids_of(store, top)
            seen["scores", limits] = scores.tolist()
    return seen


def assert_alike(first, second):
    for key, value in second.items():
        expected = pytest.approx(value, rel=1e-4, abs=1e-4) if key[0] == "scores" else value
        assert first[key] == expected, f"{key}: {first[key]} != {value}"
