"""What a reader can do to a table in JupyterLab, with its kernel running."""

import json
import re

from live import PEOPLE, READ_ROWS, Table
from playwright.sync_api import expect
from support import wait_until

NAMES = ["Ada", "Émile", "bob", "Chen", "Dara"]


def assert_commands_reproduce(notebook, table):
    """Adds the clicks to the cell, and checks that running it shows the same table."""
    clicked = (
        table.titles(),
        table.rows("[role=row]"),
        table.selected(),
        table.status.inner_text(),
    )
    table.press_button("Add to cell")
    expect(table.alert).to_have_text("Added to the cell")
    again = notebook.run_again()
    assert again.commands() == []
    assert (
        again.titles(),
        again.rows("[role=row]"),
        again.selected(),
        again.status.inner_text(),
    ) == clicked


def test_headers_sort_and_shift_adds_keys(notebook):
    table = notebook.run(PEOPLE)
    table.header("score").click()
    assert table.column("score") == ["9", "72", "95", "100", "null"]
    table.header("score").click()
    assert table.column("score") == ["100", "95", "72", "9", "null"]
    expect(table.header("score")).to_have_attribute("aria-sort", "descending")

    table.header("team").click()
    table.header("name").click(modifiers=["Shift"])
    table.header("name").click(modifiers=["Shift"])
    assert table.column("name") == ["Émile", "Dara", "Chen", "bob", "Ada"]
    assert table.grid.locator(".mark").all_inner_texts() == ["↓2", "↑1"]
    assert table.commands() == ["sort team, name desc"]
    assert_commands_reproduce(notebook, table)


def test_rows_are_selected_copied_and_handed_to_later_cells(notebook):
    table = notebook.run(f"people = {PEOPLE}")
    table.cell("Ada").click()
    table.cell("bob").click(modifiers=["Shift"])
    table.cell("Dara").click(modifiers=["Control"])
    table.cell("Émile").click(modifiers=["Control"])
    assert [row[1] for row in table.selected()] == ["Ada", "bob", "Dara"]
    expect(table.status).to_contain_text("3 selected")
    table.header("score").click()
    table.press("Control+c")
    assert table.clipboard().splitlines() == [
        "id\tname\tteam\tscore\tjoined\tactive",
        "3\tbob\tred\t72\t2022-07-30\ttrue",
        "1\tAda\tred\t95\t2021-03-01\ttrue",
        "5\tDara\tblue\t100\t2023-02-11\tfalse",
    ]

    assert notebook.run("shown | selected | summarize sum(score)", alone=False).rows() == [["267"]]
    table = notebook.table(0)
    table.cell("Chen").click()
    table.cell("Émile").click(modifiers=["Control"])
    table.settled()
    notebook.activate(-1)
    assert notebook.run_again().rows() == [["9"]]
    assert notebook.run("shown people | selected", alone=False).column("name") == ["Émile", "Chen"]
    assert notebook.run("people").column("name") == NAMES


def test_the_authors_selection_can_be_changed_row_by_row(notebook):
    table = notebook.run(f'{PEOPLE} | key name | select where team == "red"')
    table.cell("Dara").click(modifiers=["Control"])
    assert table.commands() == ['select ids "Dara", add: true']
    table.cell("Ada").click(modifiers=["Control"])
    assert [row[1] for row in table.selected()] == ["bob", "Dara"]
    assert_commands_reproduce(notebook, table)

    table = notebook.run(f"{PEOPLE} | select rows 1, mode: single")
    table.cell("bob").click(modifiers=["Control"])
    table.cell("Dara").click(modifiers=["Shift"])
    assert [row[1] for row in table.selected()] == ["Dara"]


def test_groups_open_and_close(notebook):
    table = notebook.run(f"{PEOPLE} | group team, active | total score = sum(score) | collapse all")
    expect(table.grid).to_have_attribute("role", "treegrid")
    table.cell("red").click()
    table.cell("true").click()
    assert table.column("name") == ["", "", "", "", "Ada", "bob"]
    expect(table.row("red")).to_have_attribute("aria-expanded", "true")
    expect(table.row("blue")).to_have_attribute("aria-expanded", "false")
    expect(table.row("Ada")).to_have_attribute("aria-level", "3")
    assert_commands_reproduce(notebook, table)

    table = notebook.table()
    assert len(table.choose_option("Expand all").rows()) == 11
    assert table.choose_option("Collapse all").column("score") == ["109", "null", "167"]
    assert table.commands() == ["collapse all"]


