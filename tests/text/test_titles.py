import pytest

from nazeer.text.titles import tidy_name, title_of


@pytest.mark.parametrize(
    ("printed", "shown"),
    [
        ("ALPHA FERRIES v THE STATE OF KERALA & ANR.", "Alpha Ferries v. State of Kerala"),
        ("Alpha Ferries Etc vs State Of Punjab & Ors", "Alpha Ferries v. State of Punjab"),
        ("ALPHA FERRIES LIMITED vs Union Of India", "Alpha Ferries Limited v. Union of India"),
        ("Alpha Rao , Beta Rao vs Govt.Of A.P.", "Alpha Rao, Beta Rao v. Govt. of A.P."),
        ("Alpha Ferries v NTPC LTD", "Alpha Ferries v. NTPC LTD"),
    ],
)
def test_titles_come_in_one_style(printed, shown):
    assert title_of(printed) == tidy_name(shown) == shown
