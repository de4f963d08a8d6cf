import re

import pyarrow as pa
import pytest

from support.data import dataset_of, known
from trainium_lookup import limits
from trainium_lookup.support.errors import Problem


def repeated(value, rows):
    """Make a column that is tiny on disk and in memory, however large it is when written out."""
    return pa.DictionaryArray.from_arrays(pa.repeat(pa.scalar(0, pa.int8()), rows), [value])


def table(rows, **more):
    return pa.table({name: repeated(cell, rows) for name, cell in known(**more).items()})


def test_too_many_rows_over_all_files_are_refused():
    half = table(limits.ROWS // 2 + 1)
    with pytest.raises(Problem, match=r"data/1.parquet .* 1,000,000 rows"):
        dataset_of(half, half)


@pytest.mark.parametrize("wrap", [str, str.encode, lambda cell: [cell], lambda cell: {"in": cell}])
def test_a_huge_cell_shows_its_start_and_end_wherever_it_hides(wrap):
    log = wrap(f"First{'x' * limits.CELL_BYTES}Last")
    huge, small = dataset_of([known(notes=log, error=log), known(notes=None)]).results
    for shown in (str(huge.extra["notes"]), huge.error):
        assert re.search("Firstx.* cut .*snapshot.zip.* data/0.parquet.*xLast", shown, re.S)
        assert len(shown) < 50_000
    assert small.extra == {"notes": None}


def test_a_script_is_never_cut():
    script = f"import os\n# {'x' * limits.CELL_BYTES}\n"
    assert dataset_of([known(run_py=script)]).results[0].run_py == script


@pytest.mark.parametrize("kind", [pa.null(), pa.string(), pa.float64()])
def test_empty_columns_cost_no_memory_for_each_row(kind):
    wide = table(5000)
    for number in range(300):
        wide = wide.append_column(f"c{number}", pa.nulls(5000, kind))
    wide = wide.append_column("own", pa.array(range(5000)))
    assert [each.extra for each in dataset_of(wide).results] == [{"own": n} for n in range(5000)]


def test_too_many_unused_cells_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "EXTRA_CELLS", 5)
    with pytest.raises(Problem, match=r"(?s)unused columns.*ignore_files"):
        dataset_of(table(3, a="x", b="y"))


def test_a_small_file_that_unpacks_to_gigabytes_is_refused_unexpanded():
    bomb = table(5000, error="x" * limits.MB).replace_schema_metadata()
    before = pa.default_memory_pool().max_memory()
    with pytest.raises(Problem, match="bytes unpacked"):
        dataset_of(bomb)
    assert pa.default_memory_pool().max_memory() - before < 200 * limits.MB


@pytest.mark.parametrize("wrap", [list, lambda items: {"in": items}, lambda items: [items]])
def test_a_long_list_shows_its_start_and_end(wrap):
    (result,) = dataset_of([known(token_ids=wrap(list(range(50_000))))]).results
    shown = str(result.extra["token_ids"])
    assert re.search(r"\[0, 1, .*49,800 items.* cut.*49999\]", shown)
    assert len(shown) < 2000


def test_too_many_stacks_are_refused():
    rows = [known(library_version=f"5.{minor}") for minor in range(limits.STACKS + 1)]
    with pytest.raises(Problem, match="1,000 stacks"):
        dataset_of(rows)
