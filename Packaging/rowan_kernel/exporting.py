"""Keeps the scripts of tables and charts out of nbconvert's Markdown."""

from __future__ import annotations

from typing import Any

from nbconvert.preprocessors import Preprocessor

SNAPSHOT_START = '<script type="application/json">'


class WithoutScripts(Preprocessor):
    def preprocess_cell(self, cell: Any, resources: Any, index: int) -> tuple[Any, Any]:
        for output in cell.get("outputs", []):
            html = output.get("data", {}).get("text/html", "")
            if html.startswith('<div class="rowan-table') and SNAPSHOT_START in html:
                output["data"]["text/html"] = html.partition(SNAPSHOT_START)[0] + "</div>"
            elif html.startswith("<img ") and 'class="rowan-chart-' in html:
                output["data"]["text/html"] = html.partition("<script>")[0]
        return cell, resources
