from datetime import date

import openpyxl
import pytest
from office import saved_by_libreoffice

from nazeer.errors import ReadError
from nazeer.read.sources.metadata import read_metadata


def saved(path, *sheets):
    book = openpyxl.Workbook(write_only=True)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def test_a_workbook_from_libreoffice_gives_what_its_csv_does(tmp_path):
    table = tmp_path / "m.csv"
    table.write_text(
        'Cases\n\nID,Case Title,Date\n7,"A, “B” v C",1971-03-25\nx,,25/03/1971\n', "utf-8"
    )
    for path in (table, saved_by_libreoffice(table, "xlsx")):
        metadata = read_metadata(path)
        assert metadata.fields_for("7", "7") == {"title": "A, “B” v C", "date": "1971-03-25"}
        assert metadata.fields_for("x", "x") == {"date": "1971-03-25"}


def test_the_table_may_be_on_a_later_sheet_and_a_fault_names_its_row(tmp_path):
    rows = [[], [None, "id", "date"], [None, 7, date(1971, 2, 1)]]
    metadata = read_metadata(saved(tmp_path / "m.xlsx", [["Notes"]], rows))
    assert (metadata.fields_for("7", "7"), metadata.take_doubt()) == ({"date": "1971-02-01"}, "")
    with pytest.raises(ReadError, match="line 4: '1971' is not a full date"):
        read_metadata(saved(tmp_path / "m.xlsx", [*rows, [None, 8, 1971]]))


def test_dates_that_excel_may_have_swapped_are_refused(tmp_path):
    rows = [["id", "date"], [7, date(1971, 1, 2)], [8, "25/03/1971"]]
    with pytest.raises(ReadError, match="swapped"):
        read_metadata(saved(tmp_path / "m.xlsx", rows))


def test_another_file_under_its_name(tmp_path):
    (tmp_path / "m.xlsx").write_text("id,date")
    with pytest.raises(ReadError, match=r"m\.xlsx: not an Excel"):
        read_metadata(tmp_path / "m.xlsx")
