import csv
import io

import docx
import pytest
from markdown_it import MarkdownIt
from writing import judgment, write

from nazeer import Collection
from nazeer.errors import NotFoundError, UsageError

IDS = ["invented-lodger", "invented-tenant", "invented-sra-6"]
MARKUP = "=SUM(A1) <b>bold</b> *star* _line_ `code` [link](x) &amp; \\ # | ~~out~~"


def rows(memo):
    return list(csv.DictReader(io.StringIO(memo.decode("utf-8-sig"), newline="")))


def words(memo, format):
    if format == "docx":
        return "\n".join(each.text for each in docx.Document(io.BytesIO(memo)).paragraphs)
    if format == "csv":
        return "\n".join(cell for row in rows(memo) for pair in row.items() for cell in pair)
    blocks = MarkdownIt("js-default", {"html": True}).parse(memo.decode())
    inline = [block.children for block in blocks if block.type == "inline"]
    return "\n".join("".join(t.content for t in line if t.type == "text") for line in inline)


@pytest.mark.parametrize("format", ["docx", "md", "csv"])
def test_what_a_memo_holds(invented, format):
    memo = invented.memo(
        IDS, format, "He was his own bailiff", provisions=["420 IPC"], after="1990-01-01"
    )
    text = words(memo, format)
    for expected in (
        "Lodger v Householder (Invented)",
        "(2004) 0 SCC 3",
        "He may not be his own bailiff.",
        "as in this copy",
        "was wrongly decided and is hereby overruled",
        "Section 6, Specific Relief Act, 1963",
        "Section 318(4), Bharatiya Nyaya Sanhita, 2023",
        "18 judgments",
        "on or after 1 January 1990",
    ):
        assert expected in text
    assert "good law" not in text


def test_every_case_is_quoted_word_for_word(invented):
    texts = {each.id: each.text for each in invented.documents("cases")}
    found = rows(invented.memo(list(texts), "csv"))
    assert {row["id"] for row in found} == set(texts)
    assert all(row["quotation"] and row["quotation"] in texts[row["id"]] for row in found)


def test_the_courts_words_are_preferred_to_counsels(holding):
    plea, ruling = "Counsel submitted that the ferry toll was lawful.", "We find the toll unlawful."
    collection = holding(alpha=("Alpha v Beta", "1 May 1990", plea, ruling))
    for situation in ("ferry toll", "ferry"):
        [row] = rows(collection.memo(["alpha"], "csv", situation))
        assert row["quotation"] == ruling


def test_chosen_passages(invented):
    last = invented.show("invented-tenant").paragraphs[-1]
    chosen = {"invented-tenant": ["his own bailiff", (last.start, last.end)]}
    found = rows(invented.memo(["invented-tenant"], "csv", passages=chosen))
    assert [(row["paragraph (as in this copy)"], row["quotation"]) for row in found] == [
        ("3", "his own bailiff"),
        ("5", last.text),
    ]


def test_part_of_a_sentence_or_a_statute(invented):
    chosen = {"invented-tenant": ["his own bailiff"], "invented-ipc-498a": ["unlawful demand"]}
    lines = words(invented.memo(list(chosen), "md", passages=chosen), "md").split("\n")
    assert {"… his own bailiff …", "unlawful demand"} <= set(lines)


@pytest.mark.parametrize("chosen", ["her own bailiff", "", (5, 5), (-1, 9), (0, 10**6)])
def test_a_passage_that_is_not_there_is_refused(invented, chosen):
    with pytest.raises(UsageError):
        invented.memo(["invented-tenant"], "md", passages={"invented-tenant": [chosen]})


def test_text_stays_text(holding):
    collection = holding(alpha=("Alpha v Beta", "1 May 1990", MARKUP))
    chosen = {"alpha": [MARKUP]}
    lines = ["# one", "- two", "3. three", "<script>", "===", MARKUP]
    memo = collection.memo(["alpha"], "md", "\n".join(lines), chosen, title="A # *b* #")
    assert {*lines, "A # *b* #"} <= set(words(memo, "md").split("\n"))
    assert rows(collection.memo(["alpha"], "csv", None, chosen))[0]["quotation"] == f"'{MARKUP}"
    memo = collection.memo(["alpha"], "docx", "a\0b\x1bc\udc80d\uffffe", chosen, title="\x07x")
    assert {"a b c d e", MARKUP} <= set(words(memo, "docx").split("\n"))


def test_bad_requests(invented):
    with pytest.raises(NotFoundError):
        invented.memo(["nothing"])
    with pytest.raises(UsageError):
        invented.memo([])
    with pytest.raises(UsageError):
        invented.memo(IDS, "pdf")


@pytest.mark.parametrize("format", ["docx", "md", "csv"])
def test_no_character_reorders_a_memo(tmp_path, format):
    write(tmp_path / "files", odd=judgment("Alpha v Beta", "1 May 2001", "The toll was refused."))
    (tmp_path / "m.csv").write_text("id,title\nodd,Alpha\u202e321\u2067 v Beta\n", "utf-8")
    collection = Collection(tmp_path / "collection")
    collection.add(tmp_path / "files", metadata=tmp_path / "m.csv")
    text = words(collection.memo(["odd"], format), format)
    assert "Alpha 321" in text and not {"\u202e", "\u2067"} & set(text)
