"""`rowan run`: parameters, failures, and the three kinds of output."""

import json
import os
import re
import subprocess

import mistune
import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell
from support import ENDLESS, write_notebook


def tagged(source, *tags):
    return new_code_cell(source, metadata={"tags": list(tags)})


def read(path):
    """The notebook as it is in the file: nbformat's reader would repair it first."""
    nbformat.validate(json.loads(path.read_text()))
    assert nbformat.writes(nbformat.read(path, 4)) + "\n" == path.read_text()
    return nbformat.read(path, 4)


@pytest.fixture
def run_cells(rowan, tmp_path):
    def run(cells, *arguments, status=0):
        write_notebook(tmp_path / "in.ipynb", *cells)
        return rowan("run", "in.ipynb", *arguments, status=status)

    return run


@pytest.fixture
def html(run_cells, tmp_path):
    def render(*cells, options=()):
        run_cells(cells, "-o", "out.html", *options)
        return BeautifulSoup((tmp_path / "out.html").read_text(), "html.parser")

    return render


@pytest.mark.parametrize(
    ("default", "given", "shown"),
    [
        ('"001"', "007", '["007"]'),
        ('"x"', '"; print 1 #\\{$x}\n', r'["\"; print 1 #\\{$x}\n"]'),
        ("1", "-007", "[-7]"),
        ("1.50", "2", "[2.00]"),
        ("1.5", "2.125", "[2.125]"),
        ("1e0", "3", "[3.0]"),
        ("false", "True", "[true]"),
        ('date("2024-01-01")', "2025-02-03", '["2025-02-03"]'),
        ('["a"]', '["b", "007"]', '[["b","007"]]'),
        ("null", "007", '["007"]'),
        ("null", "7", "[7]"),
    ],
)
def test_a_parameter_is_data_of_its_defaults_type(run_cells, default, given, shown):
    cells = [tagged(f"x = {default}", "parameters"), "print [$x]"]
    assert run_cells(cells, "-p", "x", given).stdout.replace(", ", ",") == shown + "\n"


@pytest.mark.parametrize(
    ("name", "value", "complaint"),
    [
        ("limt", "1", "did you mean `limit`?"),
        ("limit", "1 + 1", "is not an integer"),
        ("limit", "1.5", "is not an integer"),
        ("later", "1", "no parameter named `later`"),
    ],
)
def test_a_wrong_parameter_is_a_wrong_call(run_cells, tmp_path, name, value, complaint):
    cells = [tagged("limit = 5", "parameters"), "later = 1"]
    assert complaint in run_cells(cells, "-p", name, value, "-o", "o.ipynb", status=2).stderr
    assert not (tmp_path / "o.ipynb").exists()


def test_the_output_notebook_records_its_parameters_and_can_be_run_again(
    run_cells, rowan, tmp_path
):
    run_cells([tagged("x = 1", "parameters"), "print $x"], "-p", "x", "2", "-o", "a.ipynb")
    assert rowan("run", "a.ipynb").stdout == "2\n"
    rowan("run", "a.ipynb", "-p", "x", "3", "-o", "b.ipynb")
    cells = read(tmp_path / "b.ipynb").cells
    assert [cell.source for cell in cells] == ["x = 1", "# Parameters\nx = 3\n", "print $x"]
    assert cells[1].metadata.tags == ["injected-parameters"]


def test_in_a_script_a_parameter_replaces_the_first_assignment(rowan, tmp_path):
    (tmp_path / "s.rowan").write_text("a = 1; b = $a * 2\nprint $b\na = 5\nprint $a\n")
    assert rowan("run", "s.rowan", "-p", "a", "10").stdout == "20\n5\n"


def test_paths_are_relative_to_the_notebook_and_outputs_to_the_caller(rowan, tmp_path):
    (tmp_path / "sub").mkdir()
    (tmp_path / "sub/data.csv").write_text("word\nhello\n")
    write_notebook(tmp_path / "sub/in.ipynb", 'load "data.csv"')
    rowan("run", "sub/in.ipynb", "-o", "out.md")
    assert re.search(r"\| hello +\|", (tmp_path / "out.md").read_text())


