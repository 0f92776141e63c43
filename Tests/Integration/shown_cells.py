"""Checks that text, HTML and a workbook have the cells of a live table's page."""

import datetime
import math
import re
from collections import Counter
from decimal import Decimal

import openpyxl
from bs4 import BeautifulSoup
from test_cross_tab_output import header_paths
from wcwidth import wcswidth

# Rules, tree guides, bars, shades and marks, which only some outputs draw with characters.
DRAWING = re.compile("[─-╿█-▓▾▸●·]")


def lines_of(page):
    """Each line of a page, with every cell as a record."""
    return [
        line | {"cells": [c if isinstance(c, dict) else {"text": c} for c in line["cells"]]}
        for line in page["leading"] + page["rows"] + page["trailing"]
    ]


def words(text):
    return DRAWING.sub(" ", text).split()


def wording(page, line, index, in_text=False):
    """What a reader sees of a cell, but for its detail."""
    cell = line["cells"][index]
    text = cell["text"]
    if "check" in cell:
        text = "✓" if cell["check"] else "·"
    if "toggle" in cell:
        text = "☑" if cell["toggle"] else "☐"
    if "icon" in cell:
        text = f"{cell['icon']} {text}"
    if in_text and "badge" in cell:
        text = f"[{text}]"
    if in_text and index == 0 and line.get("kind") == "context":
        text = f"({text})"
    text += cell.get("marks", "")
    hides_rows = line.get("kind") in ("group", "other") or line.get("open") is False
    if index == 0 and hides_rows and "across" not in page and page["style"]["kind"] != "report":
        text += f" ({line.get('count', 0)})"
    return text


def check_display(page, bundle):
    # The script and the snapshot come after the table, and are slow to parse.
    html = BeautifulSoup(bundle["text/html"].split("<script")[0], "html.parser")
    text = bundle["text/plain"]
    if left_out := re.search(r"\n(\d+) more columns?: .*\Z", text):
        text, whole = text[: left_out.start()], page
        page = without_empty_columns(whole)
        assert len(whole["columns"]) - len(page["columns"]) == int(left_out[1])
    check_html(page, html)
    check_text(page, text, html)


def without_empty_columns(page):
    """While groups are closed, a static display leaves out the columns that show nothing."""
    lines = lines_of(page)
    kept = [
        index
        for index, column in enumerate(page["columns"])
        if index == 0
        or column["code"] in [key["code"] for key in page["sort"]]
        or any(line["cells"][index] != {"text": ""} for line in lines)
    ]
    rows = [line | {"cells": [line["cells"][index] for index in kept]} for line in lines]
    columns = [page["columns"][index] for index in kept]
    return page | {"columns": columns, "leading": [], "rows": rows, "trailing": []}


def check_titles(page, paths):
    """`paths` has the texts above each column, which include its headings and its title."""
    assert len(paths) == len(page["columns"]), paths
    has_one_total = "across" in page and len(page["across"]["totals"]) == 1
    for column, path in zip(page["columns"], paths, strict=True):
        titles = [heading["title"] for heading in column.get("headings", [])]
        own = [column.get("heading", "")]
        own += [level["title"] for level in column.get("levels", [column])]
        if has_one_total and "place" in column:
            # A cross-tab's only total is named once, in the corner.
            check_in_order(own, paths[0])
            check_in_order(titles, path)
        else:
            check_in_order(titles + own, path)


def check_in_order(titles, path):
    in_order = ".*".join(re.escape(word) for title in titles for word in words(title))
    assert re.search(in_order, path), (titles, path)


def check_html(page, html):
    if page["style"]["header"]:
        check_titles(page, header_paths(html.table))
    rows, lines = html.select("tbody tr, tfoot tr"), lines_of(page)
    assert len(rows) == len(lines), "the HTML has other rows"
    for row, line in zip(rows, lines, strict=True):
        assert row["class"][0] == f"rowan-{line.get('kind', 'row')}", (row, line)
        assert ("rowan-selected" in row["class"]) == line.get("selected", False), (row, line)
        found = []
        for cell in row.find_all(["th", "td"]):
            for picture in cell.find_all("img"):
                picture.replace_with(picture["alt"])
            for block in cell.find_all("div"):
                block.insert(0, " ")
            found += [words(cell.text)] + [[]] * (int(cell.get("colspan", 1)) - 1)
        expected = [
            words(f"{wording(page, line, index)} {cell.get('detail', '')}")
            for index, cell in enumerate(line["cells"])
        ]
        assert found == expected, f"the HTML has {found}, and the live table {expected}"
    notes = html.select_one(".rowan-footnotes")
    assert list(notes.strings if notes else []) == page.get("footnotes", [])


def text_lines(page, line):
    """The words of each column, on each of the lines of text that a row takes."""
    cells = [
        [wording(page, line, index, in_text=True), *([cell["detail"]] if "detail" in cell else [])]
        for index, cell in enumerate(line["cells"])
    ]
    if any(len(cell) > 1 for cell in cells):
        for index, (cell, column) in enumerate(zip(cells, page["columns"], strict=True)):
            is_low = column.get("verticalAlign") == "bottom"
            is_outline = index == 0 and page["structure"] != "flat"
            if len(cell) == 1:
                cell.insert(0 if is_low and not is_outline else 1, "")
    return [[words(text) for text in texts] for texts in zip(*cells, strict=True)]


