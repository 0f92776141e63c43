"""Footnotes and bars in workbooks, `save … by`, and charts wherever the rows are."""

import json
import re

import numpy as np
import openpyxl
import pytest
from live import Table
from loading_support import load

SALES = 'table {item: ["tea", "jam", "oil"], sold: [5, -2, 9], trend: [[1, 2], [3, null, 1], []]}'
AWKWARD = [
    "../x",
    "a/b",
    "a_b",
    "",
    None,
    "null",
    "North",
    "north",
    "..",
    "~",
    "CON",
    "é",
    "e\u0301",
    "'q'",
    "x" * 300,
    "x" * 301,
    "a\nb",
]
GROUPS = f"table {{k: {json.dumps(AWKWARD)}}} | derive n = row_number()"


def test_a_workbook_has_footnotes_bars_and_print_settings(rowan, tmp_path):
    steps = """| drop trend | format sold as bar | footnote sold, "Units" | footnote "Made up"
        | footnote item where sold < 0, "Recalled" | save "a.xlsx";"""
    rowan("-e", SALES + steps)
    rowan("-e", 'range 1..2 | save "a.xlsx", sheet: "More";')
    sheet = openpyxl.load_workbook(tmp_path / "a.xlsx").active
    assert [cell.value for cell in sheet["A"]][4:] == [None, "¹ Units", "² Recalled", "Made up"]
    assert (sheet["B1"].number_format, sheet["A3"].number_format) == ('@"¹"', '@"²"')
    [(cells, [rule])] = [(str(found.sqref), found.rules) for found in sheet.conditional_formatting]
    assert (cells, rule.type) == ("B2:B4", "dataBar")
    assert sheet.print_title_rows == "$1:$1" and sheet.sheet_properties.pageSetUpPr.fitToPage
    found = load(rowan, "a.xlsx")
    assert (found.columns, found.rows) == (["item", "sold"], [["tea", 5], ["jam", -2], ["oil", 9]])


def test_a_text_format_on_numbers_gets_a_note(rowan):
    assert "`pattern" in rowan(
        "-e", 'range 1..2 | format n as f"({n})" | save "a.xlsx";'
    ).stderr.replace("format … as ", "")


def test_the_interactive_table_has_sparklines_and_footnotes(rowan, tmp_path, page):
    rowan(
        "-e",
        SALES + '| format trend as sparkline | footnote sold where sold < 0, "<b>"',
        "-e",
        '| style report | save "a.html";',
    )
    page.goto((tmp_path / "a.html").as_uri())
    table = Table(page.locator(".rowan-table")).drawn()
    assert table.column("sold") == ["5", "-2¹", "9"] and table.status.inner_text() == "¹ <b>"
    assert table.grid.locator(".spark path").nth(2).get_attribute("d").count("M") == 2


def test_each_group_gets_a_safe_file_of_its_own(rowan, tmp_path):
    (tmp_path / "out").mkdir()
    for template in ["{k}.csv", "{k}/a.csv"]:
        rowan("-e", f'{GROUPS} | save f"{template}" by k;', cwd=tmp_path / "out")
    assert [path.name for path in tmp_path.iterdir()] == ["out"]
    for pattern in ["*.csv", "*/a.csv"]:
        files = list((tmp_path / "out").glob(pattern))
        assert len({str(path).casefold() for path in files}) == len(AWKWARD)
        assert sorted(
            load(rowan, path, ", types: {n: integer}").rows[0][1] for path in files
        ) == list(range(1, len(AWKWARD) + 1))
    assert load(rowan, "out/a_b.csv").rows == [["a_b", 3]]


def test_each_group_gets_a_sheet_of_its_own(rowan, tmp_path):
    rowan(
        "-e",
        f'{GROUPS} | save "a.xlsx" by k, sheet: k;',
    )
    book = openpyxl.load_workbook(tmp_path / "a.xlsx")
    assert len({name.casefold() for name in book.sheetnames}) == len(AWKWARD)
    assert sorted(sheet["B2"].value for sheet in book) == list(range(1, len(AWKWARD) + 1))


