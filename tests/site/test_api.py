import json
import os
import re
import subprocess
import sys

import pyarrow.parquet as pq
import pytest

from support import sites
from support.data import OLD, OLD_CC, known, row
from support.schema import validator
from trainium_lookup.snapshot.folders import SAMPLE

STATUS = {
    "PASS": "pass",
    "FAIL": "fail",
    "TIMEOUT": "fail",
    "EXCLUDED": "excluded",
    "FLAKY": "other",
}
EXAMPLES = re.findall(r"(?s)```(\w+)\n(.*?)```", (sites.ROOT / "site_src/api/index.md").read_text())


def validate(site):
    kinds = {"index.json": "index", "models.json": "models", "stacks/*": "stack"}
    for pattern, name in (kinds | {"models/*/*": "model"}).items():
        check = validator(site, name)
        for path in (site / "api/v1").glob(pattern):
            check.validate(json.loads(path.read_bytes()))


def test_the_json_fits_its_schema(sample_site, build):
    validate(sample_site)
    validate(build(row(), row(), row(target="inf2"), row("gpt2", None)))
    validate(build(known(odd=float("inf"))))
    assert not validator(sample_site, "model").is_valid(sites.api(sample_site, "index"))


def test_an_undocumented_key_does_not_fit_the_schema(sample_site):
    stack = sites.api(sample_site, f"stacks/{sites.api(sample_site, 'index')['stacks'][0]['id']}")
    assert validator(sample_site, "stack").is_valid(stack)
    stack["results"][0]["surprise"] = 1
    assert not validator(sample_site, "stack").is_valid(stack)


def test_the_json_of_check_fits_the_schema(sample_site, lookup):
    answer = json.loads(lookup("check", "--sample", "--json", "no/such", status=1).out)
    validator(sample_site, "check").validate(answer)


def test_every_row_agrees_with_its_json_its_page_and_its_script(sample_site):
    for path in SAMPLE.rglob("*.parquet"):
        for cells in pq.read_table(path).to_pylist():
            results = sites.api(sample_site, f"models/{cells['model_id'].lower()}")["results"]
            (result,) = (each for each in results if each["stack"] == path.stem)
            same = (
                "result",
                "neuron_cores",
                "wall_time_s",
                "hbm_peak_gb",
                "error",
                "exclusion",
                "packages",
            )
            assert [result[key] for key in same] == [cells[key] for key in same]
            assert result["status"] == STATUS[cells["result"]]
            assert result["tested_at"] == f"{cells['tested_at']:%Y-%m-%dT%H:%M:%SZ}"
            assert result["versions"]["torch-neuronx"] == cells["torch_neuronx"]
            page = sites.page(sample_site, result["page"])
            if result["status"] != "excluded":
                assert page.xpath(f"//div[starts-with(@class, 'verdict {result['status']}')]")
            assert (cells["error"] or cells["exclusion"] or cells["run_py"]) in page.text_content()
            assert (result["run_py"] and (sample_site / result["run_py"]).read_text()) == cells[
                "run_py"
            ]


@pytest.mark.parametrize(("language", "code"), EXAMPLES)
@pytest.mark.parametrize("model", ["gpt2", "Acme/Model"])
def test_the_examples_in_the_docs_run(two_libraries, language, code, model):
    if language == "sh":
        sites.program("curl")
    with sites.served(two_libraries) as url:
        command = [{"sh": "sh", "python": sys.executable}[language], "-c", code]
        environment = os.environ | {"SITE": url.rstrip("/"), "MODEL": model}
        output = subprocess.check_output(command, env=environment, text=True)
    if "results.parquet" in code:
        assert output.splitlines()[1].split() == [OLD_CC, "transformers", "5.20.2", "1", "PASS"]
    else:
        assert OLD in output
    if "models.json" in code:
        assert {"gpt2", "Acme/Model", "acme/painter"} <= set(output.split())


@pytest.fixture(scope="module")
def two_libraries(site_from):
    rows = [row(name, neuronx_cc=OLD_CC) for name in ("gpt2", "Acme/Model")]
    return site_from([*rows, row("acme/painter", library="diffusers")])


def test_llms_txt_links_only_to_files_that_exist(sample_site):
    text = (sample_site / "llms.txt").read_text()
    links = re.findall(r"\]\((.*?)\)", text)
    assert {"api/v1/models.json", "api/v1/results.csv", "api/index.html"} <= set(links)
    assert [link for link in links if not (sample_site / link).is_file()] == []
    assert "made up" in text