def test_subtrees_open_and_close(notebook):
    table = notebook.run(
        f"{PEOPLE} | derive boss = if(id > 1, id // 2, null) | tree id, parent: boss"
    )
    table.row("Émile").locator(".fold").click()
    assert table.column("name") == ["Ada", "Émile", "bob"]
    assert table.commands() == ["collapse where id == 2"]
    assert_commands_reproduce(notebook, table)


def test_columns_are_hidden_moved_pinned_and_resized(notebook):
    table = notebook.run(
        f"{PEOPLE} | hide joined | column id, locked: true | column name, width: 6..12"
    )
    table.choose(table.header("active"), "Hide")
    table.choose_option("joined")
    table.header("score").drag_to(table.header("name"))
    assert table.titles() == ["id", "score", "name", "team", "joined"]
    table.header("team").drag_to(table.header("id"))
    assert table.titles() == ["id", "score", "name", "team", "joined"]
    table.header("id").click(button="right")
    expect(table.item("Hide")).to_be_disabled()
    table.press("Escape")

    table.choose(table.header("team"), "Pin")
    before = table.box(table.header("name"))["width"]
    table.drag_by(table.header("name").locator(".resize"), 300)
    assert before < table.box(table.header("name"))["width"] < before + 100
    assert table.commands() == [
        "show joined",
        "hide active",
        "move score before name",
        "column team, pinned: true",
        "column name, ideal: 12",
    ]
    assert_commands_reproduce(notebook, table)


def test_a_pinned_column_stays_while_the_others_scroll(notebook):
    columns = ", ".join(f"column_number_{index} = n" for index in range(20))
    table = notebook.run(f"range 1..3 | derive {columns} | column n, pinned: true")
    before = [table.box(table.header(title))["x"] for title in ("n", "column_number_5")]
    table.grid.evaluate("(grid) => grid.scrollLeft = 300")
    after = [table.box(table.header(title))["x"] for title in ("n", "column_number_5")]
    assert after == [before[0], before[1] - 300]


def filter_by(table, title):
    table.choose(table.header(title), "Filter…")
    return table.host.get_by_role("dialog")


def test_search_filters_and_grouping(notebook):
    table = notebook.run(PEOPLE)
    assert table.search("emil").column("name") == ["Émile"]
    assert table.search("").column("name") == NAMES

    filter_by(table, "team").get_by_label("green").uncheck()
    table.press_button("Apply")
    filter_by(table, "joined").get_by_label("From").fill("soon")
    table.press("Enter")
    expect(table.alert).to_have_text('"soon" is not a date')
    filter_by(table, "joined").get_by_label("From").fill("2021-01-01")
    table.press("Enter")
    assert table.column("name") == ["Ada", "bob", "Dara"]
    expect(filter_by(table, "team").get_by_label("green")).not_to_be_checked()
    table.press("Escape")

    table.choose(table.header("team"), "Group by this column")
    assert table.commands() == [
        'where team != "green"',
        'where joined >= date("2021-01-01")',
        "group team",
    ]
    assert table.column("team") == ["blue", "", "red", "", ""]
    assert_commands_reproduce(notebook, table)


def test_headers_show_profiles_of_the_rows_that_are_left(notebook):
    table = notebook.run(PEOPLE).choose_option("Column profiles")
    expect(table.header("score")).to_contain_text("missing")
    assert table.header("score").locator(".profile").inner_text().split("\n") == [
        "integer",
        "9 – 100",
        "20% missing",
    ]
    expect(table.header("team").get_by_role("option")).to_have_count(3)
    expect(table.search("red").header("score")).to_contain_text("9 – 100none missing")


def type_into(table, cell, text):
    table.choose(cell, "Edit cell…")
    table.grid.get_by_role("textbox").fill(text)
    table.press("Enter")


def test_rows_are_edited_flipped_deleted_and_moved(notebook):
    table = notebook.run(f"people = {PEOPLE} | key id | format active as toggle")
    type_into(table, table.cell("72"), "many")
    expect(table.alert).to_have_text('"many" is not an integer')
    type_into(table, table.cell("bob"), 'Bob "B"')
    table.row("Dara").get_by_role("switch").click()
    expect(table.row("Dara").get_by_role("switch")).to_be_checked()
    table.choose(table.cell("Émile"), "Delete rows")
    table.cell("Dara").drag_to(table.cell("Ada"))
    assert table.column("name") == ["Dara", "Ada", 'Bob "B"', "Chen"]
    assert table.commands() == [
        r'update name = "Bob \"B\"" where id == 3',
        "update active = true where id == 5",
        "delete where id == 2",
        "move rows 4 before 1",
    ]
    assert_commands_reproduce(notebook, table)
    assert notebook.run("people").column("name") == NAMES


