"""Cross-tabs as text, HTML, Markdown, LaTeX and workbooks, read back by other people's parsers."""

import json
import re

import mistune
import openpyxl
import pytest
from bs4 import BeautifulSoup
from live import Notebook, saved_cell
from playwright.sync_api import expect
from wcwidth import wcswidth

# Made up.
LEDGER = '''table """
class,account,half,month,amount
Income,Sales,H1,Jan,100
Income,Sales,H1,Mar,200
Income,Fees,H1,Jan,50
Income,Sales,H2,Jul,400
Materials,Wood,H1,Jan,-30
Materials,Wood,H2,Oct,-100
Overheads,Rent,H1,Mar,-20
"""'''
STATEMENT = f"""{LEDGER}
| group class, account | across half, month | total actual = sum(amount)
| subtotal "Profit" where class != "Overheads"
| subtotal "Margin" where class != "Overheads", over: class == "Income"
| collapse across where half == "H2" | collapse where class == "Materials"
"""
TWO_TOTALS = STATEMENT + "| total n = count()"
WIDE = "range 0..2999 | derive r = n % 3, c = n % 1000 | group r | across c | total s = sum(n)"


def text_of(rowan, code, width=200):
    return rowan("-e", f"set width: {width}; {code}").stdout.splitlines()


def header_paths(table):
    """The texts above each column, found by placing the header's cells as a browser does."""
    paths, taken = {}, set()
    for top, row in enumerate(table.select("thead tr")):
        column = 0
        for cell in row.select("th, td"):
            while (top, column) in taken:
                column += 1
            for _ in range(int(cell.get("colspan", 1))):
                taken |= {(top + down, column) for down in range(int(cell.get("rowspan", 1)))}
                paths.setdefault(column, []).extend([cell.text] if cell.text else [])
                column += 1
    return [" / ".join(paths[column]) for column in sorted(paths)]


def test_text_has_spanning_headings_and_sets_subtotals_off(rowan):
    assert text_of(rowan, STATEMENT) == [
        "actual          │ ─────── ▾ H1 ─────── │       │",
        "class › account │   Jan     Mar  Total │  ▸ H2 │ Total",
        "────────────────┼──────  ──────  ──────┼───────┼──────",
        "▾ Income        │   150     200    350 │   400 │   750",
        "├── Fees        │    50             50 │       │    50",
        "└── Sales       │   100     200    300 │   400 │   700",
        "▸ Materials     │   -30            -30 │  -100 │  -130",
        "────────────────┼──────  ──────  ──────┼───────┼──────",
        "Profit          │   120     200    320 │   300 │   620",
        "Margin          │ 80.0%  100.0%  91.4% │ 75.0% │ 82.7%",
        "────────────────┼──────  ──────  ──────┼───────┼──────",
        "▾ Overheads     │           -20    -20 │       │   -20",
        "└── Rent        │           -20    -20 │       │   -20",
        "────────────────┼──────  ──────  ──────┼───────┼──────",
        "Total           │   120     180    300 │   300 │   600",
        "7 rows in 3 groups",
    ]


def test_text_with_several_totals_has_a_row_of_titles(rowan):
    assert text_of(rowan, TWO_TOTALS + "| subtotal none")[:3] == [
        "                │ ──────────── ▾ H1 ───────────── │ ─ ▸ H2 ── │ ─ Total ─",
        "                │ ── Jan ──  ── Mar ──  ─ Total ─ │           │",
        "class › account │ actual  n  actual  n  actual  n │ actual  n │ actual  n",
    ]


@pytest.mark.parametrize("style", ["", "| style bordered", "| select rows 1 | style inset"])
def test_text_keeps_the_row_headings_and_the_grand_total(rowan, style):
    for width in (44, 61, 80):
        lines = text_of(rowan, f"{TWO_TOTALS} {style}", width)
        assert max(map(wcswidth, lines)) <= width
        [total] = [line for line in lines if line.lstrip("│ ").startswith("Total")]
        numbers = re.findall(r"\d+", total)
        assert numbers[-2:] == ["600", "7"]
        omitted = 10 - len(numbers)
        assert ("…" in total) == (omitted > 0)
        assert (lines[-1] == f"{omitted} of 10 columns left out") == (omitted > 0)


