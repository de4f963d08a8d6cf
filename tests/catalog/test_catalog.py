import shlex

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.data import NEW_CC, OLD_CC, catalog_of, day, known, row
from support.facts import mentions
from trainium_lookup.catalog.changes import ChangeKind
from trainium_lookup.catalog.recipe import PIP_INSTALL, install_for, neff_cache_for
from trainium_lookup.catalog.versions import has_prefix, newest_first
from trainium_lookup.records import Stack
from trainium_lookup.snapshot.contents import CacheListing


def on(compiler, version, *arguments, **more):
    return row(*arguments, neuronx_cc=compiler, library_version=version, **more)


def names(stacks):
    return [f"{stack.neuronx_cc} {stack.library_version}" for stack in stacks]


def test_stacks_sort_as_versions_and_builds_by_date():
    catalog = catalog_of(
        on("2.9.1", "5.20.2"),
        on("2.28.1+ffff", "5.9.0", tested_at=day(1)),
        on("2.28.1+aaaa", "5.9.0", tested_at=day(2)),
        on("2.28.1+aaaa", "5.20.2", tested_at=day(1)),
        on("2.28.1+aaaa", "5.20.2rc1", tested_at=day(1)),
    )
    assert names(catalog.stacks) == [
        *("2.28.1+aaaa 5.20.2", "2.28.1+aaaa 5.20.2rc1", "2.28.1+aaaa 5.9.0"),
        *("2.28.1+ffff 5.9.0", "2.9.1 5.20.2"),
    ]
    assert catalog.doubts == []


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (("2.28", "5.1"), ("2.28.7631.0+aa", "5.1")),
        (("nightly", "5.1"), ("2.28.1", "5.1")),
        (("2.28.1", "main"), ("2.28.1", "5.1")),
        (("2.28.1", "5.1"), ("2.28.1", "5.1.2")),
    ],
)
def test_an_order_that_no_number_tells_goes_by_date_and_is_reported(first, second):
    for newer, older in ((first, second), (second, first)):
        catalog = catalog_of(on(*older, tested_at=day(1)), on(*newer, tested_at=day(2)))
        assert names(catalog.stacks) == [" ".join(newer), " ".join(older)]
        (differing,) = (pair for pair in zip(newer, older, strict=True) if pair[0] != pair[1])
        assert mentions(catalog.doubts[0], *differing)


def test_undated_builds_are_a_reported_guess():
    catalog = catalog_of(*(on(f"2.1+{build}", "5.1", tested_at=None) for build in "ab"))
    assert "2.1+b, 2.1+a" in catalog.doubts[0]


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 11), st.integers(1, 9)), min_size=1))
def test_dates_never_reorder_versions_that_numbers_order(tested):
    dates = {Stack(f"{a}.{b}", "x", "1"): day(number) for a, b, number in tested}
    dates[Stack("main", "x", "1")] = day(5)
    found = [each.neuronx_cc for each in newest_first(dates).stacks if each.neuronx_cc != "main"]
    assert found == [f"{a}.{b}" for a, b in sorted({each[:2] for each in tested}, reverse=True)]


@pytest.mark.parametrize(
    ("version", "prefix", "fits"),
    [
        ("5.10.0.dev0", "5.10.0", False),
        ("5.10.0-rc1", "v5.10.0", False),
        ("5.10.0rc1", "5.10.0", False),
        ("5.10.0-nightly+abc", "5.10.0", False),
        ("5.10.0.dev0", "5.10", True),
        ("5.10.0.dev0+abc", "5.10.0.dev0", True),
        ("5.10.0+abc", "5.10.0", True),
        ("2.35.30.0-d2725ccb8", "2.35.30.0", True),
    ],
)
def test_a_release_never_stands_for_its_pre_release(version, prefix, fits):
    assert has_prefix(version, prefix) == fits


def test_home_is_transformers_and_a_model_is_judged_by_its_own_library():
    catalog = catalog_of(on("2.1", "5.0"), on("2.2", "0.4", "a/painter", library="Diffusers"))
    assert catalog.overview_stack.library == "transformers"
    assert [model.status for model in catalog.models.values()] == ["pass", "pass"]
    assert catalog.model("a/painter").stack.id == "2.2-diffusers-0.4"


def test_ids_that_differ_in_case_are_one_model():
    catalog = catalog_of(row("Acme/Model"), row("acme/MODEL", neuronx_cc=OLD_CC))
    assert [(model.id, len(model.results)) for model in catalog.models.values()] == [
        ("Acme/Model", 2)
    ]


@pytest.mark.parametrize(
    ("rows", "status"),
    [
        ([("PASS", day(2)), ("FAIL", day(1))], "pass"),
        ([("EXCLUDED", day(2)), ("PASS", day(1))], "excluded"),
        ([("FAIL", day(1)), ("PASS", day(1))], "fail"),
        ([("FAIL", None), ("PASS", day(1))], "fail"),
        ([("FAIL", day(1)), ("PASS", day(1).replace(hour=23))], "fail"),
        ([("FAIL", day(1).replace(hour=9)), ("PASS", day(1))], "fail"),
        ([("FAIL", day(1).replace(hour=9)), ("PASS", day(1).replace(hour=10))], "pass"),
    ],
)
def test_the_latest_row_decides_and_a_pass_never_wins_a_tie(rows, status):
    for ordered in (rows, rows[::-1]):
        catalog = catalog_of(*(row(result=label, tested_at=date) for label, date in ordered))
        model = catalog.model("acme/model")
        assert (model.status, len(model.superseded)) == (status, 1)


