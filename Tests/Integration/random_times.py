"""Seeded joins, moving windows and calendars, with their answers worked out row by row in Python.

The made-up tables have nulls, ties, gaps, month ends and the nights on which the clocks change.
"""

import calendar
import itertools
import json
import operator
import random
import re
import statistics
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import oracle

ZONE = ZoneInfo("America/New_York")
DAYS = [
    date(2024, month, day) + timedelta(days=offset)
    for month, day in [(1, 31), (2, 29), (3, 10), (3, 31), (11, 3)]
    for offset in (-1, 0, 1)
]
COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
STATISTICS = {
    "sum": sum,
    "mean": statistics.fmean,
    "min": min,
    "max": max,
    "median": lambda values: float(statistics.median(values)),
}


def plus_months(moment, months):
    year, month = divmod(12 * moment.year + moment.month - 1 + months, 12)
    last = calendar.monthrange(year, month + 1)[1]
    return moment.replace(year=year, month=month + 1, day=min(moment.day, last))


def on_clock(moment, change):
    """A date, or an instant by its zone's clock, changed."""
    if not isinstance(moment, datetime):
        return change(moment)
    return change(moment.astimezone(ZONE)).replace(fold=0).astimezone(UTC)


# How each length of time moves a date or an instant, forwards (1) or back (-1).
LENGTHS = {
    "days(1)": lambda moment, sign: moment + sign * timedelta(days=1),
    "days(30)": lambda moment, sign: moment + sign * timedelta(days=30),
    "months(1)": lambda moment, sign: on_clock(moment, lambda m: plus_months(m, sign)),
    "days(1, calendar: true)": lambda moment, sign: on_clock(
        moment, lambda m: m + sign * timedelta(days=1)
    ),
    "3 * weeks(1, calendar: true)": lambda moment, sign: on_clock(
        moment, lambda m: m + sign * timedelta(weeks=3)
    ),
}


def random_rows(chance, count):
    def instant():
        day = chance.choice(DAYS)
        return datetime(day.year, day.month, day.day, chance.choice([5, 6, 7, 23]), 30, tzinfo=UTC)

    makers = {
        "g": lambda: chance.choice("ab"),
        "i": lambda: chance.randint(-5, 9),
        "j": lambda: chance.randint(-5, 30),
        "f": lambda: chance.randint(-20, 20) / 4,
        "s": lambda: chance.choice("pqrstu"),
        "day": lambda: chance.choice(DAYS),
        "at": instant,
    }
    return [
        {"id": number}
        | {k: None if chance.random() < 0.1 else make() for k, make in makers.items()}
        for number in range(count)
    ]


def table_code(rows):
    columns = ", ".join(f"{k}: {json.dumps([r[k] for r in rows], default=str)}" for k in rows[0])
    return (
        f"table {{{columns}}} | cast day as date | cast f as float"
        ' | derive at = in_zone(datetime(at), "UTC")'
    )


@dataclass
class Case:
    """Steps on the tables `t` and `u`, and the rows that they must give."""

    steps: str
    rows: list


def random_join(chance, ours, theirs):
    closest = chance.random() < 0.5
    how = chance.choice(["inner", "left", "right", "full", "semi", "anti"])
    pairs = [
        ("i", "i"),
        ("i", "j"),
        ("j", "i"),
        ("f", "i"),
        *((k, k) for k in ["f", "s", "day", "at"]),
    ]
    bounds = [
        (*chance.choice(pairs), chance.choice(list(COMPARISONS)))
        for _ in range(1 if closest else chance.randint(1, 3))
    ]
    keys = [chance.choice([f"{a} {s} u_{b}", f"u_{b} {MIRRORED[s]} {a}"]) for a, b, s in bounds]
    if is_grouped := chance.random() < 0.5:
        keys.append("g == u_g")
    options = f"how: {how}" + ", closest: true" * closest
    our_key, their_key, symbol = bounds[0]
    sign = -1 if ">" in symbol else 1
    tolerance = None
    if closest and our_key != "s" and chance.random() < 0.6:
        tolerance = chance.choice(list(LENGTHS) if our_key in ("day", "at") else [0, 2])
        options += f", tolerance: {tolerance}"

    def passes(test, left, right):
        return left is not None and right is not None and test(left, right)

    def matches(row):
        found = [
            other
            for other in theirs
            if all(passes(COMPARISONS[s], row[a], other[b]) for a, b, s in bounds)
            and (not is_grouped or passes(operator.eq, row["g"], other["g"]))
        ]
        if not closest or not found:
            return found
        best = (max if sign < 0 else min)(reversed(found), key=lambda other: other[their_key])
        if tolerance is None:
            return [best]
        move = LENGTHS.get(tolerance, lambda value, sign: value + sign * tolerance)
        furthest = move(row[our_key], sign)
        return [best] * (best[their_key] >= furthest if sign < 0 else best[their_key] <= furthest)

    renamed = ", ".join(f"u_{name} = {name}" for name in theirs[0])
    steps = f"join (u | rename {renamed}) on {', '.join(keys)}, {options}"
    if how in ("semi", "anti"):
        kept = [[row["id"]] for row in ours if bool(matches(row)) == (how == "semi")]
        return Case(f"{steps} | select id", kept)
    unmatched = [{"id": None}] * (how in ("left", "full"))
    rows = [[row["id"], other["id"]] for row in ours for other in matches(row) or unmatched]
    if how in ("right", "full"):
        taken = {row[1] for row in rows}
        rows += [[None, other["id"]] for other in theirs if other["id"] not in taken]
    return Case(f"{steps} | select id, u_id", rows)