def test_a_wide_cross_tab_counts_the_columns_that_it_leaves_out(kernel):
    [bundle] = kernel.execute(f"set width: 60; {WIDE}").bundles
    *_, total, _, footer = bundle["text/plain"].splitlines()
    numbers = re.findall(r"\d+", total)
    assert [*numbers[:2], numbers[-1]] == ["3000", "3003", str(sum(range(3000)))]
    assert footer == f"{1001 - len(numbers)} of 1,001 columns left out"

    soup = BeautifulSoup(bundle["text/html"], "html.parser")
    cells = [cell.text for cell in soup.select("tfoot td")]
    assert cells[-2:] == ["…", numbers[-1]]
    assert len(header_paths(soup.table)) == 1 + len(cells) < 200
    omitted = 1001 - (len(cells) - 1)
    assert soup.select_one(".rowan-summary").text.endswith(f"{omitted} of 1,001 columns left out")


def test_html_headings_span_their_groups_of_columns(rowan):
    table = BeautifulSoup(rowan("-e", TWO_TOTALS, "--format", "html").stdout, "html.parser").table
    headings = ["▾ H1 / Jan", "▾ H1 / Mar", "▾ H1 / Total", "▸ H2", "Total"]
    columns = [f"{path} / {total}" for path in headings for total in ("actual", "n")]
    assert header_paths(table) == ["class › account", *columns]
    assert [group["span"] for group in table.select("colgroup")] == ["1", "6", "2", "2"]
    assert [cell.text for cell in table.select("[scope=colgroup]")] == ["▾ H1", "▸ H2", "Total"]
    assert not table.select("thead th:not([scope])")
    subtotals = table.select(".rowan-subtotal th[scope=row]")
    assert [cell.text for cell in subtotals] == ["Profit", "Margin"]


def test_a_key_of_numbers_is_named(rowan):
    code = "range 0..5 | derive age = n % 2 | across age | total a = sum(n), b = count()"
    table = BeautifulSoup(rowan("-e", code, "--format", "html").stdout, "html.parser").table
    assert header_paths(table)[1::2] == ["age / 0 / a", "age / 1 / a", "Total / a"]
    assert "| age 0 › a |" in rowan("-e", code, "--format", "markdown").stdout


def test_the_look_survives_the_sanitizer(kernel, lab, page):
    [bundle] = kernel.execute(STATEMENT).bundles
    notebook = Notebook(page, lab, saved_cell({"text/html": bundle["text/html"]}))
    assert not notebook.evaluate("return panel.model.cells.get(0).trusted")
    for text, weight, background in [
        ("100", "400", "rgba(0, 0, 0, 0)"),
        ("300", "700", "rgba(128, 128, 128, 0.08)"),
    ]:
        cell = page.locator(f"td:text-is('{text}')").first
        expect(cell).to_be_visible()
        expect(cell).to_have_css("font-weight", weight)
        expect(cell).to_have_css("background-color", background)
    # Both edges are measured in one step, as JupyterLab moves the table while it opens its panels.
    heading_edge, subtotal_edge = page.locator("td:text-is('300')").first.evaluate(
        """cell => [cell.closest("table").querySelector("th[scope=colgroup]"), cell]
                     .map(e => e.getBoundingClientRect().right)"""
    )
    assert heading_edge == subtotal_edge > 0
    expect(page.locator(".rowan colgroup[span='3']")).to_have_count(1)


def test_markdown_says_the_whole_path_in_each_title(rowan):
    render = mistune.create_markdown(escape=False, plugins=["table"])
    soup = BeautifulSoup(
        render(rowan("-e", TWO_TOTALS, "--format", "markdown").stdout), "html.parser"
    )
    headings = ["H1 › Jan", "H1 › Mar", "H1 › Total", "H2", "Total"]
    columns = [f"{path} › {total}" for path in headings for total in ("actual", "n")]
    assert [cell.text for cell in soup.select("th")] == ["class › account", *columns]
    sales = soup.select("tbody tr")[2]
    assert [cell.text for cell in sales.select("strong")] == ["300", "2", "400", "1", "700", "3"]


def test_latex_spans_and_rules_its_headings(rowan):
    lines = rowan("-e", TWO_TOTALS, "--format", "latex").stdout.splitlines()
    top = lines.index(r"\toprule")
    assert lines[top + 1 : top + 5] == [
        r" & \multicolumn{6}{c}{H1} & \multicolumn{2}{c}{H2} & \multicolumn{2}{c}{Total} \\",
        r"\cmidrule(lr){2-7}\cmidrule(lr){8-9}\cmidrule(lr){10-11}",
        (
            r" & \multicolumn{2}{c}{Jan} & \multicolumn{2}{c}{Mar} & \multicolumn{2}{c}{Total}"
            r" & \multicolumn{2}{l}{} & \multicolumn{2}{l}{} \\"
        ),
        r"\cmidrule(lr){2-3}\cmidrule(lr){4-5}\cmidrule(lr){6-7}",
    ]
    starts = [line.split(" &")[0] for line in lines]
    profit = starts.index(r"\textbf{Profit}")
    assert starts[profit - 1 : profit + 3 : 3] == [r"\midrule", r"\midrule"]


