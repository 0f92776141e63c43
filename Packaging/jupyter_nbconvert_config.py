"""Rowan's wheel installs this in etc/jupyter, where nbconvert reads it."""

from typing import Any

config: Any = globals()["get_config"]()
config.MarkdownExporter.preprocessors.append("rowan_kernel.exporting.WithoutScripts")