def test_without_a_key_an_edit_changes_one_row_even_among_its_twins(notebook):
    table = notebook.run('table [{a: 1, b: "x"}, {a: 2, b: "y"}, {a: 2, b: "y"}]')
    type_into(table, table.cell("x"), "z")
    assert table.commands() == ['update b = "z" where a == 1 and b == "x"']
    table.choose(table.cell("y"), "Delete rows")
    assert table.rows() == [["1", "z"], ["2", "y"]]
    assert_commands_reproduce(notebook, table)


def test_rows_drag_out_as_text(notebook):
    table = notebook.run('table [{name: "=1+1", n: -5}, {name: "b", n: 2}]')
    notebook.page.evaluate(
        """document.body.insertAdjacentHTML('beforeend',
          '<textarea id=target style="position:fixed;right:0;top:40%;z-index:999"></textarea>')"""
    )
    target = notebook.page.locator("#target")
    table.cell("=1+1").drag_to(target)
    expect(target).to_have_value("name\tn\n'=1+1\t-5\n")
    target.evaluate("(node) => node.remove()")


def test_the_keyboard_does_it_all_and_the_notebook_hears_none_of_it(notebook):
    table = notebook.run(f"{PEOPLE} | group team | collapse all")
    table.host.get_by_label("Table menu").focus()
    table.press("Tab", "ArrowRight", "ArrowRight", "Enter", "Enter", "Alt+ArrowLeft")
    cursor = table.grid.locator(".cursor")
    expect(cursor).to_have_text("name↓")
    expect(cursor).to_have_css("outline-style", "solid")
    expect(table.grid).to_have_attribute("aria-activedescendant", cursor.get_attribute("id"))

    table.press(
        "Shift+ArrowRight", "ArrowLeft", "End", "ArrowRight", "ArrowDown", "Shift+ArrowDown"
    )
    assert [row[1] for row in table.selected()] == ["bob", "Ada"]
    table.press("Space", "Delete", "a", "b", "d", "d")
    assert table.column("name") == ["", "", "", "Ada"]
    table.press("*", "Control+a")
    expect(table.status).to_contain_text("4 selected")
    table.press("Escape", "Home", "ArrowUp", "ArrowRight", "ArrowRight", "Shift+F10")
    table.pick_by_keys("Hide")
    assert table.titles() == ["team", "name", "score", "joined", "active"]
    expect(notebook.cells).to_have_count(1)
    assert_commands_reproduce(notebook, table)


def test_adding_twice_replaces_what_was_added_and_copy_gives_the_same(notebook):
    table = notebook.run("range 1..3 # three")
    for _ in range(2):
        table.header("n").click()
        table.press_button("Add to cell")
    assert notebook.source() == "range 1..3 # three\n| sort n desc"
    assert table.press_button("Copy").clipboard() == "| sort n desc"
    assert table.press_button("Reset").column("n") == ["1", "2", "3"]


def test_a_layout_file_keeps_the_readers_columns(notebook, lab):
    table = notebook.run(f'{PEOPLE} | layout "people.layout.json"')
    file = lab.root / "people.layout.json"
    table.cell("Ada").click()
    table.settled()
    assert not file.exists()
    table.choose(table.header("team"), "Hide")
    table.header("name").click()
    table.settled()
    assert json.loads(file.read_text())["sort"] == [{"column": "name", "descending": False}]
    table = notebook.run_again()
    assert "team" not in table.titles()
    assert table.column("name") == ["Ada", "bob", "Chen", "Dara", "Émile"]


def test_a_narrow_output_is_compact(notebook):
    table = notebook.run(PEOPLE)

    def is_stacked():
        return table.box(table.cell("95"))["y"] > table.box(table.cell("Ada"))["y"]

    assert not is_stacked()
    table.host.evaluate("(host) => host.style.width = '300px'")
    expect(table.host.locator(".compact")).to_be_visible()
    assert is_stacked()
    assert table.grid.evaluate("(grid) => grid.scrollWidth <= grid.clientWidth")


NEXT_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


