"""A whole analysis in JupyterLab, by mouse alone and by keys alone, checked against DuckDB.

It reads the public flights sample where that is at hand, and otherwise made-up flights.
"""

import csv
import math
import random
import re
import shutil
import zipfile
from datetime import datetime, timedelta

import duckdb
import openpyxl
import pytest
from live import Notebook, new_page
from playwright.sync_api import expect
from support import ROOT, examples, wait_until, write_notebook
from test_public_files import PUBLIC


def make_up_flights(path):
    chance = random.Random(17)
    with open(path, "w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["dep_time", "dep_delay", "carrier", "origin", "time_hour"])
        for _ in range(3000):
            hour = datetime(2013, 1, 1) + timedelta(hours=chance.randrange(365 * 24))
            flown = [hour.hour * 100, round(chance.expovariate(1 / 25)) - 10]
            writer.writerow(
                [
                    *(flown if chance.random() > 0.05 else ["NA", "NA"]),
                    chance.choices(["AA", "B6", "DL", "HA", "UA"], [30, 30, 20, 0.3, 20])[0],
                    chance.choice(["EWR", "JFK", "LGA"]),
                    f"{hour.isoformat()}Z",
                ]
            )


class Flights:
    """What DuckDB makes of the flights that were not cancelled."""

    def __init__(self, path):
        self.database = duckdb.connect()
        self.database.execute("SET TimeZone = 'UTC'")
        self.database.execute(
            """CREATE TABLE flown AS
            SELECT origin, carrier, dep_delay,
              strftime(date_trunc('quarter', time_hour), '%Y-%m') AS quarter
            FROM read_csv(?, nullstr = 'NA') WHERE dep_time IS NOT NULL""",
            [str(path)],
        )
        found = self.database.execute(
            """SELECT origin, carrier, quarter, avg(dep_delay), count(*) FROM flown
            GROUP BY ROLLUP (origin, carrier), ROLLUP (quarter)"""
        ).fetchall()
        self.means = {row[:3]: row[3] for row in found}
        self.counts = {row[:3]: row[4] for row in found}
        # The grand total of a line comes last, and has no quarter.
        self.quarters = [*sorted({key[2] for key in self.means if key[2]}), None]
        groups = [key[:2] for key in self.means if key[0] and not key[2]]
        self.lines = sorted(groups, key=self.rank)

    def rank(self, line):
        """Origins worst first, each above its carriers, worst first."""
        origin, carrier = line
        within = -self.means[origin, carrier, None] if carrier else -math.inf
        return (-self.means[origin, None, None], within, carrier)

    def numbers(self, line):
        return [self.means.get((*line, quarter)) for quarter in self.quarters]

    def worst_cell(self):
        """Its line, its column, and its keys."""
        cells = [key for key in self.means if all(key)]
        worst = max(cells, key=self.means.get)
        return self.lines.index(worst[:2]), 1 + self.quarters.index(worst[2]), worst

    def delays(self, keys):
        query = "SELECT dep_delay FROM flown WHERE origin = ? AND carrier = ? AND quarter = ?"
        return [str(delay) for (delay,) in self.database.execute(query, keys).fetchall()]


@pytest.fixture(scope="module")
def flights(lab):
    path, sample = lab.root / "flights.csv", PUBLIC / "datasets/nycflights13/flights.csv"
    if sample.exists():
        shutil.copyfile(sample, path)
    else:
        make_up_flights(path)
    return Flights(path)


def assert_shows(text, number):
    """Every digit that is shown is right."""
    if number is None:
        assert text in ("", "null")
    else:
        decimals = len(text.partition(".")[2])
        assert float(text.replace(",", "")) == pytest.approx(number, abs=0.501 / 10**decimals)


def assert_cross_tab(table, flights):
    rows = table.rows()
    assert len(rows) >= min(len(flights.lines), 20)
    lines = [*flights.lines[: len(rows)], (None, None)]
    for (label, *texts), line in zip(rows + table.rows(".foot [role=row]"), lines, strict=True):
        assert label == (line[1] or line[0] or "Total")
        for text, number in zip(texts, flights.numbers(line), strict=True):
            assert_shows(text, number)


def assert_rows_behind(table, flights, keys):
    count = flights.counts[keys]
    expect(table.status).to_contain_text(re.compile(rf"^{count:,} rows?\b"))
    delays = table.column("dep_delay")
    assert delays and delays == flights.delays(keys)[: len(delays)]


def assert_workbook(path, flights):
    with open(path, "rb") as file:
        rows = list(openpyxl.load_workbook(file, data_only=True).active.values)
    lines = [*flights.lines, (None, None)]
    for row, line in zip(rows[-len(lines) :], lines, strict=True):
        assert (line[1] or line[0] or "Total") in row[: -len(flights.quarters)]
        assert list(row[-len(flights.quarters) :]) == pytest.approx(flights.numbers(line))


def steps_in_manual():
    (steps,) = examples(ROOT / "docs/live-tables.md", "text")
    return [line.removeprefix("| ") for line in steps.splitlines()]


def cell_at(table, line, index):
    return table.settled().grid.locator(f'[data-line="{line}"] > [data-index="{index}"]')


def analyse_by_mouse(table, flights, double_clicks=True):
    table.choose(table.header("dep_time"), "Filter…")
    table.host.get_by_label("Kind of filter").select_option(label="is not missing")
    table.press_button("Apply")
    table.choose(table.header("origin"), "Group by this column")
    table.choose(table.header("carrier"), "Group by this column")
    table.choose(table.header("dep_delay"), "Total", "Mean")
    table.choose(table.header("mean_dep_delay"), "Spread across columns", "time_hour", "Quarter")
    table.choose(cell_at(table, -1, len(flights.quarters)), "Sort descending")
    assert table.commands() == steps_in_manual()
    table.choose_option("Expand all")
    assert_cross_tab(table, flights)

    line, index, keys = flights.worst_cell()
    if double_clicks:
        cell_at(table, line, index).dblclick()
    else:
        table.choose(cell_at(table, line, index), "Show the rows behind it")
    assert_rows_behind(table, flights, keys)
    table.host.get_by_role("button", name="Back").click()
    table.settled().choose_option("Download", "Excel (xlsx)")


@pytest.mark.parametrize("source", ["load", "scan"])
def test_by_mouse_alone(notebook, flights, source):
    with notebook.page.expect_download() as download:
        analyse_by_mouse(notebook.run(f'{source} "flights.csv"'), flights)
    assert_workbook(download.value.path(), flights)


def test_by_mouse_in_firefox(firefox, lab, flights, tmp_path):
    with new_page(firefox, permissions=None) as page:
        table = Notebook(page, lab).run('load "flights.csv"')
        # Playwright's double click reaches Firefox as two single ones, on any page.
        analyse_by_mouse(table, flights, double_clicks=False)
        # Nor is Playwright told of a download that a page makes itself.
        wait_until(lambda: any(map(zipfile.is_zipfile, tmp_path.glob("*.xlsx"))))
        (workbook,) = tmp_path.glob("*.xlsx")
        assert_workbook(workbook, flights)
        assert not page.errors


def test_by_keys_alone(notebook, flights):
    table = notebook.run('load "flights.csv"')
    fields = table.host.get_by_role("button", name="Fields")
    table.press_until("Tab", fields).press("Enter")

    def add(name, *path):
        table.press_until("Tab", table.zone("All fields").locator("[tabindex='0']")).press("Home")
        table.press_until("ArrowRight", table.field("All fields", name)).press("Enter")
        table.pick_by_keys(*path)

    add("dep_time", "Add to Filters…")
    table.press_until("Shift+Tab", table.host.get_by_label("Kind of filter")).press("End")
    table.press_until("Tab", table.host.get_by_role("button", name="Apply")).press("Enter")
    add("origin", "Add to Rows")
    add("carrier", "Add to Rows")
    add("time_hour", "Add to Columns", "Quarter")
    add("dep_delay", "Add to Values", "Mean")
    table.press("Escape")
    table.press_until("Tab", table.grid).press("*")
    table.press_until("ArrowRight", cell_at(table, -1, len(flights.quarters))).press("Shift+F10")
    table.pick_by_keys("Sort descending")
    assert_cross_tab(table, flights)

    line, index, keys = flights.worst_cell()
    table.press(
        *["ArrowLeft"] * (len(flights.quarters) - index), *["ArrowDown"] * (line + 1), "Enter"
    )
    assert_rows_behind(table, flights, keys)
    table.press_until("Shift+Tab", table.host.get_by_role("button", name="Back")).press("Enter")

    table.press_until("Shift+Tab", table.host.get_by_label("Table menu")).press("Enter")
    with table.page.expect_download() as download:
        table.pick_by_keys("Download", "Excel (xlsx)")
    assert download.value.suggested_filename.endswith(".xlsx")
    assert_workbook(download.value.path(), flights)


# Each gesture

SALES = '''table """
region,item,price,sold
East,tea,4,2023-02-01
East,jam,12,2024-03-05
West,tea,6,2023-07-09
West,jam,18,2024-11-30
West,tea,,2024-12-01
"""'''


def fill_in(table, **fields):
    for label, text in fields.items():
        table.host.get_by_role("dialog").get_by_label(label.replace("_", " ")).fill(text)
    table.press("Enter")


def test_totals_are_added_shown_as_shares_and_removed(notebook):
    table = notebook.run(SALES)
    table.choose(table.header("region"), "Group by this column").choose_option("Collapse all")
    table.choose(table.header("price"), "Total", "Sum")
    assert table.column("sum_price") == ["16", "24"]
    table.choose(table.header("sum_price"), "Total", "Maximum")
    assert table.column("max_price") == ["12", "18"]
    table.choose(table.header("max_price"), "Total", "Remove total")
    table.choose(table.header("price"), "Total", "Show as", "Share of parent")
    assert [row[-1] for row in table.rows()] == ["40.0%", "60.0%"]
    table.choose(table.header("region"), "Stop grouping by region")
    assert table.column("region") == ["East", "East", "West", "West", "West"]


def test_a_cross_tab_is_built_from_either_end(notebook):
    table = notebook.run(SALES)
    table.choose(table.header("sold"), "Spread across columns", "Year")
    table.choose(table.header("2023"), "Group by", "item")
    assert table.rows(".foot [role=row]") == [["Total", "2", "3", "5"]]
    table.choose(table.header("2023"), "Add total", "price", "Sum")
    assert table.rows() == [["jam", "", "30", "30"], ["tea", "10", "", "10"]]
    table.choose(table.header("2023"), "Stop spreading by year")
    assert table.commands() == ["group item", "total sum_price = sum(price)"]


def test_periods_are_named_with_a_format_only_outside_a_cross_tab(notebook):
    table = notebook.run(SALES)
    table.choose(table.header("sold"), "Group by this column", "Quarter")
    grouped = ['group quarter = truncate(sold, "quarter")', 'format quarter as date("QQQ y")']
    assert table.commands() == grouped
    assert table.rows()[0][0] == "Q1 2023"
    table.choose(table.header("item"), "Spread across columns")
    assert table.commands() == [grouped[0], "across item"]
    assert table.rows()[0][0] == "Q1 2023"
    assert table.choose(table.header("tea"), "Stop spreading by item").commands() == grouped


def test_new_keys_keep_the_options_of_across(notebook):
    table = notebook.run(
        SALES + " | across region, totals: columns, fill: 0 | total s = sum(price)"
    )
    table.press_button("Fields").drag(table.field("All fields", "sold"), table.zone("Rows"))
    table.drag(table.field("All fields", "item"), table.zone("Columns"))
    assert table.commands()[-1] == "across region, item, totals: columns, fill: 0"
    assert table.rows()[0] == ["Feb 2023", "0", "4", "4", "0", "0", "0"]


def test_a_chart_of_a_cross_tab_names_periods_and_copes_with_many(notebook):
    year = 'range 0..11 | derive d = date("2024-01-01") + months(n) | group odd = n % 2'
    for period, command in [("quarter", "odd, sum(n), color: p"), ("month", "odd, sum(n)")]:
        table = notebook.run(f'{year} | across p = truncate(d, "{period}") | total s = sum(n)')
        table.choose(cell_at(table, -1, 1), "Chart")
        image = table.host.get_by_role("img")
        expect(image).to_have_attribute("alt", f"chart bar {command}")
        assert ("Q3%202024" in image.get_attribute("src")) == (period == "quarter")


def test_numbers_group_in_bands_and_a_bad_width_changes_nothing(notebook):
    table = notebook.run(SALES)
    table.choose(table.header("price"), "Bands", "Group in bands…")
    fill_in(table, Width="-1")
    expect(table.alert).to_contain_text("above 0")
    assert table.commands() == []
    table.choose(table.header("price"), "Bands", "Group in bands…")
    fill_in(table, Width="10")
    assert table.commands() == ["group price_band = bin(price, 10)"]
    assert [row[0] for row in table.rows("[data-kind=group]")] == ["0", "10", "null"]


def test_a_column_is_formatted_renamed_and_converted(notebook):
    table = notebook.run(SALES)
    table.choose(table.header("price"), "Format", "Dollars")
    table.choose(table.header("price"), "Rename…")
    name = "<b>net</b> `price`"
    fill_in(table, New_name=name)
    assert table.column(name)[:2] == ["$4.00", "$12.00"]
    table.choose(table.header("item"), "Change type", "Integer")
    expect(table.alert).to_contain_text('"tea"')
    table.choose(table.header(name), "Change type", "Text").header(name).locator(".title").click()
    expect(table.header(name).locator(".title")).to_have_attribute("title", f"{name}: text")


def test_a_formula_is_completed_and_checked_and_never_lost(notebook):
    table = notebook.run(SALES).choose_option("New column…")
    dialog, keyboard = table.host.get_by_role("dialog"), table.page.keyboard
    formula = dialog.get_by_role("combobox")
    keyboard.type("twice")
    table.press("Tab")
    keyboard.type("2 * pri")
    expect(dialog.get_by_role("option").first).to_contain_text("price")
    table.press("Tab")
    expect(formula).to_have_value("2 * price")
    keyboard.type(" + prize + 1\n")
    expect(dialog).to_contain_text("no column named `prize`")
    marked = "(input) => input.value.slice(input.selectionStart, input.selectionEnd)"
    assert table.settled() and formula.evaluate(marked) == "prize"

    table.press("Escape")
    expect(dialog).to_have_count(0)
    table.choose(table.header("item"), "New column…")
    expect(formula).to_have_value("2 * price + prize + 1")
    formula.fill("2 * price + 1")
    expect(dialog).to_contain_text("Gives integer")
    assert table.press_button("Add").column("twice") == ["9", "25", "13", "37", "null"]
    assert table.commands() == ["derive twice = 2 * price + 1"]


def test_a_cell_keeps_or_excludes_its_value_and_selects_nothing(notebook):
    table = notebook.run(SALES)
    table.choose(table.cell("null"), "Exclude this value")
    table.choose(table.cell("tea"), "Keep only this value")
    assert table.column("price") == ["4", "6"]
    assert table.commands() == ["where price != null", 'where item == "tea"']
    table.choose(table.header("region"), "Group by this column")
    assert table.choose(table.cell("West"), "Show the rows behind it").column("price") == ["6"]
    table.press_button("Back").choose(table.cell("West"), "Exclude this value")
    assert table.column("price") == ["", "4"]


def test_fields_are_dragged_in_between_and_out(notebook):
    table = notebook.run(SALES + " | group region").press_button("Fields")
    assert table.fields_in("Rows") == ["region"]
    table.drag(table.field("All fields", "item"), table.zone("Rows"), height=0.1)
    table.drag(table.field("All fields", "price"), table.zone("Values"))
    assert table.commands() == ["group item, region", "total sum_price = sum(price)"]
    table.drag(table.field("Rows", "region"), table.zone("Columns"))
    assert table.rows() == [["jam", "12", "18", "30"], ["tea", "4", "6", "10"]]
    expect(table.host.get_by_role("menu")).to_have_count(0)

    table.drag(table.field("All fields", "sold"), table.zone("Rows"))
    table.choose(table.field("Rows", "month"), "Year")
    assert table.fields_in("Rows") == ["item", "year"]
    table.drag(table.field("Rows", "item"), table.status)
    assert table.rows() == [["2023", "4", "6", "10"], ["2024", "12", "18", "30"]]

    table.drag(table.field("All fields", "price"), table.zone("Filters"))
    fill_in(table, From="5")
    assert table.rows(".foot [role=row]") == [["Total", "12", "24", "36"]]
    table.drag(table.zone("Filters").get_by_role("button"), table.status)
    assert table.rows(".foot [role=row]") == [["Total", "16", "24", "40"]]
    assert table.press_button("Undo").fields_in("Filters") == ["price ≥ 5"]


def test_keys_move_a_field_and_the_focus_follows_it(notebook):
    table = notebook.run(SALES + " | group region, item").press_button("Fields")
    table.press_until("Tab", table.field("Rows", "region")).press("Alt+ArrowDown")
    assert table.fields_in("Rows") == ["item", "region"]
    table.press("Enter")
    table.pick_by_keys("Move to Columns")
    expect(table.field("Columns", "region")).to_be_focused()
    table.press("Delete")
    assert table.commands() == ["group item"]
    table.press("Escape")
    expect(table.host.get_by_label("Fields panel")).to_have_count(0)


def test_menus_follow_the_keys_and_the_pointer(notebook):
    table = notebook.run(SALES)
    menus = table.host.get_by_role("menu")
    table.header("price").click(button="right")
    table.settled().press("t", "ArrowRight", "m", "m")
    expect(table.item("Median")).to_be_focused()
    table.press("ArrowLeft")
    expect(table.item("Total")).to_be_focused()
    expect(menus).to_have_count(1)
    table.item("Format").hover()
    expect(table.item("Percent")).to_be_visible()
    table.press("Escape", "Escape")
    expect(menus).to_have_count(0)
    expect(table.grid).to_be_focused()


def test_a_chart_follows_the_filters_and_is_added_to_the_cell(notebook):
    table = notebook.run(SALES)
    table.choose(table.header("item"), "Chart", "Bar")
    image = table.host.get_by_role("img")
    expect(image).to_have_attribute("src", re.compile("jam"))
    table.choose(table.cell("jam"), "Exclude this value")
    expect(image).not_to_have_attribute("src", re.compile("jam"))
    table.press_button("Add chart to cell")
    assert notebook.source() == SALES + '\n| where item != "jam"\n| chart bar item'


@pytest.mark.parametrize(("label", "reader"), [("CSV", "read_csv"), ("Parquet", "read_parquet")])
def test_a_download_has_the_rows_that_the_clicks_leave(notebook, label, reader):
    table = notebook.run(SALES)
    table.choose(table.cell("jam"), "Keep only this value")
    with table.page.expect_download() as download:
        table.choose_option("Download", label)
    assert download.value.suggested_filename.endswith(f".{label.lower()}")
    found = duckdb.execute(f"SELECT region, price FROM {reader}(?)", [str(download.value.path())])
    assert found.fetchall() == [("East", 12), ("West", 18)]


# JupyterLab itself


def test_notes_are_quiet_and_errors_are_not(notebook, lab):
    (lab.root / "noted.csv").write_text("A title\n\na,b\n1,2\n3,4\n")
    notebook.start('load "noted.csv" | where c > 1')
    notebook.command("notebook:run-cell")
    outputs = notebook.cells.last.locator(".jp-RenderedText")
    transparent = "rgba(0, 0, 0, 0)"
    expect(outputs.filter(has_text="note: ")).to_have_css("background-color", transparent)
    expect(outputs.filter(has_text="no column")).not_to_have_css("background-color", transparent)
    assert notebook.outputs()[0]["name"] == "stderr"


def test_open_in_rowan_makes_a_notebook_that_shows_the_file(notebook, lab):
    """It comes last, because it leaves another notebook in front."""
    folder, name = lab.root / "to open", 'odd "name" [1].CSV'
    folder.mkdir()
    (folder / name).write_text("a,b\n1,x\n")
    taken = write_notebook(folder / 'odd "name" [1].ipynb', "# Mine").read_text()
    (folder / "plain.csv").write_text("c\n2\n")
    notebook.evaluate(
        "await commands.execute('filebrowser:go-to-path', {path: argument})", "to open"
    )
    page = notebook.page
    listing, item = (
        page.locator(".jp-DirListing"),
        page.get_by_role("menuitem", name="Open in Rowan"),
    )

    listing.get_by_text("[1].ipynb").click(button="right")
    expect(page.get_by_role("menuitem", name="Rename")).to_be_visible()
    expect(item).to_be_hidden()
    page.keyboard.press("Escape")
    for file, made, rows in [(name, "Untitled", [["1", "x"]]), ("plain.csv", "plain", [["2"]])]:
        listing.get_by_text(file, exact=True).click(button="right")
        item.click()
        notebook.wait_until_in_front(f"to open/{made}.ipynb")
        assert notebook.table(0).live().rows() == rows
    assert (folder / 'odd "name" [1].ipynb').read_text() == taken
