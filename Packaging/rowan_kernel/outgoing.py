"""A frame as an Arrow file for the child, with what it takes to give each column its type back."""

from __future__ import annotations

import io
import os
import sys
from collections import Counter
from collections.abc import Iterator
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from .errors import Error
from .tables import Origin, Passage, Table


class ArrowFile(io.RawIOBase):
    """Keeps what pyarrow writes, which is mostly the frame's own buffers, without copying it."""

    def __init__(self, frame: Any) -> None:
        passage = frame._passage if isinstance(frame, Table) else _prepared(frame)
        self._rows, self.origins, self._orders = passage
        self._pieces: list[pa.Buffer] = []
        with pa.ipc.new_file(self, self._rows.schema) as file:
            file.write_table(self._rows)

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._pieces.append(pa.py_buffer(data))
        return len(data)

    def description(self) -> dict[str, object]:
        """Where the child can read the file while this object lasts, and what the file omits."""
        types = self._rows.schema.types
        return {
            "process": os.getpid(),
            "addresses": [piece.address for piece in self._pieces],
            "sizes": [piece.size for piece in self._pieces],
            "orders": self._orders,
            "views": [place for place, type in enumerate(types) if type == pa.string_view()],
        }

    def save(self, path: str) -> None:
        """For a child that may not read this process's memory."""
        with open(path, "wb") as file:
            file.writelines(self._pieces)


def _prepared(frame: Any) -> Passage:
    pandas, polars = sys.modules.get("pandas"), sys.modules.get("polars")
    try:
        if pandas and isinstance(frame, pandas.DataFrame):
            table, pandas_types = _from_pandas(frame, pandas)
        else:
            frame = frame.collect() if type(frame).__name__ == "LazyFrame" else frame
            if polars and isinstance(frame, polars.DataFrame):
                frame = _from_polars(frame, polars)
            table = frame if isinstance(frame, pa.Table) else pa.table(frame)
            pandas_types = [None] * table.num_columns
    except (pa.ArrowException, ValueError) as error:
        raise Error(str(error)) from error
    for name, count in Counter(table.column_names).items():
        if count > 1 or not name:
            raise Error(f"{count} columns are named `{name}`" if name else "a column has no name")
    columns = [_plain(column) for column in table.columns]
    origins: list[Origin | None] = []
    orders = []
    for field, column, pandas_type in zip(table.schema, columns, pandas_types):
        _check(field.name, column)
        categories = _categories(column)
        origins.append(Origin(field.type, categories, pandas_type))
        labels = categories.to_pylist() if categories is not None and column.type.ordered else []
        orders.append(labels if labels and isinstance(labels[0], str) else None)
    return Passage(pa.table(columns, names=table.column_names), origins, orders)


def _from_polars(frame: Any, polars: Any) -> pa.Table:
    """Polars' own stream would first copy the frame into one chunk.

    That is worth it only if the chunks share their texts, which a file repeats for each of them.
    """
    newest = polars.CompatLevel.newest()
    for name, type in frame.schema.items():
        try:
            frame[name].clear().to_arrow(compat_level=newest)
        except pa.ArrowException as error:
            raise Error(f"the column `{name}` holds {type}, which Arrow has no type for") from error
    table = frame.to_arrow(compat_level=newest)
    repeated = sum(batch.get_total_buffer_size() for batch in table.to_batches())
    return table if repeated <= 2 * table.get_total_buffer_size() else pa.table(frame)


def _from_pandas(frame: Any, pandas: Any) -> tuple[pa.Table, list[object]]:
    """A column at a time, so that an error can name it."""
    levels = [(name, place) for place, name in enumerate(frame.index.names) if name is not None]
    named = [
        (name, frame.index.get_level_values(place))
        for name, place in levels
        # `set_index(drop=False)` leaves the same values in both places.
        if name not in frame.columns
        or not frame.index.get_level_values(place).equals(pandas.Index(frame[name]))
    ]
    names, arrays, types = [], [], []
    for label, values in [*named, *frame.items()]:
        parts = label if isinstance(label, tuple) else [label]
        names.append(" ".join(str(part) for part in parts if part != ""))
        # What `pandas.cut` makes.
        if isinstance(getattr(values.dtype, "categories", None), pandas.IntervalIndex):
            values = pandas.Series(values).cat.rename_categories(str)
        try:
            arrays.append(pa.array(values, from_pandas=True))
        except (pa.ArrowException, OverflowError, TypeError) as error:
            raise Error(f"the column `{names[-1]}` has no Arrow type: {error}") from error
        types.append(values.dtype)
    return pa.table(arrays, names=names), types


def _plain(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """With one dictionary for all its chunks, as a file must have."""
    if pa.types.is_run_end_encoded(column.type):
        return pc.run_end_decode(column)
    # pyarrow can't look values up among string views.
    if pa.types.is_dictionary(column.type) and column.type.value_type == pa.string_view():
        chunks = [
            pa.DictionaryArray.from_arrays(
                c.indices, c.dictionary.cast(pa.large_string()), ordered=c.type.ordered, safe=False
            )
            for c in column.chunks
        ]
        column = pa.chunked_array(
            chunks, pa.dictionary(column.type.index_type, pa.large_string(), column.type.ordered)
        )
    return column.unify_dictionaries()


def _categories(column: pa.ChunkedArray) -> pa.Array | None:
    if not pa.types.is_dictionary(column.type):
        return None
    return column.chunk(0).dictionary if column.chunks else pa.array([], column.type.value_type)


def _types_within(type: pa.DataType) -> Iterator[pa.DataType]:
    yield type
    if pa.types.is_dictionary(type):
        yield from _types_within(type.value_type)
    for index in range(type.num_fields):
        yield from _types_within(type.field(index).type)


def _check(name: str, column: pa.ChunkedArray) -> None:
    """Refuses what `load` would turn into text or round, since it could not come back."""
    for type in _types_within(column.type):
        is_time = pa.types.is_time(type) or pa.types.is_duration(type)
        if pa.types.is_nested(column.type) and (is_time or getattr(type, "unit", None) == "ns"):
            raise Error(f"the column `{name}` holds {type} inside lists or records; unnest it")
        is_extension = (
            isinstance(type, pa.BaseExtensionType) and type.extension_name != "arrow.json"
        )
        is_flat = type.num_fields == 0 and not pa.types.is_dictionary(type)
        if is_extension or (is_flat and ("binary" in str(type) or "interval" in str(type))):
            raise Error(
                f"the column `{name}` holds {type}, which Rowan has no type for; make it text"
            )
    if getattr(column.type, "unit", None) == "ns":
        counts = column.cast(pa.int64())
        if pc.any(pc.not_equal(pc.multiply(pc.divide(counts, 1000), 1000), counts)).as_py():
            raise Error(f"the column `{name}` has nanoseconds; round it to microseconds")
