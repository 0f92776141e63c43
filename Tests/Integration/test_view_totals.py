"""Totals at every level, against the same sums done in plain Python from the rows."""

import json
import random
import statistics

import pytest

TOTALS = """total n = count(), sum = sum(x), mean = mean(x), median = median(x),
  kinds = count_distinct(word), part = share(count())"""
CUTS = {
    "": lambda row: True,
    "| where x > 40": lambda row: row["x"] is not None and row["x"] > 40,
    '| search "CAFE"': lambda row: row["word"] == "café",
}


@pytest.fixture
def rows():
    chance = random.Random(7)
    return [
        {
            "id": number,
            "parent": chance.choice([None, *range(max(0, number - 9), number)]),
            "a": chance.choice(["n", "e", "s", "w", None]),
            "b": chance.randrange(6),
            "c": chance.choice("pqrst"),
            "x": chance.choice([None, *range(100)]),
            "word": chance.choice(["café", "tea", "milk", "water", "juice"]),
        }
        for number in range(600)
    ]


def flattened(rowan, rows, steps):
    code = f"table {json.dumps(rows, ensure_ascii=False)} | {steps} | flatten"
    return json.loads(rowan("-e", code, "--format", "json").stdout)


def check_totals(line, members, parent_members):
    values = [row["x"] for row in members if row["x"] is not None]
    expected = {
        "n": len(members),
        "sum": sum(values) if values else None,
        "mean": statistics.mean(values) if values else None,
        "median": statistics.median(values) if values else None,
        "kinds": len({row["word"] for row in members}),
        "part": len(members) / len(parent_members),
    }
    assert {name: line[name] for name in expected} == pytest.approx(expected)


@pytest.mark.parametrize("top", ["", "| top 2", "| top 3, level: 1"])
@pytest.mark.parametrize("cut", CUTS)
def test_group_totals_come_from_the_rows(rowan, rows, cut, top):
    lines = flattened(rowan, rows, f"group a, b, c | {TOTALS} | sort sum desc {cut} {top}")
    kept = [row for row in rows if CUTS[cut](row)]
    check_totals(lines.pop(), kept, kept)

    # For each open level: its rows, and those of them that no line has accounted for yet.
    levels = [(kept, list(kept))]
    for line in lines:
        while len(levels) > line["level"] + 1:
            assert levels.pop()[1] == []
        parent, left = levels[-1]
        if line["kind"] == "other":
            members = list(left)
        else:
            key = "id" if line["kind"] == "row" else "abc"[line["level"]]
            members = [row for row in left if row[key] == line[key]]
        assert members
        left[:] = [row for row in left if row not in members]
        if line["kind"] != "row":
            check_totals(line, members, parent)
        if line["kind"] == "group":
            levels.append((members, list(members)))
    assert all(left == [] for _, left in levels)
    assert any(line["kind"] == "other" for line in lines) == bool(top)


@pytest.mark.parametrize("cut", CUTS)
def test_subtree_totals_count_matches_and_not_their_context(rowan, rows, cut):
    lines = flattened(rowan, rows, f"tree id, parent: parent | {TOTALS} | sort n desc {cut}")
    kept = [row for row in rows if CUTS[cut](row)]
    under = {None: kept}
    for row in kept:
        node = row["id"]
        while node is not None:
            under.setdefault(node, []).append(row)
            node = rows[node]["parent"]

    check_totals(lines.pop(), kept, kept)
    assert {line["id"] for line in lines} == set(under) - {None}
    last_sizes = {}
    for line in lines:
        check_totals(line, under[line["id"]], under[line["parent"]])
        assert (line["kind"] == "row") == CUTS[cut](rows[line["id"]])
        assert line["n"] <= last_sizes.get(line["parent"], len(rows))
        last_sizes[line["parent"]] = line["n"]
