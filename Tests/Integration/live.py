"""Drives interactive tables, and the notebooks around them, as a reader would."""

import re
import secrets
from contextlib import contextmanager

import nbformat
from playwright.sync_api import Error, expect
from support import TIMEOUT, wait_until, write_notebook

expect.set_options(timeout=TIMEOUT * 1000)

PEOPLE = '''table """
id,name,team,score,joined,active
1,Ada,red,95,2021-03-01,true
2,Émile,blue,9,2019-11-15,false
3,bob,red,72,2022-07-30,true
4,Chen,green,,2020-01-05,true
5,Dara,blue,100,2023-02-11,false
"""'''

MOST_PRESSES = 60

# A cell's own text, without a group's count or a detail.
READ_ROWS = """(grid, selector) => [...grid.querySelectorAll(selector)].map((row) =>
  [...row.querySelectorAll(':is([role=gridcell], [role=rowheader]) .text')].map((text) =>
    [...text.childNodes].filter((node) => node.className !== 'count')
      .map((node) => node.textContent).join('').trim()))"""

# Waits in the page until a table has answered, and reads its grid before anything can change again.
# `expect` would do for the waiting, but it pauses for up to half a second between two looks.
WHEN_SETTLED = """async (hosts, {argument, frames, timeout}) => {
  const root = hosts.length === 1 && hosts[0].shadowRoot;
  const deadline = performance.now() + timeout;
  const isBusy = () => root.querySelector("[aria-busy=true], .awaited");
  while (root && hosts[0].isConnected) {
    for (let frame = 0; frame < frames; frame++) await new Promise(requestAnimationFrame);
    if (frames) await new Promise((done) => setTimeout(done));
    if (!isBusy()) return [(READ)(root.querySelector(".grid"), argument)];
    while (isBusy() && hosts[0].isConnected) {
      if (performance.now() > deadline) throw new Error("the table stays busy");
      await new Promise((done) => setTimeout(done, 5));
    }
  }
}"""

# Both are measured in one step, as JupyterLab may move the table at any moment.
BOX_IN_TABLE = """(node) => {
  const {x, y, width, height} = node.getBoundingClientRect();
  const table = node.getRootNode().host.getBoundingClientRect();
  return {x: x - table.x, y: y - table.y, width, height};
}"""


def scroll_to(target):
    """Playwright gives up if the element is replaced meanwhile, as JupyterLab's outputs can be."""

    def has_scrolled():
        try:
            target.scroll_into_view_if_needed()
        except Error as error:
            if "not attached" not in error.message:
                raise
            return False
        return True

    wait_until(has_scrolled)


class Table:
    """One interactive table. Whatever acts on it waits until the table has answered."""

    def __init__(self, host):
        self.host = host
        self.page = host.page
        self.grid = host.locator("[role=grid], [role=treegrid]")
        self.status = host.get_by_role("status")
        self.alert = host.get_by_role("alert")
        self.code = host.get_by_label("Commands for these clicks")

    def drawn(self):
        scroll_to(self.host)
        expect(self.grid).to_be_visible()
        return self

    def live(self):
        expect(self.drawn().host.locator(".frame.live")).to_be_visible()
        return self.at_rest()

    def read(self, function, argument=None, frames=0):
        """Once the table has answered, calls a JavaScript function with its grid."""
        script = WHEN_SETTLED.replace("READ", function)
        options = {"argument": argument, "frames": frames, "timeout": TIMEOUT * 1000}
        while not (result := self.host.evaluate_all(script, options)):
            expect(self.host).to_have_count(1)
            expect(self.grid).to_be_attached()
        return result[0]

    def settled(self):
        self.read("() => null")
        return self

    def at_rest(self):
        """Also waits for what a later frame sets off: rows after a scroll, and histograms."""
        self.read("() => null", frames=2)
        return self

    def box(self, target):
        """Where a part of the table is, from the table's corner."""
        self.at_rest()
        return target.evaluate(BOX_IN_TABLE)

    def rows(self, selector=".rows [role=row]"):
        return self.read(READ_ROWS, selector)

    def titles(self):
        headers = self.read(
            "(grid) => [...grid.querySelectorAll('.titles .text')].map((text) => text.textContent)"
        )
        return [re.sub(r"[↑↓]\d*", "", title) for title in headers]

    def column(self, title):
        index = self.titles().index(title)
        return [row[index] for row in self.rows()]

    def selected(self):
        return self.rows("[role=row][aria-selected=true]")

    def commands(self):
        return [line[2:] for line in self.settled().code.text_content().splitlines()]

    def header(self, title):
        return self.grid.locator(".titles [role=columnheader]").nth(self.titles().index(title))

    def cell(self, text):
        return (
            self.settled()
            .grid.locator("[role=gridcell], [role=rowheader]")
            .filter(
                has=self.page.locator(
                    ".text", has_text=re.compile(rf"^{re.escape(text)}[\d,]*\s*$")
                )
            )
            .first
        )

    def row(self, text):
        return self.cell(text).locator("..")

    def item(self, name):
        return self.host.get_by_role("menu").get_by_text(name, exact=True)

    def pick(self, *path):
        """Clicks an item of the open menu, and then one in each submenu that opens."""
        for depth, name in enumerate(path):
            menu = self.host.get_by_role("menu").nth(depth)
            menu.locator("> button").and_(self.item(name)).click()
        return self.settled()

    def choose(self, target, *path):
        """Chooses from the context menu of a header, a cell or a field."""
        target.click(button="right")
        return self.pick(*path)

    def choose_option(self, *path):
        self.host.get_by_label("Table menu").click()
        return self.pick(*path)

    def field(self, zone, name):
        """A field in the fields panel."""
        return self.zone(zone).get_by_role("button", name=name, exact=True)

    def zone(self, name):
        return self.settled().host.get_by_role("toolbar", name=name, exact=True)

    def fields_in(self, zone):
        return self.zone(zone).get_by_role("button").all_text_contents()

    def drag(self, source, target, height=0.9):
        """Drags to the middle of `target`, at a part of its height."""
        source.hover()
        self.page.mouse.down()
        box = target.bounding_box()
        self.page.mouse.move(
            box["x"] + box["width"] / 2, box["y"] + box["height"] * height, steps=3
        )
        self.page.mouse.up()
        return self.settled()

    def press_until(self, key, target):
        """Presses a key until `target` has the focus, or the grid's cursor."""
        for _ in range(MOST_PRESSES):
            if target.evaluate("(node) => node.matches(':focus, :focus .cursor')"):
                return self
            self.press(key)
        raise AssertionError(f"{key} does not lead to {target}")

    def pick_by_keys(self, *path):
        for name in path:
            self.press_until("ArrowDown", self.item(name).last).press("Enter")
        return self

    def press_button(self, name):
        self.host.get_by_role("button", name=name, exact=True).click()
        return self.settled()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.settled()

    def search(self, text):
        self.host.get_by_role("searchbox").fill(text)
        searching = expect(self.code)
        (searching.to_contain_text if text else searching.not_to_contain_text)(
            f'search "{text}"' if text else "search"
        )
        return self.settled()

    def drag_by(self, target, x):
        target.hover()
        self.page.mouse.down()
        box = target.bounding_box()
        self.page.mouse.move(box["x"] + box["width"] / 2 + x, box["y"] + box["height"] / 2, steps=3)
        self.page.mouse.up()
        return self.settled()

    def clipboard(self):
        expect(self.alert).to_contain_text("Copied")
        return self.page.evaluate("navigator.clipboard.readText()")


