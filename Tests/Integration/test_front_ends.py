"""The kernel's outputs outside JupyterLab."""

import json
import os
import re

import nbformat
import pytest
from bs4 import BeautifulSoup
from jupyter_servers import jupyter_server
from live import PEOPLE, Table, new_page
from playwright.sync_api import expect
from support import ROOT, examples, run, write_notebook

GROUPED = PEOPLE + '| group team, active | total score = sum(score) | caption "Scores & more"'
STAMP = "application/vnd.rowan.table.v1+json"

# VS Code sets an output's HTML, and then runs a copy of each script at the end of the container.
AS_VS_CODE = """(html) => {
  const container = document.body.appendChild(document.createElement("div"));
  container.innerHTML = html;
  for (const script of container.querySelectorAll("script:not([type])")) {
    const copy = Object.assign(document.createElement("script"), {text: script.text});
    container.appendChild(copy).remove();
  }
}"""


@pytest.fixture
def page(browser):
    with new_page(browser) as page:
        yield page


def assert_sorts(table, largest):
    table.drawn().choose(table.header("n"), "Sort descending")
    assert table.rows()[0] == [largest]


def test_a_script_that_runs_away_from_its_place_finds_its_table(page, kernel):
    for last in (3, 4):
        page.evaluate(AS_VS_CODE, kernel.execute(f"range 1..{last}").bundles[0]["text/html"])
    for index, last in enumerate("34"):
        assert_sorts(Table(page.locator(".rowan-table").nth(index)), last)
    assert not page.errors


def test_nbclassic_has_interactive_tables(page, jupyter_env, tmp_path):
    write_notebook(tmp_path / "a.ipynb", "range 1..3")
    with jupyter_server("nbclassic", tmp_path, jupyter_env) as server:
        page.goto(server.url("nbclassic/notebooks/a.ipynb"))
        page.wait_for_function("window.Jupyter?.notebook?.kernel?.info_reply?.status")
        page.evaluate("Jupyter.notebook.execute_all_cells()")
        assert_sorts(Table(page.locator(".rowan-table")), "3")


def test_voila_has_live_tables(page, jupyter_env, tmp_path):
    write_notebook(tmp_path / "a.ipynb", "range 1..5000")
    with jupyter_server("voila", tmp_path, jupyter_env) as server:
        page.goto(server.url("voila/render/a.ipynb"))
        table = Table(page.locator(".rowan-table")).live()
        assert_sorts(table, "5000")
        page.evaluate("jupyterapp.widgetManager.kernel.dispose()")
        expect(table.status).to_contain_text("Reload the page")


def nbconvert(env, folder, *options):
    return run(
        "jupyter", "nbconvert", "--execute", "--stdout", *options, cwd=folder, env=env
    ).stdout


def test_an_unchanged_rerun_saves_the_same_outputs(jupyter_env, notebooks):
    first, second = (
        [cell.get("outputs") for cell in nbformat.reads(text, 4).cells]
        for text in (
            nbconvert(jupyter_env, notebooks, "--to", "notebook", "tour.ipynb") for _ in "12"
        )
    )
    assert first == second and STAMP in json.dumps(first)


def test_equal_outputs_have_their_own_stamps_which_a_rerun_keeps(kernel):
    def stamp(cell):
        return kernel.execute("range 1..3", cell_id=cell).bundles[0][STAMP]

    first, second = stamp("a"), stamp("b")
    assert first != second and (stamp("b"), stamp("a")) == (second, first)


def test_outputs_need_not_be_interactive(kernel):
    [light] = kernel.execute(f"set interactive: false\n{GROUPED}").bundles
    assert STAMP not in light and "<script" not in light["text/html"]
    assert "<table" in light["text/html"]
    assert STAMP in kernel.execute("set interactive: null\n_").bundles[0]


def test_indentation_and_alignment_outlive_the_styles(kernel, page):
    html = kernel.execute(f"set interactive: false\n{GROUPED}").bundles[0]["text/html"]
    page.set_content(re.sub(r' (style|class)="[^"]*"', "", html))
    starts = page.locator("tbody th").evaluate_all(
        """(cells) => cells.map((cell) => {
          const range = document.createRange();
          range.selectNode(cell.lastChild.previousSibling);
          return range.getBoundingClientRect().left; })"""
    )
    assert starts[0] < starts[1]
    assert "right" in page.get_by_text("276").evaluate("(cell) => getComputedStyle(cell).textAlign")


def test_nbconverts_latex_has_a_table(jupyter_env, tmp_path):
    write_notebook(tmp_path / "a.ipynb", GROUPED + "| format score as heat")
    latex = nbconvert(jupyter_env, tmp_path, "--to", "latex", "a.ipynb")
    assert r"\textbf{Scores \& more}" in latex and "─" not in latex and "cellcolor" not in latex
    [tabular] = re.findall(r"\\begin\{tabular\}.*\\end\{tabular\}", latex, re.DOTALL)
    table = BeautifulSoup(run("pandoc", "--from", "latex", input=tabular).stdout, "html.parser")
    assert "Émile" in [cell.text for cell in table.select("td")]


def test_the_manuals_jupytext_pairing_keeps_code_cells(jupyter_env, tmp_path):
    [command] = [c for c in examples(ROOT / "docs/front-ends.md", "sh") if "jupytext" in c]
    path = write_notebook(tmp_path / "report.ipynb", nbformat.v4.new_markdown_cell("Hi"), GROUPED)
    run(*command.split(), cwd=tmp_path, env=jupyter_env)
    path.unlink()
    run("jupytext", "--to", "ipynb", "report.md", cwd=tmp_path, env=jupyter_env)
    cells = [(cell.cell_type, cell.source) for cell in nbformat.read(path, 4).cells]
    assert cells == [("markdown", "Hi"), ("code", GROUPED)]


def test_a_dash_reads_the_data_from_standard_input(rowan):
    assert "Ada" in rowan("-", input="name,n\nAda,1\n").stdout
    assert rowan("-", "-e", "summarize sum(n) | value", input="n\n1\n2\n").stdout == "3\n"


BASH = """source ./script; read -ra COMP_WORDS <<< "$1"; COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
_rowan; echo "${COMPREPLY[@]}" """
# zsh completes only at a terminal, so its two helpers are stood in for.
ZSH = """compdef() {}; _files() { print -l $current*(N) }
compadd() { shift; print -l -- ${(M)@:#$current*} }
source ./script; words=(${=1}); CURRENT=$#words; _rowan"""


@pytest.mark.parametrize(
    "shell",
    [
        ["bash", "-c", BASH, "bash"],
        ["zsh", "-fc", ZSH, "zsh"],
        ["fish", "-Nc", "source script; complete -C $argv[1]"],
    ],
    ids=lambda shell: shell[0],
)
def test_a_shell_completes_the_command_line(rowan, tmp_path, shell):
    (tmp_path / "script").write_text(rowan("completions", shell[0]).stdout)
    (tmp_path / "pack.ipynb").touch()
    for line, expected in {
        "rowan ins": "install",
        "rowan run pa": "pack.ipynb",
        "rowan run a --sh": "--show-code",
        "rowan --format mark": "markdown",
    }.items():
        env = os.environ | {"HOME": str(tmp_path)}
        assert run(*shell, line, cwd=tmp_path, env=env).stdout.split() == [expected]


def test_completions_have_every_option_of_the_usage(rowan):
    options = set(re.findall(r"--[a-z-]+", rowan("--help").stdout))
    assert options <= set(re.findall(r"--[a-z-]+", rowan("completions", "bash").stdout))
