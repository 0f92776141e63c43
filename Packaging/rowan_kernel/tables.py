"""A result, on its way to pandas, Polars or any other reader of Arrow."""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    import pandas
    import polars
    import pyarrow


class Origin(NamedTuple):
    """What a column was in the caller's frame."""

    type: pyarrow.DataType
    categories: pyarrow.Array | None
    pandas_type: object


class Passage(NamedTuple):
    """Rows as they pass to or from the child, with each column's origin and order of texts."""

    rows: pyarrow.Table
    origins: list[Origin | None]
    orders: list[list[str] | None]


class Table:
    """The rows that Rowan gave. They are in this process, and no longer need the child.

    A column that was only filtered, sorted, joined or renamed has the type that it went in with.
    """

    def __init__(self, arrow: pyarrow.Table, passage: Passage) -> None:
        self._arrow = arrow
        # This is what goes back to the child, as it has the types that only Rowan knows.
        self._passage = passage

    def to_arrow(self) -> pyarrow.Table:
        """The rows as a pyarrow table, without a copy."""
        return self._arrow

    def to_polars(self) -> polars.DataFrame:
        """The rows as a Polars frame. Text that has an order becomes an `Enum`."""
        import polars

        # Joining the file's batches would copy every value.
        frame = polars.DataFrame(polars.from_arrow(self._arrow, rechunk=False))
        for name, column in zip(frame.columns, self._arrow.columns):
            if getattr(column.type, "ordered", False) and "string" in str(column.type.value_type):
                order = polars.Enum(column.chunk(0).dictionary.to_pylist())
                frame = frame.with_columns(frame[name].cast(order))
        return frame

    def to_pandas(self) -> pandas.DataFrame:
        """The rows as a pandas frame.

        Integers and booleans with nulls get pandas' nullable types, so that no id is rounded.
        """
        import pandas

        own_types = [origin and origin.pandas_type for origin in self._passage.origins]
        columns = map(_series, self._arrow.columns, own_types)
        return pandas.DataFrame(dict(zip(self._arrow.column_names, columns)), copy=False)

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self._arrow.__arrow_c_stream__(requested_schema)

    def __len__(self) -> int:
        return int(self._arrow.num_rows)

    def __repr__(self) -> str:
        return f"<rowan.Table of {len(self):,} rows: {', '.join(self._arrow.column_names)}>"

    def __str__(self) -> str:
        """The table as Rowan's console shows it."""
        return repr(_views().view_of(self, "", {}))

    def _ipython_display_(self) -> None:
        _views().show(self)


def _views() -> Any:
    """That module imports this one."""
    return importlib.import_module(".views", __package__)


def _series(column: pyarrow.ChunkedArray, own_type: Any) -> pandas.Series:
    import pandas
    import pyarrow

    if str(own_type) == "object":
        return pandas.Series(column.to_pylist(), dtype=object)
    is_whole = pyarrow.types.is_integer(column.type) or pyarrow.types.is_boolean(column.type)
    if is_whole and column.null_count and not hasattr(own_type, "__from_arrow__"):
        name = str(column.type).replace("uint", "UInt").replace("int", "Int")
        own_type = pandas.api.types.pandas_dtype(name.replace("bool", "boolean"))
    # Only pandas' extension types have this.
    if hasattr(own_type, "__from_arrow__"):
        return pandas.Series(own_type.__from_arrow__(column))
    return column.to_pandas()
