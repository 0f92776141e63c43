"""Filters, histograms and steps in JupyterLab, and the code that clicks leave."""

import random
import re

import pytest
from live import PEOPLE, scroll_to
from playwright.sync_api import expect

# The names are ones that are hard to write as code.
SHOP, AMOUNT = "a`shop", "net\namount"
SALES = r"""range 1..24
| select n, `a``shop` = if(n % 3 == 0, "north", if(n % 3 == 1, "south")), paid = n % 4 != 0
| derive e`net\namount` = n * 7 % 20, sold = date("2023-11-01") + days(11 * n)"""


def title(table, name):
    return table.header(name).locator(".title").first


def bars(table, name):
    found = table.header(name).get_by_role("option")
    expect(found.first).to_be_visible()
    table.at_rest()
    return found


def chips(table):
    return table.settled().host.locator(".filter-chip").all_text_contents()


def remove_step(table, start):
    table.host.get_by_label(f"Remove the step: {start}").first.click()
    return table.settled()


def test_a_fold_that_is_taken_back_leaves_no_command(notebook):
    table = notebook.run("range 1..6 | group part = n % 3")
    for line in (0, 1, 0):
        table.settled().grid.locator(".rows .fold").nth(line).click()
    assert table.commands() == ["collapse where part == 1"]


def test_histograms_filter_by_click_brush_and_keys(notebook):
    table = notebook.run(SALES)
    bars(table, "paid").first.click()
    assert (table.commands(), chips(table)) == (["where paid"], ["paid is true"])
    expect(bars(table, SHOP).first).to_have_accessible_name("north: 6 of 8 rows")

    bars(table, "n").nth(2).hover()
    table.page.mouse.down()
    for index in (3, 4, 5):
        bars(table, "n").nth(index).hover()
    table.page.mouse.up()
    assert table.commands() == ["where paid", "where n >= 4 and n <= 11"]
    assert table.column("n") == ["5", "6", "7", "9", "10", "11"]
    # The whole brush is one step, and a second click on a bar takes its filter off.
    assert table.press_button("Undo").commands() == ["where paid"]
    bars(table, "paid").first.click()
    assert table.commands() == []

    title(table, SHOP).click()
    table.press("Alt+ArrowDown", "ArrowRight", "Enter", "Shift+ArrowRight", "Enter")
    assert table.commands()[0] == 'where `a``shop` in ["south", null]'
    table.press("Delete", "Escape", "Enter")
    assert table.commands() == ["sort `a``shop` desc"]

    table.choose(title(table, "paid"), "Group by this column")
    expect(table.host.locator(".histogram")).to_have_count(0)
    expect(notebook.run(PEOPLE).host.locator(".histogram")).to_have_count(0)


def test_filters_suit_the_type_and_show_as_chips(notebook):
    table = notebook.run(PEOPLE)
    dialog = table.host.get_by_role("dialog")

    def open_filter(name, kind=None):
        table.choose(title(table, name), "Filter…")
        if kind:
            dialog.get_by_label("Kind of filter").select_option(label=kind)
        table.settled()

    open_filter("score", "is not missing")
    table.press_button("Apply")
    open_filter("name", "contains")
    dialog.get_by_label("Text").fill("A")
    table.press("Enter")
    open_filter("team")
    assert dialog.locator(".choices label").all_text_contents() == ["blue1", "green0", "red1"]
    dialog.get_by_label("Find a value").fill("re")
    table.settled().press("Enter")
    assert table.commands() == [
        "where score != null",
        'where contains(lower(name), "a")',
        'where team in ["green", "red"]',
    ]
    assert chips(table) == ["score is not missing", "name contains “A”", "team is green or red"]

    table.host.get_by_role("button", name="name contains “A”", exact=True).click()
    expect(dialog.get_by_label("Text")).to_have_value("A")
    table.press("Escape")
    table.host.get_by_label("Remove the filter: name").click()
    table.choose(table.cell("bob"), "Exclude this value")
    assert table.commands()[1:] == ['where team in ["green", "red"]', 'where name != "bob"']
    assert table.column("name") == ["Ada"]


def rename(table, old, new):
    table.choose(title(table, old), "Rename…")
    table.host.get_by_label("New name").fill(new)
    table.press("Enter")


def test_a_new_name_reaches_into_f_strings(notebook):
    table = notebook.run(SALES)
    table.choose(title(table, "n"), "New column…")
    table.page.keyboard.type("label")
    formula = table.host.get_by_role("dialog").get_by_role("combobox")
    formula.fill("""f"n {{n}} {n as number(1)} {if(n > 1, "n", 'n')}" """)
    table.press_button("Add")
    rename(table, "n", "k")
    assert table.commands()[1].endswith("""f"n {{n}} {k as number(1)} {if(k > 1, "n", 'n')}\"""")


def test_later_clicks_rewrite_earlier_steps_and_any_step_can_go(notebook):
    table = notebook.run(SALES)
    table.choose(table.cell("7"), "Exclude this value")
    table.choose(title(table, "n"), "Change type", "Text")
    table.choose(title(table, "n"), "Change type", "Float")
    table.choose(title(table, AMOUNT), "Total", "Sum")
    rename(table, AMOUNT, "first try")
    rename(table, "first try", "net")
    table.choose(title(table, "sold"), "Spread across columns", "Year")
    table.grid.locator(".titles [role=columnheader]").last.locator(".title").click()
    steps = [
        r"rename net = e`net\namount`",
        "cast n as float",
        "where net != 7",
        'across year = truncate(sold, "year")',
        r"total e`sum_net\namount` = sum(net)",
        r"sort e`sum_net\namount`",
    ]
    assert table.commands() == steps

    # A sort can't stand without its total.
    assert remove_step(table, "total").commands() == steps[:4]
    assert remove_step(table, "rename").commands()[1] == r"where e`net\namount` != 7"
    table.press("Control+z", "Control+z")
    assert table.commands() == steps
    table.press("Control+Shift+z")
    assert table.commands() == steps[:4]
    table.press_button("Reset").press_button("Undo")
    assert table.commands() == steps[:4]


