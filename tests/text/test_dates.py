from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nazeer.errors import ReadError
from nazeer.text.dates import check_day_first, parse_date

SPELLINGS = """1971-03-05|1971/3/5|19710305|05/03/1971|5-3-1971|5.3.71|05 03 1971|5 March 1971
5th March, 1971|05-MAR-71|05Mar1971|March 5, 1971|Mar. 5th 1971|1971-Mar-05|Friday, 5 March 1971
the 5th day of March, 1971|1971-03-05T00:00:00Z|1971-03-05 23:59:59.999+05:30|5/3/1971 9:15 PM
1971-03-05T10:00|05/03/1971 00:00:00| 5\u00a0March\u00a01971 |५/३/१९७१
Fri, 05 Mar 1971 10:00:00 GMT"""


@pytest.mark.parametrize("text", SPELLINGS.replace("\n", "|").split("|"))
def test_spellings(text):
    assert parse_date(text) == date(1971, 3, 5)


@pytest.mark.parametrize(
    ("text", "expected"),
    [("1 August 2005", date(2005, 8, 1)), ("2 Sept 24", date(2024, 9, 2))],
)
def test_month_names_and_short_years(text, expected):
    assert parse_date(text) == expected


@pytest.mark.parametrize(
    "text", ["", "1971", "March 1971", "31/02/1971", "25997", "5 Ju 1971", "1/2/197", "soon"]
)
def test_what_is_not_a_full_date_is_named(text):
    with pytest.raises(ReadError, match=f"'{text}' is not a full date"):
        parse_date(text)


def test_month_first_is_named():
    with pytest.raises(ReadError, match="'03/25/1971' has the month first"):
        parse_date("03/25/1971")
    with pytest.raises(ReadError, match="'3/25/71' has the month first"):
        check_day_first(["1/2/71", "", "1971-03-25", "3/25/71"])


@given(
    st.dates(date(1800, 1, 1), date(2099, 1, 1)),
    st.sampled_from(["%Y-%m-%d", "%d/%m/%Y", "%d %B %Y", "%b %d, %Y", "%A %d.%m.%Y %H:%M"]),
)
def test_any_date_comes_back(day, style):
    assert parse_date(day.strftime(style)) == day


@given(st.text("0123456789²/- :marchT"))
def test_anything_is_a_date_or_a_message(text):
    try:
        assert isinstance(parse_date(text), date)
    except ReadError as error:
        assert "1971-03-25" in str(error)


def test_a_two_digit_year_is_the_latest_up_to_the_last_year():
    assert parse_date("5.3.30", 2030) == date(2030, 3, 5)
    assert parse_date("5.3.31", 2030) == date(1931, 3, 5)
