"""A writer of random steps for each form of each command, under its heading in the reference.

A writer is given the `CrossedPipeline` so far. It returns a step, or a step and values for its
options; the pipeline chooses which options to add. An option whose value is None is left off.
"""

from random_expressions import EXACT_KINDS, SUMMABLE

WRITERS = {}
NUMBERS = [*SUMMABLE, "huge", "rounded"]
ANY_KIND = [*EXACT_KINDS, "rounded", "json", "datetime", "duration"]


class Unsuitable(Exception):
    """The table has nothing that this step could work on."""


def writes(form):
    return lambda writer: WRITERS.setdefault(form, writer)


def named(p, expression):
    return f"{p.new(expression.kind)} = {expression.rowan}"


def aggregates(p, most):
    return ", ".join(named(p, p.make.aggregate()) for _ in range(p.chance.randint(1, most)))


def keys(p):
    """Columns, and sometimes a key that is computed."""
    month = f'truncate({p.make.varying("date").rowan}, "{p.pick("month", "quarter")}")'
    computed = p.pick(f"{p.new('date')} = {month}", f"{p.new('boolean')} = {p.test()}")
    return p.pick(p.listed(2), p.listed(2), computed, f"{p.column()}, {computed}")


# Commands that change the data, and those that pass it on.

WRITERS |= {
    "where TEST [by KEYS]": lambda p: p.pick(
        f"where {p.test()}", f"where row_number() <= {p.pick(1, 2, 9)}{p.by()}"
    ),
    "delete where TEST [by KEYS]": lambda p: p.pick(
        f"delete where {p.test()}", f"delete where row_number() == 2{p.by()}"
    ),
    "select COLUMNS": lambda p: (
        f"select {p.listed(9, *ANY_KIND)}, {named(p, p.make.of(p.pick(*EXACT_KINDS)))}"
    ),
    "drop COLUMNS": lambda p: f"drop {p.listed(3, *ANY_KIND)}",
    "order COLUMNS as LIST": lambda p: (
        f'order {p.column("text")} as ["Z", "é", "a10", ""]'
        if p.pick(True, False)
        else f"order {p.column('integer')} as [5, 2, -1]"
    ),
    "head [COUNT] [by KEYS]": lambda p: f"head{p.pick('', ' 2', ' 12')}{p.by()}",
    "tail [COUNT] [by KEYS]": lambda p: f"tail{p.pick('', ' 2', ' 12')}{p.by()}",
    "skip COUNT [by KEYS]": lambda p: f"skip {p.pick(0, 1, 3)}{p.by()}",
    "sample COUNT [by KEYS]": lambda p: (f"sample {p.pick(2, 9)}{p.by()}", {"seed": p.pick(1, 7)}),
    "distinct [COLUMNS]": lambda p: p.pick("distinct", f"distinct {p.listed(3)}"),
    "summarize AGGREGATES [by KEYS]": lambda p: (
        f"summarize {aggregates(p, 4)}{p.pick('', f' by {keys(p)}')}"
    ),
    "count": lambda p: "count",
    "count by KEYS": lambda p: f"count by {keys(p)}",
    "append TABLE": lambda p: (
        f"append {p.pick('t', 'u', '(t | head 3)')}",
        {"source": f'"{p.new("text")}"', "labels": '["ours", "théirs"]'},
    ),
    "describe [COLUMNS]": lambda p: f"describe {p.listed(4)}",
    "schema": lambda p: "schema",
    "validate RULES [by KEYS]": lambda p: (
        f"validate {p.new('boolean')} = {p.test()}, unique({p.column()}){p.by()}"
    ),
    "separate COLUMN SEPARATOR": lambda p: (
        f'separate {p.column("text")}, "{p.pick("/", "a", " ")}",'
        f' into: ["{p.new("text")}", "{p.new("text")}"]'
    ),
    "collect": lambda p: "collect",
    "assert TEST [by KEYS] [MESSAGE]": lambda p: f'assert count() > 0{p.by()}, "has rows"',
}


@writes("delete selected")
def delete_selected(p):
    need_selection(p)
    return "delete selected"


@writes("rename NAME = COLUMN, …")
def rename(p):
    old = p.column(*ANY_KIND)
    return p.pick(
        f"rename {p.new(p.kinds[old])} = {old}", f'rename each({old}) = concat("É <", it, ">")'
    )


@writes("derive NAME = EXPRESSION, … [by KEYS]")
def derive(p):
    day, hours = p.make.varying("date").rowan, p.make.varying("integer").rowan
    return "derive " + p.pick(
        named(p, p.make.of(p.pick(*EXACT_KINDS))),
        named(p, p.make.window("")) + p.by(),
        f"{p.new('datetime')} = datetime({day}) + hours({hours} % 50)",
    )


