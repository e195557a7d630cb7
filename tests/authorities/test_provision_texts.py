import pytest

from nazeer.authorities.provision_texts import clause_of

WORDS = (
    "(1) A toll is due from—\n(i) a cart;\n(ia) an ox;\n(ib) a goat;\n(ii) a boat.\n"
    "(1A) Monks ride free.\n(2) It is paid in—\n(a) coin;\n(aa) rice;\n(b) salt."
)


@pytest.mark.parametrize(
    ("clause", "words"),
    [
        ("(1)(i)", "(i) a cart;"),
        ("(1)(ia)", "(ia) an ox;"),
        ("(1)(ib)", "(ib) a goat;"),
        ("(1)(ii)", "(ii) a boat."),
        ("(1A)", "(1A) Monks ride free."),
        ("(2)(aa)", "(aa) rice;"),
        ("(3)", None),
    ],
)
def test_a_clause_ends_where_the_next_begins(clause, words):
    assert clause_of(WORDS, clause) == words