def test_a_second_value_or_format_replaces_the_first(notebook):
    table = notebook.run(f"{PEOPLE} | key id")
    for old, new in [("72", "1000"), ("1000", "2000")]:
        table.choose(table.cell(old), "Edit cell…")
        table.grid.get_by_role("textbox").fill(new)
        table.press("Enter")
    for label in ["Percent", "Automatic"]:
        table.choose(title(table, "score"), "Format", label)
    assert table.commands() == ["update score = 2000 where id == 3"]


def test_the_cells_own_keys_and_totals_can_be_changed(notebook):
    table = notebook.run(f"{SALES} | group paid | across `a``shop` | total sum(n), rows = count()")
    total = table.grid.locator(".titles [role=columnheader]").nth(1)
    table.choose(total, "Total", "Mean")
    assert table.commands() == ["total mean_n = mean(n)", "hide sum_n", "move mean_n before `rows`"]
    table.choose(total, "Total", "Show as", "Share of row")
    table.choose(total, f"Stop spreading by {SHOP}")
    # With no columns to be a share of, it is a plain mean again.
    assert table.commands()[:2] == ["across none", "total mean_n = mean(n)"]
    assert not table.alert.all_text_contents()


class Clicker:
    """Clicks at random, through the menus as a reader would."""

    # These leave the table, or have tests of their own.
    AVOIDED = re.compile("Copy|Chart|Download|Edit cell|Reset width")
    NAMES = ("x", "sum", "where", "two words", "b`c", "year", "count")
    FORMULAS = ("n * 2", "n > 9", "month(sold)", '"a | b"')

    def __init__(self, table, seed):
        self.table = table
        self.chance = random.Random(seed)

    def click(self):
        moves = [self.column_menu] * 7 + [self.cell_menu] * 3
        moves += [self.undo, self.undo, self.redo, self.remove, self.bar, self.fold]
        self.chance.choice(moves)()
        # The next choice is among what is drawn, which must not depend on the machine's speed.
        self.table.at_rest()

    def any_of(self, found):
        count = found.count()
        return found.nth(self.chance.randrange(count)) if count else None

    def press(self, selector):
        if target := self.any_of(self.table.host.locator(selector)):
            target.click()

    def undo(self):
        self.press(".history:enabled:visible:text('Undo')")

    def redo(self):
        self.press(".history:visible:text('Redo')")

    def remove(self):
        self.press(".step .cross")

    def bar(self):
        self.press(".histogram i")

    def fold(self):
        self.press(".rows .fold")

    def column_menu(self):
        self.menu_of(".titles [role=columnheader]")

    def cell_menu(self):
        self.menu_of("[role=gridcell]")

    def menu_of(self, selector):
        table = self.table
        if not (target := self.any_of(table.grid.locator(selector))):
            return
        scroll_to(target)
        table.at_rest().grid.focus()
        # A pinned column may lie over it.
        target.dispatch_event("contextmenu")
        menus = table.settled().host.get_by_role("menu")
        while menus.count():
            items = menus.last.locator("> [aria-disabled=false]").filter(has_not_text=self.AVOIDED)
            if not (item := self.any_of(items)):
                return table.press("Escape")
            item.press("Enter")
        self.answer(table.settled().host.get_by_role("dialog"))

    def answer(self, dialog):
        if not dialog.count():
            return
        answers = {
            "New name": self.NAMES,
            "Name": self.NAMES,
            "Formula": self.FORMULAS,
            "From": ("5", "2024-01-01", ""),
            "Width": ("5", ""),
        }
        for label, texts in answers.items():
            if (field := dialog.get_by_label(label, exact=True)).count():
                field.fill(self.chance.choice(texts))
        self.press("[role=dialog] .choices input")
        dialog.locator(".buttons button").last.press("Enter")
        # A formula that the kernel refuses leaves its dialog open.
        while self.table.settled() and dialog.count():
            self.table.press("Escape")


@pytest.mark.parametrize(
    ("seed", "view"),
    [
        (1, ""),
        (2, "| group `a``shop` | total n = sum(n), part = share(count())"),
        (3, '| group paid | across year = truncate(sold, "year") | total mean(n)'),
    ],
)
def test_after_random_clicks_the_code_gives_the_same_table(notebook, seed, view):
    table = notebook.run(SALES + view)
    clicker = Clicker(table, seed)
    seen = set()
    for _ in range(20):
        clicker.click()
        commands = table.commands()
        seen |= {command.split()[0] for command in commands}
        for steps in "\n".join(commands).split("\ndrill"):
            single = re.findall(r"^(?:group|across|rename|total|search) (?!none)", steps, re.M)
            assert len(single) == len(set(single)), commands
    assert len(seen) >= 3

    def looks(table):
        table.grid.evaluate("(grid) => grid.scrollTo(0, 0)")
        edges = table.at_rest().rows("[role=row]:not(.rows *)")
        size = table.grid.get_attribute("aria-rowcount")
        return table.titles(), edges, size, table.status.inner_text(), table.rows()

    *clicked, lines = looks(table)
    *again, lines_again = looks(notebook.run("\n| ".join([SALES + view, *commands])))
    assert again == clicked, commands
    # A table keeps its first height, and draws only the lines that are near.
    drawn = min(len(lines), len(lines_again))
    assert lines_again[:drawn] == lines[:drawn], commands
