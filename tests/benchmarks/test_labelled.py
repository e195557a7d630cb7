"""Floors under the figures in docs/citations.md, on the model-labelled samples of AILA."""

import runpy
from pathlib import Path

import pytest


@pytest.fixture(scope="module")
def score():
    return runpy.run_path(str(Path(__file__).parents[2] / "benchmarks/labelled/score.py"))


@pytest.mark.parametrize(
    ("measure", "least_precision", "least_recall"),
    [("provisions", 0.98, 0.93), ("links", 0.97, 0.97)],
)
def test_precision_and_recall(score, aila_folder, measure, least_precision, least_recall):
    precision, recall = score[measure](aila_folder / "Object_casedocs")
    assert precision >= least_precision
    assert recall >= least_recall


def test_treatment(score, aila_folder):
    judgments = score["judgments_in"](aila_folder / "Object_casedocs")
    assert score["treatment"](judgments)["tuned"] >= 14 / 16  # AILA's part of the sample