@contextmanager
def new_page(browser, **options):
    """A page that may use the clipboard, and keeps its uncaught `errors`."""
    options.setdefault("permissions", ["clipboard-read", "clipboard-write"])
    with browser.new_context(viewport={"width": 1280, "height": 1100}, **options) as context:
        context.set_default_timeout(TIMEOUT * 1000)
        page = context.new_page()
        page.errors = []

        def keep(error):
            # Notebook 7's own settings registry can throw this as it starts.
            if not re.search(r"reading 'schema'\)\s+at \S+/notebook_core", error.stack or ""):
                page.errors.append(error.stack or error.message)

        page.on("pageerror", keep)
        yield page


def saved_cell(bundle):
    """A cell with this output, which a notebook that is not signed does not trust."""
    output = nbformat.v4.new_output("display_data", data=bundle)
    return nbformat.v4.new_code_cell("", outputs=[output])


class Notebook:
    """A notebook that is open in JupyterLab or Notebook 7."""

    PANEL = "window.jupyterapp.shell.currentWidget"

    def __init__(self, page, server, *cells, application="lab", kernel="rowan"):
        self.page = page
        self.name = f"{secrets.token_hex(4)}.ipynb"
        self.path = write_notebook(server.root / self.name, *cells or [""], kernel=kernel)
        # A workspace of its own keeps other tests' notebooks from opening too.
        folder = f"lab/workspaces/{self.path.stem}/tree" if application == "lab" else application
        page.goto(server.url(f"{folder}/{self.name}"))
        self.wait_for_kernel()

    def wait_for_kernel(self):
        self.page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
            "?.connectionStatus === 'connected'"
        )
        # Until then JupyterLab may still open its panels, and move the focus.
        self.evaluate(
            "await Promise.all([jupyterapp.restored, panel.revealed, panel.sessionContext.ready])"
        )

    def wait_until_in_front(self, path):
        self.page.wait_for_function(f"(path) => {self.PANEL}?.context?.path === path", arg=path)

    def evaluate(self, body, argument=None):
        """Runs JavaScript that has `panel`, `commands` and `argument`."""
        return self.page.evaluate(
            f"""async (argument) => {{
              const panel = {self.PANEL}, commands = window.jupyterapp.commands; {body} }}""",
            argument,
        )

    def command(self, name):
        self.evaluate("await commands.execute(argument)", name)

    @property
    def cells(self):
        return self.page.locator(f"#{self.evaluate('return CSS.escape(panel.id)')} .jp-CodeCell")

    def table(self, index=-1):
        return Table(self.cells.nth(index).locator(".rowan-table").last)

    def start(self, code, alone=True):
        """Puts the code in a new last cell, which is the only one unless `alone` is false."""
        self.evaluate(
            """const cells = panel.model.sharedModel;
            cells.addCell({cell_type: "code", source: argument.code});
            if (argument.alone) cells.deleteCellRange(0, cells.cells.length - 1);
            panel.content.deselectAll();
            panel.content.activeCellIndex = cells.cells.length - 1;""",
            {"code": code, "alone": alone},
        )

    def activate(self, index):
        self.evaluate("panel.content.activeCellIndex = argument", index % self.cells.count())

    def run(self, code, alone=True):
        self.start(code, alone)
        return self.run_again()

    def run_again(self):
        self.command("notebook:run-cell")
        expect(self.cells.last.locator(".jp-InputPrompt")).not_to_contain_text("*")
        outputs = self.outputs()
        assert outputs and outputs[-1]["output_type"] != "error", outputs
        return self.table().live()

    def outputs(self):
        return self.evaluate("return panel.content.activeCell.model.outputs.toJSON()")

    def source(self):
        return self.evaluate("return panel.content.activeCell.model.sharedModel.getSource()")

    def save(self):
        self.evaluate("await panel.context.save()")
        return self.path.read_text()