def test_a_failing_assert_stops_the_run_and_the_notebook_is_still_written(run_cells, tmp_path):
    cells = [new_markdown_cell("# T"), "print 1", 'range 1..3 | assert n < 3, "too big"', "print 2"]
    result = run_cells(cells, "-o", "out.ipynb", "-o", "out.html", status=1)
    assert "cell 3" in result.stderr and "too big" in result.stderr
    written = read(tmp_path / "out.ipynb").cells
    assert [cell.execution_count for cell in written[1:]] == [1, 2, None]
    assert "too big" in written[2].outputs[-1].evalue
    assert "stopped at cell 3" in (tmp_path / "out.html").read_text()


def test_errors_can_be_allowed_and_cells_skipped(run_cells):
    assert run_cells(["sort x", "print 1"], "--allow-errors").stdout == "1\n"
    cells = [tagged("sort x", "raises-exception"), tagged("print 0", "skip-execution"), "print 1"]
    assert run_cells(cells).stdout == "1\n"


def test_a_timeout_stops_the_run_even_when_errors_are_allowed(run_cells, tmp_path):
    options = ["--timeout", "0.5", "--allow-errors", "-o", "out.ipynb"]
    result = run_cells([ENDLESS, "print 1"], *options, status=1)
    assert "took longer than 0.5 s" in result.stderr
    first, second = read(tmp_path / "out.ipynb").cells
    assert (first.outputs[-1].ename, second.outputs) == ("Timeout", [])


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ('{"cells": [', "is not valid JSON"),
        ('{"nbformat": 4,\n"cells": [],}', "line 2 has a comma too many"),
        ("[]", "is not a notebook"),
        ('{"nbformat": 3}', "nbformat 3"),
        ('{"nbformat": 4, "cells": [{"cell_type": "code"}]}', "cell 1"),
        (
            '{"nbformat": 4, "cells": [], "metadata": {"kernelspec": {"name": "python3"}}}',
            "is for the kernel `python3`",
        ),
    ],
)
def test_what_is_not_a_rowan_notebook_is_refused(rowan, tmp_path, content, complaint):
    (tmp_path / "in.ipynb").write_text(content)
    assert complaint in rowan("run", "in.ipynb", "-o", "out.ipynb", status=2).stderr
    assert (tmp_path / "in.ipynb").read_text() == content
    assert not (tmp_path / "out.ipynb").exists()


@pytest.mark.parametrize("output", ["in.ipynb", "./link.ipynb"])
def test_the_input_is_never_overwritten(rowan, tmp_path, output):
    before = write_notebook(tmp_path / "in.ipynb", "print 1").read_bytes()
    (tmp_path / "link.ipynb").symlink_to("in.ipynb")
    assert "overwrite" in rowan("run", "in.ipynb", "-o", output, status=2).stderr
    assert (tmp_path / "in.ipynb").read_bytes() == before


def test_an_old_notebook_is_brought_up_to_date_and_keeps_its_metadata(rowan, tmp_path):
    cell = {"cell_type": "code", "source": "print 1", "metadata": {"mine": [1.5, None, "é"]}}
    old = {"nbformat": 4, "nbformat_minor": 0, "cells": [cell], "metadata": {"mine": {}}}
    (tmp_path / "in.ipynb").write_text(json.dumps(old))
    rowan("run", "in.ipynb", "-o", "out.ipynb")
    notebook = read(tmp_path / "out.ipynb")
    assert (notebook.metadata.mine, notebook.cells[0].metadata) == ({}, cell["metadata"])
    assert notebook.metadata.language_info.name == "rowan"


def test_code_is_hidden_unless_asked_for_and_tags_are_honoured(html):
    tags = ["remove-cell", "remove_input", "remove-output", "hide-input", "hide-output"]
    cells = [tagged(f"print {n}", tag) for n, tag in enumerate(tags)]

    def listings(page):
        return [(pre.text.strip(), pre.parent.name) for pre in page.select("pre")]

    assert listings(html(*cells)) == [("1", "main"), ("3", "main"), ("4", "details")]
    assert listings(html(*cells, options=["--show-code"])) == [
        ("1", "main"),
        ("print 2", "main"),
        ("print 3", "details"),
        ("3", "main"),
        ("print 4", "main"),
        ("4", "details"),
    ]


def test_the_contents_link_to_every_heading_computed_ones_included(html):
    page = html(new_markdown_cell("# R&D\n## A *b*\n## A b"), 'n = 2; markdown f"### Top {$n}"')
    assert page.title.text == "R&D"
    assert [link.text for link in page.select("nav a")] == ["A b", "A b", "Top 2"]
    targets = [page.find(id=link["href"][1:]) for link in page.select("nav a")]
    assert targets == page.select("main h2, main h3")