def check_text(page, text, html):
    """Styles draw different rules or none, so columns are told by where their words stand."""
    printed = [DRAWING.sub(" ", line) for line in text.splitlines() if words(line)]
    expected = [
        (line, cells) for line in lines_of(page) for cells in text_lines(page, line) if any(cells)
    ]
    footer = [note for part in html.select(".rowan-footnotes") for note in part.strings]
    for summary in html.select(".rowan-summary"):
        footer.append(re.sub(r", \d+ more columns? inside", "", summary.text))
    end = len(printed) - len(footer)
    start = end - len(expected)
    assert start >= 0, "the text has too few lines"
    assert [words(line) for line in printed[end:]] == [words(line) for line in footer]

    starts, ends = {}, {}
    for found, (line, cells) in zip(printed[start:end], expected, strict=True):
        assert found.split() == sum(cells, []), f"the text has {found!r}, the live table {cells}"
        places = re.finditer(r"\S+", found)
        for index, cell in enumerate(cells):
            for _, place in zip(cell, places, strict=False):
                # A fixed row's label may run on under other columns.
                if index > 0 or line.get("kind") != "fixed":
                    starts.setdefault(index, []).append(wcswidth(found[: place.start()]))
                    ends.setdefault(index, []).append(wcswidth(found[: place.end()]))
    filled = sorted(starts)
    for left, right in zip(filled, filled[1:], strict=False):
        assert max(ends[left]) < min(starts[right]), f"column {right} of the text is out of line"
    assert text.count("●") == sum(line.get("selected", False) for line in lines_of(page))

    above = " ".join(part.get_text(" ") for part in html.select("caption, thead"))
    if page["style"]["header"] and "across" not in page and page["style"]["kind"] != "report":
        above += " " + " ".join(column.get("type", "") for column in page["columns"])
    found = " ".join(printed[:start])
    assert Counter("".join(words(found))) == Counter("".join(words(above))), (found, above)


def holds(value, cell):
    """Whether a sheet's value is the one that a live cell shows. `raw` is that, unformatted."""
    raw = cell.get("raw", cell["text"])
    if value is None:
        return cell.get("missing", False) or raw == ""
    if isinstance(value, str):
        # Labels and text formats are written as shown, and what Excel can't hold as it is.
        return value in (cell["text"], raw) or (value == "" and cell.get("missing", False))
    if cell.get("missing"):
        return False
    if isinstance(value, bool):
        return raw == str(value).lower()
    if isinstance(value, datetime.datetime):
        # Excel has no time zones.
        return value == datetime.datetime.fromisoformat(raw).replace(tzinfo=None)
    if isinstance(value, float):
        return math.isclose(value, float(raw), rel_tol=1e-15)
    return value == Decimal(raw)


def check_workbook(page, opened, path, is_comparison):
    """A sheet has every line and column of `opened`, and hides the lines that `page` has closed."""
    sheet = openpyxl.load_workbook(path).active
    grid = [list(row) for row in sheet.iter_rows(values_only=True)]
    for merged in sheet.merged_cells.ranges:
        for row, column in merged.cells:
            grid[row - 1][column - 1] = grid[merged.min_row - 1][merged.min_col - 1]
    top = sheet[sheet.freeze_panes].row - 1
    # A footnote's mark is in a cell's format, and not in its value.
    for row in sheet.iter_rows(max_row=top):
        for cell in row:
            if marks := re.fullmatch('@"(.*)"', cell.number_format):
                grid[cell.row - 1][cell.column - 1] = f"{cell.value or ''}{marks[1]}"
    paths = [" ".join(filter(None, above)) for above in zip(*grid[:top], strict=True)]
    kept = range(len(paths))
    if is_comparison and len(paths) > len(opened["columns"]):
        # A sheet gives the earlier values columns of their own, which a page does not have.
        titles = [column["title"] for column in opened["columns"]]
        kept = [index for index in kept if grid[top - 1][index] in titles]
    check_titles(opened, [paths[index] for index in kept])

    lines = lines_of(opened)
    # A sheet ends at its last value, and so before any rows of nulls.
    grid += [[None] * sheet.max_column] * len(lines)
    body, below = grid[top : top + len(lines)], grid[top + len(lines) :]
    assert [value for row in below for value in row if value] == opened.get("footnotes", [])
    for number, (row, line) in enumerate(zip(body, lines, strict=True), start=top + 1):
        assert sheet.row_dimensions[number].outlineLevel == min(line.get("level", 0), 7), line
        for index, cell in zip(kept, line["cells"], strict=True):
            assert holds(row[index], cell), f"row {number} of the sheet has {row[index]!r}: {cell}"
    # A preview is only in displays.
    if "preview" not in page:
        hidden = sum(row.hidden for row in sheet.row_dimensions.values())
        assert len(lines) - hidden == len(lines_of(page)), "the workbook folds other rows"
