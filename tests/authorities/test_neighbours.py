import datetime
from collections import defaultdict
from itertools import product

from nazeer.authorities import neighbours, variants
from nazeer.records import Header, Reference

FIRMS = [f"{a}a{b}o{c}ek Foundry v. State of Bihar" for a, b, c in product("BDKM", "lnrt", "gpsv")]


def headers_for(name, monkeypatch):
    """The titles that a reference of 1990 is taken to mean, and how many it was compared with."""
    holders, compared, choose = defaultdict(list), [], neighbours.choose
    for title in FIRMS:
        header = Header(title, "Supreme Court of India", datetime.date(1990, 5, 1))
        row = variants.new_row(variants.of_register(header))
        for key in row.keys:
            holders[key].append(row)
    monkeypatch.setattr(
        neighbours, "choose", lambda *given: compared.extend(given[-1]) or choose(*given)
    )
    seeker = variants.new_row(variants.of_reference(Reference(name, ("AIR 1990 SC 9",), ())))
    return [row.variant.name for row in neighbours.Namesakes(holders).headers(seeker)], len(
        compared
    )


def test_a_name_given_word_for_word_is_not_compared_with_all_who_share_a_word(monkeypatch):
    assert headers_for(FIRMS[0], monkeypatch) == ([FIRMS[0]], 1)


def test_a_misspelt_name_is_still_found_by_the_word_that_many_share(monkeypatch):
    assert headers_for("Balogeck Foundry v. State of Bihar", monkeypatch)[0] == [FIRMS[0]]
