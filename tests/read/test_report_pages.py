from nazeer import Collection
from nazeer.read.judgment import read_judgment
from nazeer.read.report_pages import page_at


def page(word):
    return "".join(
        f"the {word} was moored at pier {n} of the ghat, where tolls are\n" for n in range(12)
    )


def test_passages_and_paragraphs_give_the_reports_page(tmp_path):
    (tmp_path / "a.txt").write_text(
        "http://JUDIS.NIC.IN\nPETITIONER:\nTENANT\nVs.\nRESPONDENT:\nLANDLORD\n"
        f"DATE OF JUDGMENT12/03/1960\nHEADNOTE:\n{page('skiff')}due.\nJUDGMENT:\n693\n"
        f"{page('barge')}due.\n694\nThe ketch sank there in the monsoon, and so much is admitted.\n"
        f"So {page('yawl')}due.\n695\n{page('dhow')}due."
    )
    collection = Collection(tmp_path / "collection")
    collection.add(tmp_path / "a.txt")
    [passage] = collection.find("ketch").cases[0].passages
    assert (passage.paragraph, passage.page) == (None, 694)
    paragraphs = collection.show("a").paragraphs
    assert [each.page for each in paragraphs if "ketch" in each.text] == [694]
    assert not any("694" in each.text for each in paragraphs)


def test_a_page_is_unknown_where_a_number_is_missing():
    pages = ((1000, 5), (3000, 6), (7000, 8))
    offsets = (10, 1000, 2999, 4000, 7500, 20_000)
    assert [page_at(pages, at) for at in offsets] == [4, 5, 5, None, 8, None]


def test_pages_that_are_marked_in_the_text():
    judgment = read_judgment("a", "The skiff PG NO 771 sank. The barge PG NO 772 floated.")
    assert page_at(judgment.pages, judgment.text.index("barge")) == 771
