import pytest
from hypothesis import given
from hypothesis import strategies as st

from nazeer.errors import UsageError
from nazeer.find.expression import parse, written


@pytest.mark.parametrize(
    ("typed", "understood"),
    [
        ("Bail", "bail"),
        ("bail murder", "bail AND murder"),
        ("a OR b c", "a OR (b AND c)"),
        ("(a OR b) AND c", "(a OR b) AND c"),
        ("a NOT b", "a AND NOT b"),
        ("a AND NOT(b)", "a AND NOT b"),
        ("NOT NOT a", "a"),
        ("NOT a /p b", "NOT (a /p b)"),
        ("a /5 b /P c", "(a /5 b) /p c"),
        ("“Natural  Justice” & audi*", '"natural justice" AND audi*'),
        ("'tenant's rent' ‘in arrears’", '"tenant s rent" AND "in arrears"'),
        ("tenant's landlord's", '"tenant s" AND "landlord s"'),
        ('"bail AND (jail)"', '"bail and jail"'),
        ('"natural just*"', '"natural just*"'),
        ("a /S b", "a /s b"),
        ('Title:(a OR "b c") judge:d*', '(title:a OR title:"b c") AND judge:d*'),
        ('title: "a b"', 'title:"a b"'),
        ("not guilty", "not AND guilty"),
        ("ORDER NOTICE", "order AND notice"),
        ("u/s 498-A", '"u s" AND "498 a"'),
        ("302/34 r/w 120B/34", '"302 34" AND "r w" AND "120b 34"'),
        ('"IPC/34" "Is it so? Stop!"', '"ipc 34" AND "is it so stop"'),
        ("(13(1)(d) OR 7)", '"13 1 d" OR 7'),
        ("aﬃdavit धारा", "affidavit AND धारा"),
    ],
)
def test_reading(typed, understood):
    assert written(parse(typed)) == understood


@pytest.mark.parametrize(
    ("typed", "cause", "place"),
    [
        ('bail "natural', "quotation mark is not closed", 6),
        ("(a OR b", "bracket is not closed", 1),
        ("a) b", "closes nothing", 2),
        ("a AND", "missing", 6),
        ("OR a", "missing", 1),
        ("a AND OR b", "missing", 7),
        ("a ()", "missing", 4),
        ('a ""', "no word", 3),
        ("a | b", "no word", 3),
        ("a /x b", "Write /s, /p", 3),
        ("title:a /5 b", "works in the text", 9),
        ("title:(a judge:b)", "inside another", 10),
        ("a /0 b", "Write /s, /p", 3),
        ("/5 b", "missing", 1),
        ("(a b) /p c", "not AND or NOT", 7),
        ("*ing", "only end a word", 1),
        ("wom*n", "only end a word", 4),
        ("bail -murder", "write NOT", 6),
        ("bail w/5 cancel", "write /5, /s or /p", 6),
        ("bail W/s cancel", "write /5, /s or /p", 6),
        ("bail/5 cancel", "write /5, /s or /p", 1),
        ("bail NEAR/5 cancel", "write /5, /s or /p", 6),
        ("bail NEAR cancel", "write /5, /s or /p", 6),
        ("bail +5 cancel", "write /5, /s or /p", 6),
        ('"bail cancel"~5', "write /5, /s or /p", 14),
        ("dismiss!", "only wildcard", 8),
        ("wom?n", "only wildcard", 4),
        ('"married wom?n"', "only wildcard", 13),
        ("bail ANDD murder", "Write AND or OR", 6),
        ("bail NOTT murder", "write NOT", 6),
        ("bail court:delhi", "only fields", 6),
        ("bail^2 murder", "weighted", 5),
        ("(" * 21 + "a" + ")" * 21, "nested", 21),
        ("a " * 301, "at most 300 words", 601),
    ],
)
def test_an_error_points_at_its_place(typed, cause, place):
    with pytest.raises(UsageError, match=f"{cause}.*at character {place}:.*>>>"):
        parse(typed)


@pytest.mark.parametrize("typed", ["", " \n", "a" * 4001, "a /2 " * 200 + "a"])
def test_limits(typed):
    with pytest.raises(UsageError):
        parse(typed)


@given(
    st.lists(st.sampled_from([*'ab"“()* /é\udc80', "AND ", "OR ", "NOT ", "/p ", "/2 ", "title:"]))
)
def test_whatever_parses_can_be_written_and_read_again(pieces):
    try:
        node = parse("".join(pieces))
    except UsageError:
        return
    assert parse(written(node)) == node
