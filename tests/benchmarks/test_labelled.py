"""Floors under the figures in docs/citations.md, on the model-labelled samples of AILA."""

import csv
import runpy
from collections import Counter
from pathlib import Path

import pytest

from nazeer import Collection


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


def test_treatment(aila_folder, tmp_path):
    script = Path(__file__).parents[2] / "benchmarks/labelled/treatment.py"
    with script.with_suffix(".csv").open(encoding="utf-8", newline="") as file:
        ids = {row["id"] for row in csv.DictReader(file)}
    collection = Collection(tmp_path)
    collection.add(*(p for p in (aila_folder / "Object_casedocs").iterdir() if p.stem in ids))
    counts = sum(runpy.run_path(str(script))["tally"](collection).values(), Counter())
    found, missed = counts[True, True], counts[True, False]
    passed, trapped = counts[False, False], counts[False, True]
    assert found / (found + missed) >= 0.85
    assert passed / (passed + trapped) >= 0.95
    assert found / (found + trapped) >= 14 / 16
