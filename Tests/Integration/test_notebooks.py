"""The notebooks in notebooks/, through every program that can run them."""

import json
import sys

import nbformat
import pytest
from bs4 import BeautifulSoup
from support import ROOT, run

NAMES = sorted(path.name for path in (ROOT / "notebooks").glob("*.ipynb"))


def shown(path):
    """What each cell shows: text, prose, pictures, and the cells of its tables."""

    def content(output):
        data = output.get("data", {})
        table = BeautifulSoup(data.get("text/html", ""), "html.parser").select("th, td")
        others = [data.get(type) for type in ["text/plain", "text/markdown", "image/svg+xml"]]
        return output.output_type, output.get("text"), [cell.text for cell in table], others

    cells = nbformat.read(path, 4).cells
    return [content(output) for cell in cells for output in cell.get("outputs", [])]


@pytest.mark.parametrize("name", NAMES)
def test_a_notebook_runs_to_the_same_valid_bytes_every_time(rowan, notebooks, tmp_path, name):
    before = (notebooks / name).read_bytes()
    for folder in ["first", "second"]:
        outputs = [f"--output={folder}/out.{kind}" for kind in ["ipynb", "html", "md"]]
        rowan("run", notebooks / name, *outputs)
    nbformat.validate(json.loads((tmp_path / "first/out.ipynb").read_text()))
    assert shown(tmp_path / "first/out.ipynb")
    for file in ["out.ipynb", "out.html", "out.md"]:
        assert (tmp_path / "first" / file).read_bytes() == (tmp_path / "second" / file).read_bytes()
    assert (notebooks / name).read_bytes() == before


def test_the_report_is_the_same_whatever_runs_it(rowan, notebooks, jupyter_env):
    def tool(*arguments):
        run(sys.executable, "-m", *arguments, cwd=notebooks, env=jupyter_env)

    def same(first, second):
        return shown(notebooks / f"{first}.ipynb") == shown(notebooks / f"{second}.ipynb")

    rowan("run", "report.ipynb", "-o", "may.ipynb", cwd=notebooks)
    tool("nbconvert", "--execute", "--to", "notebook", "--output", "nbconvert", "report.ipynb")
    tool("jupyter", "execute", "--output", "nbclient", "report.ipynb")
    assert same("may", "nbconvert") and same("may", "nbclient")

    parameters = ["-p", "month", "2024-03", "-p", "target", "5000"]
    rowan("run", "report.ipynb", *parameters, "-o", "march.ipynb", cwd=notebooks)
    tool("papermill", "report.ipynb", "papermill.ipynb", "-l", "python", *parameters)
    assert same("march", "papermill") and not same("march", "may")


def test_the_report_refuses_a_month_without_orders(rowan, notebooks):
    result = rowan("run", notebooks / "report.ipynb", "-p", "month", "2031-01", status=1)
    assert "there are no orders in that month" in result.stderr


def test_the_report_needs_no_other_file_and_prints_cleanly(rowan, notebooks, page, tmp_path):
    rowan("run", notebooks / "report.ipynb", "-o", "report.html")
    fetched, errors = [], []
    page.on("request", lambda request: fetched.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    address = (tmp_path / "report.html").as_uri()
    page.goto(address)
    assert ([url for url in fetched if not url.startswith("data:")], errors) == ([address], [])
    assert [chart.bounding_box()["width"] for chart in page.locator(".chart svg").all()] == [
        720
    ] * 3
    page.get_by_role("link", name="Orders").click()
    assert page.evaluate("document.querySelector(':target').textContent") == "Orders"

    page.pdf(path=tmp_path / "report.pdf")
    printed = run("pdftotext", tmp_path / "report.pdf", "-").stdout
    assert all(text in printed for text in ["Monthly sales report", "Norway", "five largest"])
    assert "Contents" not in printed and "summarize" not in printed
