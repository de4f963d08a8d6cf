"""Write the dataset's results as one table, in Parquet and in CSV.

Its columns are the same whatever the dataset calls its own, so one query works on every site.
"""

from collections.abc import Iterator
from functools import cache

import pyarrow as pa

from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.present import urls
from trainium_lookup.records import MADE_UP_KEY, Result
from trainium_lookup.site.renderer import Renderer
from trainium_lookup.support.spreadsheet import as_cell
from trainium_lookup.support.text import MADE_UP_NOTICE, visible

# The types are stated, so that a column keeps its type even if all its cells are empty.
_SCHEMA = pa.schema(
    {
        "model_id": pa.string(),
        "neuronx_cc": pa.string(),
        "library": pa.string(),
        "library_version": pa.string(),
        "neuron_cores": pa.int64(),
        "result": pa.string(),
        "status": pa.string(),
        "stack": pa.string(),
        "task": pa.string(),
        "wall_time_s": pa.float64(),
        "hbm_peak_gb": pa.float64(),
        "tested_at": pa.timestamp("us", tz="UTC"),
        "exclusion": pa.string(),
        "cause": pa.string(),
    }
)
_TEXT_COLUMNS = [column.name for column in _SCHEMA if column.type == pa.string()]


def write_results_table(renderer: Renderer) -> None:
    """Write results.parquet and results.csv. Made-up results get a column that says so."""
    # Of the two processes that write a site, only the one that gets this job needs the 50 MB
    # that pandas takes.
    import pandas as pd

    catalog, schema = renderer.catalog, _SCHEMA
    table = pd.DataFrame(_rows(catalog), columns=schema.names)
    table = table.astype(dict.fromkeys(_TEXT_COLUMNS, "str") | {"neuron_cores": "Int64"})
    table["tested_at"] = pd.to_datetime(table["tested_at"], utc=True)
    if catalog.sample:
        table["notice"] = MADE_UP_NOTICE
        schema = schema.append(pa.field("notice", pa.string()))
        schema = schema.with_metadata({MADE_UP_KEY: MADE_UP_NOTICE})
    renderer.file(urls.RESULTS_PARQUET, table.to_parquet(index=False, schema=schema))

    for column in _TEXT_COLUMNS:
        # A column has few distinct texts, so each is made safe only once.
        table[column] = table[column].map(cache(_safe_in_a_spreadsheet), na_action="ignore")
    as_csv = table.to_csv(index=False, lineterminator="\r\n", date_format="%Y-%m-%dT%H:%M:%SZ")
    renderer.file(urls.RESULTS_CSV, as_csv.encode())


def _rows(catalog: Catalog) -> Iterator[tuple[object, ...]]:
    """Yield a row for each of the dataset's results, by model and then newest stack first.

    Rows that a rerun replaced are left out, and so are rows for other hardware. The order does
    not follow downloads, so that the files change only when the results do.
    """
    for _, model in sorted(catalog.models.items()):
        for result in (*model.results.values(), *model.other_tasks):
            yield _row(catalog, model.id, result)


def _row(catalog: Catalog, model_id: str, result: Result) -> tuple[object, ...]:
    """Return a result's cells, in the order of the schema."""
    stack, cause = result.stack, catalog.cause(result)
    return (
        model_id,
        stack.neuronx_cc,
        stack.library,
        stack.library_version,
        result.neuron_cores,
        result.label,
        result.status.value,
        stack.id,
        result.task,
        result.wall_time_s,
        result.hbm_peak_gb,
        result.tested_at,
        result.exclusion,
        cause.id if cause else None,
    )


def _safe_in_a_spreadsheet(text: str) -> str:
    """Spell out invisible characters, and keep a spreadsheet from running the text as a formula."""
    return as_cell(visible(text))