@writes("update NAME = EXPRESSION, … [where TEST] [by KEYS]")
def update(p):
    name = p.column(*EXACT_KINDS)
    test = p.pick(p.test(), "selected()") if p.page["selectedCount"] else p.test()
    value, by = p.pick((p.make.of(p.kinds[name], 1).rowan, ""), (f"max({name})", p.by()))
    return f"update {name} = {value} where {test}{by}"


@writes("cast COLUMNS as integer|decimal|float|text|boolean|date|time|datetime|duration|json")
def cast(p):
    kind, target, options = p.pick(
        (p.pick("huge", "decimal", "date", "boolean"), "text", {}),
        ("integer", p.pick("decimal", "float", "boolean", "json"), {}),
        ("text", p.pick("integer", "date", "time", "duration") + ", errors: null", {}),
        ("decimal", "decimal", {"digits": 1}),
        ("date", "datetime", {}),
        ("date", "text", {"format": '"dd/MM/yyyy"'}),
        ("integer", "datetime, unit: s", {}),
    )
    return f"cast {p.column(kind)} as {target}", {"unit": None} | options


@writes("fill COLUMNS with|down|up [VALUE] [by KEYS]")
def fill(p):
    name = p.column(*EXACT_KINDS)
    value = p.make.constant(p.kinds[name]).rowan
    return f"fill {name} " + p.pick(
        f"with {value}", f"with min({name}){p.by()}", f"down{p.by()}", f"up{p.by()}"
    )


@writes("join TABLE [on KEYS]")
def join(p):
    ours = p.column(*EXACT_KINDS)
    [theirs] = [name for name, kind in p.u.kinds.items() if kind == p.kinds[ours]]
    nearest = f"join u on {ours} {p.pick('<', '>=')} {theirs}, closest: true"
    tolerance = {"date": "days(40)", "integer": 2, "decimal": 0.5}.get(p.kinds[ours])
    return p.pick(
        (f"join u on {ours} == {theirs}", {"closest": None}),
        (nearest, {"tolerance": tolerance}),
        ("join (u | head 2), how: cross", {"closest": None}),
    )


@writes("complete COLUMNS [by KEYS]")
def complete(p):
    filled = {"fill": f"{{{p.column(*SUMMABLE)}: 0}}"}
    if p.pick(True, False):
        return f"complete {p.listed(2)}{p.by()}", filled
    stepped = f"complete {p.column('integer')}{p.by()}, step: {p.pick(1, 5)}"
    return stepped, filled | {"from": -10, "to": 15}


@writes("pivot AGGREGATES [by KEYS] across COLUMN")
def pivot(p):
    return f"pivot {aggregates(p, 2)}{p.by()} across {p.column()}", {"fill": 0}


@writes("unpivot COLUMNS")
def unpivot(p):
    kind = p.kinds[p.column()]
    names = {"names": f'"{p.new("text")}"', "values": f'"{p.new(kind)}"'}
    return f"unpivot {p.listed(3, kind)}", names


@writes("unnest COLUMN")
def unnest(p):
    name = p.new("text")
    return f'derive {name} = split({p.column("text")}, "{p.pick("/", "a")}") | unnest {name}'


@writes("compare TABLE [on KEYS]")
def compare(p):
    earlier = p.pick("t", "(t | where id % 4 != 0 | update a0 = a0 + 1, a4 = a4 ?? path)")
    return p.pick((f"compare {earlier} on id", {"tolerance": 1}), f"compare {earlier}")


# Commands that change the view.

SELECT_ROWS, SELECT_WHERE = "select rows ROWS", "select where TEST [by KEYS]"
COLLAPSE_ACROSS, SUBTOTAL = "collapse across [LEVELS]", "subtotal LABEL where TEST"
GROUP, ACROSS, TOTAL = "group KEYS", "across KEYS", "total AGGREGATES"


def need_selection(p):
    p.need(p.page["selectedCount"], SELECT_ROWS, SELECT_WHERE)


def need_groups(p):
    p.need(p.page["structure"] == "groups", GROUP)


def need_hierarchy(p):
    p.need(p.page["structure"] != "flat", GROUP, GROUP, GROUP, "tree COLUMN")


def need_cross_tab(p):
    p.need("across" in p.page, ACROSS)


def totals(p):
    return [column for column in p.page["columns"] if column.get("total")]


def shown(p, *types):
    """The name of a visible column, total or key, of one of these types if any are given."""
    columns = [key for column in p.page["columns"] for key in column.get("levels", [column])]
    return p.pick(
        *(c["code"] for c in columns if c["code"] and (not types or c.get("type") in types))
    )


