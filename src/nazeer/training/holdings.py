"""Fits the model of which sentences state a rule, to those that headnotes repeat under "Held"."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from scipy import optimize, sparse, special

from nazeer.kernels import F32, F64
from nazeer.training.voices import as_matrix, rounded
from nazeer.voices.holdings import REPEATED, Reasons


def fit(judgments: Iterable[Reasons], penalty: float = 12.0, rounds: int = 60) -> F32:
    """Logistic regression on the voice tagger's features.

    A judgment counts the same however much of it the headnote repeats, so that the reporters who
    chose one or two sentences are not drowned by those who copied pages.
    """
    blocks, labels, shares = [], [], []
    for reasons in judgments:
        used = reasons.is_courts & reasons.is_sentence
        held = reasons.repeated(reasons.held_points())[used] >= REPEATED
        if held.any():
            matrix = sparse.vstack([as_matrix(each.features) for each in reasons.tagged], "csr")
            blocks.append(matrix[used])
            labels.append(held)
            shares.append(np.where(held, 4 / held.sum(), min(40 / len(held), 1)))
    matrix, wanted = sparse.vstack(blocks, "csr"), np.concatenate(labels)
    share = np.concatenate(shares)

    def loss(weights: F64) -> tuple[float, F64]:
        odds = matrix @ weights
        value = share @ (np.logaddexp(0, odds) - wanted * odds) + penalty * weights @ weights / 2
        return value, matrix.T @ (share * (special.expit(odds) - wanted)) + penalty * weights

    start, options = np.zeros(matrix.shape[1]), {"maxiter": rounds}
    weights: F32 = optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options=options).x
    return weights.astype(np.float32)


def save(weights: F32, path: Path) -> None:
    np.savez_compressed(path, weights=rounded(weights))