def random_window(chance, rows, _):
    value, order = chance.choice("if"), chance.choice(["day", "at"])
    size = chance.choice([1, 4, *LENGTHS])
    sign, is_grouped = chance.choice([-1, -1, 1]), chance.random() < 0.5

    def covered(row):
        peers = [other for other in rows if not is_grouped or other["g"] == row["g"]]
        dated = [other for other in peers if other[order] is not None]
        if size not in LENGTHS:
            ordered = sorted(dated, key=lambda other: other[order], reverse=sign > 0)
            ordered += [other for other in peers if other[order] is None]
            end = ordered.index(row) + 1
            return ordered[end - size : end] if end >= size else []
        if (now := row[order]) is None:
            return []
        edge = LENGTHS[size](now, sign)
        return [
            other for other in dated if edge < other[order] <= now or now <= other[order] < edge
        ]

    def results(row):
        values = [other[value] for other in covered(row) if other[value] is not None]
        return [compute(values) if values else None for compute in STATISTICS.values()]

    arguments = f"{value}, {size}, order: {order}, desc: {json.dumps(sign > 0)}"
    calls = ", ".join(f"{name} = moving_{name}({arguments})" for name in STATISTICS)
    steps = f"derive {calls}{' by g' * is_grouped} | select {', '.join(STATISTICS)}"
    return Case(steps, [results(row) for row in rows])


def random_calendar(chance, rows, _):
    start, length = chance.randint(1, 12), chance.choice(list(LENGTHS))

    def fiscal(day):
        if day is None:
            return [None] * 5
        first = date(day.year - (day.month < start), start, 1)
        last = plus_months(first, 12) - timedelta(days=1)
        quarter = max(n for n in range(4) if plus_months(first, 3 * n) <= day)
        return [first.year, last.year, quarter + 1, first, plus_months(first, 3 * quarter)]

    def results(row):
        if (at := row["at"]) is None:
            return [*fiscal(row["day"]), None, None, None]
        moved = [(LENGTHS[length](at, sign) - at) / timedelta(hours=1) for sign in (1, -1)]
        return [*fiscal(row["day"]), fiscal(at.astimezone(ZONE).date())[4], *moved]

    steps = f"""select a = year(day, start: {start}), b = year(day, start: {start}, named: "end"),
        c = quarter(day, start: {start}), d = truncate(day, "year", start: {start}),
        e = truncate(day, "quarter", start: {start}),
        h = date(truncate(at, "quarter", start: {start})),
        k = (at + {length} - at) / hours(1), l = (at - {length} - at) / hours(1)"""
    return Case(steps, [results(row) for row in rows])


