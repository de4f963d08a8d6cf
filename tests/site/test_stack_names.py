import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.data import OLD_CC, catalog_of, row
from trainium_lookup.present.stack_names import names_of, sdk, short_versions
from trainium_lookup.records import Stack


@pytest.mark.parametrize(
    "expected",
    [
        {"2.28.7631.0+8f7b0cf5 5.20.2": "2.28 · 5.20", "2.27.1 5.20.1": "2.27 · 5.20"},
        {"2.28.1.0 5.20.2": "2.28 · 5.20.2", "2.28.1.0 5.20.1": "2.28 · 5.20.1"},
        {
            "2.24.5.0 5.9.0": "2.24.5 · 5.9",
            "2.24.8.0 5.9.0": "2.24.8 · 5.9",
            "2.24.8.0 5.8.0": "2.24 · 5.8",
        },
        {"2.1.0+aa main": "2.1.0+aa · main", "2.1.0+bb main": "2.1.0+bb · main"},
        {"2 5.1.0": "2 · 5.1.0", "2 5.1.0.dev0": "2 · 5.1.0.dev0"},
    ],
)
def test_a_name_is_longer_only_where_two_would_collide(expected):
    stacks = [Stack(each.split()[0], "transformers", each.split()[1]) for each in expected]
    versions = short_versions(stacks)
    assert [" · ".join(versions[stack]) for stack in stacks] == [*expected.values()]


versions = st.from_regex(r"[12]([.+-][01a]){0,4}", fullmatch=True)


@given(st.sets(st.builds(Stack, versions, st.sampled_from(["transformers", "timm"]), versions)))
def test_no_two_stacks_share_a_name(stacks):
    names = {(stack.library, *pair) for stack, pair in short_versions(stacks).items()}
    assert len(names) == len(stacks)


@pytest.mark.parametrize(
    ("compiler", "expected"),
    [("2.28.7631.0+8f7b0cf5", "SDK 2.33"), ("2.23.6484.0", "SDK 2.28"), ("2.28.1.0", "")],
)
def test_the_sdk_is_named_only_where_it_is_known(compiler, expected):
    assert sdk(Stack(compiler, "transformers", "5")) == expected


def test_a_sentence_names_both_parts_and_a_label_cannot_break():
    catalog = catalog_of(row(), row("a/b", library="timm", library_version="1.0.3"))
    names = names_of(catalog)
    usual, other = catalog.newest["transformers"], catalog.newest["timm"]
    assert names.name(usual) == "neuronx-cc 2.28 and transformers 5.20"
    assert names.label(other).split() == ["2.28", "·", "timm", "1.0"]
    assert names.label(other, "timm").split() == ["2.28", "·", "1.0"]
    assert " " not in names.label(usual) + names.label(other)


def test_every_name_of_a_partial_stack_says_so():
    catalog = catalog_of(row(), *(row(f"a/{n}", neuronx_cc=OLD_CC) for n in range(3)))
    names = names_of(catalog)
    for name in (names.name, names.name_with_sdk, names.label, names.partial_note):
        assert ["partial" in name(stack) for stack in catalog.stacks] == [True, False]
