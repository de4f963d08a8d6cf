"""How scripts are held, and what is read from them."""

import tracemalloc

from hypothesis import given
from hypothesis import strategies as st

from support.data import dataset_of, known


@given(st.lists(st.sampled_from([b"\n", b"\r\n", b"\xff", "é".encode(), b"x = 1", b" "])))
def test_a_script_comes_back_byte_for_byte(pieces):
    script = b"import os" + b"".join(pieces)
    (result,) = dataset_of([known(run_py=script)]).results
    assert result.script_bytes == script


def test_scripts_from_one_template_take_a_fraction_of_their_length():
    body = "".join(f"def step_{n}():\n    return {'1 + ' * 80}1\n\n\n" for n in range(30))
    rows = [known(f"acme/m{n}", run_py=f'MODEL_ID = "acme/m{n}"\n\n{body}') for n in range(500)]
    dataset_of(rows[:1])  # What the first reading imports must not be counted.
    tracemalloc.start()
    try:
        results = dataset_of(rows).results
        held, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert [each.run_py for each in results] == [each["run_py"] for each in rows]
    assert held < len(body) * len(rows) / 2
