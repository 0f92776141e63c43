"""Tables outlive kernels and pages, and notebooks may come from anyone."""

import json

import pytest
from live import PEOPLE, Notebook, Table, new_page, saved_cell, scroll_to
from playwright.sync_api import expect
from support import write_notebook

MIME_TYPE = "application/vnd.rowan.table.v1+json"
TRAP = "<img src=x onerror=window.hacked=1></script><script>window.hacked=1</script>"


@pytest.fixture
def page(browser):
    with new_page(browser) as page:
        yield page
        assert not page.errors
        assert page.evaluate("window.hacked") is None


def assert_partial_snapshot(table):
    expect(table.drawn().status).to_contain_text("first 1,000 of 5,000 rows")
    table.choose(table.header("n"), "Sort descending")
    assert table.rows()[0] == ["1000"]
    expect(table.status).to_contain_text("Sorted and searched only: first 1,000 of 5,000 rows")
    table.header("n").click(button="right")
    expect(table.item("Filter…")).to_be_disabled()
    table.press("Escape")


@pytest.mark.parametrize("application", ["lab", "notebooks"])
def test_a_table_survives_a_reload_and_then_a_restart(page, lab, application):
    notebook = Notebook(page, lab, application=application)
    table = notebook.run('range 1..5000 | derive secret = f"classified{n}" | hide secret')
    table.choose(table.header("n"), "Sort descending")
    assert table.choose_option("secret").rows()[0] == ["5000", "classified5000"]
    outputs = json.loads(notebook.save())["cells"][0]["outputs"]
    assert "classified" not in json.dumps(outputs)

    page.reload()
    notebook.wait_for_kernel()
    table = notebook.table(0).live()
    assert table.rows()[0] == ["5000", "classified5000"]

    notebook.evaluate("await panel.sessionContext.restartKernel()")
    expect(table.status).to_contain_text("The kernel has stopped")
    expect(table.alert).to_contain_text("| sort n desc")
    assert_partial_snapshot(table)

    # The new process gives its first table the same number.
    assert notebook.run("range 7..8", alone=False).rows() == [["7"], ["8"]]
    notebook.save()
    page.reload()
    notebook.wait_for_kernel()
    expect(notebook.table(0).drawn().status).to_contain_text("from an earlier kernel")
    assert_partial_snapshot(notebook.table(0))


def test_two_notebooks_each_reach_their_own_kernel(page, lab):
    notebook = Notebook(page, lab)
    notebook.run("range 1..3000")
    write_notebook(lab.root / "second.ipynb", "")
    for name, code, last in [
        ("second.ipynb", "range 1..4000", "4000"),
        (notebook.name, "", "3000"),
    ]:
        notebook.evaluate("await commands.execute('docmanager:open', {path: argument})", name)
        notebook.wait_until_in_front(name)
        notebook.wait_for_kernel()
        table = notebook.run(code) if code else notebook.table().live()
        assert table.choose(table.header("n"), "Sort descending").rows()[0] == [last]


def with_snapshot(bundle, edit):
    """The bundle after someone has edited its snapshot by hand."""
    before, tag, rest = bundle["text/html"].partition('<script type="application/json">')
    text, end, after = rest.partition("</script>")
    snapshot = json.loads(text)
    edit(snapshot)
    text = json.dumps(snapshot).replace("<", "\\u003c")
    return {**bundle, "text/html": before + tag + text + end + after + TRAP}


def poison(snapshot):
    paint = "red;background:url(javascript:window.hacked=1)"
    cell = dict.fromkeys(["text", "detail", "icon", "span", "heat"], TRAP)
    cell |= {"color": paint, "background": paint, "bar": [paint, paint]}
    links = [
        "javascript:window.hacked=1",
        " jaVascript:window.hacked=1//https://",
        "data:text/html,x",
    ]
    snapshot["rows"][0]["cells"][0] = cell
    snapshot["rows"][1]["cells"][1:4] = [{"text": "trap", "link": link} for link in links]
    snapshot["rows"][2] |= {"kind": TRAP, "separator": paint, "id": TRAP}
    snapshot["columns"][0] |= dict.fromkeys(["title", "align", "type", "heading"], TRAP)
    snapshot["style"] |= {"accent": paint, "kind": TRAP}
    snapshot |= {"caption": TRAP, "partial": TRAP}


def test_an_untrusted_notebook_shows_its_tables_and_runs_nothing(page, lab, kernel):
    def bundle(code):
        return kernel.execute(code).bundles[-1]

    people = bundle(PEOPLE)
    hostile = f"""table [{{`{TRAP}`: "{TRAP}", to: "javascript:window.hacked=1"}}]
        | format to as link(to) | caption "{TRAP}" """
    bundles = [
        bundle("range 1..5000"),
        bundle(hostile),
        with_snapshot(people, poison),
        with_snapshot(people, lambda snapshot: snapshot.update(version=2)),
        with_snapshot(people, lambda snapshot: snapshot.update(columns=7)),
        {"text/plain": people["text/plain"], MIME_TYPE: {"process": TRAP}},
    ]
    notebook = Notebook(page, lab, *map(saved_cell, bundles))
    assert not notebook.evaluate("return panel.model.cells.get(0).trusted")

    assert_partial_snapshot(notebook.table(0))
    assert notebook.table(1).drawn().rows() == [[TRAP, "javascript:window.hacked=1"]]
    assert notebook.table(1).titles()[0] == TRAP
    poisoned = notebook.table(2).drawn()
    poisoned.cell("trap").click()
    poisoned.choose_option("Column profiles")
    for table in (notebook.table(1), poisoned):
        expect(table.host.locator(".frame").locator("a, img, script, [style*=url]")).to_have_count(
            0
        )
    for index in (3, 4, 5):
        notebook.activate(index)
        text = notebook.table(index).host.locator("pre", has_text="Émile")
        scroll_to(text)
        expect(notebook.table(index).host.locator(".frame")).to_have_count(0)
        expect(text).to_be_visible()


def test_without_the_extension_the_inline_script_draws_the_snapshot(page, lab):
    page.route(
        "**/rowan-tables/**",
        lambda route: route.fulfill(
            content_type="text/javascript",
            body="""(window._JUPYTERLAB ??= {})["rowan-tables"] =
              {init() {}, get: async () => () => ({__esModule: true, default: []})}""",
        ),
    )
    notebook = Notebook(page, lab, "range 1..5000")
    notebook.command("notebook:run-cell")
    expect(page.locator(".jp-RenderedHTML .rowan-table")).to_be_visible()
    assert_partial_snapshot(notebook.table())


def test_two_hundred_tables_are_drawn_only_as_they_come_into_sight(page, lab):
    notebook = Notebook(page, lab)
    shows = "\n".join(
        f"range 1..{1000 + count} | hide n | derive m = n | show" for count in range(200)
    )
    notebook.start(shows)
    notebook.command("notebook:run-cell")
    expect(notebook.cells.last.locator(".jp-InputPrompt")).to_have_text("[1]:")
    page.locator(".jp-TrimmedOutputs-button").click()
    hosts = page.locator(".rowan-table")
    expect(hosts).to_have_count(200)
    for index in (0, 199):
        table = Table(hosts.nth(index)).live()
        assert table.choose(table.header("m"), "Sort descending").rows()[0] == [str(1000 + index)]
    assert page.get_by_role("grid").count() < 30
