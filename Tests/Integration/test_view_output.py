"""Tables as text, HTML, Markdown and LaTeX, read back by other people's parsers."""

import json
import os
import re

import mistune
import pexpect
import pytest
from bs4 import BeautifulSoup
from live import Notebook, saved_cell
from playwright.sync_api import expect
from support import TIMEOUT
from wcwidth import wcswidth

AWKWARD = [
    "plain",
    "任务列表",
    "ｆｕｌｌ",
    "한국어",
    "e\u0301le\u0300ve",
    "👩‍👩‍👧‍👦 family",
    "👍🏽",
    "🇯🇵🇫🇷",
    "❤️",
    "1️⃣",
    "a\tb",
    "one\ntwo\r\nthree",
    "\x1b[31mred\x07",
    "\u202eflipped",
]
HOSTILE = [
    "<script>alert(1)</script>",
    '"><img src=x onerror=alert(1)>',
    "a | b \\| c",
    "**bold** _it_ `code` ~~no~~",
    "[link](https://example.org) ![x](y)",
    "$5 to $10 &amp; 100%",
    "\\input{secret} #1 x^2 ~",
]


def literal(value):
    return json.dumps(value, ensure_ascii=False)


def table_of(texts):
    return "table " + literal([{"text": text, "n": n} for n, text in enumerate(texts)])


@pytest.mark.parametrize(
    "steps", ["", "| column text, width: 5", "| column text, width: 4, lines: 3"]
)
def test_text_stays_aligned(rowan, steps):
    lines = rowan("-e", f"{table_of(AWKWARD)} | style bordered {steps}").stdout.split("\n")[:-2]
    assert len(lines) > len(AWKWARD)
    assert {wcswidth(line) for line in lines} == {len(lines[0])}
    assert "\u202e" not in "".join(lines)


@pytest.mark.parametrize("width", [20, 33, 40, 80])
@pytest.mark.parametrize(
    "steps",
    [
        "select rows 2 | style inset",
        "group species, island, sex | total year = mean(year) | expand all",
        "style bordered, compact: auto | caption 'A caption that is longer than a narrow line'",
    ],
)
def test_no_line_is_wider_than_the_output(rowan, notebooks, width, steps):
    code = f'set width: {width}; load "data/penguins.csv" | {steps}'
    lines = rowan("-e", code, cwd=notebooks).stdout.splitlines()
    assert width // 2 < max(map(wcswidth, lines)) <= width


def test_colour_is_for_terminals_that_want_it(rowan, rowan_path):
    code = "range 1..3 | highlight where n == 2, color: red"

    def in_terminal(**variables):
        env = {k: v for k, v in os.environ.items() if k != "NO_COLOR"} | {"TERM": "xterm"}
        child = pexpect.spawn(str(rowan_path), ["-e", code], env=env | variables, timeout=TIMEOUT)
        return child.read().decode()

    assert "\x1b[38;5;167m2\x1b[0m" in in_terminal()
    assert "\x1b" not in in_terminal(NO_COLOR="1")
    assert "\x1b" not in rowan("-e", code).stdout


@pytest.mark.parametrize("format", ["html", "markdown"])
def test_text_stays_text(rowan, format):
    name = literal(HOSTILE[0] + HOSTILE[2])
    code = f"{table_of(HOSTILE)} | rename {name} = text | caption {literal(HOSTILE[1])}"
    output = rowan("-e", code, "--format", format).stdout
    if format == "markdown":
        output = mistune.create_markdown(escape=False, plugins=["table", "strikethrough"])(output)
    soup = BeautifulSoup(output, "html.parser")
    assert [row.td.text for row in soup.tbody.select("tr")] == HOSTILE
    assert soup.th.text == json.loads(name)
    assert soup.select_one("caption, p").text == HOSTILE[1]
    assert not soup.select("img, a, code, em, del, table script")


def test_latex_escapes_every_special_character(rowan):
    code = table_of([*HOSTILE[-2:], "[x] *y* --z"]) + ' | rename `a_b` = text | caption "R&D"'
    assert rowan("-e", code, "--format", "latex").stdout.splitlines() == [
        r"% \usepackage{booktabs}",
        r"\begin{table}",
        r"\centering",
        r"\caption{R\&D}",
        r"\begin{tabular}{lr}",
        r"\toprule",
        r"a\_b & n \\",
        r"\midrule",
        r"\$5 to \$10 \&amp; 100\% & 0 \\",
        r"\textbackslash{}input\{secret\} \#1 x\textasciicircum{}2 \textasciitilde{} & 1 \\",
        r"{[}x{]} {*}y{*} -{}-z & 2 \\",
        r"\bottomrule",
        r"\end{tabular}",
        r"\end{table}",
    ]


REPORT = """
table [{team: "Red", name: "Ada", score: 95, secret: "s3cret"}, {team: "Red", name: "Bo", score: 7}]
| group team | total score = sum(score) | hide secret | select rows 2 | caption "From $5 to $10"
| column name, score, under: "Player" | highlight score where score == 95, color: "#123456"
| format score as bar
"""


def test_html_is_semantic_and_leaves_hidden_values_out(kernel):
    [bundle] = kernel.execute(REPORT).bundles
    assert "s3cret" not in json.dumps(bundle)
    table = BeautifulSoup(bundle["text/html"], "html.parser").table

    def texts(selector):
        return [element.text for element in table.select(selector)]

    assert texts("caption") == ["From $5 to $10"]
    assert texts('thead th[scope="colgroup"][colspan="2"]') == ["Player"]
    assert texts('thead th[scope="col"]') == ["team", "name", "score"]
    assert texts('tbody th[scope="row"]') == ["▾Red (2)"]
    assert texts("tfoot th, tfoot td") == ["Total", "", "102"]


def test_the_look_survives_the_sanitizer(kernel, lab, page):
    [bundle] = kernel.execute(REPORT).bundles
    notebook = Notebook(page, lab, saved_cell({"text/html": bundle["text/html"]}))
    assert not notebook.evaluate("return panel.model.cells.get(0).trusted")
    for selector, name, value in [
        ("td:text-is('Ada')", "text-align", "left"),
        ("td:text-is('95')", "color", "rgb(18, 52, 86)"),
        ("td:text-is('95') span", "background-image", re.compile("linear-gradient")),
        ("tr.rowan-selected", "background-color", "rgba(47, 125, 225, 0.16)"),
    ]:
        expect(page.locator(selector).first).to_have_css(name, value)
    expect(page.locator(".rowan caption")).to_have_text("From $5 to $10", use_inner_text=True)


def test_a_short_report_does_not_shorten_the_steps_after_it(rowan):
    assert "n < 9" in rowan("-e", "range 1..3 | validate n > 0, n < 9 | group rows").stdout
    assert rowan("-e", "range 1..3 | schema | append (range 1..3)").stdout.endswith("\n4 rows\n")


def test_a_number_beyond_all_units_is_not_spelled_out(rowan):
    shown = rowan("-e", "table {x: [1e300, 2.5e9]} | format x as compact").stdout.split()
    assert shown[-4:-2] == ["1e+300", "2.5B"]