def test_each_group_gets_its_own_caption(rowan, tmp_path):
    table = 'table {k: ["<b>", "=x"], n: [1, 2]} | caption "All"'
    rowan("-e", table + ' | save "a.xlsx" by k, sheet: k, caption: f"Sales of {k}";')
    book = openpyxl.load_workbook(tmp_path / "a.xlsx")
    assert [sheet.oddHeader.center.text for sheet in book] == ["Sales of <b>", "Sales of =x"]
    shown = rowan("-e", table + ' | save "a.md", caption: "One"').stdout
    assert "**One**" in (tmp_path / "a.md").read_text() and shown.startswith("All")
    refusal = rowan("-e", table + ' | save "a.csv", caption: "One"', status=1).stderr
    assert "CSV has no place for a caption" in refusal


def test_a_failure_says_which_files_were_written(rowan, tmp_path):
    (tmp_path / "p-3.csv").mkdir()
    said = rowan("-e", 'range 1..4 | save f"p-{n}.csv" by n', status=1).stderr
    assert '"p-3.csv"' in said and 'already written: "p-1.csv" and "p-2.csv"' in said
    assert "same file" in rowan("-e", 'range 1..4 | save "all.csv" by n', status=1).stderr
    assert not (tmp_path / "all.csv").exists()


def svg_of(rowan, folder, code):
    rowan("-e", code + ' | save "c.svg"')
    return (folder / "c.svg").read_text()


def tips(svg):
    return re.findall(r"<title>(.*?)</title>", svg)[1:]


ROWS = """range 1..{} | derive k = if(n % 9 == 0, null, f"k{{n * 7 % 5}}"),
    c = n % 2 == 0, f = n % 3,
    day = date("2024-01-01") + days(n % 2500), at = in_zone(datetime(n * 999, unit: "s"), "UTC"),
    v = if(n % 11 == 0, null, (n * 7919 % 1009) / 4 + if(n % 97 == 0, 900, 0))"""


@pytest.mark.parametrize("count", [150, 120_000])
def test_charts_are_the_same_in_memory_and_on_engines(rowan, tmp_path, postgresql, count):
    rowan("-e", ROWS.format(count) + ' | save "t.parquet" | save "t.csv";')
    postgresql.psql(
        f"CREATE TABLE chart{count} (n int PRIMARY KEY, k text, c bool, f int, "
        f"day date, at timestamptz, v float8);\n"
        f"\\copy chart{count} FROM '{tmp_path}/t.csv' CSV HEADER"
    )
    charts = [
        "bar k, mean(v), color: c, facet: f",
        "bar n, v",
        "line at, v, color: c",
        "line k, v",
        "scatter n, v, size: f, label: k, log: y",
        "histogram day, facet: c",
        "box k, v, color: c",
        "area day, v, color: f",
    ]
    sources = [
        'load "t.parquet"',
        'scan "t.parquet"',
        f'connect "{postgresql.address()}", table: "chart{count}"',
    ]
    drawn = []
    for source in sources:
        lines = [f't | chart {chart} | save "{number}.svg"' for number, chart in enumerate(charts)]
        rowan("-e", "\n".join([f"t = {source}", *lines]))
        drawn.append([(tmp_path / f"{number}.svg").read_text() for number in range(len(charts))])
    for chart, memory, *engines in zip(charts, *drawn, strict=True):
        for svg in engines:
            assert re.findall(r">([^<]+)</", svg) == re.findall(r">([^<]+)</", memory), chart
            assert svg.count("<path") == memory.count("<path"), chart


