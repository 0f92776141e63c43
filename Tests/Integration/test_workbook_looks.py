"""A saved workbook looks like the table that was displayed."""

import json
import zipfile

import openpyxl
import pytest

CODE = """table "team,score,joined\\nA,1.50,2024-01-31\\nA,2.25,2024-02-01\\nA,9.00,2024-02-02"
| derive third = score * 10 / 7 | group team | total score = mean(score * 1.1 / 7)
| format third as heat | column score, under: "A rather long heading" | save "t.xlsx" """


def test_floats_dates_shades_and_titles_are_as_displayed(rowan, tmp_path):
    rowan("-e", CODE)
    sheet = openpyxl.load_workbook(tmp_path / "t.xlsx").active
    assert [sheet["B1"].value, sheet["B2"].value] == ["A rather long heading", "score"]
    assert sheet.column_dimensions["B"].width > len(sheet["B1"].value)
    assert sheet["B3"].number_format.startswith("#,##0.00")
    assert sheet["D4"].number_format == "#,##0.00"
    assert sheet["D4"].value == 15 / 7
    assert sheet["C4"].alignment.horizontal == sheet["C2"].alignment.horizontal == "left"
    palest, _, darkest = (sheet[f"D{row}"].fill.fgColor.rgb[-6:] for row in (4, 5, 6))
    assert int(darkest[:2], 16) < int(palest[:2], 16) < 255


UNDER = """table [{id: 1, price: 2.5, paid: true, note: "a", size: 3}, {id: 2, price: 4.0}]"""


def test_under_is_a_merged_heading_above_the_filter_buttons(rowan, tmp_path):
    rowan("-e", UNDER + ' | column price, paid, under: "=Payment" | save "t.xlsx"')
    sheet = openpyxl.load_workbook(tmp_path / "t.xlsx").active
    assert [str(cells) for cells in sheet.merged_cells.ranges] == ["B1:C1"]
    assert (sheet["B1"].value, sheet["B1"].data_type) == ("=Payment", "s")
    assert [cell.value for cell in sheet[2]] == ["id", "price", "paid", "note", "size"]
    assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("A3", "A2:E4")


@pytest.mark.parametrize(
    "columns, options, names",
    [
        ("price, paid", "", "id,Pay price,Pay paid,note,size"),
        ("price", "", "id,Pay price,paid,note,size"),
        ("id, note", ", types: {`Pay note`: text}", "Pay id,price,paid,Pay note,size"),
        ("price, paid", ", skip: 1", "id,price,paid,note,size"),
    ],
)
def test_each_sheet_loads_with_its_own_header(rowan, columns, options, names):
    rowan(
        "-e",
        f"""{UNDER} | save "t.xlsx", sheet: "Plain"
        | column {columns}, under: "Pay" | save "t.xlsx", sheet: "Under"
        range 1..2 | save "t.xlsx", sheet: "Later" """,
    )

    def loaded(sheet):
        result = rowan("-e", f'load "t.xlsx", sheet: {sheet}', "--format", "csv")
        assert result.stderr == ""
        return result.stdout.splitlines()

    plain = loaded('"Plain"')
    assert plain[0] == "id,price,paid,note,size"
    assert loaded('"Under"' + options) == [names, *plain[1:]]


def test_the_manifest_says_its_version(rowan, tmp_path):
    rowan("-e", f'{UNDER} | save "t.xlsx"')
    with zipfile.ZipFile(tmp_path / "t.xlsx") as archive:
        assert json.loads(archive.read("rowan/workbook.json"))["version"] == 3


def test_rows_are_in_the_order_that_a_layout_file_displays(rowan, tmp_path):
    layout = {"version": 1, "sort": [{"column": "n", "descending": True}]}
    (tmp_path / "layout.json").write_text(json.dumps(layout))
    rowan("-e", 'range 1..2 | layout "layout.json" | save "t.xlsx"')
    assert list(openpyxl.load_workbook(tmp_path / "t.xlsx").active.values) == [("n",), (2,), (1,)]
