"""Every `rowan` block in the README and the manual runs, and every link in them leads somewhere."""

import re

import pytest
from support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(page):
    return re.findall(r"^```rowan\n(.*?)^```$", page.read_text(), re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda p: p.name)
def test_examples_run(page, start_kernel, notebooks, tmp_path):
    for entry in list(notebooks.iterdir()):
        entry.rename(tmp_path / entry.name)
    kernel = start_kernel()
    for code in examples(page):
        reply = kernel.execute(code).reply
        assert reply["status"] == "ok", "\n".join(reply.get("traceback", [code]))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:|mailto:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_equivalents_run(rowan, notebooks):
    rows = (ROOT / "docs/equivalents.md").read_text().split("|---|---|---|\n")[1].split("\n\n")[0]
    cells = [row.rsplit(" | ", 1)[1] for row in rows.splitlines()]
    load, *steps = [
        code.replace("\\|", "|") for cell in cells for code in re.findall("`(.+?)`", cell)
    ]
    assert len(steps) > 25
    setup = f"t = {load}\nu = t | count by region\n"
    rowan("-e", setup + "\n".join(f"t | {step} | show" for step in steps), cwd=notebooks)
