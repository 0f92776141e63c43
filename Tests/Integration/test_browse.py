"""`browse`, through a pseudo-terminal."""

import random
import re

import pytest
from terminal import DOWN, LEFT, RIGHT, Terminal

PEOPLE = "name,team,score\nAda,red,95\n李小龙,blue,70\nCy,red,82\nDee,blue,88\n"
SALES = (
    'range 1..240 | derive shop = if(n % 3 == 0, "north", "south"), '
    'size = if(n % 5 > 0, n % 2), day = date("2024-01-01") + days(n) | '
)
BACKSPACE = "\x7f"


@pytest.fixture
def console(rowan_path, tmp_path):
    """A console with people.csv loaded."""
    (tmp_path / "people.csv").write_text(PEOPLE)
    console = Terminal(rowan_path, "people.csv", cwd=tmp_path, NO_COLOR="1")
    console.until(console.is_at_prompt)
    yield console
    console.process.close(force=True)


def browse(console, pipeline=""):
    console.paste(f"{pipeline}browse")
    console.send("\r")
    console.until("q quit")


def press(console, keys, shown):
    """The rest of the screen may still be on its way, so any other text must be waited for too."""
    console.send(keys)
    console.until(shown)


def line_of(console, text):
    """The words of the first line that holds this text, if one does."""
    return next((line for line in console.lines if text in line), "").split()


def leave(console):
    """The commands that `browse` prints."""
    seen = len(console.output)
    console.send("q")
    console.until(lambda: b"\x1b[?2004h" in console.output[seen:].partition(b"\x1b[?1049l")[2])
    printed = console.output[seen:].partition(b"\x1b[?1049l")[2].decode()
    return [line for line in printed.splitlines() if line.startswith("| ")]


def test_browse_sorts_selects_hides_and_searches_and_prints_the_commands(console):
    browse(console)
    console.send(f"{RIGHT * 2}ss")
    console.until(lambda: 0 < console.text.find("Dee") < console.text.find("Cy"))
    console.send(f"{DOWN} {LEFT}-/e\r")
    console.until(lambda: "Ada" not in console.text and "team" not in console.text)
    commands = leave(console)
    assert commands == ["| hide team", '| search "e"', "| sort score desc", "| select ids 4"]
    console.enter('selected | save "left.csv"')
    console.enter('load "people.csv" ' + " ".join(commands) + ' | selected | save "again.csv"')
    folder = console.process.cwd
    assert (folder / "left.csv").read_text() == "name,score\nDee,88\n"
    assert (folder / "again.csv").read_text() == "name,score\nDee,88\n"


def test_browse_folds_a_hierarchy(console):
    browse(console, "group team | ")
    console.until("Dee")
    console.send("\r")
    console.until(lambda: "Dee" not in console.text and "Ada" in console.text)
    assert leave(console) == ['| collapse where team == "blue"']


def test_browse_keeps_the_totals_of_closed_groups_in_sight(console):
    wide = ", ".join(f"column_{number} = 1" for number in range(30))
    browse(console, f"derive {wide} | group team | total size = max(400 + 21) | collapse all | ")
    console.until("421")


def test_browse_scrolls_a_long_table_and_follows_a_resize(console):
    browse(console, "range 1..1_000_000 | derive half = n / 2 | ")
    console.send("G")
    console.until("499999.5")
    console.resize(10, 50)
    console.until(lambda: "q quit" in console.lines[9])
    console.send("g")
    console.until(lambda: "line 1," in console.text and "499" not in console.text)
    assert leave(console) == []


def test_browse_just_shows_the_table_away_from_a_terminal(rowan):
    assert rowan("-e", "range 1..3 | browse").stdout == rowan("-e", "range 1..3").stdout


def test_values_are_kept_and_excluded_with_one_filter_for_a_column(console):
    browse(console)
    press(console, "!!", "2 rows")
    press(console, f"{RIGHT}=", "1 row")
    press(console, "!", "no row would be left")
    assert leave(console) == ['| where name not in ["Ada", "李小龙"]', '| where team == "red"']


def test_frequencies_follow_the_filters_and_filter_in_turn(console):
    browse(console, SALES)
    press(console, f"{RIGHT}=", "160 rows")
    press(console, f"{RIGHT}f", "3 values of size")
    console.until(lambda: line_of(console, "missing")[:3] == ["(missing)", "32", "20.0%"])
    press(console, "mis!", "128 rows")
    press(console, "f1\r", "64 rows")
    assert leave(console) == ['| where shop == "south"', "| where size == 1"]


def test_the_rest_of_one_group_opens_and_the_others_stay_short(console):
    browse(console, "range 1..90 | group g = n % 3 | ")
    console.until(lambda: console.text.count("25 more") == 3)
    press(console, f"{DOWN * 7}{DOWN * 6}\r", "expand where g == 1")
    console.until(lambda: console.text.count("25 more") == 1)
    press(console, "G", lambda: "25 more" in console.lines[-3])
    press(console, "g\r", "3 – 90")
    assert leave(console) == [
        *("| expand all, rows: 5", "| expand where g == 1", "| collapse where g == 0")
    ]


