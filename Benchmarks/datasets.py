"""Made-up, seeded files for the benchmark. Each is written once and then reused."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import polars as pl

REGIONS = ["Africa", "Americas", "Asia", "Europe", "Oceania"]
SEGMENTS = ["Consumer", "Corporate", "Government", "Home office", "Reseller"]
SYLLABLES = [first + second for first in "bdfgklmnprstvz" for second in "aeiou"]
CUSTOMERS = 1_000_000
BATCH = 5_000_000


def names(count: int, seed: int, *lengths: int) -> pl.Series:
    """Distinct pronounceable names, with a word of so many syllables for each length."""
    chance = np.random.default_rng(seed)
    numbers = pl.Series(chance.choice(len(SYLLABLES) ** sum(lengths), count, replace=False))
    words: list[pl.Series] = []
    for length in lengths:
        word = pl.Series([""] * count)
        for _ in range(length):
            word = word + pl.Series(SYLLABLES).gather(numbers % len(SYLLABLES))
            numbers = numbers // len(SYLLABLES)
        words.append(word.str.to_titlecase().alias(str(len(words))))
    return pl.select(pl.concat_str(words, separator=" ")).to_series()


def write_orders(path: Path, rows: int) -> None:
    chance = np.random.default_rng(1)
    countries, cities, customers = names(200, 2, 4), names(5000, 3, 5), names(CUSTOMERS, 4, 3, 4)
    kinds = pl.Series([", large" if number % 10 == 0 else "" for number in range(1000)])
    products = names(1000, 5, 2, 3) + kinds
    with path.open("wb") as file:
        for start in range(0, rows, BATCH):
            count = min(BATCH, rows - start)
            city = chance.integers(0, 5000, count)
            quantity = pl.Series(chance.integers(1, 21, count))
            cents = pl.Series(chance.integers(100, 100_000, count))
            pl.DataFrame(
                {
                    "id": np.arange(start + 1, start + count + 1),
                    "ordered": pl.Series(chance.integers(18_262, 20_089, count)).cast(pl.Date),
                    "region": pl.Series(REGIONS).gather(city % 5),
                    "country": countries.gather(city % 200),
                    "city": cities.gather(city),
                    "customer": customers.gather(chance.integers(0, CUSTOMERS, count)),
                    "product": products.gather(chance.integers(0, 1000, count)),
                    "quantity": quantity.scatter(np.flatnonzero(chance.random(count) < 0.02), None),
                    "price": cents / 100,
                    "returned": chance.random(count) < 0.1,
                }
            ).write_csv(file, include_header=start == 0, float_precision=2)


def write_customers(path: Path) -> None:
    chance = np.random.default_rng(6)
    segments = pl.Series(SEGMENTS).gather(chance.integers(0, len(SEGMENTS), CUSTOMERS))
    customers = names(CUSTOMERS, 4, 3, 4).shuffle(seed=7)
    pl.DataFrame({"customer": customers, "segment": segments}).write_csv(path)


def write_long_strings(path: Path) -> None:
    rows = 1_000_000
    texts = {
        name: names(rows, seed, 3, 4) + "/" + names(rows, seed + 1, 4, 5)
        for name, seed in [("a", 10), ("b", 12), ("c", 14)]
    }
    long = {
        name: "https://example.org/" + text + "?ref=" + text.reverse()
        for name, text in texts.items()
    }
    pl.DataFrame({"id": np.arange(rows), **long}).write_csv(path)


def write_floats(path: Path) -> None:
    values = np.random.default_rng(20).normal(size=(1_000_000, 10))
    pl.DataFrame(values, schema=[f"x{number}" for number in range(10)]).write_csv(path)


def write_wide(path: Path) -> None:
    values = np.random.default_rng(21).integers(0, 10_000, size=(10_000, 2000))
    pl.DataFrame(values, schema=[f"x{number}" for number in range(2000)]).write_csv(path)


def write_multiline(path: Path) -> None:
    rows = 1_000_000
    text = (
        names(rows, 30, 3, 4) + ' said, "' + names(rows, 31, 4, 5) + '"\n' + names(rows, 32, 5, 4)
    )
    pl.DataFrame({"id": np.arange(rows), "note": text + "\n" + text.reverse()}).write_csv(path)


OTHER_SHAPES: dict[str, Callable[[Path], None]] = {
    "nearly unique long strings": write_long_strings,
    "floats": write_floats,
    "2,000 columns": write_wide,
    "quoted multi-line text": write_multiline,
}


def ensure(path: Path, write: Callable[[Path], None]) -> Path:
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        write(partial := path.with_suffix(".partial"))
        partial.rename(path)
    # Whichever tool came first would otherwise pay for the disk.
    with path.open("rb") as file:
        while file.read(1 << 24):
            pass
    return path
