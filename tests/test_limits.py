import pyarrow as pa
import pytest

from support.data import dataset_of, known
from trainium_lookup import limits
from trainium_lookup.support.errors import Problem


def repeated(value, rows):
    """A column that is tiny on disk and in memory, however large it is when written out."""
    return pa.DictionaryArray.from_arrays(pa.repeat(pa.scalar(0, pa.int8()), rows), [value])


def table(rows, **more):
    return pa.table({name: repeated(cell, rows) for name, cell in known(**more).items()})


def test_too_many_rows_over_all_files_are_refused():
    half = table(limits.ROWS // 2 + 1)
    with pytest.raises(Problem, match=r"data/1.parquet is over the limit of 1,000,000 rows"):
        dataset_of(half, half)


@pytest.mark.parametrize("wrap", [str, lambda cell: [cell], lambda cell: {"inner": cell}])
def test_a_huge_cell_is_refused_wherever_it_hides(wrap):
    rows = [known(notes=wrap("x" * (limits.CELL_BYTES + 1))), known(notes=None)]
    with pytest.raises(Problem, match=r"column notes.* bytes in a cell"):
        dataset_of(rows)


def test_a_small_file_that_unpacks_to_gigabytes_is_refused_unexpanded():
    bomb = table(5000, error="x" * limits.MB).replace_schema_metadata()
    before = pa.default_memory_pool().max_memory()
    with pytest.raises(Problem, match="bytes unpacked"):
        dataset_of(bomb)
    assert pa.default_memory_pool().max_memory() - before < 200 * limits.MB


def test_an_endless_list_is_refused():
    with pytest.raises(Problem, match="items in a cell"):
        dataset_of([known(packages=["a"] * (limits.ITEMS_IN_CELL + 1))])


def test_too_many_stacks_are_refused():
    rows = [known(library_version=f"5.{minor}") for minor in range(limits.STACKS + 1)]
    with pytest.raises(Problem, match="1,000 stacks"):
        dataset_of(rows)
