"""Pipelines that mix every command give one answer, on every engine and in every output.

ROWAN_SEEDS=300 tries more of them, and ROWAN_SEED=1000 starts from another seed. A pipeline
prefers what earlier ones left out, so its seed alone doesn't repeat it: a failure prints its code.
"""

import json
import math
import os
import random
import re
import traceback
from dataclasses import dataclass

import oracle
import pytest
import shown_cells
from random_feature_steps import LAYOUT, WRITERS
from random_features import FORMS, CrossedPipeline, Step, awkward_tables, features
from test_benchmarks import COMMANDS
from test_live_requests import Reader

SEEDS = int(os.environ.get("ROWAN_SEEDS", "20"))
FIRST_SEED = int(os.environ.get("ROWAN_SEED", "0"))
# How many more may be tried, while a command or an option has not yet been compared.
SPARE_SEEDS = 150
ENGINES = ["DuckDB", "PostgreSQL"]

NOT_STEPS = {
    "starts a pipeline": "table range load files scan connect sql shown",
    "ends a pipeline with something other than a table": "explain chart browse value",
    "ends every pipeline here, to give its data and its workbook": "save",
    "takes no table": "markdown print tables forget use help set undo clear exit quit",
}
# Engines refuse these, so they are compared after `collect`.
ONLY_IN_MEMORY = {
    *features("tree COLUMN"),
    *features("move rows ROWS before|after|first|last [ROW]"),
    *((form, "format") for form in FORMS if form.startswith("cast ")),
}
COLLECT = Step("collect", "collect")


def test_every_command_has_a_writer_or_is_no_step():
    assert set(re.findall(r"^### (\w+)$", COMMANDS, re.M)) == {c.name for c in FORMS.values()}
    others = set(" ".join(NOT_STEPS.values()).split())
    assert others <= {command.name for command in FORMS.values()}
    steps = {form for form, command in FORMS.items() if command.name not in others}
    assert set(WRITERS) == steps, "add a writer to random_feature_steps.py, or add to NOT_STEPS"


class Refusal(Exception):
    """A cell's error."""


@dataclass
class Answer:
    types: dict
    rows: list
    page: dict
    # The page with every group and heading open.
    opened: dict


class Session:
    """A kernel that runs steps on the table `t`, wherever its rows are."""

    def __init__(self, kernel, folder):
        self.kernel, self.folder, self.reader = kernel, folder, Reader(kernel)
        self.run("set rows: all, width: 5000")

    def run(self, code):
        exchange = self.kernel.execute(code, stop_on_error=False)
        if exchange.reply["status"] != "ok":
            raise Refusal("\n".join(exchange.reply["traceback"]))
        return exchange.bundles

    def display(self, steps):
        """The columns' types, the output and the live page of the table, which it names `made`."""
        code = f'made = {code_of(steps)}\nmade | schema | save "types.json"\nmade | show rows: all'
        bundle = self.run(code)[-1]
        self.reader.display = bundle["application/vnd.rowan.table.v1+json"]["display"]
        types = {row["column"]: row["type"] for row in self.saved("types.json")}
        return types, bundle, self.page()

    def page(self, *commands):
        return self.reader.ask("page", *commands, start=0, count=1000)

    def saved(self, name):
        return oracle.rows_of((self.folder / name).read_text())

    def attempt(self, steps):
        """The types and the page, or None if the steps make no sense together."""
        try:
            types, _, page = self.display(steps)
        except Refusal:
            return None
        return (types, page) if page["columns"] else None

    def answer(self, steps):
        """What the steps give, once all outputs are seen to agree on it."""
        types, bundle, page = self.display(steps)
        opening = ["expand all"] * (page["structure"] != "flat")
        opened = self.page(*opening, *["expand across all"] * ("across" in page))
        self.run('made | save "rows.json", hidden: true | save "view.xlsx";')
        shown_cells.check_display(page, bundle)
        is_comparison = any(step.form.startswith("compare ") for step in steps)
        shown_cells.check_workbook(page, opened, self.folder / "view.xlsx", is_comparison)
        return Answer(types, self.saved("rows.json"), page, opened)

    def answer_with_collect(self, steps):
        """Takes an engine's advice to `collect`, as late as it can. Also gives the steps before."""
        tried = list(steps)
        for place in reversed(range(-1, len(steps) + 1)):
            try:
                own = tried[: tried.index(COLLECT) + 1] if COLLECT in tried else tried
                return self.answer(tried), own
            except Refusal as refusal:
                assert "`collect`" in str(refusal), refusal
            # The later ones stay, since a `join` can take the rows back to the engine.
            tried.insert(max(place, 0), COLLECT)
        raise AssertionError("it is refused even after `collect`")


def code_of(steps):
    return "\n| ".join(["t", *(step.code for step in steps)])


def is_near(found, wanted):
    """Engines add floats in another order, so their last digits may differ."""
    return math.isclose(float(found), float(wanted), rel_tol=1e-12, abs_tol=1e-12)


def is_same_float_cell(found, wanted):
    """A last digit can move a bar or a shade, which is scaled to the whole column."""
    if found.get("missing") or wanted.get("missing") or "" in (found["text"], wanted["text"]):
        return False
    values = [cell.get("raw", cell["text"]) for cell in (found, wanted)]
    if values[0] != values[1]:
        return is_near(*values)
    unscaled = {"bar": None, "heat": None}
    return found | unscaled == wanted | unscaled


