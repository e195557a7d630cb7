"""Whether the provisions that a draft cites exist."""

import re
from collections.abc import Sequence
from functools import cache

from msgspec.structs import asdict

from nazeer.check.results import CheckedProvision, Status
from nazeer.check.sources import Sources
from nazeer.citator.provision import cited_provisions
from nazeer.citator.results import CitedProvision
from nazeer.cite.provisions.lists import LAST_ORDER
from nazeer.cite.provisions.old_code import OLD_CRPC
from nazeer.index.provisions import filter_keys
from nazeer.law import catalogue
from nazeer.law.acts import CONSTITUTION, figure_of, label
from nazeer.law.codes import CRPC
from nazeer.law.tables import word_list
from nazeer.records import Provision
from nazeer.store.protocol import Store

_SUBSECTION = re.compile(r"\((\d{1,2})\)")
_ATTESTING = 2
"""Judgments that must cite a provision which its Act's list lacks, as a State's amendment."""


def checked_provisions(
    store: Store, sources: Sources, text: str, mentions: Sequence[Provision]
) -> tuple[CheckedProvision, ...]:
    names_old_code, found = "1898" in text, []
    for each in cited_provisions(store, mentions):
        status, doubt = _status(store, each, names_old_code)
        if not doubt and (clause := _missing_clause(store, sources, each)):
            status = "unverified"
            doubt = (
                f"The stored text has no clause {clause}, though an amendment may have added it."
            )
        found.append(CheckedProvision(**asdict(each), status=status, doubt=doubt))
    return tuple(found)


def _missing_clause(store: Store, sources: Sources, cited: CitedProvision) -> str | None:
    if not (cited.id and cited.clauses):
        return None
    [doc] = store.lookup([cited.id]).values()
    stored = sources.text(doc).text
    # Some copies drop the numbers, and give each sub-section a line.
    last = max([*map(int, _SUBSECTION.findall(stored)), len(stored.strip().splitlines())])
    numbered = filter(None, map(_SUBSECTION.match, cited.clauses))
    return next((each[0] for each in numbered if int(each[1]) > last), None)


def _status(store: Store, cited: CitedProvision, names_old_code: bool) -> tuple[Status, str | None]:
    act, number = cited.act, cited.number
    if not act:
        return "unverified", "The draft does not say of which Act."
    if act == OLD_CRPC and not names_old_code:
        if number in _listed()[CRPC]:
            return "unverified", (
                f"The words around it fit section {number} of the Code of 1898, not that of 1973."
            )
        return "conflict", (
            f"The Code of Criminal Procedure, 1973 has no section {number}. "
            "If the Code of 1898 or the Sanhita of 2023 is meant, name it."
        )
    # The official table of the two criminal codes has sections that the listed texts predate.
    if cited.id or cited.corresponds_to or number in _listed().get(act, ()):
        return "verified", None
    if (order := re.match(r"Order (\d+)", number)) and int(order[1]) > LAST_ORDER:
        return "conflict", f"Unless a High Court added it, the last Order is {LAST_ORDER}."
    citers = len(store.docs_matching([filter_keys(Provision(act, number))[:1]]))
    last = max(map(figure_of, _listed().get(act, ())), default=0) if number[0].isdigit() else 0
    if not last or cited.heading or (act == CONSTITUTION and number in word_list("later articles")):
        unlisted = "Its text is not stored, and no judgment here cites it."
        return ("attested", None) if citers else ("unverified", unlisted)
    if figure_of(number) > last:
        return "conflict", f"There is no such provision: the last is {label(act, str(last))}."
    if citers >= _ATTESTING:
        return "attested", None
    return "conflict", (
        f"{label(act, number)} is not in Nazeer's list of that Act's provisions. "
        "Unless a State or a recent amendment added it, it does not exist."
    )


@cache
def _listed() -> dict[str, set[str]]:
    """The provisions of each Act that the catalogue has whole, from an official text."""
    listed: dict[str, set[str]] = {}
    for entry in catalogue.entries():
        if entry.source in ("bare Act", "NCRB"):
            listed.setdefault(entry.act, set()).add(entry.number)
    return listed
