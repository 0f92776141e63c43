"""Random cells, written from the signatures in the reference, so they cover whatever it lists."""

import random
import re
from typing import NamedTuple

from support import ROOT

REFERENCE = (ROOT / "docs/reference.md").read_text()
TOKEN = re.compile(r'r?"[^"\n]*"|[\w.$]+|\s+|.')
INTEGERS = ["0", "1", "2", "3", "-1", "38", "39", "-400", "10_000", "2147483648", "4294967296"]
INTEGERS += ["9223372036854775807", "-9223372036854775807 - 1"]
PATTERNS = ['"(a|b)*b"', '"(?i)É|$"', '"(?<=.)"', '"(.)(x)?"', '"["', '""', r'r"\X\p{L}"', '"$9"']
# The columns of the table `edges`. Their values also stand in cells on their own.
EDGES = {
    "whole": INTEGERS,
    "small": ["0", "1", "2", "3", "-1", "12", "31"],
    "wide": ["9" * 38, "-" + "9" * 38, "0", "18446744073709551616"],
    "fine": ["0." + "0" * 37 + "1", "0." + "9" * 38, "-0.5", "0.0"],
    "real": ["1e308", "-1e308", "5e-324", "-0e0", "1e19", "5e-1", 'float("nan")', 'float("-inf")'],
    "word": [
        *('""', '" "', '"a"', '"a/b/"', '"a10"', '"1e999"', '"2024-02-30"', '"=1+1"', '"ßİ价"'),
        *(r'"\x00\x1b[2J"', r'"👨‍👩‍👧 é\r\n"', r'"\u0301"', '"</td>&$_{"', 'pad("", 300, "a")'),
    ],
    "flag": ["true", "false"],
    "day": ['date("0001-01-01")', 'date("9999-12-31")', 'date("2024-02-29")'],
    "clock": ['time("00:00")', 'time("23:59:59.999999")'],
    "local": ['datetime("0001-01-01")', 'datetime("9999-12-31T23:59:59.999999")'],
    "instant": ['datetime("0001-01-01T00:00:00Z")', 'datetime("9999-12-31T23:59:59Z")'],
    "span": ["days(100000000)", "days(-100000000)", "seconds(0)", "milliseconds(1)"],
    "calendar": ["months(1)", "months(0)", "years(-9999)"],
    "nested": ["[]", "{}", "[[1], null]", '[1, "a"]', "{a: {a: []}}", "[{nested: [{a: 1}]}]"],
    "nothing": ["null"],
}
NUMBERS, TIMES = ["whole", "small", "wide", "fine", "real"], ["day", "local", "instant", "clock"]
# The columns that suit a parameter or an option, by its name. Any column suits the rest.
SUITABLE = {
    "text characters prefix suffix separator fill part old new title icon null under": ["word"],
    "digits n from to width group month day base seed bins lines ideal span level": NUMBERS[:2],
    "rows height depth skip footer": NUMBERS[:2],
    "fraction y": NUMBERS,
    "date time datetime": TIMES,
    "test where regex desc": ["flag"],
}
# Values that a parameter or an option takes, which its entry does not list.
WORDS = {
    "pattern": PATTERNS,
    "unit": ['"year"', '"week"', '"quarter"', '"second"', '"s"', '"ms"', '"ns"'],
    "zone": ['"Pacific/Kiritimati"', '"America/Adak"', '"UTC"', '"+18:00"'],
    "side": ['"left"', '"right"', '"both"'],
    "errors": ["null"],
    "format": ['"yyyyyyyyyyyyyyyyyyyyyy"', '"SSSSSSSSSSSSSSSSSSSS Z"', '"EEE d MMM y Q"', '"%"'],
    "locale": ['"de_DE"', '"ar_EG"', '"hi_IN"', '"ja_JP@calendar=japanese"'],
    "width": ["0", "1", "8..14", "1..9223372036854775807"],
    "types": ["text", "{whole: float}", "{word: date}", "{real: decimal}"],
    "delimiter": ['";"', '" "', r'"\n"', '"\\""'],
    "range": ['"A1:B2"', '"XFD1048576:A1"'],
    "encoding": ['"gbk"', '"utf-16"'],
}
FORMATS = ["number(COUNT)", "percent(COUNT)", 'currency("JPY")', "currency(TEXT)", "date(TEXT)"]
FORMATS += ["bytes", "relative", "link(TEXT)", "badge", "check", "toggle", "bar", "heat", "TEXT"]
OPERATORS = ["+", "-", "*", "/", "//", "%", "^", "??", "==", "!=", "<", ">=", "in", "and", "or"]
OPENINGS = ["", "", "", "", " | head 0", " | key word", " | select where flag", " | sort KEYS"]
OPENINGS += [" | group COLUMN | total AGGREGATES", ' | tree word, separator: "/"', " | group KEYS"]
FILES = [f'"a.{kind}"' for kind in ("csv", "tsv.gz", "json", "jsonl", "xlsx", "db", "parquet")]
# All that may follow a command that reaches outside the kernel: files in its working folder,
# fixed queries, and addresses that are refused for their form.
TARGETS = {
    "load": [*FILES, '"data/penguins.csv"', '"a.*"'],
    "scan": ['"edges.parquet"', '"a.parquet"', '"a.csv"', '"data/penguins.csv"'],
    "save": [*FILES, '"a.html"', '"a.md"', '"a.tex"', '"a.txt"'],
    "files": ['"data"'],
    "layout": ['"a.layout.json"', '"a.json"'],
    "sql": [
        '"select * from flat"',
        '"select * from _"',
        '"select whole * whole, [span] from flat"',
        '"select"',
    ],
    "connect": ['""', '"trino://"', '"nowhere"'],
}
OUTWARD = re.compile(rf"\b({'|'.join(TARGETS)})\b(?:\s*(\"[^\"]*\")\s*(?:[,|)]|$))?")
# A cell about many rows can be valid, and take minutes.
LARGE = re.compile(r"\.\.[\d_]{4,10}\b")


