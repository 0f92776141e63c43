"""Seeded pipelines that mix every command of the reference, and each of its options.

A pipeline grows by one step at a time. Each step is tried in memory, which tells what columns and
view the next one can use, so there is no second account of the commands to keep up to date.
"""

import random
import re
from dataclasses import dataclass

from generated_cells import COMMANDS, REFERENCE
from random_cleaning import CleaningExpressions
from random_expressions import Expressions
from random_feature_steps import WRITERS, Unsuitable
from random_pipelines import Table

# A form is one way to call a command, as the reference heads it: `expand where TEST`.
FORMS = {f"{command.name} {command.signature}".strip(): command for command in COMMANDS}
VIEW_SECTION = REFERENCE.split("\n## Commands that change the view\n")[1].split("\n## ")[0]
VIEW_FORMS = [form for form in WRITERS if f"**`{form}`**" in VIEW_SECTION]
DATA_FORMS = [form for form in WRITERS if form not in VIEW_FORMS]

# Within these, a display leaves nothing out for want of room.
MOST_ROWS, MOST_COLUMNS = 80, 40
PATHS = ["src", "src/a2", "src/a10", "é/价格", "b/c/d"]


def features(form):
    """A form and each of its options, which must all take part."""
    return {(form, option) for option in [None, *FORMS[form].options]}


def awkward_tables(chance):
    """The tables `t` and `u`. The rows of `t` also make a tree, by parent and by path."""
    t, u = Table.random(chance, "a", 18), Table.random(chance, "b", 8)
    # A table with hardly any rows is worth trying, but not often.
    while len(t.rows) < 3 and chance.random() < 0.9:
        t = Table.random(chance, "a", 18)
    kinds = dict(list(t.kinds.items())[:8]) | {"id": "integer", "boss": "integer", "path": "text"}
    rows = [
        (*row[:8], id, chance.choice([None, 99, *range(1, id)]), f"{chance.choice(PATHS)}/f{id}")
        for id, row in enumerate(t.rows, start=1)
    ]
    chance.shuffle(rows)
    return Table(kinds, rows), Table(dict(list(u.kinds.items())[:7]), [row[:7] for row in u.rows])


@dataclass
class Step:
    form: str
    code: str

    @property
    def features(self):
        return {(f, option) for f, option in features(self.form) if self.has(option)}

    def has(self, option):
        return option is None or f" {option}: " in self.code


class CrossedPipeline:
    """Steps on the table `t`, which may bring in `u`.

    `attempt(steps)` gives the columns' types and the live page, or None if memory refuses them.
    The features in `wanted` are preferred, so that a few pipelines reach them all.
    """

    def __init__(self, seed, tables, attempt, wanted):
        self.chance = random.Random(seed)
        self.t, self.u = tables
        self.attempt, self.wanted = attempt, set(wanted)
        self.steps = []
        self.declared = self.t.kinds | self.u.kinds
        self.accept(*attempt([]))
        # Data commands come after view commands too, since the view must survive them.
        rounds = [(DATA_FORMS, 2, 4), (VIEW_FORMS, 3, 6)]
        if self.chance.random() < 0.4:
            rounds += [(DATA_FORMS, 1, 2), (VIEW_FORMS, 1, 3)]
        for forms, least, most in rounds:
            goal = len(self.steps) + self.chance.randint(least, most)
            for _ in range(5 * most):
                if len(self.steps) < goal:
                    weights = [50 if features(form) & self.wanted else 1 for form in forms]
                    self.add(self.chance.choices(forms, weights)[0])

    def add(self, form):
        """Adds a step of this form if one fits, and says whether it did."""
        try:
            # Some options go with only a few of the steps that a writer has.
            for _ in range(8):
                step = Step(form, self.write(form))
                if step.features & self.wanted or not features(form) & self.wanted:
                    break
        except Unsuitable:
            return False
        if not (outcome := self.attempt([*self.steps, step])):
            return False
        types, page = outcome
        width = max(len(types), len(page["columns"]))
        if max(page["rowCount"], page["lineCount"]) > MOST_ROWS or width > MOST_COLUMNS:
            return False
        # Later steps would have nothing to get wrong.
        if page["rowCount"] < min(2, self.page["rowCount"]) and self.chance.random() < 0.85:
            return False
        self.steps.append(step)
        self.wanted -= step.features
        self.accept(types, page)
        return True

    def write(self, form):
        """An option takes the writer's value, or else one of the words that the reference lists."""
        written = WRITERS[form](self)
        code, values = (written, {}) if isinstance(written, str) else written
        for option, words in FORMS[form].options.items():
            value = values.get(option, self.pick(*words) if words else None)
            is_chosen = self.chance.random() < (0.7 if (form, option) in self.wanted else 0.3)
            if is_chosen and value is not None and f" {option}: " not in code:
                code += f"{',' if ' ' in code else ''} {option}: {value}"
        return code

    def accept(self, types, page):
        self.page = page
        self.kinds = {self.spelled(name): self.kind(name, type) for name, type in types.items()}
        self.make = self.pick(Expressions, CleaningExpressions)(self.chance, self.kinds)

    @staticmethod
    def spelled(name):
        return name if re.fullmatch(r"[a-z]\d+|id|boss|path", name) else f"`{name}`"

    def kind(self, name, type):
        """A number of unknown origin may overflow or have rounding errors, so it is used warily."""
        wary = {"integer": "huge", "float": "rounded"}
        type = re.match(r"\w+", type)[0]
        return type if self.declared.get(name) == type else wary.get(type, type)

    # The rest is for the writers of steps.

    def pick(self, *choices):
        if not choices:
            raise Unsuitable
        return self.chance.choice(choices)

    def new(self, kind):
        name = f"c{len(self.declared)}"
        self.declared[name] = kind
        return name

    def columns(self, most, *kinds):
        """At least one. Without kinds, those that every engine orders and groups alike."""
        names = [
            name
            for name, kind in self.kinds.items()
            if (kind in kinds if kinds else kind not in ("rounded", "json"))
        ]
        if not names:
            raise Unsuitable
        return self.chance.sample(names, self.chance.randint(1, min(most, len(names))))

    def column(self, *kinds):
        return self.columns(1, *kinds)[0]

    def listed(self, most, *kinds):
        return ", ".join(self.columns(most, *kinds))

    def by(self):
        return self.pick("", f" by {self.listed(2)}")

    def test(self):
        return self.make.of("boolean", self.pick(1, 1, 2)).rowan

    def need(self, is_met, *forms):
        """Puts a step first that the one being written builds on."""
        if not is_met and not any(self.add(self.pick(*forms)) for _ in range(3)):
            raise Unsuitable

    def follows(self, form):
        return [step.form for step in self.steps[-1:]] == [form]