def test_a_box_has_numpys_quartiles(rowan, tmp_path):
    values = [1, 2, 4, 4, 7, 9, 12, 40]
    low, median, high = np.percentile(values, [25, 50, 75])
    [tip] = tips(svg_of(rowan, tmp_path, f"table {{v: {values}}} | chart box v"))
    assert [float(n) for n in re.findall(r"[\d.]+", tip)] == [median, low, high, 1, 12, 8]


def test_a_chart_follows_the_totals_that_it_names(rowan, tmp_path):
    table = 'table {k: ["a", "b", "b", "c", "d"], v: [1, 2, 6, 3, 2]} | group k'
    steps = "| total v = mean(v), part = share(sum(v)) | sort v desc | top 2"
    assert tips(svg_of(rowan, tmp_path, f"{table} {steps} | chart bar k, v")) == [
        "b: 4.00",
        "c: 3.00",
        "Other: 1.50",
    ]
    assert (
        tips(
            svg_of(rowan, tmp_path, f"{table} {steps} | format part as percent | chart bar k, part")
        )[0]
        == "b: 57%"
    )


@pytest.mark.parametrize(
    "steps",
    [
        'chart bar month = truncate(day, "month")',
        'derive month = truncate(day, "month") | count by month | chart bar month, count',
        'derive month = truncate(day, "month") | chart bar month',
        'group month = truncate(day, "month") | total count = count() | chart bar month, count',
    ],
)
def test_bars_of_months_are_named_as_months(rowan, tmp_path, steps):
    days = 'range 0..40 | derive day = date("2024-01-01") + days(n)'
    assert tips(svg_of(rowan, tmp_path, f"{days} | {steps}")) == ["Jan 2024: 31", "Feb 2024: 10"]


def test_a_histogram_in_text_keeps_both_ends_of_its_ranges(rowan):
    times = 'range 0..99 | derive at = datetime("2024-01-01 08:00") + minutes(7 * n)'
    shown = rowan("-e", f"set width: 80; {times} | chart histogram at").stdout
    assert "│█" in shown and "…" not in shown


def test_a_flat_series_gets_a_note_and_its_remedy_works(rowan):
    table = "range 1..9 | derive big = n * 1000, small = n"
    assert "`facet: name`" in rowan("-e", table + " | chart line n, big, small").stderr
    result = rowan("-e", table + " | unpivot big, small | chart line n, value, facet: name")
    assert result.stderr == "" and "Each panel has its own scale" in result.stdout


def test_in_a_notebook_a_chart_has_tooltips_and_the_pages_colour(kernel, page):
    html = kernel.execute('range 1..2 | chart scatter n, n2 = n * 2, title: "</script>T"').bundles[
        0
    ]["text/html"]
    page.set_content(f'<div style="color: rgb(1, 2, 3)">{html}</div>')
    assert page.locator("path > title").all_text_contents() == ["1: 2", "2: 4"]
    assert (
        page.locator("text").first.evaluate("(text) => getComputedStyle(text).fill")
        == "rgb(1, 2, 3)"
    )


def test_footnotes_shared_scales_and_the_report_style_in_plain_text(rowan):
    code = """table {k: ["a", "a", "b"], q1: [1, 5, 9], q2: [10, 50, 90], compact: ["x", "y", "z"]}
        | format q1..q2 as heat, shared: true | format k as compact | hide compact"""
    lines = rowan("-e", code).stdout.splitlines()[3:6]
    assert [" ".join(line.split()) for line in lines] == ["x 1 · 10 ·", "y 5 · 50 ▒", "z 9 · 90 █"]

    code = """table {k: ["a", "a", "b"], v: [1, 5, 9]} | group k | total v = sum(v) | sort v desc
        | collapse all | footnote v where v > 10, "All" | footnote k, "Key"
        | footnote v where v < 0, "Marks nothing" | footnote "Made up" | style report"""
    words = [word for word in rowan("-e", code).stdout.split() if "─" not in word]
    assert " ".join(words) == "k¹ v b 9 a 6 Total 15² ¹ Key ² All Made up"
