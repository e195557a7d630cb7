"""Why each provision is listed, and whether it fits closely."""

from collections.abc import Iterator
from itertools import repeat

import numpy as np

from nazeer.kernels import F32, I64
from nazeer.law.matters import matters
from nazeer.rank.contract import Reasons
from nazeer.rank.features.provisions import ProvisionCandidates
from nazeer.rank.matter_index import matter_index
from nazeer.rank.retrieve import Evidence
from nazeer.results import Basis


def provision_reasons(
    candidates: ProvisionCandidates,
    chances: F32,
    columns: I64,
    provision_ids: I64,
    evidence: Evidence,
) -> Iterator[Reasons]:
    """For each provision, the sources that support it strongly, or else the one that found it."""
    features, settings, everyday = candidates.features, evidence.settings, candidates.everyday
    row = dict(zip(features.names, features.table.take(columns, 1).tolist(), strict=True))
    values = (
        chances[columns].tolist(),
        _matters(candidates, columns, settings.matter_reason),
        row["close votes"],
        row["text"],
        row["catalogue"] if everyday else repeat(0),
        row["statistics"],
    )
    for provision_id, chance, matter, votes, text, words, odds in zip(
        provision_ids.tolist(), *values, strict=False
    ):
        basis: list[Basis] = ["named"] if provision_id in evidence.named_provisions else []
        if votes:
            basis.append("judgments")
        if text > settings.text_reason or (text and not basis and not words and not matter):
            basis.append("text")
        only_catalogue = everyday and not basis and (words or odds < settings.classifier_no_reason)
        if matter or words > settings.catalogue_reason or only_catalogue:
            basis.append("catalogue")
        if not basis or (odds > settings.classifier_reason and not votes):
            basis.append("statistics")
        close = chance >= settings.close_chance
        yield Reasons(tuple(basis), "close" if close else "loose", matter if close else None)


def _matters(candidates: ProvisionCandidates, columns: I64, least: float) -> Iterator[str | None]:
    """For each provision, the name of the everyday matter that does most to suggest it."""
    if not candidates.everyday:
        return repeat(None)
    index, chances = matter_index(), candidates.everyday.matter_chances
    places = index.table.find(candidates.features.items[columns])
    support = index.cites[:, places] * np.where(chances >= least, chances, 0)[:, None]
    supported = support.any(axis=0) & (places >= 0)
    return (
        matters()[best].name if is_supported else None
        for best, is_supported in zip(support.argmax(axis=0).tolist(), supported, strict=True)
    )
