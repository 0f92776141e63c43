"""`save`, checked by the programs that people hand its files to."""

import csv
import datetime as dt
import gzip
import json
import resource
import signal
import sqlite3
import subprocess
from contextlib import closing

import openpyxl
import pytest
from loading_support import limited, load
from support import TIMEOUT, convert, wait_until

SALES = r'''
table """
region,city,day,amount,part,paid,note,id
North,Oslo,2024-01-31,1200.50,0.25,true,=1+1,1
North,Bergen,2024-02-01,80.00,0.5,false,"a ""b"",
c",2
South,Rome,,19.50,,true,"",3
"""
'''
REPORT = (
    SALES
    + """| hide id | group region | total amount = sum(amount) | collapse where region == "South"
| format amount as currency("USD") | format part as percent(1) | format day as date("d MMM y")
| highlight amount where amount < 50, color: red | caption "Q1 & more"
"""
)


@pytest.mark.parametrize(
    ("name", "delimiter"), [("a.csv", ","), ("a.tsv", "\t"), ("a.csv.gz", ",")]
)
def test_python_reads_our_csv(rowan, tmp_path, name, delimiter):
    notes = rowan("-e", f'{SALES} | sort id desc | hide id | save "{name}";').stderr
    opener = gzip.open if name.endswith(".gz") else open
    with opener(tmp_path / name, "rt", newline="") as file:
        assert list(csv.reader(file, delimiter=delimiter, strict=True)) == [
            ["region", "city", "day", "amount", "part", "paid", "note"],
            ["South", "Rome", "", "19.50", "", "true", ""],
            ["North", "Bergen", "2024-02-01", "80.00", "0.50", "false", 'a "b",\nc'],
            ["North", "Oslo", "2024-01-31", "1200.50", "0.25", "true", "'=1+1"],
        ]
    assert "`raw: true`" in notes
    assert "hidden column `id`" in notes


def test_python_reads_our_json(rowan, tmp_path):
    rowan("-e", f'{SALES} | select day, amount, note | save "a.json" | save "a.jsonl";')
    records = json.loads((tmp_path / "a.json").read_text())
    assert records[2] == {"day": None, "amount": 19.5, "note": ""}
    assert list(map(json.loads, (tmp_path / "a.jsonl").read_text().splitlines())) == records


def test_sqlite_reads_our_table_and_keeps_its_others(rowan, tmp_path):
    name = 'x"; drop table sales; --'
    rowan("-e", f'{SALES} | save "sales.db"; range 1..9 | save "sales.db", table: {name!r};')
    rowan("-e", f'range 1..2 | save "sales.db", table: {name!r};')
    with closing(sqlite3.connect(tmp_path / "sales.db")) as db:
        assert db.execute("select day, amount, paid, note from sales where id != 2").fetchall() == [
            ("2024-01-31", 1200.5, 1, "=1+1"),
            (None, 19.5, 1, ""),
        ]
        assert db.execute('select * from "x""; drop table sales; --"').fetchall() == [(1,), (2,)]


def test_the_workbook_has_typed_cells_formats_an_outline_and_totals(rowan, tmp_path):
    rowan("-e", f'{REPORT} | save "a.xlsx";')
    sheet = openpyxl.load_workbook(tmp_path / "a.xlsx").active
    assert list(sheet.values) == [
        ("region", "city", "day", "amount", "part", "paid", "note"),
        ("North", None, None, 1280.5, None, None, None),
        (None, "Oslo", dt.datetime(2024, 1, 31), 1200.5, 0.25, True, "=1+1"),
        (None, "Bergen", dt.datetime(2024, 2, 1), 80, 0.5, False, 'a "b",\nc'),
        ("South", None, None, 19.5, None, None, None),
        (None, "Rome", None, 19.5, None, True, ""),
        ("Total", None, None, 1300, None, None, None),
    ]
    rows = [sheet.row_dimensions[number] for number in range(2, 8)]
    assert [row.outlineLevel for row in rows] == [0, 1, 1, 0, 1, 0]
    assert [row.index for row in rows if row.hidden] == [6]
    assert [row.index for row in rows if row.collapsed] == [5]
    assert [cell.number_format for cell in sheet[3][2:5]] == ["d mmm yyyy", '"$"#,##0.00', "0.0%"]
    assert sheet["G3"].data_type == "s"
    assert sheet.freeze_panes == "A2"
    assert [sheet[cell].font.b for cell in ("A1", "D2", "D3", "D7")] == [True, True, False, True]
    assert sheet["D6"].font.color.rgb == "FFE03E3E"
    assert sheet.column_dimensions["D"].width > len("$1,300.00")


