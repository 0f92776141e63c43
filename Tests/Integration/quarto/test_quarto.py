"""Quarto's Word and Typst documents. `make test-quarto` runs these, and `make test` does not."""

import re
import sys
import zipfile

import pytest
from conda_forge import installed
from live import PEOPLE
from support import run


@pytest.fixture
def render(jupyter_env, tmp_path):
    prefix = installed("quarto", "quarto=1.9")
    cell = PEOPLE + "| group team, active | total score = sum(score)"
    (tmp_path / "a.qmd").write_text(
        f"---\njupyter: rowan\n---\n\n```{{rowan}}\n#| echo: false\n{cell}\n```\n"
    )
    # conda-forge's Quarto finds its tools through what activation sets.
    script = 'for f in "$CONDA_PREFIX"/etc/conda/activate.d/*.sh; do . "$f"; done; "$@"'
    env = jupyter_env | {
        "CONDA_PREFIX": str(prefix),
        "QUARTO_PYTHON": sys.executable,
        "HOME": str(tmp_path),
    }

    def call(format):
        command = [prefix / "bin/quarto", "render", "a.qmd", "--to", format, "--no-execute-daemon"]
        run("bash", "-c", script, "bash", *command, cwd=tmp_path, env=env)

    return call


def test_typst_sets_the_table(render, tmp_path):
    render("typst")
    assert re.search(r"Total\s+276", run("pdftotext", "-layout", tmp_path / "a.pdf", "-").stdout)


def test_word_keeps_indentation_and_alignment(render, tmp_path):
    render("docx")
    text = zipfile.ZipFile(tmp_path / "a.docx").read("word/document.xml").decode()
    cells = re.findall(r"<w:tc>.*?</w:tc>", text, re.DOTALL)
    assert 'w:jc w:val="right"' in next(cell for cell in cells if ">276<" in cell)
    assert "\u2003" in next(cell for cell in cells if "false" in cell)
