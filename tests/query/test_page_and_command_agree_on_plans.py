"""The Check page saves the very bytes that `check` prints."""

import csv
import io
import random
from dataclasses import asdict
from pathlib import Path

import pytest

from support import orcas, sites
from support.catalogs import rows_and_models
from support.check_cases import CASES, ROWS
from support.data import NEW_CC, OLD_CC, row
from trainium_lookup.cli.check.markdown import as_markdown
from trainium_lookup.cli.check.spreadsheet import plan_as_csv
from trainium_lookup.inputs.lists.reader import read_list
from trainium_lookup.inputs.text_file import TextFile
from trainium_lookup.present import next_steps, urls
from trainium_lookup.query import fleet
from trainium_lookup.query.own import with_own_results
from trainium_lookup.query.plan import Plan
from trainium_lookup.query.stack_choice import choose_stacks
from trainium_lookup.settings import Settings
from trainium_lookup.sources.loading import catalog_from
from trainium_lookup.sources.options import SourceOptions

ON_PAGE = """([{entries, skipped, tables}, target]) => {
    const answers = (globalThis.answers ??= Lookup.answers());
    const plan = Lookup.plan(entries.map(answers.about), target, answers);
    return [
        Lookup.planMarkdown(plan, skipped),
        Lookup.planCsv(plan, tables),
        plan.entries.map(({answer}) => answer.step.href.replace(Lookup.root, "")),
    ];
}"""
ODD = [
    *"`*_[]<>|&#@$\\:;,\"' =+-\t\né😀\x1b\x85\xa0\u202e\u2028\ufeff＝",
    *("``", "-5", "-٣", "=1+1", "x.org/", ":a", "\\|", "w" * 199),
]


def stacks_meant(catalog, target):
    """Return the stacks that the command would take for what the page's picker holds."""
    if isinstance(target, str):
        return [stack for stack in catalog.stacks if stack not in catalog.partial]
    stacks = catalog.askable_stacks if target in catalog.own_stacks else catalog.stacks
    return choose_stacks(stacks, target.neuronx_cc, None, target.library_version)


@pytest.fixture
def compare(scripts):
    """Compare the files that a site's scripts write with those that Python writes for it."""

    def of(site):
        page = scripts(site, "plan-markdown", "plan-csv", "next-step")
        source = SourceOptions(Settings(), site / "none", path=site / urls.SNAPSHOT)
        catalog = with_own_results(catalog_from(source), None)

        def run(text, target="newest"):
            """Compare the files for a list. `target` is a stack, "newest" or "best"."""
            found = read_list(TextFile("list", text), catalog.models)
            if not found.entries:
                return
            listed = fleet.look_up(catalog, found.entries, stacks_meant(catalog, target))
            plan = Plan(catalog, listed, catalog.askable_stacks)
            plan = plan.on_best() if target == "best" else plan
            markdown, sheet, links = page.evaluate(
                ON_PAGE, [asdict(found), getattr(target, "id", target)]
            )
            printed = as_markdown(plan, found.skipped) + "\n"
            assert markdown.split("\n") == printed.split("\n"), text
            assert sheet.split("\n") == plan_as_csv(plan, found).decode().split("\n"), text
            steps = (each.answer.next_step for each in plan.entries)
            assert links == [next_steps.sentence(catalog, step).link for step in steps]

        return catalog, run

    return of


def test_each_listed_case_gives_the_same_files(compare, site_from):
    _, run = compare(site_from(ROWS))
    for case in CASES:
        run(case.text)


def test_the_whole_sample_gives_the_files_that_the_command_prints(lookup, scripts, sample_site):
    names = [each["model_id"] for each in sites.api(sample_site, "models")["models"]]
    Path("list").write_text(text := "\n".join(names))
    asked = ("check", "--file", "list", "--from", sample_site / urls.SNAPSHOT, "--format")
    page = scripts(sample_site, "plan-markdown", "plan-csv")
    found = page.evaluate("text => Lookup.answers().readList(text)", text)
    saved = page.evaluate(ON_PAGE, [found, "newest"])
    for file, form in zip(saved, ("markdown", "csv"), strict=False):
        assert file.split("\n") == lookup(*asked, form, status=1).out.split("\n")
    assert ("made up" in saved[0], "Made-up" in saved[1]) == (True, True)