def test_libreoffice_shows_the_workbook_as_rowan_does(rowan, tmp_path):
    rowan("-e", f'{REPORT} | save "a.xlsx";')
    as_shown = "csv:Text - txt - csv (StarCalc):44,34,76,,1033,false,true,true"
    convert(tmp_path / "a.xlsx", as_shown, tmp_path)
    with open(tmp_path / "a.csv", newline="") as file:
        rows = list(csv.reader(file))
    assert rows[2] == ["", "Oslo", "31 Jan 2024", "$1,200.50", "25.0%", "TRUE", "=1+1"]
    assert rows[-1][:4] == ["Total", "", "", "$1,300.00"]


def test_sheet_adds_or_replaces_one_sheet_of_our_workbooks_only(rowan, tmp_path):
    rowan("-e", f'{REPORT} | save "a.xlsx", sheet: "R&D"; range 1..3 | save "a.xlsx", sheet: "n";')
    rowan("-e", 'range 7..7 | format n as percent(0) | save "a.xlsx", sheet: "n";')
    book = openpyxl.load_workbook(tmp_path / "a.xlsx")
    assert book.sheetnames == ["R&D", "n"]
    assert list(book["n"].values) == [("n",), (7,)]
    assert (book["n"]["A2"].number_format, book["R&D"]["E3"].number_format) == ("0%", "0.0%")

    book.save(tmp_path / "a.xlsx")
    theirs = (tmp_path / "a.xlsx").read_bytes()
    refused = rowan("-e", 'range 1..3 | save "a.xlsx", sheet: "m"', status=1)
    assert "another program" in refused.stderr
    assert (tmp_path / "a.xlsx").read_bytes() == theirs


def test_a_workbook_loads_back_without_options(rowan):
    rowan("-e", f'{SALES} | save "a.xlsx" | save "a.json";')
    loaded = load(rowan, "a.xlsx")
    assert (loaded.rows, loaded.messages) == (load(rowan, "a.json").rows, "")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("name", ["a.csv", "a.jsonl", "a.xlsx", "a.db", "a.md"])
def test_a_write_that_fails_part_way_leaves_the_old_file(rowan, tmp_path, name):
    rowan("-e", f'range 1..3 | save "{name}";')
    before = contents(tmp_path)
    code = f'range 1..30_000 | save "{name}";'
    failed = rowan("-e", code, status=1, **limited(resource.RLIMIT_FSIZE, 0.05))
    assert f'cannot save "{name}"' in failed.stderr
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ('range 1..1_048_576 | save "a.xlsx"', "a sheet holds at most 1,048,575"),
        ('table [replace(pad("", 9000), " ", "wide")] | save "a.xlsx"', "a cell's limit"),
        ('range 1..3 | save "a.xlsx", sheet: "a/b"', "cannot name a sheet"),
        ('range 1..3 | save "none/a.xlsx"', 'there is no folder "none/"'),
        ('load "a.xlsx" | head 1 | save "./a.xlsx"', "overwrite: true"),
    ],
)
def test_a_save_that_is_refused_leaves_the_old_file(rowan, tmp_path, code, cause):
    rowan("-e", 'range 1..3 | save "a.xlsx";')
    before = contents(tmp_path)
    assert cause in rowan("-e", code, status=1).stderr
    assert contents(tmp_path) == before


@pytest.mark.parametrize("name", ["a.xlsx", "a.db"])
def test_an_interrupted_save_leaves_the_old_file(rowan, rowan_path, tmp_path, name):
    rowan("-e", f'range 1..3 | save "{name}";')
    before = contents(tmp_path)
    columns = ", ".join(f"c{index} = n / 7" for index in range(30))
    code = f'range 1..1_000_000 | derive {columns} | save "{name}";'
    with subprocess.Popen([rowan_path, "-e", code], cwd=tmp_path, stderr=subprocess.PIPE) as saving:
        wait_until(lambda: len(list(tmp_path.iterdir())) > 1)
        saving.send_signal(signal.SIGINT)
        assert saving.wait(TIMEOUT) != 0
    assert contents(tmp_path) == before
