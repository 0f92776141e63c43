"""No cell, however damaged, ends the kernel. `make test-endurance` sends 100,000 of them."""

import os
import re

import psutil
from generated_cells import NAMES, CellWriter, setup

CELLS = int(os.environ.get("ROWAN_CELLS", "2000"))
SEED = int(os.environ.get("ROWAN_SEED", "1"))


def send(kernel, code, chance):
    """Asks about the code at random positions, runs it, and says whether that succeeded."""
    for request in ("complete_request", chance.choice(["inspect_request", "is_complete_request"])):
        reply = kernel.request(request, code=code, cursor_pos=chance.randint(0, len(code))).reply
        assert reply["status"] != "error"
    cell_id = chance.choice([None, f"cell-{chance.randrange(200)}"])
    reply = kernel.execute(code, cell_id, stop_on_error=False).reply
    assert reply["status"] == "ok" or "error: " in reply["traceback"][0]
    return reply["status"] == "ok"


def test_generated_cells_leave_the_kernel_running(start_kernel, notebooks):
    kernel = start_kernel(cwd=notebooks, launch={"env": {**os.environ, "TMPDIR": str(notebooks)}})
    writer, process = CellWriter(SEED), psutil.Process(kernel.pid)
    kernel.execute("kept = range 1..3")
    successes, exercised = 0, set()
    for number in range(CELLS):
        if number % 25 == 0:
            assert kernel.execute(setup()).reply["status"] == "ok"
        code = writer.cell()
        try:
            succeeded = send(kernel, code, writer.chance)
        except Exception as error:
            error.add_note(f"in cell {number} of seed {SEED}: {code}")
            raise
        if succeeded:
            successes += 1
            exercised.update(re.findall(r"\w+", code))
        if (number + 1) % max(1, CELLS // 20) == 0:
            resident = process.memory_info().rss / 1e6
            print(
                f"{number + 1:>9,} cells, {successes:>7,} without error, {resident:.1f} MB resident"
            )
    print("Never ran without error:", *sorted(NAMES - exercised))
    # Both outcomes must be common, and most of the language reached, or this would prove little.
    assert CELLS / 5 < successes < CELLS * 4 / 5
    assert len(NAMES - exercised) < len(NAMES) / 10
    assert kernel.execute("print (kept | value)").stream() == "[1,2,3]\n"


def test_a_grand_total_that_overflows_is_an_error(kernel):
    reply = kernel.execute("range 1..3 | total s = sum(9223372036854775807)").reply
    assert reply["evalue"].startswith("the sum is too large")
