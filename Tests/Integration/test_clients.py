"""A first session, typed into the interactive clients that people use."""

import sys

import pytest
from live import Notebook
from playwright.sync_api import expect
from terminal import Terminal

# Each line, and something that only its table shows.
STEPS = [
    ('load "data/penguins.csv"', "344 rows"),
    ("sort body_mass_g desc, species", "6300"),
    ("select where body_mass_g > 5000", "61 of 344 selected"),
    ("group species, island", "3 groups"),
    ("hide year", "1 column hidden"),
]


def test_jupyter_console(jupyter_env, notebooks):
    command = [sys.executable, "-m", "jupyter_console", "--kernel", "rowan", "--simple-prompt"]
    console = Terminal(*command, cwd=notebooks, rows=50, columns=120)
    try:
        for number, (line, shown) in enumerate([*STEPS, ("sort yaer", "did you mean")], start=1):
            console.until(f"In [{number}]:")
            console.send(line + "\n")
            console.until(shown)
        console.until("In [7]:")
        console.send("exit\n")
        assert console.exit_status() == 0
    finally:
        console.process.close(force=True)


@pytest.mark.parametrize("application", ["lab", "notebooks"])
def test_jupyterlab_and_notebook(lab, page, application):
    page.set_viewport_size({"width": 1280, "height": 4000})
    notebook = Notebook(page, lab, *(line for line, _ in STEPS), application=application)
    notebook.command("notebook:run-all-cells")
    outputs = page.locator(".jp-OutputArea-executeResult")
    for index, (_, shown) in enumerate(STEPS):
        expect(outputs.nth(index)).to_contain_text(shown)