def many_stacks(luck, count):
    rows, models = rows_and_models(luck, 60)
    again = (
        each | {"library_version": f"5.{n}.0", "result": luck.choice(["PASS", "FAIL", "ODD"])}
        for n in range(count)
        for each in luck.sample(rows, 25)
    )
    painters = [
        row(f"art/painter-{n}", result, library="diffusers", library_version=version, neuronx_cc=cc)
        for n in range(count)
        for cc, version in [(OLD_CC, "0.35.0"), (OLD_CC, "0.36.0"), (NEW_CC, "0.36.0")][: count - 2]
        for result in [luck.choice(["PASS", "FAIL"])]
    ]
    return [*rows, *again, *painters], models


def own_results(luck, ids):
    lines = [
        f"{name},{luck.choice(['pass', 'fail', 'fail', 'hm'])},"
        f"{luck.choice([NEW_CC, OLD_CC, '2.29.1.0'])},transformers,5.20.2,"
        f"{luck.choice(['', *ids[:3]])},{luck.choice(['', 'KeyError: `ours`'])}"
        for name in [*luck.sample(ids, 12), "ours/bot", "ours/big", "ours/bot", "ours/orca-1"]
    ]
    header = "model_id,result,neuronx_cc,library,library_version,base_model,error"
    return "\n".join([header, *lines])


def any_table(luck, ids):
    def odd():
        return "".join(luck.choices(ODD, k=luck.randrange(4)))

    def name():
        known = luck.choice(ids)
        forms = [f"https://hf.co/{known}", f"{known}, {luck.choice(ids)}", f"{known}:q4", known[2:]]
        return luck.choice([known, known, known, "us/private", f"Big {odd()} 7B", "", *forms])

    def base():
        return luck.choice([name(), luck.choice(ids), "n/a", ""])

    rows = [[odd(), name(), base(), odd()] for _ in range(luck.randrange(1, 12))]
    rows = [
        luck.choice([each, each, each, each[:2], [*each, odd()], [], ["# so"]]) for each in rows
    ]
    titles = ["Team", "Model", "base_model", luck.choice(["notes", "trainium_status", odd()])]
    file = io.StringIO()
    writer = csv.writer(file, delimiter=luck.choice(",;\t|"))
    writer.writerows([titles, *rows] if luck.random() < 0.9 else rows)
    return file.getvalue()


@pytest.mark.parametrize(
    ("seed", "more_stacks", "has_own"), [(0, 0, True), (1, 4, False), (2, 5, True)]
)
def test_any_table_gives_the_same_files(lookup, compare, seed, more_stacks, has_own):
    rows, models = many_stacks(luck := random.Random(seed), more_stacks)
    Path("own.csv").write_text(own_results(luck, [each.id for each in models] + ["z/first"]))
    own = ("--own", "own.csv") if has_own else ()
    lookup("build", "--from", orcas.write(Path("orcas"), rows, models), *own)
    catalog, run = compare(Path("site"))
    ids = [each.id for each in catalog.models.values()]
    targets = [*catalog.askable_stacks, "newest", "best"]
    for stack in targets:
        run("\n".join(ids), stack)
        run(
            "model,base_model\n" + "".join(f"us/tune-{n},{each}\n" for n, each in enumerate(ids)),
            stack,
        )
    for _ in range(150):
        run(any_table(luck, ids), luck.choice(targets))
    assert ("own result" in Path("site", urls.script_data("check")).read_text()) == has_own


def test_a_base_counts_for_a_model_of_the_site_that_states_nothing(lookup, compare):
    rows = [*orcas.ROWS, row("b/failed", "FAIL"), row("b/skipped", "EXCLUDED"), row("b/passed")]
    lookup("build", "--from", orcas.write(Path("orcas"), rows))
    _, run = compare(Path("site"))
    for base in ("a/mid", "a/huge", "a/packed", "us/unknown"):
        names = ("b/failed", "b/skipped", "b/passed", "a/blank", "a/tuned")
        run("model,base_model\n" + "".join(f"{name},{base}\n" for name in names))


def test_a_row_with_a_folder_never_gets_the_pass_of_its_id(compare, orca_site):
    _, run = compare(orca_site)
    run("model,base_model,path\na/mid,,./ours\na/mid,,\nus/bot,a/small,./bot\n")
