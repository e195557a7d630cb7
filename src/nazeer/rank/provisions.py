"""Provisions in order: the weighed signals, then the rules that no weight may override."""

from collections.abc import Container, Mapping
from functools import partial
from itertools import repeat

import numpy as np

from nazeer.index.hash_table import Table
from nazeer.kernels import F32, I64
from nazeer.rank.catalogue_index import catalogue
from nazeer.rank.contract import Ranking
from nazeer.rank.features.provisions import PLAIN_TERMS
from nazeer.rank.model import LOWEST, STEP, Features, leaders, lift
from nazeer.rank.retrieve import Evidence
from nazeer.rank.statute_cache import held
from nazeer.rank.weights import Fitted
from nazeer.records import Provision
from nazeer.results import Basis
from nazeer.store.protocol import Scored, Store

_WHOLLY_PLAIN = 40
_QUOTED = 0.12
"""A statute whose text has this share of the query is all but quoted by it."""


def weigh(features: Features, terms: int, evidence: Evidence, fitted: Fitted) -> F32:
    """Between a few words and a statement of facts, the score slides from one model to another."""
    models = fitted.weights.models
    scores = models["provisions"](features, familiar=evidence.is_full)
    if "catalogue" not in features.names:
        return scores
    plain = models["encoded" if "encoder" in features.names else "plain"](features)
    share = np.float32(min((PLAIN_TERMS - terms) / (PLAIN_TERMS - _WHOLLY_PLAIN), 1))
    return share * plain + (1 - share) * scores


def order(
    store: Store, evidence: Evidence, features: Features, scores: F32, fitted: Fitted, depth: int
) -> Ranking:
    provision_ids, named = features.items, evidence.named_provisions
    scores[features.row("ONLY CROSSED") > 0] = LOWEST
    rows = leaders(scores, provision_ids, depth)
    if not len(rows):
        return Ranking()
    for chosen, above in _claims(features, evidence, scores[rows[:10]].tolist()):
        lift(scores, chosen, above)
        rows = np.array([*{*rows.tolist(), *chosen.tolist()}])
        rows = rows[np.lexsort((provision_ids[rows], -scores[rows]))[:depth]]
    provision_ids, scores = provision_ids[rows], scores[rows]
    old, new = held(store).renumbered
    if len(old):  # a held section of the new codes follows the old one that it replaces
        at = Table(provision_ids).find(old)
        at, new = at[at >= 0], new[at >= 0]
        provision_ids, rows = np.concatenate([provision_ids, new]), np.concatenate([rows, rows[at]])
        scores = np.concatenate([scores, scores[at] - STEP / 2])
        top = leaders(scores, provision_ids, len(scores))
        top = top[np.sort(np.unique(provision_ids[top], return_index=True)[1])][:depth]
        provision_ids, scores, rows = provision_ids[top], scores[top], rows[top]
    return Ranking(
        provisions=Scored(provision_ids, scores),
        name=partial(_name, named, fitted),
        basis=_bases(features, rows, provision_ids, named),
    )


def _claims(
    features: Features, evidence: Evidence, top_scores: list[float]
) -> list[tuple[I64, float]]:
    """Candidates that must stand above a rung, whatever the model says.

    What Nazeer ships never crowds out the best that the user's own collection has, and what the
    user names comes first.
    """
    claims, text = [], features.row("text")
    if "catalogue" in features.names or not evidence.is_full:
        own = features.row("OWN VOTES")
        if most := own[own.argmax()]:
            claims.append(((own == most).nonzero()[0], top_scores[:7][-1]))
    if (most := text[text.argmax()]) > _QUOTED / 3:
        claims.append(((text == most).nonzero()[0], top_scores[: 1 if most > _QUOTED else 8][-1]))
    if evidence.named_provisions:
        claims.append((features.row("NAMED").nonzero()[0], top_scores[0] + 1))
    return claims


def _name(named: Mapping[int, Provision], fitted: Fitted, provision_id: int) -> tuple[str, str]:
    if given := named.get(provision_id):
        return given.act or "", given.number
    return fitted.statistics.names.get(provision_id) or catalogue().name(provision_id)


def _bases(
    features: Features, rows: I64, provision_ids: I64, named: Container[int]
) -> tuple[tuple[Basis, ...], ...]:
    """The reasons that are strong enough to tell, or failing any, the only one there is."""
    table = dict(zip(features.names, features.table.take(rows, 1).tolist(), strict=True))
    short, found = "catalogue" in table, []
    columns = (
        table["close votes"],
        table["text"],
        table.get("catalogue", repeat(0)),
        table["statistics"],
    )
    for provision_id, votes, text, words, odds in zip(
        provision_ids.tolist(), *columns, strict=False
    ):
        reasons: list[Basis] = ["named"] if provision_id in named else []
        if votes:
            reasons.append("judgments")
        if text > _QUOTED / 4 or (text and not reasons and not words):
            reasons.append("text")
        if words > 0.5 or (not reasons and short and (words or odds < -4)):
            reasons.append("catalogue")
        if not reasons or (odds > -1 and not votes):
            reasons.append("statistics")
        found.append(tuple(reasons))
    return tuple(found)