def key_test(p, columns):
    """A test of one of a hierarchy's keys, or in a tree of any column."""
    if not columns:
        return p.test()
    key = p.pick(*columns)
    if key["type"] not in EXACT_KINDS or p.pick(True, False):
        return f"{key['code']} {p.pick('==', '!=')} null"
    return f"{key['code']} {p.pick('<', '>=', '!=')} {p.make.constant(key['type']).rowan}"


def group_test(p):
    return key_test(p, p.page["columns"][0].get("levels") if p.page["columns"] else None)


def heading_test(p):
    return key_test(p, p.page["across"]["keys"])


def after(need, write):
    """A writer of a step that builds on another."""

    def writer(p):
        need(p)
        return write(p)

    return writer


def need_key(p):
    # An engine's rows have no numbers or ids without one.
    p.need(p.follows("key COLUMN"), "key COLUMN")


def need_subtotal(p):
    p.need(p.follows(SUBTOTAL), SUBTOTAL)


def need_hidden(p):
    p.need(p.page["hidden"], "hide COLUMNS")


WRITERS |= {
    "sort none": after(lambda p: p.need(p.page["sort"], "sort KEYS"), lambda p: "sort none"),
    "hide COLUMNS": lambda p: f"hide {shown(p)}",
    "show": lambda p: ("show", {"rows": p.pick(2, "all")}),
    "show COLUMNS": after(
        need_hidden, lambda p: "show " + p.pick("all", *(c["code"] for c in p.page["hidden"]))
    ),
    "show default": after(need_hidden, lambda p: "show default"),
    "move COLUMNS before|after|first|last [COLUMN]": lambda p: (
        f"move {shown(p)} " + p.pick("first", "last", f"before {shown(p)}", f"after {shown(p)}")
    ),
    "move rows ROWS before|after|first|last [ROW]": lambda p: (
        f"move rows {p.pick('2', '2..3')} {p.pick('first', 'last', 'before 1', 'after 4')}"
    ),
    SELECT_ROWS: after(need_key, lambda p: f"select rows {p.pick('2', '1, 3..4', 'all')}"),
    "select ids IDS": after(need_key, lambda p: f"select ids {p.pick('2', '1, 3, 5')}"),
    SELECT_WHERE: lambda p: p.pick(
        f"select where {p.test()}", f"select where row_number() == 1{p.by()}"
    ),
    "select none": after(need_selection, lambda p: "select none"),
    "selected": after(need_selection, lambda p: "selected"),
    GROUP: lambda p: f"group {keys(p)}",
    "tree COLUMN": lambda p: p.pick("tree id, parent: boss", 'tree path, separator: "/"'),
    "expand LEVELS": after(
        need_hierarchy, lambda p: (f"expand {p.pick(1, 2, 'all')}", {"rows": p.pick(1, 2)})
    ),
    "expand where TEST": after(
        lambda p: p.need(p.follows("collapse all"), "collapse all"),
        lambda p: f"expand where {group_test(p)}",
    ),
    "expand across LEVELS": after(need_cross_tab, lambda p: f"expand across {p.pick(0, 1, 'all')}"),
    "expand across where TEST": after(
        lambda p: p.need(p.follows(COLLAPSE_ACROSS), COLLAPSE_ACROSS),
        lambda p: f"expand across where {heading_test(p)}",
    ),
    "collapse all": after(need_hierarchy, lambda p: "collapse all"),
    "collapse where TEST": after(need_hierarchy, lambda p: f"collapse where {group_test(p)}"),
    COLLAPSE_ACROSS: after(need_cross_tab, lambda p: f"collapse across {p.pick(1, 'all')}"),
    "collapse across where TEST": after(
        need_cross_tab, lambda p: f"collapse across where {heading_test(p)}"
    ),
    "top COUNT": lambda p: (f"top {p.pick(1, 2, 4, 'all')}", {"level": p.pick(0, 1)}),
    "top across COUNT": after(
        need_cross_tab, lambda p: (f"top across {p.pick(1, 2, 'all')}", {"level": p.pick(0, 1)})
    ),
    ACROSS: lambda p: (f"across {keys(p)}", {"fill": 0}),
    "subtotal none": after(need_subtotal, lambda p: "subtotal none"),
    "drill [where TEST]": after(
        need_hierarchy, lambda p: p.pick("drill", f"drill where {group_test(p)}")
    ),
    "highlight [COLUMNS] [where TEST]": lambda p: (
        f"highlight{p.pick('', ' ' + shown(p))} where {p.pick(p.test(), group_test(p))}",
        {"icon": '"★"'},
    ),
    "row first|last CONTENT": lambda p: (
        f"row {p.pick('first', 'last')} "
        + p.pick('"A <fixed> row"', f"{{{shown(p, 'integer', 'decimal', 'float')}: 7}}"),
        {"span": 2},
    ),
    # `compact: true` folds all cells into one, which leaves no columns to compare.
    "style [automatic|inset|bordered|plain|report]": lambda p: (
        f"style {p.pick('automatic', 'inset', 'bordered', 'plain', 'report')}",
        {"height": p.pick(3, "none"), "compact": p.pick("auto", "false")},
    ),
    "caption TEXT": lambda p: "caption " + p.pick('"Prices & <sizes>"', '"价格"', '""'),
    "footnote COLUMNS [where TEST]": lambda p: (
        f'footnote {shown(p)}{p.pick("", f" where {p.test()}")}, "{p.pick("Note", "A & b")}"'
    ),
    'layout "FILE"': lambda p: 'layout "layout.json"',
}
# What the test puts in that file.
LAYOUT = {
    "version": 1,
    "columns": [{"name": "a4", "pinned": True}, {"name": "a0"}, {"name": "a1", "hidden": True}],
    "sort": [{"column": "a2", "descending": True}],
}