def check_same_page(found, wanted):
    for key in ("columns", "hidden", "sort", "rowCount", "selectedCount", "footnotes", "caption"):
        assert found.get(key) == wanted.get(key), key
    lines, expected = shown_cells.lines_of(found), shown_cells.lines_of(wanted)
    assert len(lines) == len(expected), "the page has other lines than in memory"
    for line, other in zip(lines, expected, strict=True):
        for key in ("kind", "level", "open", "count", "selected"):
            assert line.get(key) == other.get(key), (key, line, other)
        for column, cell, twin in zip(found["columns"], line["cells"], other["cells"], strict=True):
            is_float = column.get("type") == "float" or line.get("kind") == "subtotal"
            is_same = cell == twin or (is_float and is_same_float_cell(cell, twin))
            assert is_same, f"{cell} is {twin} in memory"


def check_same_answer(found, wanted):
    assert list(found.types.items()) == list(wanted.types.items())
    assert len(found.rows) == len(wanted.rows)
    for row, other in zip(found.rows, wanted.rows, strict=True):
        assert list(row) == list(other)
        for name, value in other.items():
            is_float = wanted.types[name] == "float" and None not in (row[name], value)
            is_same = row[name] == value or (is_float and is_near(row[name], value))
            assert is_same, f"{name}: {row[name]} is {value} in memory"
    check_same_page(found.page, wanted.page)
    check_same_page(found.opened, wanted.opened)


def on_duckdb(session, name, seed):
    """Saves the named table, and gives the code that scans it."""
    session.run(f'{name} | save "{name}{seed}.parquet";')
    return f'{name} = scan "{name}{seed}.parquet"'


def on_postgresql(server, name, table, seed):
    """The rows are stored out of their order, and in the same way on every run."""
    sql = re.sub(r"::DOUBLE\b", "::DOUBLE PRECISION", table.sql())
    copy = f"crossed_{name}{seed}"
    server.psql(
        f"CREATE TABLE {copy} AS SELECT * FROM ({sql}) AS made ORDER BY md5(_row::text);"
        f"ALTER TABLE {copy} ADD PRIMARY KEY (_row)"
    )
    return f'{name} = connect "{server.address()}", table: "{copy}" | drop _row'


class Trial:
    """One seed's tables, and the code that puts them in each place."""

    def __init__(self, session, postgresql, seed):
        self.session = session
        self.tables = t, u = awkward_tables(random.Random(f"tables {seed}"))
        # Half of the pipelines bring `u` from memory to the engine.
        moved = [("t", t), ("u", u)][: 1 + seed % 2]
        self.setups = {"memory": f"t = {t.rowan()}\nu = {u.rowan()}"}
        self.enter("memory")
        self.setups |= {
            "DuckDB": "\n".join(on_duckdb(session, name, seed) for name, _ in moved),
            "PostgreSQL": "\n".join(on_postgresql(postgresql, *table, seed) for table in moved),
        }

    def enter(self, place):
        self.place = place
        self.session.run(self.setups[place])

    def compare(self, steps):
        """Gives the steps that each place ran itself."""
        self.enter("memory")
        expected = self.session.answer(steps)
        compared = {"memory": steps}
        for engine in ENGINES:
            self.enter(engine)
            found, compared[engine] = self.session.answer_with_collect(steps)
            check_same_answer(found, expected)
        # Answers with no rows agree too easily to count.
        return compared if expected.rows else {}

    def fault(self, steps):
        """Where the steps fail, if they do, and how."""
        try:
            self.compare(steps)
        except (AssertionError, Refusal) as error:
            line = traceback.extract_tb(error.__traceback__)[-1].line
            return (self.place, line), error
        return None, None

    def report(self, steps):
        """A fault, with only the steps that it needs."""
        where, error = self.fault(steps)
        for index in reversed(range(len(steps))):
            fewer = steps[:index] + steps[index + 1 :]
            self.enter("memory")
            if self.session.attempt(fewer) and (fault := self.fault(fewer))[0] == where:
                steps, error = fewer, fault[1]
        return f"{self.setups['memory']}\n{code_of(steps)}\nin {': '.join(where)}\n{error}"


# openpyxl warns that it can't read a workbook's data bars.
@pytest.mark.filterwarnings("ignore:.*extension is not supported")
def test_engines_and_outputs_agree(kernel, postgresql, tmp_path):
    (tmp_path / "layout.json").write_text(json.dumps(LAYOUT))
    session = Session(kernel, tmp_path)
    everything = {feature for form in WRITERS for feature in features(form)}
    missing = {"memory": set(everything)} | {e: everything - ONLY_IN_MEMORY for e in ENGINES}
    faults = []
    for count, seed in enumerate(range(FIRST_SEED, FIRST_SEED + SEEDS + SPARE_SEEDS), start=1):
        wanted = set().union(*missing.values())
        trial = Trial(session, postgresql, seed)
        steps = CrossedPipeline(seed, trial.tables, session.attempt, wanted).steps
        try:
            for place, compared in trial.compare(steps).items():
                missing[place] -= {feature for step in compared for feature in step.features}
        except (AssertionError, Refusal):
            faults.append(f"seed {seed}\n{trial.report(steps)}")
        if count >= SEEDS and (faults or not any(missing.values())):
            break
    print(f"{count} pipelines")
    assert not faults, "\n\n".join(faults)
    assert not any(missing.values()), f"these took part in no comparison: {missing}"
