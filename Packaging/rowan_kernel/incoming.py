"""The child's Arrow file as a table whose columns have the types that they went in with."""

from __future__ import annotations

import json
from decimal import Decimal
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from .tables import Origin, Passage, Table


def _stored(path: str) -> pa.Table:
    # The mapping outlives the file's name.
    with pa.memory_map(path) as file:
        return pa.ipc.open_file(file).read_all()


def read_table(path: str, origins: list[Origin | None], orders: list[list[str] | None]) -> Table:
    stored = _stored(path)
    columns = list(map(_restored, stored.columns, origins, orders))
    return Table(pa.table(columns, names=stored.column_names), Passage(stored, origins, orders))


def read_value(path: str) -> object:
    column = _stored(path)[0]
    value = column[0].as_py()
    return json.loads(value, parse_float=Decimal) if _is_json(column) else value


def _is_json(column: pa.ChunkedArray) -> bool:
    return getattr(column.type, "extension_name", None) == "arrow.json"


def _restored(
    column: pa.ChunkedArray, origin: Origin | None, order: list[str] | None
) -> pa.ChunkedArray:
    if origin and origin.categories is not None:
        values = column.cast(origin.categories.type)
        return _categorical(values, origin.categories, origin.type.index_type, origin.type.ordered)
    if order is not None:
        # Values that are not listed sort after those that are.
        listed = pa.array(order, column.type)
        others = pc.unique(pc.drop_null(column))
        others = others.filter(pc.invert(pc.is_in(others, listed))).sort()
        return _categorical(column, pa.concat_arrays([listed, others]), pa.int32(), True)
    if _is_json(column):
        # pandas and Polars make more of plain text than of Arrow's type for JSON.
        column = column.cast(pa.string())
        if origin and pa.types.is_nested(origin.type):
            return _nested(column, origin.type)
    if (
        not origin
        or pa.types.is_run_end_encoded(origin.type)
        or pa.types.is_dictionary(origin.type)
    ):
        return column
    return column.cast(origin.type)


def _categorical(
    column: pa.ChunkedArray, categories: pa.Array, index_type: pa.DataType, ordered: bool
) -> pa.ChunkedArray:
    indices = pc.index_in(column, categories, skip_nulls=True).cast(index_type).combine_chunks()
    return pa.chunked_array([pa.DictionaryArray.from_arrays(indices, categories, ordered=ordered)])


def _nested(column: pa.ChunkedArray, type: pa.DataType) -> pa.ChunkedArray:
    texts = column.to_pylist()
    values = [None if text is None else json.loads(text, parse_float=str) for text in texts]
    return pa.chunked_array([_array(values, type)])


def _array(values: list[object], type: pa.DataType) -> pa.Array:
    """From values as JSON has them, with fractions, dates and the like still as text."""
    nulls = pa.array([value is None for value in values], pa.bool_())
    if pa.types.is_struct(type):
        records = [value if isinstance(value, dict) else {} for value in values]
        fields = [_array([r.get(field.name) for r in records], field.type) for field in type]
        return pa.StructArray.from_arrays(fields, fields=list(type), mask=nulls)
    if pa.types.is_nested(type):
        filler = [None] * getattr(type, "list_size", 0)
        lists = [
            list(v.items()) if isinstance(v, dict) else v if isinstance(v, list) else filler
            for v in values
        ]
        offsets = pa.concat_arrays(
            [pa.array([0]), pc.cumulative_sum(pa.array(map(len, lists), pa.int64()))]
        )
        items: list[Any] = [item for part in lists for item in part]
        if pa.types.is_map(type):
            keys, entries = ([item[side] for item in items] for side in (0, 1))
            return pa.MapArray.from_arrays(
                offsets.cast(pa.int32()),
                _array(keys, type.key_type),
                _array(entries, type.item_type),
                type,
                mask=nulls,
            )
        return pa.LargeListArray.from_arrays(
            offsets, _array(items, type.value_type), mask=nulls
        ).cast(type)
    if pa.types.is_null(type) or pa.types.is_boolean(type):
        return pa.array(values, type)
    return pa.array([None if value is None else str(value) for value in values], pa.string()).cast(
        type
    )
