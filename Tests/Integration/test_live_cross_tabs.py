"""Cross-tabs, previews and ranges of cells in the browser, with a kernel and without."""

import json
import random
import re
from pathlib import Path

import pytest
from live import Table, new_page
from playwright.sync_api import expect

SALES = '''table """
region,shop,year,half,amount
North,Ash,2023,H1,0.10
North,Ash,2023,H2,0.20
North,Elm,2024,H1,7.00
South,Oak,2023,H1,5.00
South,Oak,2024,H2,1.00
West,Yew,2024,H1,90071992547409.93
"""'''
CROSSED = f"{SALES} | group region, shop | across year, half | total amount = sum(amount)"
WIDE = "range 0..{} | group line = n // {width} | across slot = n % {width} | total n = sum(n)"


@pytest.fixture(scope="module")
def offline(browser):
    with new_page(browser, offline=True) as page:
        yield page


@pytest.fixture
def visit(offline, tmp_path):
    def table_in(html, width=1280):
        (tmp_path / "output.html").write_text(f'<!doctype html><meta charset="utf-8">{html}')
        offline.set_viewport_size({"width": width, "height": 1100})
        offline.goto((tmp_path / "output.html").as_uri())
        return Table(offline.locator(".rowan-table")).drawn()

    yield table_in
    assert not offline.errors


@pytest.fixture
def output(kernel, visit):
    """A cell's output, as a reader without the kernel has it."""
    return lambda code, **options: visit(kernel.execute(code).bundles[-1]["text/html"], **options)


def at(table, line, index):
    return table.settled().grid.locator(f'[data-line="{line}"] > [data-index="{index}"]')


def heading(table, title):
    return table.settled().grid.locator(".headings [role=columnheader]", has_text=title)


def column_paths(table):
    """Each column's headings and total, from its tooltip."""
    titles = table.settled().grid.locator(".titles > :not(:first-child) .title")
    return titles.evaluate_all("(all) => all.map((one) => one.title.replace(/: \\w+$/, ''))")


def random_cross_tab(rng):
    keys = {
        "a": ["x", "Y", "é", 'q"', None],
        "b": [1, 2, None],
        "c": ["p", "r", None],
        "d": [10, 9],
        "e": [True, False],
    }
    rows = [
        {name: rng.choice(values) for name, values in keys.items()}
        | {"v": rng.choice([None, *range(-2, 4)])}
        for _ in range(60)
    ]
    totals = rng.sample(["s = sum(v)", "n = count()", "m = max(v)"], rng.randint(1, 2))
    across = rng.choice(["c, d", "c, d, e", "d, c, totals: none"])
    return " | ".join(
        [
            f"table {json.dumps(rows)} | group {rng.choice(['a', 'a, b'])} | across {across}",
            f"total {', '.join(totals)} | expand all",
            'subtotal "Some" where a in ["x", "é"] | subtotal "One" where a == "x"',
            rng.choice(["expand across all", "collapse across all", "expand across 1"]),
            rng.choice(["top across 2", "sort a desc", f"sort {totals[0][0]}, at: {{c: null}}"])
            if across.startswith("c")
            else "sort d desc",
        ]
    )


def test_the_snapshot_folds_and_sorts_as_the_kernel_does(kernel, output):
    comm = {"comm_id": "reader"}
    kernel.published(kernel.send("comm_open", comm | {"target_name": "rowan.table.v1"}))

    def kernels_page(display, commands):
        data = {"ask": "page", "display": display, "commands": commands, "count": 99}
        messages = kernel.published(kernel.send("comm_msg", comm | {"data": data}))
        [answer] = [m["content"]["data"] for m in messages if m["msg_type"] == "comm_msg"]
        assert "reply" in answer, (answer, commands)
        page = json.loads(answer["reply"])
        paths = [
            " › ".join(part["title"] for part in [*column["headings"], column])
            for column in page["columns"][1:]
        ]
        rows = [
            [(cell if isinstance(cell, str) else cell["text"]).strip() for cell in row["cells"]]
            for row in page["rows"] + page["trailing"]
        ]
        return paths, rows

    seen = set()
    for seed in range(1, 6):
        rng = random.Random(seed)
        code = random_cross_tab(rng)
        table = output(code, width=5000)
        for _ in range(10):
            target = rng.choice([".headings [aria-expanded]"] * 3 + [".title"] * 3 + ["all"])
            if target == "all":
                table.choose_option(rng.choice(["Expand all columns", "Collapse all columns"]))
            elif target == ".title" and rng.random() < 0.3:
                table.grid.locator(".title").first.click()
            else:
                targets = table.grid.locator(target)
                targets.nth(rng.randrange(targets.count())).click()
            commands = table.commands()
            shown = column_paths(table), table.rows("[data-kind]")
            assert shown == kernels_page(seed, commands), (seed, commands)
            seen |= {re.sub(r"^sort .*at:.*|( where).*", r"\1", line) for line in commands}
    assert seen >= {"", "expand across where", "collapse across where", "expand across all"}


