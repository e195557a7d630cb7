import pytest

from nazeer.errors import UsageError
from nazeer.paper.options import parse_options

KEYS = ("sent2vec", "weights", "seed", "threads", "bert", "pooling", "keep", "phrases")


@pytest.mark.parametrize(
    ("key", "value", "expected"),
    [
        ("weights", "3, 1", (0.75, 0.25)),
        ("weights", ".0215,.0124", pytest.approx((0.634, 0.366), abs=1e-3)),
        ("weights", "0,2", (0, 1)),
        ("seed", " 7 ", 7),
        ("pooling", "CLS", "cls"),
        ("keep", ".5", 0.5),
        ("bert", "owner/model", "owner/model"),
    ],
)
def test_values(key, value, expected):
    assert getattr(parse_options({key: value}, KEYS, "It"), key) == expected


@pytest.mark.parametrize(
    ("key", "value"),
    [
        *(("weights", each) for each in ("1", "0,0", "-1,2", "nan,1", "inf,1", "1,2,3", "a,b")),
        ("seed", "-1"),
        ("threads", "0"),
        ("bert", ""),
        ("pooling", "max"),
        ("keep", "0"),
        ("keep", "nan"),
        ("sent2vec", "absent.bin"),
        ("phrases", "."),
    ],
)
def test_a_bad_value_is_named(key, value):
    with pytest.raises(UsageError, match=f"option {key} must be .*, not '{value}'"):
        parse_options({key: value}, KEYS, "It")


def test_an_unknown_key_lists_the_known():
    with pytest.raises(UsageError, match=r"It has no option 'bert'\. It takes: seed, threads"):
        parse_options({"bert": "x"}, ("seed", "threads"), "It")
