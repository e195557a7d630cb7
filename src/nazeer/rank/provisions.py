"""Ranks provisions: a model scores the candidates, and then a few rules guarantee some a place."""

from collections.abc import Iterator
from itertools import repeat

import numpy as np

from nazeer.index import encoder
from nazeer.index.hash_table import Table
from nazeer.kernels import F32, I64
from nazeer.rank.catalogue_index import catalogue
from nazeer.rank.contract import NOTHING, Bases
from nazeer.rank.features.provisions import ProvisionCandidates, provision_features
from nazeer.rank.model import LOWEST, STEP, Features, lift, top_k
from nazeer.rank.retrieve import Evidence, QueryKind
from nazeer.rank.statute_cache import StoredStatutes
from nazeer.results import Basis
from nazeer.store.protocol import Scored, Store


def rank_provisions(
    store: Store, statutes: StoredStatutes, evidence: Evidence, depth: int
) -> tuple[Scored, Bases]:
    """The best provisions' ids, and the reasons for each."""
    use_encoder = evidence.kind is QueryKind.SHORT and encoder.installed()
    candidates = provision_features(store, statutes, evidence, use_encoder=use_encoder)
    features, ids = candidates.features, candidates.features.items
    scores = _score(features, evidence, used_encoder=candidates.used_encoder)
    scores[candidates.counterpart_only] = LOWEST
    top = top_k(scores, ids, depth)
    if not len(top):
        return NOTHING, ()
    for chosen, above in _guarantees(candidates, evidence, scores[top[:10]].tolist()):
        lift(scores, chosen, above)
        top = np.union1d(top, chosen)
        top = top[np.lexsort((ids[top], -scores[top]))[:depth]]
    ranked, sources = _with_new_codes(statutes, Scored(ids[top], scores[top]), depth)
    return ranked, tuple(_reasons(features, top[sources], ranked.docs, evidence))


def provision_name(evidence: Evidence, provision_id: int) -> tuple[str, str]:
    """The Act and number of a candidate that the collection neither stores nor cites."""
    if named := evidence.named_provisions.get(provision_id):
        return named.act or "", named.number
    return evidence.fitted.classifier.names.get(provision_id) or catalogue().name(provision_id)


def _score(features: Features, evidence: Evidence, *, used_encoder: bool) -> F32:
    """As a short query grows, its score shifts from the short-query model to the general one."""
    models, settings = evidence.fitted.weights.models, evidence.settings
    scores = models["provisions"](features, use_network=evidence.has_all_voters)
    if evidence.kind is not QueryKind.SHORT:
        return scores
    short = models["short, encoder" if used_encoder else "short"](features)
    shortfall = settings.short_terms - len(evidence.situation.terms)
    share = np.float32(min(shortfall / (settings.short_terms - settings.very_short_terms), 1))
    return share * short + (1 - share) * scores


def _guarantees(
    candidates: ProvisionCandidates, evidence: Evidence, top_scores: list[float]
) -> Iterator[tuple[I64, float]]:
    """Groups of candidates, each with a score that it must exceed whatever the model gives it.

    So the built-in catalogue never crowds out the collection's most voted provision or its best
    matching statute, and the provisions that the query names rank first.
    """
    settings, votes, text = (
        evidence.settings,
        candidates.direct_votes,
        candidates.features.row("text"),
    )
    if (evidence.kind is QueryKind.SHORT or not evidence.has_all_voters) and (most := votes.max()):
        yield (votes == most).nonzero()[0], top_scores[: settings.most_voted_rank][-1]
    if (most := text.max()) > settings.best_text_share:
        rank = 1 if most > settings.quoted_share else settings.best_text_rank
        yield (text == most).nonzero()[0], top_scores[:rank][-1]
    if len(candidates.named):
        yield candidates.named, top_scores[0] + 1


def _with_new_codes(statutes: StoredStatutes, ranked: Scored, depth: int) -> tuple[Scored, I64]:
    """Put each stored section of the 2023 codes just after the old section that it replaces.

    Also returns, for each result, the index in `ranked` of the provision that it came from.
    """
    old, new = statutes.renumbered
    sources = np.arange(len(ranked.docs))
    if not len(old):
        return ranked, sources
    at = Table(ranked.docs).find(old)
    at, new = at[at >= 0], new[at >= 0]
    ids, sources = np.concatenate([ranked.docs, new]), np.concatenate([sources, at])
    scores = np.concatenate([ranked.scores, ranked.scores[at] - STEP / 2])
    top = top_k(scores, ids, len(scores))
    top = top[np.sort(np.unique(ids[top], return_index=True)[1])][:depth]
    return Scored(ids[top], scores[top]), sources[top]


def _reasons(
    features: Features, columns: I64, provision_ids: I64, evidence: Evidence
) -> Iterator[tuple[Basis, ...]]:
    """For each provision, the sources that support it strongly, or else the one that found it."""
    row = dict(zip(features.names, features.table.take(columns, 1).tolist(), strict=True))
    short, settings = evidence.kind is QueryKind.SHORT, evidence.settings
    values = (
        row["close votes"],
        row["text"],
        row["catalogue"] if short else repeat(0),
        row["statistics"],
    )
    for provision_id, votes, text, words, odds in zip(
        provision_ids.tolist(), *values, strict=False
    ):
        reasons: list[Basis] = ["named"] if provision_id in evidence.named_provisions else []
        if votes:
            reasons.append("judgments")
        if text > settings.text_reason or (text and not reasons and not words):
            reasons.append("text")
        only_catalogue = short and not reasons and (words or odds < settings.classifier_no_reason)
        if words > settings.catalogue_reason or only_catalogue:
            reasons.append("catalogue")
        if not reasons or (odds > settings.classifier_reason and not votes):
            reasons.append("statistics")
        yield tuple(reasons)