def test_other_stays_last_and_subtotals_go_there_when_a_total_sorts(output):
    table = output(
        f"{SALES} | group shop | across year | total amount = sum(amount) | top 3"
        '| subtotal "First" where shop == "Ash"'
    )
    assert table.column("shop") == ["Ash", "First", "Elm", "Oak", "Other"]
    table.header("2023").click()
    table.header("2023").click()
    assert table.column("shop") == ["Oak", "Ash", "Elm", "Other", "First"]
    assert table.commands() == ["sort amount desc, at: {year: 2023}"]
    expect(table.grid.locator("[aria-sort=descending]")).to_have_text("2023↓")


def test_the_keys_fold_headings_and_roles_describe_them(output):
    table = output(CROSSED)
    expect(table.grid).to_have_attribute("aria-colcount", "8")
    for name, value in {"expanded": "true", "colindex": "5", "colspan": "3"}.items():
        expect(heading(table, "2024")).to_have_attribute(f"aria-{name}", value)
    expect(table.grid.get_by_role("rowheader").first).to_have_text("North")

    table.grid.focus()
    table.press("ArrowUp", "ArrowRight", "ArrowRight", "Enter")
    assert table.commands() == ["collapse across where year == 2024"]
    assert table.titles()[1:] == ["H1", "H2", "Total", "Total", "Total"]
    expect(table.grid).to_have_attribute(
        "aria-activedescendant", heading(table, "2024").get_attribute("id")
    )
    table.press("/")
    assert column_paths(table) == ["2023 › amount", "2024 › amount", "Total › amount"]
    table.press("*", "ArrowDown", "Control+ArrowRight", "Enter", "Enter")
    assert table.commands() == ["sort amount desc", "expand across all"]
    assert table.rows()[0][0] == "West"


def test_totals_are_hidden_and_moved_under_every_heading(output):
    table = output(f"{SALES} | across year | total n = count(), low = min(half), top = max(half)")
    table.header("top").drag_to(table.header("n"))
    table.choose(table.header("low"), "Hide")
    assert table.titles()[1:] == ["top", "n"] * 3
    assert table.rows("[data-kind]") == [["Total", "H2", "3", "H2", "3", "H2", "6"]]


def test_a_snapshot_says_which_columns_it_lacks(output):
    table = output(WIDE.format(899, width=300), width=700)
    expect(table.status).to_contain_text("Snapshot: first 240 of 301 columns")
    table.grid.evaluate("(grid) => grid.scrollLeft = 1e6")
    expect(table.grid.locator(".titles > :last-child")).to_have_text("239")
    assert [(row[0], row[-1]) for row in table.rows()] == [("0", "239"), ("1", "539"), ("2", "839")]
    assert len(table.titles()) < 40


def test_a_total_is_copied_without_the_kernel(output):
    table = output(CROSSED)
    at(table, 0, 3).click()
    table.press("Control+c")
    assert table.clipboard() == "0.30"


def test_a_preview_opens_and_closes_as_its_commands_do(output):
    code = "range 1..120 | derive half = n / 2 | group odd = n % 2"
    table = output(code)
    seen = []
    for text in ["n", "n", "55 more", "0", "0", "1"]:
        rows = table.grid.locator(".titles .title, .rows .row > :first-child")
        rows.filter(has_text=re.compile(rf"^{text}(↑|60)?$")).first.click()
        seen.append((table.commands(), table.rows()))
    assert [row[0] for row in seen[1][1]].count("55 more") == 2
    assert seen[2][0] == ["sort n desc", "expand all, rows: 5", "expand where odd == 0"]
    assert seen[3][1][0][:2] == ["0", "2 – 120"]
    for commands, rows in seen:
        assert output(" | ".join([code, *commands])).rows()[:20] == rows[:20], commands


def test_an_output_of_the_first_release_still_draws(kernel, visit):
    stored = Path(__file__).with_name("snapshot-v1.json").read_text()
    html = kernel.execute("range 1..2").bundles[-1]["text/html"]
    table = visit(re.sub(r'(?<=json">).*?(?=</script>)', lambda _: stored, html))
    expect(heading(table, "Range")).to_have_attribute("aria-colspan", "2")
    table.header("high").click()
    assert table.column("high") == ["2.50", "2.50", "4.25", "4.25"]
    table.cell("red").click()
    assert table.commands() == ["sort high", 'collapse where team == "red"']


