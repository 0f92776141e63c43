"""`.xls` and `.ods` files that LibreOffice wrote, against python-calamine and against xlsx."""

import datetime as dt
import random
from decimal import Decimal

import openpyxl
import pytest
from loading_support import load
from python_calamine import CalamineWorkbook
from support import convert

TEXTS = ["a", "é", "价格", "😀", "two  spaces", "tab\there", "two\nlines", "<&>", "long é " * 900]


def random_rows(chance, count):
    def row(number):
        moment = dt.datetime(1950, 1, 1) + dt.timedelta(seconds=chance.randrange(3 * 10**9))
        values = [
            chance.choice([0, 7, -(2**29), 2**29, 10**14 + number]),
            chance.randrange(-(10**6), 10**6) / 100,
            chance.choice(TEXTS) + str(number % 700),
            chance.random() < 0.5,
            moment.date(),
            moment,
            moment.time(),
            f"={number}*2",
            f'="n"&{number}',
            f"={number}>5",
        ]
        return [number] + [None if chance.random() < 0.1 else value for value in values]

    header = "id whole price text flag day moment clock doubled joined tested"
    return [header.split(), *map(row, range(count))]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """One workbook, as LibreOffice saves it in each format."""
    folder = tmp_path_factory.mktemp("spreadsheets")
    book = openpyxl.Workbook()
    for row in random_rows(random.Random(1), 1500):
        book.active.append(row)
    report = book.create_sheet("Ré port")
    lines = [["Stock, made up"], [], ["region", "item", "share"], ["North", "rake", 0.25]]
    for row in [*lines, [None, "hoe", 0.25], ["South", "pot", "=1/0"], ["South", "pot", 0.5]]:
        report.append(row)
    report.merge_cells("A4:A5")
    report["C4"].number_format = "0%"
    report.row_dimensions[7].hidden = True
    book.create_sheet("Hidden").sheet_state = "hidden"
    book.save(folder / "source.xlsx")
    for extension in ["xls", "ods", "xlsx"]:
        convert(folder / "source.xlsx", extension, folder / "saved")
    return folder / "saved"


def plain(value):
    """A value of calamine's, as Rowan's JSON has it."""
    if isinstance(value, dt.datetime | dt.date | dt.time):
        return value.isoformat()
    return Decimal(repr(value)) if isinstance(value, float) else None if value == "" else value


@pytest.mark.parametrize("extension", ["xls", "ods"])
def test_values_agree_with_calamine(rowan, folder, extension):
    path = folder / f"source.{extension}"
    header, *rows = CalamineWorkbook.from_path(path).get_sheet_by_index(0).to_python()
    found = load(rowan, path)
    assert found.columns == header and len(rows) == 1500
    for ours, theirs in zip(found.rows, rows, strict=True):
        assert ours == [plain(value) for value in theirs]


@pytest.mark.parametrize("extension", ["xls", "ods"])
@pytest.mark.parametrize(
    "options",
    ["", ', sheet: "Ré port"', ', sheet: 2, range: "A3:B5"', ", types: text", " | schema"],
)
def test_titles_merges_and_types_are_read_as_in_xlsx(rowan, folder, extension, options):
    ours, modern = (load(rowan, folder / f"source.{e}", options) for e in [extension, "xlsx"])
    assert modern.status == 0 and modern.rows
    assert (ours.columns, ours.rows) == (modern.columns, modern.rows)
    assert ours.messages.replace(f".{extension}", ".xlsx") == modern.messages


@pytest.mark.parametrize("extension", ["xls", "ods"])
def test_a_file_that_is_cut_short_is_an_error(rowan, folder, tmp_path, extension):
    whole = (folder / f"source.{extension}").read_bytes()
    for length in [100, 600, len(whole) // 2, len(whole) - 600]:
        (tmp_path / "short").write_bytes(whole[:length])
        assert load(rowan, "short").status == 1