def test_headings_stay_text(rowan, tmp_path):
    key = "=<b>&_%|\x1b"
    code = f"table {json.dumps([{'k': key, 'j': key}])} | across k, j"
    rowan(
        "-e", code + '| save "t.html" | save "t.md" | save "t.tex" | save "t.txt" | save "t.xlsx"'
    )
    table = BeautifulSoup((tmp_path / "t.html").read_text(), "html.parser").table
    assert header_paths(table)[1] == "▾ =<b>&_%|␛ / =<b>&_%|␛"
    assert r"=&lt;b&gt;&amp;\_%\|␛ › Total" in (tmp_path / "t.md").read_text()
    assert r"{=\textless{}b\textgreater{}\&\_\%\textbar{}?}" in (tmp_path / "t.tex").read_text()
    assert "\x1b" not in (tmp_path / "t.txt").read_text()
    assert openpyxl.load_workbook(tmp_path / "t.xlsx").active["B1"].data_type == "s"


def test_the_preview_of_groups_is_dim(kernel):
    def dim(code):
        [bundle] = kernel.execute(f"range 1..100 | derive k = n % 2 | group k {code}").bundles
        body = BeautifulSoup(bundle["text/html"], "html.parser").tbody
        return [span.text for span in body.select("span[style*=opacity]")]

    assert dim("| expand all, rows: 5").count("45 more") == 2
    assert {"1 – 99", "2 – 100"} <= set(dim("| collapse all, summary: true"))


def test_a_workbook_is_merged_outlined_and_frozen_both_ways(rowan, tmp_path):
    rowan("-e", STATEMENT + """| format actual as number(0) | save "t.xlsx", sheet: "Ada's" """)
    sheet = openpyxl.load_workbook(tmp_path / "t.xlsx").active
    assert sorted(map(str, sheet.merged_cells.ranges)) == ["B1:D1", "E1:G1", "H1:H2"]
    assert [sheet[cell].value for cell in ("A1", "B1", "E1", "H1")] == [
        "actual",
        "H1",
        "H2",
        "Total",
    ]
    assert [cell.value for cell in sheet[2]][1:7] == ["Jan", "Mar", "Total", "Jul", "Oct", "Total"]
    assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("B3", None)
    assert (sheet.print_title_rows, sheet.print_title_cols) == ("$1:$2", "$A:$A")

    columns = [sheet.column_dimensions[letter] for letter in "ABCDEFGH"]
    assert [column.outlineLevel for column in columns] == [0, 1, 1, 0, 1, 1, 0, 0]
    assert [column.index for column in columns if column.hidden] == ["E", "F"]
    assert [column.index for column in columns if column.collapsed] == ["G"]
    lines = {row[0].value: row for row in sheet.iter_rows(min_row=3)}
    rows = {name: sheet.row_dimensions[row[0].row] for name, row in lines.items()}
    assert [name for name in rows if rows[name].outlineLevel] == ["Fees", "Sales", "Wood", "Rent"]
    assert [name for name in rows if rows[name].hidden] == ["Wood"]
    assert [name for name in rows if rows[name].collapsed] == ["Materials"]

    assert [cell.value for cell in lines["Sales"][1:]] == [100, 200, 300, 400, None, 400, 700]
    assert [cell.column_letter for cell in lines["Sales"] if cell.font.b] == ["D", "G", "H"]
    assert all(cell.font.b for cell in lines["Profit"] + lines["Total"])
    assert (lines["Profit"][1].value, lines["Profit"][1].number_format) == (120, "#,##0")
    assert (lines["Margin"][1].value, lines["Margin"][1].number_format) == (0.8, "0.0%")


def test_a_saved_cross_tab_loads_with_its_paths_as_names(rowan):
    code = f"{LEDGER} | across half, month | total a = sum(amount), n = count() | top across 1"
    rowan("-e", code + '| save "t.xlsx"')
    loaded = rowan("-e", 'load "t.xlsx", footer: 0', "--format", "json").stdout
    [row] = json.loads(loaded)
    assert list(row.items())[1:] == [
        ("H1 Jan a", 120),
        ("H1 Jan n", 3),
        ("H1 Other a", 180),
        ("H1 Other n", 2),
        ("H1 Total a", 300),
        ("H1 Total n", 5),
        ("Other a", 300),
        ("Other n", 2),
        ("Total a", 600),
        ("Total n", 7),
    ]


