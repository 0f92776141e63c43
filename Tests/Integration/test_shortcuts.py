"""Long columns take shortcuts, which must give what the long way round gives."""

import pytest

TABLE = """t = range 1..150_000
| derive f = float(n - 75_000) / 800 * 1.0001 ^ (n % 7),
  a = if(n % 11 == 0, null, f"k{n},b{n % 3}"),
  b = f"K{n * 7 % 150_000},b{n % 3}";"""


@pytest.mark.parametrize(
    ("short", "long"),
    [
        ("decimal(f, 2)", "decimal(text(round(f, 2)), 2)"),
        ('split(a, ",")[-1]', 'extract(a, r",(.*)")'),
        (
            "if(n % 2 == 0, a, b)",
            'concat(if(n % 2 == 0, "k", "K"), slice(if(n % 2 == 0, a, b), 2))',
        ),
    ],
)
def test_a_shortcut_gives_the_same_values(rowan, short, long):
    code = f"{TABLE} t | where a != null | summarize count(where: ({short}) == ({long})) | value"
    assert rowan("-e", code).stdout == f"{150_000 - 150_000 // 11}\n"


def test_texts_that_two_appended_tables_share_are_one_value(rowan):
    code = f"{TABLE} t | select v = a | append (t | select v = lower(b))"
    ours = {f"k{n},b{n % 3}" for n in range(1, 150_001) if n % 11}
    theirs = {f"k{n * 7 % 150_000},b{n % 3}" for n in range(1, 150_001)}
    for steps in ["summarize count_distinct(v)", "where v != null | distinct | count"]:
        assert rowan("-e", f"{code} | {steps} | value").stdout == f"{len(ours | theirs)}\n"
