import csv
import io

import docx
import pytest
from markdown_it import MarkdownIt
from office import opened_in_libreoffice
from writing import judgment, write

from nazeer import Collection
from nazeer.errors import NotFoundError, UsageError

IDS = ["invented-lodger", "invented-tenant", "invented-sra-6"]
MARKUP = "=SUM(A1) <b>bold</b> *star* _line_ `code` [link](x) &amp; \\ # | ~~out~~"


def rows(memo):
    return list(csv.DictReader(io.StringIO(memo.decode("utf-8-sig"), newline="")))


def words(memo, format):
    if format == "docx":
        return "\n".join(
            each.text for each in docx.Document(io.BytesIO(memo)).element.xpath("//w:p")
        )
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
        "Lodger v. Householder (Invented)",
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
    assert "good law" not in text and "invented-" not in text


def test_every_case_is_quoted_word_for_word(invented):
    texts = {each.id: each.text for each in invented.documents("cases")}
    found = rows(invented.memo(list(texts), "csv"))
    by_number = {str(number): text for number, text in enumerate(texts.values(), 1)}
    assert {row["number"] for row in found} == set(by_number)
    assert all(row["quotation"] and row["quotation"] in by_number[row["number"]] for row in found)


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


RULE = "a ferryman may not seize a cart for a toll unless a statute clearly gives him that power"
CITING = f"In Omega v. Ferry Board, (1960) 0 SCC 9, this Court held that {RULE}."


@pytest.fixture
def cited(holding):
    collection = holding(
        alpha=("ALPHA & ORS. vs THE STATE (NCT OF DELHI)", "1 May 1990", "Heard.", CITING)
    )
    return collection, collection.lookup("Omega v Ferry Board").authorities[0].key


@pytest.mark.parametrize("format", ["docx", "md", "csv"])
def test_a_case_without_text_is_known_by_what_courts_say_of_it(cited, format):
    collection, key = cited
    text = words(collection.memo([key], format, "toll", notes={key: "Our best case."}), format)
    for expected in ("Omega v. Ferry Board", "(1960) 0 SCC 9", "is not in the collection", RULE):
        assert expected in text
    assert "Alpha v. State (NCT of Delhi)" in text and "Our best case." in text
    assert "none found" in text.lower() and key not in text


def test_chosen_words_of_a_case_without_text_must_be_a_citing_courts(cited):
    collection, key = cited
    [row] = rows(collection.memo([key], "csv", passages={key: ["seize a cart"]}))
    assert (row["quotation"], row["paragraph (as in this copy)"]) == ("seize a cart", "2")
    for wrong in ("seize a boat", (0, 9)):
        with pytest.raises(UsageError):
            collection.memo([key], "csv", passages={key: [wrong]})


def test_a_stored_case_is_listed_once_by_its_key_or_its_id(invented):
    key = invented.show("invented-tenant").key
    alone = invented.memo(["invented-tenant"], "md")
    assert invented.memo([key], "md") == invented.memo([key, "invented-tenant"], "md") == alone


def test_the_table_of_authorities(invented):
    memo = invented.memo(IDS, passages={"invented-tenant": ["bailiff"], "invented-lodger": []})
    [table] = docx.Document(io.BytesIO(memo)).tables
    _, lodger, tenant, statute = ([cell.text for cell in row.cells] for row in table.rows)
    assert (lodger[4], lodger[5]) == ("", "Overruled")
    assert tenant[:3] == ["2", "Tenant v. Landlord (Invented)", "(2004) 0 SCC 3"]
    assert tenant[4:] == ["para 3", "None found"]
    assert statute[1] == "Section 6, Specific Relief Act, 1963"


def test_the_holding_is_labelled_and_no_passage_means_none(invented):
    assert "The holding." in invented.memo(["invented-tenant"], "md").decode()
    memo = invented.memo(["invented-tenant"], "md", "bailiff", {"invented-tenant": []}).decode()
    assert "\n> " not in memo


def test_a_passage_is_copied_with_its_citation(invented, cited):
    assert invented.with_citation("invented-tenant", "He may not be his own bailiff.") == (
        "“He may not be his own bailiff.”\nTenant v. Landlord (Invented), (2004) 0 SCC 3, para 3"
    )
    last = invented.show("invented-lodger").paragraphs[-1]
    assert "overruled)" in invented.with_citation("invented-lodger", (last.start, last.end))
    collection, key = cited
    assert collection.with_citation(key, "seize a cart").startswith(
        "“… seize a cart …”\nAlpha v. State (NCT of Delhi), Supreme Court of India, 1 May 1990"
    )


def test_libreoffice_opens_the_word_file_and_the_csv(invented, tmp_path):
    notes = {"invented-tenant": "=1+1"}
    (tmp_path / "note.docx").write_bytes(invented.memo(IDS, "docx", "किराया"))
    (tmp_path / "rows.csv").write_bytes(invented.memo(IDS, "csv", notes=notes))
    page = opened_in_libreoffice(tmp_path / "note.docx", "fodt")
    assert "<table:table-header-rows>" in page and "(2004) 0 SCC 3" in page and "किराया" in page
    sheet = opened_in_libreoffice(tmp_path / "rows.csv", "fods")
    assert "=1+1" in sheet and "table:formula=" not in sheet and "“" in sheet
