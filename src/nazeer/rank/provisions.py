"""Ranks provisions: a model scores the candidates, and then a few rules guarantee some a place."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from nazeer.index import encoder
from nazeer.index.hash_table import Table, distinct, is_among
from nazeer.index.provisions import counterparts, provision_id
from nazeer.kernels import F32, I64
from nazeer.law.acts import canonical_act
from nazeer.law.catalogue import entries
from nazeer.law.codes import BNS, BNSS, CRPC, IPC
from nazeer.rank.catalogue_index import catalogue
from nazeer.rank.contract import NOTHING, Reasons
from nazeer.rank.features.everyday import EverydayQuery
from nazeer.rank.features.provisions import ProvisionCandidates, provision_features
from nazeer.rank.model import LOWEST, STEP, Features, lift, top_k
from nazeer.rank.provision_reasons import provision_reasons
from nazeer.rank.retrieve import Evidence, QueryKind
from nazeer.rank.settings import Settings
from nazeer.rank.statute_cache import StoredStatutes
from nazeer.rank.weights import everyday_models
from nazeer.rank.wording import is_personal, speaks_of_violence
from nazeer.store.protocol import Scored, Store


def rank_provisions(
    store: Store, statutes: StoredStatutes, evidence: Evidence, depth: int
) -> tuple[Scored, tuple[Reasons, ...]]:
    """The best provisions' ids, and the reasons for each."""
    share, everyday = evidence.everyday_share, None
    if share:
        everyday = EverydayQuery(store, statutes, evidence, use_encoder=encoder.installed())
    candidates = provision_features(store, statutes, evidence, everyday)
    features, ids = candidates.features, candidates.features.items
    scores, chances = _score(candidates, evidence, share)
    if share >= 0.5 and not speaks_of_violence(evidence.situation.english):
        # Most judgments that tell of a death are murder appeals, and most deaths are not murder.
        homicide = is_among(ids, _homicide_ids())
        homicide[candidates.named] = False
        scores[homicide], candidates.direct_votes[homicide] = LOWEST, 0
    if everyday and _names_only_crimes(evidence):
        # To the encoder, a question on one court procedure is much like any other.
        of_matters, by_matter = everyday.by_matter
        wanted = of_matters[by_matter >= evidence.settings.matter_reason]
        civil = is_among(ids, _civil_procedure_ids()) & ~is_among(ids, wanted)
        scores[civil], candidates.direct_votes[civil] = LOWEST, 0
    top = top_k(scores, ids, depth)
    if not len(top):
        return NOTHING, ()
    for chosen, above in _guarantees(candidates, evidence, scores[top[:10]].tolist()):
        lift(scores, chosen, above)
        top = distinct(top, chosen)
        top = top[np.lexsort((ids[top], -scores[top]))[:depth]]
    ranked, sources = _with_new_codes(statutes, Scored(ids[top], scores[top]), depth)
    _settle_by_matter(candidates, scores, chances, evidence.settings)
    chances[candidates.named] = 1
    chances[features.row("text") > evidence.settings.quoted_share] = 1
    return ranked, tuple(
        provision_reasons(candidates, chances, top[sources], ranked.docs, evidence)
    )


def provision_name(evidence: Evidence, provision_id: int) -> tuple[str, str]:
    """The Act and number of a candidate that the collection neither stores nor cites."""
    if named := evidence.named_provisions.get(provision_id):
        return named.act or "", named.number
    return evidence.fitted.classifier.names.get(provision_id) or catalogue().name(provision_id)


@cache
def _homicide_ids() -> list[int]:
    old = [(IPC, number) for number in ("299", "300", "301", "302", "303", "304", "307", "308")]
    new = [id for act, number in old for id in counterparts(act, number, None)]
    return [*(provision_id(*each) for each in old), *new]