def test_pictures_are_carried_in_the_page(html, tmp_path):
    (tmp_path / "a b.png").write_bytes(b"one")
    cell = new_markdown_cell('![x](a%20b.png) <img src="attachment:p" width=9> ![lost](no.png)')
    cell["attachments"] = {"p": {"image/png": "dHdv"}}
    page = html(cell)
    sources = [image["src"] for image in page.select("img")]
    assert sources == ["data:image/png;base64,b25l", "data:image/png;base64,dHdv"]
    assert "lost" in page.main.text


MARKDOWN = [
    "*a* **b** ***c*** _d_ snake_case_name *a **b** c* **a*b*c** 2 * 3 * 4 ~~gone~~ \\*plain\\*",
    "`a < b` `` a`b `` a  \nb\\\nc &amp; &copy; AT&T 1 < 2 $5 to *really* $10",
    '[a *b*](http://x.test/a_(b) "t") <http://x.test> [c][r] [r] [none]\n\n[r]: /there',
    "Title\n=====\nSub\n---\n### Three ###\n#no\n\n***\n",
    "- a\n- b\n  - c\n    1. d\n- e\nlazy\n\n3) x\n\n4) y\n\n   more",
    "> quote\nlazy\n> - item\n>\n> > deep\n\n    indented\n\n~~~\n<b>\n\n```\n~~~",
    "a | b\n--|--\n1 | `x`\n\\| | *2*",
]


def test_markdown_is_rendered_as_nbconvert_renders_it(html):
    def shape(element):
        for heading in element.select("[id]"):
            del heading["id"]
        return re.sub(r"\s*(<[^>]*>)\s*", r"\1", element.decode_contents())

    reference = mistune.create_markdown(escape=False, plugins=["strikethrough", "table"])
    sections = html(*map(new_markdown_cell, MARKDOWN)).select(".prose")
    for source, section in zip(MARKDOWN, sections, strict=True):
        assert shape(section) == shape(BeautifulSoup(reference(source), "html.parser"))


def test_deep_or_unbalanced_markdown_is_rendered_too(html):
    sources = [">" * 3000 + "a", "- " * 1000 + "a", "[" * 3000, "*a " * 3000, "<div><b>open"]
    sources += ["<!--" * 3000, "[a](<" * 3000, "![" * 3000 + "](a)" * 3000, "http://a" + ")" * 3000]
    page = html(*map(new_markdown_cell, sources))
    assert len(page.select("main > .prose")) == len(sources)


def test_a_comment_is_left_out_unless_it_never_ends(html):
    page = html(new_markdown_cell("a <!-- b --> c <!-- d"))
    assert page.select_one(".prose").text.split() == ["a", "c", "<!--", "d"]


def test_a_note_is_prose_with_its_names_as_code(html):
    note = html('table [{`<a>`: 1}, {`<a>`: "x"}];').select_one(".note")
    assert [code.text for code in note.select("code")] == ["<a>", "cast"]
    assert note.text.startswith("<a> has values of different types")


def test_text_never_becomes_script(run_cells, page, tmp_path):
    script = "<script>window.ran = 1</script><img src=x onerror='window.ran = 1'>"
    links = "[a](javascript:window.ran=1) <a href=' JaVa\tscript:window.ran=1'>b</a>"
    cells = [
        new_markdown_cell(f"# {script}\n{script} {links} <b onclick='window.ran = 1'>c</b>"),
        f'x = "{script}"; print $x; markdown f"{{$x}}"',
        "table [{a: $x, b: 1}] | chart bar a, b, title: $x, color: a",
        tagged(f"sort `{script}`", "raises-exception"),
    ]
    run_cells(cells, "-o", "out.html", "--show-code")
    page.goto((tmp_path / "out.html").as_uri())
    assert page.evaluate("window.ran") is None
    assert page.locator("main a[href], [onclick], [onerror]").count() == 0
    assert page.locator(".prose").last.inner_text() == script


def test_outputs_are_written_even_if_nobody_reads_what_is_printed(rowan_path, tmp_path):
    (tmp_path / "s.rowan").write_text("print 1; print 2")
    reader, writer = os.pipe()
    os.close(reader)
    command = [rowan_path, "run", "s.rowan", "-o", "out.md"]
    subprocess.run(command, cwd=tmp_path, stdout=writer, check=True)
    os.close(writer)
    assert "1\n2" in (tmp_path / "out.md").read_text()