def test_only_rows_for_trn2_or_no_target_decide():
    targets = {"a/1": "trn1", "a/2": "Trn2.48xlarge", "a/3": None, "a/4": "trn2-simulator"}
    rows = [row(name, target=target) for name, target in targets.items()]
    catalog = catalog_of(*rows, on("3.0", "9", "a/2", target="trn3"))
    assert [each.status for each in catalog.models.values()] == [
        "untested",
        "pass",
        "pass",
        "untested",
    ]
    assert len(catalog.stacks) == 1


def test_each_comparison_changes_one_thing_where_it_can():
    pairs = [("4", "3"), ("3", "2"), ("3", "1"), ("2", "2"), ("1", "2")]
    catalog = catalog_of(*(on(*pair) for pair in pairs), on("3", "1.5", library="diffusers"))
    found = {
        names([stack])[0]: [(each.axis, *names([each.baseline])) for each in comparisons]
        for stack, comparisons in catalog.changes.items()
    }
    assert found["3 2"] == [("compiler", "2 2"), ("library", "3 1")]
    assert found["4 3"] == [("both", "3 2")]
    assert found["1 2"] == found["3 1.5"] == []


outcomes = st.tuples(
    st.sampled_from(["PASS", "FAIL", "EXCLUDED", "ODD", None]), st.sampled_from([1, 2])
)


@given(st.lists(st.tuples(outcomes, outcomes), max_size=12))
def test_changes_equal_a_pandas_query(pairs):
    rows = [
        known(f"a/{number}", label, neuronx_cc=compiler, neuron_cores=cores)
        for number, pair in enumerate([(("PASS", 1), ("PASS", 1)), *pairs])
        for compiler, (label, cores) in zip((OLD_CC, NEW_CC), pair, strict=True)
        if label
    ]
    frame = pd.DataFrame(rows).pivot(index="model_id", columns="neuronx_cc")
    old, new = frame["result"][OLD_CC], frame["result"][NEW_CC]
    ran_before, ran_now = (side.isin(["PASS", "FAIL", "ODD"]) for side in (old, new))
    expected = {
        ChangeKind.REGRESSED: (old == "PASS") & (new == "FAIL"),
        ChangeKind.FIXED: (old == "FAIL") & (new == "PASS"),
        ChangeKind.NEWLY_RUN: ~ran_before & ran_now,
        ChangeKind.NO_LONGER_RUN: ran_before & ~ran_now,
        ChangeKind.CORES: ran_before & ran_now & (frame["neuron_cores"].nunique(axis=1) == 2),
        ChangeKind.UNCLEAR: ran_before & ran_now & ((old == "ODD") != (new == "ODD")),
    }
    catalog = catalog_of(*rows)
    (comparison,) = catalog.changes[catalog.overview_stack]
    for kind, wanted in expected.items():
        assert {each.model.id for each in comparison.changes[kind]} == set(frame.index[wanted])


@pytest.mark.parametrize(
    ("cores", "instance"),
    [(4, "trn2.3xlarge"), (5, "trn2.48xlarge"), (64, "trn2.48xlarge"), (65, None), (None, None)],
)
def test_the_instance_is_the_smallest_with_enough_cores(cores, instance):
    catalog = catalog_of(row(neuron_cores=cores))
    assert catalog.recipe(catalog.model("acme/model").result).instance == instance


def test_only_requirements_are_installed():
    odd = ("a; rm -rf ~", "--index-url=http://x", "$(id)", "x.whl", "Torch_Neuronx", "a\nb")
    install = install_for(Stack(NEW_CC, "transformers", "5.1"), ("a>=1,<2", *odd))
    assert install.command == f"{PIP_INSTALL} transformers==5.1 'a>=1,<2'"
    assert tuple(entry for entry, _ in install.left_out) == odd


@given(st.lists(st.text("ab=<>;'\"$`@:/ -\n\\1", min_size=1), unique=True))
def test_an_install_command_is_pip_and_the_entries_as_they_are(entries):
    install = install_for(Stack(NEW_CC, "transformers", "5.1"), tuple(entries))
    kept = [entry for entry in entries if entry not in dict(install.left_out)]
    assert shlex.split(install.command) == [*shlex.split(PIP_INSTALL), "transformers==5.1", *kept]
    assert not any(entry.strip().startswith("-") or "\n" in entry for entry in kept)


@pytest.mark.parametrize(
    ("compiler", "versions", "chosen"),
    [
        ("2.28.1+aa", ["2.28.1+aa", "2.28.1+bb", "2.28"], "2.28.1+aa"),
        ("2.28.1+aa", ["2.28.1+bb"], None),
        ("2.28", ["2.28.1+aa", "2.2"], "2.28.1+aa"),
        ("2.28", ["2.28.1+aa", "2.28.2+bb"], None),
        ("2.2", ["2.28.1+aa", "2.2+$(id)"], None),
    ],
)
def test_the_cache_command_names_only_a_folder_that_exists(compiler, versions, chosen):
    caches = CacheListing(day(1), tuple(f"neuronxcc-{version}" for version in versions))
    bucket = "hf://buckets/aws-neuron/torch-neuronx-neff-cache"
    command = chosen and f"hf buckets sync {bucket}/neuronxcc-{chosen} /tmp/neff_cache"
    assert neff_cache_for(compiler, caches).command == command
