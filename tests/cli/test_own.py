"""From a model that nobody ran to try.py, and own results in every answer."""

import ast
import json
import re
from pathlib import Path

import pytest

from support import orcas, sites
from support.data import NEW, NEW_CC, row
from support.facts import mentions
from support.schema import validator

OWN = f"""\
model_id,result,neuronx_cc,library,library_version,base_model,error,note,secret
ours/bot,fail,{NEW_CC},transformers,5.20.2,,,,hush
ours/bot,pass,2.28.7631.0,transformers,5.20.2,a/mid,,<b>ours</b>,hush
a/small,fail,{NEW_CC},transformers,5.20.2,,ValueError: made up,,
a/lynx,pass,2.28.9999.0,transformers,5.20.2,,,,
a/tuned,seems fine,{NEW_CC},transformers,5.20.2,,,,
"""
OURS = "2.28.9999.0-transformers-5.20.2"


@pytest.fixture
def ask(lookup, orca_site):
    Path("own.csv").write_text(OWN)

    def run(*arguments, status):
        source = ("--own", "own.csv", "--from", orca_site / "snapshot.zip")
        return lookup(*arguments, *source, status=status)

    return run


def test_an_own_result_decides_and_the_step_follows(ask, orca_site):
    names = ("ours/bot", "a/small", "a/lynx", "a/tuned", "a/mid")
    answer = json.loads(ask("check", *names, "--json", status=1).out)
    validator(orca_site, "check").validate(answer)
    assert [(m["status"], m["source"], *m["next_step"].values()) for m in answer["models"]] == [
        ("pass", "own", "run", "ours/bot", NEW),
        ("fail", "own", "replace", "a/mid", NEW),
        ("fail", "dataset", "pin", "a/lynx", OURS),
        ("other", "own", "replace", "a/mid", NEW),
        ("pass", "dataset", "run", "a/mid", NEW),
    ]
    assert "a/small" not in [each["model_id"] for each in answer["models"][3]["alternatives"]]
    for command in ("check", "show"):
        assert re.search(r"dataset,\s+this\s+model\s+passed", ask(command, "a/small", status=1).out)
        assert "own result" in ask(command, "ours/bot", status=0).out
    validator(orca_site, "show").validate(
        json.loads(ask("show", "a/small", "--json", status=1).out)
    )


def test_a_stack_that_only_own_results_have_is_there_only_when_asked_for(ask):
    ask("check", "a/mid", "--neuronx-cc", "2.28", status=0)
    ask("check", "a/lynx", "--neuronx-cc", "2.28.9999", status=0)
    Path("env").write_text("neuronx-cc 2.28.9999.0\ntransformers 5.20.2")
    ask("show", "a/lynx", "--env", "env", status=0)
    assert "Regressed" in ask("check", "a/lynx", "--baseline", OURS, status=1).out


def test_a_site_shows_them_and_the_datasets_figures_do_not_move(ask, lookup, orca_site):
    # A compiler so near the dataset's would lengthen the short names of both on every page.
    Path("own.csv").write_text(OWN.replace("2.28.9999", "2.30.9999"))
    assert "4 own results" in ask("build", status=0).err
    site = Path("site").resolve()
    before, after = sites.contents(orca_site), sites.contents(site)
    unmoved = r"api/v1/(index|stacks|errors)|stacks/|feed|index|errors/|architectures/|.*badge"
    link = re.compile(rb'<a href="[./]*own/index.html">.*?</a>')
    moved = [n for n in before if re.match(unmoved, n) and before[n] != link.sub(b"", after[n])]
    assert (moved, bool(link.search(after["index.html"]))) == ([], True)
    listed = sites.texts(site, "own/index.html", "//td[@class='lead']/a")
    assert listed == ["a/lynx", "a/small", "a/tuned", "ours/bot"]
    small = sites.api(site, "models/a/small")
    validator(site, "model").validate(small)
    assert (small["status"], small["own_results"][0]["status"]) == ("pass", "fail")
    assert (
        sites.api(site, "models/a/larger")["evidence"]
        == sites.api(orca_site, "models/a/larger")["evidence"]
    )
    assert "<b>ours</b>" in sites.text(site, "models/ours/bot/index.html", "//*[@id='own']")
    (link,) = sites.page(site, "models/a/small/index.html").xpath("//*[@id='own']//a/@href")
    assert small["own_results"][0]["cause"] in link
    assert (sites.broken_links(site), [n for n in after if b"hush" in after[n]]) == ([], [])
    assert not [n for n in before if n.startswith("models/") and b"wn result" in before[n]]

    lookup("check", "ours/bot", "--from", site / "snapshot.zip")
    lookup("build", "--from", site / "snapshot.zip", "--out", "again")
    assert sites.contents(Path("again")) == after
    Path("own.csv").write_text("")
    lookup("build", "--from", site / "snapshot.zip", "--own", "own.csv", "--out", "again")
    assert sites.contents(Path("again")) == before


