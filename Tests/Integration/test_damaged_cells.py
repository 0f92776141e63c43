"""No cell, however damaged, ends the kernel. ROWAN_CELLS=100000 sends more of them."""

import os
import random
import re

from support import ROOT

CELLS = int(os.environ.get("ROWAN_CELLS", "3000"))
SEED = int(os.environ.get("ROWAN_SEED", "1"))
TOKEN = re.compile(r'"[^"\n]*"|[\w.$]+|\s+|.')
# These reach files, other programs or the network, or end the session.
OUTWARD = re.compile(r"\b(load|save|files|layout|scan|connect|sql|browse|exit|quit|forget|set)\b")
# A damaged cell about many rows can be valid, and take minutes.
LARGE = re.compile(r"\.\.\d{4}")
EXTREMES = [
    *("0", "-1", "9223372036854775807", "-9223372036854775808", "9" * 38, "0." + "0" * 37 + "1"),
    *("1e308", "5e-324", 'float("nan")', 'float("-inf")', "null", "true", '""', '"\\x00\\x1b[2J"'),
    *('"👨‍👩‍👧 é\\r\\n"', "[]", "{}", "[[1], null]", "1..0", "all", "none", "_", "`a b`", "$x"),
    *('date("9999-12-31")', 'date("0001-01-01")', 'datetime("9999-12-31T23:59:59Z")', "now()"),
    *("days(100000000)", "months(9223372036854775807)", 'time("23:59")', "count()", "selected()"),
    *("price", "region", "ordered", "returned", "score", "name", "id", "manager_id", "(", ")", "|"),
]


def corpus():
    """The manual's example tables, then the cells of the reference and the transcripts."""
    reference = (ROOT / "docs/reference.md").read_text()
    setup, *blocks = re.findall(r"^```rowan\n(.*?)^```$", reference, re.MULTILINE | re.DOTALL)
    cells = [line for block in blocks for line in block.splitlines()]
    for file in sorted((ROOT / "Tests/Transcripts").iterdir()):
        # Cells that stand alone, and are not errors already.
        cells += re.findall(
            r"^> ((?:orders|people|print|table).*)\n(?!error)", file.read_text(), re.M
        )
    return setup, [cell for cell in cells if not OUTWARD.search(cell) and not LARGE.search(cell)]


def damaged(chance, cells):
    # Steps from other examples on the same table make combinations that nobody has written down.
    cell = chance.choice(cells)
    source = cell.partition("|")[0]
    steps = [other[len(source) :] for other in cells if other.startswith(source + "|")]
    extra = chance.sample(steps, min(len(steps), chance.choice([0, 0, 1, 2, 3])))
    tokens = TOKEN.findall(" ".join([source, *extra, cell[len(source) :]]))
    for _ in range(chance.choice([0, 1, 1, 1, 3])):
        values = [at for at, token in enumerate(tokens) if re.match(r'[\d"]', token)]
        at, kind = chance.randrange(len(tokens)), chance.random()
        if kind < 0.7:
            tokens[chance.choice(values) if values and kind < 0.55 else at] = chance.choice(
                EXTREMES
            )
        else:
            tokens[at] = "" if kind < 0.8 else chance.choice(TOKEN.findall(chance.choice(cells)))
    return "".join(tokens)


def test_damaged_cells_leave_the_kernel_running(kernel):
    chance, (setup, cells) = random.Random(SEED), corpus()
    kernel.execute("kept = range 1..3")
    statuses = []
    for number in range(CELLS):
        if number % 25 == 0:
            assert kernel.execute(setup).reply["status"] == "ok"
        code = damaged(chance, cells)
        if OUTWARD.search(code):
            continue
        print(code)
        position = chance.randint(0, len(code))
        request = chance.choice(["complete_request", "inspect_request"])
        assert kernel.request(request, code=code, cursor_pos=position).reply["status"] == "ok"
        reply = kernel.execute(code, stop_on_error=False, store_history=False).reply
        statuses.append(reply["status"])
        assert reply["status"] == "ok" or reply["traceback"][0].count("error: ") >= 1
    # Both kinds must be common, or the test would prove little.
    assert min(statuses.count("ok"), statuses.count("error")) > CELLS / 10
    assert kernel.execute("print (kept | value)").stream() == "[1,2,3]\n"