def test_a_fold_that_is_taken_back_leaves_no_command(console):
    browse(console, "range 1..90 | group g = n % 30 | ")
    press(console, "\r", "| collapse all, summary: true | expand where g == 0")
    console.until(lambda: line_of(console, "1 (3)")[-3:] == ["1", "–", "61"])
    press(console, "\r", "30 – 90")
    assert leave(console) == []


def test_a_cross_tab_is_built_sorted_and_drilled_into(console):
    browse(console, SALES)
    press(console, f"{RIGHT}b\r", "north")
    press(console, "aday\rquarter\r", "Q3 2024")
    press(console, "tn\r\r", "| total sum_n = sum(n)")
    quarters = [range(1, 91), range(91, 182), range(182, 241), range(1, 241)]
    sums = [str(sum(n for n in days if n % 3 == 0)) for days in quarters]
    console.until(lambda: line_of(console, "north")[-4:] == sums)
    press(
        console, f"{RIGHT}ss", lambda: 0 < console.text.find("south") < console.text.find("north")
    )
    press(console, f"{DOWN}d", "30 rows")
    press(console, BACKSPACE, "Q3 2024")
    console.until(lambda: sums[1] in console.lines[-2])
    press(console, f"G{DOWN}\r", "91 rows")
    press(console, "uuU", "Q3 2024")
    assert leave(console) == [
        "| group shop",
        '| across quarter = truncate(day, "quarter")',
        "| total sum_n = sum(n)",
        '| sort sum_n desc, at: {quarter: date("2024-04-01")}',
    ]


def test_a_key_that_is_removed_takes_its_sort_along_and_leaves_its_filter(console):
    browse(console, SALES)
    press(console, "bday\ryear\rs=", "| where")
    press(console, "b\r", "shop")
    assert leave(console) == ['| where truncate(day, "year") == date("2024-01-01")']


def test_the_tables_own_keys_change_axes_and_across_keeps_its_options(console):
    browse(console, SALES + "group shop | across size, totals: columns, fill: 0 | ")
    press(console, "bsize\r\r", "shop › size")
    press(console, "ashop\r", "| across shop")
    assert leave(console) == [
        "| across none",
        "| group size",
        "| across shop, totals: columns, fill: 0",
    ]


def test_headings_fold_and_a_wide_cross_tab_keeps_its_row_headings(console):
    wide = (
        "range 0..2999 | group g = 7 + n % 3 | across a = n // 100, b = n // 10 | total s = sum(n)"
    )
    browse(console, f"{wide} | expand across all | ")
    press(console, "$", "column 332 of 332")
    console.until(lambda: line_of(console, "  7  ")[-1:] == [str(sum(range(0, 3000, 3)))])
    press(console, f"{LEFT * 3}[", "column 321 of 322")
    console.until(lambda: str(sum(range(2901, 3000, 3))) in console.lines[-2])
    press(console, "]", "column 321 of 332")
    press(console, f"0{RIGHT}C]", "column 2 of 42")
    assert leave(console) == ["| collapse across all", "| expand across where a == 0"]


def test_the_other_column_sorts_too(console):
    spread = "range 1..12 | group g = 70 + n % 2 | across a = n // 4 | total s = sum(n)"
    browse(console, f"{spread} | top across 1 | ")
    press(console, f"{RIGHT * 2}s", lambda: 0 < console.text.find("71") < console.text.find("70"))
    [command] = leave(console)
    assert command.startswith("| sort s, at: ")


def test_any_keys_leave_code_that_gives_the_same_table(console):
    """The names have a line break, a backtick and a keyword among them."""
    source = SALES + r"rename e`two\nlines` = shop, `a``b` = size, `not` = day | "
    picks = [f"{key}{DOWN * times}\r\r" for key in "bat" for times in range(4)]
    keys = [*"jjjlllllhs=!-+[]ECecd u", "\r", BACKSPACE, "f\r\r", "%\r", *picks]
    chance = random.Random(17)
    written = []
    for _ in range(12):
        browse(console, source)
        console.send("".join(chance.choices(keys, k=25)))
        commands = leave(console)
        written += commands
        console.enter('save "left.md", overwrite: true;')
        console.paste(
            source + "show all\n" + "\n".join(commands) + '| save "again.md", overwrite: true;'
        )
        console.enter()
        left, again = (console.process.cwd / name for name in ["left.md", "again.md"])
        assert left.read_text() == again.read_text(), commands
        again.unlink()
    verbs = {re.split(r"\W+", command)[1] for command in written}
    assert {"where", "group", "across", "total", "sort", "drill"} <= verbs
