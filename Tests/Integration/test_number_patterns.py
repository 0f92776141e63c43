"""Formats that a workbook has too show the same text in Rowan and in LibreOffice."""

import csv
import json
import random

import openpyxl
import pytest
from bs4 import BeautifulSoup
from support import convert

AS_SHOWN = "csv:Text - txt - csv (StarCalc):44,34,76,,1033,false,true,true"
# None is a half only as a percentage: LibreOffice multiplies in binary, and shows 9.995 as 999%.
VALUES = (
    "0 1 -1 0.5 -0.004 0.045 9.9951 12.3 -1234.5 999.999 1000 1234567.891 -98765432100 0.000001"
)


def random_pattern(chance):
    def section():
        whole = chance.choice(["0", "#", "#,##0", "#,###", "000", "0,000", "??0", "000-00", "0"])
        decimals = chance.choice(["", "", ".0", ".00", ".0#", ".##", ".0??", ".000"])
        ending = chance.choice(["", "", "", "%", ",", ",,", "E+00" if whole == "0" else ""])
        before, after = chance.choice(
            [
                ("", ""),
                ("", ""),
                ("(", ")"),
                ("$", "_)"),
                ("[Red]-", ""),
                ("", '" kg;"'),
                ("[$€-407] ", r"\x"),
                ("+", ""),
            ]
        )
        # LibreOffice misreads these: it drops a digit of the exponent, or does not multiply.
        if ending == "E+00" and after == "_)" or "[$" in before and ending in ("%", "E+00"):
            return section()
        return before + whole + decimals + ending + after

    zero = chance.choice([section(), "-", '"nil"', ""])
    return ";".join([section(), section(), zero][: chance.randint(1, 3)])


def both_renderings(rowan, folder, formats, values=VALUES, more=""):
    columns = ", ".join(f"c{number} = v" for number in range(len(formats)))
    steps = " ".join(f"| format c{number} as {format}" for number, format in enumerate(formats))
    code = f"table {{v: [{', '.join(values.split())}]}} | select {columns} {steps} {more}"
    rowan("-e", f'set interactive: false\n{code} | save "a.xlsx";')
    sheet = openpyxl.load_workbook(folder / "a.xlsx").active
    count = len(values.split())
    assert all(cell.data_type == "n" for row in list(sheet.rows)[1 : count + 1] for cell in row)
    convert(folder / "a.xlsx", AS_SHOWN, folder)
    with open(folder / "a.csv", newline="") as file:
        theirs = list(csv.reader(file))[1 : count + 1]
    text = rowan("-e", code, "--format", "html").stdout
    snapshot = json.loads(BeautifulSoup(text, "html.parser").find("script").text)
    ours = [
        [c if isinstance(c, str) else c["text"] + c.get("marks", "") for c in row["cells"]]
        for row in snapshot["rows"]
    ]
    return ours, theirs


def differences(formats, ours, theirs):
    # LibreOffice's `?` is a space as wide as a digit.
    return [
        (format, mine, other)
        for row, others in zip(ours, theirs, strict=True)
        for format, mine, other in zip(formats, row, others, strict=True)
        if mine != other.replace("\u2007", " ")
    ]


def test_random_patterns_agree_with_libreoffice(rowan, tmp_path):
    chance = random.Random(22)
    patterns = ["#,##0;(#,##0);-", ".00"] + [random_pattern(chance) for _ in range(300)]
    formats = [f"pattern({json.dumps(pattern, ensure_ascii=False)})" for pattern in patterns]
    assert differences(formats, *both_renderings(rowan, tmp_path, formats)) == []


def test_scales_compact_numbers_and_footnotes_stay_numbers_in_a_workbook(rowan, tmp_path):
    formats = [
        "compact(1)",
        "compact(0)",
        "number(1), scale: 1000",
        'currency("USD", 1), scale: 1_000_000',
        "pattern('#,##0\" k\";(#,##0);-'), scale: 1000",
    ]
    more = '| footnote c0, c4 where c0 < 0, "Refunded"'
    ours, theirs = both_renderings(
        rowan, tmp_path, formats, "0 12.5 999999.0 -1234567 5500000000", more
    )
    assert differences(formats, ours, theirs) == []
    assert ours[2:4] == [
        ["1.0M", "1M", "1,000.0", "$1.0", "1,000 k"],
        ["-1.2M¹", "-1M", "-1,234.6", "-$1.2", "(1,235)¹"],
    ]


@pytest.mark.parametrize(
    "pattern",
    [
        "",
        "yyyy-mm-dd",
        "[>5]0;0",
        "# ?/?",
        '0"kg',
        "0 kg",
        "General",
        "##0.0E+0",
        "0;0;0;@;0",
        "0.0.0",
        "#.##0,00",
    ],
)
def test_what_is_not_supported_is_refused(rowan, pattern):
    code = f"range 1..2 | format n as pattern({json.dumps(pattern)})"
    assert "`pattern`" in rowan("-e", code, status=1).stderr