def test_firefox_makes_room_for_the_scroll_bar(firefox, rowan, tmp_path):
    rowan("-e", 'range 1..500 | derive a = n * 1234567, b = a * 77, c = b | save "table.html"')
    with firefox.new_context() as context:
        page = context.new_page()
        page.goto((tmp_path / "table.html").as_uri())
        grid = Table(page.locator(".rowan-table")).drawn().at_rest().grid
        whole, inside, needed = grid.evaluate(
            "(g) => [g.offsetWidth, g.clientWidth, g.scrollWidth]"
        )
    assert whole > inside == needed


def test_a_thousand_columns_are_fetched_as_they_come_into_sight(notebook):
    table = notebook.run(WIDE.format(999_999, width=1000))
    expect(table.status).to_have_text("1,000,000 rows in 1,000 groups · 1,001 columns")
    left = table.box(at(table, 0, 0))["x"]
    table.grid.evaluate("(grid) => grid.scrollLeft = grid.scrollWidth / 2")
    expect(table.grid.locator(".titles .title", has_text="503")).to_be_in_viewport()
    assert table.box(at(table, 0, 0))["x"] == left
    slots = [int(title) for title in table.titles()[1:]]
    assert len(slots) < 50
    assert table.rows()[3] == ["3", *(str(3000 + slot) for slot in slots)]

    table.header("503").click()
    table.header("503").click()
    assert table.commands() == ["sort n desc, at: {slot: 503}"]
    table.cell("999503").click()
    table.press("Shift+End")
    expect(table.host.locator(".sums")).to_contain_text("Sum 500,003,000 · Mean 500,003")
    table.press("Control+ArrowRight")
    expect(table.grid.locator(".cursor")).to_have_text("499500")
    expect(table.grid.locator(".cursor")).to_be_in_viewport(ratio=0.9)


def test_a_range_shows_its_exact_sum_and_is_copied(notebook):
    table = notebook.run(SALES)
    sums = table.host.locator(".sums")
    table.cell("0.10").drag_to(table.cell("0.20"))
    expect(sums).to_have_text("Sum 0.30 · Mean 0.15 · Count 2")
    table.press("Shift+End")
    expect(sums).to_have_text("Sum 90,071,992,547,423.23 · Mean 15,011,998,757,903.8717 · Count 6")
    table.press("Shift+Home", "Shift+ArrowLeft", "Shift+ArrowDown", "Control+c")
    expect(sums).to_have_text("Sum 0.30 · Mean 0.15 · Count 4")
    expect(table.grid.locator("[role=gridcell][aria-selected=true]")).to_have_count(4)
    assert table.clipboard() == "H1\t0.10\nH2\t0.20\n"
    table.press("Escape")
    expect(sums).to_be_hidden()
    assert table.commands() == []

    table = notebook.run(
        f'{CROSSED} | where region == "South" | collapse all | collapse across all'
    )
    at(table, 0, 1).click()
    table.press("Control+a", "Control+c")
    assert table.clipboard().splitlines() == [
        "region › shop\t2023 › amount\t2024 › amount\tTotal › amount",
        "South\t5.00\t1.00\t6.00",
        "Total\t5.00\t1.00\t6.00",
    ]


def test_copied_totals_are_no_formulas_and_selected_rows_come_first(notebook):
    table = notebook.run(
        'table [{g: 1, t: "=1+1", n: -2}] | group g | total t = max(t), n = sum(n)'
    )
    at(table, 0, 1).click()
    table.press("Shift+ArrowRight", "Control+c")
    assert table.clipboard() == "'=1+1\t-2\n"
    table.press("Escape", "Control+a", "Control+c")
    expect(table.alert).to_have_text("Copied 1 row")


def test_the_kernel_folds_headings_and_opens_the_rest_of_a_group(notebook):
    table = notebook.run(CROSSED)
    heading(table, "2023").click()
    assert column_paths(table)[:2] == ["2023 › amount", "2024 › H1 › amount"]

    table = notebook.run("range 1..5000 | group odd = n % 2")
    table.cell("2,495 more").click()
    assert table.commands() == ["expand all, rows: 5", "expand where odd == 0"]
    assert table.column("n")[5:8] == ["10", "12", "14"]


def test_a_total_in_a_trees_row_is_not_edited(notebook):
    table = notebook.run(
        "table [{id: 1, up: null, v: 5}, {id: 2, up: 1, v: 7}] | tree id, parent: up"
        "| total v = sum(v)"
    )
    at(table, 0, 2).click()
    table.press("F2")
    expect(table.grid.get_by_role("textbox")).to_have_count(0)
    table.press("ArrowDown", "F2")
    expect(table.grid.get_by_role("textbox")).to_have_value("7")
