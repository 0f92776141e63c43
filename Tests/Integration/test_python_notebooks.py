"""The Python module, from the wheel, in JupyterLab, in Voila and in exported notebooks."""

import os
import shutil

import nbformat
import pytest
from environments import create_environment
from jupyter_servers import jupyter_lab, jupyter_server
from live import Notebook, Table, new_page
from playwright.sync_api import expect
from support import ROOT, examples, run, write_notebook

FRAME = """import polars as pl, rowan_kernel as rowan
n = pl.int_range(1_000_000, eager=True)
frame = pl.DataFrame({"region": pl.Series(["North", "South"]).gather(n % 2), "price": n % 10})
"""
READ_BACK = (
    "view.table.to_pandas().query('kind != \"row\"')[['region', 'sum_price']].values.tolist()"
)
TOTALS = "[['North', 2000000], ['South', 2500000], [nan, 4500000]]"


@pytest.fixture(scope="module")
def jupyter_env(wheel, tmp_path_factory):
    """The variables of a fresh environment, which knows nothing of the checkout."""
    home = tmp_path_factory.mktemp("home")
    create_environment(home / "venv", wheel.as_uri(), "jupyterlab", "voila", "pandas", "polars")
    yield {
        "HOME": str(home),
        "PATH": os.pathsep.join([str(home / "venv/bin"), os.defpath]),
        "JUPYTER_CONFIG_DIR": str(home / ".jupyter"),
    }
    shutil.rmtree(home / "venv")


@pytest.fixture(scope="module")
def lab(jupyter_env, tmp_path_factory):
    with jupyter_lab(tmp_path_factory.mktemp("notebooks"), jupyter_env) as server:
        yield server


@pytest.fixture
def page(browser):
    with new_page(browser) as page:
        yield page
        assert not page.errors


def group_and_total(table):
    table.choose(table.header("region"), "Group by this column")
    table.choose(table.header("price"), "Total", "Sum")
    assert [row[-1].replace(",", "") for row in table.rows()[:2]] == ["2000000", "2500000"]


def printed(notebook, code):
    notebook.start(code, alone=False)
    notebook.command("notebook:run-cell")
    return notebook.cells.last.locator(".jp-OutputArea-output")


def test_a_frame_is_clicked_in_jupyterlab_read_back_and_outlives_its_kernel(page, lab):
    notebook = Notebook(page, lab, kernel="python3")
    table = notebook.run(FRAME + "view = rowan.show(frame)\nview")
    assert len(notebook.outputs()) == 1
    group_and_total(table)
    table.press_button("Add to cell")
    expect(table.alert).to_contain_text("Added")
    assert 'rowan.show(frame, """\n| group region\n| total' in notebook.source()
    expect(printed(notebook, f"print(view.code, {READ_BACK})")).to_contain_text(TOTALS)
    expect(notebook.cells.last).to_contain_text("| group region")

    notebook.save()
    page.reload()
    notebook.wait_for_kernel()
    assert notebook.table(0).live().commands()[0] == "group region"
    notebook.evaluate("await panel.sessionContext.restartKernel()")
    page.reload()
    notebook.wait_for_kernel()
    expect(notebook.table(0).drawn().status).to_contain_text("earlier kernel")
    assert notebook.table(0).rows()[1] == ["South", "1"]
    expect(page.get_by_text("model not found")).to_have_count(0)


def test_the_magic_has_a_live_table_whose_clicks_join_its_cell(page, lab):
    notebook = Notebook(page, lab, kernel="python3")
    expect(printed(notebook, FRAME + "%load_ext rowan_kernel\nleast = 8; 'ok'")).to_contain_text(
        "ok"
    )
    table = notebook.run("%%rowan\nframe | where price > $least", alone=False)
    expect(table.status).to_contain_text("100,000 rows")
    table.choose(table.header("price"), "Sort descending").press_button("Add to cell")
    expect(table.alert).to_contain_text("Added")
    assert notebook.source() == "%%rowan\nframe | where price > $least\n| sort price desc"


@pytest.mark.parametrize("without", [[], ["rowan-tables"]], ids=["extension", "anywidget"])
def test_a_frame_is_clicked_in_voila_and_read_back(page, jupyter_env, tmp_path, without):
    button = f"""import ipywidgets
button = ipywidgets.Button(description="Read")
button.on_click(lambda _: setattr(button, "description", str({READ_BACK})))
button"""
    write_notebook(
        tmp_path / "a.ipynb", FRAME + "view = rowan.show(frame)", button, kernel="python3"
    )
    options = [f"--VoilaConfiguration.extension_denylist={name}" for name in without]
    with jupyter_server("voila", tmp_path, jupyter_env, *options) as server:
        page.goto(server.url("voila/render/a.ipynb"))
        table = Table(page.locator(".rowan-table")).live()
        assert page.evaluate("'rowan-tables' in window._JUPYTERLAB") == (not without)
        group_and_total(table)
        with page.expect_download() as download:
            table.choose_option("Download", "CSV")
        assert "North" in download.value.path().read_text()
        page.get_by_role("button", name="Read").click()
        expect(page.get_by_role("button", name=TOTALS)).to_be_visible()


def executed(tmp_path, env, *cells):
    write_notebook(tmp_path / "a.ipynb", *cells, kernel="python3")
    options = ["--execute", "--inplace", "--allow-errors"]
    run("jupyter", "nbconvert", *options, "a.ipynb", cwd=tmp_path, env=env)
    return [cell.outputs for cell in nbformat.read(tmp_path / "a.ipynb", 4).cells]


def test_the_magic_looks_up_pythons_names_only_where_it_has_none(tmp_path, jupyter_env):
    outputs = executed(
        tmp_path,
        jupyter_env,
        "%load_ext rowan_kernel\nimport pyarrow as pa\nrate = 2\n"
        "t = sort = pa.table({'n': [2, 1]}); n = pa.table({'raw': [b'x']})",
        "%%rowan\nfirst = t | sort n | derive n = n * $rate;",
        "t = pa.table({'n': [5]}); rate = 3; first = t",
        '%%rowan -o both\nfirst | append (sql "from t") | derive n = n * $rate;',
        "print(both.to_arrow()['n'].to_pylist())",
        "%%rowan\nn",
        '%%rowan\nsql "select n from t";',
        '%%rowan\nsql "from n"',
    )
    assert outputs[4][0].text == "[6, 12, 15]\n"
    assert "`raw`" in outputs[5][0].evalue and ".py" not in "".join(outputs[5][0].traceback)
    assert outputs[6] == [] and "`raw`" in outputs[7][0].evalue


def test_the_manuals_examples_run_and_an_export_shows_their_tables(tmp_path, jupyter_env, page):
    cells = examples(ROOT / "docs/python.md", "python")
    (tmp_path / "export.csv").write_text("zip,n\n00417,1\n")
    outputs = [output for cell in executed(tmp_path, jupyter_env, *cells) for output in cell]
    assert [output for output in outputs if output.output_type == "error"] == []
    run("jupyter", "nbconvert", "--to", "html", "a.ipynb", cwd=tmp_path, env=jupyter_env)
    page.route("http*://**", lambda route: route.abort())
    page.goto((tmp_path / "a.html").as_uri())
    assert Table(page.locator(".rowan-table").first).drawn().rows()[0][0] == "North"
