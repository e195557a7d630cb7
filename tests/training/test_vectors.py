import numpy as np
import pytest

from nazeer.index import encoder
from nazeer.training import vectors


def test_the_map_recovers_a_linear_relation():
    rng = np.random.default_rng(0)
    sources, matrix = rng.normal(size=(500, 6)), rng.normal(size=(7, 4))
    assert vectors.ridge(sources, sources @ matrix[:-1] + matrix[-1]) == pytest.approx(
        matrix, abs=0.01
    )


def test_the_average_judgment_is_nearer_to_judgments_than_to_other_text(invented, toy_encoder):
    average = vectors.average_judgment(invented)
    legal, other = encoder.encode(["the court held that notice under section", "quokka marmalade"])
    assert legal @ average > other @ average + 0.05
