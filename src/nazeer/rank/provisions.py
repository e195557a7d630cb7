"""Provisions in order: the weighed signals, then the rules that no weight may override."""

from collections.abc import Container, Mapping
from functools import partial
from itertools import repeat

import numpy as np

from nazeer.compiled import F32, I64
from nazeer.index.store import Scored, Store
from nazeer.index.table import Table
from nazeer.rank.contract import Ranking
from nazeer.rank.evidence import Evidence
from nazeer.rank.fitted import Fitted
from nazeer.rank.held import held
from nazeer.rank.model import LOWEST, STEP, Signals, leaders, lift
from nazeer.rank.plain import catalogue
from nazeer.rank.provision_signals import PLAIN_TERMS
from nazeer.records import Provision
from nazeer.results import Basis

_WHOLLY_PLAIN = 40
_QUOTED = 0.12
"""A statute whose text has this share of the query is all but quoted by it."""


def weigh(signals: Signals, terms: int, evidence: Evidence, fitted: Fitted) -> F32:
    """Between a few words and a statement of facts, the score slides from one model to another."""
    models = fitted.weights.models
    scores = models["provisions"](signals, familiar=evidence.is_full)
    if "catalogue" not in signals.names:
        return scores
    plain = models["encoded" if "encoder" in signals.names else "plain"](signals)
    share = np.float32(min((PLAIN_TERMS - terms) / (PLAIN_TERMS - _WHOLLY_PLAIN), 1))
    return share * plain + (1 - share) * scores


def order(
    store: Store, evidence: Evidence, signals: Signals, scores: F32, fitted: Fitted, depth: int
) -> Ranking:
    handles, named = signals.items, evidence.named_provisions
    scores[signals.row("ONLY CROSSED") > 0] = LOWEST
    rows = leaders(scores, handles, depth)
    if not len(rows):
        return Ranking()
    for chosen, above in _claims(signals, evidence, scores[rows[:10]].tolist()):
        lift(scores, chosen, above)
        rows = np.array([*{*rows.tolist(), *chosen.tolist()}])
        rows = rows[np.lexsort((handles[rows], -scores[rows]))[:depth]]
    handles, scores = handles[rows], scores[rows]
    old, new = held(store).renumbered
    if len(old):  # a held section of the new codes follows the old one that it replaces
        at = Table(handles).find(old)
        at, new = at[at >= 0], new[at >= 0]
        handles, rows = np.concatenate([handles, new]), np.concatenate([rows, rows[at]])
        scores = np.concatenate([scores, scores[at] - STEP / 2])
        top = leaders(scores, handles, len(scores))
        top = top[np.sort(np.unique(handles[top], return_index=True)[1])][:depth]
        handles, scores, rows = handles[top], scores[top], rows[top]
    return Ranking(
        provisions=Scored(handles, scores),
        name=partial(_name, named, fitted),
        basis=_bases(signals, rows, handles, named),
    )


def _claims(signals: Signals, evidence: Evidence, ladder: list[float]) -> list[tuple[I64, float]]:
    """Candidates that must stand above a rung, whatever the model says.

    What Nazeer ships never crowds out the best that the user's own collection has, and what the
    user names comes first.
    """
    claims, text = [], signals.row("text")
    if "catalogue" in signals.names or not evidence.is_full:
        own = signals.row("OWN VOTES")
        if most := own[own.argmax()]:
            claims.append(((own == most).nonzero()[0], ladder[:7][-1]))
    if (most := text[text.argmax()]) > _QUOTED / 3:
        claims.append(((text == most).nonzero()[0], ladder[: 1 if most > _QUOTED else 8][-1]))
    if evidence.named_provisions:
        claims.append((signals.row("NAMED").nonzero()[0], ladder[0] + 1))
    return claims


def _name(named: Mapping[int, Provision], fitted: Fitted, handle: int) -> tuple[str, str]:
    if given := named.get(handle):
        return given.act or "", given.number
    return fitted.statistics.names.get(handle) or catalogue().name(handle)


def _bases(
    signals: Signals, rows: I64, handles: I64, named: Container[int]
) -> tuple[tuple[Basis, ...], ...]:
    """The reasons that are strong enough to tell, or failing any, the only one there is."""
    table = dict(zip(signals.names, signals.table.take(rows, 1).tolist(), strict=True))
    short, found = "catalogue" in table, []
    columns = (
        table["close votes"],
        table["text"],
        table.get("catalogue", repeat(0)),
        table["statistics"],
    )
    for handle, votes, text, words, odds in zip(handles.tolist(), *columns, strict=False):
        reasons: list[Basis] = ["named"] if handle in named else []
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