def test_a_million_rows_sort_and_scroll(notebook):
    table = notebook.run("range 1..1000000 | derive back = 1000001 - n")
    table.header("back").locator(".title").click()
    assert table.rows()[0] == ["1000000", "1"]

    def drag_scroll_bar(start, end):
        box = table.grid.bounding_box()
        mouse, x = notebook.page.mouse, box["x"] + box["width"] - 5
        mouse.move(x, box["y"] + start)
        mouse.down()
        mouse.move(x, box["y"] + end, steps=4)
        # Chromium follows one move in a frame, and drops a later one if the button is let go.
        for nudge in (1, 0):
            notebook.page.evaluate(NEXT_FRAMES)
            mouse.move(x - nudge, box["y"] + end)
        mouse.up()

    def lines():
        # In one step, as the rows may still be moving.
        index, texts = table.read(
            f"(grid, rows) => [grid.querySelector(rows).ariaRowIndex, ({READ_ROWS})(grid, rows)]",
            ".rows [role=row]",
            frames=2,
        )
        first, rows = (
            int(index) - 1,
            [[int(text.replace(",", "")) for text in row] for row in texts],
        )
        assert rows == [[1000001 - line, line] for line in range(first, first + len(rows))]
        assert 20 <= len(rows) < 40
        return range(first, first + len(rows))

    height = table.grid.bounding_box()["height"]
    drag_scroll_bar(18, height / 2)
    # The browser may still be following the last move of the drag.
    expect(table.grid.locator(".rows [role=row]").first).to_have_attribute(
        "data-line", re.compile(r"^[45]\d{5}$")
    )
    assert 450_000 < lines()[0] < 550_000
    drag_scroll_bar(height / 2, height + 20)
    expect(table.grid.locator("[data-line='999999']")).to_be_in_viewport(ratio=0.9)
    assert lines()[-1] == 1_000_000
    expect(table.header("back")).to_be_in_viewport()

    last = lines()[0]
    table.grid.hover(position={"x": 100, "y": 100})
    notebook.page.mouse.wheel(0, -26 * 3)
    expect(table.grid.locator(f"[data-line='{last - 3}']")).to_have_count(1)
    assert lines()[0] == last - 3

    table.grid.locator("[data-line='999990']").click()
    table.press("Shift+Home")
    expect(table.status).to_contain_text("999,991 selected")
    table.header("n").locator(".title").click()
    assert table.commands() == ["sort back", "select rows 1..999991", "sort n"]
    assert table.selected()[0][0] == "10"


def test_a_linked_view_reaches_the_same_kernel(notebook):
    notebook.run("range 1..5000")
    notebook.command("notebook:create-output-view")
    linked = Table(notebook.page.locator(".jp-LinkedOutputView .rowan-table")).live()
    linked.choose(linked.header("n"), "Sort descending")
    assert linked.rows()[0] == ["5000"]
    expect(linked.host.get_by_role("button", name="Add to cell")).to_be_disabled()
    notebook.page.locator(".lm-TabBar-tab", has_text="Output View").locator(
        ".lm-TabBar-tabCloseIcon"
    ).click()
    notebook.wait_until_in_front(notebook.name)


def test_code_is_highlighted_and_comments_toggle(notebook):
    notebook.start('load "a#b.csv" | where sort > $least # why')
    tokens = notebook.cells.last.locator(".cm-line span")
    expect(tokens).to_have_text(["load", '"a#b.csv"', "|", "where", ">", "$least", "# why"])
    colors = tokens.evaluate_all("(spans) => spans.map((span) => getComputedStyle(span).color)")
    assert colors[0] == colors[3]
    assert len({colors[index] for index in (0, 1, 5, 6)}) == 4
    notebook.cells.last.locator(".cm-content").click()
    notebook.page.keyboard.press("Control+/")
    wait_until(lambda: notebook.source().startswith("# load"))


def test_totals_of_closed_groups_stay_in_sight_in_a_wide_table(notebook):
    columns = ", ".join(f"measurement_{number} = n * {number}" for number in range(12))
    table = notebook.run(
        f"range 1..100 | derive {columns} | group odd = n % 2 | total rows = count()"
    )
    assert table.titles() == ["odd", "rows"]
    assert table.rows() == [["0", "50"], ["1", "50"]]
    expect(table.status).to_have_text("100 rows in 2 groups · 13 more columns inside")
    expect(table.host.locator(".continues")).to_have_count(0)

    table.cell("1").click()
    expect(table.status).to_have_text("100 rows in 2 groups · 15 columns")
    assert table.rows()[2][1:4] == ["1", "0", "1"]
    expect(table.host.locator(".continues")).to_have_count(1)
    table.grid.evaluate("(grid) => grid.scrollLeft = 1e6")
    expect(table.host.locator(".continues")).to_have_count(0)


def test_a_scanned_file_is_sorted_grouped_and_profiled_by_its_engine(notebook):
    table = notebook.run('scan "data/kitchenware.csv" | select region, quantity')
    table.choose(table.header("quantity"), "Sort descending")
    table.choose(table.header("region"), "Group by this column")
    table.grid.locator("[data-kind=group]").first.click()
    table.choose_option("Column profiles")
    expect(table.header("quantity")).to_contain_text("none missing")
    scanned = table.rows()

    in_memory = 'load "data/kitchenware.csv" | select region, quantity'
    assert notebook.run(" | ".join([in_memory, *table.commands()])).rows() == scanned
