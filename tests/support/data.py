"""Small, made-up datasets."""

import io
from datetime import UTC, datetime

import pyarrow as pa
import pyarrow.parquet as pq

from trainium_lookup import settings
from trainium_lookup.catalog.assemble import assemble
from trainium_lookup.read.dataset import read
from trainium_lookup.snapshot.contents import Snapshot

NEW_CC, OLD_CC = "2.28.7631.0+8f7b0cf5", "2.9.412.0+0c0c0c0c"
NEW = "2.28.7631.0_8f7b0cf5-transformers-5.20.2"
OLD = "2.9.412.0_0c0c0c0c-transformers-5.20.2"
SCRIPT = '"""A made-up script."""\n\nimport os\n\nprint("<b>é</b>", os.name)\n'


def day(number):
    return datetime(2026, 10, number, tzinfo=UTC)


def known(model_id="acme/model", result="PASS", **more):
    """Make a row with only the columns that the real dataset is known to have."""
    stack = {"neuronx_cc": NEW_CC, "library": "transformers", "library_version": "5.20.2"}
    return {"model_id": model_id, "result": result, **stack, **more}


def row(model_id="acme/model", result="PASS", **more):
    """Make a row with every field under its expected name."""
    ran = result != "EXCLUDED"
    usual = {
        "target": "trn2",
        "task": "text-generation",
        "selected": ran,
        "tested_at": day(20),
        "torch": "2.14.0",
        "neuron_cores": 1 if ran else None,
        "wall_time_s": 725.0 if ran else None,
        "hbm_peak_gb": 12.5 if ran else None,
        "error": "ValueError: made up" if result == "FAIL" else None,
        "exclusion": None if ran else "not prioritized",
        "packages": ["accelerate>=1.10"] if ran else None,
        "run_py": SCRIPT if ran else None,
    }
    return known(model_id, result, **usual) | more


def parquet(rows, **options):
    file = io.BytesIO()
    table = rows if isinstance(rows, pa.Table) else pa.Table.from_pylist(rows)
    pq.write_table(table, file, **options)
    return file.getvalue()


def files_of(*tables):
    return {f"data/{number}.parquet": parquet(rows) for number, rows in enumerate(tables)}


def write(folder, *tables):
    """Write a dataset with one Parquet file for each list of rows, and return its folder."""
    (folder / "data").mkdir(parents=True, exist_ok=True)
    for name, content in files_of(*tables).items():
        (folder / name).write_bytes(content)
    return folder


def dataset_of(*tables, **options):
    return read(Snapshot(files_of(*tables)), settings.parse(options, "a test"))


def catalog_of(*rows, **snapshot):
    return assemble(Snapshot({}, **snapshot), dataset_of(list(rows)).results)
