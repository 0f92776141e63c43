"""Self-contained HTML, opened with no kernel and no network."""

import json
import re
import sys

import pytest
from live import PEOPLE, Table, new_page
from playwright.sync_api import expect
from support import run, write_notebook

STAFF = f"""{PEOPLE} | derive boss = if(id > 1, id // 2, null)
| derive level = if(score > 90, "high", "low")
| order level as ["low", "high"] | column name, sort_by: length(name) * 10 - id"""


@pytest.fixture(scope="module")
def offline(browser):
    with new_page(browser, offline=True) as page:
        yield page


@pytest.fixture
def visit(offline):
    def table_in(path, index=0):
        offline.goto(path.as_uri())
        return Table(offline.locator(".rowan-table").nth(index)).drawn()

    yield table_in
    assert not offline.errors
    assert offline.evaluate("window.hacked") is None


@pytest.fixture
def show(rowan, visit, tmp_path):
    def table_of(code):
        (tmp_path / "table.html").write_text(rowan("-e", code, "--format", "html").stdout)
        return visit(tmp_path / "table.html")

    return table_of


def snapshot_of(kernel, code):
    html = kernel.execute(code).bundles[-1]["text/html"]
    return re.findall(r"<script[^>]*>(.*?)</script>", html, re.DOTALL)


@pytest.mark.parametrize(
    "view",
    [
        "",
        "| sort team desc | hide id | key id",
        "| group team, active | total score = sum(score), people = count()",
        "| column team, sort_by: -id | group team, active | total score = sum(score)",
        "| move name first | tree id, parent: boss | hide id | total score = sum(score)",
    ],
)
def test_the_snapshot_shows_what_its_commands_do_in_the_kernel(show, view):
    table = show(STAFF + view)
    table.cell("Chen").click()
    table.cell("bob").click(modifiers=["Control"])
    table.choose(table.header("joined"), "Hide")
    table.header("level").drag_to(table.header("score"))
    if "total" in view:
        table.grid.locator("[aria-level='2'][aria-expanded] .fold").first.click()
    seen = []
    for title in table.titles():
        for modifiers in ([], [], ["Shift"]):
            table.header("score" if modifiers else title).click(modifiers=modifiers)
        seen.append((table.commands(), table.titles(), table.rows("[role=row]"), table.selected()))

    for commands, *clicked in seen:
        table = show(" | ".join([STAFF + view, *commands]))
        assert [table.titles(), table.rows("[role=row]"), table.selected()] == clicked, commands


def test_a_saved_table_is_searched_and_copied(rowan, visit, tmp_path):
    rowan("-e", f'{PEOPLE} | group team | total score = sum(score) | collapse all | save "t.html"')
    table = visit(tmp_path / "t.html")
    assert table.search("EMI").column("name") == ["", "Émile"]
    expect(table.status).to_have_text("1 row in 1 group · totals are of all rows")
    assert table.search("red").column("name") == ["", "Ada", "bob"]
    table.choose(table.cell("bob"), "Copy rows")
    assert table.clipboard().splitlines()[1] == "red\t3\tbob\t72\t2022-07-30\ttrue"
    table.cell("bob").click(button="right")
    for name in ("Edit cell…", "Delete rows"):
        expect(table.item(name)).to_be_disabled()
    table.press("Escape")
    expect(table.host.get_by_role("button", name="Add to cell")).to_be_disabled()
    expect(table.choose_option("Column profiles").header("score")).to_contain_text("20% missing")


def test_a_saved_table_has_every_row_and_prints_as_a_plain_one(show):
    table = show("range 1..3000")
    table.cell("1").click()
    table.press("End")
    assert table.selected() == [["3000"]]
    table.page.emulate_media(media="print")
    expect(table.grid).to_be_hidden()
    expect(table.host.locator("table")).to_be_visible()
    table.page.emulate_media(media="screen")


def test_hostile_text_stays_text(show):
    trap = "</script><!--<script><img src=x onerror=window.hacked=1>"
    table = show(f'table [{{`{trap}`: "{trap}", __proto__: 1}}] | caption "{trap}"')
    table.choose(table.header("__proto__"), "Hide")
    assert (table.titles(), table.rows()) == ([trap], [[trap]])


@pytest.mark.parametrize("exporter", ["nbconvert", "rowan"])
def test_exports_say_when_they_lack_rows(exporter, rowan, jupyter_env, visit, tmp_path):
    grouped = "range 1..5000 | group a = n % 2, b = n % 3 | total n = count()"
    path = write_notebook(tmp_path / "report.ipynb", "range 1..5000", grouped)
    if exporter == "rowan":
        rowan("run", path, "-o", "report.html")
    else:
        run(sys.executable, "-m", "nbconvert", "--execute", "--to", "html", path)

    table = visit(tmp_path / "report.html")
    assert table.search("500").rows() == [["500"]]
    expect(table.status).to_contain_text("first 1,000 of 5,000 rows")

    table = visit(tmp_path / "report.html", 1)
    table.cell("1").click()
    assert table.column("n") == ["2500", "2500", "833", "834", "833"]
    expect(table.status).to_contain_text("the groups, without their 5,000 rows")
    table.host.get_by_label("Table menu").click()
    expect(table.item("Expand all")).to_be_disabled()


def test_outputs_keep_within_their_budgets(kernel):
    text, script = snapshot_of(kernel, "range 1..2000 | derive t = pad(text(n), 900)")
    assert len(script.encode()) < 30_000
    assert 200_000 < len(text.encode()) <= 250_000
    assert json.loads(text)["partial"] == f"first {len(json.loads(text)['rows'])} of 2,000 rows"

    text, _ = snapshot_of(kernel, "range 1..2000 | show rows: 1500")
    assert json.loads(text)["partial"] == "first 1,500 of 2,000 rows"


@pytest.mark.parametrize("view", ["key code", "tree code, parent: above", "sort code"])
def test_a_hidden_column_stays_out_even_when_it_identifies_rows(kernel, view):
    code = 'range 1..3 | derive code = f"classified{n}", above = lag(code, 1)'
    bundle = kernel.execute(f"{code} | {view} | hide code, above").bundles[-1]
    assert "classified" not in json.dumps(bundle)