@writes("sort KEYS")
def sort(p):
    if p.chance.random() < 0.2:
        need_cross_tab(p)
    if "across" in p.page or (totals(p) and p.pick(True, False)):
        # Floats that differ in their last digits would tie on one engine and not on another.
        total = p.pick(*(column for column in totals(p) if column["type"] not in ("float", "json")))
        code = f"sort {total['code']} {p.pick('asc', 'desc')}"
        return p.pick((code, {"at": total.get("at"), "across": None}), (code, {"across": "true"}))
    orders = ["", " desc", " nulls first", " desc nulls first"]
    code = "sort " + ", ".join(name + p.pick(*orders) for name in p.columns(3))
    return code, {"across": None}


@writes("key COLUMN")
def key(p):
    name = p.new("integer")
    numbered = f"derive {name} = row_number(desc: true) | key {name}"
    return p.pick("key id", numbered) if "id" in p.kinds else numbered


@writes(TOTAL)
def total(p):
    if p.pick(True, False):
        p.need(p.page["structure"] != "flat", GROUP, ACROSS)
    name = p.column(*SUMMABLE)
    relative = p.pick(
        f"{p.new('rounded')} = share(sum({name}))",
        f"{p.new(p.kinds[name])} = previous(sum({name}))",
        f"{p.new('integer')} = running(count_distinct({p.column()}))",
    )
    own = f"{name} = sum({name})"
    return "total " + p.pick(own, aggregates(p, 3), f"{aggregates(p, 1)}, {relative}, {own}")


@writes("flatten")
def flatten(p):
    need_hierarchy(p)
    # A subtotal's ratios become values of these columns.
    p.declared |= {name: "rounded" for name, kind in p.declared.items() if kind == "float"}
    return "flatten"


@writes(SUBTOTAL)
def subtotal(p):
    need_groups(p)
    p.need(totals(p), TOTAL)
    outer = p.page["columns"][0].get("levels", [])[:1]
    options = {"over": key_test(p, outer), "format": "number(1)"}
    return f'subtotal "Some {len(p.steps)}" where {key_test(p, outer)}', options


@writes("search [TEXT]")
def search(p):
    # An engine searches only text columns, so these are in no number, date or boolean.
    if "json" in p.kinds.values():
        raise Unsuitable
    return f'search "{p.pick("SRC", "a1", "emile", "价", "/")}"', {"title": '"Find"'}


@writes("format COLUMNS [as FORMAT]")
def format_columns(p):
    if p.chance.random() < 0.1:
        name = p.new("json")
        return f"total {name} = list({p.column('integer')}) | format {name} as sparkline"
    numbers = ["integer", "decimal", "float"]
    scalable = ["number(1)", 'currency("EUR")', 'pattern("#,##0.0;(#,##0.0);-")']
    types, formats, options = p.pick(
        (numbers, scalable, {"scale": 1000, "locale": '"de_DE"'}),
        (numbers, ["percent(1)", "bytes", "compact(1)", "automatic"], {}),
        (numbers, ["bar", "heat"], {"shared": p.pick("true", "false")}),
        (["date", "datetime"], ['date("d MMM y")', "date"], {"locale": '"de_DE"'}),
        (["boolean"], ["check", "toggle"], {}),
        (["text"], ["badge", 'link("https://example.org")'], {}),
        (["integer", "text"], ['f"<{@}>"'], {}),
    )
    name = shown(p, *types)
    code = f"format {name} as {p.pick(*formats).replace('@', name)}"
    return code, {"null": '"none"', "shared": None} | options


@writes("column COLUMNS")
def column(p):
    # The widths leave room for every value, since text that is cut can't be compared.
    options = {"title": '"A <title>"', "width": "6..900", "ideal": 12, "lines": 2}
    options |= {"detail": p.column(), "under": '"Both"', "sort_by": p.column()}
    return f"column {shown(p)}", options