def test_the_setting_names_a_file_beside_its_config_which_no_build_deletes(ask, lookup, orca_site):
    Path("team").mkdir()
    Path("team/ours.csv").write_text(OWN)
    Path("team/mkdocs.yml").write_text("plugins:\n  - trainium-lookup: {own_results: ours.csv}")
    source = ("--from", orca_site / "snapshot.zip")
    lookup("check", "ours/bot", "--config", "team/mkdocs.yml", *source)
    ask("build", status=0)
    Path("site/models/own.csv").write_text(OWN)
    assert "delete" in lookup("build", "--own", "site/models/own.csv", *source, status=2).err


@pytest.fixture
def save(lookup):
    script = "MODEL = 'a/mid'\nimport transformers\ntransformers.AutoModel.from_pretrained(MODEL)\n"
    rows = [
        row("a/mid", run_py=script),
        row("a/small", run_py="load(sys.argv[1])"),
        *orcas.ROWS[6:],
    ]
    source = orcas.write(Path("orcas"), rows)

    def run(name="./ckpt", file="config.json", **config):
        Path("ckpt").mkdir(exist_ok=True)
        Path("ckpt", file).write_text(json.dumps(config))
        return lookup("show", name, "--save", ".", "--from", source, status=1)

    return run


@pytest.mark.parametrize("name", ["./ckpt", "a/tuned"])
def test_save_writes_the_relatives_script_for_this_model(save, name):
    out = " ".join(save(name, model_type="orca", _name_or_path="a/mid").out.split())
    script = Path("try.py").read_text()
    expected = str(Path(name).resolve()) if name == "./ckpt" else name
    assert ast.parse(script).body[0].value.value == expected
    assert re.match("# .*never run", script)
    assert re.search("steps of a/mid.*python3 try.py.*trainium-lookup record", out)


@pytest.mark.parametrize(
    ("config", "why"),
    [
        ({"model_type": "orca", "_name_or_path": "a/small"}, "a/small"),
        ({"model_type": "orca", "_name_or_path": "a/mid", "quantization": 4}, "outside"),
        ({"model_type": "dodo"}, "No relative"),
        ({"base_model_name_or_path": "a/mid"}, "merged"),
    ],
)
def test_without_a_script_that_fits_nothing_is_written(save, config, why):
    ran = save(**config)
    assert (why in ran.err, Path("try.py").exists()) == (True, False)
    assert ("merge_and_unload" in ran.out) == ("merged" in why)


def test_the_page_of_a_model_that_nobody_ran_has_both_commands(orca_site):
    show, record = sites.texts(orca_site, "models/a/tuned/index.html", "//*[@id='try']//pre")
    assert show == "trainium-lookup show a/tuned --save . --from snapshot.zip"
    assert record.startswith("trainium-lookup record a/tuned --own")


def test_an_own_failure_is_not_lost_on_another_stack_or_under_half_a_name(ask):
    rows = (f"{name},fail,2.20.1.0,transformers,4.50.0" for name in ("ours/old", "mid"))
    Path("own.csv").write_text("\n".join([OWN.partition(",base")[0], *rows]))
    ran = ask("check", "ours/old", status=1)
    assert mentions(ran.out, "recorded", "failure", "2.20")
    assert mentions(ran.err, "not count", "a/mid")