def random_completion(chance, rows, _):
    def present(name):
        return sorted({row[name] for row in rows} - {None})

    step = chance.choice([None, "months", "days"])
    days, options = present("day"), ""
    if step:
        first, last = days[0], days[-1]
        options = ", step: months(1)" if step == "months" else ", step: days(29)"
        if chance.random() < 0.5:
            first, last = date(2023, 12, 31), date(2024, 6, 30)
            options += f', from: "{first}", to: "{last}"'
        steps = (
            plus_months(first, n) if step == "months" else first + timedelta(days=29 * n)
            for n in itertools.count()
        )
        days = list(itertools.takewhile(lambda day: day <= last, steps))
    old = [[row[name] for name in ("g", "s", "day", "id", "i")] for row in rows]
    grid = itertools.product({row["g"] for row in rows}, present("s"), days)
    seen = {tuple(row[:3]) for row in old}
    new = [[*keys, None, 0] for keys in grid if keys not in seen]
    ordered = sorted(old + new, key=lambda row: [(key is None, key or 0) for key in row[:3]])
    steps = f"select g, s, day, id, i | complete s, day by g, fill: {{i: 0}}{options}"
    return Case(steps, ordered)


def random_spans(chance, rows, _):
    key = chance.choice(["day", "at"])

    def wall(moment):
        return moment.astimezone(ZONE).replace(tzinfo=None) if key == "at" else moment

    def months(start, end):
        if start > end:
            return -months(end, start)
        return max(n for n in range(12) if plus_months(start, n) <= end)

    def results(before, row):
        pair = (before.get(key), row[key])
        dated = [r for r in rows if r["g"] == row["g"] and None not in (r[key], r["i"])]
        values = [r["i"] for r in sorted(dated, key=lambda r: r[key])] or [None]
        return [None if None in pair else months(*map(wall, pair)), values[0], values[-1]]

    steps = f"""derive a = months_between(lag({key}), {key})
        | derive b = first(i, order: {key}), c = last(i, order: {key}) by g | select a, b, c"""
    return Case(steps, list(itertools.starmap(results, itertools.pairwise([{}, *rows]))))


def random_range(chance, rows, _):
    length, key = chance.choice(list(LENGTHS)), chance.choice(["day", "at"])
    start = chance.choice([row[key] for row in rows if row[key] is not None])
    end = start + timedelta(days=70)
    moments = (LENGTHS[length](start, n) if n else start for n in itertools.count())
    hours = [
        [(moment - start) / timedelta(hours=1)]
        for moment in itertools.takewhile(lambda moment: moment <= end, moments)
    ]
    first, last = (
        f'in_zone("{moment.isoformat()}", "{ZONE.key}")' if key == "at" else f'date("{moment}")'
        for moment in (start, end)
    )
    steps = f"""head 1 | select id | join (range {first}..{last}, step: {length}), how: cross
        | select hours = (date - {first}) / hours(1)"""
    return Case(steps, hours)


def random_stack(_, ours, theirs):
    steps = """select id | head 3 | join (u | select other = id), how: cross
        | append u, source: "side", labels: ["pair", "u"], quiet: true | select id, other, side"""
    pairs = [[row["id"], other["id"], "pair"] for row in ours[:3] for other in theirs]
    return Case(steps, pairs + [[other["id"], None, "u"] for other in theirs])


def check(rowan, folder, seed, move=None, leaving_out=None):
    """Runs cases on one pair of tables. `move(name)` is code that puts one in an engine, and
    `leaving_out` is a pattern for the steps that it refuses."""
    chance = random.Random(seed)
    ours, theirs = random_rows(chance, 40), random_rows(chance, chance.choice([7, 16, 33]))
    if seed % 3 == 0:
        # Rows that are in order already take a path of their own.
        for rows in (ours, theirs):
            rows.sort(key=lambda row: (row["day"] is None, row["day"] or 0))
    kinds = [random_join] * 12 + [random_window] * 6
    kinds += [random_calendar, random_calendar, random_completion, random_stack]
    kinds += [random_spans, random_spans, random_range]
    cases = [kind(chance, ours, theirs) for kind in kinds]
    cases = [case for case in cases if not (leaving_out and re.search(leaving_out, case.steps))]
    lines = []
    for name, rows in [("t", ours), ("u", theirs)]:
        lines += [f"{name} = {table_code(rows)}", move(name) if move else ""]
        lines.append(f'{name} = {name} | derive at = in_zone(at, "{ZONE.key}")')
    lines += [f't | {case.steps} | save "{seed}-{n}.json"' for n, case in enumerate(cases)]
    rowan("-e", "\n".join(lines))
    for number, case in enumerate(cases):
        found = oracle.rows_of((folder / f"{seed}-{number}.json").read_text())
        context = f"seed {seed}: {case.steps}"
        oracle.assert_rows_agree(found, case.rows, context)
    assert sum(len(case.rows) for case in cases) > 10 * len(cases)
