import csv
import datetime
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from derive.errors import InputError
from derive.tables import read_table, reading, workbook, write_table

ROWS = [["student", "q1"], ["élève-1", "(1,5; 2)"], ["s02", "x+1"]]


def cells(path, **options):
    return [row.cells for row in read_table(path, **options)]


def saved(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        'student,q1\nélève-1,"(1,5; 2)"\ns02,x+1',
        'student;q1\r\n\r\nélève-1;"(1,5; 2)"\r\n;\r\ns02;x+1\r\n',
        "student\tq1\rélève-1\t(1,5; 2)\rs02\tx+1\r",
        'sep=;\nstudent;q1\nélève-1;"(1,5; 2)"\ns02;x+1\n',
        '"student" , "q1"\n élève-1 , "(1,5; 2)" \ns02,\u00a0x+1\n',
    ],
)
def test_every_way_of_saving_reads_alike(tmp_path, text, encoding):
    (tmp_path / "a.csv").write_bytes(text.encode(encoding))
    assert cells(tmp_path / "a.csv") == ROWS


def test_decimal_commas_do_not_pass_for_separators(tmp_path):
    (tmp_path / "a.csv").write_text("1,5;2,5;1\n0,5;1,5;-1\n")
    assert cells(tmp_path / "a.csv") == [["1,5", "2,5", "1"], ["0,5", "1,5", "-1"]]


def test_rows_keep_the_line_that_an_editor_shows(tmp_path):
    (tmp_path / "a.csv").write_text('a,b\n\n1,"x\ny"\n2,z\n')
    assert [row.line for row in read_table(tmp_path / "a.csv")] == [1, 3, 5]


@pytest.mark.parametrize("rest", ["s2,x\n", 's2,"(3,4)"\n'])
def test_an_open_quote_is_named_and_swallows_nothing(tmp_path, rest):
    (tmp_path / "a.csv").write_text(f'student,q\ns1,"(1,2)\n{rest}')
    with pytest.raises(InputError, match=r"a\.csv:2: a quotation mark"):
        cells(tmp_path / "a.csv")


@pytest.mark.parametrize("ending", [".csv", ".tsv", ".xlsx"])
@settings(max_examples=25)
@given(st.lists(st.text("=+-@'\",;/ \n\t1.xσ‖", max_size=6).map(str.strip), max_size=20))
def test_what_is_written_reads_back(tmp_path_factory, ending, answers):
    path = tmp_path_factory.mktemp("table") / f"a{ending}"
    rows = [[f"s{n}", answer, "end"] for n, answer in enumerate(answers)]
    write_table(path, ["student", "answer", "note"], rows)
    assert cells(path) == [["student", "answer", "note"], *rows]


def test_typed_text_never_runs_as_a_formula(tmp_path):
    row = ["=1+1", "-x+1", "+x", "@a", "-9", -9]
    write_table(tmp_path / "a.csv", list("abcdef"), [row])
    with (tmp_path / "a.csv").open(newline="") as file:
        assert list(csv.reader(file))[1] == ["'=1+1", "'-x+1", "'+x", "'@a", "-9", "-9"]
    write_table(tmp_path / "a.xlsx", list("abcdefg"), [[*row, "\x1b[2J"]])
    written = openpyxl.load_workbook(tmp_path / "a.xlsx").active[2]
    assert "".join(cell.data_type for cell in written) == "sssssns"


def test_workbook_cells_read_as_they_were_typed(tmp_path):
    path = saved(tmp_path / "a.xlsx", Data=[[0.1 + 0.2, 3.0, datetime.date(2026, 1, 2), "=-x+1"]])
    book = openpyxl.load_workbook(path)
    book.active.cell(1, 5, 1 / 3).number_format = "# ?/?"
    book.save(path)
    assert cells(path, formulas=True) == [["0.3", "3", "2026-01-02", "=-x+1", "1/3"]]


def test_the_sheet_with_the_table_is_read_and_two_need_a_choice(tmp_path):
    assert cells(saved(tmp_path / "a.xlsx", Cover=[["Week 3"]], Data=ROWS)) == ROWS
    both = saved(tmp_path / "b.xlsx", Old=[[1, 2], [3, 4]], New=ROWS)
    assert cells(both, sheet="new") == ROWS
    with pytest.raises(InputError, match="'Old', 'New' with --sheet"):
        cells(both)


def test_damaged_and_foreign_files_are_refused(tmp_path):
    (tmp_path / "text.xlsx").write_text("a,b\n")
    with zipfile.ZipFile(tmp_path / "archive.xlsx", "w") as archive:
        archive.writestr("notes.txt", "a")
    for name in ["text.xlsx", "archive.xlsx", "other.ods"]:
        with pytest.raises(InputError, match="xlsx or CSV"):
            cells(tmp_path / name)


@pytest.mark.parametrize(
    ("module", "limit"),
    [(reading, "FILE_LIMIT"), (reading, "CELL_LIMIT"), (workbook, "UNPACKED_LIMIT")],
)
def test_limits(tmp_path, monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 5)
    with pytest.raises(InputError, match="the limit"):
        cells(saved(tmp_path / "a.xlsx", Data=ROWS))


@pytest.mark.parametrize("formulas", [False, True])
def test_a_sheet_keeps_its_lines_its_columns_and_its_errors(tmp_path, formulas):
    path = saved(
        tmp_path / "a.xlsx", Empty=[], Data=[[], [], [None, "a", "b"], [], [None, 1, "#N/A"]]
    )
    rows = [(row.line, row.cells) for row in read_table(path, formulas=formulas)]
    assert rows == [(3, ["", "a", "b"]), (5, ["", "1", "#N/A"])]
    assert cells(path, sheet="Empty", formulas=formulas) == []
