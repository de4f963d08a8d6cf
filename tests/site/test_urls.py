import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from trainium_lookup.names.ids import is_model_id
from trainium_lookup.present import urls
from trainium_lookup.records import Stack

STACK = Stack("2.28.7631.0+8f7b0cf5", "transformers", "5.20.2")
awkward = st.sampled_from(
    ["con", "NUL.txt", "com1", "index.html", "badge.svg", ".", "a.", ".a", "_"]
)
parts = (
    awkward | st.text("aA1_.-", min_size=1, max_size=3) | st.text("ab", min_size=96, max_size=96)
)
model_ids = st.lists(parts, min_size=1, max_size=2).map("/".join).filter(is_model_id)
pieces = st.text("1aA-+_. ", min_size=1, max_size=4) | awkward | st.text(min_size=1, max_size=200)
stacks = st.builds(Stack, pieces, pieces, pieces)


def paths_of(model_id, stack):
    own = [urls.model(model_id), urls.badge(model_id), urls.model_json(model_id)]
    return [*own, urls.result(model_id, stack), urls.run_py(model_id, stack)]


def assert_legal_everywhere(path):
    assert path == path.lower()
    for segment in path.split("/"):
        assert re.fullmatch(r"[a-z0-9_~-]([a-z0-9_.~-]{0,200}[a-z0-9_~-])?", segment)
        assert not re.fullmatch(r"con|prn|aux|nul|com\d|lpt\d", segment.partition(".")[0])
    assert "index.html" not in path.split("/")[:-1]


@pytest.mark.parametrize(
    ("model_id", "folder"),
    [
        ("Qwen/Qwen3-8B", "qwen/qwen3-8b"),
        ("gpt2", "~/gpt2"),
        ("a/con", "a/~con~"),
        ("a/index.html", "a/~index.html~"),
        (".a/b.", "~.a~/~b.~"),
    ],
)
def test_paths_follow_the_contract(model_id, folder):
    stack = "2.28.7631.0_8f7b0cf5-transformers-5.20.2"
    assert urls.run_py(model_id, STACK) == f"models/{folder}/{stack}/run.py"
    assert urls.model_json(model_id) == f"api/v1/models/{folder}.json"


def test_a_library_with_a_dash_keeps_its_name():
    assert (
        Stack("2.28", "sentence-transformers", "5.0-rc1").id == "2.28-sentence-transformers-5.0-rc1"
    )


@given(st.lists(model_ids, max_size=20, unique_by=str.lower), stacks)
def test_models_share_no_path_and_every_path_is_legal(ids, stack):
    paths = [path for model_id in ids for path in paths_of(model_id, stack)]
    folders = {path[: slash.start()] for path in paths for slash in re.finditer("/", path)}
    assert len(set(paths)) == len(paths)
    assert not folders & set(paths)
    for path in paths:
        assert_legal_everywhere(path)


@given(st.lists(st.text("1a-+_A", min_size=1, max_size=2), min_size=4, max_size=6))
def test_stacks_that_join_to_the_same_text_have_different_ids(words):
    cuts = [(a, b) for a in range(1, len(words)) for b in range(a + 1, len(words))]
    found = {Stack(*map("-".join, (words[:a], words[a:b], words[b:]))) for a, b in cuts}
    found |= {
        Stack(s.neuronx_cc.replace("+", "_").lower(), s.library, s.library_version) for s in found
    }
    assert len({stack.id.lower() for stack in found}) == len(found)


@given(stacks, st.text(min_size=1) | awkward)
def test_any_stack_and_task_stay_inside_the_site(stack, task):
    assert_legal_everywhere(urls.ranking(task, "trending", stack))
    assert urls.ranking(task, "trending", stack).count("/") == 5