class Command(NamedTuple):
    name: str
    signature: str
    # The words that each option takes, if they are listed.
    options: dict
    # Whether its example has it after a `|`.
    is_step: bool


def commands():
    entries = r"^\*\*`(\w+) ?(.*?)`\*\*\n(.*?)^```rowan(.*?)^```"
    for name, signature, text, example in re.findall(entries, REFERENCE, re.M | re.S):
        options = re.findall(r"^- `(\w+):`(?: \((`.*?`)\))?", text, re.M)
        words = {label: re.findall(r"`(.*?)`", listed) for label, listed in options}
        yield Command(name, signature, words, f"| {name}" in example)


COMMANDS = list(commands())
FUNCTIONS = dict(re.findall(r"^\| `(\w+)\((.*?)\)` \|", REFERENCE, re.M))
AGGREGATES = [name for name, parameters in FUNCTIONS.items() if "where:" in parameters]
NAMES = {command.name for command in COMMANDS} | set(FUNCTIONS)
EXAMPLE_TABLES, *EXAMPLES = re.findall(r"^```rowan\n(.*?)^```$", REFERENCE, re.M | re.S)


def setup():
    """A cell that makes the tables which the others start from, and undoes any `set`."""
    rows = len(EDGES["word"])  # Each row has a word of its own, to be its key.
    records = ", ".join(
        "{" + ", ".join(f"{name}: {([*v, 'null'] * rows)[row]}" for name, v in EDGES.items()) + "}"
        for row in range(rows)
    )
    return (
        f"set style: null, locale: null, rows: null, width: null\n{EXAMPLE_TABLES}"
        f"x = 1; define tidy = head 2\nedges = table [{records}]\n"
        'flat = edges | drop calendar | save "edges.parquet", overwrite: true;'
    )


def written_cells():
    """The reference's examples, and the transcripts' cells that stand alone and are not errors."""
    cells = [line for block in EXAMPLES for line in block.splitlines()]
    for file in sorted((ROOT / "Tests/Transcripts").iterdir()):
        cells += re.findall(
            r"^> ((?:orders|people|print|table).*)\n(?!error)", file.read_text(), re.M
        )
    return cells


