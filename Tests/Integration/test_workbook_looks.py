"""A saved workbook looks like the table that was displayed."""

import openpyxl

CODE = """table "team,score,joined\\nA,1.50,2024-01-31\\nA,2.25,2024-02-01\\nA,9.00,2024-02-02"
| derive third = score * 10 / 7 | group team | total score = mean(score * 1.1 / 7)
| format third as heat | column score, under: "A rather long heading" | save "t.xlsx" """


def test_floats_dates_shades_and_titles_are_as_displayed(rowan, tmp_path):
    rowan("-e", CODE)
    sheet = openpyxl.load_workbook(tmp_path / "t.xlsx").active
    assert sheet["B1"].value == "A rather long heading score"
    assert sheet.column_dimensions["B"].width > len(sheet["B1"].value)
    assert sheet["B2"].number_format.startswith("#,##0.00")
    assert sheet["D3"].number_format == "#,##0.00"
    assert sheet["D3"].value == 15 / 7
    assert sheet["C3"].alignment.horizontal == sheet["C1"].alignment.horizontal == "left"
    palest, _, darkest = (sheet[f"D{row}"].fill.fgColor.rgb[-6:] for row in (3, 4, 5))
    assert int(darkest[:2], 16) < int(palest[:2], 16) < 255