def _names_only_crimes(evidence: Evidence) -> bool:
    """Whether it is a short question that names provisions, all of them in the criminal codes."""
    acts = {each.act for each in evidence.named_provisions.values()}
    return evidence.kind is QueryKind.SHORT and bool(acts) and acts <= {IPC, CRPC, BNS, BNSS}


@cache
def _civil_procedure_ids() -> list[int]:
    code = canonical_act("CPC")
    return [provision_id(code, each.number) for each in entries() if each.act == code]


def _score(candidates: ProvisionCandidates, evidence: Evidence, share: float) -> tuple[F32, F32]:
    """Each candidate's score, and the chance that it is right. `share` is the everyday model's."""
    features, models, everyday = candidates.features, everyday_models(), candidates.everyday
    scores = evidence.fitted.weights.models["provisions"](
        features, use_network=evidence.has_all_voters
    )
    name = "encoder" if everyday and everyday.encoded else "words"
    if everyday:
        scores = np.float32(share) * models[name](features) + np.float32(1 - share) * scores
    scores[candidates.counterpart_only] = LOWEST
    # The encoder finds something near to any text, so the words have an equal say in the fit.
    judges = dict.fromkeys([name, "words"] if everyday and share >= 0.5 else ["facts"])
    ranked = with_rank(features, scores)
    log_odds: F32 = np.add.reduce([models[f"{each}, chance"](ranked) for each in judges])
    log_odds /= len(judges)
    return scores, 1 / (1 + np.exp(-log_odds.clip(-60)))


def _settle_by_matter(
    candidates: ProvisionCandidates, scores: F32, chances: F32, settings: Settings
) -> None:
    """If the matter is beyond doubt, its first provision is close and other matters' are not.

    "They took my land and never paid" shares most words with cheating, but is not about that.
    """
    if not candidates.everyday:
        return
    ids, by_matter = candidates.everyday.by_matter
    items = candidates.features.items
    certain = is_among(items, ids[by_matter >= settings.certain_by_matter])
    if certain.any():
        ruled_out = is_among(items, ids[by_matter < settings.ruled_out_by_matter])
        chances[ruled_out & (scores < scores[certain].max())] = 0
        chances[certain] = 1


def with_rank(features: Features, scores: F32) -> Features:
    """The features, with how each candidate stands among the rest, for judging its fit."""
    below_best = scores - scores.max(initial=LOWEST)
    share = below_best - np.log(max(np.exp(below_best).sum(), 1))
    table = np.vstack([features.table, share, np.ones_like(share)], dtype=np.float32)
    return Features(features.items, (*features.names, "log share", "constant"), table)


def _guarantees(
    candidates: ProvisionCandidates, evidence: Evidence, top_scores: list[float]
) -> Iterator[tuple[I64, float]]:
    """Groups of candidates, each with a score that it must exceed whatever the model gives it.

    So the built-in catalogue never crowds out the collection's most voted provision or its best
    matching statute, a clear matter's usual provisions are near the top, and the provisions that
    the query names rank first.
    """
    settings, votes, text = (
        evidence.settings,
        candidates.direct_votes,
        candidates.features.row("text"),
    )
    if (evidence.kind is QueryKind.SHORT or not evidence.has_all_voters) and (most := votes.max()):
        yield (votes == most).nonzero()[0], top_scores[: settings.most_voted_rank][-1]
    if candidates.everyday and len(top_scores) > 1:
        ids, chances = candidates.everyday.by_matter
        raised = dict.fromkeys(
            candidates.everyday.raised.tolist(), top_scores[: settings.raised_rank][-1]
        )
        sure = dict.fromkeys(ids[chances >= settings.sure_by_matter].tolist(), top_scores[1])
        situation = evidence.situation
        if len(situation.terms) <= settings.bare_terms and is_personal(situation.english):
            certain = ids[chances >= settings.certain_by_matter]
            sure |= dict.fromkeys(certain.tolist(), top_scores[0])
        for wanted, above in (raised | sure).items():
            if wanted not in _homicide_ids():
                yield np.flatnonzero(candidates.features.items == wanted), above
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