def is_contained(cell):
    return not LARGE.search(cell) and all(
        target in TARGETS[command] for command, target in OUTWARD.findall(cell)
    )


class CellWriter:
    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.pick = self.chance.choice
        self.written = written_cells()

    def cell(self):
        while True:
            cell = self.pick([self.pipeline, self.pipeline, self.formula, self.recombined])()
            cell = self.damaged(cell) if self.sometimes(0.3) else cell
            if is_contained(cell):
                return cell

    def sometimes(self, part=0.5):
        return self.chance.random() < part

    def several(self, make):
        return ", ".join(make() for _ in range(self.pick([1, 1, 1, 2, 3])))

    def recombined(self):
        """Steps from several examples on one table, which nobody has written down together."""
        cell = self.pick(self.written)
        source = cell.partition("|")[0]
        steps = [other[len(source) :] for other in self.written if other.startswith(source + "|")]
        extra = self.chance.sample(steps, min(len(steps), self.pick([0, 0, 1, 2, 3])))
        return " ".join([source, *extra, cell[len(source) :]])

    def damaged(self, cell):
        tokens = TOKEN.findall(cell)
        for _ in range(self.pick([1, 1, 3])):
            values = [at for at, token in enumerate(tokens) if re.match(r'[\d"]', token)]
            at = self.chance.randrange(len(tokens))
            if values and self.sometimes():
                tokens[self.pick(values)] = self.literal()
            else:
                stray = self.pick([*"()[]{}|,;:=`'\"#$?\\\n\0\u0301", "..", 'f"{', "all", "_"])
                other = self.pick(TOKEN.findall(self.pick(self.written)))
                tokens[at] = self.pick(["", stray, other, self.literal()])
        return "".join(tokens)

    def literal(self, columns=tuple(EDGES)):
        return self.pick(EDGES[self.pick(columns)])

    def column(self):
        return self.pick(list(EDGES))

    def expression(self, columns=tuple(EDGES), depth=2):
        if depth and self.sometimes(0.12):
            return self.call(self.pick(list(FUNCTIONS)), depth - 1)
        if depth and self.sometimes(0.12):
            return f"({self.operation(columns, depth - 1)})"
        return self.pick(columns) if self.sometimes(0.6) else self.literal(columns)

    def operation(self, columns, depth=1):
        left, right = self.expression(columns, depth), self.expression(columns, depth)
        if self.sometimes(0.2):
            others = [f"-{left}", f"{left}[{right}]", f"[{left}, {right}]", f"{left} in 0..{right}"]
            return self.pick([*others, f"f'{{{left} as {self.fill(self.pick(FORMATS))}}}'"])
        return f"{left} {self.pick(OPERATORS)} {right}"

    def argument(self, name, depth=0, is_fixed=False):
        if name in WORDS and self.sometimes(0.7):
            return self.pick(WORDS[name])
        suitable = next((v for names, v in SUITABLE.items() if name in names.split()), None)
        columns = suitable if suitable and self.sometimes(0.95) else self.pick([NUMBERS, [*EDGES]])
        return self.literal(columns) if is_fixed else self.expression(columns, depth)

    def call(self, function, depth=1):
        arguments = []
        for bracket, name, colon in re.findall(r"(\[)?(?:, )?(\w+|…)(:)?", FUNCTIONS[function]):
            if not bracket or self.sometimes(0.3):
                value = self.argument(name, depth, is_fixed=self.sometimes(0.7 * bool(arguments)))
                arguments.append(f"{name}: {value}" if colon else value)
        return f"{function}({', '.join(arguments)})"

    def formula(self):
        """One function or operator on one row, on a few or on all, since one bad row fails all."""
        mixes = [NUMBERS, [*TIMES, "span", "calendar"], ["span", "calendar", *NUMBERS], [*EDGES]]
        function = self.pick(list(FUNCTIONS))
        formula = self.call(function) if self.sometimes(0.8) else self.operation(self.pick(mixes))
        rows = f"sample {self.pick([0, 1, 1, 2, 4, 99])}, seed: {self.chance.randrange(99)}"
        step = (
            self.pick(["summarize", "group flag | total"]) if function in AGGREGATES else "select"
        )
        start = 'scan "edges.parquet"' if self.sometimes(0.03) else "edges"
        return f"{start} | {rows} | {step} result = {formula}"

    def start(self):
        if self.sometimes(0.03):
            return self.pick(['scan "edges.parquet"', 'sql "select * from flat" | head 3'])
        return "edges" + self.fill(self.pick(OPENINGS))

    def pipeline(self):
        command = self.pick(COMMANDS)
        steps = [self.command(command)]
        goes_on = command.is_step or command.name in TARGETS or self.sometimes(0.1)
        for _ in range(self.pick([0, 0, 0, 1, 2]) * goes_on):
            steps.append(self.command(self.pick([c for c in COMMANDS if c.is_step])))
        if self.sometimes(0.03):
            return f"define tidy = {' | '.join(steps)}\nedges | tidy"
        name = "t = " * self.sometimes(0.05)
        return name + " | ".join([self.start()] * command.is_step + steps)

    def command(self, command):
        name, signature, options, _ = command
        rest = re.sub(r"\[(.*?)\]", lambda part: part[1] * self.sometimes(), signature)
        rest = re.sub(r"\w+(\|\w+)+", lambda part: self.pick(part[0].split("|")), rest)
        rest = self.pick(TARGETS[name]) if name in TARGETS else self.fill(rest.replace(", …", ""))
        items = [rest.strip()] * bool(rest.strip())
        for label in self.chance.sample(list(options), min(len(options), self.pick([0, 1, 1, 2]))):
            is_listed = options[label] and self.sometimes(0.9)
            value = self.argument(label, is_fixed=label not in ("parent", "detail", "sort_by"))
            items.append(f"{label}: {self.pick(options[label]) if is_listed else value}")
        return f"{name} {', '.join(items)}"

    def fill(self, text):
        """Puts something in the place of each word in capitals."""

        def count():
            return self.literal(NUMBERS[:2])

        def columns():
            lists = ["all", "whole..real", "typed(number)", f"matching({self.pick(PATTERNS)})"]
            return self.pick(lists) if self.sometimes(0.2) else self.several(self.column)

        def key():
            order = self.pick([" desc", " nulls first", " using binary", ' using "sv_SE"'])
            return self.pick([self.column()] * 8 + [self.expression(), self.column() + order])

        makers = {
            "COLUMN": self.column,
            "COLUMNS": columns,
            "KEYS": lambda: self.several(key),
            "NAME": lambda: self.pick([self.column(), "t", "``", "`a b`"]),
            "NAMES": lambda: self.pick(["t", "x", "t, tidy"]),
            "TOPIC": lambda: self.pick(sorted(NAMES)),
            "TEST": lambda: self.pick(["flag", "selected()", f"{key()} != {self.literal()}"]),
            "AGGREGATES": lambda: f"{self.column()} = {self.call(self.pick(AGGREGATES))}",
            "EXPRESSION": self.expression,
            "TABLE": lambda: self.pick(["edges", "people", "_", f"(edges | select {columns()})"]),
            "LIST": lambda: f"[{self.several(self.literal)}]",
            "RANGE": lambda: f"{count()}..{count()}",
            "ROWS": lambda: self.pick([count(), self.fill("RANGE"), self.fill("LIST")]),
            "CONTENT": lambda: f"{{{self.column()}: {self.literal()}}}",
            "FORMAT": lambda: self.fill(self.pick(FORMATS)),
            **dict.fromkeys(["COUNT", "LEVELS", "ROW"], count),
            **dict.fromkeys(["TEXT", "MESSAGE"], lambda: self.literal(["word"])),
        }
        return re.sub(
            r'(?<!")\b[A-Z]{3,}\b', lambda word: makers.get(word[0], self.literal)(), text
        )
