"""Runs each program in the gallery notebook. gallery/ID.txt is what the cell ID shows."""

from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup
from support import ROOT, Kernel

NOTEBOOK = nbformat.read(ROOT / "notebooks/gallery.ipynb", as_version=4)
PROGRAMS = {cell.id: cell.source for cell in NOTEBOOK.cells if cell.cell_type == "code"}


@pytest.fixture(scope="module")
def results(jupyter_env):
    kernel = Kernel(cwd=ROOT / "notebooks")
    try:
        yield {name: kernel.execute(code) for name, code in PROGRAMS.items()}
    finally:
        kernel.stop()


def table(results, name, number=0):
    return BeautifulSoup(results[name].bundles[number]["text/html"], "html.parser").table


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_program_shows_its_table(results, name):
    assert results[name].reply["status"] == "ok", results[name].reply
    assert results[name].stream("stderr") == ""
    shown = "\n\n".join(bundle["text/plain"] for bundle in results[name].bundles)
    assert shown + "\n" == (Path(__file__).parent / f"gallery/{name}.txt").read_text("utf-8")


def test_each_priority_has_its_own_badge(results):
    badges = {(span.text, span["style"]) for span in table(results, "tasks").select("td span")}
    styles = [style for text, style in badges if text in ("low", "medium", "high")]
    assert len(set(styles)) == len(styles) == 3


def test_titles_link_to_their_reports(results):
    assert [a["href"][-8:] for a in table(results, "bugs").select("a")] == [
        "bugs/102",
        "bugs/101",
        "bugs/103",
    ]


def test_prices_are_red_above_four_and_otherwise_green(results):
    colours = {"#e03e3e": set(), "#239549": set()}
    for row in table(results, "locales").tbody.select("tr"):
        locale, price = row.select("td")[:2]
        colours[price["style"][-7:]].add(locale.text)
    assert colours["#239549"] == {"en_IN", "sv_SE"}
    assert len(colours["#e03e3e"]) == 7


def test_stripes_and_separators(results):
    def have(elements, style):
        return [style in element["style"] for element in elements]

    stripe, alternate = "background-color:rgba(128", [False, True, False, True]
    assert have(table(results, "striped-rows").select("tbody tr"), stripe) == alternate
    assert have(table(results, "striped-columns").tbody.tr.select("td")[:4], stripe) == alternate
    first_cells = table(results, "separators").select("tbody td:first-child")
    assert have(first_cells, "border-bottom") == [False, True, False, False]
    assert table(results, "no-header").thead is None


def test_all_nine_alignments(results):
    for number, vertical in enumerate(["top", "middle", "bottom"]):
        cells = table(results, "alignments", number).select("tbody td")[1:]
        for cell, horizontal in zip(cells, ["left", "center", "right"], strict=True):
            assert f"text-align:{horizontal};vertical-align:{vertical}" in cell["style"]


def test_a_row_spans_three_columns(results):
    assert table(results, "spans").select_one('tfoot [colspan="3"]').text == "Opened in July: Pier"
