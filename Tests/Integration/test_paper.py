"""PDF and PNG, a browser's Print, and reports on screen."""

import os
import re
import select
import signal
import socket
import struct
import subprocess

import openpyxl
import psutil
import pytest
from live import Table
from playwright.sync_api import expect
from support import TIMEOUT, run, wait_until, write_notebook

WIDE = 'range 1..120 | select name = f"row{n}", ' + ", ".join(
    f"column{c} = n * 1_000_000 + {c}.25" for c in range(1, 30)
)
CELLS = {f"{n * 1_000_000 + c}.25" for n in range(1, 121) for c in range(1, 30)}


def pages(path):
    return run("pdftotext", "-layout", path, "-").stdout.split("\f")[:-1]


def assert_loses_no_cell(path):
    found = pages(path)
    assert {word for page in found for word in page.split()} >= CELLS
    for number, page in enumerate(found, start=1):
        assert f"{number} / {len(found)}" in page
        for line in page.splitlines():
            for row, column in re.findall(r"(\d+)0000(\d\d)\.25", line):
                assert line.split()[0] == f"row{row}" and f"column{int(column)}" in page


def test_every_cell_of_a_wide_table_is_in_a_pdf_under_its_headings(rowan, tmp_path):
    write_notebook(tmp_path / "a.ipynb", WIDE + ' | save "saved.pdf", paper: letter')
    rowan("run", "a.ipynb", "-o", "a.pdf", "--paper", "letter")
    for name in ["a.pdf", "saved.pdf"]:
        assert_loses_no_cell(tmp_path / name)
        assert "792 x 612" in run("pdfinfo", tmp_path / name).stdout


@pytest.mark.parametrize("name", ["report.html", "saved.html"])
def test_a_browsers_print_loses_no_cell(rowan, tmp_path, page, name):
    write_notebook(tmp_path / "a.ipynb", WIDE + ' | save "saved.html"')
    rowan("run", "a.ipynb", "-o", "report.html")
    page.goto((tmp_path / name).as_uri())
    Table(page.locator(".rowan-table")).drawn()
    page.pdf(path=tmp_path / "printed.pdf", prefer_css_page_size=True)
    assert_loses_no_cell(tmp_path / "printed.pdf")


def test_a_group_keeps_its_first_row_and_paper_has_no_arrows_or_tally(rowan, tmp_path):
    code = (
        'range 1..600 | derive g = f"group{n % 200}", v = f"item{n}" | group g | total n = sum(n)'
    )
    write_notebook(tmp_path / "a.ipynb", code + " | expand all")
    rowan("run", "a.ipynb", "-o", "a.pdf")
    found = pages(tmp_path / "a.pdf")
    assert len(found) > 10 and len(re.findall("item", "".join(found))) == 600
    assert not any(re.findall("group|item", page)[-1] == "group" for page in found)
    assert not re.search("[▾▸]|rows", "".join(found))
    assert "A4" in run("pdfinfo", tmp_path / "a.pdf").stdout


def test_a_table_too_long_to_print_says_what_it_shows(rowan, tmp_path):
    write_notebook(tmp_path / "a.ipynb", "range 1..5000 | style report")
    rowan("run", "a.ipynb", "-o", "a.pdf")
    assert "25 of 5,000 rows" in pages(tmp_path / "a.pdf")[0]


def test_on_screen_tables_use_the_window_and_notes_come_last(rowan, tmp_path, page):
    (tmp_path / "a.csv").write_text("Stock, made up\n\na,b\n1,2\n3,4\n")
    write_notebook(tmp_path / "a.ipynb", 'load "a.csv";', 'markdown "# Pack"', WIDE)
    rowan("run", "a.ipynb", "-o", "a.html")
    page.set_viewport_size({"width": 1900, "height": 900})
    page.goto((tmp_path / "a.html").as_uri())
    table = Table(page.locator(".rowan-table")).drawn()
    assert table.grid.bounding_box()["width"] > 1700
    table.grid.evaluate("(grid) => grid.scrollLeft = 900")
    expect(table.cell("row1")).to_be_in_viewport()
    assert page.locator("main").inner_text().startswith("Pack")
    expect(page.locator("main > :last-child .note")).to_be_hidden()
    page.get_by_text("1 note on the data").click()
    expect(page.locator(".note")).to_contain_text("set aside")


def test_charts_and_tables_are_saved_as_pictures(rowan, tmp_path):
    rowan(
        "-e", 'range 1..3 | save "t.png" | chart bar n | save "c.svg" | save "c.png" | save "c.pdf"'
    )
    sizes = {
        n: struct.unpack(">II", (tmp_path / n).read_bytes()[16:24]) for n in ["t.png", "c.png"]
    }
    assert sizes["c.png"][0] == 2 * (720 + 24) and sizes["t.png"][0] < 200
    assert (tmp_path / "c.svg").read_text().startswith("<svg")
    [text] = pages(tmp_path / "c.pdf")
    assert "rows" in text
    assert (
        ".svg, .png or .pdf"
        in rowan("-e", 'range 1..3 | chart bar n | save "c.csv"', status=1).stderr
    )


def test_without_a_browser_the_error_says_how_to_get_one(rowan, tmp_path):
    write_notebook(tmp_path / "a.ipynb", "range 1..3")
    result = rowan(
        "run", "a.ipynb", "-o", "a.pdf", "-o", "a.html", env={"PATH": str(tmp_path)}, status=1
    )
    assert "apt-get install chromium" in result.stderr
    assert (tmp_path / "a.html").exists() and not (tmp_path / "a.pdf").exists()


def test_printing_reaches_no_network(rowan, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"http://127.0.0.1:{server.getsockname()[1]}/a.png"
        write_notebook(tmp_path / "a.ipynb", f'markdown "Logo ![it]({address})"')
        rowan("run", "a.ipynb", "-o", "a.pdf")
        assert "Logo" in pages(tmp_path / "a.pdf")[0]
        assert select.select([server], [], [], 0)[0] == []


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, None])
def test_printing_leaves_no_process_and_no_file(rowan_path, tmp_path_factory, ending):
    folder = tmp_path_factory.mktemp("t")
    write_notebook(folder / "a.ipynb", f"range 1..{40_000 if ending else 3} | show rows: all")
    process = subprocess.Popen(
        [rowan_path, "run", "a.ipynb", "-o", "a.pdf"],
        cwd=folder,
        env=os.environ | {"TMPDIR": str(folder)},
    )

    def browsers():
        return [
            p
            for p in psutil.process_iter(["cmdline"])
            if str(folder) in " ".join(p.info["cmdline"] or [])
        ]

    if ending:
        wait_until(lambda: len(browsers()) > 3)
        process.send_signal(ending)
    assert (process.wait(TIMEOUT) == 0) == (ending is None)
    wait_until(lambda: not browsers())
    assert {path.name for path in folder.iterdir()} == {"a.ipynb"} | (
        set() if ending else {"a.pdf"}
    )


def test_one_notebook_gives_the_pack_in_every_form(rowan, notebooks):
    rowan("run", "pack.ipynb", "-o", "pack.html", "-o", "pack.pdf", cwd=notebooks)
    text = "".join(pages(notebooks / "pack.pdf"))
    assert all(words in text for words in ["Gross profit", "¹", "for each region"])
    assert (notebooks / "pack.html").read_text().count("<svg") >= 2
    book = openpyxl.load_workbook(notebooks / "pack.xlsx")
    assert book.sheetnames == ["East", "North", "South", "West"]