def test_a_workbook_has_only_the_columns_that_it_can_hold(rowan, tmp_path):
    closed = 'range 1..17_000 | across odd = n % 2, n | collapse across all | save "t.xlsx"'
    assert "left out the columns under closed headings" in rowan("-e", closed).stderr
    sheet = openpyxl.load_workbook(tmp_path / "t.xlsx").active
    assert [cell.value for cell in sheet[sheet.max_row]] == ["Total", 8500, 8500, 17_000]

    (tmp_path / "wide.csv").write_text(",".join(f"c{n}" for n in range(16_385)) + "\n")
    refusal = rowan("-e", 'load "wide.csv" | save "wide.xlsx"', status=1).stderr
    assert "it has 16,385 columns, and a sheet holds at most 16,384" in refusal
    assert not (tmp_path / "wide.xlsx").exists()


def test_sort_by_orders_headings(rowan):
    code = f"""{LEDGER} | derive number = if(month == "Jan", 1, if(month == "Mar", 3, 7))
    | where month != "Oct" | across month | column month, sort_by: number | sort month"""
    assert re.findall(r"[JM]\w\w", "".join(text_of(rowan, code))) == ["Jan", "Mar", "Jul"]


def test_the_corner_has_the_words_above_an_only_total(rowan):
    code = 'range 1..2 | across n | column count, under: "Both"'
    assert text_of(rowan, code)[0].startswith("Both › count")


def test_a_highlight_reaches_a_line_of_ratios(rowan):
    code = f"""{LEDGER} | group class | total amount = sum(amount) | collapse all
    | subtotal "Share" where class == "Materials", over: class == "Income"
    | highlight amount where amount < 0, icon: "!" """
    [line] = [line for line in text_of(rowan, code) if line.startswith("Share")]
    assert line.endswith("! -17.3%")


def test_a_subtotal_notes_a_group_that_it_nearly_names(rowan):
    code = f'{LEDGER} | group class | subtotal "Gross" where class in ["Income", "materials"]'
    assert 'no `class` is "materials"; did you mean "Materials"?' in rowan("-e", code).stderr


def test_a_subtotal_notes_a_group_that_is_not_there(rowan):
    code = f'{LEDGER} | group class | subtotal "Gross" where class in ["Income", "COGS"]'
    assert rowan("-e", code).stderr == 'note: no `class` is "COGS"\n'


@pytest.mark.parametrize("test", ['!= "Koln"', 'not in ["köln"]', 'in ["Koln"]'])
def test_a_filter_notes_a_text_that_it_nearly_names(rowan, test):
    code = f'table {{city: ["Köln", "Bonn"]}} | where city {test}'
    assert 'did you mean "Köln"?' in rowan("-e", code).stderr


@pytest.mark.parametrize("total", ["running(sum(n))", "previous(sum(n))"])
@pytest.mark.parametrize("axis", ["group", "across"])
def test_totals_that_run_by_the_alphabet_say_so(rowan, axis, total):
    def notes(keys, step=""):
        code = f"table {{m: {keys}, n: [1, 2]}} {step} | {axis} m | total t = {total}"
        return rowan("-e", code).stderr

    months = '["Jan", "Feb"]'
    assert notes(months).count('by the alphabet, with "Feb" before "Jan"') == 1
    assert notes(months, f"| order m as {months}") == ""
    assert notes('["Q1", "Q2"]') == ""


def test_a_subtotal_on_an_engine_notes_a_group_that_is_not_there(rowan):
    rowan("-e", f'{LEDGER} | save "ledger.parquet";')
    code = 'scan "ledger.parquet" | group class | subtotal "Gross" where class in ["income"]'
    assert 'no `class` is "income"; did you mean "Income"?' in rowan("-e", code).stderr


@pytest.mark.parametrize("steps", ["across half | total {}", "total {} | across half"])
@pytest.mark.parametrize(
    ("format", "total", "shown"),
    [
        ('currency("USD")', "sum(amount)", "$600.00"),
        ('currency("USD")', "max(amount) - min(amount)", "$500.00"),
        ('currency("USD")', "max(2 * amount)", "800"),
        ('currency("USD")', "mean(amount)", "$85.71"),
        ('currency("USD")', "count(amount)", "7"),
        ("number(1)", "sum(amount)", "600.0"),
        ("number(0)", "mean(amount)", "85.71"),
    ],
)
def test_a_total_starts_with_the_format_of_what_it_measures(rowan, steps, format, total, shown):
    code = f"{LEDGER} | format amount as {format} | {steps.format(f't = {total}')}"
    [line] = [line for line in text_of(rowan, code) if line.startswith("Total")]
    assert line.split()[-1] == shown


def test_a_cohort_is_headed_as_its_period(rowan):
    code = """range 0..40 | derive month = truncate(date("2024-01-01") + days(n), "month")
    | derive cohort = min(month) by n % 2 | across cohort"""
    assert "Jan 2024" in "".join(text_of(rowan, code))
